"""Spans in OpenTelemetry's JSON. Jaeger writes ids in hex and enums as numbers; Tempo, in base64 and as names."""

import base64
from collections.abc import Iterator
from typing import Any

from tools.traces.conventions import span_of
from tools.traces.span import Span

_KINDS = {2: "server", 3: "client", 4: "producer", 5: "consumer"}
_ERROR = (2, "STATUS_CODE_ERROR")


def spans_in(resources: list[Any]) -> Iterator[Span]:
    for resource in resources:
        process = _attributes(resource.get("resource", {}))
        for scope in resource.get("scopeSpans") or ():
            for span in scope.get("spans", ()):
                kind, status = span.get("kind", 0), span.get("status", {})
                start, end = int(span.get("startTimeUnixNano", 0)), int(span.get("endTimeUnixNano", 0))
                yield span_of(
                    trace=_id(span["traceId"]),
                    id=_id(span["spanId"]),
                    parent=_id(span.get("parentSpanId", "")),
                    service=str(process.get("service.name", "unknown_service")),
                    name=span.get("name", ""),
                    kind=_KINDS.get(kind) or str(kind).removeprefix("SPAN_KIND_").lower(),
                    start=start / 1e9,
                    seconds=(end - start) / 1e9,
                    attributes=process | _attributes(span),
                    failure=status.get("message", "") if status.get("code") in _ERROR else None,
                    events=[_attributes(event) for event in span.get("events", ())],
                )


def _attributes(owner: Any) -> dict[str, object]:
    return {each["key"]: value for each in owner.get("attributes", ()) for value in each.get("value", {}).values()}


def _id(text: str) -> str:
    """Eight or sixteen bytes always end in padding. All zeros is no id."""
    raw = base64.b64decode(text) if text.endswith("=") else bytes.fromhex(text)
    return raw.hex() if any(raw) else ""
