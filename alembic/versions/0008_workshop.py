"""Solved Ring Doctors matchups, and previews of bouts."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "solved_matchup",
        sa.Column("digest", sa.String, primary_key=True),
        sa.Column("number", sa.BigInteger, nullable=False, index=True),
        sa.Column("odds", sa.Text, nullable=False),
    )
    op.create_table(
        "preview",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("owner", sa.String, sa.ForeignKey("player.id"), nullable=False, index=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("bout", sa.Text, nullable=False),
        sa.Column("odds", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
    )
