"""OpenTelemetry's log records: as the Collector's file exporter writes them, and as Loki keeps them."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from pydantic_core import from_json

from tools.logs.entry import Details, Entry
from tools.logs.levels import level_named, level_of_severity
from tools.logs.record import Level
from tools.logs.times import from_epoch

OPENING = re.compile(r'\s*\{\s*"resource(?:Logs|_logs)"')
EXCEPTION = ("exception_type", "exception_message", "exception_stacktrace")

_MAX_DEPTH = 4


def entries_in(line: str) -> list[Entry] | None:
    """The records of one request. None if it is not one."""
    try:
        return list(_entries(from_json(line.rstrip(", "))))
    except (ValueError, TypeError, AttributeError, KeyError, OverflowError):
        return None


def level_of(text: object, number: object) -> Level | None:
    """The number's meaning is fixed, and the text is the program's own."""
    return level_of_severity(number) or (level_named(text.rstrip("1234")) if isinstance(text, str) else None)


def details_of(attributes: Mapping[str, str]) -> Details:
    """The names have `_` for `.`, as in Loki."""
    kind, said, stack = (attributes.get(name, "").strip() for name in EXCEPTION)
    is_in_stack = said in stack and kind.rpartition(".")[2] in stack
    trace = "\n".join(filter(None, ["" if is_in_stack else ": ".join(filter(None, (kind, said))), stack]))
    return Details(trace, " ".join(f"{name}={value}" for name, value in attributes.items() if name not in EXCEPTION))


def _entries(request: dict[str, Any]) -> Iterator[Entry]:
    for group in _field(request, "resourceLogs") or []:
        resource = _attributes(group.get("resource") or {})
        service = resource.get("service_name", "")[:100] or None
        for scope in _field(group, "scopeLogs") or []:
            for record in _field(scope, "logRecords") or []:
                times = (_field(record, name) for name in ("timeUnixNano", "observedTimeUnixNano"))
                time = next(filter(None, (from_epoch(int(time or 0)) for time in times)), None)
                level = level_of(_field(record, "severityText"), _field(record, "severityNumber"))
                ids = {"trace_id": _field(record, "traceId"), "span_id": _field(record, "spanId")}
                details = details_of(_attributes(record) | {name: str(id_) for name, id_ in ids.items() if id_})
                text = _text(record.get("body")).strip() or str(_field(record, "eventName") or "")
                # With neither level nor trace, it is a line that the Collector read from a file.
                yield Entry(text, time, service, level, str(service), details if level or details.trace else None)


def _field(fields: dict[str, Any], name: str) -> Any:
    return fields.get(name) or fields.get(re.sub("[A-Z]", r"_\g<0>", name).lower())


def _attributes(owner: dict[str, Any]) -> dict[str, str]:
    return {pair["key"].replace(".", "_"): _text(pair.get("value")) for pair in owner.get("attributes") or []}


def _text(value: dict[str, Any] | None) -> str:
    plain = _plain(value, _MAX_DEPTH)
    return plain if isinstance(plain, str) else json.dumps(plain, ensure_ascii=False)


def _plain(value: dict[str, Any] | None, depth: int) -> Any:
    if not value:
        return ""
    kind, inner = next(iter(value.items()))
    if depth and kind.startswith("kvlist"):
        return {pair["key"]: _plain(pair.get("value"), depth - 1) for pair in inner.get("values") or []}
    if depth and kind.startswith("array"):
        return [_plain(item, depth - 1) for item in inner.get("values") or []]
    return inner
