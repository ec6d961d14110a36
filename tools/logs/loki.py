"""Grafana Loki, read newest first through `query_range`."""

import asyncio
import re
from collections.abc import AsyncGenerator, AsyncIterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from operator import attrgetter
from typing import Any

import re2

from engine.context import Context
from engine.language import Phrase, clauses
from engine.patterns import regex_or_text
from engine.result import ToolError
from tools import workers
from tools.health import Check
from tools.http import JsonClient
from tools.logs import otlp
from tools.logs.carried import records_of, size_of
from tools.logs.config import LokiConfig
from tools.logs.entry import Details, Entry
from tools.logs.formats import formats_of
from tools.logs.legibility import SAMPLE_LINES, Legibility
from tools.logs.levels import FAILURE_WORDS, level_named
from tools.logs.logql import narrowed, quoted
from tools.logs.naming import listed, no_such_service, same_service
from tools.logs.record import Batch, Level, Record
from tools.services import service_of_pod
from tools.source import source_error
from tools.window import Window, stamp

SECOND = 10**9
MAX_HELD_LINES = 500

_FAILURES = rf'{FAILURE_WORDS}|crit|severe|warn|"level": ?[56]0'
# Structured metadata comes back among a stream's labels, though it differs from line to line.
_OF_ONE_LINE = re.compile(r"(?:detected_)?level|(?:severity|exception)_.*|(?:trace|span)_id|flags|observed_timestamp")
_OF_THE_SENDER = re.compile(
    r"(?:service|telemetry|process|os|host|k8s|container|cloud|scope|severity)_.*|observed_.*|flags|detected_level"
)

NOT_LOKI = Phrase("the answer is not Loki's. Is the URL right?", "响应并非来自 Loki。URL 是否正确？")
SET_TENANT = Phrase("Set `tenant`, or the credentials.", "请设置 `tenant` 或凭据。")
CHECK_URL = Phrase("Check its `url`.", "请检查 `url`。")
NO_STREAM = Phrase("no stream of the last hour has the label {label}", "最近一小时没有任何日志流带有标签 {label}")
SET_LABEL = Phrase(
    "Set `service_label` to the label that names your services.", "请把 `service_label` 设为表示服务名的标签。"
)
LOGS_OF = Phrase("logs of {services}", "有这些服务的日志：{services}")


@dataclass(frozen=True)
class _Line:
    nanoseconds: int
    stream: str
    text: str
    service: str = field(compare=False)
    level: Level | None = field(compare=False)
    details: Details | None

    def entry(self) -> Entry:
        return Entry(self.text, self.nanoseconds / SECOND, self.service, self.level, self.stream, self.details)


@dataclass
class _Place:
    """How far back a query has been read."""

    end: int
    overlap: frozenset[_Line] = frozenset()
    is_at_start: bool = False


class Loki:
    def __init__(self, name: str, config: LokiConfig) -> None:
        self.name = name
        self.config = config
        self._formats = formats_of(config.formats)
        tenant = {"X-Scope-OrgID": config.tenant} if config.tenant else {}
        url = config.url.partition("/loki/api/")[0]  # people have the push URL from their shipper's config
        self._client = JsonClient(name, config.model_copy(update={"url": url, "headers": config.headers | tenant}))

    def read(self, window: Window, context: Context, *, service: str | None = None) -> AsyncGenerator[Batch, None]:
        return self._read([self._selector(service)], window, service)

    def read_matching(self, pattern: str, window: Window, *, service: str | None = None) -> AsyncGenerator[Batch, None]:
        return self._read(narrowed(self._selector(service), regex_or_text(pattern)), window, service)

    async def check(self) -> list[Check]:
        hour = Window.parse(None, None, default=timedelta(hours=1))
        try:
            services = await self._services(hour)
            limit = min(SAMPLE_LINES, self.config.page_size)
            sample = await self._page(self._selector(None), *_span(hour), limit) if services else []
        except ToolError as error:
            remedy = SET_TENANT if error.code == "ERR_FORBIDDEN" else CHECK_URL
            return [Check.failure(self.name, error, remedy.both())]
        if not services:
            detail = NO_STREAM.both(label=self.config.service_label)
            return [Check(self.name, "warning", detail, SET_LABEL.both())]
        legibility = Legibility().add(await self._parse(sample))
        return [Check(self.name, "ok", clauses(LOGS_OF.both(services=listed(services)), *legibility.said()))]

    async def close(self) -> None:
        await self._client.close()

    async def _read(self, queries: list[str], window: Window, service: str | None) -> AsyncGenerator[Batch, None]:
        services: set[str] = set()
        for query in queries:
            held: list[_Line] = []
            async for page, notes in self._pages(query, *_span(window)):
                # The oldest lines may be the end of a stack trace that begins on the next page.
                lines = sorted(page + held, key=attrgetter("nanoseconds"))
                held = [line for line in lines[:MAX_HELD_LINES] if line.nanoseconds < lines[0].nanoseconds + SECOND]
                services.update(line.service for line in page)
                # Each note is of a limit, past which any of these may have had more to say.
                yield Batch(await self._parse(lines[len(held) :]), notes, set(services) if notes else set())
            yield Batch(await self._parse(held))
        if not services and (doubt := await self._doubt(window, service)):
            yield Batch([], [doubt])

    async def _pages(self, query: str, start: int, end: int) -> AsyncIterator[tuple[list[_Line], list[str]]]:
        """The newest lines up to the limit, and beyond it those that speak of a failure."""
        place = _Place(end)
        async for page in self._pages_back(query, start, place):
            yield page
        if place.is_at_start:
            return
        over = f"over {self.config.max_lines:,} lines; before"
        yield [], [f"{over} {_stamp(place.end)} only what speaks of a failure was read"]
        for failures in narrowed(query, _FAILURES):
            further = replace(place)
            async for page in self._pages_back(failures, start, further):
                yield page
            if not further.is_at_start:
                yield [], [f"{over} {_stamp(further.end)} not even that was all read"]

    async def _pages_back(self, query: str, start: int, place: _Place) -> AsyncIterator[tuple[list[_Line], list[str]]]:
        """Loki has no cursor. Each page ends at the oldest time of the one before, and the overlap is dropped."""
        count, size = 0, self.config.page_size
        while count < self.config.max_lines:
            page = await self._page(query, start, place.end, size) if place.end > start else []
            fresh = [line for line in page if line not in place.overlap]
            yield fresh, []
            if len(page) < size:
                place.is_at_start = True
                return
            oldest = page[0].nanoseconds
            place.overlap = frozenset(line for line in page if line.nanoseconds == oldest)
            count, place.end = count + len(fresh), oldest + 1
            if page[-1].nanoseconds == oldest:
                place.end = oldest
                yield [], [f"{len(page):,} lines or more share the time {_stamp(oldest)}; any more were skipped"]

    async def _doubt(self, window: Window, service: str | None) -> str | None:
        """Why nothing was found, if the reason may be a wrong name."""
        try:
            services = await self._services(window)
        except ToolError:
            return None  # the search itself was answered, and this is only a hint
        if not services:
            return f"no stream in that time has the label {self.config.service_label}; check `service_label`"
        if service and not any(same_service(service, name) for name in services):
            return no_such_service(service, services)
        return None

    def _selector(self, service: str | None) -> str:
        matchers = [f"{name}={quoted(value)}" for name, value in self.config.labels.items()]
        if service is None:
            names = ".+"
        else:
            names = f"(?i){re2.escape(service)}" + ("(-[a-z0-9]{6,10})?(-[a-z0-9]{5})?" if self._by_pod else "")
        return "{" + ", ".join([f"{self.config.service_label}=~{quoted(names)}", *matchers]) + "}"

    @property
    def _by_pod(self) -> bool:
        return "pod" in self.config.service_label

    async def _services(self, window: Window) -> list[str]:
        start, end = _span(window)
        path = f"/loki/api/v1/label/{self.config.service_label}/values"
        reply = await self._client.request("GET", path, params={"start": str(start), "end": str(end)})
        if not isinstance(reply, dict) or reply.get("status") != "success":
            raise self._not_loki()
        return sorted(map(str, reply.get("data") or []))

    async def _page(self, query: str, start: int, end: int, limit: int) -> list[_Line]:
        """The newest lines before `end`, oldest first."""
        params = {"query": query, "start": start, "end": end, "limit": limit, "direction": "backward"}
        reply = await self._client.request(
            "GET", "/loki/api/v1/query_range", params={name: str(value) for name, value in params.items()}
        )
        try:
            return await asyncio.to_thread(self._lines, reply["data"]["result"])
        except (KeyError, TypeError, ValueError, AttributeError):
            raise self._not_loki() from None

    def _lines(self, streams: list[dict[str, Any]]) -> list[_Line]:
        lines = []
        for stream in streams:
            labels = stream["stream"]
            identity = repr(sorted(item for item in labels.items() if not _OF_ONE_LINE.fullmatch(item[0])))
            service = service_of_pod(labels.get(self.config.service_label, self.name))
            severity = otlp.level_of(labels.get("severity_text"), labels.get("severity_number"))
            level = severity or level_named(labels.get("level"))
            is_whole = severity or not labels.keys().isdisjoint(otlp.EXCEPTION)
            told = {name: value for name, value in labels.items() if not _OF_THE_SENDER.fullmatch(name)}
            details = otlp.details_of(told) if is_whole else None
            detected = labels.get("detected_level", "")
            for at, text, *_ in reversed(stream["values"]):
                lines.append(_Line(int(at), identity, text, service, level or _detected(detected, text), details))
        return sorted(lines, key=attrgetter("nanoseconds"))

    def _not_loki(self) -> ToolError:
        return source_error(self.name, NOT_LOKI.both(), "ERR_BAD_RESPONSE")

    async def _parse(self, lines: list[_Line]) -> list[Record]:
        entries = await asyncio.to_thread(list, map(_Line.entry, lines))
        return await workers.run(records_of, entries, "", self._formats, size=size_of(entries)) if entries else []


def _detected(name: str, text: str) -> Level | None:
    """Loki takes it from a record's severity, or else from a word in the line, which we judge better: `errors=0`."""
    return None if name[:3].lower() in text.lower() else level_named(name)


def _span(window: Window) -> tuple[int, int]:
    return _nanoseconds(window.start), _nanoseconds(window.end) + 1


def _nanoseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 10**6) * 1000


def _stamp(nanoseconds: int) -> str:
    return stamp(datetime.fromtimestamp(nanoseconds / SECOND, UTC))
