"""Grafana Loki, read newest first through `query_range`."""

import asyncio
import json
from collections.abc import AsyncGenerator, AsyncIterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from operator import attrgetter
from typing import Any

import re2

from engine.context import Context
from engine.patterns import regex_or_text
from engine.result import ToolError
from tools.health import Check
from tools.http import JsonClient
from tools.logs.config import LokiConfig
from tools.logs.levels import FAILURE_WORDS, level_named
from tools.logs.naming import listed, no_such_service, same_service
from tools.logs.parse import parse_entries
from tools.logs.record import Batch, Level, Record
from tools.logs.times import Clock
from tools.logs.wrappers import Entry, unwrap
from tools.services import service_of_pod
from tools.window import Window, stamp

SECOND = 10**9
MAX_HELD_LINES = 500

_FAILURES = rf'{FAILURE_WORDS}|crit|severe|warn|"level": ?[56]0'


@dataclass(frozen=True)
class _Line:
    nanoseconds: int
    stream: str
    text: str
    service: str = field(compare=False)
    level: Level | None = field(compare=False)


class Loki:
    def __init__(self, name: str, config: LokiConfig) -> None:
        self.name = name
        self.config = config
        tenant = {"X-Scope-OrgID": config.tenant} if config.tenant else {}
        url = config.url.partition("/loki/api/")[0]  # people have the push URL from their shipper's config
        self._client = JsonClient(name, config.model_copy(update={"url": url, "headers": config.headers | tenant}))

    def read(self, window: Window, context: Context, *, service: str | None = None) -> AsyncGenerator[Batch, None]:
        return self._read(self._selector(service), window, service)

    def read_matching(self, pattern: str, window: Window, *, service: str | None = None) -> AsyncGenerator[Batch, None]:
        return self._read(self._selector(service) + _line_filter(regex_or_text(pattern)), window, service)

    async def check(self) -> list[Check]:
        try:
            services = await self._services(Window.parse(None, None, default=timedelta(hours=1)))
        except ToolError as error:
            remedy = "Set `tenant`, or the credentials." if error.code == "ERR_FORBIDDEN" else "Check its `url`."
            return [Check.failure(self.name, error, remedy)]
        if not services:
            detail = f"no stream of the last hour has the label {self.config.service_label}"
            return [Check(self.name, "warning", detail, "Set `service_label` to the label that names your services.")]
        return [Check(self.name, "ok", f"logs of {listed(services)}")]

    async def close(self) -> None:
        await self._client.close()

    async def _read(self, query: str, window: Window, service: str | None) -> AsyncGenerator[Batch, None]:
        start, end = _nanoseconds(window.start), _nanoseconds(window.end) + 1
        held: list[_Line] = []
        found = False
        async for page, notes in self._pages(query, start, end):
            lines, found = page + held, found or bool(page)
            # The oldest lines may be the end of a stack trace that begins on the next page.
            held = [line for line in lines[:MAX_HELD_LINES] if line.nanoseconds < lines[0].nanoseconds + SECOND]
            yield Batch(await asyncio.to_thread(_parse, lines[len(held) :]), notes)
        doubt = None if found else await self._doubt(window, service)
        yield Batch(await asyncio.to_thread(_parse, held), [doubt] if doubt else [])

    async def _pages(self, query: str, start: int, end: int) -> AsyncIterator[tuple[list[_Line], list[str]]]:
        """Loki has no cursor. Each page ends at the oldest time of the one before, and the overlap is dropped."""
        overlap: set[_Line] = set()
        passes = {query: "only what speaks of a failure", query + _line_filter(_FAILURES): "nothing"}
        for asked, beyond in passes.items():
            count = 0
            while count < self.config.max_lines:
                page = await self._page(asked, start, end) if end > start else []
                fresh = [line for line in page if line not in overlap]
                yield fresh, []
                if len(page) < self.config.page_size:
                    return
                oldest = page[0].nanoseconds
                overlap = {line for line in page if line.nanoseconds == oldest}
                count, end = count + len(fresh), oldest + 1
                if page[-1].nanoseconds == oldest:
                    end = oldest
                    yield [], [f"{len(page):,} lines or more share the time {_stamp(oldest)}; any more were skipped"]
            yield [], [f"over {self.config.max_lines:,} lines; before {_stamp(end)} {beyond} was read"]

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
        matchers = [f"{name}={_quoted(value)}" for name, value in self.config.labels.items()]
        if service is None:
            names = ".+"
        else:
            names = f"(?i){re2.escape(service)}" + ("(-[a-z0-9]{6,10})?(-[a-z0-9]{5})?" if self._by_pod else "")
        return "{" + ", ".join([f"{self.config.service_label}=~{_quoted(names)}", *matchers]) + "}"

    @property
    def _by_pod(self) -> bool:
        return "pod" in self.config.service_label

    async def _services(self, window: Window) -> list[str]:
        span = {"start": str(_nanoseconds(window.start)), "end": str(_nanoseconds(window.end) + 1)}
        path = f"/loki/api/v1/label/{self.config.service_label}/values"
        reply = await self._client.request("GET", path, params=span)
        if not isinstance(reply, dict) or reply.get("status") != "success":
            raise self._not_loki()
        return sorted(map(str, reply.get("data") or []))

    async def _page(self, query: str, start: int, end: int) -> list[_Line]:
        """The newest lines before `end`, oldest first."""
        params = {"query": query, "start": start, "end": end, "limit": self.config.page_size, "direction": "backward"}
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
            # Loki guesses `detected_level` line by line, which would part a stack trace into several streams.
            identity = repr(sorted(item for item in labels.items() if item[0] not in ("detected_level", "level")))
            service = service_of_pod(labels.get(self.config.service_label, self.name))
            level = level_named(labels.get("level"))
            lines += [_Line(int(at), identity, text, service, level) for at, text, *_ in reversed(stream["values"])]
        return sorted(lines, key=attrgetter("nanoseconds"))

    def _not_loki(self) -> ToolError:
        return ToolError(f"{self.name}: the answer is not Loki's. Is the URL right?", "ERR_BAD_RESPONSE")


def _parse(lines: list[_Line]) -> list[Record]:
    clock = Clock(UTC)
    entries = (
        Entry(inner.text, line.nanoseconds / SECOND, line.service, inner.level or line.level, line.stream)
        for line in lines
        for inner in unwrap([line.text], clock)
    )
    return list(parse_entries(entries, "", clock))


def _line_filter(regex: str) -> str:
    return f" |~ {_quoted(f'(?i){regex}')}"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)  # LogQL's strings are Go's, which take JSON's escapes


def _nanoseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 10**6) * 1000


def _stamp(nanoseconds: int) -> str:
    return stamp(datetime.fromtimestamp(nanoseconds / SECOND, UTC))
