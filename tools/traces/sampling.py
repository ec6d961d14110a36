"""Takes a sample of traces. A server returns only its newest or its first few, so time is asked about in slices."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import chain, pairwise, zip_longest

from engine.result import ToolError
from tools.traces.server import Search, TraceServer
from tools.traces.span import Trace
from tools.window import Window

EXPORT_DELAY = timedelta(seconds=6)  # SDKs send their spans every 5 s, so newer traces are still incomplete
SEARCHES_AT_ONCE = 4
MAX_SPANS = 100_000  # of one sample
MAX_TRACE_SPANS = 5000


def settled(window: Window) -> Window:
    return Window(window.start, max(window.start, min(window.end, datetime.now(UTC) - EXPORT_DELAY)))


def slices(window: Window, count: int, *, finer_at_end: bool = False) -> list[Window]:
    """The newest first."""
    edges = [window.end - window.length * (n / count) ** (2 if finer_at_end else 1) for n in range(count + 1)]
    return [Window(start, end) for end, start in pairwise(edges) if start < end]


def in_turns(*parts: Sequence[Window]) -> list[Window]:
    """So that a sample which is cut short still has some of each."""
    return list(filter(None, chain(*zip_longest(*parts))))


@dataclass
class Sample:
    """It keeps what it has if it is cancelled, or if some searches fail."""

    server: TraceServer
    traces: dict[str, Trace] = field(default_factory=dict)  # by id
    sought: set[str] = field(default_factory=set)  # the ids of those that came only for being failed or slow
    calls: Counter[tuple[str, str]] = field(default_factory=Counter)  # between services, in how many of the others
    failures: list[ToolError] = field(default_factory=list)
    too_large: set[str] = field(default_factory=set)  # the ids of those that were left out
    _spans: int = 0

    async def take(
        self, search: Search, windows: Sequence[Window], each: int, wanted: Callable[[Trace], bool] = bool
    ) -> None:
        waiting = iter(windows)

        async def work() -> None:
            for window in waiting:
                try:
                    found = await self.server.search(search, window, each)
                except ToolError as error:
                    self.failures.append(error)
                else:
                    self._keep([trace for trace in found[:each] if search.is_met_by(trace) and wanted(trace)], search)

        await asyncio.gather(*(work() for _ in range(SEARCHES_AT_ONCE)))

    def _keep(self, traces: list[Trace], search: Search) -> None:
        for trace in traces:
            if (id := trace[0].trace) in self.traces:
                continue
            if len(trace) > MAX_TRACE_SPANS or self._spans + len(trace) > MAX_SPANS:
                self.too_large.add(id)
            else:
                self.traces[id] = trace
                if search.failed or search.min_ms:
                    self.sought.add(id)
                else:
                    self.calls.update(_calls_in(trace))
                self._spans += len(trace)


def _calls_in(trace: Trace) -> set[tuple[str, str]]:
    services = {span.id: span.service for span in trace}
    calls = {(services.get(span.parent, span.service), span.service) for span in trace}
    return {(caller, callee) for caller, callee in calls if caller != callee}
