"""Pictures, and the copies of them that rooms, seasons and saved games have."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "picture",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("owner", sa.String, sa.ForeignKey("player.id"), nullable=False, index=True),
        sa.Column("digest", sa.String, nullable=False, index=True),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("uploaded_at", sa.Double, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "picture_copy",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("picture_id", sa.String, sa.ForeignKey("picture.id", ondelete="CASCADE"), nullable=False, index=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("key", sa.String, nullable=False, index=True),
        sa.Column("made_at", sa.Double, nullable=False),
    )
