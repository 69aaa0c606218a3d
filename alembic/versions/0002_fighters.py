"""Fighter cards that people make."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "fighter",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("owner", sa.String, sa.ForeignKey("player.id"), nullable=False, index=True),
        sa.Column("card", sa.Text, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
    )
