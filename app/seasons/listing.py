"""What lists show of seasons. It is stored in the same commit as the log, so listing a season never loads it."""

from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import bindparam, delete, select, update

from app.people.ids import same_person
from app.seasons.state import SeasonState
from app.storage.database import Database
from app.storage.journal import Step, latest
from app.storage.models import LOG, PARTICIPANT, SEASON, SEASON_MEMBER

_RELIST = update(SEASON).where(SEASON.c.id == bindparam("which"))
_DROP_MEMBERS = delete(SEASON_MEMBER).where(SEASON_MEMBER.c.season_id == bindparam("which"))


class ListedSeason(Struct, frozen=True, omit_defaults=True):
    """A stored format."""

    id: str
    title: str
    due: str
    waits_for: tuple[str, ...] = ()
    """Those whose spare Token, pick or bans are due, or else those who can open a match that is due."""
    is_pick: bool = False
    choice: str = ""
    """Set if they are awaited for a choice that is not a pick, to what that is called."""
    changed_at: float = 0
    """It is not stored here, but in the season's row."""


def summary_of(state: SeasonState) -> str:
    season, is_pick = state.season, state.season.stage == "pick"
    waits_for = tuple(state.choosers) or state.openers or tuple(sorted(state.resumers))
    choice = "" if is_pick or not state.choosers else "Your spare Token" if season.stage == "token" else "Your bans"
    due = "Closed by an operator" if state.shut else season.due
    return msgspec.json.encode(ListedSeason(state.id, state.title, due, waits_for, is_pick, choice)).decode()


def storing(before: SeasonState | None, state: SeasonState, at: float) -> list[Step]:
    """The steps that bring a season's rows up to date. `before` is None for a new season."""
    which, playing = {"which": state.id}, bool(state.rooms or state.cancelled)
    if before is None:
        return [(SEASON, [(state.id, playing, at, state.title)]), *storing_people(before, state)]
    return [(_RELIST, [which | {"playing": playing, "changed_at": at}]), *storing_people(before, state)]


def storing_people(before: SeasonState | None, state: SeasonState) -> list[Step]:
    """The steps that store who has a part in a season, and that move it in nobody's list."""
    members: Step = SEASON_MEMBER, [(state.id, person) for person in state.members | state.lounge.viewers]
    known = before.roster.people if before else {}
    newcomers: Step = PARTICIPANT, [(state.id, person) for person in state.roster.people if person not in known]
    return [(_DROP_MEMBERS, [{"which": state.id}]), members, newcomers] if before else [members, newcomers]


class SeasonLists:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_person(self, person: str, limit: int = 12) -> list[ListedSeason]:
        theirs = select(SEASON_MEMBER.c.season_id).where(SEASON_MEMBER.c.player_id.in_(same_person(person)))
        own = select(latest(LOG.c.summary, SEASON.c.id), SEASON.c.changed_at).select_from(SEASON)
        query = own.where(SEASON.c.id.in_(theirs)).order_by(SEASON.c.changed_at.desc()).limit(limit)
        found = []
        for summary, changed_at in await self._database.read(query):
            with suppress(ValueError, TypeError):
                found.append(replace(msgspec.json.decode(summary, type=ListedSeason), changed_at=float(changed_at)))
        return found

    async def with_open_match(self) -> list[str]:
        return [row.id for row in await self._database.read(select(SEASON.c.id).where(SEASON.c.playing))]
