"""Deploys and flag flips that CI has told us of. To a diagnosis they are one more feed of changes."""

from datetime import UTC, datetime

from sqlalchemy import insert, select

from bot.store.database import Database, StoreError
from bot.store.tables import changes
from engine.context import Context
from engine.redact import redact
from engine.result import ToolError
from tools.change import Change
from tools.source import SourceConfig
from tools.window import Window

MAX_CHANGES = 200


class Changes:
    name = "posted changes"
    config = SourceConfig()

    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, change: Change) -> None:
        row = {
            "service": change.service,
            "summary": redact(change.summary),
            "link": change.link and redact(change.link),
        }
        await self._database.write(insert(changes).values(**row, at=change.at.timestamp()))

    async def changes(self, window: Window, context: Context, *, namespace: str | None = None) -> list[Change]:
        query = select(changes).where(changes.c.at.between(window.start.timestamp(), window.end.timestamp()))
        try:
            rows = await self._database.read(query.order_by(changes.c.at.desc()).limit(MAX_CHANGES))
        except StoreError as error:
            raise ToolError(f"{self.name}: {error}", "ERR_UNAVAILABLE") from error
        return [
            Change(row["service"], row["summary"], datetime.fromtimestamp(row["at"], UTC), link=row["link"])
            for row in reversed(rows)
        ]
