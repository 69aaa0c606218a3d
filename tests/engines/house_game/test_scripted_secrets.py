"""The conformance suite looks at a few moments of each match. This looks at every moment of scripted ones."""

from random import Random

import pytest

from engines.core.view import DEALER
from engines.house_game import GAME
from tests.engines.plays import Play, all_viewers, redraw, shown


@pytest.mark.parametrize("is_sealed", [False, True])
def test_no_view_depends_on_anothers_secrets_whether_the_script_runs_fails_or_is_taken_over(is_sealed):
    options, statuses = GAME.read_options({"script": "# Never run.", "sealed_script": is_sealed}, 3), set()
    for seed in range(30):
        play = Play(GAME, options, ["random"] * 3, str(seed))
        play.go_on(30, lateness=0.2)
        for match in play.matches:
            statuses.add(match.view(DEALER).script.status)
            for viewer in all_viewers(match):
                assert shown(redraw(match, viewer, Random(seed)), viewer) == shown(match, viewer)
    assert statuses == {"running", "failed", "by-hand"}
