"""Lines that differ only in their times, numbers and ids, and so are counted without being parsed."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

from tools.logs.record import Record


@dataclass
class Repeats:
    """Each line is a whole record, and all have one service, level and template. There is at least one."""

    lines: list[str]
    times: list[float]
    places: list[int]  # as a record's
    parse: Callable[[str], Record]

    @cached_property
    def record(self) -> Record:
        """The first line's."""
        return self.record_at(0)

    @cached_property
    def first(self) -> float:
        return min(self.times)

    @cached_property
    def last(self) -> float:
        return max(self.times)

    def record_at(self, index: int) -> Record:
        record = self.parse(self.lines[index])
        record.place = self.places[index]
        return record

    def record_of(self, time: float) -> Record:
        return self.record_at(index) if (index := self.times.index(time)) else self.record

    def records(self) -> Iterator[Record]:
        return map(self.record_at, range(len(self.lines)))

    def within(self, start: float, end: float) -> "Repeats | None":
        if start <= self.first and self.last <= end:
            return self
        return None if self.last < start or end < self.first else self.only([start <= at <= end for at in self.times])

    def outside(self, start: float, end: float) -> "Repeats | None":
        if self.last < start or end < self.first:
            return self
        return self.only([not start <= at <= end for at in self.times])

    def only(self, chosen: Sequence[int]) -> "Repeats | None":
        if not (lines := list(compress(self.lines, chosen))):
            return None
        return Repeats(lines, list(compress(self.times, chosen)), list(compress(self.places, chosen)), self.parse)

    def at(self, indexes: Sequence[int]) -> "Repeats":
        lines, times, places = self.lines.__getitem__, self.times.__getitem__, self.places.__getitem__
        return Repeats(list(map(lines, indexes)), list(map(times, indexes)), list(map(places, indexes)), self.parse)

    def column(self, pattern: str) -> list[str] | None:
        """What the pattern's one group finds in each line, if it finds just one thing in each."""
        found = re.findall(pattern, "\n".join(self.lines))
        return found if len(found) == len(self.lines) else None
