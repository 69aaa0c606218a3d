"""Prometheus metrics."""

import asyncio
from collections.abc import Callable

from prometheus_client import CollectorRegistry, Gauge, Histogram, ProcessCollector

from app.concurrency.tasks import Tasks
from app.storage.database import Database

_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)
_LAG_EVERY = 0.25


class Metrics:
    def __init__(self, rooms: Callable[[], float], sockets: Callable[[], float], database: Database) -> None:
        self._tasks = Tasks()
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        Gauge("ringside_rooms", "Rooms in memory", registry=registry).set_function(rooms)
        Gauge("ringside_sockets", "Open sockets", registry=registry).set_function(sockets)
        Gauge("ringside_database_up", "1 while moves can be stored", registry=registry).set_function(
            lambda: database.healthy
        )
        shards = Gauge("ringside_shards", "Shards that this node owns", registry=registry)
        shards.set_function(lambda: sum(clock.is_held for clock in database.clocks))
        self.commit = Histogram(
            "ringside_commit_seconds", "Time of a group commit", buckets=_SECONDS, registry=registry
        )
        self._lag = Histogram(
            "ringside_event_loop_lag_seconds", "How late a timer rings", buckets=_SECONDS, registry=registry
        )

    def start(self) -> None:
        self._tasks.start(self._watch_loop())

    async def stop(self) -> None:
        await self._tasks.stop()

    async def _watch_loop(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            due = loop.time() + _LAG_EVERY
            await asyncio.sleep(_LAG_EVERY)
            self._lag.observe(max(0.0, loop.time() - due))
