"""The story of the designer's sample bout, on our cards and with dice chosen to fit it."""

from pathlib import Path

from engines.core.record import read_record
from engines.core.view import PUBLIC, Outcome
from engines.ring_doctors.history import Attacked
from engines.ring_doctors.roster import ROSTER

DUBOIS, PARKER = 0, 1


def test_dubois_gets_off_the_canvas_to_knock_parker_out_with_a_left_hook():
    *_, match = read_record(Path(__file__).with_name("playthrough.json").read_bytes()).play()
    view = match.view(PUBLIC)
    assert view.fighters == (ROSTER["dubois"].card, ROSTER["parker"].card)
    downs = [event for event in view.history if isinstance(event, Attacked) and event.knockdown]
    assert [(down.round, down.segment, down.seat) for down in downs] == [(1, 1, DUBOIS), (2, 1, PARKER), (2, 4, DUBOIS)]
    assert [down.count.out for down in downs[1:]] == [False, True]
    assert (view.outcome, view.ending.finish) == (Outcome((DUBOIS,), "ko"), "left hook")
