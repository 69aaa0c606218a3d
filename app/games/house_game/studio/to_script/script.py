"""Puts a whole script together, and lists how its match differs from the plan's."""

from typing import Any, NamedTuple

from app.games.house_game.studio.to_script.helpers import helpers_for
from app.games.house_game.studio.to_script.pictures import MOVED, with_pictures_in_rules
from app.games.house_game.studio.to_script.rounds import write_rounds
from app.games.house_game.studio.to_script.source import passage, quoted
from engines.core.errors import RulesError
from engines.core.scripts import SCRIPT_BYTES
from engines.core.text import counted
from engines.house_game import GAME
from engines.house_game.fields import LARGEST_NUMBER
from engines.house_game.options import MOST_GARNETS, USUAL_PRIZE, HouseOptions
from engines.house_game.question import RangedQuestion
from engines.house_game.questions.number import NumberQuestion
from engines.house_game.rounds import Round

_EXAMPLE_ROUND = Round(
    title="Round 1", questions=(NumberQuestion(key="answer", label="Your number", kind="number", min=1, max=10),)
)
_ENDINGS = {
    "party": """\
# The most points win, and a tie shares the win.
best = max(points.values())
finish([player for player in players if points[player] == best], points=points)""",
    "duel": """\
# The most points win, and a tie is a draw.
best = max(points.values())
leaders = [player for player in players if points[player] == best]
finish(leaders if len(leaders) == 1 else [], points=points)""",
    "main-match": """\
# The best win, and the last is the Elimination Candidate, who never wins.
best_first = sorted(tie_order, key=lambda player: -points[player])
candidate = best_first.pop()
finish(best_first[:{tokens}], candidates=[candidate], points=points)""",
}
_TIE_ORDER = """\
tie_order = shuffled(players)
announce("The order for ties, best first: " + ", ".join([str(player) for player in tie_order]))"""
_ADDING_SECRETS = """\
for player in players:
    points[player] += secret_points[player]"""


class Converted(NamedTuple):
    file: dict[str, Any]
    """The game file of the script."""
    differences: list[str]
    """What is not as it was in the plan, in sentences for its author."""


def to_script(plan: HouseOptions) -> Converted:
    """The script ends in the way that the plan is `played_as`. Raises RulesError if it would be too long."""
    rules, plan = plan.rules, with_pictures_in_rules(plan)
    functions, blocks, used = write_rounds(plan.rounds or [_EXAMPLE_ROUND], plan.run_by == "dealer")
    helpers = helpers_for(used)
    setting_up = ["points = {player: 0 for player in players}"]
    ending = [_ENDINGS[plan.played_as].format(tokens=plan.tokens)]
    if "score_in_secret" in helpers:
        setting_up.append("secret_points = {player: 0 for player in players}")
        ending.insert(0, _ADDING_SECRETS)
    if plan.is_main_match:
        setting_up.append(_TIE_ORDER)
    opening = "\n".join([_header(plan), "", *setting_up])
    playing = "\n".join(blocks).replace("\n\n\n", "\n\n").strip("\n")
    script = "\n\n\n".join([opening, *helpers.values(), *functions, "\n\n".join([playing, *ending])]) + "\n"
    if len(script.encode()) > SCRIPT_BYTES:
        raise RulesError(f"As a script this game would be over {SCRIPT_BYTES // 1024} KB. Shorten its texts first.")
    file: dict[str, Any] = {"run_by": "script", "script": script}
    if plan.reveal:
        file["reveal"] = True
    if plan.prize != USUAL_PRIZE:
        file["prize"] = plan.prize
    differences = _differences(plan, has_secret_points="score_in_secret" in helpers)
    return Converted(file, differences if plan.rules == rules else [*differences, MOVED])


def _header(plan: HouseOptions) -> str:
    counts = GAME.seat_counts_for(plan)
    arguments = {
        "title": quoted(plan.title),
        "seats": str(counts[0]) if len(counts) == 1 else f"({counts[0]}, {counts[-1]})",
        "seconds": str(plan.turn_seconds),
        "minutes": str(plan.minutes) if plan.minutes else None,
        "credit": quoted(plan.credit) if plan.credit else None,
        "rules": passage(plan.rules),
    }
    return "\n".join(["game(", *(f"    {name}={value}," for name, value in arguments.items() if value), ")"])


def _differences(plan: HouseOptions, has_secret_points: bool) -> list[str]:
    ending = {
        "party": "a party game, with no Elimination Candidate",
        "main-match": f"a Main Match, with up to {counted(plan.tokens, 'winner')} and an Elimination Candidate",
        "duel": "a duel",
    }
    found = [f"It always ends as {ending[plan.played_as]}, whatever the lobby or the season plays it as."]
    if plan.run_by == "dealer":
        found.append("Nobody deals. Rounds close by themselves, points decide, and notes, items and dice need code.")
        if not plan.rounds:
            found.append("There were no planned rounds, so it has an example.")
        if not plan.rounds or not all(round.scoring for round in plan.rounds):
            found.append("A round that you scored by hand scores 0 until you fill in the line under YOUR FORMULA.")
    found.append(
        "A round\u2019s text and its answers come as announcements, and bots no longer aim for the best score."
    )
    if has_secret_points and any(round.scoring for round in plan.rounds):
        found.append("Points from a round that hides its names are told in private, and are not in the Points table.")
    if any(round.asks_for_garnets for round in plan.rounds):
        found.append(
            f"A player can stake the garnets that they had when the round opened, up to {MOST_GARNETS}."
            " Whoever gives them away before it closes stakes only what is left."
        )
    if _most_from_pots(plan) > LARGEST_NUMBER:
        found.append("A script fails at the end if someone has more than a thousand trillion points.")
    return found


def _most_from_pots(plan: HouseOptions) -> int:
    """Returns a bound on the points that common pots could give or take."""
    pots = [round.scored_question for round in plan.rounds if round.scoring and round.scoring.rule == "common-pot"]
    return sum(4 * max(abs(pot.min), abs(pot.max)) for pot in pots if isinstance(pot, RangedQuestion))
