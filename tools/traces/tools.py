"""The tool that reads traces."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from engine.result import Result, ToolError
from engine.text import clip, counted
from engine.tool import Tool
from tools.source import over
from tools.traces.breakdown import calls_in
from tools.traces.calls import TRACE_ID
from tools.traces.digest import digest_calls, digest_trace
from tools.traces.sampling import Sample, in_turns, settled, slices
from tools.traces.server import Search, TraceServer, services_in
from tools.traces.source import TraceSource
from tools.window import Window

RECENT = timedelta(minutes=15)
SLICES, TRACES_A_SLICE = 5, 20
SECONDS = 20

_TRACE_ID = re.compile(r"[\da-f]{1,32}")


def trace_tools(sources: Sequence[TraceSource]) -> list[Tool]:
    return [over(sources, search_traces)]


async def search_traces(
    source: TraceSource,
    service: str | None = None,
    operation: str | None = None,
    errors: bool = False,
    min_ms: int | None = None,
    start: str | None = None,
    end: str | None = None,
    trace_id: str | None = None,
) -> Result:
    """Where a service's traced requests spend time or fail, against the time before start. Or one trace's spans."""
    server = source.server
    if trace_id:
        return await _one_trace(server, trace_id.strip().lower())
    window = Window.parse(start, end, default=RECENT)
    if not service:
        return await _services(server, window, "Name a service.")
    search = Search(service, operation, errors, min_ms if min_ms and min_ms > 0 else None)
    before = Window(window.start - window.length, window.start)
    sample, notes = Sample(server), []
    parts = in_turns(slices(settled(window), SLICES), slices(before, SLICES))
    try:
        await asyncio.wait_for(sample.take(search, parts, TRACES_A_SLICE), SECONDS)
    except TimeoutError:
        sample.failures.append(ToolError(f"{source.name}: not every search ended within {SECONDS} s", "ERR_TIMEOUT"))
    calls = await asyncio.to_thread(calls_in, list(sample.traces.values()))
    if sample.too_large:
        notes.append(f"Left out, for having too many spans: {counted(len(sample.too_large), 'trace')}.")
    if not any(each.at >= window.start.timestamp() for call in calls for each in call.requests):
        if sample.failures:
            raise sample.failures[0]
        notes.insert(0, f"No trace of {service} matches from {window}.")
        return replace(await _services(server, window, " ".join(notes)), status="empty")
    notes += [f"Part of the time was not read. {error}" for error in sample.failures[:1]]
    calls = [replace(call, link=server.link) for call in calls]
    return await asyncio.to_thread(digest_calls, calls, search, window, notes)


async def _services(server: TraceServer, window: Window, opening: str) -> Result:
    if not (names := await services_in(server, window)):
        return Result(f"{opening} No service has traces.", status="empty")
    return Result(f"{opening} These have traces: {clip(', '.join(names), 1500)}", detail="\n".join(names))


async def _one_trace(server: TraceServer, id: str) -> Result:
    if not _TRACE_ID.fullmatch(id):
        raise ToolError("A trace's id is up to 32 hexadecimal digits.", "ERR_BAD_ARGUMENTS")
    if not (trace := await server.trace(id.zfill(32))):
        return Result(f"There is no trace {id}. It may not have been sampled, or may have expired.", status="empty")
    return replace(await asyncio.to_thread(digest_trace, trace), link=server.link.replace(TRACE_ID, id))
