"""The shop's customers, who arrive at a steady rate and remember how they were served."""

import asyncio
import itertools
import random
import time
from collections import deque
from dataclasses import dataclass

import aiohttp

USUAL_RATE = 10  # visits a second
MAX_WAITING = 100
REMEMBERED_VISITS = 2000


@dataclass(frozen=True)
class Visit:
    ended: float  # on the monotonic clock
    seconds: float
    failed: bool


class Load:
    def __init__(self, storefront: str) -> None:
        self.rate = USUAL_RATE
        self._storefront = storefront
        self._visits: deque[Visit] = deque(maxlen=REMEMBERED_VISITS)

    def recent(self, seconds: float) -> list[Visit]:
        since = time.monotonic() - seconds
        return [visit for visit in self._visits if visit.ended >= since]

    async def run(self, client: aiohttp.ClientSession) -> None:
        # Customers don't wait for each other, so a slow shop gets no fewer of them.
        room = asyncio.Semaphore(MAX_WAITING)
        async with asyncio.TaskGroup() as customers:
            for method, path in itertools.cycle([("GET", "products"), ("POST", "orders")]):
                await room.acquire()
                url = f"http://{self._storefront}/{path}/{random.randrange(1000, 10_000)}"
                customers.create_task(self._visit(client, method, url)).add_done_callback(lambda _: room.release())
                await asyncio.sleep(1 / self.rate)

    async def _visit(self, client: aiohttp.ClientSession, method: str, url: str) -> None:
        started = time.monotonic()
        try:
            async with client.request(method, url) as response:
                failed = response.status >= 500
        except (aiohttp.ClientError, TimeoutError):
            failed = True
        ended = time.monotonic()
        self._visits.append(Visit(ended, ended - started, failed))
