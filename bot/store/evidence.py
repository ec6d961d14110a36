"""A session's evidence."""

import re
import time
from dataclasses import asdict, dataclass, replace
from typing import Any

from sqlalchemy import Select, insert, select, update

from bot.store.database import Database
from bot.store.tables import evidence, sessions
from engine.evidence import Evidence

_ID = re.compile(r"E([0-9]{1,9})")
_WITHOUT_DETAIL = evidence.c["number", "tool", "query", "status", "text", "link", "code"]


@dataclass(frozen=True)
class StoredEvidence:
    database: Database
    session_id: str

    async def add(self, item: Evidence) -> Evidence:
        fields = {name: value for name, value in asdict(item).items() if name != "id"}
        count = update(sessions).filter_by(id=self.session_id).values(evidence_count=sessions.c.evidence_count + 1)
        async with self.database.transaction():
            number = (await self.database.write(count.returning(sessions.c.evidence_count)))[0]["evidence_count"]
            row = insert(evidence).values(**fields, session_id=self.session_id, number=number, at=time.time())
            await self.database.write(row)
        return replace(item, id=f"E{number}")

    async def get(self, evidence_id: str) -> Evidence | None:
        if not (match := _ID.fullmatch(evidence_id)):
            return None
        query = select(*_WITHOUT_DETAIL, evidence.c.detail).where(evidence.c.number == int(match[1]))
        return next(iter(await self._where(query)), None)

    async def all(self, limit: int = 200) -> list[Evidence]:
        """The newest, oldest first, without their detail."""
        return (await self._where(select(*_WITHOUT_DETAIL).order_by(evidence.c.number.desc()).limit(limit)))[::-1]

    async def ids(self, limit: int = 10_000) -> list[str]:
        """Of the newest that are still kept."""
        query = select(evidence.c.number).filter_by(session_id=self.session_id).order_by(evidence.c.number.desc())
        return [f"E{row['number']}" for row in reversed(await self.database.read(query.limit(limit)))]

    async def _where(self, query: Select[Any]) -> list[Evidence]:
        rows = [dict(row) for row in await self.database.read(query.where(evidence.c.session_id == self.session_id))]
        return [Evidence(id=f"E{row.pop('number')}", **row) for row in rows]
