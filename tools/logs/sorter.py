"""Takes the repeats out of a block of lines, and leaves the rest for the parser.

Python never looks at a repeat's text: a line's kind is what `translate` leaves of it, and a stencil checks and reads
all the lines of a kind in one search.
"""

import re
from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, compress, repeat
from typing import TypeVar, cast

from tools.logs.parse import record_begun_by
from tools.logs.record import Level, Record
from tools.logs.repeats import Repeats
from tools.logs.stencil import VARYING, Stencil, may_be_graver, stencil_of
from tools.logs.times import Clock

WORTH_A_STENCIL = 64  # lines of a kind. Making one takes as long as parsing about so many
MIN_REPEATS = 4
MAX_KINDS = 20_000
MAX_STENCILS_TRIED = 4  # on the lines of one kind in one block
MAX_STREAMS = 255
LINES_AT_AN_EDGE = 3

_UNKNOWN = re.compile(rb"\0\0*+")
_KNOWN = re.compile(rb"[^\0]++")

T = TypeVar("T")


class Sorter:
    """Given `edges` it skims: repeats that are less than warnings are dropped, but for a few around those times."""

    def __init__(
        self, service: str, clock: Clock, take: Callable[[Repeats], None], edges: Sequence[float] | None = None
    ) -> None:
        self._service, self._clock, self._take, self._edges = service, clock, take, edges
        self.places = array("Q")  # of each line that was left, among all the lines
        self._lines_before = 0
        self._met: Counter[bytes] = Counter()
        self._stencils: dict[bytes, Stencil | None] = {}
        self._streams: dict[str, int] = {}
        self._ordinary: dict[bytes, int] = {}  # by kind: the mark of its stream, or 0 if it is not ordinary

    def sort(self, lines: list[str]) -> list[str]:
        """Returns the lines that are left."""
        if not lines:
            return lines
        kinds = "\n".join(lines).encode(errors="replace").translate(None, VARYING).split(b"\n")
        # A line that is known to begin a record is marked with its stream's number.
        marks = bytearray(len(lines)) if self._edges is None else self._mark_the_ordinary(lines, kinds)
        places_of = defaultdict(list)
        for place in range(len(lines)) if self._edges is None else _unmarked(marks):
            places_of[kinds[place]].append(place)
        found = {kind: list(self._repeats(kind, places, lines, marks)) for kind, places in places_of.items()}
        for place in _borders(marks):
            marks[place] = 0
            for repeats in found.get(kinds[place], ()):
                repeats.remove(place)
        for repeats in chain.from_iterable(found.values()):
            if repeats.lines:
                repeats.offset = self._lines_before
                self._take(repeats)
        left = _unmarked(marks)
        self.places.extend([self._lines_before + place for place in left])
        self._lines_before += len(lines)
        return list(map(lines.__getitem__, left))

    def _repeats(self, kind: bytes, places: list[int], block: list[str], marks: bytearray) -> Iterator[Repeats]:
        if len(places) < MIN_REPEATS or not self._is_common(kind, len(places)):
            return
        for repeats in self._fitting(kind, places, block):
            record, stream = record_begun_by(repeats.lines[0], self._service, self._clock) or (None, "")
            if record and record.time == repeats.times[0] and (mark := self._mark_of(stream)):
                for place in repeats.places:
                    marks[place] = mark
                yield repeats

    def _is_common(self, kind: bytes, count: int) -> bool:
        if kind in self._met or len(self._met) < MAX_KINDS:
            self._met[kind] += count
        return self._met[kind] >= WORTH_A_STENCIL

    def _fitting(self, kind: bytes, places: list[int], block: list[str]) -> Iterator[Repeats]:
        """Lines of one kind may differ in the letters a to f, so the stencil of one need not fit them all."""
        if kind not in self._stencils:
            self._stencils[kind] = stencil_of(block[places[0]])
        for attempt in range(MAX_STENCILS_TRIED):
            lines = list(map(block.__getitem__, places))
            if (stencil := stencil_of(lines[0]) if attempt else self._stencils[kind]) is None:
                return
            stamps, variants = stencil.apply(lines)
            if all(stamps):
                yield from self._dated(lines, places, stamps, variants)
                return
            if any(stamps):
                its_lines, its_places = _where(stamps, lines), _where(stamps, places)
                yield from self._dated(its_lines, its_places, _where(stamps, stamps), _where(stamps, variants))
            places = [place for place, stamp in zip(places, stamps, strict=True) if not stamp]
            if len(places) < (WORTH_A_STENCIL if any(stamps) else MIN_REPEATS):
                return

    def _dated(
        self, lines: list[str], places: list[int], stamps: list[str], variants: list[tuple[str, ...]]
    ) -> Iterator[Repeats]:
        if all(times := self._clock.read_all(stamps)):
            repeats = Repeats(lines, cast(list[float], times), places, self._parse)
            yield from _by_variant(repeats, variants) if variants else [repeats]

    def _mark_the_ordinary(self, lines: list[str], kinds: list[bytes]) -> bytearray:
        marks = bytearray(map(self._ordinary.get, kinds, repeat(0))) if self._ordinary else bytearray(len(lines))
        others = Counter(map(kinds.__getitem__, _unmarked(marks)) if self._ordinary else kinds)
        new = [kind for kind, count in others.items() if count >= MIN_REPEATS and kind not in self._ordinary]
        for kind in new[: MAX_KINDS - len(self._ordinary)]:
            begun = record_begun_by(line := lines[kinds.index(kind)], self._service, self._clock)
            is_ordinary = begun and begun[0].level < Level.WARNING and not may_be_graver(line, self._clock)
            self._ordinary[kind] = self._mark_of(begun[1]) if begun and is_ordinary else 0
        if sum(others[kind] for kind in new) > WORTH_A_STENCIL:  # or parsing them is quicker than looking again
            marks = bytearray(map(self._ordinary.get, kinds, repeat(0)))
        if marks.count(0) < len(marks):
            self._unmark_the_edges(lines, marks)
        return marks

    def _unmark_the_edges(self, lines: list[str], marks: bytearray) -> None:
        """Or a service would seem to have begun late, or to have fallen silent."""

        def time_at(place: int) -> float:
            begun = record_begun_by(lines[place], self._service, self._clock)
            return (begun and begun[0].time) or 0

        first, last = time_at(len(marks) - len(marks.lstrip(b"\0"))), time_at(len(marks.rstrip(b"\0")) - 1)
        marked: list[int] = []
        for edge in (edge for edge in self._edges or () if first <= edge <= last):
            marked = marked or list(compress(range(len(marks)), marks))
            middle = bisect_left(marked, edge, key=time_at)
            for place in marked[max(0, middle - LINES_AT_AN_EDGE) : middle + LINES_AT_AN_EDGE]:
                marks[place] = 0

    def _mark_of(self, stream: str) -> int:
        if len(self._streams) < MAX_STREAMS:
            self._streams.setdefault(stream, len(self._streams) + 1)
        return self._streams.get(stream, 0)

    def _parse(self, line: str) -> Record:
        begun = record_begun_by(line, self._service, self._clock)
        assert begun, "it fitted a stencil"
        return begun[0]


def _where(chosen: Sequence[object], items: list[T]) -> list[T]:
    return list(compress(items, chosen))


def _by_variant(repeats: Repeats, variants: list[tuple[str, ...]]) -> Iterator[Repeats]:
    indexes_of = defaultdict(list)
    for index, variant in enumerate(variants):
        indexes_of[variant].append(index)
    for indexes in indexes_of.values():
        if len(indexes) >= MIN_REPEATS:
            yield repeats.at(indexes)


def _unmarked(marks: bytearray) -> list[int]:
    return list(chain.from_iterable(range(*run.span()) for run in _UNKNOWN.finditer(marks)))


def _borders(marks: bytearray) -> list[int]:
    """Beside an unknown line, a stream's nearest line may be of one record with it: a trace follows, or a part led."""
    return [
        find(mark, *run.span())
        for run in _KNOWN.finditer(marks)
        for mark in (set(run[0]) if run[0].strip(run[0][:1]) else run[0][:1])
        for find in (marks.find, marks.rfind)
    ]
