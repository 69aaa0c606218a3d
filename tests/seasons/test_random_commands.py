"""No sequence of commands, from anyone, can break a season, its log or its page."""

import random
from contextlib import suppress
from typing import NamedTuple, get_args

import msgspec
import pytest
from pydantic import ValidationError

from app.pages.seasons.page import SeasonPage
from app.refusals import Refusal
from app.runtime.commands import Sender
from app.seasons import commands, duel_draws, events
from app.seasons.state import SeasonState, after, founded
from app.seasons.talk_view import TalkViews
from app.seasons.view import Role, Views, view_of
from engines.core.errors import RulesError
from engines.season.entries import Format, FormatSet
from engines.season.progress import Stage
from tests.support.frames import OpenPage

FOUNDED = events.Founded("Spring", "host", "invite", 6)
GAMES = ["among-ox", "house-game", "house-game/low-tide", "oxing-ring"]
OPENING_FORMATS = [], [events.Entered(FormatSet(Format(duel_bans=1, spare_token=True)))]
# Talk is not in the log. It and the lounge have tests of their own.
ELSEWHERE = commands.portraits.__name__, commands.talk.__name__, commands.lounge.__name__
COMMANDS = {verb: kind for verb, kind in commands.COMMANDS.items() if kind.__module__ not in ELSEWHERE}
NEED_A_SECRET_OR_NO_HOST = {"claim", "become-co-host", "become-host"}


class Step(NamedTuple):
    before: SeasonState
    person: str
    command: object
    logged: list
    state: SeasonState


def any_command(dice, season):
    def player():
        due = [each for match in season.due_matches for each in match.players]
        return dice.choice([dice.randint(-1, 25), *dice.choices(due or season.living or [0], k=5)])

    named = dice.sample(season.living, len(season.living))

    def some(*sizes):
        return [named.pop() for _ in range(min(len(named), dice.choice(sizes)))]

    fields = {
        "tokens": some(0, 1, 2, 9),
        "candidates": some(0, 1, 1, 2, 3),
        "eliminated": some(0, 0, 0, 1),
        "candidate": dice.choice([None, player(), *season.to_pick]),
        "game": dice.choice(GAMES),
        "players": [{"name": f"New {dice.randrange(99)}"}],
        "name": dice.choice(["", "P0", f"Sub {dice.randrange(99)}"]),
        "reason": "Why not",
        "episode": 1,
        "text": "What a night.",
        "item": "Key",
        "count": dice.choice([-1, 1, 1, 1, 9]),
        "invite": "invite",
        "token": "wrong",
        "person": "nobody",
        "death_match_prize": dice.randint(0, 4),
        "losers_garnets": dice.choice(["vanish", "to-winner"]),
        "runs_itself": dice.choice([None, True, True, False]),
        "duel_bans": dice.choice([None, 0, 1, 3]),
        "spare_token": dice.choice([None, True, True, False]),
        "final_wins": dice.choice([None, 1, 2]),
        "balances": dice.choice(["public", "private", "private"]),
    } | {name: player() for name in ("player", "to", "opponent", "winner")}
    verb = dice.choice(
        [*COMMANDS, *["record-main-match", "amend", "pick", "record-duel", "give", "grant", "give-item"] * 4]
    )
    if dice.random() < 0.2:
        verb = {"token": "pass-token", "death-match": dice.choice(["ban", "end-bans"])}.get(season.stage, verb)
    elif dice.random() < 0.1:
        verb = dice.choice(["give", "adjust"])
    has_result = "tokens" in COMMANDS[verb].model_fields
    return COMMANDS[verb](**fields, garnets=[(player(), dice.randint(-3, 6))] if has_result else dice.randint(-3, 6))


def folded(state, logged):
    for event in logged:
        state = after(state, event, 0.0)
    return state


@pytest.fixture(scope="module")
def seasons():
    """Of each season, the commands that were accepted. A command that fails by anything but a refusal fails here."""
    found = []
    for seed in range(24):
        dice, state, steps = random.Random(seed), founded("id", FOUNDED), []
        state = folded(state, OPENING_FORMATS[seed % 2])
        people = [f"P{number}" for number in range(dice.choice([3, 4, 7, 24]))]
        for turn in range(len(people) + 200):
            person = dice.choice(["host", "host", "host", dice.choice(people), "stranger"])
            with suppress(Refusal, RulesError, ValidationError):
                if turn < len(people):
                    person, command = people[turn], COMMANDS["join"](invite="invite")
                else:
                    command = any_command(dice, state.season)
                logged = list(command.decide(state, Sender(person, person)))
                while own_step := duel_draws.next_step(folded(state, logged)):
                    logged += own_step
                steps.append(Step(state, person, command, logged, state := folded(state, logged)))
        found.append(steps)
    return found


@pytest.fixture(scope="module")
def steps(seasons):
    return [step for season in seasons for step in season]


def test_every_command_is_accepted_at_some_point(steps):
    assert {step.command.verb for step in steps} == COMMANDS.keys() - NEED_A_SECRET_OR_NO_HOST


def test_every_stage_is_reached(steps):
    assert {step.state.season.stage for step in steps} == {*get_args(Stage)}


def test_anyone_but_a_host_acts_only_for_their_own_place(steps):
    for before, person, command, logged, _ in steps:
        if person != "host" and command.verb != "join":
            own = before.place_of(person)
            if command.verb == "pass-token":
                assert own == before.season.token_passer
            elif logged:
                field = {"give": "giver", "give-item": "giver", "spend-item": "player", "pick": "candidate"}.get(
                    command.verb, "player"
                )
                assert getattr(logged[0].entry, field) == own


def test_every_open_match_has_a_room(steps):
    assert all({*step.state.rooms} == {*step.state.season.open} for step in steps)


def test_a_season_loads_from_its_log_as_it_was(seasons):
    for steps in seasons:
        stored = [msgspec.json.encode(event) for step in steps for event in step.logged]
        assert folded(steps[0].before, map(events.decode, stored)) == steps[-1].state


def views(state, person):
    return Views(view_of(state, Role.of(state, person)), TalkViews(state, person).of(state))


def test_every_page_can_be_drawn(steps):
    for step in steps[::5]:
        for person in ("host", "P0"):
            assert f'data-step="{step.state.step}"' in SeasonPage.of(views(step.state, person)).slots()["next_step"]


@pytest.mark.parametrize("person", ["host", "P0"])
def test_frames_lead_to_the_page_that_a_fresh_load_shows(seasons, person):
    def loaded(page):
        return OpenPage("".join(page.slots().values()))

    steps = seasons[0]
    live = SeasonPage.of(views(steps[0].before, person))
    shown = loaded(live)
    for number, step in enumerate(steps):
        shown.take(live.update(views(step.state, person)))
        if number % 15 == 0:
            assert shown.html() == loaded(SeasonPage.of(views(step.state, person))).html()


def test_private_garnets_move_unseen_by_the_public(steps):
    moves = [
        step for step in steps if step.command.verb in ("give", "adjust") and step.state.season.has_private_balances
    ]
    assert len(moves) > 20
    public = Role.of(steps[0].state, None)
    assert all(view_of(step.before, public) == view_of(step.state, public) for step in moves)
