"""Samples the traces around an alert, for a diagnosis and for the map."""

import asyncio
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from statistics import median

from engine.language import Phrase
from engine.result import ToolError
from tools.diagnosis.health import FELT_DELAY, SLOWER
from tools.diagnosis.map.graph import CallGraph
from tools.diagnosis.map.nearness import Nearness
from tools.diagnosis.observations import Observations
from tools.diagnosis.observe.enquiry import Enquiry
from tools.diagnosis.words import listing
from tools.traces.breakdown import calls_in
from tools.traces.calls import TracedCall
from tools.traces.placing import Placing
from tools.traces.sampling import Sample, in_turns, settled, slices
from tools.traces.server import Search, TraceServer, services_in
from tools.traces.span import Trace
from tools.window import Window

SECONDS = 8  # the report waits for this
SLICES_BEFORE, SLICES_OF_TROUBLE, SLICES_SINCE = 6, 8, 6
TRACES_A_SLICE, RARE_TRACES_A_SLICE = 15, 5
MAX_ASKED, MAX_ASKED_FOR_MAP = 4, 50  # services. One's traces also hold all that it calls
ENOUGH = 20  # traces, for a service that is called to need no search of its own
MAX_REQUESTS = 10_000  # they are stored with the incident

_OUT_OF_TIME = Phrase(
    "{source}: only {count} traces came within {seconds} s", "{source}：{seconds} 秒内只取得 {count} 条链路"
)
_TOO_LARGE = Phrase(
    "{source}: traces with too many spans were not read ({count})", "{source}：{count} 条链路的 span 过多，未读取"
)
_NOT_READ = Phrase("{source}: the traces of {names} were not read", "{source}：未读取 {names} 的链路")
_NONE = Phrase("{source}: it has no trace of that time", "{source}：该时段没有链路")


class Survey:
    def __init__(self, name: str, server: TraceServer, seen: Observations, enquiry: Enquiry) -> None:
        self._name, self._server, self._seen, self._enquiry = name, server, seen, enquiry
        self._sample, self._placing = Sample(server), Placing(enquiry.directory)
        self._unread: set[str] = set()

    async def run(self) -> list[str]:
        """Returns what it could not check. The other sources can do without traces, so it raises nothing."""
        sample, placing, language, gaps = self._sample, self._placing, self._enquiry.context.language, []
        try:
            await asyncio.wait_for(self._ask(), SECONDS)
        except ToolError as error:
            sample.failures.append(error)
        except TimeoutError:
            gaps.append(_OUT_OF_TIME(language, source=self._name, count=len(sample.traces), seconds=SECONDS))
        calls = await asyncio.to_thread(calls_in, list(sample.traces.values()), placing.service, placing.peer)
        placing.draw(calls, self._seen.map)
        if not self._enquiry.for_map:
            self._seen.traces += self._nearest(calls)
        gaps += [str(error) for error in sample.failures[:1]]
        if sample.too_large:
            gaps.append(_TOO_LARGE(language, source=self._name, count=len(sample.too_large)))
        if self._unread:
            gaps.append(_NOT_READ(language, source=self._name, names=listing(sorted(self._unread))(language)))
        return gaps or ([] if sample.traces or self._enquiry.for_map else [_NONE(language, source=self._name)])

    async def _ask(self) -> None:
        enquiry, sample, component = self._enquiry, self._sample, self._placing.service
        left = await services_in(self._server, Window(enquiry.baseline.start, enquiry.window.end))
        is_any_near = any(component(name) in enquiry.nearness.path for name in left)
        for _ in range(MAX_ASKED_FOR_MAP if enquiry.for_map else MAX_ASKED):
            if not left or (sample.failures and not sample.traces):
                return
            service, is_first = min(left, key=self._priority()), not sample.traces
            await self._take(Search(service), TRACES_A_SLICE)
            if is_first and sample.traces and not enquiry.for_map:
                await self._seek_the_rare(service)
            graph = CallGraph(call for call, traces in sample.calls.items() if enquiry.for_map or traces >= ENOUGH)
            covered = {service, *graph.dependencies(service)}
            left = [name for name in left if name not in covered]
        unread = set(map(component, left))  # any of them may matter, if none is known to lie beneath the alert
        self._unread |= unread.intersection(enquiry.nearness.path) if is_any_near else unread

    async def _seek_the_rare(self, service: str) -> None:
        """An alert may be about one request in a hundred. Every slice is searched alike, so that they compare."""
        healthy_until = self._enquiry.baseline.end.timestamp()
        spans = (span for trace in self._sample.traces.values() for span in trace if span.service == service)
        usual = [span.seconds for span in spans if span.kind in ("server", "consumer") and span.start < healthy_until]
        await self._take(Search(service, failed=True), RARE_TRACES_A_SLICE)
        if usual:
            slow = math.ceil(1000 * (SLOWER * median(usual) + FELT_DELAY))
            await self._take(Search(service, min_ms=slow), RARE_TRACES_A_SLICE)

    async def _take(self, search: Search, each: int) -> None:
        await self._sample.take(search, self._slices(), each, partial(self._is_here, search.service))

    def _slices(self) -> list[Window]:
        window, baseline = settled(self._enquiry.window), self._enquiry.baseline
        if self._enquiry.for_map:
            return slices(Window(baseline.start, window.end), 2)
        alert = min(max(window.start, datetime.fromtimestamp(self._seen.at, UTC)), window.end)
        since = Window(alert, window.end if self._seen.later else alert)
        return in_turns(
            slices(since, SLICES_SINCE, finer_at_end=True),
            slices(Window(window.start, alert), SLICES_OF_TROUBLE, finer_at_end=True),
            slices(baseline, SLICES_BEFORE),
        )

    def _priority(self) -> Callable[[str], tuple[int, bool]]:
        """After those beneath the alert come its callers: only they can tell of calls that never arrived."""
        component = self._placing.service
        callers = {caller for caller, callee in self._sample.calls if component(callee) == self._seen.service}
        return lambda service: (self._enquiry.nearness.distance(component(service)), service not in callers)

    def _is_here(self, service: str, trace: Trace) -> bool:
        """One server may keep the traces of production and of staging."""
        labels, places = self._seen.labels, (span.place for span in trace if span.service == service)
        return any(all(labels.get(label, value) == value for label, value in place.items()) for place in places)

    def _nearest(self, calls: list[TracedCall]) -> Iterator[TracedCall]:
        near, room = Nearness.to(self._seen.service, self._seen.map), MAX_REQUESTS
        for call in sorted(calls, key=lambda call: (near.distance(call.service), -len(call.requests))):
            if (room := room - len(call.requests)) >= 0:
                requests = [each._replace(sought=each.id in self._sample.sought) for each in call.requests]
                yield replace(call, requests=requests, source=self._name, link=self._server.link)
            elif call.service in near.path or not self._seen.service:
                self._unread.add(call.service)
