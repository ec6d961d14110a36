"""Folds any number of records into counted templates, in bounded memory."""

import math
import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from time import monotonic

from engine.text import one_line
from tools.logs.excerpt import excerpt
from tools.logs.record import Level, Record
from tools.logs.template import VARIABLE, gist, template_of

MAX_TEMPLATES_PER_LEVEL = 4000  # so that chatter never takes the place of an error
MAX_KEPT_PER_LEVEL = 1000
MAX_KEPT_LENGTH_PER_LEVEL = 2_000_000
EXAMPLE_LENGTH = 400
# This many templates that differ in one word have a name in that place. In an error the word may be the news.
MIN_FAMILY, MIN_ERROR_FAMILY = 6, 20
OVERFLOW = "(other lines, too varied to fold)"

Key = tuple[str, Level, str]  # service, level, template
_TRACE_IDS = re.compile(r"\b(?:trace|span)[_-]?id[=:] ?[0-9a-f]{16,32}\b", re.IGNORECASE)  # long, and say nothing
_LEVEL_NAMES = {level: level.name for level in Level}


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
    """Takes the window's records with `add`, and then the baseline's with `add_baseline`."""

    def __init__(self, matches: Callable[[str], object] | None = None, deadline: float = math.inf) -> None:
        self._matches = matches
        self._deadline = deadline
        self.ran_out_of_time = False
        self._templates: dict[Key, Template] = {}
        self._baseline: dict[Key, int] = {}
        self._sizes: Counter[Level] = Counter()
        self._baseline_sizes: Counter[Level] = Counter()
        self._family_of: dict[Key, Key] = {}
        self.read = 0
        self.latest: dict[Level, deque[Record]] = {level: deque(maxlen=MAX_KEPT_PER_LEVEL) for level in Level}
        self.unmatched_errors = Fold() if matches else None

    def add(self, records: list[Record]) -> None:
        self.read += len(records)
        templates, latest = self._templates, self.latest
        for record in self._matching(records, Fold.add):
            key = (record.service, record.level, template_of(record.message))
            folded = templates.get(key) or self._start(key, record)
            folded.count += 1
            if (time := record.time) is not None:
                if folded.last is None or time > folded.last:
                    folded.last = time
                if folded.first is None or time < folded.first:
                    folded.first = time
            latest[record.level].append(record)
        for kept in self.latest.values():
            length = sum([len(record.message) + len(record.extra) for record in kept])
            while length > MAX_KEPT_LENGTH_PER_LEVEL:
                oldest = kept.popleft()
                length -= len(oldest.message) + len(oldest.extra)

    def add_baseline(self, records: list[Record]) -> None:
        for record in self._matching(records, Fold.add_baseline):
            key = (record.service, record.level, template_of(record.message))
            if key in self._baseline:
                self._baseline[key] += 1
            elif key in self._templates or self._baseline_sizes[record.level] < MAX_TEMPLATES_PER_LEVEL:
                self._baseline[key] = 1
                self._baseline_sizes[record.level] += 1

    def compare(self, services: set[str]) -> None:
        """Mark what is new. That can be said only of these services, whose baseline was read and held something."""
        self._family_of = _families({*self._templates, *self._baseline})
        known = {self._family_of[key] for key in self._baseline}
        for key, folded in self._templates.items():
            folded.before = self._baseline.get(key, 0)
            comparable = folded.service in services and self._baseline_sizes[folded.level] < MAX_TEMPLATES_PER_LEVEL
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
        return sorted(gone, key=lambda folded: -folded.before)

    def _matching(self, records: list[Record], add: Callable[["Fold", list[Record]], None]) -> list[Record]:
        if not self._matches or not self.unmatched_errors:
            return records
        matching, errors = [], []
        for place, record in enumerate(records):
            if monotonic() > self._deadline:  # even in linear time, a pattern can take minutes over one batch
                self.ran_out_of_time = True
                self.read -= len(records) - place if add is Fold.add else 0
                break
            if self._matches(f"{record.message}\n{_LEVEL_NAMES[record.level]} {record.service} {record.extra}"):
                matching.append(record)
            elif record.level >= Level.ERROR:
                errors.append(record)
        add(self.unmatched_errors, errors)
        return matching

    def _start(self, key: Key, record: Record) -> Template:
        if self._sizes[record.level] >= MAX_TEMPLATES_PER_LEVEL:
            service = record.service if self._sizes[record.level] < 2 * MAX_TEMPLATES_PER_LEVEL else "others"
            key = (service, record.level, OVERFLOW)
        if key not in self._templates:
            self._templates[key] = Template(*key, example=OVERFLOW if key[2] == OVERFLOW else _example(record.message))
            self._sizes[record.level] += 1
        return self._templates[key]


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
