"""A fighter's card, as people write it and as records keep it."""

from typing import Annotated

from msgspec.structs import replace
from pydantic import (
    AfterValidator,
    Field,
    TypeAdapter,
    ValidationInfo,
    field_validator,
)

from engines.core.errors import RulesError
from engines.core.reading import Input, check, read_json
from engines.core.text import Name, listed, tidy_name
from engines.core.view import Keyed
from engines.ring_doctors.abilities import ABILITIES, Abilities, own_ability
from engines.ring_doctors.corner import Ability, Fighter
from engines.ring_doctors.designs import Design
from engines.ring_doctors.portraits import Portrait, portrait_for
from engines.ring_doctors.stats import MOST_POWER, NUMBER, StatChange, Stats

FINISHES = 6
MOST_CARD_BYTES = 64 * 1024


def _tidy_finish(text: str) -> str:
    try:
        return tidy_name(text)
    except ValueError as error:
        raise ValueError(str(error).replace("a name", "a finish")) from None


class Card(Input):
    name: Name
    hand_speed: Annotated[int, Field(ge=1, le=15), NUMBER]
    power: Annotated[int, Field(ge=1, le=MOST_POWER), NUMBER]
    dodge: Annotated[int, Field(ge=0, le=10), NUMBER]
    chin: Annotated[int, Field(ge=0, le=10), NUMBER]
    heart: Annotated[int, Field(ge=1, le=99), NUMBER]
    offensive: StatChange
    defensive: StatChange
    ability: str | Design | None
    knockouts: tuple[Annotated[str, AfterValidator(_tidy_finish)], ...]
    portrait: Portrait | None = Field(default=None, exclude_if=lambda portrait: portrait is None)

    @field_validator("ability", mode="before")
    @classmethod
    def _known_ability(cls, ability: object, info: ValidationInfo) -> object:
        """Before the union, whose complaint would be about each of its members."""
        if isinstance(ability, dict | Design):
            return Design.model_validate(ability)
        known = info.context["game"].abilities if info.context else ABILITIES
        if ability not in (*known, None):
            raise ValueError(f"must be {listed([*known, 'an ability of its own', 'null'], 'or')}")
        return ability

    @field_validator("knockouts")
    @classmethod
    def _one_for_each_face(cls, finishes: tuple[str, ...]) -> tuple[str, ...]:
        if len(finishes) != FINISHES:
            raise ValueError(f"must list {FINISHES} finishes, one for each face of the die, not {len(finishes)}")
        return finishes

    @field_validator("portrait")
    @classmethod
    def _none_if_empty(cls, portrait: Portrait | None) -> Portrait | None:
        return portrait if portrait and portrait.chosen() else None

    @property
    def portrait_parts(self) -> dict[str, str]:
        """Every part to draw: those that the card chose, and the rest from its name."""
        return {**portrait_for(self.name), **(self.portrait.chosen() if self.portrait else {})}

    @property
    def fighter(self) -> Fighter:
        """The card's stats as they count in each stance, without its ability."""
        upright = Stats(self.hand_speed, self.power, self.dodge, self.chin)
        defensive, offensive = (upright.plus(Stats(**stance.changes())) for stance in (self.defensive, self.offensive))
        return Fighter(defensive, upright, offensive, self.heart)

    def ability_under(self, abilities: Abilities) -> Ability | None:
        """As one version of the rules has it."""
        if isinstance(self.ability, Design):
            return own_ability(self.ability)
        return abilities[self.ability] if self.ability else None

    def fighter_under(self, abilities: Abilities) -> Fighter:
        """`fighter`, with its ability."""
        ability = self.ability_under(abilities)
        return replace(self.fighter, ability=Keyed(ability.key, ability) if ability else None)


_CARD = TypeAdapter(Card)


def check_card(raw: object, *, typed: bool = True) -> Card:
    """A card from JSON values, or with `typed` off from a form's text. Raises RulesError, naming the field."""
    if not isinstance(raw, dict):
        raise RulesError("it is not a fighter card, which is one JSON object")
    if "entries" in raw and "game" in raw:
        raise RulesError("it is a match record, not a fighter card")
    return check(_CARD, raw, typed=typed)


def read_card(data: bytes | str) -> Card:
    """The card in a file. Raises RulesError, naming the field or the fault in the file."""
    if len(data) > MOST_CARD_BYTES:
        raise RulesError(f"it is over {MOST_CARD_BYTES // 1024} KB, too large to be a fighter card")
    return check_card(read_json(data), typed=False)
