"""What lists show of seasons. It is stored in the same commit as the log, so listing a season never loads it."""

from contextlib import suppress

import msgspec
from msgspec import Struct
from sqlalchemy import bindparam, delete, select, update

from app.people.ids import same_person
from app.seasons.state import SeasonState
from app.storage.database import Database
from app.storage.journal import Step, latest
from app.storage.models import LOG, SEASON, SEASON_MEMBER

_RELIST = update(SEASON).where(SEASON.c.id == bindparam("which"))
_DROP_MEMBERS = delete(SEASON_MEMBER).where(SEASON_MEMBER.c.season_id == bindparam("which"))


class ListedSeason(Struct, frozen=True):
    """A stored format."""

    id: str
    title: str
    due: str


def summary_of(state: SeasonState) -> str:
    return msgspec.json.encode(ListedSeason(state.id, state.title, state.season.due)).decode()


def storing(state: SeasonState, at: float, is_new: bool) -> list[Step]:
    members: Step = SEASON_MEMBER, [(state.id, person) for person in state.members]
    which, playing = {"which": state.id}, bool(state.rooms or state.cancelled)
    if is_new:
        return [(SEASON, [(state.id, playing, at)]), members]
    return [(_RELIST, [which | {"playing": playing, "changed_at": at}]), (_DROP_MEMBERS, [which]), members]


class SeasonLists:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_person(self, person: str, limit: int = 12) -> list[ListedSeason]:
        theirs = select(SEASON_MEMBER.c.season_id).where(SEASON_MEMBER.c.player_id.in_(same_person(person)))
        own = select(latest(LOG.c.summary, SEASON.c.id)).select_from(SEASON)
        query = own.where(SEASON.c.id.in_(theirs)).order_by(SEASON.c.changed_at.desc()).limit(limit)
        found = []
        for (summary,) in await self._database.read(query):
            with suppress(ValueError, TypeError):
                found.append(msgspec.json.decode(summary, type=ListedSeason))
        return found

    async def with_open_match(self) -> list[str]:
        return [row.id for row in await self._database.read(select(SEASON.c.id).where(SEASON.c.playing))]
