"""The toolbox for a command that runs once and keeps nothing."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from bot.settings import Settings
from bot.toolbox.toolbox import Toolbox, open_toolbox
from engine.budget import Budget
from engine.context import Context
from engine.scratch import scratch_context
from tools.change import ChangeFeed


@asynccontextmanager
async def open_workbench(
    settings: Settings, *, asker: str | None, starter_notes: bool = True
) -> AsyncIterator[tuple[Toolbox, Context]]:
    async with AsyncExitStack() as stack:
        feeds: list[ChangeFeed] = []
        has_file = await asyncio.to_thread(settings.store_file.exists)
        if has_file or settings.pulse_store_url:
            from bot.store.changes import Changes
            from bot.store.database import Database

            database = Database(settings.store_url)  # only read, for the changes that CI has posted
            stack.push_async_callback(database.close)
            feeds.append(Changes(database))
        toolbox = await stack.enter_async_context(open_toolbox(settings, feeds, starter_notes=starter_notes))
        place = {"session_id": "terminal", "channel": frozenset({"terminal"}), "language": settings.pulse_language}
        yield toolbox, scratch_context(**place, asker=asker, budget=Budget(settings.config.limits.limits))
