"""A recording as JSON that people can read and compare: each series, log template and object has a line."""

import json
import math
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from datetime import UTC, datetime, timedelta
from itertools import chain
from typing import Any

from pydantic import BaseModel

from bot.triage.replay.recording import FORMAT, VERSION, Recording

MAX_BYTES = 20_000_000
LINE_DEPTH = 3
_SPREAD = ("map", "clusters", "namespaces", "workloads", "connections", "databases")  # a line of these would be huge
_ON_ONE_LINE = ("symptom", "symptom_history")


class TooLarge(Exception):
    pass


def written(recording: Recording) -> bytes:
    """In many small steps, so that it holds up no other thread. Raises `TooLarge`."""
    document = {"format": FORMAT, "version": VERSION, "holds": recording.holds} | _members(recording)
    content = bytearray()
    for piece in chain(_pieces(document, "", LINE_DEPTH), "\n"):
        content += piece.encode(errors="replace")
        if len(content) > MAX_BYTES:
            raise TooLarge
    return bytes(content)


def _pieces(value: Any, indent: str, depth: int) -> Iterator[str]:
    if depth and (is_dataclass(value) or isinstance(value, BaseModel)):
        value = _members(value)
    if not (depth and value and isinstance(value, dict | list)):
        yield json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=_plain)
        return
    opening, closing = "{}" if isinstance(value, dict) else "[]"
    for place, (key, part) in enumerate(value.items() if isinstance(value, dict) else (("", each) for each in value)):
        name = f"{json.dumps(key, ensure_ascii=False)}: " if isinstance(value, dict) else ""
        yield f"{',' if place else opening}\n{indent} {name}"
        yield from _pieces(part, f"{indent} ", 0 if key in _ON_ONE_LINE else 2 if key in _SPREAD else depth - 1)
    yield f"\n{indent}{closing}"


def _plain(value: Any) -> object:
    match value:
        case datetime():
            return value.astimezone(UTC).isoformat()
        case timedelta():
            return value.total_seconds()
        case set():
            return sorted(value)
    return _members(value)


def _members(value: Any) -> dict[str, Any]:
    """JSON has no infinity, which a rule's threshold may be, so that is written as text."""
    pairs = (
        value if isinstance(value, BaseModel) else ((each.name, getattr(value, each.name)) for each in fields(value))
    )
    return {name: str(part) if isinstance(part, float) and not math.isfinite(part) else part for name, part in pairs}
