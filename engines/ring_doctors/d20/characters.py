"""A d20 character, as a file or a form gives it."""

import re
import unicodedata
from typing import Annotated, Literal, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter, ValidationInfo, field_validator

from engines.core.errors import RulesError
from engines.core.reading import check, read_json
from engines.core.text import Name, listed
from engines.ring_doctors.stats import NUMBER

PUGILIST = "pugilist"
SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
MOST_CHARACTER_BYTES = 1024 * 1024
StyleKey = Literal["slugger", "out-boxer", "swarmer", "counter-puncher"]

_STYLES: tuple[StyleKey, ...] = get_args(StyleKey)
_Score = Annotated[int, Field(ge=1, le=30), NUMBER]
_NONE_IF_BLANK = BeforeValidator(lambda value: None if isinstance(value, str) and not value.strip() else value)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


class Character(BaseModel):
    """Not an `Input`, since a character sheet holds much else, which is ignored."""

    model_config = ConfigDict(frozen=True, extra="ignore")

    name: Name
    class_name: Name = Field(alias="class")
    level: Annotated[int, Field(ge=1, le=20), NUMBER]
    strength: _Score
    dexterity: _Score
    constitution: _Score
    intelligence: _Score
    wisdom: _Score
    charisma: _Score
    hit_points: Annotated[Annotated[int, Field(ge=1, le=9999), NUMBER] | None, _NONE_IF_BLANK] = None
    style: StyleKey | None = None
    """Only a Pugilist has one."""

    @field_validator("style", mode="before")
    @classmethod
    def _known_style(cls, style: object, info: ValidationInfo) -> StyleKey | None:
        # Another class's sheet may well have a "style" that means something else.
        if style is None or not str(style).strip() or _letters(info.data.get("class_name", "")) != PUGILIST:
            return None
        for key in _STYLES:
            if isinstance(style, str) and _letters(style) == _letters(key):
                return key
        raise ValueError(f"must be {listed(_STYLES, 'or')}")

    @property
    def class_key(self) -> str:
        return _letters(self.class_name)

    def score(self, name: str) -> int:
        score: int = getattr(self, name)
        return score

    def modifier(self, name: str) -> int:
        return (self.score(name) - 10) // 2


_CHARACTER = TypeAdapter(Character)


def check_character(raw: object) -> Character:
    """From JSON values or a form's text. Raises RulesError, naming the field."""
    if not isinstance(raw, dict):
        raise RulesError("it is not a character, which is one JSON object")
    if "hand_speed" in raw and "class" not in raw:
        raise RulesError("class: this is missing, and the file looks like a fighter card, which needs no converting")
    return check(_CHARACTER, _known_fields(raw), typed=False)


def _known_fields(raw: dict[str, object]) -> dict[str, object]:
    """However they are spelled, or "Hit Points" would be ignored without a word."""
    names = {_letters(field.alias or name): field.alias or name for name, field in Character.model_fields.items()}
    fields: dict[str, object] = {}
    for key, value in raw.items():
        name = names.get(_letters(key))
        if name and (key == name or name not in raw) and fields.setdefault(name, value) != value:
            raise RulesError(f"{name}: it is given twice, with different values")
    return fields


def read_character(data: bytes | str) -> Character:
    """The character in a file. Raises RulesError, naming the field or the fault in the file."""
    if len(data) > MOST_CHARACTER_BYTES:
        raise RulesError(f"it is over {MOST_CHARACTER_BYTES // 1024**2} MB, too large to be a character")
    return check_character(read_json(data))
