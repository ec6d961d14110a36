"""Samples the traces around an alert, for a diagnosis and for the map."""

import asyncio
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from statistics import median

from engine.language import Phrase
from engine.result import ToolError
from tools.diagnosis.health import FELT_DELAY, SLOWER
from tools.diagnosis.map.graph import CallGraph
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
ENOUGH = 20  # requests, for a service that is called to need no search of its own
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
        self._calls: list[TracedCall] = []
        self._unread: list[str] = []
        self._has_sought = False

    async def run(self) -> list[str]:
        """Returns what it could not check. The other sources can do without traces, so it raises nothing."""
        sample, language, gaps = self._sample, self._enquiry.context.language, []
        try:
            await asyncio.wait_for(self._ask(), SECONDS)
        except ToolError as error:
            sample.failures.append(error)
        except TimeoutError:
            gaps.append(_OUT_OF_TIME(language, source=self._name, count=len(sample.traces), seconds=SECONDS))
            await self._digest()
        self._placing.draw(self._calls, self._seen.map)
        if not self._enquiry.for_map:
            self._seen.traces += self._nearest()
        gaps += [str(error) for error in sample.failures[:1]]
        if sample.too_large:
            gaps.append(_TOO_LARGE(language, source=self._name, count=len(sample.too_large)))
        if self._unread:
            gaps.append(_NOT_READ(language, source=self._name, names=listing(self._unread)(language)))
        return gaps or ([] if sample.traces or self._enquiry.for_map else [_NONE(language, source=self._name)])

    async def _ask(self) -> None:
        enquiry, sample = self._enquiry, self._sample
        left = await services_in(self._server, Window(enquiry.baseline.start, enquiry.window.end))
        asked: set[str] = set()
        for _ in range(MAX_ASKED_FOR_MAP if enquiry.for_map else MAX_ASKED):
            if not left or (sample.failures and not sample.traces):
                return
            service = min(left, key=partial(self._priority, self._graph()))
            await sample.take(Search(service), self._slices(), TRACES_A_SLICE, partial(self._is_here, service))
            await self._digest()
            if sample.traces and not (self._has_sought or enquiry.for_map):
                await self._seek_the_rare(service)
            asked.add(self._placing.service(service))
            covered = set(self._covered(asked))
            left = [name for name in left if name != service and self._placing.service(name) not in covered]
        near = {*enquiry.nearness.path} if self._seen.service else set(map(self._placing.service, left))
        self._unread += sorted(near.intersection(map(self._placing.service, left)))

    async def _seek_the_rare(self, service: str) -> None:
        """An alert may be about one request in a hundred. Every slice is searched alike, so that they compare."""
        calls = (call for call in self._calls if call.service == self._placing.service(service))
        usual = [each.took for call in calls for each in call.requests if each.at < self._seen.at - self._seen.lead]
        searches = [Search(service, failed=True)]
        if len(usual) > 1:
            searches.append(Search(service, min_ms=math.ceil(1000 * SLOWER * median(usual) + 1000 * FELT_DELAY)))
        self._has_sought = True
        for search in searches:
            await self._sample.take(search, self._slices(), RARE_TRACES_A_SLICE, partial(self._is_here, service))
        await self._digest()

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

    def _priority(self, graph: CallGraph, service: str) -> tuple[int, bool]:
        """After those beneath the alert come its callers: only they can tell of calls that never arrived."""
        name, subject = self._placing.service(service), self._seen.service or ""
        return self._enquiry.nearness.distance(name), name not in graph.callers(subject)

    def _is_here(self, service: str, trace: Trace) -> bool:
        """One server may keep the traces of production and of staging."""
        labels, places = self._seen.labels, (span.place for span in trace if span.service == service)
        return any(all(labels.get(label, value) == value for label, value in place.items()) for place in places)

    async def _digest(self) -> None:
        traces, placing = list(self._sample.traces.values()), self._placing
        self._calls = await asyncio.to_thread(calls_in, traces, placing.service, placing.peer)

    def _graph(self) -> CallGraph:
        return CallGraph((c.service, wait.callee) for c in self._calls for each in c.requests for wait in each.waits)

    def _covered(self, asked: set[str]) -> Iterator[str]:
        graph, requests = self._graph(), Counter[str]()
        for call in self._calls:
            requests[call.service] += sum(each.id not in self._sample.sought for each in call.requests)
        enough = 1 if self._enquiry.for_map else ENOUGH
        return (name for each in asked for name in graph.dependencies(each) if requests[name] >= enough)

    def _nearest(self) -> Iterator[TracedCall]:
        subject, graph, room = self._seen.service or "", self._graph(), MAX_REQUESTS
        near = {subject, *graph.dependencies(subject), *self._enquiry.nearness.path}
        for call in sorted(self._calls, key=lambda call: (call.service not in near, -len(call.requests))):
            if (room := room - len(call.requests)) >= 0:
                requests = [each._replace(sought=each.id in self._sample.sought) for each in call.requests]
                yield replace(call, requests=requests, source=self._name, link=self._server.link)
            elif call.service in near and call.service not in self._unread:
                self._unread.append(call.service)
