"""The tables of saved games. Both name their owner, so both are moved on joining identities, and erased."""

from sqlalchemy import Double, Text
from sqlmodel import Field, SQLModel

from app.storage.models import table


class SavedGameRow(SQLModel, table=True):
    __tablename__ = "saved_game"
    id: str = Field(primary_key=True)
    owner: str = Field(foreign_key="player.id", index=True)
    title: str
    version: int
    """The number of the version that is the game now."""
    changed_at: float = Field(sa_type=Double)
    link: str | None = Field(index=True, unique=True)
    """The end of the address at which it is shared. Its author can look it up again, so it is not hashed."""


class SavedVersionRow(SQLModel, table=True):
    """See `history.Version`. `marks` has spaces between them, and `file` is a game file as JSON."""

    __tablename__ = "saved_version"
    game: str = Field(primary_key=True)
    number: int = Field(primary_key=True)
    owner: str = Field(foreign_key="player.id", index=True)
    edit: str
    began_at: float = Field(sa_type=Double)
    saved_at: float = Field(sa_type=Double)
    marks: str
    size: int
    file: str = Field(sa_type=Text)


SAVED_GAME = table(SavedGameRow)
SAVED_VERSION = table(SavedVersionRow)
