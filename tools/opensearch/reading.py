"""One reading of a window: whole if it is small enough, and never silent about what it could not see."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass

from engine.language import Phrase, clauses
from tools.logs.naming import ServiceFilter, listed
from tools.logs.record import Batch
from tools.opensearch.census import take_census
from tools.opensearch.config import OpenSearchConfig
from tools.opensearch.crowd import read_crowd
from tools.opensearch.documents import Document, Reader, finished_and_open
from tools.opensearch.dsl import ANYTHING, Json, all_of, any_of, between, none_of, one_of
from tools.opensearch.mapping import Mapping
from tools.opensearch.names import Names
from tools.opensearch.narrowing import may_match
from tools.opensearch.server import Server
from tools.opensearch.shares import evenly
from tools.opensearch.timeline import Timeline
from tools.source import source_error
from tools.window import Window

SERVICE_KEYS = ("service", "service.name", "service_name", "app", "application")

NO_TIME = Phrase(
    "no time field is mapped as a date in {indices}. Set `fields.time`, or leave it out of `index`",
    "{indices} 中没有映射为日期的时间字段。请设置 `fields.time`，或将其排除在 `index` 之外",
)
NO_FIELD = Phrase(
    "no index has the searchable field {field}, which `{setting}` names",
    "没有任何索引含有 `{setting}` 指定的可搜索字段 {field}",
)
PARTIAL = Phrase("only part was searched: {why}", "只搜索了一部分：{why}")
NARROWED = Phrase(
    "of {total:,} lines, only the {count:,} that hold the query's words were searched",
    "共 {total:,} 行，只搜索了含有查询词的 {count:,} 行",
)


@dataclass
class Reading:
    server: Server
    reader: Reader
    config: OpenSearchConfig
    mapping: Mapping

    @classmethod
    async def begin(cls, server: Server, reader: Reader, config: OpenSearchConfig, names: Names) -> "Reading":
        """The mapping is asked for each time, since a new index may have new fields."""
        await server.require_indices()
        mapping = await asyncio.to_thread(Mapping, await server.field_caps("*"), names)
        for setting, fields in (("where", config.where), ("fields.time", config.fields.time)):
            if unknown := [field for field in fields if not mapping.named(field)]:
                raise source_error(server.name, NO_FIELD.both(field=unknown[0], setting=setting), "ERR_NO_FIELD")
        if not mapping.times:
            raise source_error(server.name, NO_TIME.both(indices=server.index), "ERR_NO_FIELD")
        return cls(server, reader, config, mapping)

    def timelines(self, window: Window) -> list[tuple[Timeline, Json]]:
        """Each with the query for its documents in the window. A document is dated by the first field that it has."""
        start, end = (int(moment.timestamp() * 1000) for moment in (window.start, window.end))
        where = [
            any_of(each.equals(value) for each in self.mapping.named(name)) for name, value in self.config.where.items()
        ]
        dated = list(self.mapping.times.values())
        return [
            (
                Timeline(self.server, self.reader, field, end - start, self.config.page_size),
                all_of(dated[place], none_of(dated[:place]), between(field, gte=start, lt=end + 1), *where),
            )
            for place, field in enumerate(self.mapping.times)
        ]

    async def batches(self, window: Window, service: str | None, pattern: str | None) -> AsyncGenerator[Batch, None]:
        wanted = ServiceFilter(service)
        found: list[tuple[Timeline, Json, int]] = []
        for timeline, dated in self.timelines(window):
            scope = await self._of_service(dated, service, wanted) if service else dated
            count = await self.server.count(scope)
            if pattern and count > self.config.max_lines and (words := may_match(pattern, self.mapping)):
                total, count = count, await self.server.count(scope := all_of(scope, words))
                yield Batch([], [NARROWED.both(total=total, count=count)])
            found += [(timeline, scope, count)] if count else []
        rooms = evenly([count for *_, count in found], self.config.max_lines)
        for (timeline, scope, count), room in zip(found, rooms, strict=True):
            whole = self._whole(timeline, scope) if count <= room else read_crowd(timeline, self.mapping, scope, room)
            async with aclosing(whole) as batches:
                async for batch in batches:
                    yield Batch(wanted.keep(batch.records), batch.notes, batch.unread)
        yield Batch([], wanted.notes())
        await self.require_whole()

    async def require_whole(self) -> None:
        undated = await self._undated()
        if doubts := [*undated, *self.server.doubts]:
            raise source_error(self.server.name, PARTIAL.both(why=clauses(*doubts)), "ERR_PARTIAL")

    async def _whole(self, timeline: Timeline, scope: Json) -> AsyncGenerator[Batch, None]:
        held: list[Document] = []
        async for page in timeline.pages(scope, 2 * self.config.max_lines):
            finished, held = await asyncio.to_thread(finished_and_open, held + page)
            yield Batch(await asyncio.to_thread(self.reader.records, finished))
        yield Batch(await asyncio.to_thread(self.reader.records, held))

    async def _of_service(self, scope: Json, service: str, wanted: ServiceFilter) -> Json:
        """Less the lines that are known to be another's. A line may name its service itself, whoever shipped it."""
        census = await take_census(self.server, self.mapping, scope, [ANYTHING])
        wanted.meet(*(each.name for each in census.services if each.name))
        names = [each for each in census.services if each.name]
        theirs = census.lines_of(others := [each for each in names if not wanted.wants(str(each.name))])
        # A name that no field has may be a syslog tag or a prefix.
        phrases = [service] if len(others) == len(names) else [f"{key} {service}" for key in SERVICE_KEYS]
        texts = self.mapping.of("message", "text")
        named = [field.has({"match_phrase": {field.name: phrase}}) for field in texts for phrase in phrases]
        return all_of(scope, any_of([none_of([theirs]), *named]))

    async def _undated(self) -> list[str]:
        """A range over a field that an index lacks finds nothing there, and is no error."""
        reply = await self.server.field_caps(",".join(self.mapping.times), with_unmapped=True)
        undated = set(reply["indices"])
        for types in reply["fields"].values():
            for type_ in types.keys() & {"date", "date_nanos"}:
                undated -= set(types[type_].get("indices") or reply["indices"])
        if not undated:
            return []
        by_index = {"indices": {"terms": {"field": "_index"}}}  # an empty one has no mapping yet, and hides nothing
        buckets = (await self.server.search(one_of("_index", undated), aggs=by_index))["aggregations"]["indices"][
            "buckets"
        ]
        return [NO_TIME.both(indices=listed([bucket["key"] for bucket in buckets]))] if buckets else []
