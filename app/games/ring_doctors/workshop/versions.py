"""A second version of a card, made from a form's changes and never saved."""

from collections.abc import Iterator, Mapping

from app.games.ring_doctors.lab.form import whole_in
from app.refusals import Invalid
from engines.core.errors import RulesError
from engines.core.view import as_json
from engines.ring_doctors import GAME
from engines.ring_doctors.cards import Card, check_card
from engines.ring_doctors.stats import STAT_NAMES
from engines.ring_doctors.workshop.questions import RANGES

_STANCES = ("offensive", "defensive")
_NUMBERS = {
    **STAT_NAMES,
    "heart": "Heart",
    **{f"{stance}.{stat}": f"{stance.title()} {name}" for stance in _STANCES for stat, name in STAT_NAMES.items()},
}
_IN_A_STANCE = range(-3, 4)
CHANGES = (*_NUMBERS, "ability")
"""The form's fields. A number is added to the card's, and a blank field changes nothing."""


def changed(card: Card, form: Mapping[str, str]) -> Card:
    data = as_json(card)
    for field, label in _NUMBERS.items():
        if not form[field]:
            continue
        value = _number(card, field) + whole_in(form, field, f"The change to {label}")
        legal = RANGES.get(field, _IN_A_STANCE)
        if value not in legal:
            raise Invalid(f"That would make {label} {value}. It must be from {legal[0]} to {legal[-1]}.").about(field)
        stance, _, stat = field.rpartition(".")
        (data[stance] if stance else data)[stat] = value
    if form["ability"]:
        data["ability"] = None if form["ability"] == "none" else form["ability"]
    try:
        return check_card(data)
    except RulesError as error:
        raise Invalid(f"The second version is not a legal card: {error}.").about("ability") from None


def differences(first: Card, second: Card) -> Iterator[tuple[str, str, str]]:
    """All that matters in the ring and differs: its label, and what each card has."""
    for field, label in _NUMBERS.items():
        before, after = (format(_number(card, field), "+" if "." in field else "") for card in (first, second))
        if before != after:
            yield label, before, after
    one, other = (card.ability_under(GAME.abilities) for card in (first, second))
    if one != other:
        if one and other and one.title == other.title:
            yield "Ability", one.description, other.description
        else:
            yield "Ability", one.title if one else "none", other.title if other else "none"


def _number(card: Card, field: str) -> int:
    stance, _, stat = field.rpartition(".")
    return int(getattr(getattr(card, stance) if stance else card, stat))
