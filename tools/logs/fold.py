"""Folds any number of records into counted templates, in bounded memory."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from engine.text import one_line
from tools.logs.excerpt import excerpt
from tools.logs.latest import Latest
from tools.logs.record import Level, Record
from tools.logs.repeats import Repeats
from tools.logs.template import VARIABLE, gist, template_of

MAX_TEMPLATES_PER_LEVEL = 4000  # so that chatter never takes the place of an error
EXAMPLE_LENGTH = 400
# This many templates that differ in one word have a name in that place. In an error the word may be the news.
MIN_FAMILY, MIN_ERROR_FAMILY = 6, 20
OVERFLOW = "(other lines, too varied to fold)"

Key = tuple[str, Level, str]  # service, level, template
_TRACE_IDS = re.compile(r"\b(?:trace|span)[_-]?id[=:] ?[0-9a-f]{16,32}\b", re.IGNORECASE)  # long, and say nothing


@dataclass(slots=True)
class Template:
    service: str
    level: Level
    template: str
    example: str  # one line, redacted
    count: int = 0
    first: float | None = None
    last: float | None = None
    before: int = 0  # its count in the baseline
    is_new: bool = False
    variants: int = 1  # in a digest, the templates that this row stands for


class Fold:
    """Takes the window's records with `add`, and the baseline's with `add_baseline`. Folds of parts can be merged."""

    def __init__(self, floors: Mapping[Level, float] | None = None) -> None:
        self._templates: dict[Key, Template] = {}
        self._baseline: dict[Key, int] = {}
        self._sizes: Counter[Level] = Counter()
        self._baseline_sizes: Counter[Level] = Counter()
        self._family_of: dict[Key, Key] = {}
        self.read = 0  # with those that a query left out
        self.latest = Latest(floors)
        self.unmatched_errors: Fold | None = None

    def add(self, records: list[Record]) -> None:
        self.read += len(records)
        templates = self._templates
        for record in records:
            key = (record.service, record.level, template_of(record.message))
            folded = templates.get(key) or self._start(key, record.time, partial(_example, record.message))
            folded.count += 1
            if (time := record.time) is not None:
                if folded.last is None or time > folded.last:
                    folded.last = time
                if folded.first is None or time < folded.first:
                    _begin_earlier(folded, time, partial(_example, record.message))
        self.latest.add(records)

    def add_repeats(self, repeats: Repeats) -> None:
        def example() -> str:
            return _example(repeats.record_of(repeats.first).message)

        self.read += len(repeats.lines)
        self._count(_key_of(repeats.record), len(repeats.lines), repeats.first, repeats.last, example)
        self.latest.add_repeats(repeats)

    def add_baseline(self, records: list[Record], times: int = 1) -> None:
        for record in records:
            self._count_before(_key_of(record), times)

    def merge(self, other: "Fold") -> None:
        self.read += other.read
        for key, folded in other._templates.items():
            self._count(key, folded.count, folded.first, folded.last, partial(str, folded.example))
        for key, count in other._baseline.items():
            self._count_before(key, count)
        self.latest.merge(other.latest)
        if other.unmatched_errors:
            self.unmatched_errors = self.unmatched_errors or Fold()
            self.unmatched_errors.merge(other.unmatched_errors)

    def compare(self, services: set[str], skimmed: Container[str] = ()) -> None:
        """Mark what is new. That can be said only of these services, whose baseline was read and held something.

        Of the `skimmed`, it can be said only of warnings and errors.
        """
        self._family_of = _families({*self._templates, *self._baseline})
        known = {self._family_of[key] for key in self._baseline}
        for key, folded in self._templates.items():
            folded.before = self._baseline.get(key, 0)
            comparable = folded.service in services and self._baseline_sizes[folded.level] < MAX_TEMPLATES_PER_LEVEL
            comparable &= folded.level >= Level.WARNING or folded.service not in skimmed
            folded.is_new = comparable and folded.template != OVERFLOW and self._family_of[key] not in known
        if self.unmatched_errors:
            self.unmatched_errors.compare(services)

    def templates(self) -> list[Template]:
        return list(self._templates.values())

    def families(self) -> list[list[Template]]:
        """The window's templates, with those together that differ only in a name."""
        family_of = self._family_of or _families(set(self._templates))
        families: dict[Key, list[Template]] = defaultdict(list)
        for key, folded in self._templates.items():
            families[family_of[key]].append(folded)
        return list(families.values())

    def stopped(self) -> list[Template]:
        """What the baseline had and the window has not, commonest first."""
        gone = [
            Template(*key, example=key[2], before=count)
            for key, count in self._baseline.items()
            if key not in self._templates and self._sizes[key[1]] < MAX_TEMPLATES_PER_LEVEL
        ]
        return sorted(gone, key=lambda folded: (-folded.before, folded.service, folded.template))

    def _count(self, key: Key, count: int, first: float | None, last: float | None, example: Callable[[], str]) -> None:
        folded = self._templates.get(key) or self._start(key, first, example)
        folded.count += count
        if last is not None and (folded.last is None or last > folded.last):
            folded.last = last
        if first is not None and (folded.first is None or first < folded.first):
            _begin_earlier(folded, first, example)

    def _count_before(self, key: Key, count: int) -> None:
        if key in self._baseline:
            self._baseline[key] += count
        elif key in self._templates or self._baseline_sizes[key[1]] < MAX_TEMPLATES_PER_LEVEL:
            self._baseline[key] = count
            self._baseline_sizes[key[1]] += 1

    def _start(self, key: Key, time: float | None, example: Callable[[], str]) -> Template:
        service, level, _ = key
        if self._sizes[level] >= MAX_TEMPLATES_PER_LEVEL:
            key = (service if self._sizes[level] < 2 * MAX_TEMPLATES_PER_LEVEL else "others", level, OVERFLOW)
        if key not in self._templates:
            self._templates[key] = Template(*key, example=OVERFLOW if key[2] == OVERFLOW else example(), first=time)
            self._sizes[level] += 1
        return self._templates[key]


def _key_of(record: Record) -> Key:
    return record.service, record.level, template_of(record.message)


def _begin_earlier(folded: Template, time: float, example: Callable[[], str]) -> None:
    """The example is the earliest record, so that it is the same in whatever order they are read."""
    folded.first = time
    if folded.template != OVERFLOW:
        folded.example = example()


def _example(message: str) -> str:
    first, cause = (_TRACE_IDS.sub("", part) for part in gist(message))
    if not cause:
        return one_line(excerpt(first, EXAMPLE_LENGTH))
    return one_line(f"{excerpt(first, EXAMPLE_LENGTH // 3)} | {excerpt(cause, EXAMPLE_LENGTH * 2 // 3)}")


def _families(keys: set[Key]) -> dict[Key, Key]:
    def with_a_gap(key: Key) -> Iterable[Key]:
        words = key[2].partition(" | ")[0].split(" ")  # different exceptions are never one family
        rest = key[2][len(" ".join(words)) :]
        for place in range(len(words) if len(words) > 2 else 0):
            if not words[place].startswith("status="):
                yield key[0], key[1], " ".join([*words[:place], VARIABLE, *words[place + 1 :]]) + rest

    def family_of(key: Key) -> Key:
        enough = MIN_ERROR_FAMILY if key[1] >= Level.ERROR else MIN_FAMILY
        return next((family for family in with_a_gap(key) if sizes[hash(family)] >= enough), key)

    sizes = Counter(hash(family) for key in keys for family in with_a_gap(key))
    return {key: family_of(key) for key in keys}
