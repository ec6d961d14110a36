"""Reads a span of time from one log file, finding it by bisection."""

import bz2
import codecs
import gzip
import io
import lzma
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime, tzinfo
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import Any, BinaryIO

from tools.logs.exports import is_export, lines_of
from tools.logs.parse import parse_lines
from tools.logs.record import Batch, Record, batched
from tools.logs.wrappers import MAX_LINE_LENGTH
from tools.window import Window, stamp

BLOCK = 65_536
DISORDER = 30  # seconds by which a line may be out of order
ORDER_SAMPLES = 12
PROBE_BYTES = (2048, 4 * BLOCK)
UNDATED_TAIL_BYTES = 16_000_000
MAX_EXPORT_BYTES = 16_000_000

_OPENERS: dict[str, Callable[[Path], Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


class NotText(Exception):
    def __str__(self) -> str:
        return "it is not UTF-8 text"


class LogFile:
    def __init__(self, path: Path, service: str, zone: tzinfo | None) -> None:
        self._path = path
        self._service = service
        self._zone = zone
        status = path.stat()
        self._size, self._written = status.st_size, status.st_mtime

    def read(self, window: Window) -> Iterator[Batch]:
        """Each batch takes a bounded time to make, so some are empty."""
        start, end = window.start.timestamp(), window.end.timestamp()
        opener = _OPENERS.get(self._path.suffix.lower())
        if opener and self._written < start - DISORDER:
            return
        with opener(self._path) if opener else self._path.open("rb") as stream:
            head = stream.read(1024).strip(b"\0")  # truncating a file under its writer leaves a hole
            if head.count(0) > len(head) / 4 or head.startswith(b"\x28\xb5\x2f\xfd"):
                raise NotText
            export = None
            if is_export(head.decode("utf-8-sig", "replace")) and (export := _export_in(stream)) is None:
                advice = f"over {MAX_EXPORT_BYTES // 10**6} MB it must have one JSON object to a line (`jq -c`)"
                yield Batch([], [f"{self._path} may be misread: {advice}"])
            first, last = (0, None) if opener or export else self._span(stream, start, end)
            found = undated = False
            for records in batched(self._parse(export or _lines(stream, first, last))):
                kept = [record for record in records if record.time is None or start <= record.time <= end]
                found = found or bool(kept)
                undated = undated or any(record.time is None for record in kept)
                yield Batch(kept)
            if undated:
                part = f"its last {UNDATED_TAIL_BYTES // 10**6} MB" if first else "all of it"
                written = stamp(datetime.fromtimestamp(self._written, UTC))
                note = f"{self._path} has lines with no clear date, so {part} was searched (last written {written})"
                yield Batch([], [note])
            elif self._written >= start and (doubt := self.doubt_about_zone()):
                yield Batch([], [doubt])
            elif not (found or opener or export) and start <= self._written <= end:
                yield self._last_words(stream)

    def doubt_about_zone(self) -> str | None:
        """A last line that is whole or half hours from the time it was written was read in the wrong zone."""
        if self._path.suffix.lower() in _OPENERS:
            return None
        with self._path.open("rb") as stream:
            times = [record.time for record in self._records(stream, max(0, self._size - 8192), None) if record.time]
        ahead = max(times, default=self._written) - self._written
        half_hours = round(abs(ahead) / 1800)
        if not 0 < half_hours <= 28 or abs(abs(ahead) - half_hours * 1800) > 5:
            return None
        side = "ahead of" if ahead > 0 else "behind"
        return f"the times in {self._path} run {half_hours / 2:g} h {side} the clock: check `timezone`"

    def _last_words(self, stream: BinaryIO) -> Batch:
        """What follows the last dated line. A quiet program that crashes writes a trace, and no time with it."""
        lines = list(_lines(stream, max(0, self._size - BLOCK), None))
        dated = (index for index in reversed(range(len(lines))) if any(r.time for r in self._parse([lines[index]])))
        records = list(self._parse(lines[next(dated, 0) :]))
        records = records[1:] if records and records[0].time else records
        for record in records:
            record.time = self._written
        return Batch(
            records, [f"{self._path} ends with undated lines, taken to be from its last write"] if records else []
        )

    def _span(self, stream: BinaryIO, start: float, end: float) -> tuple[int, int | None]:
        """The bytes that hold the window, or all of them if the file is small or not in order."""
        blocks = range(0, self._size, BLOCK)
        if len(blocks) <= 4:
            return 0, None
        samples = [*blocks[:: max(1, len(blocks) // ORDER_SAMPLES)], self._size - BLOCK // 4]
        times = [time for offset in samples if (time := self._time_at(stream, offset))]
        if not times:
            return max(0, self._size - UNDATED_TAIL_BYTES), None
        if any(later < earlier - DISORDER for earlier, later in pairwise(times)):
            return 0, None
        # Where a probe finds no time, each search errs towards reading more.
        first = bisect_left(blocks, start - DISORDER, key=lambda offset: self._time_at(stream, offset) or start)
        last = bisect_left(blocks, end + DISORDER, key=lambda offset: self._time_at(stream, offset) or end)
        return max(0, first - 1) * BLOCK, (last + 1) * BLOCK

    def _time_at(self, stream: BinaryIO, offset: int) -> float | None:
        records = chain.from_iterable(self._records(stream, offset, offset + size) for size in PROBE_BYTES)
        return next((record.time for record in records if record.time), None)

    def _records(self, stream: BinaryIO, first: int, last: int | None) -> Iterator[Record]:
        return self._parse(_lines(stream, first, last))

    def _parse(self, lines: Iterable[str]) -> Iterator[Record]:
        return parse_lines(lines, self._service, self._zone, written=self._written)


def _export_in(stream: BinaryIO) -> Iterator[str] | None:
    """Its items have no line to seek to, so it is read whole, or not as an export at all."""
    stream.seek(0)
    content = stream.read(MAX_EXPORT_BYTES + 1)
    return lines_of(content.decode("utf-8-sig", "replace")) if len(content) <= MAX_EXPORT_BYTES else None


def _lines(stream: BinaryIO, first: int, last: int | None) -> Iterator[str]:
    stream.seek(first)
    lines = chain.from_iterable(_blocks_of_lines(stream, None if last is None else last - first))
    return islice(lines, 1, None) if first else lines  # the first is the end of a line that began earlier


def _blocks_of_lines(stream: BinaryIO, size: int | None) -> Iterator[list[str]]:
    """A line too long to hold comes in pieces."""
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder("utf-8")(errors="replace"), translate=True)
    unfinished = ""
    while block := stream.read(BLOCK if size is None else min(BLOCK, size)):
        size = None if size is None else size - len(block)
        *lines, unfinished = (unfinished + decoder.decode(block)).split("\n")
        if len(unfinished) > MAX_LINE_LENGTH:
            lines.append(unfinished)
            unfinished = ""
        yield lines
    # A last line with no end may still be being written. Half of a JSON object says nothing reliable.
    torn = unfinished.startswith("{") and not unfinished.rstrip().endswith("}")
    if size != 0 and not torn:
        yield [unfinished]
