import asyncio
from functools import partial

import pytest

from app.games.ring_doctors.lab.jobs import Lab


@pytest.fixture
async def gate(server, monkeypatch):
    """Each release lets the worker take one more step: a batch of bouts, or a solve."""
    labs, gate = [site.services[Lab] for site in server.sites], asyncio.Semaphore(0)

    async def gated(run, *job):
        await gate.acquire()
        return await run(*job)

    for lab in labs:
        monkeypatch.setattr(lab.worker, "run", partial(gated, lab.worker.run))
    yield gate
    for job in (job for lab in labs for job in lab.going):
        job.stop()
