"""Turns documents back into the lines that their programs wrote, and those into records as a file's would be."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC
from typing import Any

from tools.logs import otlp
from tools.logs.entry import Details, Entry
from tools.logs.formats import Format
from tools.logs.levels import level_named, level_of_severity
from tools.logs.parse import parse_entries
from tools.logs.record import Level, Record
from tools.logs.times import Clock
from tools.logs.wrappers import MAX_LINE_LENGTH, unwrap
from tools.opensearch.dsl import Json
from tools.opensearch.names import Names, as_written, plain, service_named

MAX_DEPTH = 8
MAX_HELD_LINES = 500  # of one stream, while the rest of their record may be on the next page
MAX_HELD_SECONDS = 2

_LAID_OUT = re.compile(r"\{|[\w.@-]+=\S.* [\w.@-]+=|\S.{0,60}?\d\d:\d\d:\d\d")  # JSON, logfmt, or a header

Key = tuple[str, str]  # an index, and an id in it


@dataclass(slots=True)
class Document:
    key: Key
    milliseconds: int
    place: tuple[int, str]  # among those of its stream in one millisecond, if the shipper tells
    service: str
    stream: str
    field: str  # that `said` is from
    said: str
    line: str
    level: Level | None
    details: Details | None  # of one that is a whole record, and not just a line

    @property
    def begins_a_record(self) -> bool:
        return bool(self.details or _LAID_OUT.match(self.line))


class Reader:
    def __init__(self, names: Names, formats: Sequence[Format], unnamed: str) -> None:
        self._names, self._formats, self._unnamed = names, formats, unnamed

    def documents(self, hits: Iterable[Json]) -> list[Document]:
        return [self._document(hit) for hit in hits]

    def records(self, documents: Iterable[Document]) -> list[Record]:
        clock = Clock(UTC)
        entries = (entry for document in in_order(documents) for entry in _entries(document, clock))
        return list(parse_entries(entries, self._unnamed, clock, self._formats))

    def _document(self, hit: Json) -> Document:
        found: dict[str, list[tuple[int, str, Any]]] = defaultdict(list)
        for field, value in _flattened(hit["_source"]):
            role, rank = self._names.role(field)
            found[role].append((rank, field, value))
        roles = {
            role: [each[1:] for each in sorted(fields, key=lambda each: each[0])] for role, fields in found.items()
        }
        first = {role: fields[0][1] for role, fields in roles.items()}
        field, said = roles.get("message", [("", "")])[0]
        said = _text(said)[:MAX_LINE_LENGTH].rstrip()
        levels = (level_of_text(value) for _, value in roles.get("level", ()))
        level = level_of_severity(first.get("severity")) or next(filter(None, levels), None)
        services = (service_named(name, str(value)) for name, value in roles.get("service", ()))
        line, details = _line(field, said, level, roles, first)
        offset = first.get("offset")
        return Document(
            key=(hit["_index"], hit["_id"]),
            milliseconds=int(hit["sort"][0]),
            place=(offset if isinstance(offset, int) else 0, _finest_time(roles.get("time", ()))),
            service=next(filter(None, services), self._unnamed),
            stream=repr((roles.get("service"), roles.get("stream"))),
            field=field,
            said=said,
            line=line,
            level=level,
            details=details,
        )


def level_of_text(value: object) -> Level | None:
    return level_named(value) or otlp.level_of(value, None)


def in_order(documents: Iterable[Document]) -> list[Document]:
    return sorted(documents, key=lambda document: (document.milliseconds, document.place))


def finished_and_open(documents: list[Document]) -> tuple[list[Document], list[Document]]:
    """The second are each stream's last record, to which the next page may add a stack trace."""
    finished: list[Document] = []
    last: dict[str, list[Document]] = defaultdict(list)
    for document in (documents := in_order(documents)):
        lines = last[document.stream]
        if document.begins_a_record or len(lines) >= MAX_HELD_LINES:
            finished += lines
            lines.clear()
        lines.append(document)
    held: list[Document] = []
    for lines in last.values():
        is_recent = documents[-1].milliseconds - lines[-1].milliseconds <= MAX_HELD_SECONDS * 1000
        (held if is_recent else finished).extend(lines)
    return finished, held


def _line(
    field: str, said: str, level: Level | None, roles: dict[str, list[tuple[str, Any]]], first: Json
) -> tuple[str, Details | None]:
    own = {as_written(name): value for role in ("status", "own") for name, value in roles.get(role, ())}
    exception = [_text(first.get(role, "")) for role in ("exception", "reason", "stack")]
    trace = otlp.details_of(dict(zip(otlp.EXCEPTION, exception, strict=True))).trace
    is_as_written = plain(field).startswith(("log", "body")) or _LAID_OUT.match(said)
    if not is_as_written and (level or trace or "status" in roles or field == "msg" or (own and not said)):
        # The shipper took a JSON line apart.
        line = {"level": level and level.name, "message": said} | own | {"stack_trace": trace}
        return json.dumps(line, ensure_ascii=False), Details("", "")
    if not (level or trace):
        return said, None
    head, *rest = said.split("\n")
    if trace and (not head.startswith("{") or json.dumps(trace.rpartition("\n")[2])[1:-1] not in head):
        rest += [] if trace in said else trace.split("\n")
    attributes = " ".join(f"{name}={value}" for name, value in own.items() if str(value) not in said)
    return head, Details("\n".join(line.rstrip() for line in rest if line.strip()), attributes)


def _entries(document: Document, clock: Clock) -> Iterator[Entry]:
    for inner in unwrap(document.line.split("\n"), clock):
        yield Entry(
            text=inner.text,
            time=document.milliseconds / 1000,
            service=inner.service or document.service,
            level=document.level or inner.level,
            stream=document.stream + inner.stream,
            details=document.details or inner.details,
        )


def _flattened(fields: Json, prefix: str = "", depth: int = 1) -> Iterator[tuple[str, Any]]:
    for name, value in fields.items():
        if isinstance(value, dict) and depth < MAX_DEPTH:
            yield from _flattened(value, f"{prefix}{name}.", depth + 1)
        elif value is not None and value != "":
            yield prefix + name, value[0] if isinstance(value, list) and len(value) == 1 else value


def _text(value: object) -> str:
    return "\n".join(map(str, value)) if isinstance(value, list) else str(value)


def _finest_time(times: Iterable[tuple[str, Any]]) -> str:
    """The fraction of a second. The server sorts by milliseconds, and a container runtime writes nanoseconds."""
    fractions = (str(value).partition(".")[2][:9].partition("+")[0].partition("-")[0].rstrip("Z") for _, value in times)
    return max(fractions, key=len, default="")
