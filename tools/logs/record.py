"""One log record, and the sources that yield them."""

from __future__ import annotations

from collections.abc import AsyncGenerator, Iterable, Iterator
from dataclasses import dataclass, field, fields
from enum import IntEnum
from itertools import islice
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

if TYPE_CHECKING:  # a worker that only parses would take twice the time to start, and twice the memory
    from engine.context import Context
    from tools.health import Check
    from tools.source import SourceConfig
    from tools.window import Window

BATCH_RECORDS = 2000
BATCH_LENGTH = 2_000_000
BATCH_STEP = 20  # records between two looks at the length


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
    extra: str = ""  # the rest of the line, such as thread, client or trace id: searched, but no part of a template
    has_stated_level: bool = True  # and not one guessed from its words
    has_own_time: bool = True  # and not that of the record above
    place: int = field(default=0, compare=False, repr=False)  # of its line in a file, to order those of one time

    def __reduce__(self) -> tuple[Any, ...]:
        """Several times quicker to pickle than a dataclass is."""
        return Record, _FIELDS(self)


_FIELDS = attrgetter(*(each.name for each in fields(Record)))


@dataclass
class Batch:
    records: list[Record]
    notes: list[str] = field(default_factory=list)  # what the source left out, and why
    unread: set[str] = field(default_factory=set)  # the services of which a limit left something out


class LogSource(Protocol):
    """A `Source`, spelt out so as not to import it."""

    @property
    def name(self) -> str: ...

    @property
    def config(self) -> SourceConfig: ...

    async def check(self) -> list[Check]: ...

    async def close(self) -> None: ...

    def read(self, window: Window, context: Context, *, service: str | None = None) -> AsyncGenerator[Batch, None]:
        """The records in the window, a few thousand at a time, in no promised order. Raises `ToolError`."""


@runtime_checkable
class FilteringSource(Protocol):
    """A source too large to read whole, whose server can apply the query."""

    def read_matching(self, pattern: str, window: Window, *, service: str | None = None) -> AsyncGenerator[Batch, None]:
        """As `read`, but it may leave out the lines that don't match."""


def batched(records: Iterable[Record]) -> Iterator[list[Record]]:
    remaining = iter(records)
    batch: list[Record] = []
    length = 0
    while some := list(islice(remaining, BATCH_STEP)):
        batch += some
        length += sum([len(record.message) + len(record.extra) for record in some])
        if len(batch) >= BATCH_RECORDS or length >= BATCH_LENGTH:
            yield batch
            batch, length = [], 0
    if batch:
        yield batch
