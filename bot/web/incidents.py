"""Incidents, as JSON."""

from aiohttp import web

from bot.incidents.alert import Episode, urgency
from bot.incidents.incident import Incident
from bot.triage.history import report_of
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
    """Incidents, newest first. `?limit=` says how many, and `?before=ID` gives the next page."""
    limit = _number("limit", request.query.get("limit", str(PAGE_SIZE)), MAX_PAGE_SIZE)
    before = _number("before", request.query["before"], MAX_ID) if "before" in request.query else None
    incidents = await request.app[APP].store.incidents.recent(limit, before=before)
    return reply([_in_brief(incident) for incident in incidents])


async def show_incident(request: web.Request) -> web.Response:
    """One incident, with its report, alerts and timeline."""
    store, number = request.app[APP].store, request.match_info["id"]
    incident = await store.incidents.get(int(number)) if _is_number(number, MAX_ID) else None
    if incident is None:
        raise Refusal(404, NO_INCIDENT)
    report, moments = await report_of(incident, store), await store.incidents.timeline(incident.id)
    return reply(
        _in_brief(incident)
        | {
            "labels": incident.labels,
            "source_url": incident.generator_url or None,
            "slack_url": (await store.sessions.require(incident.session_id)).link,
            "joined": incident.joined,
            "round": incident.round,
            "report": report and report.model_dump(mode="json"),
            "alerts": [_alert(episode) for episode in await store.episodes.of_incident(incident.id, ALERTS_LISTED)],
            "timeline": [{"at": rfc3339(each.at), "kind": each.kind, "text": each.text} for each in moments],
        }
    )


def _in_brief(incident: Incident) -> dict[str, object]:
    report = incident.report
    return {
        "id": incident.id,
        "session_id": incident.session_id,
        "title": incident.title,
        "state": "asked" if incident.kind == "asked" else "resolved" if incident.resolved_at else "firing",
        "severity": incident.severity,
        "urgent": urgency(incident.severity) <= 1,
        "started_at": rfc3339(incident.started_at),
        "resolved_at": rfc3339(incident.resolved_at),
        "summary": report and report.summary,
        "blames": report and report.service,
        "feedback": incident.feedback,
        "fixed": incident.fixed,
    }


def _alert(episode: Episode) -> dict[str, object]:
    known = {name: getattr(episode, name) for name in ("name", "service", "node", "labels", "annotations")}
    return known | {"started_at": rfc3339(episode.starts_at), "resolved_at": rfc3339(episode.ends_at)}


def _number(name: str, text: str, most: int) -> int:
    if not _is_number(text, most):
        raise Refusal(400, BAD_NUMBER, name=name, most=most)
    return int(text)


def _is_number(text: str, most: int) -> bool:
    return text.isdecimal() and len(text) < 20 and 1 <= int(text) <= most
