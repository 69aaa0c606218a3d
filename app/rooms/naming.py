"""What people are called in a room. No two names there look alike, so nobody can pass for another."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from app.people.directory import FORMER_PLAYER, Naming
from app.people.lookalikes import look_alike, looks_of
from app.rooms import events
from app.rooms.seating import Seat
from app.storage.journal import Line
from engines.core.game import AnyGame
from engines.core.text import LONGEST_NAME

_BOT_NAMES = (
    "Clover", "Bramble", "Maple", "Juniper", "Biscuit", "Nettle", "Pepper", "Moss", "Rusty", "Acorn", "Daisy", "Fern",
    "Thistle", "Barley", "Hazel", "Pebble", "Sorrel", "Toffee", "Willow", "Ginger", "Button", "Rowan", "Pickle", "Sage",
)  # fmt: skip


def bot_name(seat: int) -> str:
    return f"{_BOT_NAMES[seat % len(_BOT_NAMES)]} Bot"


class People(Struct, frozen=True):
    names: Mapping[str, str] = {}
    """Everyone who has done something here, by id."""
    erased: frozenset[str] = frozenset()
    """Those of them who have deleted their identity."""
    seen: Mapping[str, float] = {}
    """A clock reading at which each was here during play. It is renewed only now and then."""
    banned: frozenset[str] = frozenset()
    """Those of them who are banned from the site. It is not logged, and is read only until the match is over."""

    @property
    def locked_out(self) -> frozenset[str]:
        """Those who cannot come back, so that nobody need wait for them."""
        return self.erased | self.banned

    def name_for(self, number: int, seat: Seat) -> str:
        """The name on a seat, which is empty if it is free."""
        if seat.holder:
            return self.names[seat.holder]
        if seat.bot:
            return bot_name(number)
        return self.names[seat.vacated_by] if seat.vacated_by else ""

    def credit_for(self, number: int, seat: Seat) -> str:
        """Whom a seat's moves are credited to. A bot's are not those of the player who lent it the seat."""
        name = self.name_for(number, seat)
        return f"{name[: LONGEST_NAME - 6]}\u2019s bot" if seat.lent_by else name

    def sighted(self, people: Iterable[str], now: float) -> "People":
        return replace(self, seen={**self.seen, **dict.fromkeys(people, now)})

    def after(self, event: events.RoomEvent, known: Mapping[str, str], game: AnyGame, now: float) -> "People":
        match event:
            case events.Met(person):
                name = _unused(known.get(person, FORMER_PLAYER), self.names.values(), game)
                erased = self.erased if person in known else self.erased | {person}
                return replace(self, names={**self.names, person: name}, erased=erased)
            case events.Started():
                return self.sighted(self.names, now)
            case events.Seen(people):
                return self.sighted(people, now)
            case events.SeatTaken(_, str(person)) | events.HostChanged(person):
                return self.sighted([person], now)
            case events.Cast(_, person, name) | events.CastRenamed(person, name) if person not in self.erased:
                # A season's player has their name in its cast. If someone else here has it, they are numbered.
                others = {other: theirs for other, theirs in self.names.items() if other != person}
                namesakes = [other for other, theirs in others.items() if look_alike(theirs, name)]
                names = {other: theirs for other, theirs in others.items() if other not in namesakes}
                for who in (person, *namesakes):
                    names[who] = _unused(name, names.values(), game)
                return replace(self, names=names)
        return self


def on_loading(namings: Mapping[str, Naming], met_at: Mapping[str, float], game: AnyGame) -> dict[str, str]:
    """Everyone's name today, except that a name taken since coming to the room gives way to those who had it."""
    renamed = [person for person, at in met_at.items() if person in namings and namings[person].renamed_at > at]
    names = {person: naming.name for person, naming in namings.items() if person not in renamed}
    for person in renamed:
        names[person] = _unused(namings[person].name, names.values(), game)
    return names


def retold(lines: Sequence[Line]) -> list[tuple[Line, events.RoomEvent]]:
    """Each line with its event. A season's player has had from the start any name that an operator gave them."""
    given: dict[str, str] = {}
    backwards = [events.decode(line.event) for line in reversed(lines)]
    for place, event in enumerate(backwards):
        if isinstance(event, events.CastRenamed):
            given.setdefault(event.person, event.name)
        elif isinstance(event, events.Cast) and event.person in given:
            backwards[place] = replace(event, name=given[event.person])
    return list(zip(lines, reversed(backwards), strict=True))


def told_apart(names: Mapping[str, str], game: AnyGame) -> dict[str, str]:
    """For a list, which loads no room: each name that looks like an earlier one is numbered."""
    distinct: dict[str, str] = {}
    for person, name in names.items():
        distinct[person] = _unused(name, distinct.values(), game)
    return distinct


def _unused(name: str, others: Iterable[str], game: AnyGame) -> str:
    """`name`, numbered if one of `others` or a bot looks like it."""
    taken = {look for other in (*others, *map(bot_name, range(game.seat_counts[-1]))) for look in looks_of(other)}
    options = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(option for option in options if taken.isdisjoint(looks_of(option)))
