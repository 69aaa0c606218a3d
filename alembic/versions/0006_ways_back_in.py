"""Passkeys, Discord accounts, joined identities, and what the list of devices shows."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("player", sa.Column("joined_to", sa.String))
    op.add_column("player", sa.Column("offered_at", sa.Double))
    is_alias = sa.text("joined_to IS NOT NULL")
    op.create_index("ix_player_alias", "player", ["joined_to"], sqlite_where=is_alias, postgresql_where=is_alias)
    op.add_column("token", sa.Column("came_as", sa.String))
    op.add_column("token", sa.Column("agent", sa.String))
    op.add_column("token", sa.Column("is_program", sa.Boolean))
    op.add_column("token", sa.Column("used_at", sa.Double))
    # Whoever has a private link needs no offer of a way back in.
    op.execute(
        "UPDATE player SET offered_at = created_at WHERE id IN (SELECT player_id FROM token WHERE kind = 'link')"
    )
    _create_way_in(
        "passkey",
        sa.Column("public_key", sa.Text, nullable=False),
        sa.Column("sign_count", sa.BigInteger, nullable=False),
        sa.Column("agent", sa.String, nullable=False),
        sa.Column("used_at", sa.Double),
    )
    _create_way_in("discord_account", sa.Column("username", sa.String, nullable=False))


def _create_way_in(table: str, *own: sa.schema.SchemaItem) -> None:
    op.create_table(
        table,
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("player_id", sa.String, sa.ForeignKey("player.id"), nullable=False, index=True),
        sa.Column("came_as", sa.String),
        sa.Column("created_at", sa.Double, nullable=False),
        *own,
    )
