"""A stand-in for a Jaeger 2 that has only its v3 API, and knows one spelling of the parameters."""

import base64
import re
from collections import defaultdict
from datetime import datetime

from aiohttp import web
from google.protobuf.json_format import MessageToDict
from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans

SNAKE = ("service_name", "operation_name", "start_time_min", "start_time_max", "duration_min", "num_traces")
CAMEL = ("serviceName", "operationName", "startTimeMin", "startTimeMax", "durationMin", "searchDepth")


class FakeJaegerV3:
    """Like the earlier releases, it ignores `query.attributes`."""

    def __init__(self, spans, spelling=CAMEL):
        self.spelling, self.traces = spelling, defaultdict(list)
        for span in spans:
            self.traces[span.context.trace_id].append(span)
        self.app = web.Application()
        self.app.router.add_get("/api/v3/services", self._services)
        self.app.router.add_get("/api/v3/traces", self._search)
        self.app.router.add_get("/api/v3/traces/{id}", self._trace)

    async def _services(self, request):
        return web.json_response({"services": list({_service(s) for spans in self.traces.values() for s in spans})})

    async def _search(self, request):
        service, operation, start, end, least, depth = (request.query.get(f"query.{name}") for name in self.spelling)
        if not (service and start and end):
            return _error(400, "the service and both times are required")
        start, end = (datetime.fromisoformat(each).timestamp() * 1e9 for each in (start, end))
        if start >= end:
            return _error(400, "query.startTimeMin must be before query.startTimeMax")
        nanoseconds = int(re.fullmatch(r"(\d+)ms", least)[1]) * 10**6 if least else 0

        def meets(span):
            is_named = _service(span) == service and operation in (None, span.name)
            return is_named and start <= span.start_time <= end and span.end_time - span.start_time >= nanoseconds

        found = [spans for spans in self.traces.values() if any(map(meets, spans))]
        return _answer([span for spans in found[-int(depth or 100) :] for span in spans])

    async def _trace(self, request):
        return _answer(self.traces.get(int(request.match_info["id"], 16)))


def _service(span):
    return span.resource.attributes["service.name"]


def _answer(spans):
    if not spans:
        return _error(404, "No traces found")
    result = MessageToDict(encode_spans(spans), use_integers_for_enums=True)
    for span in (s for resource in result["resourceSpans"] for scope in resource["scopeSpans"] for s in scope["spans"]):
        span |= {id: base64.b64decode(span.get(id, "")).hex() for id in ("traceId", "spanId", "parentSpanId")}
    return web.json_response({"result": result})


def _error(status, message):
    return web.json_response({"error": {"httpCode": status, "message": message}}, status=status)
