"""What a scripted match posts."""

from tests.discord.test_discord import ADDRESS
from tests.support.clients import ok
from tests.support.scripts import command, script, submit, use
from tests.support.site import live_site

SOURCE = script(
    """
    announce(f"{players[1]} leads.")
    offer(players[1], "Peek", then=lambda p, _: tell(players[0], "Spy"))
    offer(players[1], "Break", then=lambda p, _: {}["Spy"])
    ask(players[1], number("Pick", 1, 9))
    wait(seconds=600)
    finish([])
    """
)


async def test_it_posts_names_turns_and_a_failure_but_nothing_private(tmp_path, mock, no_errors):
    async with live_site(tmp_path) as site:
        mock.receives_from(*(node.discord for node in site.sites))
        room = await site.lobby("house-game", seats=2, script=SOURCE)
        ok(await command(room.host, room, "webhook", url=ADDRESS))
        ok(await room.host.api("POST", f"/rooms/{room.code}/start"))
        for action in (use("Peek"), submit(1), use("Peek"), use("Break")):
            ok(await room.people[1].act(room, action))
        await mock.hears("To mend")
    assert [line for line in mock.text.splitlines() if line][1:] == [
        "Bo leads.",
        "**To move:** Bo",
        "**A round is open** for any moves on offer",
        "The script has failed, so the match is paused. No move is lost.",
        "**To mend the script:** Ada",
    ]
