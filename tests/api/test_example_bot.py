import asyncio
import json
import os
import sys
from pathlib import Path

from tests.support.clients import ok
from tests.support.waiting import PATIENCE

BOT = Path(__file__).parents[2] / "examples" / "bot.py"


async def test_the_example_bot_plays_a_whole_match(server):
    bot = await asyncio.create_subprocess_exec(
        sys.executable, BOT, server.url, stdout=asyncio.subprocess.PIPE, env=os.environ | {"no_proxy": "*"}
    )
    try:
        async with asyncio.timeout(4 * PATIENCE):
            out, _ = await bot.communicate()
    finally:
        if bot.returncode is None:
            bot.kill()
    assert bot.returncode == 0
    watch, outcome = out.decode().splitlines()
    table = ok(await server.public.api("GET", f"/rooms/{watch.rpartition('/')[2]}"))
    assert table["status"] == "finished"
    assert table["view"]["outcome"] == json.loads(outcome.removeprefix("Outcome: "))
