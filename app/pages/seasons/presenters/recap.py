"""An episode's recap, and the list of episodes."""

from collections.abc import Container, Iterable

from msgspec import Struct

from app.seasons.recaps.queries import Show
from engines.core.text import counted, isolated, listed
from engines.season.progress import Episode, Exit, Progress
from engines.season.recap import FINAL, EpisodeKey, Named, Pairing, Recap, episode_keys, recap, title_of

_HOW_WON = {"play": "", "walkover": " by walkover", "lot": " by lot"}


class Figure(Struct, frozen=True):
    """A player, as a face with a name."""

    name: str
    portrait: int | None
    """None for someone whose place has since gone to another."""
    note: str = ""
    is_beaten: bool = False


class Group(Struct, frozen=True):
    heading: str
    style: str
    figures: list[Figure]


class MainMatch(Struct, frozen=True):
    game: str
    replay: str | None
    groups: list[Group]
    sentences: list[str]


class Bout(Struct, frozen=True):
    title: str
    game: str
    replay: str | None
    figures: list[Figure]
    build_up: list[str]
    """The pick, the bans and the draw."""
    outcome: str


class VoidMatch(Struct, frozen=True):
    title: str
    game: str
    why: str
    replay: str | None


class EpisodeLink(Struct, frozen=True):
    """It says nothing of who played or how it went."""

    key: EpisodeKey
    title: str
    hint: str


class RecapPage(Struct, frozen=True, kw_only=True):
    key: EpisodeKey
    title: str
    words: str
    main_match: MainMatch | None
    bouts: list[Bout]
    void: list[VoidMatch]
    left: list[Figure]
    remaining: list[Figure]
    champion: Figure | None
    to_come: str
    previous: EpisodeLink | None
    next: EpisodeLink | None


def episode_links(season: Progress) -> list[EpisodeLink]:
    return [EpisodeLink(key, title_of(key), _hint(season, key)) for key in episode_keys(season)]


def figure(show: Show, player: Named, note: str = "", is_beaten: bool = False) -> Figure:
    still_has_place = show.season.names[player.place] == player.name
    return Figure(player.name, show.gallery.of_places[player.place] if still_has_place else None, note, is_beaten)


def recap_page(show: Show, key: EpisodeKey, replays: Container[str]) -> RecapPage:
    """`replays` are those that can be opened."""
    told, links = recap(show.season, key), episode_links(show.season)
    position = [link.key for link in links].index(key)
    return RecapPage(
        key=key,
        title=title_of(key),
        words=show.words[key].text if key in show.words else "",
        main_match=_main_match(show, told.main_match, replays) if told.main_match else None,
        bouts=[_bout(show, told, number, replays) for number in range(len(told.duels))],
        void=[VoidMatch(each.title, each.game, each.why_void, _if_open(each.replay, replays)) for each in told.void],
        left=[figure(show, Named(gone.player, gone.name), _how_left(gone), is_beaten=True) for gone in told.exits],
        remaining=[] if key == FINAL else [figure(show, player) for player in told.remaining],
        champion=figure(show, told.champion) if told.champion else None,
        to_come="" if told.is_over else _to_come(told),
        previous=links[position - 1] if position else None,
        next=links[position + 1] if position + 1 < len(links) else None,
    )


def _hint(season: Progress, key: EpisodeKey) -> str:
    if not isinstance(key, int):
        return ""
    return season.episodes[key - 1].game if key <= len(season.episodes) else "Still to come"


def _main_match(show: Show, episode: Episode, replays: Container[str]) -> MainMatch:
    def figures(places: Iterable[int]) -> list[Figure]:
        return [figure(show, Named(place, episode.names[place])) for place in places]

    spare = [figure(show, Named(episode.spare.holder, episode.spare.name))] if episode.spare else []
    groups = [
        Group(
            "Won a Token of Life" if len(episode.tokens) == 1 else "Won Tokens of Life", "good", figures(episode.tokens)
        ),
        Group("Given the spare Token", "good", spare),
        Group(f"Elimination Candidate{'s' * (len(episode.candidates) > 1)}", "warn", figures(episode.candidates)),
        Group("Eliminated outright", "bad", figures(episode.eliminated)),
    ]
    sentences = [] if episode.tokens else ["No player won a Token of Life."]
    if episode.guest_prizes:
        sentences.append(f"Among the guests, {listed([*map(isolated, episode.guest_prizes)])} won.")
    if not episode.candidates:
        sentences.append("There was no Death Match.")
    shown = [group for group in groups if group.figures]
    return MainMatch(episode.game, _if_open(episode.replay, replays), shown, sentences)


def _bout(show: Show, told: Recap, number: int, replays: Container[str]) -> Bout:
    duel, result = told.duels[number], told.duels[number].result
    first, second = (isolated(player.name) for player in duel.players)
    if told.key == FINAL:
        winners = [each.result.winner for each in told.duels[: number + 1] if each.result]
        title, build_up = f"Game {number + 1}", []
        notes = [counted(winners.count(player.place), "win") for player in duel.players]
    else:
        title = f"Death Match {number + 1}" if len(told.duels) > 1 else "Death Match"
        notes, build_up = ["Candidate", "Opponent"], [f"{second} was picked to face {first}."]
    if result:
        outcome = f"{isolated(result.names[result.winner])} won{_HOW_WON[result.how]}."
    else:
        outcome = "It was cancelled." if duel.is_cancelled else "It has no result yet."
    beaten = result.loser if result else None
    return Bout(
        title,
        result.game if result else "",
        _if_open(result.replay, replays) if result else None,
        [figure(show, player, note, player.place == beaten) for player, note in zip(duel.players, notes, strict=True)],
        [*build_up, *_bans_and_draw(show, duel)],
        outcome,
    )


def _bans_and_draw(show: Show, duel: Pairing) -> list[str]:
    if duel.draw is None:
        return []
    sentences = []
    for player in duel.players:
        keys = [game for by, game in duel.draw.bans if by == player.place]
        titles = [isolated(show.game_titles.get(key, "a game that has left the list")) for key in keys]
        if titles:
            sentences.append(f"{isolated(player.name)} banned {listed(titles)}.")
    if drawn := duel.draw.result:
        how = f"was drawn from {len(drawn.left)} games" if len(drawn.left) > 1 else "was the only game left"
        instead = ", but another was played" if duel.result and duel.result.game != drawn.title else ""
        sentences.append(f"{isolated(drawn.title)} {how}{instead}.")
    return sentences


def _how_left(gone: Exit) -> str:
    return f"{gone.how.capitalize()}: {isolated(gone.reason)}" if gone.reason else gone.how.capitalize()


def _to_come(told: Recap) -> str:
    if told.key == FINAL:
        return "The final is not over yet."
    return "This episode is not over yet." if told.main_match else "The Main Match has no result yet."


def _if_open(replay: str | None, replays: Container[str]) -> str | None:
    return replay if replay in replays else None
