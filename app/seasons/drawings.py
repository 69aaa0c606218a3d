"""The parts that a portrait is drawn from. Their names are stored, so add choices and remove none."""

from collections.abc import Sequence
from typing import Literal, TypeVar, get_args

from msgspec import Struct

T = TypeVar("T")
NaturalSkin = Literal["porcelain", "fair", "beige", "olive", "tan", "bronze", "brown", "deep"]
PlayfulSkin = Literal["sky", "mint", "lilac", "coral", "lime", "silver", "aqua"]
Skin = Literal[NaturalSkin, PlayfulSkin]
Hair = Literal[
    "short", "long", "afro", "quiff", "bunches", "cap", "bob", "spikes", "bun", "locs", "beanie", "waves", "mohawk",
    "puffs", "curls", "braids", "ponytail", "buzz", "receding", "bald", "hijab", "turban",
]  # fmt: skip
HairColour = Literal["black", "ginger", "blue", "blond", "pink", "brown", "grey", "white", "red", "green", "purple"]
Expression = Literal["smile", "grin", "calm", "sly", "wink", "stern", "amazed", "lashes"]
Beard = Literal["none", "stubble", "moustache", "goatee", "full"]
Glasses = Literal["none", "round", "square", "shades", "patch"]
Extra = Literal["none", "freckles", "blush", "wrinkles", "earrings", "bindi", "hearing-aid", "headphones"]
Colour = Literal["rose", "teal", "gold", "violet", "leaf", "orange", "navy", "cream", "garnet", "ice", "slate", "pine"]


class Drawing(Struct, frozen=True):
    """A stored format."""

    skin: Skin
    hair: Hair
    hair_colour: HairColour
    expression: Expression
    beard: Beard
    glasses: Glasses
    extra: Extra
    top: Colour
    backdrop: Colour


CHOICES: dict[str, tuple[str, ...]] = {
    "skin": get_args(Skin),
    "hair": get_args(Hair),
    "hair_colour": get_args(HairColour),
    "expression": get_args(Expression),
    "beard": get_args(Beard),
    "glasses": get_args(Glasses),
    "extra": get_args(Extra),
    "top": get_args(Colour),
    "backdrop": get_args(Colour),
}


def first_drawing(number: int) -> Drawing:
    """Returns the drawing that a season's portrait has until its player changes it.

    It is a character, and no guess at anyone's skin, faith or age. Each part takes its choices in turn, and the counts
    of 7, 17, 5 and 12 have no common factor, so any two in a cast differ in several parts. Changing a count would
    change the portraits of stored seasons.
    """

    def in_turn(choices: Sequence[T]) -> T:
        return choices[number % len(choices)]

    return Drawing(
        skin=in_turn(get_args(PlayfulSkin)[:7]),
        hair=in_turn(get_args(Hair)[:17]),
        hair_colour=in_turn(get_args(HairColour)[:5]),
        expression=in_turn(get_args(Expression)[:6]),
        beard="none",
        glasses="none",
        extra="none",
        top="slate",
        backdrop=in_turn(get_args(Colour)[:12]),
    )
