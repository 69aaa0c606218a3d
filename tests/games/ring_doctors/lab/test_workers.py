"""Worker processes, when they or their server are killed."""

import asyncio
import os
import signal
import sys
import time

from app.concurrency.workers import Worker
from tests.support.waiting import PATIENCE, until

_SERVER = """
import asyncio, os
from app.concurrency.workers import Worker

async def main():
    worker = Worker(0)
    print(await worker.run(os.getpid), flush=True)
    await asyncio.Event().wait()

asyncio.run(main())
"""


async def test_a_killed_worker_is_replaced_and_its_job_still_done():
    worker = Worker(niceness=1)
    try:
        first = await worker.run(os.getpid)
        assert await worker.run(os.nice, 0) == min(19, os.nice(0) + 1)
        os.kill(first, signal.SIGKILL)
        (second,) = set(await asyncio.gather(worker.run(os.getpid), worker.run(os.getpid)))
        assert second not in (first, os.getpid())
    finally:
        await worker.stop()


async def test_a_killed_server_leaves_no_worker_behind():
    pipe = asyncio.subprocess.PIPE
    server = await asyncio.create_subprocess_exec(sys.executable, "-c", _SERVER, stdout=pipe, stderr=pipe)
    async with asyncio.timeout(PATIENCE):
        try:
            assert int(await server.stdout.readline()) != server.pid
        finally:
            server.kill()
        # Every process that the server started holds its output open for as long as it lives.
        await server.communicate()


async def test_a_cancelled_job_does_not_hold_up_the_next():
    worker = Worker(niceness=0, ends_on_cancel=True)
    try:
        first = await worker.run(os.getpid)
        endless = asyncio.create_task(worker.run(time.sleep, 3600))
        await until(lambda: any(item.future.running() for item in list(worker._pool._pending_work_items.values())))
        endless.cancel()
        async with asyncio.timeout(PATIENCE):
            assert await worker.run(os.getpid) != first
    finally:
        await worker.stop()
