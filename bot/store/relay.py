"""Rings this process's bells for what other processes store, and theirs for what it stores."""

import asyncio
import sqlite3
import threading
from collections import Counter
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from typing import Any

import structlog

from bot.store.bells import LONGEST_NAP_SECONDS, TOPICS, Topic
from bot.store.database import TIME_LIMIT, Database
from bot.store.presence import Presence
from engine.text import one_line

CHANNEL = "pulseagent"
MIN_GAP_SECONDS = 0.02  # between two notifications, however fast the store changes
GLANCE_SECONDS = 0.5
LAST_WORDS_SECONDS = 1
RECONNECT_SECONDS = 2

log = structlog.get_logger()


class Relay:
    def __init__(self, database: Database, presence: Presence | None) -> None:
        self._database = database
        self._presence = presence
        self._bells = database.bells
        self._told: Counter[Topic] = Counter()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        task = asyncio.create_task(self._stay_connected(), name="store-relay")
        try:
            yield
            with suppress(TimeoutError):  # a command may end right after its last write
                async with asyncio.timeout(LAST_WORDS_SECONDS):
                    while not self._database.is_sqlite and self._untold():  # noqa: ASYNC110
                        await asyncio.sleep(MIN_GAP_SECONDS)
        finally:
            task.cancel()
            await asyncio.wait([task])

    async def _stay_connected(self) -> None:
        file, presence = self._database.file, self._presence
        while True:
            try:
                if file and presence:
                    await self._watch(file, presence)
                else:
                    async with self._database.own_connection() as connection:
                        await self._notify_and_listen(connection)
            except Exception as error:  # the driver's own, of many kinds
                log.warning("store_relay_interrupted", error=one_line(str(error)) or type(error).__name__)
            await asyncio.sleep(RECONNECT_SECONDS)

    async def _watch(self, file: Path, presence: Presence) -> None:
        """SQLite tells nobody. But it is cheap to ask whether any connection has committed, our own ones too."""
        loop, ended = asyncio.get_running_loop(), threading.Event()

        def glance() -> None:
            with closing(sqlite3.connect(file)) as connection:
                seen = None
                while not ended.wait(GLANCE_SECONDS):
                    has_changed = seen != (seen := connection.execute("PRAGMA data_version").fetchall())
                    if has_changed and presence.has_had_company():
                        loop.call_soon_threadsafe(self._bells.ring_all)

        with ThreadPoolExecutor(1, "store-relay") as own_thread:  # waking the event loop would be most of the cost
            glancing = loop.run_in_executor(own_thread, glance)
            try:
                await asyncio.shield(glancing)
            finally:
                ended.set()
                await asyncio.wait([glancing])

    async def _notify_and_listen(self, connection: Any) -> None:
        """Not in the transaction that has the news: PostgreSQL commits those that notify one at a time."""

        def hear(_: object, sender: int, channel: str, topics: str) -> None:
            for topic in TOPICS:
                if topic in topics.split() and sender != connection.get_server_pid():
                    self._bells[topic].ring()

        connection.add_termination_listener(self._bells.on_announcement.ring)
        await asyncio.wait_for(connection.add_listener(CHANNEL, hear), TIME_LIMIT)
        self._bells.ring_all()  # for what was said while nobody listened
        while True:
            nap, untold = self._bells.on_announcement.listen(), self._untold()
            # Also with nothing to tell, or it would never learn that a firewall has dropped the connection.
            await connection.execute(f"NOTIFY {CHANNEL}, '{' '.join(untold)}'", timeout=TIME_LIMIT)
            self._told += untold
            await asyncio.sleep(MIN_GAP_SECONDS)
            await nap(LONGEST_NAP_SECONDS)

    def _untold(self) -> Counter[Topic]:
        return self._bells.announced - self._told
