"""When a player last changed their name."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("player", sa.Column("renamed_at", sa.Double))
