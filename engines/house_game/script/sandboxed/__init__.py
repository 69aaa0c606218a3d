"""Python source that runs only inside the sandbox, where it gives a script its calls. The server never imports it.

It is saved and loaded with the script at every step, so its size is paid for each time. It therefore does no more than
turn calls into dealer's moves, as JSON. The server trusts none of that, and checks it as it would a person's.

`engines/house_game/script/linker.py` joins these modules into one, so a top-level name must be unique among them all,
and they import each other's names with `from`. docs/hosts/script-reference.md describes each call.
"""
