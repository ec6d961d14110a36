"""The tools for the diagnosis and the map."""

import asyncio
import difflib
import json
from dataclasses import replace
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import StringConstraints

from bot.terminal.mcp.results import outlined, paged, report_fields
from bot.terminal.site_map import EMPTY, NOT_READ, listing
from bot.terminal.triage import case_of
from bot.triage.analysis.analyst import Analyst
from bot.triage.analysis.case import Case
from bot.triage.webhook import BadWebhook, parse_webhook
from engine.context import Context
from engine.result import Result, ToolError
from engine.text import counted, one_line
from engine.tool import Tool, from_function
from tools.diagnosis.map.sitemap import SiteMap
from tools.diagnosis.types import Symptom
from tools.window import parse_time

Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=500)]


def diagnosis_tools(analyst: Analyst) -> list[Tool]:
    async def diagnose(
        context: Context, service: Name | None = None, at: str | None = None, alert: dict[str, Any] | str | None = None
    ) -> Result:
        """Get the whole report on what is wrong: the cause, its proof, next steps, runbook and what was not checked.

        Give the `service` that shows the symptom and `at`, when it began (RFC 3339, or an age such as 30m); by default,
        everything and now. Or give only `alert`: an Alertmanager webhook body, or one alert with labels and startsAt.
        """
        if alert is not None and (service or at):
            raise ToolError("An alert names its own service and time, so give it alone.", "ERR_BAD_ARGUMENTS")
        case = _question(service, at) if alert is None else await asyncio.to_thread(_alerted, alert)
        seen = await analyst.diagnoser.observe(case.symptom, context := replace(context, alert_hosts=case.hosts))
        diagnosis, report = await analyst.examine(case, context, seen)
        fields = report_fields(report.model_dump(mode="json", exclude={"summary", "footnote"}))
        heading = one_line(report.summary)
        if service and seen.map.components and not _named(service, seen.map):
            heading += f"\nThis may not be about {service!r}. {_not_on_the_map(service, seen.map)}"
        result = await outlined(heading, fields, query=case.title)
        saw_something = diagnosis.suspects or seen.map.components
        return result if saw_something else replace(result, status="error", code="ERR_UNAVAILABLE")

    async def show_map(context: Context, component: Name | None = None) -> Result:
        """List the services, databases and machines: their other names, where they run, and who calls whom.

        With `component`, only that one and its callers.
        """
        site, gaps = await analyst.diagnoser.site_map(context)
        unread = [NOT_READ(context.language, gap=one_line(gap)) for gap in gaps]
        if not site.components:
            if unread:
                raise ToolError("\n".join(unread), "ERR_UNAVAILABLE")
            return Result(EMPTY(context.language), status="empty")
        names = _with_callers(component, site) if component else sorted(site.components)
        lines = await asyncio.to_thread(list, listing(site, names, context.language))
        return await paged("\n".join([counted(len(names), "component"), *unread, *lines]))

    return [from_function(diagnose), from_function(show_map)]


def _question(service: str | None, at: str | None) -> Case:
    now = datetime.now(UTC)
    symptom = Symptom(min(parse_time(at, now), now) if at else now, {"service": service} if service else {})
    return Case(service or "everything", symptom)


def _alerted(given: dict[str, Any] | str) -> Case:
    try:
        body = json.loads(given.removeprefix("\ufeff")) if isinstance(given, str) else given
        is_one_alert = isinstance(body, dict) and "labels" in body
        return case_of(parse_webhook(json.dumps({"alerts": [body]} if is_one_alert else body).encode()), None)
    except json.JSONDecodeError as error:
        raise ToolError(f"alert: This is not JSON: {error}", "ERR_BAD_ARGUMENTS") from None
    except BadWebhook as error:
        raise ToolError(f"alert: {error}", "ERR_BAD_ARGUMENTS") from None


def _with_callers(wanted: str, site: SiteMap) -> list[str]:
    if not (named := _named(wanted, site)):
        raise ToolError(_not_on_the_map(wanted, site), "ERR_NOT_FOUND")
    callers = (caller for caller, callees in sorted(site.calls.items()) if not callees.keys().isdisjoint(named))
    return list(dict.fromkeys([*named, *callers]))


def _named(wanted: str, site: SiteMap) -> list[str]:
    components = sorted(site.components.items())
    return [name for name, each in components if wanted.casefold() in map(str.casefold, (name, *each.aliases))]


def _not_on_the_map(wanted: str, site: SiteMap) -> str:
    nearest = ", ".join(difflib.get_close_matches(wanted, site.components)) or "none"
    return f"Nothing on the map is named {wanted!r}. Nearest: {nearest}."
