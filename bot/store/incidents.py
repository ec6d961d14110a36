"""Incidents, their alerts and their timelines."""

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Select, func, insert, or_, select, update

from bot.store.database import Database
from bot.store.tables import alerts, incidents, timeline
from bot.triage.report import Report
from tools.diagnosis.types import Diagnosis

# The lock of every transaction that decides which incident an alert belongs to.
GROUPING = "grouping"

# `asked`: a person began it. `split`: a person split it off. `flood`: it holds whatever came too fast for threads.
Kind = Literal["alert", "asked", "split", "flood"]


@dataclass(frozen=True)
class Incident:
    id: int
    session_id: str
    kind: Kind
    title: str
    severity: str
    route: str  # the channel as the settings name it
    labels: dict[str, str]  # of the alert that it is diagnosed by
    generator_url: str
    started_at: float
    opened_at: float
    active_at: float  # when an alert last joined it
    resolved_at: float | None = None
    round: int = 1  # of diagnosis: each later look that replaces the report begins another
    unseen: dict[str, int] = field(default_factory=dict)  # by group, how many alerts a webhook left out
    diagnosis: Diagnosis | None = None  # not loaded in lists
    suspect: str | None = None
    report: Report | None = None
    feedback: Literal["right", "wrong"] | None = None
    correction: str | None = None
    fixed: bool = False  # by an action that held
    joined: int | None = None  # the incident that it turned out to be part of
    tokens: int = 0

    @property
    def outline(self) -> "Outline":
        return Outline(**{name: getattr(self, name) for name in _OUTLINED})


@dataclass(frozen=True)
class Outline:
    """As much of an incident as it takes to tell whether an alert belongs to it. In a storm, the rest is too slow."""

    id: int
    kind: Kind
    route: str
    labels: dict[str, str]
    severity: str
    started_at: float
    opened_at: float
    active_at: float
    resolved_at: float | None
    unseen: dict[str, int]
    suspect: str | None


_OUTLINED = tuple(each.name for each in fields(Outline))


class Membership(NamedTuple):
    incident_id: int
    group_key: str
    service: str | None
    node: str | None


@dataclass(frozen=True)
class Episode:
    """One alert, from when it fires until it resolves."""

    fingerprint: str
    starts_at: float
    incident_id: int | None  # None if we only ever heard of its end
    group_key: str
    name: str
    labels: dict[str, str]
    annotations: dict[str, str]
    generator_url: str
    service: str | None
    node: str | None
    ends_at: float | None
    seen_at: float
    polled: bool = False  # our Alertmanager has listed it, so its absence from that list means something

    def is_like(self, other: "Episode") -> bool:
        """Whether both come from one rule, for one service."""
        return (self.name, self.service) == (other.name, other.service)


@dataclass(frozen=True)
class Moment:
    at: float
    kind: str
    text: str


class Incidents:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def open(self, draft: Incident) -> Incident:
        """Store it under a new id."""
        row = {name: value for name, value in vars(draft).items() if name != "id"}
        return Incident(**(await self._database.write(insert(incidents).values(row).returning(incidents)))[0])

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

    async def outlines(self, opened_since: float, limit: int = 500) -> dict[int, Outline]:
        """Of the newest that are unresolved, or were opened since then."""
        query = select(*incidents.c[_OUTLINED])
        query = query.where(incidents.c.resolved_at.is_(None) | (incidents.c.opened_at >= opened_since))
        rows = await self._database.read(query.order_by(incidents.c.id.desc()).limit(limit))
        return {row["id"]: Outline(**row) for row in rows}

    async def opened_since(self, moment: float, limit: int = 1000) -> list[Incident]:
        return await self._list(incidents.c.opened_at >= moment, limit=limit)

    async def update(self, incident_id: int, **changes: Any) -> Incident:
        changed = update(incidents).filter_by(id=incident_id).values(changes)
        return Incident(**(await self._database.write(changed.returning(incidents)))[0])

    async def add_tokens(self, incident_id: int, tokens: int) -> None:
        await self.update(incident_id, tokens=incidents.c.tokens + tokens)

    async def note(self, incident_id: int, kind: str, text: str, at: float | None = None) -> None:
        row = {"incident_id": incident_id, "kind": kind, "text": text, "at": at or time.time()}
        await self._database.write(insert(timeline).values(row))

    async def timeline(self, incident_id: int, limit: int = 300) -> list[Moment]:
        query = select(*timeline.c["at", "kind", "text"]).filter_by(incident_id=incident_id)
        rows = await self._database.read(query.order_by(timeline.c.at.desc(), timeline.c.id.desc()).limit(limit))
        return [Moment(**row) for row in reversed(rows)]

    async def _list(self, *conditions: ColumnElement[bool], limit: int) -> list[Incident]:
        query = select(*(column for column in incidents.c if column.name != "diagnosis"))
        query = query.where(incidents.c.joined.is_(None), *conditions)
        return await self._where(query.order_by(incidents.c.id.desc()).limit(limit))

    async def _where(self, query: Select[Any]) -> list[Incident]:
        return [Incident(**row) for row in await self._database.read(query)]


@dataclass(frozen=True)
class Tally:
    """The alerts of one name and service in an incident."""

    name: str
    service: str | None
    firing: int
    total: int


class Episodes:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def save(self, episodes: Sequence[Episode]) -> None:
        if episodes:
            statement = self._database.upsert(alerts)
            newer = {
                name: statement.excluded[name]
                for name in ("incident_id", "annotations", "ends_at", "seen_at", "polled")
            }
            statement = statement.on_conflict_do_update(index_elements=["fingerprint", "starts_at"], set_=newer)
            await self._database.write(statement, [vars(episode) for episode in episodes])

    async def of_fingerprints(self, fingerprints: Collection[str]) -> list[Episode]:
        """Oldest first."""
        return await self._where(
            select(alerts).where(alerts.c.fingerprint.in_(fingerprints)).order_by(alerts.c.starts_at)
        )

    async def of_incident(self, incident_id: int, limit: int = 2000) -> list[Episode]:
        """Those still firing first, then oldest first."""
        order = alerts.c.ends_at.is_not(None), alerts.c.starts_at, alerts.c.fingerprint
        return await self._where(select(alerts).filter_by(incident_id=incident_id).order_by(*order).limit(limit))

    async def firing(self, *, group_key: str | None = None, limit: int = 20_000) -> list[Episode]:
        query = select(alerts).where(alerts.c.ends_at.is_(None)).limit(limit)
        return await self._where(query if group_key is None else query.filter_by(group_key=group_key))

    async def memberships(self, **any_of: Collection[str | None]) -> set[Membership]:
        """Which unresolved incidents have an alert with one of these values of `group_key`, `service` or `node`."""
        wanted = or_(*(alerts.c[name].in_([value for value in values if value]) for name, values in any_of.items()))
        query = select(*alerts.c[Membership._fields]).join(incidents).where(incidents.c.resolved_at.is_(None), wanted)
        return {Membership(**row) for row in await self._database.read(query.distinct())}

    async def move(self, from_incident: int, to_incident: int) -> None:
        await self._database.write(update(alerts).filter_by(incident_id=from_incident).values(incident_id=to_incident))

    async def tally(self, incident_id: int) -> list[Tally]:
        firing = (func.count() - func.count(alerts.c.ends_at)).label("firing")
        total = func.count(alerts.c.fingerprint.distinct()).label("total")
        query = select(alerts.c.name, alerts.c.service, firing, total).filter_by(incident_id=incident_id)
        query = query.group_by(alerts.c.name, alerts.c.service).order_by(firing.desc(), alerts.c.name, alerts.c.service)
        return [Tally(**row) for row in await self._database.read(query)]

    async def noisiest(self, since: float, limit: int = 5) -> list[tuple[str, int]]:
        times = func.count().label("times")
        query = select(alerts.c.name, times).where(alerts.c.seen_at >= since).group_by(alerts.c.name)
        rows = await self._database.read(query.order_by(times.desc(), alerts.c.name).limit(limit))
        return [(row["name"], row["times"]) for row in rows]

    async def _where(self, query: Select[Any]) -> list[Episode]:
        return [Episode(**row) for row in await self._database.read(query)]
