"""Reads a span of time from one log file, finding it by bisection."""

import bz2
import gzip
import lzma
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import Any

from engine.language import Phrase
from tools.logs import otlp
from tools.logs.config import FilesConfig
from tools.logs.exports import is_export, lines_of
from tools.logs.formats import Format
from tools.logs.lines import BLOCK, Lines
from tools.logs.parse import parse_file
from tools.logs.record import Batch, Record, batched
from tools.logs.tables import header_in
from tools.logs.times import Clock
from tools.window import Window, stamp

DISORDER = 30  # seconds by which a line may be out of order
ORDER_SAMPLES = 12
MAX_SAMPLE_LINES = 4000
PROBE_BYTES = (2048, 4 * BLOCK)
UNDATED_TAIL_BYTES = 16_000_000
MAX_EXPORT_BYTES = 16_000_000

_OPENERS: dict[str, Callable[[Path], Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}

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


class LogFile:
    def __init__(self, path: Path, service: str, config: FilesConfig, formats: Sequence[Format]) -> None:
        self._path = path
        self._service = service
        self._config = config
        self._formats = formats
        self._opener = _OPENERS.get(path.suffix.lower())
        status = path.stat()
        self._size, self._written = status.st_size, status.st_mtime
        self._clock = Clock(config.timezone, self._written)
        self._header: str | None = None

    def read(self, window: Window) -> Iterator[Batch]:
        """Each batch takes a bounded time to make, so some are empty."""
        start, end = window.start.timestamp(), window.end.timestamp()
        if self._opener and self._written < start - DISORDER:
            return
        with self._open() as lines:
            export = None
            if is_export(lines.head) and (export := _export_in(lines)) is None:
                advice = f"over {MAX_EXPORT_BYTES // 10**6} MB it must have one JSON object to a line (`jq -c`)"
                yield Batch([], [f"{self._path} may be misread: {advice}"])
            # OpenTelemetry's batches are long lines, and in no order.
            whole = self._opener or export or otlp.OPENING.match(lines.head)
            first, last = (0, None) if whole else self._span(lines, start, end)
            found = undated = False
            for records in batched(self._parse(export) if export else self._records(lines, first, last)):
                kept = [record for record in records if record.time is None or start <= record.time <= end]
                found = found or bool(kept)
                undated = undated or any(record.time is None for record in kept)
                yield Batch(kept)
            yield Batch([], self._doubts(lines) if found or self._clock.zones.unclear else [])
            if undated:
                part = f"its last {UNDATED_TAIL_BYTES // 10**6} MB" if first and not last else "all of it"
                written = stamp(datetime.fromtimestamp(self._written, UTC))
                note = f"{self._path} has lines with no clear date, so {part} was searched (last written {written})"
                yield Batch(
                    [], [note + ("; say which number is the month in `formats`" * self._clock.met_unclear_date)]
                )
            elif not self._opener and self._written >= start and (doubt := self._doubt_about_zone(lines)):
                yield Batch([], [doubt])
            elif not (found or whole) and start <= self._written <= end:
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
            lines = Lines(stream, self._config.encoding)
            self._header = header_in(lines.head.splitlines())
            yield lines

    def _doubts(self, lines: Lines) -> list[str]:
        doubts: list[str] = []
        if lines.has_bad_bytes:
            doubts.append(BAD_BYTES.both(path=self._path, encoding=lines.encoding))
        elif not self._config.encoding and not lines.encoding.startswith("utf"):
            doubts.append(GUESSED_ENCODING.both(path=self._path, encoding=lines.encoding))
        if name := self._clock.zones.unclear:
            doubts.append(UNCLEAR_ZONE.both(path=self._path, zone=name))
        return doubts

    def _doubt_about_zone(self, lines: Lines) -> str | None:
        """A last line that is whole or half hours from the time it was written was read in the wrong zone."""
        times = [record.time for record in self._records(lines, max(0, self._size - 8192), None) if record.time]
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

    def _span(self, lines: Lines, start: float, end: float) -> tuple[int, int | None]:
        """The bytes that hold the window, or all of them if the file is small or not in order."""
        blocks = range(0, self._size, BLOCK)
        if len(blocks) <= 4:
            return 0, None
        samples = [*blocks[:: max(1, len(blocks) // ORDER_SAMPLES)], self._size - BLOCK // 4]
        times = [time for offset in samples if (time := self._time_at(lines, offset))]
        if not times:
            return max(0, self._size - UNDATED_TAIL_BYTES), None
        if any(later < earlier - DISORDER for earlier, later in pairwise(times)):
            return 0, None
        # Where a probe finds no time, each search errs towards reading more.
        first = bisect_left(blocks, start - DISORDER, key=lambda offset: self._time_at(lines, offset) or start)
        last = bisect_left(blocks, end + DISORDER, key=lambda offset: self._time_at(lines, offset) or end)
        return max(0, first - 1) * BLOCK, (last + 1) * BLOCK

    def _time_at(self, lines: Lines, offset: int) -> float | None:
        records = chain.from_iterable(self._records(lines, offset, offset + size) for size in PROBE_BYTES)
        return next((record.time for record in records if record.time), None)

    def _records(self, lines: Lines, first: int, last: int | None) -> Iterator[Record]:
        return self._parse(self._lines(lines, first, last))

    def _lines(self, lines: Lines, first: int, last: int | None) -> Iterator[str]:
        """A table's rows cannot be read without its header."""
        return chain([self._header] if first and self._header else [], lines.between(first, last))

    def _parse(self, lines: Iterable[str]) -> Iterator[Record]:
        return parse_file(lines, self._service, self._clock, self._formats)


def _export_in(lines: Lines) -> Iterator[str] | None:
    """Its items have no line to seek to, so it is read whole, or not as an export at all."""
    text = lines.whole(MAX_EXPORT_BYTES)
    return None if text is None else lines_of(text)
