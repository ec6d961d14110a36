"""Tempo's HTTP API. A search gives only ids, so each trace is then fetched."""

import asyncio
import json
import math
from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

from tools.http import HttpStatusError, JsonClient
from tools.traces import otlp
from tools.traces.calls import TRACE_ID
from tools.traces.config import TempoConfig
from tools.traces.server import Search, parsed
from tools.traces.span import Trace
from tools.window import Window

FETCHES_AT_ONCE = 8
MARGIN = timedelta(minutes=10)  # around a search, for the blocks that hold the rest of a trace


class Tempo:
    def __init__(self, name: str, config: TempoConfig, grafana_url: str | None = None) -> None:
        tenant = {"X-Scope-OrgID": config.tenant} if config.tenant else {}
        self._name = name
        self._client = JsonClient(name, config.model_copy(update={"headers": config.headers | tenant}))
        self._fetching = asyncio.Semaphore(FETCHES_AT_ONCE)
        self.link = f"{config.public_url}/api/traces/{TRACE_ID}"
        if grafana_url and (uid := config.grafana_uid):
            query = {"refId": "A", "datasource": {"uid": uid}, "queryType": "traceql", "query": TRACE_ID}
            panes = json.dumps({"a": {"datasource": uid, "queries": [query]}}, separators=(",", ":"))
            self.link = f"{grafana_url}/explore?{urlencode({'schemaVersion': 1, 'panes': panes})}"

    async def services(self, window: Window) -> list[str]:
        answer = await self._client.request("GET", "/api/search/tag/service.name/values", params=_seconds(window))
        return await parsed(self._name, "Tempo", lambda body: sorted(map(str, body.get("tagValues", ()))), answer)

    async def search(self, search: Search, window: Window, limit: int) -> list[Trace]:
        query = {"q": _traceql(search), "limit": str(limit), "spss": "1", **_seconds(window)}
        ids = await parsed(self._name, "Tempo", _ids, await self._client.request("GET", "/api/search", params=query))
        around = Window(window.start - MARGIN, window.end + MARGIN)
        fetches = [asyncio.create_task(self.trace(id, around)) for id in ids[:limit]]
        try:
            return list(filter(None, await asyncio.gather(*fetches)))
        finally:
            for fetch in fetches:  # one has failed, and the others would run on
                fetch.cancel()

    async def trace(self, id: str, within: Window | None = None) -> Trace:
        query = _seconds(within) if within else {}
        try:
            async with self._fetching:
                answer = await self._client.request("GET", f"/api/traces/{id}", params=query)
        except HttpStatusError as error:
            if error.status == 404 and "page not found" not in error.body:
                return []
            raise
        return await parsed(self._name, "Tempo", lambda body: list(otlp.spans_in(body.get("batches", ()))), answer)

    async def close(self) -> None:
        await self._client.close()


def _traceql(search: Search) -> str:
    conditions = [
        f"resource.service.name = {_quoted(search.service)}",
        search.operation and f"name = {_quoted(search.operation)}",
        "status = error" if search.failed else None,
        f"duration >= {search.min_ms}ms" if search.min_ms else None,
    ]
    return f"{{ {' && '.join(filter(None, conditions))} }}"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _ids(answer: Any) -> list[str]:
    return [f"{int(each['traceID'], 16):032x}" for each in answer.get("traces") or ()]  # it drops leading zeros


def _seconds(window: Window) -> dict[str, str]:
    start = math.floor(window.start.timestamp())
    return {"start": str(start), "end": str(max(start + 1, math.ceil(window.end.timestamp())))}
