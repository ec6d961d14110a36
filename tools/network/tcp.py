"""TCP connections, and knocking on ports where ICMP tells nothing."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from tools.network.target import Address
from tools.network.wording import since

COMMON_PORTS = (443, 80, 22)

Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]


@asynccontextmanager
async def connected(address: Address, port: int, timeout: float) -> AsyncIterator[Streams]:
    """Only the connecting is held to `timeout`."""
    async with asyncio.timeout(timeout):
        reader, writer = await asyncio.open_connection(str(address), port)
    try:
        yield reader, writer
    finally:
        writer.transport.abort()


@dataclass(frozen=True)
class Knock:
    port: int
    milliseconds: float
    error: OSError | None

    @property
    def answered(self) -> bool:
        """A refusal is an answer too: something is there."""
        return self.error is None or isinstance(self.error, ConnectionRefusedError)


async def knock(address: Address, port: int, timeout: float) -> Knock:
    started = time.monotonic()
    try:
        async with connected(address, port, timeout):
            return Knock(port, since(started), None)
    except OSError as error:
        return Knock(port, since(started), error)


async def best_knock(address: Address, port: int | None, timeout: float) -> Knock:
    """The knock that says most, of one on this port or on each of the common ones."""
    knocks = await asyncio.gather(*(knock(address, each, timeout) for each in ([port] if port else COMMON_PORTS)))
    return min(knocks, key=lambda knock: (not knock.answered, knock.error is not None))
