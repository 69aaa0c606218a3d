"""The kinds of question. Each module here is one, and is named after it.

To add a kind, write two files:

- `<kind>.py` here, with one `@final` subclass of `BaseQuestion`. Since it is final, mypy reports any abstract method
  that it lacks.
- `templates/games/house-game/questions/<kind>.html`, with the macros that `rounds.html` there describes.
"""

import importlib
import pkgutil
from typing import Any, get_args

from engines.house_game.question import BaseQuestion

Kind = type[BaseQuestion[Any]]


def _class_of(kind: str) -> Kind:
    """Returns the class in the module of that name. Raises TypeError if it is missing or incomplete."""
    module = importlib.import_module(f"{__name__}.{kind}")
    for found in vars(module).values():
        if not (isinstance(found, type) and issubclass(found, BaseQuestion)):
            continue
        field = found.model_fields.get("kind")
        if field is None or get_args(field.annotation) != (kind,):
            continue
        if found.__abstractmethods__:
            raise TypeError(f"{found.__name__} lacks {', '.join(sorted(found.__abstractmethods__))}")
        if getattr(found, "__final__", False):
            return found
    raise TypeError(f'{module.__name__} needs a @final subclass of BaseQuestion with `kind: Literal["{kind}"]`')


def _find_kinds() -> dict[str, Kind]:
    found = {module.name: _class_of(module.name) for module in pkgutil.iter_modules(__path__)}
    return {kind: found[kind] for kind in sorted(found, key=lambda kind: found[kind].menu_position)}


KINDS = _find_kinds()
"""Every kind's class by its name, in the order of the builder's menu."""


def kinds_on_offer(has_garnets: bool = True, has_items: bool = False) -> dict[str, Kind]:
    """Returns the kinds that a host may choose from, by whether the match can have garnets, and items."""
    return {
        name: kind
        for name, kind in KINDS.items()
        if not kind.needs_panel and (has_garnets or not kind.uses_garnets) and (has_items or not kind.uses_items)
    }
