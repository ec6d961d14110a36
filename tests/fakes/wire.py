"""A TCP relay in front of a real server or a stand-in, which fails as networks and load balancers do."""

import asyncio
from contextlib import asynccontextmanager, suppress

from yarl import URL

SLOW_SECONDS = 0.15
CANNED = {
    "rate-limited": b"HTTP/1.1 429 Too Many Requests\r\nRetry-After: 1\r\nContent-Length: 0\r\n\r\n",
    "nonsense": b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: 8\r\n\r\n[[null]]",
}


class Wire:
    def __init__(self, target):
        self.url = ""
        self._target = target
        self._fault = None
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._writers = set()

    def fail(self, how):
        """`how` is "down", "slow", "hung", "rate-limited" or "nonsense". What a hung wire holds arrives once mended."""
        self._fault = how
        if how == "hung":
            self._flowing.clear()
        else:
            self._flowing.set()
        if how == "down" or how in CANNED:
            for writer in list(self._writers):
                writer.transport.abort()

    def mend(self):
        self.fail(None)

    async def _serve(self, reader, writer):
        with suppress(OSError):
            if canned := CANNED.get(self._fault):
                writer.write(canned)
                await asyncio.wait_for(reader.read(), 0.3)
            elif self._fault != "down":
                from_target, to_target = await asyncio.open_connection(self._target.host, self._target.port)
                await asyncio.gather(self._relay(reader, to_target), self._relay(from_target, writer))
        writer.close()

    async def _relay(self, reader, writer):
        self._writers.add(writer)
        try:
            while data := await reader.read(2**16):
                await self._flowing.wait()
                await asyncio.sleep(SLOW_SECONDS if self._fault == "slow" else 0)
                writer.write(data)
                await writer.drain()
        finally:
            self._writers.discard(writer)
            writer.close()


@asynccontextmanager
async def wire_to(url):
    """Yields a `Wire` whose `url` is this one with another port."""
    wire = Wire(URL(url))
    async with await asyncio.start_server(wire._serve, "127.0.0.1", 0) as server:
        wire.url = str(URL(url).with_port(server.sockets[0].getsockname()[1])).rstrip("/")
        try:
            yield wire
        finally:
            wire.fail("down")
