"""A card as the editor's form holds it: flat fields of text, named as in the card's JSON."""

from collections.abc import Mapping

from app.web.forms import nested
from engines.ring_doctors.cards import FINISHES, Card, check_card
from engines.ring_doctors.stats import StatChange
from engines.ring_doctors.portraits import Portrait

_CHANGES = [f"{stance}.{stat}" for stance in ("offensive", "defensive") for stat in StatChange.model_fields]
_FINISHES = [f"knockouts.{face}" for face in range(FINISHES)]
_PLAIN = ["name", "hand_speed", "power", "dodge", "chin", "heart", "ability"]
_PORTRAIT = [f"portrait.{part}" for part in Portrait.model_fields]
_FIELDS = [*_PLAIN, *_CHANGES, *_FINISHES, *_PORTRAIT]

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
    if field in _FINISHES:
        return f"The finish on a {_FINISHES.index(field) + 1}: {fault}"
    return f"{field.replace('.', ' ').replace('_', ' ').title()}: {fault}" if field in _FIELDS else problem


def fields_of(card: Card) -> dict[str, str]:
    changes = [change for stance in (card.offensive, card.defensive) for _, change in stance]
    portrait = [choice for _, choice in card.portrait or Portrait()]
    values = [*(getattr(card, name) for name in _PLAIN), *changes, *card.knockouts, *portrait]
    return {name: "" if value is None else str(value) for name, value in zip(_FIELDS, values, strict=True)}


def typed_fields(form: Mapping[str, object]) -> dict[str, str]:
    return {name: value if isinstance(value := form.get(name), str) else "" for name in _FIELDS}


def card_of(fields: Mapping[str, str]) -> Card:
    """Raises RulesError, whose message starts with the name of the field."""
    raw = nested({**fields, **{name: fields[name].strip().replace("\u2212", "-") or "0" for name in _CHANGES}})
    whole = {"ability": fields["ability"] or None, "knockouts": [fields[name] for name in _FINISHES]}
    return check_card(raw | whole, typed=False)
