"""Upgrades a site from the first release to this checkout, through nginx, in the middle of a turn."""

import argparse
import asyncio
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from tests.operations.handover import hand_over_mid_turn, stand_by
from tests.support.ports import free_port
from tests.support.postgres import HOW_TO_GET, Postgres, find_programs
from tests.support.process import ServerProcess
from tests.support.programs import CHECKOUT, nginx, nginx_block
from tests.support.releases import install

RELEASE = "708e244"


async def upgrade(folder, database_url, released, block):
    port = free_port()
    settings = {"trusted_proxies": "127.0.0.1", "public_url": f"https://localhost:{port}"}
    old, new = (ServerProcess(folder, database_url, settings) for _ in range(2))
    again = ServerProcess(folder, database_url, settings | {"port": old.port})
    old.command = released
    async with AsyncExitStack() as running:
        await old.start()
        running.push_async_callback(old.kill)
        front = await running.enter_async_context(nginx(folder, old.port, new.port, block, port))
        for label, leaving, coming in (("Upgrade", old, new), ("Back to the first port", new, again)):
            await stand_by(coming)
            running.push_async_callback(coming.kill)
            assert (await front.http.get(f"{coming.url}/livez")).status_code == 200
            statuses = await hand_over_mid_turn(front, leaving, coming, database_url)
            assert '"level": "error"' not in coming.log.read_text(), coming.log.read_text()
            print(f"  {label}: the turn was finished. POSTs by status: {dict(statuses)}")


def main():
    parser = argparse.ArgumentParser(prog="make upgrade-check", description=__doc__)
    parser.add_argument("revision", nargs="?", default=RELEASE, help="the commit to upgrade from")
    revision = parser.parse_args().revision
    with (
        tempfile.TemporaryDirectory(prefix="ringside-upgrade-") as name,
        Postgres(find_programs() or sys.exit(HOW_TO_GET)) as postgres,
    ):
        source, released = install(revision, Path(name))
        for whose, checkout in ((revision, source), ("this checkout", CHECKOUT)):
            print(f"With the nginx block of {whose}:", flush=True)
            asyncio.run(upgrade(Path(name), postgres.new_database(), released, nginx_block(checkout)))
    print("Every POST that was answered with 200 was applied once, and no other was applied.")


if __name__ == "__main__":
    main()
