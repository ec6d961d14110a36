"""The JSON that `journalctl` writes, as records."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from tools.logs.entry import Entry
from tools.logs.formats import Format
from tools.logs.parse import parse_entries
from tools.logs.record import Record
from tools.logs.stated import level_in_journal
from tools.logs.times import Clock

MAX_HELD_ENTRIES = 500


class NotItsJson(Exception):
    pass


def records_in(
    held: list[Entry], chunk: bytes, is_last: bool, formats: Sequence[Format]
) -> tuple[list[Record], list[Entry]]:
    """And the newest entries, to be held: they may be the start of a stack trace that ends in the next chunk."""
    entries = [*held, *_entries(chunk)]
    recent = (entries[-1].time or 0) - 1 if entries else 0
    cut = len(entries) - (0 if is_last else sum((entry.time or 0) > recent for entry in entries[-MAX_HELD_ENTRIES:]))
    return list(parse_entries(entries[:cut], "journal", Clock(), formats)), entries[cut:]


def _entries(chunk: bytes) -> Iterator[Entry]:
    for line in chunk.splitlines():
        try:
            yield _entry(json.loads(line))
        except (ValueError, KeyError, TypeError, AttributeError):
            raise NotItsJson from None


def _entry(raw: dict[str, Any]) -> Entry:
    fields = {name: _text(value) for name, value in raw.items()}
    # `UNIT` is the unit that systemd itself speaks of, as in "Main process exited".
    unit = fields.get("UNIT") or fields.get("_SYSTEMD_UNIT", "")
    unit_name = unit.removesuffix(".service").partition("@")[0] if unit.endswith(".service") else None
    service = fields.get("CONTAINER_NAME") or unit_name or fields.get("SYSLOG_IDENTIFIER") or fields.get("_COMM")
    level = level_in_journal(fields)
    time = int(fields["__REALTIME_TIMESTAMP"]) / 10**6
    return Entry(fields.get("MESSAGE", "").rstrip(), time, service, level, f"{service} {fields.get('_PID')}")


def _text(value: str | list[Any] | None) -> str:
    """A field that is not printable comes as a list of bytes, and one given twice as a list of values."""
    if not isinstance(value, list):
        return value or ""
    return bytes(value).decode(errors="replace") if not value or isinstance(value[0], int) else _text(value[0])
