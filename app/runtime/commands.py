"""Commands, their senders and their answers: the plain data that goes in and out of the runtime."""

import hashlib
import json
from typing import Annotated, Any, ClassVar, NamedTuple

from msgspec import Struct
from pydantic import BaseModel, BeforeValidator, Field
from pydantic.json_schema import SkipJsonSchema

from app.refusals import Refusal, Unauthenticated, Unreadable
from app.tokens import new_token

_as_text = json.JSONEncoder(sort_keys=True).encode
_FROM_NUMBER = BeforeValidator(lambda id: str(id) if type(id) is int else id, json_schema_input_type=str | int)
RepeatId = Annotated[str, Field(min_length=1, max_length=128), _FROM_NUMBER]


class Sender(NamedTuple):
    """Who is asking. With no `person` it is the public, or the server itself."""

    person: str | None = None
    name: str = ""
    """Empty until they have given one."""
    invited: bool = True
    """False if they came by a link that is only for watching."""
    may_be_charged: bool = True
    """False while their address has written too much. Commands that no allowance counts still work."""
    address: str = ""
    """It pays for the time that they take, on whichever node. It is never stored."""

    def known(self) -> str:
        if self.person is None:
            raise Unauthenticated("Say who you are first.")
        return self.person


SERVER = Sender()
OUTLAST_CLOSING = ("mark-read", "delete-message", "delete")
"""The verbs that still work in a room or a season that an operator has closed."""


class LogEvent(Struct, frozen=True, tag_field="type", omit_defaults=True):
    """A line of a log, stored as JSON. Each kind names its own `tag`, which never changes."""


class Command(BaseModel):
    """A request for a change. Pages and programs can send exactly those that have a `verb`."""

    verb: ClassVar[str] = ""
    concerns_only_sender: ClassVar[bool] = False
    """Unless it logs an event, nobody else's view changes with it. A read mark is such a command."""
    id: RepeatId | None = Field(None, description="Sent again with the same id, it is applied once.", examples=[None])

    def __init_subclass__(cls, verb: str = "") -> None:
        cls.verb = verb or cls.verb

    def fingerprint(self, state: Any) -> str:
        """Tells a repeat from another command with the same id."""
        return digest(self.verb, self.model_dump(exclude={"id", "type"}, exclude_defaults=True))

    def answer(self, state: Any, logged: Any, sender: Sender) -> dict[str, Any]:
        """What the sender is told, given the state after the events that it `logged`. A repeat is told the same."""
        return {}


class Opening(Command):
    """A command that starts a log. It is refused if its key has one."""

    def first_event(self, sender: Sender) -> LogEvent:
        raise NotImplementedError


class Removal(Command):
    """A command that deletes a log and all that goes with it, unless deciding it raises. A repeat does nothing."""

    def is_servers(self, sender: Sender) -> bool:
        """A `Target` sends nothing for a visitor who is not known, so this is never the public."""
        return sender == SERVER

    def goes_on_after(self, refusal: Refusal, sender: Sender) -> bool:
        """Whether to delete, unchecked, what is missing or cannot be read."""
        return isinstance(refusal, Unreadable) and self.is_servers(sender)


class Reload(Command):
    """Drops a room or a season from memory, if it is there, since its rows have been changed from outside."""


class MakesLink(Command):
    """A command that makes a single-use link. The server picks its `token`, and the log holds only the hash."""

    purpose: ClassVar[str]
    token: SkipJsonSchema[str] = Field(default_factory=new_token)

    def links(self, under: str) -> dict[str, Any]:
        return {"link": f"{under}/{self.purpose}/{self.token}"}


class Charge(Struct, frozen=True, array_like=True):
    """The bytes that a command took from one of its sender's allowances. This is a stored format."""

    account: str
    size: int


class Receipt(Struct, frozen=True, omit_defaults=True):
    """What is stored of a command with an id or a charge. Its own `id` is the sender's and the command's together."""

    id: str
    fingerprint: str
    answer: dict[str, Any] = {}
    charge: Charge | None = None

    @property
    def person(self) -> str:
        return self.id.partition(" ")[0]


class Reply(Struct, frozen=True):
    answer: dict[str, Any]
    changed: bool
    charged: int = 0
    """The bytes that it took from its sender's allowances."""
    only_for: str | None = None
    """Set if only this person's view has changed."""


def digest(verb: str, fields: object) -> str:
    """Receipts store this, so it never changes."""
    return hashlib.blake2b(_as_text([verb, fields]).encode(), digest_size=8).hexdigest()


def by_verb(base: type[Command]) -> dict[str, Any]:
    """The subclasses of `base` that have a verb."""
    found = {kind.verb: kind for kind in base.__subclasses__() if kind.verb}
    return {verb: kind for subclass in base.__subclasses__() for verb, kind in by_verb(subclass).items()} | found
