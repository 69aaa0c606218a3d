"""Runs migrations on the connection that `app.storage.migrations.migrate` hands over."""

from alembic import context
from sqlmodel import SQLModel

import app.storage.models  # noqa: F401  (fills the metadata)

context.configure(
    connection=context.config.attributes["connection"], target_metadata=SQLModel.metadata, render_as_batch=True
)
with context.begin_transaction():
    context.run_migrations()
