"""What a person or a program can deal: fitted questions, rounds that close themselves, offers and their queue."""

import pytest

from engines.core.chance import SeededChance
from engines.core.dealing import read_dealer_action
from engines.core.errors import IllegalActionError
from engines.core.match import Act, DealerAct, Match
from engines.core.view import DEALER
from engines.house_game import GAME
from engines.house_game.desk import MOST_QUEUED

NAMES = ("Ada", "Bo", "Cy")
NUMBER = {"key": "n", "label": "Number", "kind": "number", "min": 1, "max": 9}
PRICE = {"key": "p", "label": "Price", "kind": "per-item", "min": 1, "max": 5}
BOARD = {
    "title": "Map",
    "kind": "grid",
    "columns": 2,
    "rows": 2,
    "pieces": {"a1": [{"owner": 0}], "b2": [{"owner": 1}]},
}


class Table:
    def __init__(self, **options):
        self.match = Match.start(GAME, GAME.read_options(options, 3), 3, SeededChance("seed", 0))

    def _after(self, entry):
        self.match = self.match.after(entry, SeededChance("seed", self.match.draws))

    def deal(self, type, **fields):
        self._after(DealerAct(read_dealer_action(GAME, {"type": type, **fields})))

    def ask(self, *questions, seats=(0, 1, 2), **fields):
        self.deal("ask", asked=[{"seats": seats, "questions": questions}], **fields)

    def act(self, seat, type="submit", **fields):
        self._after(Act(seat, GAME.read_action({"type": type, **fields})))

    def questions(self, seat):
        return self.match.view(seat).my_questions

    @property
    def desk(self):
        return self.match.view(DEALER)


@pytest.mark.parametrize(
    ("type", "choice", "closes"),
    [
        ("open", {}, False),
        ("open", {"auto_close": True}, True),
        ("ask", {}, True),
        ("ask", {"auto_close": False}, False),
    ],
)
def test_the_last_answer_closes_a_round_as_its_dealer_chose(type, choice, closes):
    table = Table()
    if type == "open":
        table.deal("open", round={"title": "One", "seats": [0, 1], "questions": [NUMBER]}, **choice)
    else:
        table.ask(NUMBER, seats=[0, 1], **choice)
    table.act(0, answers={"n": 1})
    table.act(0, answers={"n": 2})
    assert table.desk.round is not None
    table.act(1, answers={"n": 3})
    assert (table.desk.round is None, table.desk.auto_close) == (closes, closes)


def test_the_choice_to_close_is_for_one_round():
    table, round = Table(), {"title": "One", "seats": [0], "questions": [NUMBER]}
    for choice in ({"auto_close": True}, {}):
        table.deal("open", round=round, **choice)
        table.act(0, answers={"n": 1})
    assert table.desk.round.number == 2


def test_each_item_gets_a_question_and_a_column_and_nobody_is_seen_to_have_none():
    table = Table()
    for seat, items in enumerate((["Pear", "Fig"], ["Fig", "Hat"])):
        table.deal("deal", items=items, each=2, seats=[seat])
    table.ask(PRICE | {"options": ["Pear", "Plum", "Fig"]}, title="Round 7")
    assert table.match.view(0).round.seats == (0, 1, 2)
    (pear, fig), (same_fig,), (nothing,) = map(table.questions, range(3))
    assert (pear.label, fig) == ("Price: Pear", same_fig)
    table.act(0, answers={pear.key: 1, fig.key: 2})
    table.act(1, answers={fig.key: 3})
    table.act(2, answers={nothing.key: "Pass"})
    assert table.desk.truth.sheets[0].for_spreadsheet(NAMES) == [
        ["Player", "Price: Pear", "Price: Plum", "Price: Fig"],
        ["Ada", 1, None, 2],
        ["Bo", None, None, 3],
        ["Cy", None, None, None],
    ]
    assert table.desk.next_title == "Round 8"


@pytest.mark.parametrize(
    ("question", "answer", "cell"),
    [
        (NUMBER | {"optional": True}, None, ""),
        ({"kind": "choice", "options": ["7", "007"]}, "7", 7),
        ({"kind": "choice", "options": ["7", "007"]}, "007", "007"),
        ({"kind": "seats"}, [2], "Cy"),
        ({"kind": "split", "options": ["Ox", "Yak"], "total": 3}, [1, 2], "Ox: 1, Yak: 2"),
        ({"kind": "tap", "on": "Map"}, "b1", "b1"),
        ({"kind": "tap", "on": "Map", "max": 2}, ["b1", "a2"], "a2; b1"),
        ({"kind": "tap", "on": "Map", "max": 2, "ordered": True}, ["b1", "a2"], "b1 > a2"),
        ({"kind": "tap", "on": "Hand"}, "2", 2),
        ({"kind": "any-move", "on": "Map"}, ["a1", "b2"], "a1 to b2"),
    ],
)
def test_an_answer_is_a_cell_of_the_dealers_sheet(question, answer, cell):
    table = Table()
    table.deal("show", panel=BOARD)
    table.deal("show", panel={"title": "Hand", "kind": "cards", "items": [{"hidden": True}] * 2}, seats=[0])
    table.ask({"key": "n", "label": "Well?", **question}, seats=[0])
    table.act(0, answers={"n": answer})
    assert table.desk.truth.sheets[0].line(0, NAMES) == ["Ada", cell]


def test_a_move_starts_from_ones_own_piece_and_needs_its_panel():
    table, move = Table(), {"key": "m", "label": "Move", "kind": "any-move", "on": "Map"}
    with pytest.raises(IllegalActionError, match="Map"):
        table.ask(move)
    table.deal("show", panel=BOARD)
    table.ask(move)
    assert table.questions(1)[0].moves == (("b2", "a1"), ("b2", "a2"), ("b2", "b1"))


def test_uses_queue_in_order_and_a_reply_reaches_only_its_seat_once():
    table, essay = Table(), "word " * 700 + "end"
    table.deal("offer", seats=[0, 1], name="Buzz", once=True)
    table.deal("offer", seats=[1], name="Plead", questions=[{"key": "why", "label": "Why?", "kind": "text"}])
    table.act(1, "use", offer="Plead", answers={"why": essay})
    table.act(0, "use", offer="Buzz")
    assert [(use.seat, use.offer, use.cells) for use in table.desk.queue] == [(1, "Plead", (essay,)), (0, "Buzz", ())]
    assert [len(table.match.view(seat).my_offers) for seat in range(3)] == [0, 2, 0]
    table.deal("reply", use=2, text="You were first.")
    table.deal("reply", use=1)
    assert [len(table.match.view(seat).my_notes) for seat in range(3)] == [1, 0, 0]
    with pytest.raises(IllegalActionError):
        table.deal("reply", use=2, text="Again")


def test_one_player_cannot_fill_the_queue_for_another():
    table = Table()
    table.deal("offer", seats=[0, 1], name="Buzz")
    for _ in range(MOST_QUEUED):
        table.act(0, "use", offer="Buzz")
    with pytest.raises(IllegalActionError):
        table.act(0, "use", offer="Buzz")
    table.act(1, "use", offer="Buzz")
    assert table.desk.queue[-1].seat == 1


def test_a_dealer_who_carries_on_gets_the_scripts_offers_and_the_use_that_broke_it():
    table = Table(script="# Never run.")
    offer = {"type": "offer", "seats": [0, 1], "name": "Look", "questions": [NUMBER]}
    table.deal("script", moves=[offer, {"type": "wait"}])
    table.act(0, "use", offer="Look", answers={"n": 3})
    table.deal("script")
    table.act(0, "use", offer="Look", answers={"n": 4})
    table.deal("script-failed", message="Oops")
    assert table.desk.queue == ()
    table.deal("take-over")
    table.act(1, "use", offer="Look", answers={"n": 5})
    assert [(use.seat, str(use.cells[0])) for use in table.desk.queue] == [(0, "4"), (1, "5")]
