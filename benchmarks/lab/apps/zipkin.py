"""Sends the SDK's spans in Zipkin's JSON, as the Jaeger that conda-forge has is older than OTLP."""

import json
import urllib.request
from collections.abc import Sequence
from typing import Any

from opentelemetry.sdk.trace import ReadableSpan
from opentelemetry.sdk.trace.export import SpanExporter, SpanExportResult
from opentelemetry.trace import SpanKind, StatusCode

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class ZipkinExporter(SpanExporter):
    def __init__(self, url: str) -> None:
        self._url = url

    def export(self, spans: Sequence[ReadableSpan]) -> SpanExportResult:
        send(self._url, list(map(_encoded, spans)))
        return SpanExportResult.SUCCESS


def send(url: str, spans: list[dict[str, Any]]) -> None:
    request = urllib.request.Request(url, json.dumps(spans).encode(), {"Content-Type": "application/json"})
    _direct.open(request, timeout=30).close()


def _encoded(span: ReadableSpan) -> dict[str, Any]:
    tags = {name: str(value) for name, value in {**span.resource.attributes, **span.attributes}.items()}
    if span.status.status_code is StatusCode.ERROR:
        tags |= {"error": "true", "otel.status_description": span.status.description or ""}
    encoded = {
        "traceId": f"{span.context.trace_id:032x}",
        "id": f"{span.context.span_id:016x}",
        "parentId": span.parent and f"{span.parent.span_id:016x}",
        "name": span.name,
        "kind": span.kind is not SpanKind.INTERNAL and span.kind.name,
        "timestamp": span.start_time // 1000,
        "duration": max(1, (span.end_time - span.start_time) // 1000),
        "localEndpoint": {"serviceName": tags.pop("service.name")},
        "tags": {name: value for name, value in tags.items() if not name.startswith("telemetry.")},
    }
    return {name: value for name, value in encoded.items() if value}
