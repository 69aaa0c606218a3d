"""The House Game's options. Without `garnets` they are a game file, which hosts share."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, Field, ValidationInfo, model_validator

from engines.core.game import GarnetOptions, TurnSeconds
from engines.core.items import item_calls_in
from engines.core.labels import UNLISTED, Label
from engines.core.reading import Input
from engines.core.scripts import SCRIPT_BYTES, script_digest
from engines.core.text import tidied, too_long
from engines.house_game.fields import MOST_OPTIONS, MOST_SEATS, PictureId, PictureName, Seat, Title
from engines.house_game.fields import Label as ItemName
from engines.house_game.rounds import Round

USUAL_GARNETS = 6
USUAL_TOKENS = 2
USUAL_PRIZE = 5
MOST_GARNETS = 999
LONGEST_RULES = 20_000
NOT_IN_A_FILE = ("garnets", "private_garnets", "played_as", "items", "brings_items")
MOST_MINUTES = 24 * 60
MOST_PICTURES = 50


def checked_script(source: str) -> str:
    """Returns a script as it is, so that its SHA-256 is its file's. Raises ValueError."""
    if len(source) > SCRIPT_BYTES or len(source.encode(errors="replace")) > SCRIPT_BYTES:
        raise ValueError(f"a script can have at most {SCRIPT_BYTES // 1024} KB")
    if broken := re.search("[\x00\ud800-\udfff]", source):
        line = source.count("\n", 0, broken.start()) + 1
        raise ValueError(f"line {line} has a broken character: save the file again with the encoding UTF-8")
    return source


def _is_unset(value: object) -> bool:
    return value in ("", False)


Script = Annotated[str, AfterValidator(checked_script)]


class BroughtItem(Input):
    """A seat's public copies of an item, or its secret ones."""

    seat: Seat
    item: ItemName
    count: int = Field(1, ge=1, le=1_000_000)
    secret: bool = False


class HouseOptions(GarnetOptions):
    version: ClassVar[int] = 2
    """Of the rules."""
    shown_first = ("run_by",)

    title: Annotated[Title, UNLISTED] = "House Game"
    rules: Annotated[str, tidied(SCRIPT_BYTES, lines=True), UNLISTED] = ""
    """A script's may be as long as the script, and any other's has at most `LONGEST_RULES`."""
    run_by: Annotated[
        Literal["dealer", "plan", "script"],
        Label("Run by", {"dealer": "A dealer", "plan": "The plan, with no dealer"}, when=lambda game: game.rounds),
    ] = "dealer"
    script: Annotated[Script, UNLISTED] = Field("", exclude_if=_is_unset)
    """The server fills in the options that its `game(...)` sets, so a stored match is read without running it."""
    script_sha256: Annotated[str, UNLISTED] = Field("", exclude_if=_is_unset)
    sealed_script: Annotated[bool, UNLISTED] = Field(False, exclude_if=_is_unset)
    """Only its SHA-256 is shown until the end, so its host must deal, and cannot play."""
    pictures: Annotated[dict[PictureName, PictureId] | None, UNLISTED] = Field(
        None, max_length=MOST_PICTURES, exclude_if=lambda pictures: pictures is None
    )
    """What `picture(name)` gives. It is a secret. Where it is None, as in a record, any name gives a placeholder."""
    credit: Annotated[str, tidied(300), UNLISTED] = Field("", exclude_if=_is_unset)
    minutes: Annotated[int, Field(ge=0, le=MOST_MINUTES), UNLISTED] = Field(0, exclude_if=_is_unset)
    """How long a live match usually takes, as its script says. It is 0 if the script does not say."""
    hold_rounds: Annotated[
        bool,
        Label(
            "A sealed round closes",
            {False: "When all have answered", True: "At its deadline"},
            when=lambda game: game.run_by == "script",
        ),
    ] = Field(False, exclude_if=_is_unset)
    played_as: Annotated[
        Literal["party", "main-match", "duel"],
        Label(
            "Played as",
            {"party": "A party game", "main-match": "A Main Match"},
            when=lambda game: game.played_as != "duel",
        ),
    ] = "party"
    """Only a Main Match has Tokens, a prize and Candidates. A season sets this for its matches."""
    min_players: Annotated[int, UNLISTED] = Field(2, ge=2, le=MOST_SEATS, exclude_if=lambda fewest: fewest == 2)
    max_players: Annotated[int, UNLISTED] = Field(
        MOST_SEATS, ge=2, le=MOST_SEATS, exclude_if=lambda most: most == MOST_SEATS
    )
    rounds: Annotated[tuple[Round, ...], UNLISTED] = Field((), max_length=30, fail_fast=True)
    """Lists stop at their first fault, since listing all that a large file can hold would take seconds."""
    turn_seconds: TurnSeconds = None
    garnets: Annotated[tuple[Annotated[int, Field(ge=0, le=MOST_GARNETS)], ...], UNLISTED]
    tokens: Annotated[
        int,
        Field(ge=0, lt=MOST_SEATS),
        Label("Winners", lambda seats: range(seats), when=lambda game: game.is_main_match and game.run_by != "script"),
    ] = USUAL_TOKENS
    """At a small table fewer win, so that one is left to be the Candidate."""
    prize: Annotated[
        int,
        Field(ge=0, le=99),
        Label("Garnets for each winner", (0, 1, 2, 3, 5, 10), when=lambda game: game.is_main_match),
    ] = USUAL_PRIZE
    items: Annotated[tuple[BroughtItem, ...] | None, UNLISTED] = Field(
        None, max_length=MOST_SEATS * MOST_OPTIONS, exclude_if=lambda items: items is None
    )
    """What the players hold in their season. It is a secret, and a season sets it."""
    brings_items: Annotated[
        Literal["none", "public", "all"],
        Label(
            "Players bring",
            {"public": "Their public items", "all": "Their secret items too"},
            when=lambda game: game.run_by == "dealer" and game.brings_items != "none",
        ),
    ] = Field("none", exclude_if=lambda brings: brings == "none")
    """Which of `items` come to the table. It is public, so it never depends on what anyone holds."""
    reveal: Annotated[
        bool,
        Label(
            "After the match",
            {False: "Secrets stay sealed", True: "Reveal all"},
            when=lambda game: not game.has_secret_items,
        ),
    ] = False

    @model_validator(mode="after")
    def _fits_the_table(self, info: ValidationInfo) -> Self:
        seats = info.context["seats"] if info.context else len(self.garnets)
        if len(self.garnets) != seats:
            raise ValueError(f"garnets: give a number for each of the {seats} seats")
        if any(each.seat >= seats for each in self.items or ()):
            raise ValueError(f"items: the seats are numbered from 0 to {seats - 1}")
        if len(self.rules) > LONGEST_RULES and not self.script:
            raise ValueError(f"rules: {too_long(len(self.rules), LONGEST_RULES)}")
        if (self.run_by == "script") != bool(self.script):
            raise ValueError("script: a game that is run by script needs one")
        if self.sealed_script and not self.script:
            raise ValueError("sealed_script: send this together with the script")
        if self.max_players < MOST_SEATS and not self.min_players <= seats <= self.max_players:
            counts = sorted({self.min_players, self.max_players})
            raise ValueError(f"this game is for {' to '.join(map(str, counts))} players, not {seats}")
        if seats < self.min_players:
            raise ValueError(f"this game is for {self.min_players} or more players, not {seats}")
        if self.played_as == "duel" and seats != 2:
            raise ValueError("played_as: a duel is for 2 players")
        if self.run_by == "plan" and not self.rounds:
            raise ValueError("rounds: a game that is run by plan needs at least one")
        for place, round in enumerate(self.rounds):
            if any(question.uses_items for question in round.questions):
                raise ValueError(f"rounds.{place}.questions: only a round that is written at the desk asks for items")
            try:
                self.check_round(round, seats)
            except ValueError as error:
                raise ValueError(f"rounds.{place}.{error}") from None
        return self

    def shown(self) -> Self:
        shown = super().shown().without_pictures()
        shown = shown if self.items is None else shown.model_copy(update={"items": None})
        return shown.model_copy(update={"script": None}) if self.sealed_script else shown

    def recorded(self) -> Self:
        """A record has none of the items that stayed in the season."""
        options = self.without_pictures()
        return options if self.items is None else options.model_copy(update={"items": self.brought_items or None})

    def without_pictures(self) -> Self:
        return self if self.pictures is None else self.model_copy(update={"pictures": None})

    def check_round(self, round: Round, seats: int) -> None:
        """Raises ValueError unless the round can be played in this match."""
        round.check_seats(seats)
        if self.version > 1:
            round.check_contest(seats)
        if self.played_as == "duel" and round.asks_for_garnets:
            raise ValueError("questions: a duel has no garnets, so ask for a number instead")

    @property
    def is_main_match(self) -> bool:
        return self.played_as == "main-match"

    @property
    def has_secret_items(self) -> bool:
        """Whether secret items would come to the table. Its secrets then stay sealed."""
        return self.brings_items == "all"

    @property
    def brought_items(self) -> tuple[BroughtItem, ...]:
        if self.brings_items == "none":
            return ()
        return tuple(each for each in self.items or () if self.has_secret_items or not each.secret)

    @property
    def has_garnets(self) -> bool:
        return self.is_main_match or any(round.asks_for_garnets for round in self.rounds)

    @property
    def fewest_seats(self) -> int:
        """The smallest table at which the game and all its planned rounds can be played."""
        for seats in range(self.min_players, MOST_SEATS):
            with suppress(ValueError):
                for round in self.rounds:
                    self.check_round(round, seats)
                return seats
        return MOST_SEATS

    def game_file(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude={*NOT_IN_A_FILE, "script_sha256"})

    def game_file_text(self) -> str:
        return json.dumps(self.game_file(), ensure_ascii=False, indent=2) + "\n"


class FirstVersionOptions(HouseOptions):
    """Under the first version of the rules, every match is played as a Main Match."""

    version: ClassVar[int] = 1

    played_as: Annotated[Literal["main-match"], UNLISTED] = Field("main-match", exclude=True)


def defaults_for(seats: int) -> dict[str, object]:
    return {"garnets": [USUAL_GARNETS] * seats} | ({"tokens": 1} if seats == 2 else {})


def with_script_in_step(given: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the options with what follows from their script. A game that is run in another way loses it."""
    script = given.get("script")
    if not (script and isinstance(script, str)):
        return {key: value for key, value in given.items() if key != "script_sha256"}
    if given.get("run_by", "script") != "script":
        dropped = ("script", "script_sha256", "sealed_script", "credit", "minutes", "max_players", "hold_rounds")
        return {key: value for key, value in given.items() if key not in (*dropped, "pictures")}
    with suppress(ValueError):
        return {**given, "run_by": "script", "script_sha256": script_digest(checked_script(script))}
    return dict(given)


def uses_items(given: Mapping[str, Any]) -> bool:
    """Whether a match with these options has a dealer, or a script that calls for items."""
    script, run_by = given.get("script"), given.get("run_by")
    if script and isinstance(script, str) and run_by in (None, "script"):
        return bool(item_calls_in(script))
    return run_by in (None, "dealer")


def with_items_in_step(given: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the options with what follows from their items.

    A script that calls for items gets them all. A dealer gets the secret ones only by choice, since that seals the
    match and keeps commentators out.
    """
    if given.get("items") is None:
        return dict(given)
    brings = "none"
    if uses_items(given):
        brings = "all" if given.get("script") or given.get("brings_items") == "all" else "public"
    return {**given, "brings_items": brings} | ({"reveal": False} if brings == "all" else {})


def has_chosen_stakes(given: Mapping[str, object], seats: int) -> bool:
    """Whether these options have unusual garnets, Tokens or a prize, which are the stakes of a Main Match."""
    usual = {"tokens": USUAL_TOKENS, "prize": USUAL_PRIZE} | defaults_for(seats)
    return any(given.get(key, value) != value for key, value in usual.items())
