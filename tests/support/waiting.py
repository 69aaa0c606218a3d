import asyncio
import inspect

PATIENCE = 30


async def until(condition):
    """Waits for `condition`, a plain or async function, to give something true, and returns that."""
    async with asyncio.timeout(PATIENCE):
        while True:
            value = condition()
            if inspect.isawaitable(value):
                value = await value
            if value:
                return value
            await asyncio.sleep(0.01)
