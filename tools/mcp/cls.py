"""Tencent Cloud CLS as a log source, read through its MCP server with no model."""

import asyncio
import json
import math
import re
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterator, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from itertools import chain, pairwise
from typing import Any

from engine.context import Context
from engine.language import Phrase, reworded
from engine.result import ToolError
from engine.text import clip, one_line
from tools import workers
from tools.health import Check
from tools.logs.carried import records_of, size_of
from tools.logs.entry import Entry
from tools.logs.naming import same_service
from tools.logs.record import Batch, Record
from tools.mcp.config import ClsConfig
from tools.mcp.hub import McpHub
from tools.services import service_of_pod
from tools.source import source_error
from tools.window import Window

PAGE_SIZE = 1000  # the most that CLS gives
SLICES = 10
MAX_REQUESTS = 120

_TOPIC_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_PLAIN_PHRASE = re.compile(r"\w[\w .:/=-]*")
_FAILURE_WORDS = ("error", "fatal", "panic", "exception", "failed", "timeout", "refused", "错误", "异常", "失败")
_SERVICE_FIELDS = ("service", "app", "__TAG__.pod_name", "__TAG__.container_name")

Hit = dict[str, Any]

CHECK_SERVER = Phrase(
    "Check server, region and topics, and the server's TENCENTCLOUD_SECRET_ID and _KEY.",
    "请检查 server、region 和 topics，以及该服务器的 TENCENTCLOUD_SECRET_ID 和 _KEY。",
)
CUTS = Phrase("the server cuts its answers", "服务器会截断响应")
REMOVE_LIMIT = Phrase("Remove MAX_LENGTH from env.", "请从 env 中删除 MAX_LENGTH。")
NO_LOGS = Phrase("{topic} has no logs in the last hour", "{topic} 最近一小时没有日志")
CHECK_QUERY = Phrase("Check query.", "请检查 query。")
NO_FIELD = Phrase("{topic} has no field {field}", "{topic} 没有字段 {field}")
SET_FIELD = Phrase("Set service_field to one of {fields}.", "请把 service_field 设为以下之一：{fields}。")
HAS_LOGS = Phrase("{topic} has recent logs", "{topic} 有近期日志")
CUT_SHORT = Phrase(
    "the answer is cut before its first record: remove MAX_LENGTH", "响应在第一条记录之前就被截断：请删除 MAX_LENGTH"
)
NOT_JSON = Phrase("the answer is not JSON", "响应不是 JSON")
NO_RECORDS = Phrase(
    "the answer holds no log records. query may not hold SQL, and the server must be 1.0 or later",
    "响应中没有日志记录。query 不能包含 SQL，且服务器须为 1.0 或更高版本",
)
NO_TOPIC = Phrase("{region} has no topic {topic}", "{region} 没有日志主题 {topic}")
SEVERAL_TOPICS = Phrase(
    "{region} has several topics named {topic}; give an id: {ids}",
    "{region} 有多个名为 {topic} 的日志主题，请指定 ID：{ids}",
)


@dataclass(frozen=True)
class _Page:
    topic: str
    start: int  # milliseconds
    end: int  # not included
    offset: int = 0
    is_slice: bool = False

    def slices(self, count: int) -> "list[_Page]":
        """Newest first."""
        edges = sorted({self.start + (self.end - self.start) * n // count for n in range(count + 1)}, reverse=True)
        return [_Page(self.topic, start, end, is_slice=True) for end, start in pairwise(edges)]


@dataclass
class _Sweep:
    is_whole: bool = False
    was_cut: bool = False
    seen: set[int] = field(default_factory=set)

    def unseen(self, hits: list[Hit]) -> list[Hit]:
        """Pages overlap when logs arrive between them, and the search repeats some of the sample."""
        marks = [hash(tuple(map(str, hit.values()))) for hit in hits]
        fresh = [hit for hit, mark in zip(hits, marks, strict=True) if mark not in self.seen]
        self.seen.update(marks)
        return fresh


class ClsLogs:
    def __init__(self, name: str, config: ClsConfig, hub: McpHub) -> None:
        self.name = name
        self.config = config
        self._hub = hub
        self._topic_ids: dict[str, str] = {}

    def read(self, window: Window, context: Context, *, service: str | None = None) -> AsyncGenerator[Batch, None]:
        return self._read(window, service, _FAILURE_WORDS)

    def read_matching(self, pattern: str, window: Window, *, service: str | None = None) -> AsyncGenerator[Batch, None]:
        # CLS searches by word and knows no regular expressions, so it can only be asked for plain phrases.
        phrases = [phrase for phrase in pattern.split("|") if _PLAIN_PHRASE.fullmatch(phrase)]
        return self._read(window, service, phrases or _FAILURE_WORDS)

    async def check(self) -> list[Check]:
        checks = []
        for page in self._pages(Window.parse(None, None, default=timedelta(hours=1))):
            try:
                hits, is_cut = await self._search(page, self.config.query)
            except ToolError as error:
                return [Check.failure(self.name, error, CHECK_SERVER.both())]
            wanted = self.config.service_field
            if is_cut:
                checks.append(Check(self.name, "warning", CUTS.both(), REMOVE_LIMIT.both()))
            elif not hits:
                checks.append(Check(self.name, "warning", NO_LOGS.both(topic=page.topic), CHECK_QUERY.both()))
            elif wanted and not any(wanted in _fields(hit) for hit in hits):
                remedy = SET_FIELD.both(fields=clip(", ".join(_fields(hits[0])), 300))
                checks.append(Check(self.name, "warning", NO_FIELD.both(topic=page.topic, field=wanted), remedy))
            else:
                checks.append(Check(self.name, "ok", HAS_LOGS.both(topic=page.topic)))
        return checks

    async def close(self) -> None:
        """The connection is the hub's."""

    async def _read(self, window: Window, service: str | None, sought: Sequence[str]) -> AsyncGenerator[Batch, None]:
        """All of the window if it fits the limit. If not, a sample, and then a search for what the sample may miss."""
        query, sweep, services = self.config.query, _Sweep(), set[str]()
        if service and self.config.service_field:
            query = _both(query, f"{self.config.service_field}:{_quoted(service)}")
        async for hits, page in self._sweep(window, query, sweep):
            records = await self._records(hits, page, service)
            services.update(record.service for record in records)
            yield Batch(records)
        if sweep.is_whole:
            return
        advice = "Remove MAX_LENGTH from the server's env" if sweep.was_cut else "Ask for less time or one service"
        note = f"only a sample of {len(sweep.seen):,} records was read, so counts are too low. {advice}"
        yield Batch([], [note], services)
        try:
            async for hits, page in self._sweep(window, _both(query, " OR ".join(map(_quoted, sought))), sweep):
                yield Batch(await self._records(hits, page, service))
        except ToolError as error:  # as when the topic has no full-text index
            yield Batch([], [f"{error} (while searching beyond the sample)"])

    async def _sweep(self, window: Window, query: str, sweep: _Sweep) -> AsyncIterator[tuple[list[Hit], _Page]]:
        """A busy topic is cut into slices of time that take turns, so that the limit thins all of the window."""
        waiting, count = deque(self._pages(window)), 0
        slices = min(SLICES, math.ceil(self.config.max_records / PAGE_SIZE / len(waiting)))
        for _ in range(MAX_REQUESTS):
            if not waiting or count >= self.config.max_records:
                break
            page = waiting.popleft()
            hits, is_cut = await self._search(page, query)
            has_more, sweep.was_cut = is_cut or len(hits) >= PAGE_SIZE, sweep.was_cut or is_cut
            if has_more and not page.is_slice:
                waiting += page.slices(slices)
                continue
            if has_more:
                waiting.append(replace(page, offset=page.offset + len(hits)))
            count += len(hits)
            yield sweep.unseen([hit for hit in hits if page.start <= hit["Time"] < page.end]), page
        sweep.is_whole = not waiting

    def _pages(self, window: Window) -> list[_Page]:
        start, end = (round(moment.timestamp() * 1000) for moment in (window.start, window.end))
        return [_Page(topic, start, end + 1) for topic in self.config.topics]

    async def _search(self, page: _Page, query: str) -> tuple[list[Hit], bool]:
        """The hits, and whether the server cut its answer short."""
        span = {"TopicId": await self._topic_id(page.topic), "From": page.start, "To": page.end}
        text = await self._call("SearchLog", **span, Query=query, Sort="desc", Limit=PAGE_SIZE, Offset=page.offset)
        hits, is_cut = await asyncio.to_thread(_hits_in, text)
        if is_cut and not hits:
            raise source_error(self.name, (CUT_SHORT if text.startswith("[") else NOT_JSON).both(), "ERR_BAD_RESPONSE")
        if not all(isinstance(hit, dict) and isinstance(hit.get("Time"), int) for hit in hits):
            raise source_error(self.name, NO_RECORDS.both(), "ERR_BAD_RESPONSE")
        return hits, is_cut

    async def _topic_id(self, topic: str) -> str:
        if _TOPIC_ID.fullmatch(topic):
            return topic
        if topic not in self._topic_ids:
            text = await self._call("GetTopicInfoByName", searchText=topic, preciseSearch=True, bizType=0)
            ids = [found["TopicId"] for found in _object_in(text).get("Topics") or () if found["TopicName"] == topic]
            if len(ids) != 1:
                fault = SEVERAL_TOPICS if ids else NO_TOPIC
                cause = fault.both(region=self.config.region, topic=topic, ids=", ".join(ids))
                raise source_error(self.name, cause, "ERR_NOT_FOUND")
            self._topic_ids[topic] = ids[0]
        return self._topic_ids[topic]

    async def _call(self, tool: str, **arguments: object) -> str:
        try:
            return await self._hub.server(self.config.server).read(tool, {"Region": self.config.region, **arguments})
        except ToolError as error:
            raise source_error(self.name, reworded(error, self._reason_in), error.code) from None

    def _reason_in(self, error: str) -> str:
        """The server reports a failure as JSON, most of which is its own stack."""
        said = error.removeprefix(f"{self.config.server}: ")
        return clip(one_line(str(_object_in(said).get("message") or said)), 300)

    async def _records(self, hits: list[Hit], page: _Page, service: str | None) -> list[Record]:
        ordered = sorted(hits, key=lambda hit: (hit["Time"], hit.get("PkgLogId") or 0))
        entries = await asyncio.to_thread(list, chain.from_iterable(map(self._entries, ordered)))
        unnamed = self.name if _TOPIC_ID.fullmatch(page.topic) else page.topic
        records = await workers.run(records_of, entries, unnamed, size=size_of(entries))
        return [record for record in records if service is None or same_service(service, record.service)]

    def _entries(self, hit: Hit) -> Iterator[Entry]:
        """A collector either sends each line whole, as `__CONTENT__`, or has already split it into fields."""
        fields = _fields(hit)
        names = [self.config.service_field] if self.config.service_field else _SERVICE_FIELDS
        service = next((service_of_pod(str(fields[name])) for name in names if fields.get(name)), None)
        own = {name: value for name, value in fields.items() if not name.startswith("__") and name not in names}
        text = str(fields.get("__CONTENT__") or json.dumps(own, ensure_ascii=False))
        stream = f"{hit.get('Source')} {hit.get('FileName')} {service}"
        for line in text.splitlines():
            yield Entry(line, hit["Time"] / 1000, service, None, stream)


def _both(query: str, other: str) -> str:
    return other if query.strip() in ("", "*") else f"({query}) AND ({other})"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _hits_in(text: str) -> tuple[list[Hit], bool]:
    """With `MAX_LENGTH` set, the server cuts its JSON anywhere. The hits before the cut are kept."""
    try:
        whole = json.loads(text or "null")
        return whole if isinstance(whole, list) else [whole] if whole else [], False
    except ValueError:
        hits, decoder, at = [], json.JSONDecoder(), 0
        while (at := text.find("{", at)) >= 0:
            try:
                hit, at = decoder.raw_decode(text, at)
            except ValueError:
                break
            hits.append(hit)
        return hits, True


def _fields(hit: Hit) -> dict[str, Any]:
    fields = _object_in(hit.get("LogJson") or "")
    tags = fields.pop("__TAG__", None)
    return fields | {f"__TAG__.{name}": value for name, value in tags.items()} if isinstance(tags, dict) else fields


def _object_in(text: str) -> dict[str, Any]:
    try:
        parsed = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return parsed if isinstance(parsed, dict) else {}
