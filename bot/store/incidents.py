"""Reads incidents and their timelines. `incident_writer` changes them."""

import time
from contextlib import AbstractAsyncContextManager
from dataclasses import fields
from typing import Any

from sqlalchemy import ColumnElement, Select, func, insert, select

from bot.incidents.incident import Incident, Moment, Outline
from bot.store.database import Database
from bot.store.tables import incidents, timeline


class Incidents:
    def __init__(self, database: Database) -> None:
        self._database = database

    def locked(self) -> AbstractAsyncContextManager[object]:
        """A transaction during which nobody else changes any incident, in any replica."""
        return self._database.transaction(lock="grouping")

    async def get(self, incident_id: int) -> Incident | None:
        return next(iter(await self._where(select(incidents).filter_by(id=incident_id))), None)

    async def require(self, incident_id: int) -> Incident:
        if incident := await self.get(incident_id):
            return incident
        raise LookupError(f"there is no incident {incident_id}")

    async def of_session(self, session_id: str) -> Incident | None:
        return next(iter(await self._where(select(incidents).filter_by(session_id=session_id))), None)

    async def recent(self, limit: int = 50, *, before: int | None = None) -> list[Incident]:
        """Newest first."""
        return await self._list(*([incidents.c.id < before] if before else []), limit=limit)

    async def unresolved(self, limit: int = 1000) -> list[Incident]:
        return await self._list(incidents.c.resolved_at.is_(None), limit=limit)

    async def opened_since(self, moment: float, limit: int = 1000) -> list[Incident]:
        return await self._list(incidents.c.opened_at >= moment, limit=limit)

    async def count_asked(self, route: str, since: float) -> int:
        query = select(func.count()).select_from(incidents).filter_by(kind="asked", route=route)
        return int(await self._database.value(query.where(incidents.c.opened_at >= since)))

    async def outlines(self, opened_since: float, limit: int = 500) -> dict[int, Outline]:
        """Of the newest that are unresolved, or were opened since then."""
        query = select(*(incidents.c[each.name] for each in fields(Outline)))
        query = query.where(incidents.c.resolved_at.is_(None) | (incidents.c.opened_at >= opened_since))
        rows = await self._database.read(query.order_by(incidents.c.id.desc()).limit(limit))
        return {row["id"]: Outline(**row) for row in rows}

    async def note(self, incident_id: int, kind: str, text: str, at: float | None = None) -> None:
        row = {"incident_id": incident_id, "kind": kind, "text": text, "at": at or time.time()}
        await self._database.write(insert(timeline).values(row))

    async def timeline(self, incident_id: int, limit: int = 300, **same: str) -> list[Moment]:
        query = select(*timeline.c["at", "kind", "text"]).filter_by(incident_id=incident_id, **same)
        rows = await self._database.read(query.order_by(timeline.c.at.desc(), timeline.c.id.desc()).limit(limit))
        return [Moment(**row) for row in reversed(rows)]

    async def first_moments(self, kind: str, since: float) -> dict[int, float]:
        """By incident, when the first of this kind was."""
        query = select(timeline.c.incident_id, func.min(timeline.c.at).label("at")).filter_by(kind=kind)
        rows = await self._database.read(query.where(timeline.c.at >= since).group_by(timeline.c.incident_id))
        return {row["incident_id"]: row["at"] for row in rows}

    async def _list(self, *conditions: ColumnElement[bool], limit: int) -> list[Incident]:
        query = select(*(column for column in incidents.c if column.name != "diagnosis"))
        query = query.where(incidents.c.joined.is_(None), *conditions)
        return await self._where(query.order_by(incidents.c.id.desc()).limit(limit))

    async def _where(self, query: Select[Any]) -> list[Incident]:
        return [Incident(**row) for row in await self._database.read(query)]
