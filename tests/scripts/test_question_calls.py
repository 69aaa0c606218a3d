"""Each question that a script can ask: its JSON, the answers that it takes, and what the script then gets."""

import pytest

from engines.core.errors import IllegalActionError
from engines.core.view import PUBLIC
from tests.scripts.reading import announced, failure, seen
from tests.support.scripts import script, submit

MIXED = '[1, "two", 2.5, players[1]]'
SENT = ["1", "two", "2.5", "<@1>"]
QUESTIONS = {
    "number": ('number("L", -2, 6 / 2)', {"min": -2, "max": 3}, "3", "3", [4, -3, 1.5, "x", True, None]),
    "choice": (f'choice("L", {MIXED})', {"options": SENT}, "1", "1", ["3", ["1"], None]),
    "choice on": ('choice("L", players[:1], on=7)', {"options": ["<@0>"], "on": "7"}, "<@0>", "<@0>", ["<@1>"]),
    "several": (
        f'several("L", {MIXED}, 1, 2, on="Hand")',
        {"options": SENT, "min": 1, "max": 2, "on": "Hand"},
        ["2.5", "two"],
        "['two', 2.5]",
        [[], ["1", "1"], SENT, "1"],
    ),
    "several of a hand": (
        'several("L", [5, 5, 6], 0, 9)',
        {"options": ["5", "5", "6"], "min": 0, "max": 9},
        ["5", "5"],
        "[5, 5]",
        [["6", "6"]],
    ),
    "ranking": (f'ranking("L", {MIXED})', {"options": SENT}, SENT[::-1], "[<@1>, 2.5, 'two', 1]", [SENT[1:], SENT * 2]),
    "ranking of some": (
        f'ranking("L", {MIXED}, 4 / 2, on="Hand")',
        {"options": SENT, "count": 2, "on": "Hand"},
        ["2.5", "1"],
        "[2.5, 1]",
        [SENT[:1], SENT[:3], ["1", "1"], ["1", "3"]],
    ),
    "split": (
        'split("L", ["x", 2], 5)',
        {"options": ["x", "2"], "total": 5},
        [0, 5],
        "{'x': 0, 2: 5}",
        [[1, 1], [6, -1], [5], [2.5, 2.5]],
    ),
    "move": (
        'move("L", [("a1", "a2"), (1, 2)], on="Board")',
        {"moves": [["a1", "a2"], ["1", "2"]], "on": "Board"},
        ["1", "2"],
        "(1, 2)",
        [["a2", "a1"], ["a1", "2"], "a1"],
    ),
    "text": ('text("L")', {}, "two\nlines", "'two\\nlines'", [3, None]),
}


def asking(question):
    return script(f"announce(repr(ask(players[0], {question}, default='missed')))\nwait()")


@pytest.mark.parametrize("name", QUESTIONS)
async def test_a_question_has_its_json_and_gives_back_the_very_thing_that_it_was_given(begin, name):
    question, fields, good, given, bad = QUESTIONS[name]
    played = await begin(asking(question))
    assert seen(played, 0)["my_questions"] == [{"key": "answer", "label": "L", "kind": name.split()[0], **fields}]
    assert (seen(played, 1)["my_questions"], seen(played, PUBLIC)["round"]["questions"]) == ([], [])
    for answer in bad:
        with pytest.raises(IllegalActionError):
            await played.act(0, submit(answer))
    await played.act(0, submit(good))
    assert announced(played) == [given]


@pytest.mark.parametrize("name", QUESTIONS)
@pytest.mark.parametrize("skips", [False, True])
async def test_an_optional_question_gives_the_same_or_none(begin, name, skips):
    question, _, good, given, _ = QUESTIONS[name]
    played = await begin(asking(f"optional({question})"))
    assert seen(played, 0)["my_questions"][0]["optional"] is True
    await played.act(0, submit(None if skips else good))
    assert announced(played) == ["None" if skips else given]


FORM = 'form(bid=number("Bid", 0, 9), at=choice("At", players), why=optional(text("Why")))'


async def test_a_form_is_one_question_for_each_key(begin):
    played = await begin(asking(FORM))
    assert [each["key"] for each in seen(played, 0)["my_questions"]] == ["bid", "at", "why"]
    for answers in ({"bid": 1}, {"bid": 1, "at": "<@1>", "spare": 1}):
        with pytest.raises(IllegalActionError):
            await played.act(0, {"type": "submit", "answers": answers})
    await played.act(0, {"type": "submit", "answers": {"at": "<@2>", "bid": 0}})
    assert announced(played) == ["{'bid': 0, 'at': <@2>, 'why': None}"]


async def test_an_optional_form_is_answered_whole_or_not_at_all(begin):
    played = await begin(asking(f"optional({FORM})"))
    with pytest.raises(IllegalActionError, match="At"):
        await played.act(0, {"type": "submit", "answers": {"bid": 1}})
    await played.act(0, {"type": "submit", "answers": {}})
    assert announced(played) == ["None"]


@pytest.mark.parametrize("options", ["(1, 2)", "{1, 2}", "range(1, 3)", "{1: 0, 2: 0}", "{'a': 1, 'b': 2}.values()"])
async def test_options_are_any_collection(begin, options):
    played = await begin(asking(f"choice(7, {options})"))
    assert seen(played, 0)["my_questions"] == [{"key": "answer", "label": "7", "kind": "choice", "options": ["1", "2"]}]


async def test_a_piece_is_an_option_by_its_label_unless_that_is_hidden(begin):
    body = """
    hand = [piece("Ace", colour="red"), piece("King", hidden=True)]
    announce(ask(players[0], choice(None, hand)) is hand[0])
    wait()
    """
    played = await begin(script(body))
    assert seen(played, 0)["my_questions"][0]["options"] == ["Ace", "?"]
    await played.act(0, submit("Ace"))
    assert announced(played) == ["True"]


@pytest.mark.parametrize(
    "question", ['choice("L", {})', 'several("L", {}, 0, 1)', 'ranking("L", {})', 'split("L", {}, 1)']
)
async def test_a_question_has_1_to_400_options(begin, question):
    for count in (1, 400):
        played = await begin(asking(question.format(f"range({count})")))
        assert len(seen(played, 0)["my_questions"][0]["options"]) == count
    for count in (0, 401):
        error = await failure(begin(asking(question.format(f"range({count})"))))
        assert (error.line, error.message.startswith(f"{question.split('(')[0]}: options ")) == (2, True)


@pytest.mark.parametrize("count", [0, 3, "'Board'"])
async def test_a_ranking_counts_from_one_to_all_of_its_options(begin, count):
    error = await failure(begin(asking(f'ranking("L", [1, 2], {count})')))
    assert error.message.startswith("ranking: count ")


NOTHING = [
    'choice("L", [])',
    'several("L", [], 1, 2)',
    'ranking("L", [], 2)',
    'split("L", [], 3)',
    'move("L", [], "B")',
]


@pytest.mark.parametrize("question", NOTHING)
async def test_a_form_leaves_out_an_optional_question_that_has_no_options(begin, question):
    played = await begin(asking(f'form(item=optional({question}), bid=number("Bid", 0, 9))'))
    assert [each["key"] for each in seen(played, 0)["my_questions"]] == ["bid"]
    await played.act(0, {"type": "submit", "answers": {"bid": 4}})
    assert announced(played) == ["{'item': None, 'bid': 4}"]


@pytest.mark.parametrize(
    ("question", "given"),
    [
        *((f"optional({question})", "None") for question in NOTHING),
        (f"optional(optional({NOTHING[0]}))", "None"),
        (f'optional(form(bid=number("Bid", 0, 9), at={NOTHING[0]}))', "None"),
        (f"form(at=optional({NOTHING[0]}))", "{'at': None}"),
    ],
)
@pytest.mark.parametrize("taps", [False, True])
async def test_someone_with_nothing_to_choose_only_confirms(begin, question, given, taps):
    played = await begin(asking(question))
    [asked] = seen(played, 0)["my_questions"]
    await played.act(0, {"type": "submit", "answers": {asked["key"]: asked["options"][0]} if taps else {}})
    assert announced(played) == [given]


async def test_nobody_else_can_tell_who_has_nothing_to_choose(begin):
    body = """
    said = ask_all(players, lambda p: optional(several("Use?", [1] if p.seat else %s, 0, 1)), bot=lambda p: [1])
    finish([p for p in players if said[p]])
    """
    having, lacking = await begin(script(body % "[1]")), await begin(script(body % "[]"))
    for viewer in (1, PUBLIC):
        assert seen(having, viewer) | {"script": None} == seen(lacking, viewer) | {"script": None}
    await lacking.play_out(["casual"] * 3)
    assert lacking.match.outcome.winners == (1, 2)


@pytest.mark.parametrize("call", ["ask(players[0], {})", 'offer(players, "Go", {}, then=print)'])
async def test_an_error_in_a_form_names_the_label_of_its_question(begin, call):
    question = 'form(bid=number("Bid", 0, 9), item=choice("Use a Shove?", []))'
    error = await failure(begin(script(f"{call.format(question)}\nwait()")))
    assert ('"Use a Shove?"' in error.message, "optional(" in error.message) == (True, True)
