"""Jaeger's two HTTP APIs."""

import json
from collections import defaultdict
from typing import Any

from tools.http import HttpStatusError, JsonClient
from tools.traces import otlp
from tools.traces.calls import TRACE_ID
from tools.traces.config import JaegerConfig
from tools.traces.conventions import span_of
from tools.traces.server import Search, parsed
from tools.traces.span import Span, Trace
from tools.window import Window

_FAILED = json.dumps({"error": "true"})


class _Jaeger:
    def __init__(self, name: str, config: JaegerConfig) -> None:
        self.link = f"{config.public_url}/trace/{TRACE_ID}"
        self._name, self._client = name, JsonClient(name, config)

    async def close(self) -> None:
        await self._client.close()

    async def _traces(self, path: str, query: dict[str, str | None]) -> list[Trace]:
        try:
            answer = await self._client.request("GET", path, params={k: v for k, v in query.items() if v})
        except HttpStatusError as error:
            if error.status == 404 and "trace" in error.body.casefold() and error.body.startswith("{"):
                return []  # its own word that there is none, and not a wrong path
            raise
        return await parsed(self._name, "Jaeger", self._parse, answer)

    def _parse(self, answer: Any) -> list[Trace]:
        raise NotImplementedError


class JaegerV1(_Jaeger):
    async def services(self, window: Window) -> list[str]:
        answer = await self._client.request("GET", "/api/services")
        return await parsed(self._name, "Jaeger", lambda body: sorted(map(str, body["data"] or ())), answer)

    async def search(self, search: Search, window: Window, limit: int) -> list[Trace]:
        query = {
            "service": search.service,
            "operation": search.operation,
            "tags": _FAILED if search.failed else None,
            "minDuration": f"{search.min_ms}ms" if search.min_ms else None,
            "start": f"{window.start.timestamp() * 1e6:.0f}",
            "end": f"{window.end.timestamp() * 1e6:.0f}",
            "limit": str(limit),
        }
        return await self._traces("/api/traces", query)

    async def trace(self, id: str) -> Trace:
        return next(iter(await self._traces(f"/api/traces/{id}", {})), [])

    def _parse(self, answer: Any) -> list[Trace]:
        return [[_span(span, trace["processes"]) for span in trace["spans"]] for trace in answer["data"] or ()]


class JaegerV3(_Jaeger):
    async def services(self, window: Window) -> list[str]:
        answer = await self._client.request("GET", "/api/v3/services")
        return await parsed(self._name, "Jaeger", lambda body: sorted(map(str, body.get("services", ()))), answer)

    async def search(self, search: Search, window: Window, limit: int) -> list[Trace]:
        # Each parameter has been renamed, and a release ignores the spelling that it does not know.
        spellings = {
            ("serviceName", "service_name"): search.service,
            ("operationName", "operation_name"): search.operation,
            ("attributes",): _FAILED if search.failed else None,
            ("durationMin", "duration_min"): f"{search.min_ms}ms" if search.min_ms else None,
            ("startTimeMin", "start_time_min"): window.start.isoformat(),
            ("startTimeMax", "start_time_max"): window.end.isoformat(),
            ("searchDepth", "num_traces"): str(limit),
        }
        query = {f"query.{name}": value for names, value in spellings.items() for name in names}
        return await self._traces("/api/v3/traces", query)

    async def trace(self, id: str) -> Trace:
        return next(iter(await self._traces(f"/api/v3/traces/{id}", {})), [])

    def _parse(self, answer: Any) -> list[Trace]:
        traces = defaultdict(list)
        for span in otlp.spans_in(answer["result"].get("resourceSpans", ())):
            traces[span.trace].append(span)
        return list(traces.values())


def _span(span: Any, processes: Any) -> Span:
    process = processes[span["processID"]]
    tags = _pairs(process.get("tags")) | _pairs(span.get("tags"))
    references = (each for each in span.get("references") or () if each["traceID"] == span["traceID"])
    has_failed = str(tags.get("error", False)).lower() != "false" or tags.get("otel.status_code") == "ERROR"
    return span_of(
        trace=f"{int(span['traceID'], 16):032x}",
        id=span["spanID"],
        parent=next((each["spanID"] for each in references if each["refType"] == "CHILD_OF"), ""),
        service=process["serviceName"],
        name=span["operationName"],
        kind=str(tags.get("span.kind")),
        start=span["startTime"] / 1e6,
        seconds=span["duration"] / 1e6,
        attributes=tags,
        failure=str(tags.get("otel.status_description") or tags.get("error.message") or "") if has_failed else None,
        events=[_pairs(each["fields"]) for each in span.get("logs") or ()],
    )


def _pairs(tags: Any) -> dict[str, object]:
    return {each["key"]: each["value"] for each in tags or ()}
