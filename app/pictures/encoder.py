"""Re-encodes one upload at a time, in a process of its own, so a decoder can neither stall nor crash the server."""

import asyncio
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool

from app.concurrency.locks import Locks
from app.concurrency.workers import Worker
from app.pictures.formats import Encoded, Format, Square, format_of
from app.refusals import Invalid, Unavailable

MOST_WAITING = 8
"""Addresses, each with one upload at a time."""
MOST_SECONDS = 40
_NICENESS = 15


class Encoder:
    def __init__(self) -> None:
        self._worker = Worker(_NICENESS, ends_on_cancel=True)
        self._turn, self._turns_of_addresses = asyncio.Lock(), Locks()
        self._waiting = 0

    async def encode(self, upload: bytes, address: str) -> Encoded:
        """Raises Invalid, TooLarge or Unavailable."""
        return await self._in_turn(address, _encoded, upload, format_of(upload))

    async def square(self, stored: bytes, square: Square, address: str) -> Encoded:
        """Raises Invalid or Unavailable."""
        return await self._in_turn(address, _squared, stored, square)

    async def _in_turn(self, address: str, work: Callable[..., Encoded], *arguments: object) -> Encoded:
        async with self._turns_of_addresses[address]:
            if self._waiting >= MOST_WAITING:
                raise Unavailable("The server is busy with other pictures. Try again in a moment.")
            self._waiting += 1
            try:
                async with self._turn, asyncio.timeout(MOST_SECONDS):
                    return await self._worker.run(work, *arguments)
            except (TimeoutError, BrokenProcessPool):
                raise Invalid("That picture is too much for this server. Try a screenshot of it.") from None
            finally:
                self._waiting -= 1

    async def stop(self) -> None:
        await self._worker.stop()


def _encoded(upload: bytes, format: Format) -> Encoded:
    # Imported here, so that only the worker loads the decoders.
    from app.pictures.encoding import encoded

    return encoded(upload, format)


def _squared(stored: bytes, square: Square) -> Encoded:
    from app.pictures.squares import squared

    return squared(stored, square)
