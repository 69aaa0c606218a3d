"""A season at one moment. All of it is public."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from engines.season.entries import Adjusted

Stage = Literal["main-match", "pick", "death-match", "final", "over"]
# Stored entries are checked against these again whenever they are read, so they may only ever widen.
FEWEST_PLAYERS = 3
MOST_PLAYERS = 12
TAKEN_BACK = "taken back"


class Player(Struct, frozen=True):
    name: str
    garnets: int = 0
    withdrawn: bool = False


class Duel(Struct, frozen=True):
    game: str
    winner: int
    loser: int
    replay: str | None
    names: tuple[str, ...]
    """Who had each place when it ended."""
    won_season: bool = False


class Episode(Struct, frozen=True):
    """It exists from the result of its Main Match. `replay` is None for a result that was recorded by hand."""

    game: str
    replay: str | None
    tokens: tuple[int, ...]
    candidate: int
    guest_prizes: tuple[str, ...]
    names: tuple[str, ...]
    """Who had each place when its Main Match ended."""
    opponent: int | None = None
    opponent_name: str | None = None
    """Who had that place when it was picked."""
    death_match: Duel | None = None


class LedgerLine(Struct, frozen=True):
    at: float
    player: int
    name: str
    """Who had the place then."""
    change: int
    balance: int
    reason: str


class PastMatch(Struct, frozen=True):
    """A match that is over. It has a `result`, or else `why_void` says why it does not count."""

    title: str
    game: str
    replay: str | None
    result: Episode | Duel | None = None
    why_void: str = ""


class Checkpoint(Struct, frozen=True):
    """What stood before a result or a pick, and the lines of the ledger that it added."""

    what: str
    episodes: tuple[Episode, ...]
    final: tuple[Duel, ...]
    lines: tuple[LedgerLine, ...]
    match: int | None
    """Where a result is in the season's `matches`."""


class Season(Struct, frozen=True):
    cast: tuple[Player, ...] = ()
    episodes: tuple[Episode, ...] = ()
    final: tuple[Duel, ...] = ()
    matches: tuple[PastMatch, ...] = ()
    """In the order that they ended, whether or not they count."""
    playing: bool = False
    """Whether the match that is due has begun."""
    ledger: tuple[LedgerLine, ...] = ()
    waiting: tuple[Adjusted, ...] = ()
    """Adjustments that wait for the Main Match to give its garnets back."""
    checkpoints: tuple[Checkpoint, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        """Who has each place now."""
        return tuple(player.name for player in self.cast)

    @property
    def has_started(self) -> bool:
        return self.playing or bool(self.episodes)

    @property
    def eliminated(self) -> tuple[int, ...]:
        """In the order they went out."""
        return tuple(episode.death_match.loser for episode in self.episodes if episode.death_match)

    @property
    def living(self) -> tuple[int, ...]:
        out = self.eliminated
        return tuple(number for number, player in enumerate(self.cast) if not player.withdrawn and number not in out)

    @property
    def champion(self) -> int | None:
        return self.final[-1].winner if self.final and self.final[-1].won_season else None

    @property
    def champion_name(self) -> str | None:
        return None if self.champion is None else self.final[-1].names[self.champion]

    def final_wins(self, player: int) -> int:
        return sum(duel.winner == player for duel in self.final)

    @property
    def stage(self) -> Stage:
        if self.episodes and self.episodes[-1].death_match is None:
            return "pick" if self.episodes[-1].opponent is None else "death-match"
        if self.episodes and len(self.living) == 2:
            return "final" if self.champion is None else "over"
        return "main-match"

    @property
    def garnets_held(self) -> bool:
        return self.playing and self.stage == "main-match"

    @property
    def contenders(self) -> tuple[int, ...]:
        """Who plays the match that is due."""
        if self.stage == "death-match":
            assert self.episodes[-1].opponent is not None
            return self.episodes[-1].candidate, self.episodes[-1].opponent
        return self.living if self.stage in ("main-match", "final") else ()

    @property
    def possible_opponents(self) -> tuple[int, ...]:
        """The living players whom the latest Candidate may pick: those without a Token of Life."""
        episode = self.episodes[-1]
        return tuple(player for player in self.living if player != episode.candidate and player not in episode.tokens)

    @property
    def due(self) -> str:
        """The name of what comes next."""
        number = len(self.episodes)
        return {
            "main-match": f"Episode {number + 1} Main Match",
            "pick": f"Episode {number} pick",
            "death-match": f"Episode {number} Death Match",
            "final": f"Final, game {len(self.final) + 1}",
            "over": "The season is over",
        }[self.stage]
