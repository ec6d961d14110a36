"""One log record, and the sources that yield them."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Protocol

from engine.context import Context
from tools.source import Source
from tools.window import Window


class Level(IntEnum):
    DEBUG = 10
    INFO = 20
    WARNING = 30
    ERROR = 40
    CRITICAL = 50


@dataclass(slots=True)
class Record:
    time: float | None  # Unix seconds; None where the log has no times
    service: str
    level: Level
    message: str  # what was said: no time, level or container wrapper. A stack trace follows on further lines


@dataclass
class Batch:
    records: list[Record]
    notes: list[str] = field(default_factory=list)  # what the source left out, and why


class LogSource(Source, Protocol):
    def read(self, window: Window, context: Context, *, service: str | None = None) -> AsyncGenerator[Batch, None]:
        """The records in the window, a few thousand at a time, in no promised order. Raises `ToolError`."""
