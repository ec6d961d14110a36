"""Site two's spans, as OpenTelemetry's instrumentations would make them. Without `SPANS_URL`, none is recorded."""

import json
import os
import urllib.error
import urllib.request
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import Any
from urllib.parse import urlsplit

from opentelemetry import propagate, trace
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.trace import Span, SpanKind, StatusCode
from zipkin import ZipkinExporter

Wsgi = Callable[[dict[str, Any], Callable[..., Any]], Iterable[bytes]]

tracer = trace.get_tracer("lab")


def record_spans(service: str, host: str) -> None:
    if url := os.environ.get("SPANS_URL"):
        provider = TracerProvider(resource=Resource({"service.name": service, "host.name": host}))
        provider.add_span_processor(BatchSpanProcessor(ZipkinExporter(url)))
        trace.set_tracer_provider(provider)


def traced(app: Wsgi) -> Wsgi:
    def serve(environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        def respond(status: str, *more: Any) -> Any:
            span.set_attribute("http.response.status_code", code := int(status[:3]))
            if code >= 500 and span.is_recording() and span.status.is_unset:
                span.set_status(StatusCode.ERROR)
            return start_response(status, *more)

        if environ["PATH_INFO"] == "/healthz":
            return app(environ, start_response)
        parent = propagate.extract({"traceparent": environ.get("HTTP_TRACEPARENT", "")})
        with tracer.start_as_current_span(environ["REQUEST_METHOD"], parent, SpanKind.SERVER) as span:
            return app(environ, respond)

    return serve


def calling(name: str, host: str, port: int, **attributes: str) -> AbstractContextManager[Span]:
    kind = SpanKind.PRODUCER if "messaging.system" in attributes else SpanKind.CLIENT
    return tracer.start_as_current_span(
        name, kind=kind, attributes={"server.address": host, "server.port": port, **attributes}
    )


def fetch(url: str, timeout: float = 3) -> Any:
    parts, headers = urlsplit(url), {}
    with calling("GET", parts.hostname, parts.port, **{"url.full": url}) as span:
        propagate.inject(headers)
        try:
            with urllib.request.urlopen(urllib.request.Request(url, headers=headers), timeout=timeout) as response:
                span.set_attribute("http.response.status_code", response.status)
                return json.load(response)
        except urllib.error.HTTPError as error:
            span.set_attribute("http.response.status_code", error.code)
            raise
