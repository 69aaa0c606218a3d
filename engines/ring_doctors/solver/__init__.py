"""Ring Doctors, solved exactly. Importing this loads no NumPy, which only the modules that do the work need.

Nothing in a bout is secret and the boxers take turns, so best play comes from working back from the last bell. Stances
and charges reset at each bell, so only the values at bells are kept, and a round is solved again when it is needed.

The solver asks `corner` what each attack does, and knows no ability. It assumes two things of one: that it sees Heart
only through `is_hurt`, and that it sees neither a stance nor the knockdowns except through its own charge.
"""
