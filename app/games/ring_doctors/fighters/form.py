"""A card as the editor's form holds it: flat fields of text, named as in the card's JSON."""

from collections.abc import Mapping

from app.web.forms import nested
from engines.ring_doctors.abilities import DESIGNS
from engines.ring_doctors.cards import FINISHES, Card, check_card
from engines.ring_doctors.designs import Design
from engines.ring_doctors.portraits import Portrait
from engines.ring_doctors.stats import StatChange

_CHANGES = [f"{stance}.{stat}" for stance in ("offensive", "defensive") for stat in StatChange.model_fields]
_FINISHES = [f"knockouts.{face}" for face in range(FINISHES)]
_PLAIN = ["name", "hand_speed", "power", "dodge", "chin", "heart"]
OWN = "own"
"""Stands in the menu of abilities for the one that the `_DESIGN` fields spell out."""
_EFFECT = [f"ability.effect.{stat}" for stat in StatChange.model_fields]
_DESIGN = ["ability.title", "ability.trigger", "ability.lasts", *_EFFECT]
_ABILITY_LABELS = {"ability.lasts": "How long it lasts", "ability.effect": "The ability"}
_FIRST_DESIGN = Design(title="Sunday Punch", trigger="deals-damage", lasts="next-attack", effect=StatChange(power=1))
_PORTRAIT = [f"portrait.{part}" for part in Portrait.model_fields]
_FIELDS = [*_PLAIN, *_CHANGES, *_FINISHES, *_PORTRAIT, "ability", *_DESIGN]

BLANK_CARD = check_card(
    {
        **{"name": "New Fighter", "hand_speed": 8, "power": 3, "dodge": 3, "chin": 3, "heart": 24, "ability": None},
        "offensive": {"hand_speed": 1, "dodge": -1},
        "defensive": {"hand_speed": -1, "dodge": 1},
        "knockouts": ["jab", "cross", "left hook", "right hook", "uppercut", "shot to the ribs"],
    }
)


def in_form_words(problem: str) -> str:
    """A refusal, with its field named as the form labels it: the JSON's `knockouts.2` is the finish on a 3."""
    field, _, fault = problem.partition(": ")
    if field in _ABILITY_LABELS:
        return f"{_ABILITY_LABELS[field]}: {fault}"
    if field in _FINISHES:
        return f"The finish on a {_FINISHES.index(field) + 1}: {fault}"
    return f"{field.replace('.', ' ').replace('_', ' ').title()}: {fault}" if field in _FIELDS else problem


def fields_of(card: Card) -> dict[str, str]:
    changes = [change for stance in (card.offensive, card.defensive) for _, change in stance]
    portrait = [choice for _, choice in card.portrait or Portrait()]
    values = [*(getattr(card, name) for name in _PLAIN), *changes, *card.knockouts, *portrait]
    # A named ability fills the menus too, as a start for one's own.
    design = card.ability if isinstance(card.ability, Design) else DESIGNS.get(card.ability or "", _FIRST_DESIGN)
    values += [OWN if design is card.ability else card.ability, design.title, design.trigger, design.lasts]
    values += [change for _, change in design.effect]
    return {name: "" if value is None else str(value) for name, value in zip(_FIELDS, values, strict=True)}


def typed_fields(form: Mapping[str, object]) -> dict[str, str]:
    return {name: value if isinstance(value := form.get(name), str) else "" for name in _FIELDS}


def card_of(fields: Mapping[str, str]) -> Card:
    """Raises RulesError, whose message starts with the name of the field."""
    changes = {name: fields[name].strip() or "0" for name in (*_CHANGES, *_EFFECT)}
    raw = nested({name: value for name, value in {**fields, **changes}.items() if name != "ability"})
    ability = raw["ability"] if fields["ability"] == OWN else fields["ability"] or None
    return check_card(raw | {"ability": ability, "knockouts": [fields[name] for name in _FINISHES]}, typed=False)
