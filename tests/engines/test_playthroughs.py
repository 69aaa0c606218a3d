"""Each game keeps one match as a record and in words, so that a change to its rules or its telling shows in a diff.

After a change that you meant, in the game's folder of tests:

    ringside replay playthrough.json --as 0 > playthrough.txt
"""

from pathlib import Path

from engines.core.account import account
from engines.core.record import read_record
from tests.engines.kits import every_game, package_of


@every_game
def test_the_playthrough_reads_as_it_did(game):
    folder = Path(__file__).parent / package_of(game)
    record = read_record((folder / "playthrough.json").read_bytes())
    views = [match.view(0) for match in record.play()]
    assert views[-1].outcome is not None
    assert list(account(record, 0, views)) == (folder / "playthrough.txt").read_text("utf-8").splitlines()
