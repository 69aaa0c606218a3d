"""Players, their tokens, rooms and the log."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "server",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("owner", sa.String, nullable=False),
        sa.Column("clock", sa.Double, nullable=False),
    )
    op.create_table(
        "player",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
    )
    op.create_table(
        "token",
        sa.Column("hash", sa.String, primary_key=True),
        sa.Column("player_id", sa.String, sa.ForeignKey("player.id"), nullable=False, index=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
    )
    op.create_table(
        "room",
        sa.Column("code", sa.String, primary_key=True),
        sa.Column("watch_code", sa.String, nullable=False, unique=True, index=True),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("status", sa.String, nullable=False),
        sa.Column("public", sa.Boolean, nullable=False),
        sa.Column("listing", sa.Text, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
        sa.Index("ix_room_listed", "status", "public", "changed_at"),
    )
    op.create_table(
        "member",
        sa.Column("room_code", sa.String, sa.ForeignKey("room.code"), primary_key=True),
        sa.Column("player_id", sa.String, primary_key=True, index=True),
    )
    op.create_table(
        "log",
        sa.Column("room_code", sa.String, primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("clock", sa.Double, nullable=False),
        sa.Column("wake_clock", sa.Double),
        sa.Column("event", sa.Text, nullable=False),
    )
