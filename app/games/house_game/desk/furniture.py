"""Turns the desk's forms for panels and items into a dealer's actions."""

from collections.abc import Sequence
from typing import Any

from pydantic import TypeAdapter

from app.games.house_game.desk.item_forms import giving_actions
from app.games.house_game.desk.pinning.cast import Cast
from app.games.house_game.desk.pinning.form import Origin, PinForm, pinning_actions
from engines.core.reading import check

FORMS = ("pin", "unpin", "give-items")
_PIN_FORM, _ORIGIN = TypeAdapter(PinForm), TypeAdapter(Origin)


def read_furniture_forms(actions: list[dict[str, Any]], names: Sequence[str]) -> list[dict[str, Any]]:
    """Any other action is left as it is. Raises Invalid or RulesError."""
    cast, read = Cast(names), []
    for action in actions:
        match action:
            case {"type": "pin", "form": form}:
                read += pinning_actions(check(_PIN_FORM, form), cast)
            case {"type": "unpin", "origin": origin}:
                read.append(check(_ORIGIN, origin).hiding(cast))
            case {"type": "give-items", "items": str(text), "seats": list() | None as seats, "public": bool(public)}:
                read += giving_actions(text, seats, public, cast)
            case _:
                read.append(action)
    return read
