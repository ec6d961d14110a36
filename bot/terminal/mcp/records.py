"""The server's store, only read. It may not exist yet, and may be another version's, so it is never migrated."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import text

from bot.store.changes import Changes
from bot.store.database import Database, StoreError
from bot.store.jobs import LEASE_SECONDS
from bot.store.migrate import TOO_NEW, revisions
from bot.store.store import Store
from engine.context import Context
from engine.result import ToolError
from tools.change import Change
from tools.window import Window

FORMAT_TABLE = "alembic_version"


class NoStore(ToolError):
    def __init__(self, where: object) -> None:
        why = "Either `pulseagent run` has not been started, or it has another PULSE_DATA_DIR or PULSE_STORE_URL."
        super().__init__(f"There is no store of incidents at {where}. {why}", "ERR_NOT_FOUND")


class Records:
    """To a diagnosis, it is the feed of the changes that CI has posted."""

    name, config = Changes.name, Changes.config

    def __init__(self, url: str) -> None:
        self._store = Store(Database(url), LEASE_SECONDS)
        self._known_formats = revisions()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Store]:
        """Raises `ToolError`."""
        found = newest = self._known_formats[-1]
        try:
            if (found := await self._format()) not in self._known_formats:
                raise StoreError(TOO_NEW.both(found=found, known=newest))
            yield self._store
        except StoreError as error:
            is_older = found in self._known_formats[:-1]
            advice = " It is an earlier version's: this version's `pulseagent run` upgrades it." if is_older else ""
            raise ToolError(f"The store cannot be read: {error}.{advice}", "ERR_UNAVAILABLE") from None

    async def changes(self, window: Window, context: Context, *, namespace: str | None = None) -> list[Change]:
        try:
            async with self.reading() as store:
                return await store.changes.changes(window, context, namespace=namespace)
        except NoStore:
            return []

    async def close(self) -> None:
        await self._store.database.close()

    async def _format(self) -> str:
        file = self._store.database.file
        if file and not await asyncio.to_thread(file.exists):  # connecting would make it
            raise NoStore(file)
        try:
            return str(await self._store.database.value(text(f"SELECT version_num FROM {FORMAT_TABLE}")))
        except StoreError as error:
            if f"table: {FORMAT_TABLE}" in str(error) or f'"{FORMAT_TABLE}" does not exist' in str(error):
                raise NoStore(file or "PULSE_STORE_URL") from None
            raise
