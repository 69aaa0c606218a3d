"""Each tool's form, and the question that it asks."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from app.games.ring_doctors.lab.form import BOUT, Form, whole_in
from app.games.ring_doctors.workshop.versions import CHANGES, changed
from app.refusals import Invalid
from engines.core.numbers import NumberError, read_decimal
from engines.ring_doctors.actions import BoutOptions
from engines.ring_doctors.stats import STAT_NAMES
from engines.ring_doctors.workshop.even_heart import EvenHeart
from engines.ring_doctors.workshop.questions import RANGES, RULES, Listed, Question
from engines.ring_doctors.workshop.rule_search import RuleSearch
from engines.ring_doctors.workshop.sweep import sweep
from engines.ring_doctors.workshop.targets import SHARES, Measure, Target

Fields = Mapping[str, str]
SWEPT = {
    **STAT_NAMES,
    "heart": "Heart",
    "rounds": "Rounds",
    "knockdown_hits": "Hits for a knockdown",
    "ko_heart": "Heart for the count",
    "tko": "Downs for a TKO",
}
MEASURES: Mapping[Measure, tuple[str, int]] = {
    "early": ("Stopped early", 100),
    "distance": ("Goes the distance", 100),
    "wins": ("Odd corner wins", 100),
    "knockdowns": ("Knockdowns a bout", 50),
    "length": ("Rounds a bout", 12),
}
"""Each with its label, and the most that can be asked for."""


class Tool(NamedTuple):
    key: str
    title: str
    form: Form
    ask: Callable[[Fields, BoutOptions, BoutOptions], Question]
    """Given the form, its bout, and that bout with the form's other `version` of the card if it names one."""


def _odds(form: Fields, bout: BoutOptions, other: BoutOptions) -> Question:
    return Listed(bout, (bout,))


def _compare(form: Fields, bout: BoutOptions, other: BoutOptions) -> Question:
    card, opponent = other.fighters
    if (version := changed(card, form)) == bout.fighters[0]:
        raise Invalid("The two versions are the same. Change something in the second, or choose another card for it.")
    return Listed(bout, (bout, bout.model_copy(update={"fighters": (version, opponent)})))


def _sweep(form: Fields, bout: BoutOptions, other: BoutOptions) -> Question:
    if (name := form["swept"]) not in SWEPT:
        raise Invalid("Choose a stat or a rule to sweep.").about("swept")
    if name == "tko":
        return sweep(bout, name)
    low, high = (whole_in(form, end, SWEPT[name], RANGES[name]) if form[end] else None for end in ("low", "high"))
    if low is not None and high is not None and low > high:
        raise Invalid("The lowest value is above the highest.").about("low")
    return sweep(bout, name, low, high)


def _targets(form: Fields, bout: BoutOptions, other: BoutOptions) -> Question:
    by_round = whole_in(form, "by_round", "The last early round", RANGES["rounds"])
    targets = []
    for measure, (label, _) in MEASURES.items():
        low, high = (_end(form, measure, end) for end in ("low", "high"))
        if low is not None and high is not None and low > high:
            raise Invalid(f"{label}: the first number is above the second.").about(f"{measure}.low")
        if (low, high) != (None, None):
            targets.append(Target(measure, low, high, by_round))
    if not targets:
        raise Invalid("Give at least one target.").about("early.low")
    kept = frozenset(rule for rule in RULES if form[f"keep.{rule}"])
    if len(kept) == len(RULES):
        raise Invalid("Leave at least one rule free to change.").about("keep.rounds")
    return RuleSearch(bout, tuple(targets), kept)


def _heart(form: Fields, bout: BoutOptions, other: BoutOptions) -> Question:
    return EvenHeart(bout)


def _end(form: Fields, measure: Measure, end: str) -> float | None:
    if not (text := form[field := f"{measure}.{end}"]):
        return None
    label, most = MEASURES[measure]
    try:
        number = float(read_decimal(text.removesuffix("%") if measure in SHARES else text))
    except NumberError as error:
        raise Invalid(f"{label}: {error}.").about(field) from None
    if not 0 <= number <= most:
        raise Invalid(f"{label} must be a number from 0 to {most}.").about(field)
    return number / 100 if measure in SHARES else number


def _with(fields: Fields) -> Form:
    return Form({**BOUT.defaults, **fields})


_TARGET_FIELDS = {
    **{f"{measure}.{end}": "" for measure in MEASURES for end in ("low", "high")},
    **{"early.low": "2", "early.high": "8", "by_round": "3", "distance.low": "33", "distance.high": "33"},
    **{f"keep.{rule}": "" for rule in RULES},
}
TOOLS = {
    tool.key: tool
    for tool in (
        Tool("odds", "Exact odds", BOUT, _odds),
        Tool("compare", "Compare two versions", _with({"version": "", **dict.fromkeys(CHANGES, "")}), _compare),
        Tool("sweep", "Sweep a stat or rule", _with({"swept": "hand_speed", "low": "", "high": ""}), _sweep),
        Tool("targets", "Find rules for targets", _with(_TARGET_FIELDS), _targets),
        Tool("heart", "Find an even Heart", BOUT, _heart),
    )
}
