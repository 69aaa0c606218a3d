import asyncio
import inspect
from itertools import count

PATIENCE = 30


async def until(condition):
    """Waits for `condition`, a plain or async function, to give something true, and returns that."""
    async with asyncio.timeout(PATIENCE):
        for tries in count():
            value = condition()
            if inspect.isawaitable(value):
                value = await value
            if value:
                return value
            # Ever less often, since asking takes CPU from what it waits for.
            await asyncio.sleep(min(0.005 * (tries + 1), 0.1))
