"""Reads incidents and their timelines. `incident_writer` changes them."""

import time
from collections import Counter
from collections.abc import Collection
from contextlib import AbstractAsyncContextManager
from dataclasses import fields
from typing import Any, NamedTuple, get_args

from sqlalchemy import ColumnElement, Integer, Select, Text, case, exists, func, insert, select, type_coerce, union

from bot.incidents.alert import urgency
from bot.incidents.incident import Feedback, Incident, Moment, Outline
from bot.store.database import Database
from bot.store.incident_search import IS_ASKED, IS_OPEN, SEARCH_COLUMNS, WAITS_FOR_APPROVAL, Search
from bot.store.proposals import IS_WAITING
from bot.store.tables import alerts, incidents, outbox, proposals, sessions, timeline
from tools.diagnosis.types import Diagnosis

SERVICES_NAMED = 5

_WHOLE = select(*(column for column in incidents.c if column.name not in SEARCH_COLUMNS))
_LISTED = select(*(column for column in _WHOLE.selected_columns if column.name != "diagnosis"))
_SUBJECT = func.coalesce(alerts.c.service, alerts.c.node)
_EVERY = Search()
_ANY_OPEN = select(exists().where(IS_OPEN))


class Glance(NamedTuple):
    """What a list says of an incident, beyond its own row."""

    services: list[str]  # that alerted, the first few
    alerts: int
    waits_for_approval: bool
    has_failed: bool  # a look at it broke down


class Incidents:
    def __init__(self, database: Database) -> None:
        self._database = database

    def locked(self) -> AbstractAsyncContextManager[object]:
        """A transaction during which nobody else changes any incident, in any replica."""
        return self._database.transaction(lock="grouping")

    async def get(self, incident_id: int) -> Incident | None:
        return next(iter(await self._where(_WHOLE.filter_by(id=incident_id))), None)

    async def require(self, incident_id: int) -> Incident:
        if incident := await self.get(incident_id):
            return incident
        raise LookupError(f"there is no incident {incident_id}")

    async def of_session(self, session_id: str) -> Incident | None:
        return next(iter(await self._where(_WHOLE.filter_by(session_id=session_id))), None)

    async def titles(self, session_ids: Collection[str]) -> dict[str, tuple[int, str]]:
        """The id and title of each of these sessions that is an incident's."""
        query = select(*incidents.c["session_id", "id", "title"]).where(incidents.c.session_id.in_(session_ids))
        return {row["session_id"]: (row["id"], row["title"]) for row in await self._database.read(query)}

    async def recent(self, limit: int = 50, *, before: int | None = None, search: Search = _EVERY) -> list[Incident]:
        """Newest first."""
        query = _LISTED.where(*search.conditions(), *([incidents.c.id < before] if before else []))
        return await self._where(query.order_by(incidents.c.id.desc()).limit(limit))

    async def is_any_open(self) -> bool:
        return bool(await self._database.value(_ANY_OPEN))

    async def without_an_end(self, limit: int = 1000) -> list[Incident]:
        """The open ones that no webhook may ever resolve: investigations, and those with alerts that none listed."""
        query = _LISTED.where(*Search(state="open").conditions(), IS_ASKED | (incidents.c.unseen != {}))
        return await self._where(query.order_by(incidents.c.id).limit(limit))

    async def channels_in_need(self, limit: int) -> list[str]:
        """Those in Slack with an open incident, or a proposal that waits. The last to have had a new thread first."""
        in_need = union(select(incidents.c.session_id).where(IS_OPEN), select(proposals.c.session_id).where(IS_WAITING))
        posted = sessions.c.id.in_(in_need), sessions.c.channel.is_not(None), sessions.c.link.is_not(None)
        query = select(sessions.c.channel).where(*posted).group_by(sessions.c.channel)
        rows = await self._database.read(query.order_by(func.max(sessions.c.created_at).desc()).limit(limit))
        return [row["channel"] for row in rows]

    async def diagnoses(self, ids: Collection[int]) -> dict[int, Diagnosis]:
        """Lists leave them out."""
        rows = await self._database.read(select(*incidents.c["id", "diagnosis"]).where(incidents.c.id.in_(ids)))
        return {row["id"]: row["diagnosis"] for row in rows if row["diagnosis"]}

    async def most_pressing(self, limit: int, *, channels: tuple[str, ...] | None = None) -> list[Incident]:
        """Of all that are open: those that wait for approval, then by severity, and among equals those nobody has."""
        severities = await self._database.read(select(incidents.c.severity).where(IS_OPEN).distinct().limit(100))
        ranks = {"": urgency("")} | {row["severity"]: urgency(row["severity"]) for row in severities}
        rank = case(ranks, value=incidents.c.severity, else_=urgency(""))
        order = WAITS_FOR_APPROVAL.desc(), IS_ASKED, rank, incidents.c.owner.is_not(None), incidents.c.id.desc()
        query = _LISTED.where(*Search(state="open", channels=channels).conditions())
        return await self._where(query.order_by(*order).limit(limit))

    async def glances(self, ids: Collection[int]) -> dict[int, Glance]:
        failed = exists().where(outbox.c.session_id == incidents.c.session_id, outbox.c.key.startswith("failed:"))
        size = select(func.count(alerts.c.fingerprint.distinct())).where(alerts.c.incident_id == incidents.c.id)
        facts = size.scalar_subquery().label("size"), WAITS_FOR_APPROVAL.label("waits"), failed.label("failed")
        rows = await self._database.read(select(incidents.c.id, *facts).where(incidents.c.id.in_(ids)))
        glances = {row["id"]: Glance([], row["size"], row["waits"], row["failed"]) for row in rows}

        order = func.min(alerts.c.starts_at), _SUBJECT
        place = func.row_number().over(partition_by=alerts.c.incident_id, order_by=order).label("place")
        named = select(alerts.c.incident_id, _SUBJECT.label("name"), place).group_by(alerts.c.incident_id, _SUBJECT)
        ranked = named.where(alerts.c.incident_id.in_(list(glances)), _SUBJECT.is_not(None)).subquery()
        first = select(ranked).where(ranked.c.place <= SERVICES_NAMED).order_by(ranked.c.place)
        for row in await self._database.read(first):
            glances[row["incident_id"]].services.append(row["name"])
        return glances

    async def services(self, limit: int = 1000) -> list[str]:
        """Each that has alerted or been blamed."""
        alerted = select(_SUBJECT.label("name")).where(alerts.c.incident_id.is_not(None))
        return await self._distinct(union(alerted, select(incidents.c.blamed)).subquery().c.name, limit)

    async def faults(self, limit: int = 1000) -> list[str]:
        return await self._distinct(incidents.c.fault, limit)

    async def feedback(self, search: Search) -> Counter[Feedback]:
        """Every vote on the incidents that it finds, also on reports that have been replaced."""
        # Counted in the text, since the two databases take JSON apart differently. In a string, a quote is escaped.
        earlier = type_coerce(incidents.c.earlier_votes, Text)

        def votes(feedback: Feedback) -> ColumnElement[int]:
            mark = f'"feedback": "{feedback}"'
            before = (func.length(earlier, type_=Integer) - func.length(func.replace(earlier, mark, ""))) // len(mark)
            return func.sum(before + case((incidents.c.feedback == feedback, 1), else_=0)).label(feedback)

        (row,) = await self._database.read(select(*map(votes, get_args(Feedback))).where(*search.conditions()))
        return Counter({feedback: int(row[feedback]) for feedback in get_args(Feedback) if row[feedback]})

    async def count(self, search: Search) -> int:
        return int(await self._database.value(select(func.count(incidents.c.id)).where(*search.conditions())))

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

    async def _distinct(self, column: ColumnElement[Any], limit: int) -> list[str]:
        query = select(column.label("value")).where(column.is_not(None)).distinct().order_by("value").limit(limit)
        return [row["value"] for row in await self._database.read(query)]

    async def _where(self, query: Select[Any]) -> list[Incident]:
        return [Incident(**row) for row in await self._database.read(query)]
