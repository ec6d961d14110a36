"""A line as the program wrote it, with what its carrier knows of it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from tools.logs.levels import guess_level
from tools.logs.record import Level, Record
from tools.logs.stated import level_in_text


class Details(NamedTuple):
    trace: str
    attributes: str


@dataclass(slots=True)
class Entry:
    text: str
    time: float | None = None
    service: str | None = None
    level: Level | None = None
    stream: str = ""  # only lines of one stream can make up a record
    details: Details | None = None  # of one that is known to be a whole record, as OpenTelemetry's are
    place: int = 0

    def __reduce__(self) -> tuple[Any, ...]:
        """Several times quicker to pickle than a dataclass is."""
        return Entry, (self.text, self.time, self.service, self.level, self.stream, self.details, self.place)

    def record(self, time: float | None, service: str, level: Level | None, message: str, extra: str = "") -> Record:
        """Where its layout gives no `level`: the carrier's, one stated anywhere in it, or else a guess."""
        level = level or self.level or level_in_text(message)
        return Record(time, service, level or guess_level(message), message, extra, level is not None)
