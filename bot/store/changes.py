"""Deploys and flag flips that CI has told us of. To a diagnosis they are one more feed of changes."""

import asyncio
from collections.abc import Sequence
from datetime import UTC, datetime

from sqlalchemy import RowMapping, column, func, insert, select, text

from bot.store.database import Database, StoreError
from bot.store.tables import changes
from engine.context import Context
from engine.redact import redact
from engine.result import ToolError
from tools.change import Change
from tools.commits.versions import versions_in
from tools.source import SourceConfig
from tools.window import Window

MAX_CHANGES = 5000
MAX_EARLIER = 20  # of each service, searched for the version that it ran before

_NEWEST_FIRST = (changes.c.at.desc(), changes.c.id.desc())
_WHATEVER_IT_HAS = text("*")  # a command reads the store as it is, which may be before the server has upgraded it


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
            "previous_version": redact(change.before) or None,
            "version": redact(change.after) or None,
        }
        await self._database.write(insert(changes).values(**row, at=change.at.timestamp()))

    async def changes(self, window: Window, context: Context, *, namespace: str | None = None) -> list[Change]:
        query = (
            select(_WHATEVER_IT_HAS)
            .select_from(changes)
            .where(changes.c.at.between(window.start.timestamp(), window.end.timestamp()))
        )
        try:
            rows = await self._database.read(query.order_by(*_NEWEST_FIRST).limit(MAX_CHANGES))
            earlier = await self._before(rows) if rows else []
        except StoreError as error:
            raise ToolError(f"{self.name}: {error}", "ERR_UNAVAILABLE") from error
        return await asyncio.to_thread(_with_versions, rows, earlier)

    async def _before(self, rows: Sequence[RowMapping]) -> Sequence[RowMapping]:
        place = func.row_number().over(partition_by=changes.c.service, order_by=_NEWEST_FIRST).label("place")
        of_those = changes.c.service.in_({row["service"] for row in rows})
        older = select(_WHATEVER_IT_HAS, place).select_from(changes).where(of_those, changes.c.at < rows[-1]["at"])
        latest = select(_WHATEVER_IT_HAS).select_from(older.subquery()).where(column("place") <= MAX_EARLIER)
        return await self._database.read(latest.order_by(column("place")))


def _with_versions(rows: Sequence[RowMapping], earlier: Sequence[RowMapping]) -> list[Change]:
    """Both are given with the newest first. What CI left out, its words may tell, or its previous change."""
    running: dict[str, str] = {}
    for row in earlier:
        running[row["service"]] = running.get(row["service"]) or _versions(row)[1]
    found = []
    for row in reversed(rows):
        service, at, (before, after) = row["service"], datetime.fromtimestamp(row["at"], UTC), _versions(row)
        if after:
            before, running[service] = before or running.get(service, ""), after
        found.append(Change(service, row["summary"], at, link=row["link"], before=before, after=after))
    return found


def _versions(row: RowMapping) -> tuple[str, str]:
    before, after = versions_in(row["summary"], row["link"])
    return row.get("previous_version") or before, row.get("version") or after
