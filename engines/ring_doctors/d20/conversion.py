"""Turns a character into a card, and shows the working.

Every part of every sum rises or stays with each score, the level and the hit points, so none of them can lower a stat.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from engines.core.text import isolated, listed
from engines.ring_doctors.cards import Card
from engines.ring_doctors.d20.characters import PUGILIST, Character, words_of
from engines.ring_doctors.d20.pugilist import HIT_DIE, LEVELS, STYLES, USUAL_STYLE
from engines.ring_doctors.d20.sheets import SCORES
from engines.ring_doctors.d20.training import Training
from engines.ring_doctors.stats import MOST_POWER, STAT_NAMES, StatChange, Stats


class Scale(NamedTuple):
    """A stat gains 1 for each of the `marks` that the best of its `scores` reaches, and 1 every so many `levels`."""

    scores: tuple[str, ...]
    marks: tuple[int, ...]
    levels: int

    def reached(self, score: int) -> int:
        return sum(score >= mark for mark in self.marks)


SCALES: Mapping[str, Scale] = {
    "hand_speed": Scale(("dexterity",), (8, 12, 16, 20, 24, 28), 5),
    "power": Scale(("strength",), (6, 13, 20, 26), 17),
    "dodge": Scale(("dexterity", "wisdom"), (8, 14, 20, 26), 9),
    "chin": Scale(("constitution",), (8, 14, 20, 26), 13),
}
ORDINARY = range(8, 20)
"""The scores that a Pugilist's training evens out. One point of a stat is worth more than a level of the class."""
GUARD_SCORE = 14
GUARD: Mapping[str, str] = {"hand_speed": "dexterity", "power": "strength"}
"""The defensive stance loses 1 more of each stat, unless its score is `GUARD_SCORE` or better."""
HIT_POINTS_A_HEART = 12
MODIFIERS_A_HEART = 8

USUAL_HIT_DIE = 8
HIT_DICE: Mapping[str, int] = {
    **dict.fromkeys(("sorcerer", "wizard"), 6),
    **dict.fromkeys(("artificer", "bard", "cleric", "druid", "monk", "rogue", "warlock"), 8),
    **dict.fromkeys(("fighter", "paladin", "ranger"), 10),
    "barbarian": 12,
    PUGILIST: HIT_DIE,
}
UNTRAINED: Mapping[int, Training] = {
    die: Training(Stats(hand_speed, 1, 1, chin), heart, Stats(hand_speed=1, dodge=-1), Stats(hand_speed=-1, dodge=1))
    for die, hand_speed, chin, heart in ((6, 5, 0, 10), (8, 5, 1, 12), (10, 6, 1, 14), (12, 6, 1, 17))
}
"""Where every other class starts, by its hit die."""
_UNTRAINED_FINISHES = ("wild swing", "straight right", "left hook", "punch to the gut", "uppercut", "lucky punch")
_LIMITS = {"hand_speed": (1, 15), "power": (1, MOST_POWER), "dodge": (0, 10), "chin": (0, 10), "heart": (1, 99)}


class Part(NamedTuple):
    amount: int
    reason: str


class Sum(NamedTuple):
    label: str
    parts: tuple[Part, ...]

    @property
    def total(self) -> int:
        return sum(part.amount for part in self.parts)


class Conversion(NamedTuple):
    card: Card
    sums: tuple[Sum, ...]
    notes: tuple[str, ...]
    """What was assumed, and where the rest of the card comes from."""

    def lines(self) -> Iterator[str]:
        for each in self.sums:
            yield f"{each.label}: {each.total}"
            yield from (f"  {part.amount:+3}  {part.reason}" for part in each.parts)
        yield from self.notes


def convert(character: Character) -> Conversion:
    die = HIT_DICE.get(_class_of(character), USUAL_HIT_DIE)
    if _class_of(character) == PUGILIST:
        style, level = STYLES[character.style or USUAL_STYLE], min(character.level, LEVELS)
        training, source, finishes = style.at(level), f"a level {level} {style.title}", style.finishes
    else:
        training, source, finishes = UNTRAINED[die], f"a class with a d{die} hit die", _UNTRAINED_FINISHES

    stats = {stat: _stat(character, stat, Part(getattr(training.upright, stat), source)) for stat in STAT_NAMES}
    stats["heart"] = _heart(character, die, Part(training.heart, source))
    guard = {stat: _guard(character, stat, Part(getattr(training.defensive, stat), source)) for stat in GUARD}
    card = Card(
        name=character.name,
        **_totals(stats),
        offensive=_change(training.offensive),
        defensive=_change(training.defensive, **_totals(guard)),
        ability=training.ability,
        knockouts=finishes,
    )
    return Conversion(card, (*stats.values(), *guard.values()), tuple(_notes(character, die, source)))


def _known_classes(character: Character) -> list[str]:
    return [*dict.fromkeys(word for word in words_of(character.class_name) if word in HIT_DICE)]


def _class_of(character: Character) -> str:
    """The first class that we know among those that the character names, or an empty string."""
    return next(iter(_known_classes(character)), "")


def usual_hit_points(character: Character, die: int) -> int:
    """The whole die at level 1, and its average, rounded up, at each later one. A level gives at least 1."""
    first, later = (max(1, roll + character.modifier("constitution")) for roll in (die, die // 2 + 1))
    return first + later * (character.level - 1)


def _stat(character: Character, stat: str, start: Part) -> Sum:
    scale = SCALES[stat]
    name = max(scale.scores, key=character.score)
    score = character.score(name)
    steps, reason = scale.reached(score), f"{name.title()} {score}"
    if len(scale.scores) > 1:
        reason += f", the better of {listed([each.title() for each in scale.scores])}"
    growth = character.level // scale.levels
    if _class_of(character) == PUGILIST:
        steps -= scale.reached(min(max(score, ORDINARY[0]), ORDINARY[-1]))
        reason += f" (training evens out {ORDINARY[0]} to {ORDINARY[-1]})"
        growth -= min(character.level, LEVELS) // scale.levels
    else:
        reason += f" (+1 at each of {listed([str(mark) for mark in scale.marks])})"
    levels = [Part(growth, f"level {character.level} (+1 every {scale.levels} levels)")] if growth else []
    return _within_limits(stat, start, Part(steps, reason), *levels)


def _heart(character: Character, die: int, start: Part) -> Sum:
    hit_points = character.hit_points or usual_hit_points(character, die)
    modifiers = sum(map(character.modifier, SCORES))
    return _within_limits(
        "heart",
        start,
        Part(character.level, f"level {character.level}"),
        Part(hit_points // HIT_POINTS_A_HEART, f"{hit_points} hit points (+1 for every {HIT_POINTS_A_HEART})"),
        Part(
            int(modifiers / MODIFIERS_A_HEART), f"modifiers totalling {modifiers:+} (1 for every {MODIFIERS_A_HEART})"
        ),
    )


def _guard(character: Character, stat: str, start: Part) -> Sum:
    score = character.score(GUARD[stat])
    loss = Part(-(score < GUARD_SCORE), f"{GUARD[stat].title()} {score} (-1 below {GUARD_SCORE})")
    return Sum(f"Defensive change to {STAT_NAMES[stat]}", (start, loss))


def _within_limits(stat: str, *parts: Part) -> Sum:
    free = Sum(STAT_NAMES.get(stat, "Heart"), parts)
    least, most = _LIMITS[stat]
    correction = min(max(free.total, least), most) - free.total
    return Sum(free.label, (*parts, Part(correction, f"a card allows {least} to {most}"))) if correction else free


def _totals(sums: Mapping[str, Sum]) -> dict[str, int]:
    return {stat: each.total for stat, each in sums.items()}


def _change(stance: Stats, **instead: int) -> StatChange:
    return StatChange(**{stat: getattr(stance, stat) for stat in STAT_NAMES} | instead)


def _notes(character: Character, die: int, source: str) -> Iterator[str]:
    known = _known_classes(character)
    if len(known) > 1:
        yield f"Several classes were given, so every level counts as one of the first, {known[0]}."
    if not known:
        yield f'"{isolated(character.class_name)}" is not a class that we know, so it has a d{die} hit die.'
    if character.hit_points is None:
        yield f"No hit points were given, so these are the average for a d{die} hit die, with Constitution."
    if _class_of(character) != PUGILIST:
        yield "The stances and finishes are those of any untrained boxer, who has no ability."
        return
    if character.style is None:
        yield f"No style was given, so this is a {STYLES[USUAL_STYLE].title}."
    yield f"The stances, any ability and the finishes are those of {source}."
