"""The two requests that are made, which both products answer alike: `_field_caps` and `_search`."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from engine.language import Phrase
from engine.result import ToolError
from engine.text import clip, one_line
from tools.http import HttpStatusError, JsonClient
from tools.opensearch.config import USUAL_INDICES, OpenSearchConfig
from tools.opensearch.dsl import Json
from tools.source import source_error

SERVERS_SHARE_OF_TIME = 0.8  # so that it gives what it has before we give up
_LENIENT = {"ignore_unavailable": "true"}  # with an excluded index that is gone. `require_indices` is strict

NOT_OPENSEARCH = Phrase(
    "the answer is not OpenSearch's or Elasticsearch's. Is the URL right?",
    "响应并非来自 OpenSearch 或 Elasticsearch。URL 是否正确？",
)
NO_INDEX = Phrase("no index matches {index}", "没有与 {index} 匹配的索引")
BUSY = Phrase("it is too busy to search (HTTP 429): {why}", "服务器繁忙，无法搜索（HTTP 429）：{why}")
SHARDS = Phrase("{missing} of {total} shards did not answer{why}", "{total} 个分片中有 {missing} 个没有响应{why}")
CLUSTERS = Phrase("{missing} of {total} clusters did not answer in full", "{total} 个集群中有 {missing} 个未完整响应")
TIMED_OUT = Phrase("the search ran out of time on the server", "搜索在服务器上超时")
ENDED_EARLY = Phrase("the server ended the search early", "服务器提前结束了搜索")


class Server:
    """For one reading. What a partial answer holds is used, and `doubts` keeps why it is not all."""

    def __init__(self, name: str, config: OpenSearchConfig, client: JsonClient) -> None:
        self.name = name
        self.index = ",".join(config.index or USUAL_INDICES)
        self.doubts: list[str] = []
        self._config = config
        self._client = client

    async def require_indices(self) -> None:
        """Each that a person named must match. An exclusion need not, and of the usual ones any will do."""
        if named := [pattern for pattern in self._config.index if not pattern.startswith("-")]:
            await self._ask("GET", f"/{','.join(named)}/_field_caps", {"fields": "_id", "allow_no_indices": "false"})

    async def field_caps(self, fields: str, *, with_unmapped: bool = False) -> Json:
        params = {"fields": fields, "include_unmapped": json.dumps(with_unmapped)} | _LENIENT
        reply = await self._ask("GET", f"/{self.index}/_field_caps", params)
        if not reply["indices"]:
            raise source_error(self.name, NO_INDEX.both(index=self.index), "ERR_NO_INDEX")
        return reply

    async def search(self, query: Json, **body: Any) -> Json:
        # Asked for aggregations and no hit, OpenSearch 3 says of a whole answer that it was terminated early.
        body = {"query": query, "size": 1, "_source": "sort" in body, "track_total_hits": True} | body
        body["timeout"] = f"{self._config.timeout * SERVERS_SHARE_OF_TIME * 1000:.0f}ms"
        # Shards that the query rules out are not asked, and so cannot fail on a field that has another type there.
        reply = await self._ask("POST", f"/{self.index}/_search", {"pre_filter_shard_size": "1"} | _LENIENT, body)
        self.doubts += [doubt for doubt in _doubts(reply) if doubt not in self.doubts]
        return reply

    async def fetch(self, query: Json, size: int, body: Callable[[int], Json]) -> tuple[Json, int]:
        """A search for `size` documents, or for fewer where they are too large for one answer; and that number."""
        while True:
            try:
                return await self.search(query, **body(size)), size
            except ToolError as error:
                if error.code != "ERR_TOO_LARGE" or size == 1:
                    raise
                size = max(1, size // 4)

    async def count(self, query: Json) -> int:
        return int((await self.search(query))["hits"]["total"]["value"])

    async def _ask(self, method: str, path: str, params: dict[str, str], body: Json | None = None) -> Json:
        try:
            reply: Json = await self._client.request(method, path, params=params, body=body)
        except HttpStatusError as error:
            raise self._explained(error) from None
        return reply

    def _explained(self, error: HttpStatusError) -> ToolError:
        why = error.body
        with suppress(ValueError, LookupError, TypeError, AttributeError):  # a proxy's errors have shapes of their own
            said = json.loads(error.body)["error"]
            cause = (said.get("root_cause") or [said])[0]
            if cause["type"] == "index_not_found_exception":
                return source_error(self.name, NO_INDEX.both(index=cause.get("index", self.index)), "ERR_NO_INDEX")
            why = _reason(cause)
        if error.status == 429:
            return source_error(self.name, BUSY.both(why=clip(one_line(why), 200)), error.code)
        return HttpStatusError(self.name, error.status, why)


def _doubts(reply: Json) -> Iterator[str]:
    shards, clusters = reply["_shards"], reply.get("_clusters")
    # A shard with no copy left is neither successful nor, in some versions, failed.
    if missing := max(shards["failed"], shards["total"] - shards["successful"]):
        why = "".join(f" ({_reason(failure['reason'])})" for failure in shards.get("failures", [])[:1])
        yield SHARDS.both(missing=missing, total=shards["total"], why=why)
    if clusters and (missing := clusters["total"] - clusters["successful"]):
        yield CLUSTERS.both(missing=missing, total=clusters["total"])
    if reply["timed_out"]:
        yield TIMED_OUT.both()
    if reply.get("terminated_early"):
        yield ENDED_EARLY.both()


def _reason(cause: Json) -> str:
    return clip(one_line(cause.get("reason") or cause.get("type") or ""), 200)
