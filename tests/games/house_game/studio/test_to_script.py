"""A plan and the script that it is turned into play the same match."""

import ast
import re
from random import Random

import pytest
from msgspec.structs import replace

from app.games.house_game.studio.to_script.script import to_script
from app.scripts.playtest import Playtest
from app.scripts.shares import Owner
from engines.core.chance import SeededChance
from engines.core.errors import IllegalActionError
from engines.core.match import Act, Match, Timeout
from engines.core.mentions import MENTION, mention
from engines.core.view import PUBLIC
from engines.house_game import GAME
from engines.house_game.history import Announced
from engines.house_game.questions import KINDS, kinds_on_offer
from engines.house_game.script.cautions import cautions_about
from engines.house_game.script.missed_clocks import missing_defaults
from tests.engines.house_game.kit import PLANS
from tests.games.house_game.tables import PICK, ROUND, from_a_page
from tests.support.clients import ok, refused

AWKWARD = ['say "hi"', "{points}", "C:\\new\\", "<@1>", '"""', "it's", "a|b", "שלום", "🐂 \u200d", "# no", "%s", "“x”"]
KEYS = ["q1", "bid", "for", "a-b", "7", "player", "None", "text"]
STAKE = {"key": "stake", "label": "Stake", "kind": "garnets"}


def random_question(mind, key, seats, kinds):
    kind, options = mind.choice(kinds), mind.sample(AWKWARD, mind.randint(2, 4))
    least = mind.randint(0, 2)
    fields = {
        "number": {"min": least - 2, "max": least + mind.choice([0, 3, 100])},
        "choice": {"options": options},
        "several": {"options": options, "min": least, "max": least + mind.randint(0, 5)},
        "ranking": {"options": options},
        "split": {"options": options, "total": mind.randint(0, 9)},
        "seats": {"min": least, "max": max(1, least + mind.randint(0, 1))},
    }
    return {"key": key, "label": mind.choice(AWKWARD), "kind": kind, **fields.get(kind, {})}


def random_round(mind, seats, kinds, scored):
    """`kinds` has a list to choose from for each question, and `scored` chooses among the rules that suit them."""
    keys = mind.sample(KEYS, len(kinds))
    questions = [random_question(mind, key, seats, each) for key, each in zip(keys, kinds, strict=True)]
    round = {"title": mind.choice(AWKWARD), "questions": questions, "seconds": mind.choice([None, None, 5, 86400])}
    round |= {"text": "\n".join(mind.sample(AWKWARD, mind.choice([0, 1, 12])))}
    round |= {"reveal": mind.choice(["named", "named", "anonymous", "none"])}
    if mind.random() < 0.3:
        round["seats"] = mind.sample(range(seats), mind.randint(1, seats))
    rules = [(rule.key, each["key"]) for each in questions for rule in KINDS[each["kind"]].scored_by]
    rules = [each for each in rules if each[0] != "minority" or len(round.get("seats", range(seats))) > 2]
    if rules:
        rule, key = rules[scored % len(rules)]
        round["scoring"] = {"rule": rule, "question": key, "points": mind.choice([1, 3, -2])}
    return round


def random_plan(mind):
    played_as = mind.choice(["party", "main-match", "duel"])
    seats = 2 if played_as == "duel" else mind.choice([2, 3, 5, 8])
    kinds = [*kinds_on_offer(has_garnets=played_as != "duel"), "number", "number", "choice"]
    # Few shapes, so that like rounds come both in a row and apart.
    shapes = [([[mind.choice(kinds)] for _ in range(mind.choice([1, 1, 2, 4]))], mind.randrange(9)) for _ in range(2)]
    if played_as != "duel" and mind.random() < 0.2:
        shapes[0][0].extend([["garnets"], ["garnets"]])
    file = {
        "title": mind.choice(AWKWARD),
        "rules": "\n".join(mind.sample(AWKWARD, mind.choice([0, 1, 12]))),
        "run_by": "plan",
        "rounds": [random_round(mind, seats, *mind.choice(shapes)) for _ in range(mind.randint(1, 5))],
        "turn_seconds": mind.choice([None, 30]),
        "tokens": mind.randint(0, 3),
        "prize": mind.choice([5, 2]),
        "played_as": played_as,
        "garnets": [0 if played_as == "duel" else mind.choice([0, 1, 6, 900]) for _ in range(seats)],
    }
    return GAME.read_options(file, seats), seats


def announced(match):
    return [event.text for event in match.state.history if isinstance(event, Announced)]


def as_the_script_takes(question, answer, asked):
    if question.kind != "seats":
        return answer
    return mention(answer[0]) if asked.kind == "choice" else [mention(seat) for seat in answer]


async def beside(begin, plan, seats):
    """Starts the plan and its script, with the same order for ties."""
    file = to_script(plan).file
    stakes = {"played_as": plan.played_as, "garnets": list(plan.garnets), "prize": file.get("prize", 5)}
    scripted = await begin(file["script"], seats, **stakes)
    planned = Match.start(GAME, plan, seats, SeededChance("plan"))
    if plan.is_main_match:
        order = tuple(map(int, MENTION.findall(announced(scripted.match)[0])))
        planned = replace(planned, state=replace(planned.state, tie_order=order))
    return planned, scripted


async def play_round(planned, scripted, mind, misses=0.15):
    """Gives both the same answers, and returns the plan's match after the round."""
    ours, theirs = planned.state.open_round, scripted.match.state.open_round
    assert (theirs.title, theirs.seats, theirs.seconds) == (ours.title, ours.seats, ours.seconds)
    turn = planned.turn.number
    for seat in ours.seats:
        pairs = list(zip(ours.questions, scripted.match.state.questions_of(seat), strict=True))
        assert [asked.label for _, asked in pairs] == [question.label for question in ours.questions]
        if mind.random() < misses:
            continue
        action = GAME.bots["random"](planned.view(seat), mind)
        planned = planned.after(Act(seat, action), SeededChance("plan"))
        answers = {asked.key: as_the_script_takes(each, action.answers[each.key], asked) for each, asked in pairs}
        await scripted.act(seat, {"type": "submit", "answers": answers})
    if planned.turn.number == turn:
        planned = planned.after(Timeout(), SeededChance("plan"))
        await scripted.enter(Timeout())
    return planned


def points_table(match):
    tables = [pinned.panel for pinned in match.view(PUBLIC).panels if pinned.title == "Points"]
    shown = dict(tables[0].rows) if tables else {}
    return tuple(int(shown.get(mention(seat), 0)) for seat in range(match.seats))


@pytest.mark.parametrize("seeds", [range(60), pytest.param(range(60, 1000), marks=pytest.mark.thorough)])
async def test_a_plan_and_its_script_end_alike_on_the_same_answers(begin, seeds):
    for seed in seeds:
        mind = Random(seed)
        plan, seats = random_plan(mind)
        planned, scripted = await beside(begin, plan, seats)
        options = scripted.match.options
        assert (options.title, options.rules, options.min_players) == (plan.title, plan.rules, plan.fewest_seats), seed
        while planned.outcome is None:
            planned = await play_round(planned, scripted, mind)
            assert scripted.match.state.garnets == planned.state.garnets, seed
            assert points_table(scripted.match) == planned.state.shown_points, seed
        for field in ("points", "winners", "candidates", "garnets"):
            assert getattr(scripted.match.outcome, field) == getattr(planned.outcome, field), (seed, field)


@pytest.mark.parametrize("run_by", ["plan", "dealer"])
async def test_bots_can_finish_any_script_and_it_earns_no_warning(begin, run_by):
    for seed in range(15):
        plan, seats = random_plan(Random(seed))
        source = to_script(plan.model_copy(update={"run_by": run_by})).file["script"]
        assert cautions_about(source) + missing_defaults(source) == []
        await (await begin(source, seats)).play_out(["casual"] * seats)
        defined = {each.name for each in ast.parse(source).body if isinstance(each, ast.FunctionDef)}
        assert defined <= {each.id for each in ast.walk(ast.parse(source)) if isinstance(each, ast.Name)}


@pytest.mark.parametrize("preset", PLANS, ids=lambda preset: preset.key)
async def test_a_ready_made_plan_becomes_one_loop_that_playtests_clean(sandbox, preset):
    source = to_script(GAME.read_options(dict(preset.options), 24)).file["script"]
    findings = await Playtest(range(5)).of_script(sandbox, [Owner()], source)
    assert (findings.matches, bool(findings.mistakes), findings.warnings) == (5, False, [])
    assert (source.count("ask_all("), source.count("\n") < 110) == (1, True)


def plan_of(*rounds, seats=3, **options):
    return GAME.read_options({"run_by": "plan", "rounds": list(rounds), **options}, seats)


async def after_answers(begin, plan, answers):
    _, scripted = await beside(begin, plan, len(answers))
    for seat, answer in enumerate(answers):
        await scripted.act(seat, {"type": "submit", "answers": {"answer": answer}})
    return scripted.match


@pytest.mark.parametrize(
    ("question", "answers"),
    [
        (PICK, [3, 7, 9]),
        ({"key": "pick", "label": "Why?", "kind": "text"}, ["Fear", "Greed", "Hope"]),
        ({"key": "pick", "label": "Who?", "kind": "seats"}, ["<@0>", "<@1>", "<@2>"]),
    ],
    ids=["number", "text", "seats"],
)
async def test_each_reveal_shows_what_it_says_and_no_more(begin, question, answers):
    async def seen(reveal, given):
        round = (ROUND if question is PICK else {"title": "One", "questions": [question]}) | {"reveal": reveal}
        view = (await after_answers(begin, plan_of(round, ROUND), given)).view(PUBLIC)
        return view.history, view.panels

    assert await seen("named", answers) != await seen("named", answers[::-1])
    assert await seen("anonymous", answers) == await seen("anonymous", answers[::-1])
    assert await seen("anonymous", answers) != await seen("anonymous", answers[:1] * 3)
    assert await seen("none", answers) == await seen("none", answers[:1] * 3)


async def test_a_rounds_text_is_announced_as_it_was_written(begin):
    text = "\n".join(AWKWARD * 3)
    _, scripted = await beside(begin, plan_of(ROUND | {"text": text}), 3)
    (shown,) = announced(scripted.match)
    assert (shown.replace("\u2060", ""), MENTION.search(shown)) == (text, None)


async def test_an_answer_that_ends_in_a_backslash_keeps_to_its_cell(begin):
    question = {"key": "way", "label": "Way", "kind": "choice", "options": ["\\", "/"]}
    round = {"title": "Fork", "questions": [question], "scoring": {"rule": "minority", "question": "way"}}
    match = await after_answers(begin, plan_of(round), ["\\", "/", "/"])
    row = announced(match)[-1].split("\n")[2]
    assert [cell.strip() for cell in re.split(r"(?<!\\)\|", row)] == ["", "<@0>", "\\", "1", ""]


@pytest.mark.parametrize("reveal", ["named", "anonymous"])
@pytest.mark.parametrize("length", [18, 200])
async def test_the_longest_answers_at_the_largest_table_are_revealed(begin, reveal, length):
    options = [f"{number:02}".ljust(length, "x") for number in range(30)]
    question = {"key": "order", "label": "|" * 200, "kind": "ranking", "options": options}
    round = {"title": "|" * 80, "questions": [question], "reveal": reveal}
    match = await after_answers(begin, plan_of(round, seats=24), [options] * 24)
    assert "".join(announced(match)).count(", ".join(options)) == 24


async def test_ten_stakes_share_one_purse(begin):
    round = {"title": "Bids", "questions": [STAKE | {"key": f"q{number}"} for number in range(10)]}
    _, scripted = await beside(begin, plan_of(round), 3)
    with pytest.raises(IllegalActionError):
        await scripted.act(0, {"type": "submit", "answers": {f"q{number}": 1 for number in range(10)}})
    await scripted.play_out(["casual"] * 3)
    assert scripted.match.outcome.garnets == (6, 6, 6)


async def test_garnets_that_were_given_away_do_not_count_as_staked(begin):
    _, scripted = await beside(begin, plan_of({"title": "Bid", "questions": [STAKE]}), 3)
    await scripted.act(0, {"type": "submit", "answers": {"answer": 6}})
    await scripted.act(0, {"type": "give", "to": 1, "garnets": 4})
    await scripted.enter(Timeout())
    assert ("|<@0>|2|" in announced(scripted.match)[-1], scripted.match.outcome.garnets) == (True, (0, 10, 6))


@pytest.mark.parametrize("rounds", [[], [{"title": "Bid", "questions": [PICK]}]], ids=["no rounds", "one"])
async def test_a_formula_that_is_put_in_its_place_scores(begin, rounds):
    file, differences = to_script(plan_of(*rounds, run_by="dealer"))
    assert any("YOUR FORMULA" in each for each in differences)
    before, after = file["script"].split("YOUR FORMULA")
    scripted = await begin(before + after.replace("player: 0", "player: 2 * answers[player]", 1), 2)
    for seat, answer in enumerate([3, 4]):
        await scripted.act(seat, {"type": "submit", "answers": {"answer": answer}})
    assert (scripted.match.outcome.points, scripted.match.outcome.winners) == ((6, 8), (1,))


async def turned(server, file, **more):
    return await from_a_page(server.public, "/house-game/as-script/file", {"file": file, **more})


async def test_a_plan_as_it_is_typed_becomes_a_file_that_a_room_takes(server):
    typed = {"title": "Mine", "rounds": [ROUND | {"seconds": "90 minutes"}], "min_players": "3", "prize": "2"}
    file = ok(await turned(server, typed | {"reveal": True}, played_as="main-match"))["file"]
    room = await server.lobby("house-game", [], 4, await server.person("Dee"), **file)
    options = (await room.host.table(room))["options"]
    assert [options[key] for key in ("title", "min_players", "prize", "reveal")] == ["Mine", 3, 2, True]


@pytest.mark.parametrize(
    ("file", "played_as", "cause"),
    [
        ({"rounds": [ROUND | {"title": ""}]}, "party", 'Round 1, "title"'),
        ({"rounds": [{"title": "Bid", "questions": [STAKE]}]}, "duel", "no garnets"),
        ({"min_players": 3}, "duel", "3 or more"),
        ({"max_players": []}, "party", "max_players"),
        ({"run_by": "script", "script": "wait()"}, "party", "already"),
        ({"rounds": [ROUND | {"text": f"{number} " + "x" * 3990} for number in range(30)]}, "party", "100 KB"),
    ],
)
async def test_a_plan_that_cannot_be_turned_is_told_why(server, file, played_as, cause):
    assert cause in refused(await turned(server, file, played_as=played_as), 422)
