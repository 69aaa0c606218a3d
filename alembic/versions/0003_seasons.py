"""Seasons, their members and their log."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "season",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("playing", sa.Boolean, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
    )
    op.create_table(
        "season_member",
        sa.Column("season_id", sa.String, sa.ForeignKey("season.id"), primary_key=True),
        sa.Column("player_id", sa.String, primary_key=True, index=True),
    )
    op.create_table(
        "season_log",
        sa.Column("season_id", sa.String, sa.ForeignKey("season.id"), primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("event", sa.Text, nullable=False),
    )
