"""OpenSearch or Elasticsearch as a log source."""

import asyncio
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, contextmanager
from datetime import timedelta

from engine.context import Context
from engine.language import Phrase, clauses
from engine.result import ToolError
from tools.health import Check
from tools.http import JsonClient
from tools.logs.formats import formats_of
from tools.logs.legibility import SAMPLE_LINES, Legibility
from tools.logs.naming import listed
from tools.logs.record import Batch
from tools.opensearch.census import take_census
from tools.opensearch.config import OpenSearchConfig
from tools.opensearch.documents import Document, Reader
from tools.opensearch.dsl import ANYTHING
from tools.opensearch.names import Names
from tools.opensearch.reading import NO_FIELD, Reading
from tools.opensearch.server import NOT_OPENSEARCH, Server
from tools.source import source_error
from tools.window import Window

CHECK_URL = Phrase(
    "Check its `url`, and `ca_file` for a private authority.", "请检查 `url`；私有 CA 需设置 `ca_file`。"
)
SET_INDEX = Phrase("Set `index` to those that hold your logs.", "请把 `index` 设为存放日志的索引。")
CHECK_FIELDS = Phrase("Compare `fields` and `where` with a document.", "请对照一条文档检查 `fields` 和 `where`。")
REMEDIES = {
    "ERR_FORBIDDEN": Phrase(
        "Set `username` and `password`, or `api_key`, with the right to read `index`.",
        "请设置有权读取 `index` 的 `username` 和 `password`，或 `api_key`。",
    ),
    "ERR_NO_INDEX": SET_INDEX,
    "ERR_NO_FIELD": CHECK_FIELDS,
    "ERR_PARTIAL": Phrase("Check the health of those indices.", "请检查这些索引的健康状况。"),
}
NO_LINES = Phrase("{index} has no line of the last hour", "{index} 中没有最近一小时的日志")
LOGS_OF = Phrase("{count:,} lines in the last hour, of {services}", "最近一小时有 {count:,} 行日志，来自 {services}")
NO_MESSAGE = Phrase("most documents have no known field for the message", "多数文档没有已知的消息字段")
NO_SERVICE = Phrase("most documents have no known field for the service", "多数文档没有已知的服务名字段")
SET_FIELD = Phrase("Name it under `fields`.", "请在 `fields` 下指定该字段。")


class OpenSearch:
    def __init__(self, name: str, config: OpenSearchConfig) -> None:
        self.name = name
        self.config = config
        self._names = Names(config.fields)
        self._reader = Reader(self._names, formats_of(config.formats), name)
        self._client = JsonClient(name, config.model_copy(update={"headers": config.headers | config.authorization}))

    def read(self, window: Window, context: Context, *, service: str | None = None) -> AsyncGenerator[Batch, None]:
        return self._read(window, service, None)

    def read_matching(self, pattern: str, window: Window, *, service: str | None = None) -> AsyncGenerator[Batch, None]:
        return self._read(window, service, pattern)

    async def check(self) -> list[Check]:
        try:
            with self._expecting_opensearch():
                return [await self._check(await self._begin())]
        except ToolError as error:
            return [Check.failure(self.name, error, REMEDIES.get(error.code, CHECK_URL).both())]

    async def close(self) -> None:
        await self._client.close()

    async def _begin(self) -> Reading:
        return await Reading.begin(Server(self.name, self.config, self._client), self._reader, self.config, self._names)

    async def _read(self, window: Window, service: str | None, pattern: str | None) -> AsyncGenerator[Batch, None]:
        with self._expecting_opensearch():
            async with aclosing((await self._begin()).batches(window, service, pattern)) as batches:
                async for batch in batches:
                    yield batch

    async def _check(self, reading: Reading) -> Check:
        count, services = 0, set[str]()
        documents: list[Document] = []
        for timeline, scope in reading.timelines(Window.parse(None, None, default=timedelta(hours=1))):
            census = await take_census(reading.server, reading.mapping, scope, [ANYTHING])
            if lines := sum(census.totals):
                count, services = count + lines, services | {each.name for each in census.services if each.name}
                slices, _ = await timeline.slices(scope, SAMPLE_LINES)
                documents += [document for each in slices for document in each.documents]
        await reading.require_whole()
        if unknown := [field for field in self._names.own if not reading.mapping.named(field)]:
            return Check(self.name, "warning", NO_FIELD.both(field=unknown[0], setting="fields"), CHECK_FIELDS.both())
        if not documents:
            return Check(self.name, "warning", NO_LINES.both(index=reading.server.index), SET_INDEX.both())
        records = await asyncio.to_thread(self._reader.records, documents)
        services |= {record.service for record in records}
        detail = clauses(LOGS_OF.both(count=count, services=listed(services)), *Legibility().add(records).said())
        if sum(not document.field for document in documents) > len(documents) / 2:
            return Check(self.name, "warning", clauses(detail, NO_MESSAGE.both()), SET_FIELD.both())
        if sum(record.service == self.name for record in records) > len(records) / 2:
            return Check(self.name, "warning", clauses(detail, NO_SERVICE.both()), SET_FIELD.both())
        return Check(self.name, "ok", detail)

    @contextmanager
    def _expecting_opensearch(self) -> Iterator[None]:
        try:
            yield
        except (KeyError, TypeError, AttributeError) as error:
            raise source_error(self.name, NOT_OPENSEARCH.both(), "ERR_BAD_RESPONSE") from error
