"""Wakes whoever waits for something to be stored, so that nobody has to keep looking."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Literal, get_args

LONGEST_NAP_SECONDS = 5  # all that a ring can cost which is lost on its way from another process

Topic = Literal["jobs", "stops", "cards"]
TOPICS: tuple[Topic, ...] = get_args(Topic)


class Bell:
    """A ring says only "look again". What there is to do is always read from the store."""

    def __init__(self) -> None:
        self._next_ring = asyncio.Event()

    def ring(self, *ignored: object) -> None:
        self._next_ring.set()
        self._next_ring = asyncio.Event()

    def listen(self) -> Callable[[float], Awaitable[None]]:
        """Call it before looking. It gives a nap of at most so many seconds, which any ring from now on ends."""
        return partial(_nap, self._next_ring)


class Bells:
    """This process's. `bot.store.relay` joins them to those of the others."""

    def __init__(self) -> None:
        self._bells = {topic: Bell() for topic in TOPICS}
        self.announced: Counter[Topic] = Counter()  # how often, by this process
        self.on_announcement = Bell()

    def __getitem__(self, topic: Topic) -> Bell:
        return self._bells[topic]

    def announce(self, topic: Topic) -> None:
        self[topic].ring()
        self.announced[topic] += 1
        self.on_announcement.ring()

    def ring_all(self) -> None:
        for bell in self._bells.values():
            bell.ring()


async def _nap(ring: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(min(seconds, LONGEST_NAP_SECONDS)):
            await ring.wait()
