"""Checks a game's parts when the server starts, so that a wrong name is not found by a player."""

import logging
from difflib import get_close_matches

from jinja2 import nodes

from app.pages.rooms import parts
from app.paths import TEMPLATES
from app.refusals import StartupError
from app.web.templating import environment

log = logging.getLogger(__name__)


def check_parts(game: str) -> None:
    """Raises StartupError if a part reads what is in neither the table nor a view. Warns of each clash of names."""
    for status in ("lobby", "playing"):
        shared = {part.name for template in parts.shared_templates(status) for part in parts.parts_in(template)}
        template = parts.game_template(game, status)
        if template is None:
            continue
        with_defaults = _parameters_with_defaults(template)
        for part in parts.parts_in(template, game):
            if part.name in shared:
                log.warning('%s: the part "%s" takes the place of the one that every room has.', template, part.name)
            for field in part.fields:
                where = f'{template}: "{field.name}", in {part.name},'
                _check_field(game, field, where, has_default=(part.name, field.name) in with_defaults)


def _check_field(game: str, field: parts.Field, where: str, has_default: bool) -> None:
    in_view, in_table = field.name in parts.view_fields(game), field.name in parts.SECTION_OF
    # A seat's view may repeat its own number.
    if in_view and in_table and field.name != "seat":
        taken_from = "view" if field.source == "view" else "table"
        log.warning("%s is in both the table and the game's view. It has the %s's value.", where, taken_from)
    if in_view or in_table or field.source == "table":
        return
    fault = f"{where} is in neither the table nor a view."
    similar = get_close_matches(field.name, {*parts.view_fields(game), *parts.SECTION_OF}, 1, 0.8)
    if similar:
        raise StartupError(f'{fault} Did you mean "{similar[0]}"?')
    if not has_default:
        raise StartupError(fault)
    log.warning("%s It always has its default.", fault)


def _parameters_with_defaults(template: str) -> set[tuple[str, str]]:
    """Returns the name of a macro and of its parameter, for each that has a default."""
    source = (TEMPLATES / template).read_text(encoding="utf-8")
    macros = environment.parse(source).find_all(nodes.Macro)
    return {(macro.name, each.name) for macro in macros for each in macro.args[len(macro.args) - len(macro.defaults) :]}
