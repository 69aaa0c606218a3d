"""The cast, and its progress chart."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from app.pages.seasons.presenters.faces import Face
from app.pages.seasons.presenters.items import Chip, ItemMoves, chips, item_moves
from app.pages.seasons.presenters.portraits import PortraitTools, picker_address, portrait_tools
from app.seasons.view import SeasonView
from engines.core.text import counted, isolated
from engines.season.chart import ChartRow, Mark
from engines.season.progress import Exit, Progress


class Member(Struct, frozen=True):
    player: int
    name: str
    face: Face
    is_out: bool
    tags: dict[str, str]
    """The style of each, by its text."""
    garnets: int | None
    items: list[Chip]


class Cast(Struct, frozen=True):
    members: list[Member]
    tally: str
    has_claim_links: bool
    picker: str | None
    """Where the viewer changes their portrait."""


class Sheet(Struct, frozen=True):
    """What a tap on a player opens. It holds no balance, so that a gift does not draw it again."""

    player: int
    name: str
    face: Face
    record: str
    conversation: str | None
    """The id of the one that the viewer has with them."""
    way_to_talk: str
    may_give: bool
    gift_is_private: bool
    may_withdraw: bool
    may_quit: bool
    portrait: PortraitTools
    item_moves: ItemMoves | None


class Chart(Struct, frozen=True):
    rows: Sequence[ChartRow]
    episodes: int
    has_final: bool
    is_long: bool
    """Each cell then shows only a sign, and the key gives the words."""
    marks_used: set[Mark]


def cast(view: SeasonView, rows: Sequence[ChartRow], faces: Mapping[int, Face]) -> Cast:
    season, members = view.season, []
    for row in rows:
        name, garnets = isolated(season.cast[row.player].name), None if row.exit else season.balances[row.player]
        members.append(
            Member(
                row.player,
                name,
                faces[row.player],
                bool(row.exit),
                _tags(view, row),
                garnets,
                chips(season, row.player),
            )
        )
    is_thinning = season.exits and season.stage != "over"
    tally = f"{len(season.living)} of {len(rows)} still in" if is_thinning else counted(len(rows), "player")
    has_claim_links = any(place is not None for place in view.on_offer)
    return Cast(members, tally, has_claim_links, picker_address(view))


def sheets(view: SeasonView, rows: Sequence[ChartRow], faces: Mapping[int, Face]) -> list[Sheet]:
    """They are in the order of their places, so that one that is open never moves."""
    season, own, living = view.season, view.role.place, view.season.living
    plays = own in living and season.stage != "over" and not view.shut
    found = []
    for row in sorted(rows):
        conversation = _conversation(view, row.player)
        sheet = Sheet(
            row.player,
            isolated(season.cast[row.player].name),
            faces[row.player],
            _record(season, row),
            conversation,
            way_to_talk="Confessional" if (conversation or "").startswith("confessional") else "Message",
            may_give=plays and row.player != own and row.player in living and not season.garnets_held,
            gift_is_private=season.has_private_balances,
            portrait=portrait_tools(view, row.player),
            may_withdraw=view.role.hosts and not season.has_started,
            may_quit=plays and row.player == own and season.has_started,
            item_moves=item_moves(view, row.player),
        )
        found.append(sheet)
    return found


def chart(season: Progress, rows: Sequence[ChartRow]) -> Chart | None:
    if not season.episodes:
        return None
    has_final, columns = rows[0].final_wins is not None, max(len(row.marks) for row in rows)
    used = {mark for row in rows for mark in row.marks}
    return Chart(rows, len(season.episodes) if has_final else columns, has_final, columns > 3, used)


def _conversation(view: SeasonView, player: int) -> str | None:
    """A host who does not play reaches a player in their confessional."""
    own, removed = view.role.place, {gone.player for gone in view.season.exits if gone.how != "eliminated"}
    if player not in view.claimed or player in removed:
        return None
    if own is None or own in removed:
        return f"confessional-{player}" if view.role.hosts else None
    return f"confessional-{own}" if player == own else f"private-{min(own, player)}-{max(own, player)}"


def _record(season: Progress, row: ChartRow) -> str:
    feats = ["Champion"] if row.player == season.champion else []
    if tokens := row.marks.count("token") + row.marks.count("spare"):
        feats.append(f"{counted(tokens, 'Token')} of Life")
    if duels := row.marks.count("survived"):
        feats.append(f"Survived {duels} Death Match{'es' if duels > 1 else ''}")
    if row.exit:
        feats.append(_how_out(row.exit))
    return " · ".join(feats)


def _how_out(gone: Exit) -> str:
    how = "Out" if gone.how == "eliminated" else gone.how.capitalize()
    return f"{how} in episode {gone.episode}"


def _tags(view: SeasonView, row: ChartRow) -> dict[str, str]:
    season, player = view.season, row.player
    tags = {"You": ""} if player == view.role.place else {}
    if row.exit:
        return tags | {_how_out(row.exit): ""}
    if player == season.champion:
        tags["Champion"] = "urgent"
    elif season.stage in ("token", "pick", "death-match"):
        if row.marks[-1] == "at-risk":
            tags["Candidate" if player in season.episodes[-1].candidates else "Opponent"] = "warn"
        elif player in season.episodes[-1].holders:
            tags["Token of Life"] = "good"
    return tags if player in view.claimed else tags | {"Unclaimed": ""}
