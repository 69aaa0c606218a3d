"""The words for a game's options. The lobby's form, the rules in force and the lobby's errors are drawn from them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import Enum, EnumType
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel


@dataclass(frozen=True, eq=False)
class Label:
    """Goes in an option's `Annotated` type. What it leaves out is worked out from the option's name and type."""

    text: str = ""
    choices: Mapping[Any, str] | Iterable[Any] | Callable[[int], Iterable[Any]] = ()
    """The values in its menu, a mapping from each to its words, or a function of the seat count that returns them."""
    tell: Callable[[Any], str] | None = None
    """Puts a value in words."""
    hint: str = ""
    item: str = ""
    """For a list: the noun for one of its places, by which an error names it, as in "Name of territory 2"."""
    when: Callable[[Any], object] = lambda options: True
    """Is given all the options, and says whether this one applies. If not, the form and the rules leave it out."""

    def words_for(self, value: object) -> str:
        if isinstance(self.choices, Mapping) and value in self.choices:
            return str(self.choices[value])
        return (self.tell or _plain_words)(value)

    def of_item(self, place: int, field: str = "") -> str:
        """Returns the label of one place in a list, or of a field of the item there."""
        return f"{_name_in_words(field) or self.text} of {self.item} {place + 1}"

    def menu(self, current: Any, seats: int = 0) -> list[tuple[Any, str]]:
        """Returns each value with its words. It includes `current`, since a program can set one that is not offered."""
        values = list(self.choices(seats) if callable(self.choices) else self.choices)
        if values and current not in values:
            smaller = [each for each in values if isinstance(each, int) and isinstance(current, int) and each < current]
            values.insert(len(smaller), current)
        return [(value, self.words_for(value)) for value in values]


UNLISTED = Label(when=lambda options: False)
"""For an option that is set and shown somewhere else, or not at all."""


@cache
def labels_of(options: type[BaseModel]) -> Mapping[str, Label]:
    """Returns a complete label for every option, by its name, in the order in which they are shown."""
    labels = {}
    for name in (*getattr(options, "shown_first", ()), *options.model_fields):
        field, label = options.model_fields[name], declared_label(options, name) or Label()
        labels[name] = replace(
            label,
            text=label.text or field.title or _name_in_words(name),
            hint=label.hint or field.description or "",
            choices=label.choices or _all_values(field.annotation),
        )
    return labels


def declared_label(options: type[BaseModel], name: str) -> Label | None:
    """Returns the label beside an option. One that a subclass redefines without a label keeps its parent's."""
    for model in options.__mro__:
        field = getattr(model, "model_fields", {}).get(name)
        for metadata in reversed(field.metadata if field else ()):
            if isinstance(metadata, Label):
                return metadata
    return None


def _name_in_words(name: str) -> str:
    return name.replace("_", " ").capitalize()


def types_in(annotation: Any) -> list[Any]:
    """Returns the members of a union, or else the one type, without any metadata."""
    if get_origin(annotation) is Annotated:
        return types_in(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return [kind for member in get_args(annotation) for kind in types_in(member)]
    return [annotation]


def _all_values(annotation: Any) -> list[Any]:
    """Returns every value of a type that has only a few, and nothing for any other."""
    values: list[Any] = []
    for kind in types_in(annotation):
        if kind is bool:
            values += [False, True]
        elif kind is NoneType:
            values.append(None)
        elif get_origin(kind) is Literal:
            values += get_args(kind)
        elif isinstance(kind, EnumType):
            values += kind
        else:
            return []
    return values


def _plain_words(value: object) -> str:
    match value:
        case bool():
            return "Yes" if value else "No"
        case Enum():
            return _plain_words(value.value)
        case BaseModel() | Mapping():
            return _plain_words([f"{key} {_plain_words(item)}" for key, item in dict(value).items()])
        case list() | tuple() | set() | frozenset():
            return ", ".join(map(_plain_words, value)) or "None"
    return "None" if value in (None, "") else str(value)
