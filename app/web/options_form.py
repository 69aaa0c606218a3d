"""A room's options in the words of its game's own lobby form, so that no game has to word them twice."""

import json
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag
from jinja2 import Environment, pass_environment

from app.limits.caches import cache_in_bytes
from app.refusals import Refusal
from app.rooms.commands.options import BadOption
from app.rooms.events import Booking
from engines.core.game import AnyGame, Options
from engines.core.presets import presets_of
from engines.core.view import as_json, encode


class Rule(NamedTuple):
    label: str
    value: str
    usual: str | None
    """What it would be by default, if that differs."""


class _Field(NamedTuple):
    label: str
    value: str


@pass_environment
def rules_in_force(
    environment: Environment, game: AnyGame, options: Options, seats: int, booking: Booking | None = None
) -> list[Rule]:
    """In the form's order. What a season has set is not a change, since the host did not choose it."""
    given = {key: as_json(getattr(options, key)) for key in booking.fixed_options} if booking else {}
    preset = next((each.options for each in presets_of(game, seats) if each.title == game.title_of(options)), {})
    fields = _fields(environment, game, options, seats)
    usual = _fields(environment, game, _read_shown(game, {**game.lobby_options, **preset, **given}, seats), seats)
    # The usual form may leave an option out, and then there is nothing to compare it with.
    usual_values = {name: field.value for name, field in usual.items() if field.label}
    return [
        Rule(label, value, None if usual_values.get(name, value) == value else usual_values[name])
        for name, (label, value) in fields.items()
        if label and not any(name.startswith(f"{whole}.") for whole in fields)
    ]


def in_form_words(environment: Environment, refusal: Refusal) -> str:
    """A refusal as a page tells it."""
    if isinstance(refusal, BadOption):
        fields, name = _fields(environment, *refusal.form), str(refusal.field)
        while name and name not in fields:
            name = name.rpartition(".")[0]
        if name:
            return f"{fields[name].label}: {refusal.problem}."
        # A fault between two options, such as a round and the seats, starts with a path that only a program needs.
        path, _, problem = refusal.problem.partition(": ")
        if "." in path and " " not in path:
            return f"{problem[:1].upper()}{problem[1:]}."
    return str(refusal)


def _fields(environment: Environment, game: AnyGame, options: Options, seats: int) -> Mapping[str, _Field]:
    """By the name that the form sends. An option that it leaves out is here too, if it is a single value."""
    return _cached_fields(environment, game, encode(options), seats)


@cache_in_bytes(8_000_000)
def _cached_fields(environment: Environment, game: AnyGame, as_text: bytes, seats: int) -> Mapping[str, _Field]:
    """Keyed by their JSON, since a game's options need not be hashable."""
    options = _read_shown(game, json.loads(as_text), seats)
    draw = vars(environment.get_template(f"games/{game.key}/options.html").module)["fields"]
    form = BeautifulSoup(draw(options, tuple(f"Seat {seat + 1}" for seat in range(seats))), "html.parser")
    plain = {f"options.{key}": value for key, value in as_json(options).items() if not isinstance(value, list | dict)}
    fields = dict(_read(form, plain))
    return fields | {name: _Field(_label(name), _spelt(value)) for name, value in plain.items() if name not in fields}


def _read_shown(game: AnyGame, shown: Mapping[str, object], seats: int) -> Options:
    """An option that is kept private is shown as null, so its default stands in."""
    private = [key for key in game.defaults_for(seats) if shown.get(key) is None]
    return game.read_options({key: value for key, value in shown.items() if key not in private}, seats)  # type: ignore[no-any-return]


def _read(form: BeautifulSoup, plain: Mapping[str, object]) -> Iterator[tuple[str, _Field]]:
    for tag in form.select('[data-option], [name^="options."]:not([type="hidden"], [name$="[]"])'):
        if whole := tag.get("data-option"):
            yield f"options.{whole}", _Field(str(tag["data-label"]), _text(tag))
            continue
        name = str(tag["name"])
        label = (tag.has_attr("id") and form.find("label", {"for": str(tag["id"])})) or tag.find_parent("label")
        if chosen := tag.select_one("option[selected]"):
            value = _text(chosen)
        else:
            # A program can set a value that the menu does not offer.
            value = _spelt(plain.get(name, tag.get("value")))
        words = label and " ".join(" ".join(label.find_all(string=True, recursive=False)).split())
        yield name, _Field(str(words or tag.get("aria-label") or _label(name)), value)


def _text(tag: Tag) -> str:
    return " ".join(tag.get_text().split())


def _label(name: str) -> str:
    return name.removeprefix("options.").replace("_", " ").capitalize()


def _spelt(value: object) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return "None" if value in (None, "") else str(value)
