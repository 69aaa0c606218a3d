"""What happened in each episode, and in the final. It is made from `Progress` alone, so all of it is public."""

from typing import Literal, NamedTuple

from msgspec import Struct

from engines.season import bans
from engines.season.progress import TAKEN_BACK, DeathMatch, Duel, DuelDraw, Episode, Exit, PastMatch, Progress

FINAL: Literal["final"] = "final"
EpisodeKey = int | Literal["final"]
"""An episode's number, from 1, or `FINAL`."""


class Named(NamedTuple):
    """A place, and who had it at the time."""

    place: int
    name: str


class Pairing(Struct, frozen=True):
    """A Death Match, with its Candidate first, or one game of the final."""

    players: tuple[Named, Named]
    result: Duel | None
    draw: DuelDraw | None
    is_cancelled: bool = False


class Recap(Struct, frozen=True, kw_only=True):
    key: EpisodeKey
    main_match: Episode | None = None
    """None in the final, and until the Main Match has a result."""
    duels: tuple[Pairing, ...] = ()
    void: tuple[PastMatch, ...]
    """The matches that ended and did not count."""
    exits: tuple[Exit, ...]
    remaining: tuple[Named, ...]
    champion: Named | None = None
    is_over: bool


def episode_keys(season: Progress) -> list[EpisodeKey]:
    """Every episode so far, and the one that is due."""
    if season.stage in ("final", "over"):
        return [*range(1, len(season.episodes) + 1), FINAL]
    return [*range(1, season.episode_number + 1)]


def ended_keys(season: Progress) -> list[EpisodeKey]:
    ended: list[EpisodeKey] = [number for number, episode in enumerate(season.episodes, 1) if episode.is_over]
    return [*ended, FINAL] if season.stage == "over" else ended


def title_of(key: EpisodeKey) -> str:
    return "The final" if key == FINAL else f"Episode {key}"


def champion_of(season: Progress) -> Named | None:
    if season.champion is None or season.champion_name is None:
        return None
    return Named(season.champion, season.champion_name)


def recap(season: Progress, key: EpisodeKey) -> Recap:
    """`key` must be one of `episode_keys`."""
    number = key if isinstance(key, int) else len(season.episodes) + 1
    episode = season.episodes[number - 1] if number <= len(season.episodes) else None
    is_over = key in ended_keys(season)
    if episode:
        duels = [_death_match(season, number, episode, match) for match in episode.death_matches]
    else:
        duels = _final_games(season) if key == FINAL else []

    # Once it is over, a later replacement changes none of its names.
    results = [match.result for match in season.matches if match.result and _is_in(match, key)]
    names = results[-1].names if is_over and results else season.names
    gone = {each.player for each in season.exits if each.episode <= number}
    remaining = [place for place, player in enumerate(season.cast) if not player.withdrawn and place not in gone]
    # A result by hand that was taken back is only a slip.
    shown = (match for match in season.matches if match.replay or match.why_void != TAKEN_BACK)
    return Recap(
        key=key,
        main_match=episode,
        duels=tuple(duels),
        void=tuple(match for match in shown if match.result is None and _is_in(match, key)),
        exits=tuple(each for each in season.exits if each.episode == number),
        remaining=tuple(Named(place, names[place]) for place in remaining),
        champion=champion_of(season) if key == FINAL else None,
        is_over=is_over,
    )


def _is_in(match: PastMatch, key: EpisodeKey) -> bool:
    return match.title.startswith("Final" if key == FINAL else f"Episode {key} ")


def _death_match(season: Progress, number: int, episode: Episode, match: DeathMatch) -> Pairing:
    names = episode.names if match.cancelled else season.names
    if match.result:
        names = match.result.names
    opponent = match.opponent_name if match.cancelled else names[match.opponent]
    players = Named(match.candidate, names[match.candidate]), Named(match.opponent, opponent)
    draw = _latest_draw(season, number, 0, match.players) if match.result else _due_draw(season, match.players)
    return Pairing(players, match.result, None if match.cancelled else draw, match.cancelled)


def _final_games(season: Progress) -> list[Pairing]:
    games = []
    for played, duel in enumerate(season.final):
        first, second = sorted((duel.winner, duel.loser))
        draw = _latest_draw(season, len(season.episodes) + 1, played, (first, second))
        games.append(Pairing((Named(first, duel.names[first]), Named(second, duel.names[second])), duel, draw))
    if season.stage == "final":
        first, second = season.living
        players = Named(first, season.names[first]), Named(second, season.names[second])
        games.append(Pairing(players, None, _due_draw(season, (first, second))))
    return games


def _latest_draw(season: Progress, episode: int, final_games: int, players: tuple[int, int]) -> DuelDraw | None:
    for draw in reversed(season.draws):
        if (draw.duel.episode, draw.duel.final_games, draw.duel.players) == (episode, final_games, frozenset(players)):
            return draw
    return None


def _due_draw(season: Progress, players: tuple[int, int]) -> DuelDraw | None:
    """After a tie, the draw of the game that was given up no longer applies."""
    match = next((match for match in season.due_matches if match.players == players), None)
    return bans.latest(season, match) if match else None
