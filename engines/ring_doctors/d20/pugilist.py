"""The Pugilist: four styles of five levels. `python -m bench.pugilist` checks the numbers after any change."""

from collections.abc import Mapping
from functools import reduce
from typing import Final, NamedTuple

from engines.ring_doctors.d20.characters import StyleKey
from engines.ring_doctors.d20.training import Training
from engines.ring_doctors.designs import Design
from engines.ring_doctors.stats import StatChange, Stats

HIT_DIE = 10
USUAL_STYLE: Final = "slugger"


class Stage(NamedTuple):
    """A level, as it is for every style."""

    title: str
    proficiency_bonus: int
    fist_die: int
    at_the_table: str


STAGES = (
    Stage("Novice", 2, 6, "Choose your style. Your punches use your fist die, with Strength or Dexterity."),
    Stage("Amateur", 2, 6, "You learn where to put your feet. Standing up costs you only 5 feet of movement."),
    Stage("Prospect", 2, 8, "You find your signature. People who follow the fights know your name."),
    Stage("Contender", 2, 8, "Roadwork tells. Add 2 to one ability score, or 1 to each of two, up to 20."),
    Stage("Champion", 3, 10, "You master your signature. When you use your action to punch, you punch twice."),
)
LEVELS = len(STAGES)


class Feature(NamedTuple):
    title: str
    at_the_table: str
    in_the_ring: Training


class Style(NamedTuple):
    title: str
    blurb: str
    finishes: tuple[str, ...]
    features: tuple[Feature, ...]
    """One a level."""

    def at(self, level: int) -> Training:
        return reduce(Training.plus, (feature.in_the_ring for feature in self.features[:level]))


def _signature(title: str, trigger: str, **effect: int) -> Design:
    return Design(title=title, trigger=trigger, lasts="next-attack", effect=StatChange(**effect))


_SLUGGER = Style(
    "Slugger",
    "You throw few punches, and need only one.",
    ("overhand right", "clubbing left", "rib-bender", "short uppercut", "right on the button", "haymaker"),
    (
        Feature(
            "Heavy Hands",
            "When your fist die shows 1 or 2, roll it again and keep the new roll.",
            Training(
                Stats(8, 4, 2, 3), 6, Stats(hand_speed=1, power=1, dodge=-2, chin=-1), Stats(hand_speed=-1, chin=1)
            ),
        ),
        Feature(
            "Plant Your Feet",
            "Until you move on your turn, your punches do 2 more damage.",
            Training(heart=1, offensive=Stats(dodge=1)),
        ),
        Feature(
            "Wind-Up",
            "After you miss with a punch, your next one within a minute has advantage.",
            Training(heart=3, ability=_signature("Wind-Up", "deals-no-damage", hand_speed=1)),
        ),
        Feature(
            "Thick Neck",
            "You have advantage on saving throws against being stunned or knocked prone.",
            Training(heart=2),
        ),
        Feature(
            "Haymaker",
            "Once between rests, a creature that you punch must pass a Constitution saving throw or be stunned "
            "until the end of your next turn.",
            Training(heart=1, ability=_signature("Haymaker", "deals-no-damage", hand_speed=1, power=1)),
        ),
    ),
)
_OUT_BOXER = Style(
    "Out-Boxer",
    "You win from the end of your jab, and are gone before the reply.",
    ("stiff jab", "long right", "one-two", "check hook", "step-back cross", "right down the pipe"),
    (
        Feature(
            "Long Jab",
            "On your own turn, your punches reach 5 feet further.",
            Training(Stats(7, 4, 4, 3), 11, Stats(hand_speed=2, dodge=-2, chin=-1), Stats(hand_speed=-1, chin=1)),
        ),
        Feature(
            "On Your Toes", "Your speed rises by 10 feet while you wear no armour.", Training(offensive=Stats(chin=1))
        ),
        Feature(
            "First to the Punch",
            "A creature that you punch cannot make opportunity attacks on you that turn.",
            Training(ability=_signature("First to the Punch", "bell", hand_speed=1)),
        ),
        Feature("Fresh Legs", "You can Dash as a bonus action.", Training(heart=1)),
        Feature(
            "Master of Range",
            "The first creature that you hit on your turn has disadvantage on its next attack on you, if that comes "
            "before your next turn.",
            Training(ability=_signature("Master of Range", "bell", hand_speed=2)),
        ),
    ),
)
_SWARMER = Style(
    "Swarmer",
    "You get close, stay close, and never stop punching.",
    ("hook to the liver", "double hook", "inside uppercut", "shovel hook", "five-punch burst", "storm on the ropes"),
    (
        Feature(
            "Busy Hands",
            "After using your action to punch, you can punch as a bonus action, with no modifier to the damage.",
            Training(Stats(9, 4, 3, 2), 12, Stats(hand_speed=1, dodge=-1, chin=-1), Stats(hand_speed=-1, chin=1)),
        ),
        Feature(
            "Cut Off the Ring",
            "When a creature next to you moves away, you can use your reaction to follow it for up to 10 feet.",
            Training(offensive=Stats(hand_speed=1)),
        ),
        Feature(
            "Pile It On",
            "A punch does 2 more damage if you have already hit its target that turn.",
            Training(ability=_signature("Pile It On", "hits-twice", hand_speed=2)),
        ),
        Feature(
            "Deep Lungs",
            "Once between rests, as a bonus action, regain hit points equal to your fist die plus your level.",
            Training(heart=1),
        ),
        Feature(
            "Avalanche",
            "Once between rests, Busy Hands gives you three punches in place of one.",
            Training(ability=_signature("Avalanche", "hits-twice", hand_speed=3)),
        ),
    ),
)
_COUNTER_PUNCHER = Style(
    "Counter-Puncher",
    "You let them lead, and charge for every mistake.",
    ("counter left", "pull counter", "slip and hook", "catch and shoot", "right over the jab", "walk-on uppercut"),
    (
        Feature(
            "Catch and Parry",
            "When a melee attack hits you, you can use your reaction to take your fist die off its damage.",
            Training(Stats(8, 4, 3, 3), 11, Stats(hand_speed=1, dodge=-1), Stats(hand_speed=-1)),
        ),
        Feature(
            "Read the Shoulders", "Add your proficiency bonus to your initiative.", Training(defensive=Stats(chin=1))
        ),
        Feature(
            "Make Them Pay",
            "When a creature within your reach misses you, you can use your reaction to punch it.",
            Training(heart=2, ability=_signature("Make Them Pay", "takes-no-damage", hand_speed=1)),
        ),
        Feature(
            "Cool Head", "You have advantage on saving throws against being frightened or charmed.", Training(heart=1)
        ),
        Feature(
            "Perfect Timing",
            "Your Make Them Pay punch has advantage, and rolls your fist die twice.",
            Training(ability=_signature("Perfect Timing", "takes-no-damage", hand_speed=2)),
        ),
    ),
)
STYLES: Mapping[StyleKey, Style] = {
    "slugger": _SLUGGER,
    "out-boxer": _OUT_BOXER,
    "swarmer": _SWARMER,
    "counter-puncher": _COUNTER_PUNCHER,
}
