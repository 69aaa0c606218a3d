"""A d20 character, as a file or a form gives it."""

import re
from typing import Annotated, Literal, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter, ValidationInfo, field_validator

from engines.core.errors import RulesError
from engines.core.reading import check, read_json
from engines.core.text import Name, listed, tidied
from engines.ring_doctors.d20.sheets import fields_of, letters
from engines.ring_doctors.stats import NUMBER

PUGILIST = "pugilist"
LONGEST_CLASS = 80
MOST_CHARACTER_BYTES = 1024 * 1024
StyleKey = Literal["slugger", "out-boxer", "swarmer", "counter-puncher"]

_STYLES: tuple[StyleKey, ...] = get_args(StyleKey)
_Score = Annotated[int, Field(ge=1, le=30), NUMBER]
_NONE_IF_BLANK = BeforeValidator(lambda value: None if isinstance(value, str) and not value.strip() else value)


def words_of(class_name: str) -> list[str]:
    """The words of a class such as "Fighter (Champion) 5", and then all of its letters as one word."""
    return [*map(letters, re.findall(r"[^\W\d_]+", class_name)), letters(class_name)]


class Character(BaseModel):
    """Not an `Input`, since a character sheet holds much else, which is ignored."""

    model_config = ConfigDict(frozen=True, extra="ignore")

    name: Name
    class_name: Annotated[str, tidied(LONGEST_CLASS)] = Field(alias="class")
    level: Annotated[int, Field(ge=1, le=20), NUMBER]
    strength: _Score
    dexterity: _Score
    constitution: _Score
    intelligence: _Score
    wisdom: _Score
    charisma: _Score
    hit_points: Annotated[Annotated[int, Field(ge=1, le=9999), NUMBER] | None, _NONE_IF_BLANK] = None
    style: StyleKey | None = Field(None, validate_default=True)
    """Only a Pugilist has one."""

    @field_validator("class_name")
    @classmethod
    def _not_blank(cls, class_name: str) -> str:
        if not class_name:
            raise ValueError("this cannot be blank")
        return class_name

    @field_validator("style", mode="before")
    @classmethod
    def _known_style(cls, style: object, info: ValidationInfo) -> StyleKey | None:
        class_name = info.data.get("class_name", "")
        # Another class's sheet may well have a "style" that means something else.
        if PUGILIST not in words_of(class_name):
            return None
        if style is None or not str(style).strip():
            return next((key for key in _STYLES if letters(key) in letters(class_name)), None)
        for key in _STYLES:
            if isinstance(style, str) and letters(style) == letters(key):
                return key
        raise ValueError(f"must be {listed(_STYLES, 'or')}")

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
    return check(_CHARACTER, fields_of(raw), typed=False)


def read_character(data: bytes | str) -> Character:
    """The character in a file. Raises RulesError, naming the field or the fault in the file."""
    if len(data) > MOST_CHARACTER_BYTES:
        raise RulesError(f"it is over {MOST_CHARACTER_BYTES // 1024**2} MB, too large to be a character")
    return check_character(read_json(data))
