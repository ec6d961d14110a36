"""Parses what a server has sent. A worker runs these, so they are kept apart from the clients and their imports."""

from collections.abc import Sequence
from datetime import UTC

from tools.logs.entry import Entry
from tools.logs.formats import Format
from tools.logs.parse import parse_entries, parse_lines
from tools.logs.record import Record
from tools.logs.times import Clock
from tools.logs.wrappers import unwrap


def records_of(entries: list[Entry], service: str, formats: Sequence[Format] = ()) -> list[Record]:
    """Each entry's text may still be in a wrapper. Its carrier is trusted for the time, the service and the stream."""
    clock = Clock(UTC)
    unwrapped = (
        Entry(
            inner.text,
            entry.time,
            entry.service or inner.service,
            inner.level or entry.level,
            entry.stream,
            inner.details or entry.details,
        )
        for entry in entries
        for inner in unwrap([entry.text], clock)
    )
    return list(parse_entries(unwrapped, service, clock, formats))


def records_of_container(content: bytes, service: str, container: str) -> list[Record]:
    records = list(parse_lines(content.decode(errors="replace").split("\n"), service, UTC))
    for record in records:
        record.service = service  # whatever it calls itself, so that it matches its rollouts and restarts
        record.extra = f"{container} {record.extra}".rstrip()
    return records


def size_of(entries: list[Entry]) -> int:
    return sum([len(entry.text) for entry in entries])
