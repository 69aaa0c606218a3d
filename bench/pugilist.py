"""Solves the Pugilist against its targets, prints every score, and exits 1 on a miss: `python -m bench.pugilist`."""

import sys
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from engines.ring_doctors import GAME
from engines.ring_doctors.actions import BoutOptions
from engines.ring_doctors.cards import Card
from engines.ring_doctors.d20.characters import PUGILIST, check_character
from engines.ring_doctors.d20.conversion import convert
from engines.ring_doctors.d20.pugilist import LEVELS, STYLES
from engines.ring_doctors.d20.sheets import SCORES
from engines.ring_doctors.roster import ROSTER
from engines.ring_doctors.solver import values
from engines.ring_doctors.solver.terms import Matchup

SPREAD = {
    "All 10": (10, 10, 10, 10, 10, 10),
    "All 11": (11, 11, 11, 11, 11, 11),
    "All 12": (12, 12, 12, 12, 12, 12),
    "All 13": (13, 13, 13, 13, 13, 13),
    "All 14": (14, 14, 14, 14, 14, 14),
    "Array, strong": (15, 13, 14, 8, 12, 10),
    "Array, quick": (12, 15, 14, 8, 13, 10),
    "Array, in order": (15, 14, 13, 12, 10, 8),
    "Rolled, poor": (13, 11, 12, 7, 9, 10),
    "Rolled, usual": (16, 14, 13, 9, 12, 10),
    "Rolled, lucky": (18, 15, 16, 10, 13, 11),
}
"""Strength, Dexterity, Constitution, Intelligence, Wisdom and Charisma."""


class Target(NamedTuple):
    """The `least` and `most` that the first of the `cards` may score."""

    label: str
    least: float
    most: float
    cards: tuple[Card, Card]

    @property
    def score(self) -> float:
        return _solved(Matchup.of(BoutOptions(fighters=self.cards), GAME.abilities))

    @property
    def is_met(self) -> bool:
        return self.least <= self.score <= self.most


# Many sets of scores make the same card.
_solved = cache(values.score)


def targets(scores: Sequence[int]) -> Iterator[Target]:
    def card(class_name: str, level: int, style: str | None = None) -> Card:
        sheet = {"name": class_name, "class": class_name, "level": level, "style": style}
        return convert(check_character(sheet | dict(zip(SCORES, scores, strict=True)))).card

    for style in STYLES:
        for level in range(2, LEVELS + 1):
            cards = card(PUGILIST, level, style), card(PUGILIST, level - 1, style)
            yield Target(f"{style} {level} v {level - 1}", 0.55, 0.80, cards)
    for level in range(1, LEVELS + 1):
        for one, other in combinations(STYLES, 2):
            cards = card(PUGILIST, level, one), card(PUGILIST, level, other)
            yield Target(f"{one} {level} v {other} {level}", 0.40, 0.60, cards)
    for style in STYLES:
        champion = card(PUGILIST, LEVELS, style)
        for key in ("dubois", "parker"):
            yield Target(f"{style} {LEVELS} v {key}", 0.35, 0.65, (champion, ROSTER[key].card))
        yield Target(f"{style} {LEVELS} v wizard {LEVELS}", 0.51, 1, (champion, card("wizard", LEVELS)))


def main() -> int:
    print("| Pairing | Target |", " | ".join(SPREAD), "|\n|" + " --- |" * (len(SPREAD) + 2))
    misses = 0
    for row in zip(*map(targets, SPREAD.values()), strict=True):
        cells = " | ".join(f"{100 * target.score:.1f}{'' if target.is_met else ' MISS'}" for target in row)
        print(f"| {row[0].label} | {100 * row[0].least:.0f}-{row[0].most:.0%} | {cells} |", flush=True)
        misses += sum(not target.is_met for target in row)
    print(f"\nMisses: {misses}. Distinct bouts solved: {_solved.cache_info().currsize}.")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
