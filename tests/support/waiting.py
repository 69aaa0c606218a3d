import asyncio
import inspect

PATIENCE = 30


async def until(condition):
    """Waits for `condition`, a plain or async function, to give something true, and returns that."""
    async with asyncio.timeout(PATIENCE):
        pause = 0.005
        while True:
            value = condition()
            if inspect.isawaitable(value):
                value = await value
            if value:
                return value
            # Ever less often, since asking takes CPU from what it waits for.
            await asyncio.sleep(pause := min(pause + 0.005, 0.08))
