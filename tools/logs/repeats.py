"""Lines that differ only in their times, numbers and ids, and so are counted without being parsed."""

import re
from bisect import bisect_left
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
    places: list[int]  # in their block, rising
    parse: Callable[[str], Record]
    offset: int = 0  # the place of that block in the file

    def remove(self, place: int) -> None:
        """Only before anything is asked of it."""
        index = bisect_left(self.places, place)
        if self.places[index : index + 1] == [place]:
            del self.lines[index], self.times[index], self.places[index]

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
        record.place = self.offset + self.places[index]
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
        indexes = list(compress(range(len(chosen)), chosen))
        return self.at(indexes) if indexes else None

    def at(self, indexes: Sequence[int]) -> "Repeats":
        lines, times = list(map(self.lines.__getitem__, indexes)), list(map(self.times.__getitem__, indexes))
        return Repeats(lines, times, list(map(self.places.__getitem__, indexes)), self.parse, self.offset)

    def column(self, pattern: str) -> list[str] | None:
        """What the pattern's one group finds in each line, if it finds just one thing in each."""
        found = re.findall(pattern, "\n".join(self.lines))
        return found if len(found) == len(self.lines) else None
