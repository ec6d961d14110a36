"""The latest whole records of each level, in bounded memory."""

import math
from bisect import bisect_left
from collections.abc import Mapping
from itertools import accumulate, chain

from tools.logs.record import Level, Record
from tools.logs.repeats import Repeats

MAX_KEPT_PER_LEVEL = 1000
MAX_KEPT_LENGTH_PER_LEVEL = 2_000_000
MAX_UNPARSED = 20_000  # lines of a level


class Latest:
    def __init__(self, floors: Mapping[Level, float] | None = None) -> None:
        """Records older than their level's floor are known to be of no use."""
        self.floors = dict(floors or dict.fromkeys(Level, -math.inf))
        self._records: dict[Level, list[Record]] = {level: [] for level in Level}
        self._unparsed: dict[Level, list[Repeats]] = {level: [] for level in Level}

    def add(self, records: list[Record]) -> None:
        for record in records:
            if (record.time or 0) >= self.floors[record.level]:
                self._records[record.level].append(record)
        for level in {record.level for record in records}:
            self._trim(level)

    def add_repeats(self, repeats: Repeats) -> None:
        level = repeats.record.level
        if repeats.last >= self.floors[level]:
            self._unparsed[level].append(repeats)
            if sum(len(each.lines) for each in self._unparsed[level]) > MAX_UNPARSED:
                self._drop_the_older(level)

    def merge(self, other: "Latest") -> None:
        self.add([record for level in Level for record in other.of(level)])

    def of(self, level: Level) -> list[Record]:
        """Oldest first."""
        if self._unparsed[level]:
            self._drop_the_older(level)
            self._records[level] += [record for each in self._unparsed[level] for record in each.records()]
            self._unparsed[level] = []
            self._trim(level)
        return self._records[level]

    def __getstate__(self) -> object:
        """Lines are parsed before they leave the process that has their file's clock."""
        for level in Level:
            self.of(level)
        return vars(self)

    def _drop_the_older(self, level: Level) -> None:
        unparsed = self._unparsed[level]
        unparsed.sort(key=lambda each: each.first, reverse=True)
        enough = bisect_left(list(accumulate(len(each.lines) for each in unparsed)), MAX_KEPT_PER_LEVEL)
        bound = unparsed[enough].first if enough < len(unparsed) else -math.inf  # which spares sorting them all
        times = sorted(chain.from_iterable(each.times for each in unparsed if each.last >= bound))
        if len(times) >= MAX_KEPT_PER_LEVEL:
            self.floors[level] = max(self.floors[level], times[-MAX_KEPT_PER_LEVEL])
        later = (each.within(self.floors[level], math.inf) for each in unparsed)
        self._unparsed[level] = [each.at(range(len(each.lines))[-MAX_KEPT_PER_LEVEL:]) for each in later if each]

    def _trim(self, level: Level) -> None:
        records = self._records[level]
        records.sort(key=lambda record: (record.time or 0, record.service, record.place))
        del records[:-MAX_KEPT_PER_LEVEL]
        if len(records) == MAX_KEPT_PER_LEVEL:
            self.floors[level] = max(self.floors[level], records[0].time or 0)
        lengths = list(accumulate([len(record.message) + len(record.extra) for record in reversed(records)]))
        del records[: len(records) - bisect_left(lengths, MAX_KEPT_LENGTH_PER_LEVEL)]
