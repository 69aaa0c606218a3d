"""The rooms and seasons that have yet to hear that someone deleted their identity."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "erasure",
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("person", sa.String, primary_key=True),
        sa.Column("noun", sa.String, nullable=False),
    )
