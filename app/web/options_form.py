"""A room's options as pages show them: the fields of the lobby's form, the rules in force, and the form's errors."""

import json
from collections.abc import Mapping
from contextvars import ContextVar
from enum import Enum
from functools import cache, lru_cache
from typing import Any, NamedTuple

from jinja2 import Environment, TemplateNotFound, pass_environment
from markupsafe import escape

from app.refusals import Refusal
from app.rooms.commands.options import BadOption
from app.rooms.events import Booking
from app.rooms.sealing import script_in
from engines.core.game import TURN_CLOCK, AnyGame, Options
from engines.core.labels import Label, declared_label, labels_of, types_in
from engines.core.presets import presets_of
from engines.core.view import encode

_told_in_brief: ContextVar[dict[str, tuple[str, str]]] = ContextVar("told_in_brief")


class OptionField(NamedTuple):
    name: str
    label: str
    hint: str
    value: Any
    choices: list[tuple[Any, str]]
    box: str | None
    """What is typed into it if it has no choices: "int", "float" or "str". None if only a game can lay it out."""
    is_signed: bool


class Rule(NamedTuple):
    label: str
    value: str
    usual: str | None
    """What it would be by default, if that differs."""


def shown_labels(game: AnyGame, options: Options) -> dict[str, Label]:
    """Returns the label of each option that applies, by its name. What each seat picks is shown with the seats."""
    labels = labels_of(type(options))
    return {name: label for name, label in labels.items() if label.when(options) and name != game.seat_option}


def label_of(options: Options, name: str) -> Label:
    return labels_of(type(options))[name]


def option_field(options: Options, name: str, seats: int) -> OptionField:
    label, value = label_of(options, name), getattr(options, name)
    field = type(options).model_fields[name]
    types = types_in(field.annotation)
    is_signed = not any(getattr(limit, "ge", getattr(limit, "gt", -1)) >= 0 for limit in field.metadata)
    box = next((kind.__name__ for kind in (str, float, int) if kind in types), None)
    choices = [(_as_sent(choice), words) for choice, words in label.menu(value, seats)]
    return OptionField(name, label.text, label.hint, _as_sent(value), choices, box, is_signed)


@pass_environment
@cache
def game_macro(environment: Environment, game: AnyGame, name: str) -> Any:
    """Returns a macro of the game's options.html, or None. A game need not have that file."""
    try:
        return getattr(environment.get_template(f"games/{game.key}/options.html").module, name, None)
    except TemplateNotFound:
        return None


def tell_in_brief(name: str, label: str, words: str) -> str:
    """Takes the words that a hand-made form has for an option. See `in_brief` in components/options.html."""
    _told_in_brief.get({})[name] = label, escape(words).striptags()
    return ""


@pass_environment
def rules_in_force(
    environment: Environment, game: AnyGame, options: Options, seats: int, booking: Booking | None = None
) -> list[Rule]:
    """Returns each option that applies. What a season has set is not a change, since the host did not choose it."""
    options = game.shown_options(options)
    fixed = {name: getattr(options, name) for name in booking.fixed_options} if booking else {}
    usual = _usual_words(environment, game, game.title_of(options), encode(fixed), seats)
    if script_in(options) != "":
        # A script has a clock of its own, so the game's usual one says nothing about it.
        usual = {name: words for name, words in usual.items() if name != "turn_seconds"}
    return [
        Rule(label, words, None if usual.get(name, words) == words else usual[name])
        for name, (label, words) in _in_words(environment, game, options, seats).items()
    ]


def in_form_words(environment: Environment, refusal: Refusal) -> str:
    """Returns a refusal as a page tells it."""
    if not isinstance(refusal, BadOption):
        return str(refusal)
    game, options, seats = refusal.form
    labels, shown = shown_labels(game, options), _in_words(environment, game, options, seats)
    match refusal.path:
        case (str(name), int(place), *inner) if name in shown and labels[name].item:
            return f"{labels[name].of_item(place, str(inner[0]) if inner else '')}: {refusal.problem}."
        case (str(name), *_) if name in shown:
            return f"{shown[name][0]}: {refusal.problem}."
    # A fault between two options, such as a round and the seats, starts with a path that only a program needs.
    path, _, problem = refusal.problem.partition(": ")
    if "." in path and " " not in path:
        return f"{problem[:1].upper()}{problem[1:]}."
    return str(refusal)


def _in_words(environment: Environment, game: AnyGame, options: Options, seats: int) -> dict[str, tuple[str, str]]:
    """Returns the label and the value of each option that applies, by its name."""
    labels = shown_labels(game, options)
    words = {name: (label.text, label.words_for(getattr(options, name))) for name, label in labels.items()}
    undeclared = [name for name in labels if declared_label(type(options), name) is None]
    fields = game_macro(environment, game, "fields")
    if undeclared and fields:
        told: dict[str, tuple[str, str]] = {}
        token = _told_in_brief.set(told)
        try:
            fields(options, tuple(f"Seat {seat + 1}" for seat in range(seats)))
        finally:
            _told_in_brief.reset(token)
        words |= {name: told[name] for name in undeclared if name in told}
    return words


@lru_cache(256)
def _usual_words(environment: Environment, game: AnyGame, title: str, fixed: bytes, seats: int) -> Mapping[str, str]:
    """Returns the values that a new room of this title has. `fixed` is JSON, in which a private option is null."""
    preset = next((each.options for each in presets_of(game, seats) if each.title == title), {})
    by_seat = game.defaults_for(seats)
    given = {name: value for name, value in json.loads(fixed).items() if value is not None or name not in by_seat}
    options = game.shown_options(game.read_options({**game.lobby_options, **preset, **given}, seats))
    return {name: words for name, (_, words) in _in_words(environment, game, options, seats).items()}


def _as_sent(value: object) -> object:
    return value.value if isinstance(value, Enum) else value


TEMPLATE_GLOBALS = {
    "TURN_CLOCK": TURN_CLOCK,
    "option_field": option_field,
    "rules_in_force": rules_in_force,
    "label_of": label_of,
    "tell_in_brief": tell_in_brief,
}
