"""Fetches the documents that one field dates: all of them in pages, or some from each slice of the window."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from dataclasses import dataclass

from engine.language import Phrase
from tools.opensearch.documents import Document, Reader
from tools.opensearch.dsl import Json, all_of, between, none_of
from tools.opensearch.server import Server
from tools.opensearch.shares import evenly

MAX_IDS = 10_000  # in one clause
MAX_SLICES = 60
MAX_SAMPLE = 3000
MAX_PER_SLICE = 100  # the server's own limit
MIN_PER_SLICE = 5

GREW = Phrase("more lines came in than could be read", "新写入的日志超出了可读取的数量")


@dataclass(frozen=True)
class Slice:
    count: int
    first: float  # Unix seconds
    last: float
    documents: list[Document]  # its earliest


@dataclass(frozen=True)
class Timeline:
    server: Server
    reader: Reader
    field: str
    milliseconds: int  # the window's length
    page_size: int

    async def pages(self, query: Json, most: int) -> AsyncIterator[list[Document]]:
        """Oldest first, and never part of a millisecond. It stops within a page of `most`.

        Each page starts at the time where the last one ended, less the documents already read at that time. Unlike a
        scroll or a point in time, this is the same in both products, needs no further right, and leaves nothing open.
        """
        size, read = self.page_size, 0
        tied: list[Document] = []
        while True:
            rest = all_of(query, self._after(tied)) if tied else query
            reply, size = await self.server.fetch(
                rest, size, lambda size: self._earliest(size) | {"track_total_hits": False}
            )
            page = await asyncio.to_thread(self.reader.documents, reply["hits"]["hits"])
            read, documents = read + len(page), tied + page
            if len(page) < size or read > most:
                if len(page) == size:
                    self.server.doubts.append(GREW.both())
                yield documents
                return
            last = page[-1].milliseconds
            tied = [document for document in documents if document.milliseconds == last]
            yield [document for document in documents if document.milliseconds != last]

    async def slices(self, query: Json, most: int) -> tuple[list[Slice], list[Document]]:
        """About `most` documents, in runs so that a stack trace stays whole; and apart from them, the last of all."""
        length = self.milliseconds // max(1, min(MAX_SLICES, most // MIN_PER_SLICE)) + 1
        interval = {"field": self.field, "fixed_interval": f"{length}ms", "min_doc_count": 1}
        counted = await self.server.search(query, aggs={"slices": {"date_histogram": interval}})
        counts = [bucket["doc_count"] for bucket in counted["aggregations"]["slices"]["buckets"]]
        each = max(evenly(counts, min(most, MAX_SAMPLE)), default=1)  # a burst gets what the quiet slices leave

        def body(size: int) -> Json:
            ends = {end: {end: {"field": self.field}} for end in ("min", "max")}
            slices = {"date_histogram": interval, "aggs": ends | {"earliest": {"top_hits": self._earliest(size)}}}
            return {"size": 1, "sort": [self._by_time("desc")], "aggs": {"slices": slices}}

        reply, _ = await self.server.fetch(query, min(each, MAX_PER_SLICE), body)
        slices = await asyncio.to_thread(list, map(self._slice, reply["aggregations"]["slices"]["buckets"]))
        return slices, self.reader.documents(reply["hits"]["hits"])

    def _slice(self, bucket: Json) -> Slice:
        documents = self.reader.documents(bucket["earliest"]["hits"]["hits"])
        starts = [place for place, document in enumerate(documents) if document.begins_a_record]
        if starts and len(starts) < len(documents) < bucket["doc_count"]:  # its last record may go on
            documents = documents[: starts[-1] or None]
        return Slice(bucket["doc_count"], bucket["min"]["value"] / 1000, bucket["max"]["value"] / 1000, documents)

    def _earliest(self, size: int) -> Json:
        return {"size": size, "sort": [self._by_time("asc"), "_doc"]}

    def _by_time(self, order: str) -> Json:
        return {self.field: {"order": order, "unmapped_type": "date", "numeric_type": "date"}}

    def _after(self, tied: list[Document]) -> Json:
        ids: dict[str, list[str]] = defaultdict(list)
        for index, id_ in (document.key for document in tied):
            ids[index].append(id_)
        read = (
            all_of({"term": {"_index": index}}, {"ids": {"values": values[start : start + MAX_IDS]}})
            for index, values in ids.items()
            for start in range(0, len(values), MAX_IDS)
        )
        return all_of(between(self.field, gte=tied[0].milliseconds), none_of(read))
