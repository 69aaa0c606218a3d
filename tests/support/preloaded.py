"""The slow part of a server's start, done once for all that `forking` starts."""

import gc

import sqlalchemy.dialects.postgresql.asyncpg  # noqa: F401
import uvicorn.lifespan.off
import uvicorn.protocols.http.auto
import uvicorn.protocols.websockets.auto  # noqa: F401

import app.cli.main
import app.cluster.node
import app.server.launch  # noqa: F401
from app.pages.rooms.checks import check_parts
from app.server.application import prepare_routes
from app.storage.migrations import head
from app.web.options_form import rules_in_force
from app.web.templating import environment
from engines.core.catalogue import games

for game in games().values():
    check_parts(game.key)
    seats = game.seat_counts[0]
    rules_in_force(environment, game, game.read_options({}, seats), seats)
prepare_routes()
head()
gc.freeze()
