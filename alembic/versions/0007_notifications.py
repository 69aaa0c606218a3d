"""Push subscriptions, the server's VAPID keys, what people chose to hear of, and what is due to be sent."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "push_key",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("private", sa.String, nullable=False),
        sa.Column("public", sa.String, nullable=False),
    )
    op.create_table(
        "push_subscription",
        sa.Column("token_hash", sa.String, sa.ForeignKey("token.hash", ondelete="CASCADE"), primary_key=True),
        sa.Column("endpoint", sa.String, nullable=False, index=True, unique=True),
        sa.Column("p256dh", sa.String, nullable=False),
        sa.Column("auth", sa.String, nullable=False),
        sa.Column("site", sa.String, nullable=False),
    )
    op.create_table(
        "notification_choice",
        sa.Column("player_id", sa.String, sa.ForeignKey("player.id"), primary_key=True),
        sa.Column("unwanted", sa.String, nullable=False),
        sa.Column("discord_id", sa.String),
    )
    op.create_table(
        "notification",
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("person", sa.String, primary_key=True),
        sa.Column("kind", sa.String, primary_key=True),
        sa.Column("due_clock", sa.Double, nullable=False),
        sa.Column("try_clock", sa.Double, nullable=False, index=True),
        sa.Column("body", sa.Text, nullable=False),
    )
