"""The archive of a season that is over."""

from msgspec import Struct

from app.pages.seasons.presenters import cast
from app.pages.seasons.presenters.faces import Face
from app.pages.seasons.presenters.recap import EpisodeLink, Figure, episode_links, figure
from app.seasons.recaps.queries import Show
from engines.core.text import counted, isolated
from engines.season import honours
from engines.season.chart import chart
from engines.season.progress import Progress


class Ranked(Struct, frozen=True):
    rank: int
    figure: Figure


class Honour(Struct, frozen=True):
    title: str
    count: int
    holders: list[Figure]


class Archive(Struct, frozen=True, kw_only=True):
    champion: Figure
    how_won: str
    tallies: list[str]
    order: list[Ranked]
    honours: list[Honour]
    episodes: list[EpisodeLink]
    chart: cast.Chart | None
    names: list[str]
    faces: dict[int, Face]


def archive(show: Show) -> Archive:
    season, order = show.season, honours.finishing_order(show.season)
    titles = "Most Main Match wins", "Most Death Matches survived", "Most often the Candidate"
    played = sum(match.result is not None for match in season.matches)
    return Archive(
        champion=figure(show, order[0].player),
        how_won=_how_won(season, order[1]),
        tallies=[
            counted(len(order), "player"),
            counted(len(season.episodes), "episode"),
            f"{played} match{'es' * (played != 1)}",
        ],
        order=[Ranked(each.rank, figure(show, each.player, _fate(each))) for each in order],
        honours=[
            Honour(title, record.most, [figure(show, holder) for holder in record.holders])
            for title, record in zip(titles, honours.records(season), strict=True)
            if record
        ],
        episodes=episode_links(season),
        chart=cast.chart(season, chart(season)),
        names=[*map(isolated, season.names)],
        faces=dict(enumerate(map(Face, show.gallery.of_places))),
    )


def _how_won(season: Progress, second: honours.Finisher) -> str:
    if second.exit:
        return "The last player left in the season"
    last = season.final[-1]
    score = f"{season.final_wins(last.winner)}\u2013{season.final_wins(last.loser)}"
    return f"Beat {isolated(second.player.name)} {score} in the final"


def _fate(finisher: honours.Finisher) -> str:
    if finisher.exit is None:
        return "Champion" if finisher.rank == 1 else "Runner-up"
    how = "Out" if finisher.exit.how == "eliminated" else finisher.exit.how.capitalize()
    return f"{how}, ep. {finisher.exit.episode}"
