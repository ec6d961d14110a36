"""Reads part of too many lines: a sample of the common kinds from all over the window, and every line unlike them."""

import asyncio
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field, replace
from itertools import islice

from tools.logs.record import Level, Record
from tools.logs.template import template_of
from tools.opensearch.documents import Document, Key, Reader
from tools.opensearch.dsl import Json, all_of, none_of
from tools.opensearch.pieces import around, in_runs, mended, telling_moments
from tools.opensearch.timeline import Slice, Timeline

ROUNDS = 2
MIN_SAMPLE = 50
MIN_AROUND = 2000  # lines that may be read for the sake of stack traces
MIN_COMMON = 10  # lines of a kind in a sample. Fewer say too little of how many there are
MAX_KINDS, MAX_WORDS = 15, 12  # so that a query stays within the server's 1,024 clauses
READ_LENGTH = 1000

_WORD = re.compile(r"\w+(?:[.:']\w+)*")  # never less than one of the standard analyser's tokens
_HAS_DIGIT = re.compile(r"\d")

Kind = tuple[str, tuple[str, ...]]  # a field, and words that it holds


@dataclass
class _Thinned:
    slice: Slice
    common: list[Document]  # those of its documents that stand for others
    unread: int


@dataclass
class Sample:
    """What was read of one service, or of several."""

    timeline: Timeline
    _documents: dict[Key, Document] = field(default_factory=dict)
    _thinned: list[list[_Thinned]] = field(default_factory=list)  # for each round
    _moments: list[int] = field(default_factory=list)  # around which every line was read

    async def read(self, lines: Json, kinds: Sequence[Json], counts: Sequence[int], rooms: Sequence[int]) -> None:
        """The kinds are errors, warnings and the rest, each with its count and the room for it."""
        if counts == rooms:
            await self._read_all(lines, sum(counts))
            return
        *grave, rest = zip((all_of(lines, kind) for kind in kinds), counts, rooms, strict=True)
        for part in grave:
            await self._read_some(*part)
        loose = [document for document in self._documents.values() if not document.details]
        await self._read_some(*rest)
        pieces = [document for document in self._documents.values() if not document.begins_a_record]
        if loose and pieces:
            causes = [document for document in pieces if document.line[:1].strip()]  # frames are indented
            await self._read_around(lines, loose + causes, max(MIN_AROUND, sum(rooms) - len(self._documents)))

    def records(self) -> list[Record]:
        if not self._moments:
            return self.timeline.reader.records(self._documents.values())
        return list(mended(self.timeline.reader.records(in_runs(self._documents.values())), self._moments))

    def estimates(self, records: list[Record]) -> list["Estimate"]:
        """For the common errors and warnings that were passed over. `records` are those that were read."""
        grave = [record for record in records if record.level >= Level.WARNING]
        return [each for slices in self._thinned for each in _estimates(slices, grave, self.timeline.reader)]

    async def _read_all(self, query: Json, count: int) -> None:
        async for page in self.timeline.pages(query, 2 * count + self.timeline.page_size):
            self._keep(page)

    async def _read_some(
        self, query: Json, count: int, room: int, known: frozenset[Kind] = frozenset(), rounds: int = ROUNDS
    ) -> None:
        """Each round samples what is left, and sets its common kinds aside, until the rest fits."""
        if count <= max(room, MIN_SAMPLE):
            if count:
                await self._read_all(query, count)
            return
        earlier = len(self._documents)
        slices, last = await self.timeline.slices(query, max(MIN_SAMPLE, room // 3 if rounds else room))
        documents = [document for each in slices for document in each.documents]
        self._keep(documents + last)
        common, aside = await asyncio.to_thread(_set_aside, documents, known, everything=not rounds)
        if common:
            rest = all_of(query, none_of(map(_lines_like, sorted(common))))
            left = await self.timeline.server.count(rest)
            await self._read_some(rest, left, room - len(documents), known | common, rounds - 1)
        elif rounds:
            await self._read_some(query, count, room, known, 0)
        read = sorted(document.milliseconds / 1000 for document in islice(self._documents.values(), earlier, None))
        self._thinned.append([_thinned(each, aside, read) for each in slices])

    async def _read_around(self, lines: Json, errors: list[Document], room: int) -> None:
        moments = await asyncio.to_thread(telling_moments, errors)
        while moments:
            count = await self.timeline.server.count(query := all_of(lines, around(self.timeline.field, moments)))
            if count <= room:
                await self._read_all(query, count)
                self._moments = moments
                return
            moments = moments[: int(0.8 * len(moments) * room / count)]

    def _keep(self, documents: list[Document]) -> None:
        self._documents.update((document.key, document) for document in documents)


@dataclass(frozen=True)
class Estimate:
    """Lines that the server counted in a slice, and that were not read.

    Without them, a steady error that is sampled thinly before a window and densely in it would seem to have surged.
    """

    like: Sequence[Record]
    count: int
    first: float
    last: float

    def records(self, share: float) -> Iterator[Record]:
        count = round(self.count * share)
        for place in range(count):
            time = self.first + (self.last - self.first) * (place + 1) / count
            yield replace(self.like[place % len(self.like)], time=time, extra="estimated from a sample")


def _thinned(whole: Slice, aside: set[Key], read: list[float]) -> _Thinned:
    unread = whole.count - (bisect_right(read, whole.last) - bisect_left(read, whole.first))
    return _Thinned(whole, [document for document in whole.documents if document.key in aside], unread)


def _estimates(thinned: list[_Thinned], known: list[Record], reader: Reader) -> Iterator[Estimate]:
    whole = {_opening(record): record for record in known}
    grave = [[whole[key] for key in map(_opening, reader.records(each.common)) if key in whole] for each in thinned]
    met = Counter(template_of(record.message) for records in grave for record in records)
    read = sorted((record.time or 0, template_of(record.message)) for record in known)
    times = [time for time, _ in read]
    for each, records in zip(thinned, grave, strict=True):
        if like := [record for record in records if met[template_of(record.message)] >= MIN_COMMON]:
            first, last, kinds = each.slice.first, each.slice.last, {template_of(record.message) for record in like}
            likely = round(len(like) * each.slice.count / len(each.slice.documents))
            seen = sum(kind in kinds for _, kind in read[bisect_left(times, first) : bisect_right(times, last)])
            yield Estimate(like, max(0, min(likely - seen, each.unread)), first, last)


def _opening(record: Record) -> tuple[float | None, str]:
    """The same for a record and for its first line alone, which is all that a sample of errors may hold."""
    return record.time, f"{record.service} {record.level} {record.message.partition(chr(10))[0]}"


def _set_aside(documents: list[Document], known: Set[Kind], *, everything: bool) -> tuple[set[Kind], set[Key]]:
    """The common kinds that are not yet known, and the documents that will stand for the lines of those kinds."""
    lines = {each.key: (each.field, _words(each.said)) for each in documents}
    # Where the message is a keyword, the server cannot tell the known kinds, and gives them again.
    lines = {key: line for key, line in lines.items() if not _is_among(known, *line)}
    if everything:
        return set(), set(lines)
    common = _common_kinds(list(lines.values()))
    return common, {key for key, line in lines.items() if _is_among(common, *line)}


def _common_kinds(lines: list[tuple[str, set[str]]]) -> set[Kind]:
    """Lines are of a kind if the same frequent words are in them, so names and numbers play no part."""
    enough = max(MIN_COMMON, len(lines) // 100)
    met = Counter(word for _, words in lines for word in words)
    kinds: Counter[Kind] = Counter()
    for name, words in lines:
        if telling := sorted((word for word in words if met[word] >= enough), key=lambda word: (met[word], word)):
            kinds[name, tuple(telling[:MAX_WORDS])] += 1
    return {kind for kind, count in kinds.most_common(MAX_KINDS) if count >= enough}


def _words(text: str) -> set[str]:
    return {word for word in _WORD.findall(text[:READ_LENGTH].lower()) if not _HAS_DIGIT.search(word)}


def _is_among(kinds: Set[Kind], name: str, words: set[str]) -> bool:
    return any(name == kind[0] and words.issuperset(kind[1]) for kind in kinds)


def _lines_like(kind: Kind) -> Json:
    return {"match": {kind[0]: {"query": " ".join(kind[1]), "operator": "and", "lenient": True}}}
