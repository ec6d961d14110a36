"""What a search has learnt from some of the logs. A worker fills a blank one, and the search merges it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from time import monotonic
from typing import Protocol, Self

from engine.patterns import matcher
from tools.logs.file import FoundFile, LogFile, Piece, Span
from tools.logs.finding import UNREADABLE, fault_of
from tools.logs.fold import Fold
from tools.logs.naming import ServiceFilter
from tools.logs.record import Level, Record
from tools.logs.repeats import Repeats

MAX_NOTES = 20
MAX_SERVICES = 10_000

_LEVEL_NAMES = {level: level.name for level in Level}
_matcher = lru_cache(maxsize=4)(matcher)


class Watch(Protocol):
    """Learns something else from the same records, the baseline's too. It travels to workers and back."""

    def blank(self, skimming: bool = False) -> Self:
        """One for a further part of the logs. When `skimming`, it is shown few of the lines below a warning."""

    def add(self, records: list[Record]) -> None: ...

    def add_repeats(self, repeats: Repeats) -> None: ...

    def merge(self, other: Self) -> None: ...


@dataclass(frozen=True)
class Question:
    window: Span
    baseline: Span
    pattern: str | None = None
    service: str | None = None
    deadline: float = math.inf  # by `time.monotonic`, which all processes share

    @property
    def spans(self) -> list[Span]:
        return [self.window, self.baseline]


@dataclass
class Tally:
    question: Question
    watch: Watch | None = None
    fold: Fold = field(default_factory=Fold)
    skimming: bool = False
    services: set[str] = field(default_factory=set)  # that have records in the window
    earlier_services: set[str] = field(default_factory=set)  # and in the baseline
    skimmed: set[str] = field(default_factory=set)  # of which only the warnings and errors count
    unread: set[str] = field(default_factory=set)  # of which a limit may have left out even errors
    unreadable: set[str] = field(default_factory=set)  # that have a file which could not be read
    met: set[str] = field(default_factory=set)  # with those that were not asked for
    notes: list[str] = field(default_factory=list)
    fault: str | None = None  # why its file could not be read
    ran_out_of_time: bool = False

    def blank(self, skimming: bool = False) -> "Tally":
        watch = self.watch.blank(skimming) if self.watch else None
        return Tally(self.question, watch, Fold(self.fold.latest.floors), skimming)

    def note(self, *notes: str) -> None:
        self.notes = list(dict.fromkeys([*self.notes, *notes]))[:MAX_NOTES]

    def add(self, records: list[Record]) -> None:
        _remember(self.services, (record.service for record in records))
        self.fold.add(self._matching(records, is_baseline=False))
        self._show(records)

    def add_baseline(self, records: list[Record]) -> None:
        # A record with no time, or on the border, belongs to the window.
        start, end = self.question.window
        records = [record for record in records if record.time and not start <= record.time <= end]
        _remember(self.earlier_services, (record.service for record in records))
        self.fold.add_baseline(self._matching(records, is_baseline=True))
        self._show(records)

    def add_repeats(self, repeats: Repeats) -> None:
        """Only where there is no pattern, which would have to be tried on each."""
        record, question = repeats.record, self.question
        counts = record.level >= Level.WARNING or not self.skimming
        now, before = repeats.within(*question.window), repeats.within(*question.baseline)
        if now:
            _remember(self.services, [record.service])
            if counts:
                self.fold.add_repeats(now)
        if before := before and before.outside(*question.window):
            _remember(self.earlier_services, [record.service])
            if counts:
                self.fold.add_baseline([record], len(before.lines))
        if self.watch:
            for part in filter(None, (before, now)):
                self.watch.add_repeats(part)

    def merge(self, other: "Tally") -> None:
        self.fold.merge(other.fold)
        if self.watch and other.watch:
            self.watch.merge(other.watch)
        for name in ("services", "earlier_services", "skimmed", "unread", "unreadable", "met"):
            _remember(getattr(self, name), getattr(other, name))
        self.note(*other.notes)
        self.ran_out_of_time |= other.ran_out_of_time

    def _show(self, records: list[Record]) -> None:
        if self.watch:
            self.watch.add(records)

    def _matching(self, records: list[Record], is_baseline: bool) -> list[Record]:
        if self.skimming:
            records = [record for record in records if record.level >= Level.WARNING]
        if not self.question.pattern:
            return records
        matches, matching, errors, tried = _matcher(self.question.pattern), [], [], 0
        for record in records:
            if monotonic() > self.question.deadline:  # even in linear time, a pattern can take minutes over one batch
                self.ran_out_of_time = True
                break
            tried += 1
            if matches(f"{record.message}\n{_LEVEL_NAMES[record.level]} {record.service} {record.extra}"):
                matching.append(record)
            elif record.level >= Level.ERROR:
                errors.append(record)
        unmatched = self.fold.unmatched_errors = self.fold.unmatched_errors or Fold(dict.fromkeys(Level, math.inf))
        if is_baseline:
            unmatched.add_baseline(errors)
        else:
            unmatched.add(errors)
            self.fold.read += tried - len(matching)
        return matching


def tally_records(tally: Tally, records: list[Record], is_baseline: bool) -> Tally:
    (tally.add_baseline if is_baseline else tally.add)(records)
    return tally


def pieces_of(files: Sequence[FoundFile], question: Question) -> list[list[Piece]]:
    """Of as many of the files as there is time for."""
    pieces = []
    for file in files:
        if monotonic() > question.deadline:
            break
        try:
            pieces.append(LogFile(file).pieces(question.spans))
        except UNREADABLE:  # reading it will fail too, and say why
            pieces.append([Piece(file, 0, None, 0)])
    return pieces


def tally_piece(tally: Tally, piece: Piece) -> Tally:
    question, file = tally.question, piece.file
    (start, end), chosen = question.window, ServiceFilter(question.service)

    def take(repeats: Repeats) -> None:
        if chosen.keep([repeats.record]):
            tally.add_repeats(repeats)

    log = LogFile(file, piece.day_first, question.deadline)
    try:
        for batch in log.read(piece, question.spans, None if question.pattern else take, tally.skimming):
            records = chosen.keep(batch.records)
            tally.add_baseline(records)
            tally.add([record for record in records if record.time is None or start <= record.time <= end])
            tally.note(*batch.notes if chosen.wants(file.service) else ())
    except UNREADABLE as error:
        tally.fault = fault_of(file.path, error)
        tally.note(tally.fault)
    tally.ran_out_of_time |= log.ran_out_of_time
    tally.met, everyone = chosen.met, {file.service, *tally.services, *tally.earlier_services}
    tally.skimmed = everyone if tally.skimming else set()
    tally.unread = everyone if tally.ran_out_of_time else set()
    tally.unreadable = everyone if tally.fault else set()
    return tally


def _remember(known: set[str], names: Iterable[str]) -> None:
    if len(known) < MAX_SERVICES:
        known.update(names)
