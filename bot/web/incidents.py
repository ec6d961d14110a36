"""Incidents, as JSON."""

import asyncio
from collections.abc import Sequence

from aiohttp import web

from bot.incidents.alert import Episode, urgency
from bot.incidents.incident import Incident
from bot.store.incidents import Glance
from bot.store.store import Store
from bot.store.switches import PAUSED
from bot.triage.history import report_of
from bot.web.search import search_in
from bot.web.state import APP
from bot.web.wire import Refusal, reply, rfc3339
from engine.language import Phrase

PAGE_SIZE = 50
MAX_PAGE_SIZE = 500
ALERTS_LISTED = 200
MAX_ID = 2**63 - 1

NO_INCIDENT = Phrase("There is no such incident.", "没有这个事件。")
BAD_NUMBER = Phrase("{name}: must be a whole number from 1 to {most}", "{name}：必须是 1 到 {most} 之间的整数")


async def list_incidents(request: web.Request) -> web.Response:
    """Incidents, newest first, by `q`, `service`, `fault`, `kind`, `state`, `since`, `until`, `limit` and `before`."""
    limit = number_in("limit", request.query.get("limit", str(PAGE_SIZE)), MAX_PAGE_SIZE)
    before = number_in("before", request.query["before"], MAX_ID) if "before" in request.query else None
    store = request.app[APP].store
    incidents = await store.incidents.recent(limit, before=before, search=search_in(request.query))
    return await asyncio.to_thread(reply, await in_brief(incidents, store))


async def show_incident(request: web.Request) -> web.Response:
    """One incident, with its report, alerts and timeline."""
    return reply(await in_full(await incident_at(request), request.app[APP].store))


async def incident_at(request: web.Request) -> Incident:
    number = request.match_info["id"]
    incident = await request.app[APP].store.incidents.get(int(number)) if _is_number(number, MAX_ID) else None
    if incident is None:
        raise Refusal(404, NO_INCIDENT)
    return incident


async def in_full(incident: Incident, store: Store) -> dict[str, object]:
    report, moments = await report_of(incident, store), await store.incidents.timeline(incident.id)
    if not (briefs := await in_brief([incident], store)):
        raise Refusal(404, NO_INCIDENT)
    return briefs[0] | {
        "labels": incident.labels,
        "source_url": incident.generator_url or None,
        "slack_url": (await store.sessions.require(incident.session_id)).link,
        "joined": incident.joined,
        "round": incident.round,
        "report": report and report.model_dump(mode="json"),
        "alerts": [_alert(episode) for episode in await store.episodes.of_incident(incident.id, ALERTS_LISTED)],
        "timeline": [{"at": rfc3339(each.at), "kind": each.kind, "text": each.text} for each in moments],
    }


async def in_brief(incidents: Sequence[Incident], store: Store) -> list[dict[str, object]]:
    """Less any that has been deleted since it was read."""
    glances = await store.incidents.glances([incident.id for incident in incidents])
    paused = bool(await store.switches.get(PAUSED))
    return [_row(each, glances[each.id], paused=paused) for each in incidents if each.id in glances]


def _row(incident: Incident, glance: Glance, *, paused: bool) -> dict[str, object]:
    report, trusted = None if incident.is_disputed else incident.report, incident.trusted_report
    corrections = (vote.correction for vote in reversed(incident.votes) if vote.correction and incident.is_disputed)
    return {
        "id": incident.id,
        "session_id": incident.session_id,
        "title": incident.title,
        "kind": incident.kind,
        "state": "asked" if incident.kind == "asked" else "resolved" if incident.resolved_at else "firing",
        "severity": incident.severity,
        "urgent": urgency(incident.severity) <= 1,
        "started_at": rfc3339(incident.started_at),
        "resolved_at": rfc3339(incident.resolved_at),
        "services": glance.services,
        "alert_count": glance.alerts,
        "owner": incident.owner,
        "triage": _triage(incident, glance, paused=paused),
        "summary": report and report.summary,
        "blames": report and report.service,
        "fault": trusted and trusted.kind,
        "feedback": incident.feedback,
        "disputed": incident.is_disputed,
        "correction": next(corrections, None),
        "waits_for_approval": glance.waits_for_approval,
        "fixed": incident.fixed,
    }


def _triage(incident: Incident, glance: Glance, *, paused: bool) -> str:
    if incident.report:
        return "reported"
    if glance.has_failed:
        return "failed"
    return "none" if incident.resolved_at else "paused" if paused and incident.kind != "asked" else "looking"


def _alert(episode: Episode) -> dict[str, object]:
    known = {name: getattr(episode, name) for name in ("name", "service", "node", "labels", "annotations")}
    return known | {"started_at": rfc3339(episode.starts_at), "resolved_at": rfc3339(episode.ends_at)}


def number_in(name: str, text: str, most: int) -> int:
    if not _is_number(text, most):
        raise Refusal(400, BAD_NUMBER, name=name, most=most)
    return int(text)


def _is_number(text: str, most: int) -> bool:
    return text.isdecimal() and len(text) < 20 and 1 <= int(text) <= most
