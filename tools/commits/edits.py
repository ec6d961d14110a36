"""Reduces a file's diff to what could tie it to a fault."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property
from itertools import groupby

from tools.commits.frames import Frame
from tools.commits.functions import depth_of, functions_in, is_comment, own_function
from tools.commits.patches import Hunk, hunks_in
from tools.commits.release import Edit, Function, Use
from tools.commits.repository import FileDiff
from tools.commits.settings import is_config, settings_in
from tools.commits.terms import is_same_setting, terms_in
from tools.commits.uses import functions_changed
from tools.commits.withholding import is_withheld, redacted_hunk

MAX_NAMES = 12  # of each sort, for one file
MAX_KEYS = 100
MAX_DRIFT = 30  # lines that later commits may have put inside a hunk
ALIKE = 0.7
COMMON = 20  # a line that a file has this often says nothing of where a hunk is

_NEVER_RUNS = (
    r"(?:^|/)(?:tests?|__tests__|spec|docs?|testdata|fixtures|\.github)/|(?:^|/)test_[^/]*$|[._](?:test|spec)\.\w+$"
    r"|Tests?\.(?:java|kt|cs)$|\.(?:md|rst|adoc)$"
)


@dataclass(frozen=True)
class TracedFile:
    """A file that stack traces pass through, as it was deployed."""

    lines: list[str]
    frames: list[Frame]

    @cached_property
    def functions(self) -> list[Function]:
        return functions_in(self.lines)

    @cached_property
    def places(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for number, line in enumerate(self.lines, 1):
            places[line.strip()].append(number)
        return dict(places)


@dataclass(frozen=True)
class _Changed:
    mark: str
    text: str
    place: int  # in the hunk's new side. For a line that was removed, that of the next


def can_run(path: str) -> bool:
    return not re.search(_NEVER_RUNS, path)


def edit_of(diff: FileDiff, traced: TracedFile | None, terms: Collection[str], uses: Sequence[Use]) -> Edit | None:
    """None if it changes only comments and layout. `terms` are those of the errors."""
    edit = Edit(diff.path, tuple(sorted({frame.path for frame in traced.frames})) if traced else ())
    if not diff.patch or is_withheld(diff.path, diff.old_path, content=diff.patch):
        return edit
    hunks = [(hunk, changed) for hunk in hunks_in(diff.patch) if (changed := list(_changes(hunk, diff.path)))]
    if not hunks:
        return None
    # Most files have none of either, and searching every line is what takes the time.
    terms = [term for term in terms if term in diff.patch]
    calls = [each for each in uses if each.is_call and each.symbol in diff.patch]
    settings: set[str] = set()
    shared: set[str] = set()
    functions: set[str] = set()
    for hunk, changed in hunks:
        functions |= functions_changed(hunk, [each.place for each in changed]) if calls else set()
        settings |= {key for key, _ in settings_in(diff.path, hunk.side("-")) ^ settings_in(diff.path, hunk.side("+"))}
        texts = (each.text for each in changed if any(term in each.text for term in terms))
        if found := {term for text in texts for term in terms_in(text) if term in terms}:
            safe = "\n".join(text for mark, text in redacted_hunk(hunk).lines if mark != " ")
            shared |= {term for term in found if term in safe}
    called = [each for each in calls if each.symbol in functions]
    used = tuple(dict.fromkeys([*_read(uses, settings, diff.path), *called]))[:MAX_NAMES]
    edit = replace(edit, settings=_few(settings), terms=_few(shared), uses=used)
    return _placed(edit, hunks, traced) if traced else edit


def _read(uses: Sequence[Use], settings: set[str], path: str) -> Iterator[Use]:
    """Code may spell a config file's key in its own way. Of names in code, only constants reach another place."""
    for key in sorted(settings)[:MAX_KEYS]:
        for use in (each for each in uses if not each.is_call):
            if is_same_setting(key, use.symbol) if is_config(path) else key.isupper() and key == use.symbol:
                yield replace(use, symbol=key)


def _changes(hunk: Hunk, path: str) -> Iterator[_Changed]:
    lines, place = [], 0
    for mark, text in hunk.lines:
        lines.append(_Changed(mark, text, place))
        place += mark != "-"
    for is_context, run in groupby(lines, key=lambda line: line.mark == " "):
        block = [line for line in run if not is_comment(line.text)]
        old, new = (_meaning([line.text for line in block if line.mark == mark], path) for mark in "-+")
        if not is_context and old != new:
            yield from block


def _meaning(lines: Sequence[str], path: str) -> tuple[int, str]:
    """What a formatter leaves alone."""
    depth = depth_of(lines[0]) if lines and path.endswith((".py", ".yaml", ".yml")) else 0
    text = "".join(re.sub(r"\s(?:#|//) .*", "", line[:2000]) for line in lines)
    return depth, re.sub(r",(?=[)\]}]|$)", "", re.sub(r"[\s;]", "", text)).replace("'", '"')


def _placed(edit: Edit, hunks: Sequence[tuple[Hunk, list[_Changed]]], file: TracedFile) -> Edit:
    """By its text, since later commits and other branches have moved its lines."""
    written: set[int] = set()
    functions: list[Function | None] = []
    for hunk, changed in hunks:
        if (start := _start_of(hunk, file)) is None:
            continue
        for line in changed:
            number = start + line.place
            places = file.places.get(line.text.strip(), ()) if line.mark == "+" else ()
            if near := sorted((abs(each - number), each) for each in places if abs(each - number) <= MAX_DRIFT):
                number = near[0][1]
            if line.mark == "+" and (near or _is_rewritten(line.text, file.lines[number - 1 : number])):
                written.add(number)
            functions.append(own_function(_around(number, line, file)))
    lines = written & {frame.line for frame in file.frames}
    return replace(
        edit, lines=tuple(sorted(lines)), functions=tuple(dict.fromkeys(filter(None, functions)))[:MAX_NAMES]
    )


def _is_rewritten(text: str, there: Sequence[str]) -> bool:
    """A later commit has changed the line again, and left most of it."""
    return any(SequenceMatcher(None, text.strip()[:200], each.strip()[:200]).ratio() > ALIKE for each in there)


def _start_of(hunk: Hunk, file: TracedFile) -> int | None:
    """Where most of its lines now are. None if nothing is left of it."""
    votes: Counter[int] = Counter()
    for place, text in enumerate(hunk.side("+")):
        if re.search(r"\w{3}", text) and len(numbers := file.places.get(text.strip(), ())) < COMMON:
            votes.update(number - place for number in numbers)
    return max(votes, key=lambda start: (votes[start], -abs(start - hunk.start)), default=None)


def _around(number: int, line: _Changed, file: TracedFile) -> list[Function]:
    def holds(function: Function) -> bool:
        is_inside = depth_of(line.text) > depth_of(file.lines[function.first - 1])
        is_its_head = line.mark == "+" and number == function.first
        return is_its_head or (is_inside and function.first < number <= function.last + (line.mark == "-"))

    return list(filter(holds, file.functions))


def _few(names: set[str]) -> tuple[str, ...]:
    return tuple(name[-100:] for name in sorted(names)[:MAX_NAMES])
