import asyncio

import pytest

from app.games.ring_doctors.lab.jobs import Lab


@pytest.fixture
async def gate(server, monkeypatch):
    """Each release lets the worker take one more step: a batch of bouts, or a solve."""
    lab = server.site.services[Lab]
    gate, run = asyncio.Semaphore(0), lab.worker.run

    async def gated(*job):
        await gate.acquire()
        return await run(*job)

    monkeypatch.setattr(lab.worker, "run", gated)
    yield gate
    for job in lab.going:
        job.stop()
