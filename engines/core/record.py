"""The match record: one JSON document that holds a whole match, or the start of one."""

from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from typing import Annotated, Any

from msgspec import Struct
from pydantic import BaseModel, BeforeValidator, TypeAdapter

from engines.core.catalogue import find_game
from engines.core.chance import Drawn
from engines.core.dealing import dealt, read_dealer_action
from engines.core.errors import RecordError, RulesError
from engines.core.game import AnyGame, Options
from engines.core.match import Abandon, Act, DealerAct, Entry, Match, Timeout
from engines.core.reading import check, check_written, read_json
from engines.core.schema_numbers import with_numbers_read
from engines.core.text import Name, listed, tidy
from engines.core.view import View, as_json

FORMAT = 1
_KINDS = ("action", "timeout", "abandon", "note")


class Note(Struct, frozen=True):
    """Something that happened around the game, such as a pause. It changes nothing in the game."""

    text: str
    takes_seat: tuple[int, str] | None = None
    """The seat that changes hands, and the name of whoever plays it from here on."""


class Step(Struct, frozen=True):
    """An entry with what chance gave during it, and its RFC 3339 time if that is known."""

    entry: Entry | Note
    chance: tuple[Drawn, ...] = ()
    at: str | None = None
    forced: bool = False
    """For a timeout: a host forced it."""


class Record(Struct, frozen=True):
    game: AnyGame
    options: Options
    names: tuple[str, ...]
    setup_chance: tuple[Drawn, ...]
    steps: tuple[Step, ...]
    seed: str | None = None
    commitment: str | None = None
    started_at: str | None = None

    @property
    def holders(self) -> tuple[tuple[str, ...], ...]:
        """Everyone who held each seat, in the order in which they first did."""
        taken = [step.entry.takes_seat for step in self.steps if isinstance(step.entry, Note) and step.entry.takes_seat]
        every = [*enumerate(self.names), *taken]
        return tuple(tuple({name: 0 for at, name in every if at == seat}) for seat in range(len(self.names)))

    def play(self) -> Iterator[Match]:
        """The match after set-up and after every entry. Raises RecordError, naming the entry, at the first fault."""
        try:
            match = Match.restart(self.game, self.options, len(self.names), self.setup_chance)
        except RulesError as error:
            raise RecordError(f"setup_chance: {error}") from None
        yield match
        for index, step in enumerate(self.steps):
            try:
                if match.outcome is not None:
                    raise RulesError("it comes after the end of the match")
                if not isinstance(step.entry, Note):
                    match = match.replayed(step.entry, step.chance)
            except RulesError as error:
                raise _entry_error(index, error) from None
            yield match


def _whole_or_word(value: object) -> object:
    if type(value) not in (int, str):
        raise ValueError("must be a whole number or a word")
    return value


_Drawn = Annotated[Drawn, BeforeValidator(_whole_or_word)]


class _Seat(BaseModel):
    name: Name


class _Handover(_Seat):
    seat: int


class _Document(BaseModel):
    format: int
    game: str
    rules_version: int | None = None
    options: dict[str, Any] | None = None
    seats: list[_Seat]
    setup_chance: list[_Drawn] | None = None
    entries: list[Any]
    seed: str | None = None
    commitment: str | None = None
    started_at: str | None = None


class _Entry(BaseModel):
    seat: int | None = None
    dealer: Any = None
    action: dict[str, Any] | None = None
    timeout: bool = False
    abandon: bool = False
    note: Any = None
    takes_seat: _Handover | None = None
    forced: bool = False
    chance: list[_Drawn] | None = None
    at: str | None = None


_DOCUMENT = TypeAdapter(_Document)
_ENTRY = TypeAdapter(_Entry)


def read_record(data: bytes | str) -> Record:
    """Parses a record. Whether its entries are legal shows when it is played. Raises RecordError."""
    try:
        raw = read_json(data)
    except RulesError as error:
        raise RecordError(str(error)) from None
    return record_from(raw)


def record_from(parsed: object) -> Record:
    """Reads a record whose JSON has been parsed. Raises RecordError."""
    try:
        fields = _known_format(parsed)
        document = check_written(_DOCUMENT, fields)
        game = find_game(document.game, 1 if document.rules_version is None else document.rules_version)
        options = game.read_options(document.options or {}, len(document.seats))
        _check_none_astray(fields, _Document, type(options), "options")
    except RulesError as error:
        raise RecordError(str(error)) from None
    steps = []
    for index, raw in enumerate(document.entries):
        try:
            steps.append(_read_written_step(game, len(document.seats), raw))
        except RulesError as error:
            raise _entry_error(index, error) from None
    return Record(
        game,
        options,
        tuple(seat.name for seat in document.seats),
        tuple(document.setup_chance or ()),
        tuple(steps),
        document.seed,
        document.commitment,
        document.started_at,
    )


def write_record(record: Record) -> dict[str, Any]:
    """The record as JSON values, with every option spelled out."""
    extras = {"seed": record.seed, "commitment": record.commitment, "started_at": record.started_at}
    return {
        "format": FORMAT,
        "game": record.game.key,
        "rules_version": record.game.version,
        "options": as_json(record.game.recorded_options(record.options)),
        "seats": [{"name": name} for name in record.names],
        **{key: value for key, value in extras.items() if value is not None},
        "setup_chance": list(record.setup_chance),
        "entries": [_write_step(step) for step in record.steps],
    }


def public_history(record: Record, public: View) -> dict[str, Any]:
    """What anyone may keep of a sealed match, in place of its record."""
    script = getattr(public, "script", None)
    return {
        "format": FORMAT,
        "sealed": True,
        "game": record.game.key,
        "rules_version": record.game.version,
        "options": as_json(record.game.shown_at_the_end(record.options)),
        "seats": [{"name": names[0], "holders": list(names)} for names in record.holders],
        "commitment": record.commitment,
        "history": as_json(public.history),
        "outcome": as_json(public.outcome),
    } | ({"script": as_json(script)} if script else {})


def entry_label(index: int) -> str:
    return f"entry {index + 1} (entries[{index}])"


def _known_format(raw: object) -> dict[str, Any]:
    if not isinstance(raw, dict):
        raise RulesError("it is not a match record, which is one JSON object")
    if raw.get("sealed") is True:
        raise RulesError("it is the public history of a sealed match, which lacks the secret moves that a record has")
    # Other tools may add fields of their own, but a misspelt one of ours would silently change the match.
    for key in raw.keys() - _Document.model_fields.keys():
        if meant := get_close_matches(key.lower(), _Document.model_fields, n=1, cutoff=0.85):
            raise RulesError(f'there is no field "{tidy(key)}": did you mean "{meant[0]}"?')
    version = raw.get("format")
    if version is None:
        raise RulesError('it is not a match record: "format" is missing')
    if type(version) is int and version > FORMAT:
        raise RulesError(f"it is in format {version}, newer than this Ringside reads ({FORMAT}): upgrade Ringside")
    if type(version) is not int or version != FORMAT:
        raise RulesError(f"format: must be the number {FORMAT}")
    return raw


def _check_none_astray(raw: dict[str, Any], model: type[BaseModel], inner: type[BaseModel], home: str) -> None:
    for key in inner.model_fields:
        if key in raw and key not in model.model_fields and key != "type":
            raise RulesError(f'"{key}" belongs inside "{home}"')


def _read_written_step(game: AnyGame, seats: int, raw: Any) -> Step:
    """Its numbers may be 1.0 or "1". Searching every entry for those would double the time that a record takes."""
    with suppress(RulesError):
        return _read_step(game, seats, raw)
    raw = with_numbers_read(_ENTRY, raw)
    if isinstance(raw, dict) and raw.get("action"):
        shape = dealt(game).dealer_action_shape if raw.get("dealer") is True else game.action_shape
        raw["action"] = with_numbers_read(shape, raw["action"])
    return _read_step(game, seats, raw)


def _read_step(game: AnyGame, seats: int, raw: Any) -> Step:
    fields = check(_ENTRY, raw)
    if (kinds := sum((fields.action is not None, fields.timeout, fields.abandon, fields.note is not None))) != 1:
        fault = "two kinds of entry in one" if kinds else "unknown kind of entry"
        raise RulesError(f"{fault}: it needs exactly one of {listed(_KINDS, 'or')}")
    if fields.timeout and fields.seat is not None:
        raise RulesError("a timeout has no seat: it is for everyone who is awaited")
    entry: Entry | Note
    if fields.action is not None and fields.dealer is True and fields.seat is None:
        entry = DealerAct(read_dealer_action(game, fields.action))
    elif fields.action is not None:
        if fields.seat is None:
            raise RulesError("seat: this is missing")
        entry = Act(fields.seat, game.read_action(fields.action))
        _check_none_astray(raw, _Entry, type(entry.action), "action")
    elif fields.note is not None:
        if fields.chance:
            raise RulesError("chance has spare values: a note draws none")
        if (taken := fields.takes_seat) and not 0 <= taken.seat < seats:
            raise RulesError(f"takes_seat: there is no seat {taken.seat}")
        entry = Note(tidy(str(fields.note)), (taken.seat, taken.name) if taken else None)
    else:
        entry = Timeout() if fields.timeout else Abandon()
    return Step(entry, tuple(fields.chance or ()), fields.at, fields.forced and fields.timeout)


def _write_step(step: Step) -> dict[str, Any]:
    fields: dict[str, Any]
    match step.entry:
        case Act(seat, action):
            fields = {"seat": seat, "action": action.as_json()}
        case DealerAct(action):
            fields = {"dealer": True, "action": action.as_json()}
        case Timeout():
            fields = {"timeout": True, "forced": True} if step.forced else {"timeout": True}
        case Abandon():
            fields = {"abandon": True}
        case Note(text, (seat, name)):
            fields = {"note": text, "takes_seat": {"seat": seat, "name": name}}
        case Note(text):
            fields = {"note": text}
    if step.chance:
        fields["chance"] = list(step.chance)
    if step.at:
        fields["at"] = step.at
    return fields


def _entry_error(index: int, error: RulesError) -> RecordError:
    return RecordError(f"{entry_label(index)}: {error}")
