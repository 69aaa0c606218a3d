"""The cast, and its progress chart."""

from collections.abc import Sequence

from msgspec import Struct

from app.seasons.view import SeasonView
from engines.season.chart import ChartRow, Mark
from engines.season.progress import Progress


class Member(Struct, frozen=True):
    player: int
    number: int
    """The number on their mark, which does not count those who were withdrawn."""
    is_out: bool
    tags: dict[str, str]
    """The style of each, by its text."""
    garnets: int | None


class Cast(Struct, frozen=True):
    members: list[Member]
    is_large: bool
    may_withdraw: bool
    has_claim_links: bool
    may_give_to: list[int]


class Chart(Struct, frozen=True):
    rows: Sequence[ChartRow]
    episodes: int
    has_final: bool
    is_long: bool
    """Each cell then shows only a sign, and the key gives the words."""
    marks_used: set[Mark]


def cast(view: SeasonView, rows: Sequence[ChartRow]) -> Cast:
    season, own, living = view.season, view.role.place, view.season.living
    in_order = sorted(row.player for row in rows)
    members = []
    for row in rows:
        garnets = None if row.exit else season.balances[row.player]
        members.append(Member(row.player, in_order.index(row.player), bool(row.exit), _tags(view, row), garnets))
    may_give = own in living and season.stage != "over"
    return Cast(
        members,
        is_large=len(rows) > 8 and season.has_started,
        may_withdraw=view.role.hosts and not season.has_started,
        has_claim_links=any(place is not None for place in view.on_offer),
        may_give_to=[player for player in living if may_give and player != own],
    )


def chart(season: Progress, rows: Sequence[ChartRow]) -> Chart | None:
    if not season.episodes:
        return None
    has_final, columns = rows[0].final_wins is not None, max(len(row.marks) for row in rows)
    used = {mark for row in rows for mark in row.marks}
    return Chart(rows, len(season.episodes) if has_final else columns, has_final, columns > 3, used)


def _tags(view: SeasonView, row: ChartRow) -> dict[str, str]:
    season, player = view.season, row.player
    tags = {"You": ""} if player == view.role.place else {}
    if row.exit:
        how = "Out" if row.exit.how == "eliminated" else row.exit.how.capitalize()
        return tags | {f"{how} in episode {row.exit.episode}": ""}
    if player == season.champion:
        tags["Champion"] = "urgent"
    elif season.stage in ("pick", "death-match"):
        if row.marks[-1] == "at-risk":
            tags["Candidate" if player in season.episodes[-1].candidates else "Opponent"] = "warn"
        elif player in season.episodes[-1].tokens:
            tags["Token of Life"] = "good"
    return tags if player in view.claimed else tags | {"Unclaimed": ""}
