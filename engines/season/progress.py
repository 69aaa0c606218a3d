"""How far a season has come: all of it that is always public."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from engines.season.entries import DuelWon, Format

Stage = Literal["main-match", "token", "pick", "death-match", "final", "over"]
# Stored entries are checked against these again whenever they are read, so they may only ever widen.
FEWEST_PLAYERS = 3
MOST_PLAYERS = 24
TAKEN_BACK = "taken back"
CALLED_OFF = "called off"


class Player(Struct, frozen=True):
    name: str
    withdrawn: bool = False


class Duel(Struct, frozen=True):
    game: str
    winner: int
    loser: int
    replay: str | None
    names: tuple[str, ...]
    """Who had each place when it ended."""
    won_season: bool = False
    how: DuelWon = "play"


class DeathMatch(Struct, frozen=True):
    candidate: int
    opponent: int
    opponent_name: str
    """Who had that place when it was picked."""
    result: Duel | None = None
    cancelled: bool = False

    @property
    def players(self) -> tuple[int, int]:
        return self.candidate, self.opponent

    @property
    def is_due(self) -> bool:
        return self.result is None and not self.cancelled


class SpareToken(Struct, frozen=True):
    holder: int
    name: str
    """Who had that place when it was passed on."""


class Episode(Struct, frozen=True):
    """It exists from the result of its Main Match. `replay` is None for a result that was recorded by hand."""

    game: str
    replay: str | None
    tokens: tuple[int, ...]
    candidates: tuple[int, ...]
    eliminated: tuple[int, ...]
    """By the Main Match itself."""
    guest_prizes: tuple[str, ...]
    names: tuple[str, ...]
    """Who had each place when its Main Match ended."""
    to_pick: tuple[int, ...] = ()
    death_matches: tuple[DeathMatch, ...] = ()
    spare: SpareToken | None = None
    """Set once the sole winner has passed it on."""

    @property
    def holders(self) -> tuple[int, ...]:
        """Everyone with a Token: the winners, best first, and then whoever was given the spare one."""
        return (*self.tokens, self.spare.holder) if self.spare else self.tokens

    @property
    def is_over(self) -> bool:
        return not self.to_pick and not any(each.is_due for each in self.death_matches)


class Exit(Struct, frozen=True):
    """`episode` is the one that was under way or due, from 1."""

    player: int
    name: str
    episode: int
    how: Literal["eliminated", "quit", "expelled"] = "eliminated"
    reason: str = ""


class DueMatch(Struct, frozen=True):
    """A match that can be played now. Death Matches, which alone run side by side, are told apart by `candidate`."""

    title: str
    players: tuple[int, ...]
    candidate: int | None = None


class PastMatch(Struct, frozen=True):
    """A match that is over. It has a `result`, or else `why_void` says why it does not count."""

    title: str
    game: str
    replay: str | None
    result: Episode | Duel | None = None
    why_void: str = ""


class DuelId(Struct, frozen=True):
    """Tells one duel from every other. `tries` counts the games that it has given up, as after a tie."""

    episode: int
    final_games: int
    players: frozenset[int]
    tries: int


class DrawnGame(Struct, frozen=True):
    """The seed, which is the `number`th of its commitment, gave `game` from among those that were `left`."""

    commitment: str
    number: int
    seed: str
    left: tuple[str, ...]
    game: str
    title: str


class DuelDraw(Struct, frozen=True):
    """The draw of one duel's game, from the opening of its bans. Games are given by their keys."""

    duel: DuelId
    title: str
    players: tuple[int, ...]
    games: tuple[str, ...]
    each: int
    """How many bans each duellist has."""
    bans: tuple[tuple[int, str], ...] = ()
    """Each with the player who made it."""
    done: tuple[int, ...] = ()
    """Those who have given up the rest of theirs."""
    result: DrawnGame | None = None

    def bans_left(self, player: int) -> int:
        return 0 if player in self.done else self.each - sum(by == player for by, _ in self.bans)

    @property
    def to_ban(self) -> tuple[int, ...]:
        return tuple(player for player in self.players if self.bans_left(player))

    @property
    def unbanned(self) -> tuple[str, ...]:
        banned = {game for _, game in self.bans}
        return tuple(game for game in self.games if game not in banned)


class Progress(Struct, frozen=True):
    format: Format = Format()
    cast: tuple[Player, ...] = ()
    episodes: tuple[Episode, ...] = ()
    final: tuple[Duel, ...] = ()
    exits: tuple[Exit, ...] = ()
    matches: tuple[PastMatch, ...] = ()
    """In the order that they ended, whether or not they count."""
    open: tuple[DueMatch, ...] = ()
    """The matches that are being played here. A Main Match keeps its players, even if one is removed."""
    draws: tuple[DuelDraw, ...] = ()
    """Those that have been made are in the order of their seeds. No correction takes one back."""
    commitment: str = ""
    seeds_used: int = 0

    @property
    def names(self) -> tuple[str, ...]:
        """Who has each place now."""
        return tuple(player.name for player in self.cast)

    @property
    def has_started(self) -> bool:
        return bool(self.open or self.episodes or self.final) or self.champion is not None

    @property
    def eliminated(self) -> tuple[int, ...]:
        """In the order they went out, by whatever way."""
        return tuple(each.player for each in self.exits)

    @property
    def living(self) -> tuple[int, ...]:
        out = self.eliminated
        return tuple(number for number, player in enumerate(self.cast) if not player.withdrawn and number not in out)

    @property
    def champion(self) -> int | None:
        if self.final and self.final[-1].won_season:
            return self.final[-1].winner
        return self.living[0] if self.exits and len(self.living) == 1 else None

    @property
    def champion_name(self) -> str | None:
        if (champion := self.champion) is None:
            return None
        return (self.final[-1].names if self.final and self.final[-1].won_season else self.names)[champion]

    def final_wins(self, player: int) -> int:
        return sum(duel.winner == player for duel in self.final)

    @property
    def final_has_begun(self) -> bool:
        return bool(self.final or (self.open and self.stage == "final"))

    @property
    def stage(self) -> Stage:
        if self.champion is not None:
            return "over"
        if self.episodes and not self.episodes[-1].is_over:
            if self.spare_token_takers:
                return "token"
            return "pick" if self.episodes[-1].to_pick else "death-match"
        return "final" if self.exits and len(self.living) == 2 else "main-match"

    @property
    def episode_number(self) -> int:
        """Of the episode that is under way or due."""
        return len(self.episodes) + (self.stage not in ("token", "pick", "death-match"))

    @property
    def garnets_held(self) -> bool:
        return bool(self.open) and self.stage == "main-match"

    @property
    def has_private_balances(self) -> bool:
        return self.format.balances == "private" and self.champion is None

    @property
    def to_pick(self) -> tuple[int, ...]:
        """The Candidates whose picks are due now."""
        return self.episodes[-1].to_pick if self.episodes and not self.spare_token_takers else ()

    @property
    def spare_token_takers(self) -> tuple[int, ...]:
        """Those to whom a spare Token can be passed now. It is empty unless one is waiting to be passed on."""
        if not (self.format.spare_token and self.episodes):
            return ()
        episode, living = self.episodes[-1], self.living
        has_sole_winner = len(episode.tokens) == 1 and not episode.guest_prizes and episode.tokens[0] in living
        if not has_sole_winner or episode.spare or episode.death_matches or not episode.to_pick:
            return ()
        takers = tuple(player for player in living if player not in (*episode.tokens, *episode.candidates))
        # Candidates can face each other, but an odd one must be left with an opponent who has no Token.
        return takers if len(takers) > len(episode.to_pick) % 2 else ()

    @property
    def token_passer(self) -> int | None:
        """The sole winner, while they have a spare Token to pass on."""
        return self.episodes[-1].tokens[0] if self.spare_token_takers else None

    @property
    def is_side_by_side(self) -> bool:
        """Whether the Death Matches that are due are among several, even if the others are over."""
        return self.stage == "death-match" and len(self.episodes[-1].death_matches) > 1

    @property
    def due_matches(self) -> tuple[DueMatch, ...]:
        """Whether or not they are open."""
        if (stage := self.stage) != "death-match":
            return (self.open or (DueMatch(self.due, self.living),)) if stage in ("main-match", "final") else ()
        matches, title = self.episodes[-1].death_matches, f"Episode {len(self.episodes)} Death Match"
        return tuple(
            DueMatch(f"{title} {number}" if len(matches) > 1 else title, each.players, each.candidate)
            for number, each in enumerate(matches, 1)
            if each.is_due
        )

    @property
    def due(self) -> str:
        """The name of what comes next."""
        if (stage := self.stage) == "death-match" and len(self.due_matches) == 1:
            return self.due_matches[0].title
        return {
            "main-match": f"Episode {self.episode_number} Main Match",
            "token": f"Episode {self.episode_number} spare Token",
            "pick": f"Episode {self.episode_number} pick{'s' * (len(self.to_pick) > 1)}",
            "death-match": f"Episode {self.episode_number} Death Matches",
            "final": f"Final, game {len(self.final) + 1}",
            "over": "The season is over",
        }[stage]
