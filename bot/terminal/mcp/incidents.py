"""The tools for the incidents, and for their evidence."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import Field, StringConstraints

from bot.incidents.incident import Incident
from bot.store.incident_search import Search, State
from bot.store.sessions import Session
from bot.store.store import Store
from bot.terminal.mcp.records import Records
from bot.terminal.mcp.results import outlined, report_fields
from bot.web.incidents import MAX_ID, in_brief, in_full
from bot.web.search import MAX_LENGTH, MAX_WORDS
from engine.context import Context
from engine.result import Result, ToolError
from engine.text import clip, counted, one_line
from engine.tool import Tool, from_function
from tools.evidence import normal_id, page_of
from tools.source import SourceConfig
from tools.window import parse_time

Number = Annotated[int, Field(ge=1, le=MAX_ID)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_LENGTH)]

_OF_THE_ALERTS = ("id", "title", "state", "severity", "started_at", "resolved_at", "services", "owner")
_OF_THE_REPORT = ("triage", "summary", "blames", "fault", "feedback", "correction")
_DISPUTED = "People have called this report wrong. Do not rely on it."


@dataclass(frozen=True)
class IncidentTools:
    records: Records
    sources: Mapping[str, SourceConfig]  # by their place in the settings

    @property
    def tools(self) -> list[Tool]:
        return [from_function(self.list_incidents), from_function(self.get_incident), from_function(self.read_evidence)]

    async def list_incidents(
        self,
        context: Context,
        query: Text = "",
        service: Text | None = None,
        fault: Text | None = None,
        state: State | None = None,
        since: str | None = None,
        until: str | None = None,
        before: Number | None = None,
        limit: Annotated[int, Field(ge=1, le=50)] = 20,
    ) -> Result:
        """List or search the incidents, newest first, each with its cause.

        Every word of `query` must be in its title, report or alerts. `fault` is a kind (database.lock) or a family
        (database). `since` and `until` bound its start: RFC 3339, or an age such as 7d. `before` is an id, for paging.
        """
        if len(words := tuple(dict.fromkeys(query.split()))) > MAX_WORDS:
            raise ToolError(f"Give at most {MAX_WORDS} words: each must match.", "ERR_BAD_ARGUMENTS")
        search = Search(words, service=service, fault=fault, state=state, since=_time(since), until=_time(until))
        async with self.records.reading() as store:
            found = await store.incidents.recent(limit + 1, before=before, search=search)
            briefs = await in_brief(found[:limit], store)
            sessions = await store.sessions.several([each.session_id for each in found])
        if not briefs:
            return Result("No incident matches.", status="empty")
        rows = [self._row(brief, sessions[str(brief["session_id"])], context) for brief in briefs]
        more = f" There are more: pass before={found[limit - 1].id}." if len(found) > limit else ""
        return await outlined(f"{counted(len(rows), 'incident')}, newest first.{more}", {"incidents": rows})

    async def get_incident(self, context: Context, id: Number) -> Result:
        """Read one incident: its report, the list of its evidence, its timeline and its alerts."""
        async with self.records.reading() as store:
            incident = await self._open(id, store, context)
            whole: dict[str, Any] = await in_full(incident, store)
            kept = await store.evidence(incident.session_id).all()
        report = whole["report"] and report_fields(whole["report"])
        cited = {name for each in report["evidence"] for name in each} if report else set()
        fields = {name: whole[name] for name in (*_OF_THE_ALERTS, "triage", "feedback", "correction", "slack_url")} | {
            "merged_into": incident.joined,
            "warning": _DISPUTED if incident.is_disputed else None,
            "report": report,
            "other_evidence": [{each.id: f"{each.tool}: {each.summary}"} for each in kept if each.id not in cited],
            "timeline": whole["timeline"],
            "alerts": whole["alerts"],
        }
        heading = f"Incident {id}: {clip(one_line(incident.title), 200)}"
        advice = f"The evidence ids below are the incident's own. Open one with read_evidence(id, incident={id})."
        return await outlined(f"{heading}\n{advice}", fields)

    async def read_evidence(
        self,
        context: Context,
        id: Text,
        incident: Number | None = None,
        page: Annotated[int, Field(ge=1)] = 1,
        pattern: str | None = None,
    ) -> Result:
        """Read the whole of an earlier result (E3) by page, or only its lines that match a regex.

        For an id that an incident cites, also give that `incident`.
        """
        if incident is None:
            gone = f"This session has no evidence {id}. Only its latest results are kept: ask again."
            return await _read(context, id, page, pattern, gone)
        gone = f"Incident {incident} has no evidence {id}. Evidence is deleted after PULSE_RETENTION_DAYS."
        async with self.records.reading() as store:
            session_id = (await self._open(incident, store, context)).session_id
            result = await _read(replace(context, evidence=store.evidence(session_id)), id, page, pattern, gone)
        return replace(result, text=f"Incident {incident}: {result.text}")

    async def _open(self, number: int, store: Store, context: Context) -> Incident:
        if (incident := await store.incidents.get(number)) is None:
            raise ToolError(f"There is no incident {number}.", "ERR_NOT_FOUND")
        if why := self._why_withheld(await store.sessions.require(incident.session_id), context):
            raise ToolError(f"Incident {number} is withheld. {why}", "ERR_FORBIDDEN")
        return incident

    def _row(self, brief: Mapping[str, object], session: Session, context: Context) -> dict[str, object]:
        why = self._why_withheld(session, context)
        return {name: brief[name] for name in (*_OF_THE_ALERTS, *(() if why else _OF_THE_REPORT))} | {"withheld": why}

    def _why_withheld(self, session: Session, context: Context) -> str | None:
        """Or what may not be asked of a source could be read in an incident's evidence."""
        there = replace(context, channel=session.places)
        closed = [
            name for name, source in self.sources.items() if source.open_to(there) and not source.open_to(context)
        ]
        return f"It may quote {', '.join(closed)}, whose `channels` do not list mcp." if closed else None


async def _read(context: Context, name: str, page: int, pattern: str | None, gone: str) -> Result:
    """With the query that gave it, which the agent has not seen if a diagnosis asked it."""
    if (found := await context.evidence.get(normal_id(name))) is None:
        raise ToolError(gone, "ERR_NOT_FOUND")
    result = await page_of(found, page, pattern)
    failed = f", which failed with {found.code}" if found.status == "error" else ""
    return replace(result, text=f"{result.text.rstrip()}\nFrom {found.tool}{failed}: {clip(found.query, 2000)}")


def _time(text: str | None) -> float | None:
    return parse_time(text, datetime.now(UTC)).timestamp() if text else None
