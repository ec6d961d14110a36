"""Reads the alerts of incidents."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Select, func, select

from bot.incidents.alert import Census, Episode, Tally
from bot.store.database import Database
from bot.store.tables import alerts, incidents

MAX_TALLIES = 300


class Episodes:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_fingerprints(self, fingerprints: Collection[str]) -> list[Episode]:
        """Oldest first."""
        query = select(alerts).where(alerts.c.fingerprint.in_(fingerprints))
        return await self._where(query.order_by(alerts.c.starts_at))

    async def of_incident(self, incident_id: int, limit: int = 2000) -> list[Episode]:
        """Those still firing first, then oldest first."""
        order = alerts.c.ends_at.is_not(None), alerts.c.starts_at, alerts.c.fingerprint
        return await self._where(select(alerts).filter_by(incident_id=incident_id).order_by(*order).limit(limit))

    async def firing(self, *, group_key: str | None = None, limit: int = 20_000) -> list[Episode]:
        query = select(alerts).where(alerts.c.ends_at.is_(None)).limit(limit)
        return await self._where(query if group_key is None else query.filter_by(group_key=group_key))

    async def kin_of(self, episodes: Sequence[Episode]) -> list[tuple[int, str, str | None, str | None]]:
        """The unresolved incidents with alerts like these: each with a group and a service, or else with a node."""
        groups, services, nodes = (
            alerts.c[name].in_({getattr(each, name) for each in episodes} - {None})
            for name in ("group_key", "service", "node")
        )
        by_service = await self._in_open(services | (groups & alerts.c.service.is_(None)), "group_key", "service")
        by_node = await self._in_open(nodes, "node")
        return [(*each, None) for each in by_service] + [(incident, "", None, node) for incident, node in by_node]

    async def incidents_of(self, groups: Collection[str]) -> list[tuple[int, str]]:
        """The unresolved incidents with alerts of these groups, each with its group."""
        return await self._in_open(alerts.c.group_key.in_(groups), "group_key") if groups else []

    async def census(self, incident_id: int) -> Census:
        firing, total = func.count() - func.count(alerts.c.ends_at), func.count(alerts.c.fingerprint.distinct())
        overall = func.count(), func.sum(firing), func.sum(total), func.max(func.max(alerts.c.ends_at))
        query = select(alerts.c.name, alerts.c.service, firing, total, *(each.over() for each in overall))
        query = query.filter_by(incident_id=incident_id).group_by(alerts.c.name, alerts.c.service)
        query = query.order_by(firing.desc(), alerts.c.name, alerts.c.service).limit(MAX_TALLIES)
        rows: list[Any] = [tuple(row.values()) for row in await self._database.read(query)]
        kinds, all_firing, all_alerts, last_end = rows[0][4:] if rows else (0, 0, 0, None)
        return Census([Tally(*row[:4]) for row in rows], kinds, int(all_firing), int(all_alerts), last_end)

    async def noisiest(self, since: float, limit: int = 5) -> list[tuple[str, int]]:
        times = func.count().label("times")
        query = select(alerts.c.name, times).where(alerts.c.seen_at >= since, alerts.c.incident_id.is_not(None))
        query = query.group_by(alerts.c.name)
        rows = await self._database.read(query.order_by(times.desc(), alerts.c.name).limit(limit))
        return [(row["name"], row["times"]) for row in rows]

    async def _in_open(self, wanted: ColumnElement[bool], *columns: str) -> list[Any]:
        query = select(alerts.c.incident_id, *alerts.c[columns]).join(incidents).distinct()
        rows = await self._database.read(query.where(incidents.c.resolved_at.is_(None), wanted))
        return [tuple(row.values()) for row in rows]

    async def _where(self, query: Select[Any]) -> list[Episode]:
        return [Episode(**row) for row in await self._database.read(query)]
