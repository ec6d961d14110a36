"""Reads a span of time from one log file, finding it by bisection."""

import bz2
import gzip
import lzma
import math
import os
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from functools import cache, partial
from itertools import chain, islice, pairwise
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar

from engine.language import Phrase
from tools.logs import otlp
from tools.logs.exports import is_export, lines_of
from tools.logs.formats import Format
from tools.logs.lines import BLOCK, Lines
from tools.logs.parse import parse_file, record_begun_by
from tools.logs.record import Batch, Record, batched
from tools.logs.repeats import Repeats
from tools.logs.sorter import Sorter
from tools.logs.tables import header_in
from tools.logs.times import Clock
from tools.window import stamp

DISORDER = 30  # seconds by which a line may be out of order
ORDER_SAMPLES = 12
MAX_SAMPLE_LINES = 4000
PROBE_BYTES = (2048, 4 * BLOCK)
UNDATED_TAIL_BYTES = 16_000_000
MAX_EXPORT_BYTES = 16_000_000
ZONE_PROBE_BYTES = (512, 8192)
SMALL_FILE_BYTES = 4 * BLOCK  # read whole, which is quicker than seeking in it
SORTED_BYTES = 4 * BLOCK
PIECE_BYTES = 8_000_000
CALM_LINES = 16
COMPRESSION = 10

Span = tuple[float, float]  # of time, with both its ends
T = TypeVar("T")
Number = TypeVar("Number", int, float)

_OPENERS: dict[str, Callable[[Path], Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}

ROTATED = Phrase("it was rotated during the search; search again", "它在搜索期间被轮转，请重新搜索")
BAD_BYTES = Phrase(
    "{path} has bytes that are not {encoding}, shown as \ufffd: set `encoding`",
    "{path} 含有不属于 {encoding} 的字节，显示为 \ufffd：请设置 `encoding`",
)
GUESSED_ENCODING = Phrase(
    "{path} was taken to be {encoding}: set `encoding` to confirm or correct that",
    "{path} 按 {encoding} 读取：请设置 `encoding` 加以确认或更正",
)
UNCLEAR_ZONE = Phrase(
    "{path} names the zone {zone}, which may be one of several: set `timezone` to it",
    "{path} 中的时区 {zone} 有歧义：请用 `timezone` 指明",
)
AHEAD = Phrase(
    "the times in {path} run {hours:g} h ahead of the clock: check `timezone`",
    "{path} 中的时间比系统时钟快 {hours:g} 小时：请检查 `timezone`",
)
BEHIND = Phrase(
    "the times in {path} run {hours:g} h behind the clock: check `timezone`",
    "{path} 中的时间比系统时钟慢 {hours:g} 小时：请检查 `timezone`",
)


@dataclass(frozen=True)
class Dialect:
    """How a source's files are written."""

    timezone: tzinfo | None = None
    encoding: str | None = None
    formats: Sequence[Format] = ()


@dataclass(frozen=True)
class FoundFile:
    path: str
    service: str
    size: int
    written: float
    inode: int
    dialect: Dialect


@dataclass(frozen=True)
class Piece:
    """Bytes of a file that can be read by themselves."""

    file: FoundFile
    first: int
    last: int | None
    size: int  # of its text, roughly
    is_latest: bool = True  # of the file's pieces
    day_first: bool | None = None  # as the file's dates have shown


class LogFile:
    def __init__(self, file: FoundFile, day_first: bool | None = None, deadline: float = math.inf) -> None:
        self._file = file
        self._path, self._service, self._size, self._written = Path(file.path), file.service, file.size, file.written
        self._dialect = file.dialect
        self._opener = _OPENERS.get(self._path.suffix.lower())
        self._clock = Clock(file.dialect.timezone, file.written, day_first)
        self._header: str | None = None
        self._deadline = deadline
        self.ran_out_of_time = False

    def pieces(self, spans: Sequence[Span]) -> list[Piece]:
        """Those that hold these spans of time, the latest first."""
        whole = [Piece(self._file, 0, None, self._size * (COMPRESSION if self._opener else 1))]
        if self._opener or self._size <= SMALL_FILE_BYTES:
            return whole
        with self._open() as lines:
            # An export's items have no line to seek to. OpenTelemetry's batches are long lines, and in no order.
            if (is_export(lines.head) and self._size <= MAX_EXPORT_BYTES) or otlp.OPENING.match(lines.head):
                return whole
            ranges = _joined(self._bytes_of(lines, start, end) for start, end in _joined(spans))
            parts = [part for first, last in ranges for part in self._divided(lines, first, last)]
        return [
            Piece(self._file, first, last if last < self._size else None, last - first, not turn, self._clock.day_first)
            for turn, (first, last) in enumerate(reversed(parts))
        ]

    def read(
        self, piece: Piece, spans: Sequence[Span], take: Callable[[Repeats], None] | None = None, skim: bool = False
    ) -> Iterator[Batch]:
        """Its records in these spans, or with no time. Given `take`, repeats of any time go to that instead."""
        found: set[Span] = set()
        undated = False

        def take_repeats(repeats: Repeats) -> None:
            found.update(span for span in spans if span not in found and repeats.within(*span))
            assert take
            take(repeats)

        with self._open() as lines:
            export = None
            if is_export(lines.head) and (export := _export_in(lines)) is None:
                advice = f"over {MAX_EXPORT_BYTES // 10**6} MB it must have one JSON object to a line (`jq -c`)"
                yield Batch([], [f"{self._path} may be misread: {advice}"])
            if export:
                batches = batched(self._parse(self._in_time(export)))
            elif take and not (self._header or self._dialect.formats):
                edges = sorted({edge for span in spans for edge in span}) if skim else None
                batches = self._sorted(lines, piece, Sorter(self._service, self._clock, take_repeats, edges))
            else:
                batches = batched(self._parse(self._in_time(self._lines(lines, piece.first, piece.last))))
            for records in batches:
                kept = [record for record in records if record.time is None or _is_in(record.time, spans)]
                times = [record.time for record in kept]
                found.update(
                    span for span in spans if any(time is None or span[0] <= time <= span[1] for time in times)
                )
                undated = undated or None in times
                yield Batch(kept)
            yield Batch([], self._doubts(lines) if found or self._clock.zones.unclear else [])
            if undated:
                yield Batch([], [self._about_undated_lines(piece)])
            elif piece.is_latest and not (self._opener or self.ran_out_of_time):
                is_quiet = _is_in(self._written, spans) and not _is_in(self._written, found)
                if doubt := self._doubt_about_zone(lines):
                    yield Batch([], [doubt])
                elif is_quiet and not (export or otlp.OPENING.match(lines.head)):
                    yield self._last_words(lines)

    def sample(self) -> tuple[list[Record], list[str]]:
        """Some of its records, the latest if it can seek to them, and what is doubtful about how they were read."""
        with self._open() as lines:
            export = _export_in(lines) if is_export(lines.head) else None
            from_start = self._opener or export or otlp.OPENING.match(lines.head)
            text = export or self._lines(lines, 0 if from_start else max(0, self._size - BLOCK), None)
            records = list(self._parse(islice(text, MAX_SAMPLE_LINES)))
            zone = None if from_start else self._doubt_about_zone(lines)
            return records, [*self._doubts(lines), *filter(None, [zone])]

    @contextmanager
    def _open(self) -> Iterator[Lines]:
        with self._opener(self._path) if self._opener else self._path.open("rb") as stream:
            status = os.fstat(stream.fileno())
            if status.st_ino != self._file.inode or status.st_size < self._size:
                raise OSError(ROTATED.both())
            lines = Lines(stream, self._dialect.encoding)
            self._header = header_in(lines.head.splitlines())
            yield lines

    def _doubts(self, lines: Lines) -> list[str]:
        doubts: list[str] = []
        if lines.has_bad_bytes:
            doubts.append(BAD_BYTES.both(path=self._path, encoding=lines.encoding))
        elif not self._dialect.encoding and not lines.encoding.startswith("utf"):
            doubts.append(GUESSED_ENCODING.both(path=self._path, encoding=lines.encoding))
        if name := self._clock.zones.unclear:
            doubts.append(UNCLEAR_ZONE.both(path=self._path, zone=name))
        return doubts

    def _doubt_about_zone(self, lines: Lines) -> str | None:
        """A last line that is whole or half hours from the time it was written was read in the wrong zone."""
        tails = (self._records(lines, max(0, self._size - size), None) for size in ZONE_PROBE_BYTES)
        times = next(filter(None, ([record.time for record in tail if record.time] for tail in tails)), [])
        ahead = max(times, default=self._written) - self._written
        half_hours = round(abs(ahead) / 1800)
        if not 0 < half_hours <= 28 or abs(abs(ahead) - half_hours * 1800) > 5:
            return None
        return (AHEAD if ahead > 0 else BEHIND).both(path=self._path, hours=half_hours / 2)

    def _last_words(self, file: Lines) -> Batch:
        """What follows the last dated line. A quiet program that crashes writes a trace, and no time with it."""
        lines = [] if self._header else list(file.between(max(0, self._size - BLOCK), None))
        dated = (index for index in reversed(range(len(lines))) if any(r.time for r in self._parse([lines[index]])))
        records = list(self._parse(lines[next(dated, 0) :]))
        records = records[1:] if records and records[0].time else records
        for record in records:
            record.time = self._written
        return Batch(
            records, [f"{self._path} ends with undated lines, taken to be from its last write"] if records else []
        )

    def _about_undated_lines(self, piece: Piece) -> str:
        is_tail = self._size > UNDATED_TAIL_BYTES and piece.first == self._size - UNDATED_TAIL_BYTES
        part = f"its last {UNDATED_TAIL_BYTES // 10**6} MB" if is_tail else "all of it"
        written = stamp(datetime.fromtimestamp(self._written, UTC))
        note = f"{self._path} has lines with no clear date, so {part} was searched (last written {written})"
        return note + "; say which number is the month in `formats`" * self._clock.met_unclear_date

    def _bytes_of(self, lines: Lines, start: float, end: float) -> tuple[int, int]:
        """Those that hold the span, or all of them if the file is not in order."""
        time_at, start, end = cache(partial(self._time_at, lines)), start - DISORDER, end + DISORDER
        blocks, tail = range(0, self._size, BLOCK), self._size - BLOCK // 4
        if all((time := time_at(offset)) and start <= time <= end for offset in (0, tail)):
            return 0, self._size
        times = list(filter(None, map(time_at, [*blocks[:: max(1, len(blocks) // ORDER_SAMPLES)], tail])))
        if not times:
            return max(0, self._size - UNDATED_TAIL_BYTES), self._size
        if any(later < earlier - DISORDER for earlier, later in pairwise(times)):
            return 0, self._size
        # Where a probe finds no time, each search errs towards reading more.
        first = bisect_left(blocks, start, key=lambda offset: time_at(offset) or start + DISORDER)
        last = bisect_left(blocks, end, key=lambda offset: time_at(offset) or end - DISORDER)
        return max(0, first - 1) * BLOCK, min((last + 1) * BLOCK, self._size)

    def _divided(self, lines: Lines, first: int, last: int) -> list[tuple[int, int]]:
        """Each part but the first begins at the line end with which the one before it ends."""
        count = 1 if lines.is_wide or self._header else math.ceil((last - first) / PIECE_BYTES)
        near = (first + (last - first) * part // count for part in range(1, count))
        borders = sorted({border for offset in near if (border := self._border_after(lines, offset, last))})
        return list(zip([first, *(border - 1 for border in borders)], [*borders, last], strict=True))

    def _border_after(self, lines: Lines, offset: int, last: int) -> int | None:
        """Where a record begins. If it can be, that is amid one-line records: no other stream's trace runs on there."""
        calm: list[int] = []
        any_start = None
        for start, line in lines.with_offsets(offset, min(BLOCK, last - offset)):
            calm = [*calm, start] if record_begun_by(line, "", self._clock, self._dialect.formats) else []
            any_start = any_start or (calm[0] if calm else None)
            if len(calm) == CALM_LINES:
                return calm[CALM_LINES // 2]
        return any_start

    def _sorted(self, lines: Lines, piece: Piece, sorter: Sorter) -> Iterator[list[Record]]:
        left = chain.from_iterable(map(sorter.sort, self._in_time(lines.blocks(piece.first, piece.last, SORTED_BYTES))))
        for records in batched(self._parse(left)):
            for record in records:
                record.place = sorter.places[record.place]
            yield records

    def _in_time(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            if monotonic() > self._deadline:
                self.ran_out_of_time = True
                return
            yield item

    def _time_at(self, lines: Lines, offset: int) -> float | None:
        records = chain.from_iterable(self._records(lines, offset, offset + size) for size in PROBE_BYTES)
        return next((record.time for record in records if record.time), None)

    def _records(self, lines: Lines, first: int, last: int | None) -> Iterator[Record]:
        return self._parse(self._lines(lines, first, last))

    def _lines(self, lines: Lines, first: int, last: int | None) -> Iterator[str]:
        """A table's rows cannot be read without its header."""
        return chain([self._header] if first and self._header else [], lines.between(first, last))

    def _parse(self, lines: Iterable[str]) -> Iterator[Record]:
        return parse_file(lines, self._service, self._clock, self._dialect.formats)


def _export_in(lines: Lines) -> Iterator[str] | None:
    """Its items have no line to seek to, so it is read whole, or not as an export at all."""
    text = lines.whole(MAX_EXPORT_BYTES)
    return None if text is None else lines_of(text)


def _is_in(time: float, spans: Iterable[Span]) -> bool:
    return any(start <= time <= end for start, end in spans)


def _joined(ranges: Iterable[tuple[Number, Number]]) -> list[tuple[Number, Number]]:
    """In order, with those that touch as one."""
    joined: list[tuple[Number, Number]] = []
    for start, end in sorted(ranges):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined
