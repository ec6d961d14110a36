"""Orders a deploy's commits by what ties them to the fault. A tie is a fact about a diff, and proves no cause."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.language import Phrase
from tools.commits.frames import Frame, frames_in, is_built
from tools.commits.release import Commit, Edit, Function, Release
from tools.commits.terms import is_same_setting, terms_in, words_of
from tools.diagnosis.explain.deploys import releases_in
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect.look import Look, Site
from tools.diagnosis.observations import Complaint
from tools.diagnosis.trends import burst
from tools.diagnosis.words import Words, say
from tools.logs.record import Level

# How much each tie says: where the error was raised, and then further up its trace.
LINE, FUNCTION, CALLED, FILE = (100, 60), (80, 40), (70, 45), (30, 20)
NAMED_SETTING, READ_SETTING, TERM, FITTING_SETTING = 105, 85, 65, 55
COMMON_TERM = 25  # one that most of a release's commits have
MANY = 3  # commits
SECOND = 0.2  # the share that a commit's next best tie adds
MAX_ERRORS = 5
SLACK = 5  # seconds by which clocks and logs may disagree

_CONNECTING = r"\b(?:host|hostname|port|url|uri|address|addr|endpoint|dsn|upstream|server)\b"
_POOL = r"\bpool|\bconn(?:ection)?s\b|\bworkers\b|\bthreads\b|\bmax (?:active|clients)"
_MEMORY = r"\bmem(?:ory)?\b|\bheap|\bxmx\b|\bcache.* (?:size|entries)|\bold space"
_SETTINGS_BEHIND = {
    "resource.pool": _POOL,
    "database.connections": _POOL,
    "resource.memory": _MEMORY,
    "resource.oom_killed": _MEMORY,
    "resource.cpu": r"\bcpus?\b",
    "queue.backlog": r"\b(?:prefetch|concurrency|consumers|workers|batch size|poll)\b",
    "database.credentials": r"\b(?:user|username|password|credentials?|dsn|role)\b|\b(?:db|database) ur[il]",
    "database.address": _CONNECTING,
    "routing.address": _CONNECTING,
    "routing.dns": _CONNECTING,
}
_TIMED_OUT = r"(?i)timed? ?out|deadline exceeded"

_RAISED = Words("where the error is raised", "错误正是在此抛出")
_PASSED = Words("which is in the new stack trace", "它出现在新的堆栈中")
_WROTE = Phrase("wrote line {line} of `{path}`, {role}", "写下了 `{path}` 的第 {line} 行，{role}")
_IN_FUNCTION = Phrase("changes `{function}` in `{path}`, {role}", "修改了 `{path}` 中的 `{function}`，{role}")
_IN_BLOCK = Phrase(
    "changes the code around line {line} of `{path}`, {role}", "修改了 `{path}` 第 {line} 行附近的代码，{role}"
)
_CALLED = Phrase(
    "changes `{name}` in `{path}`, which is called on the way to {place}",
    "修改了 `{path}` 中的 `{name}`，执行到 {place} 之前会调用它",
)
_READ = Phrase(
    "changes `{name}` in `{path}`, which {place} of the new stack trace names",
    "修改了 `{path}` 中的 `{name}`，新堆栈中的 {place} 用到了这个名称",
)
_IN_FILE = Phrase("changes `{path}`, a file in the new stack trace", "修改了 `{path}`，该文件出现在新的堆栈中")
_NAMED = Phrase("changes `{key}` in `{path}`, which the fault names", "修改了 `{path}` 中的 `{key}`，故障信息提到了它")
_FITTING = Phrase(
    "changes `{key}` in `{path}`, a setting that bears on such a fault",
    "修改了 `{path}` 中的 `{key}`，该配置与此类故障相关",
)
_TERM = Phrase(
    "changes a line of `{path}` with `{term}`, which the fault names",
    "修改了 `{path}` 中含有 `{term}` 的行，故障信息提到了它",
)


@dataclass(frozen=True)
class Tie:
    weight: int
    words: Words  # a clause whose subject is the commit


@dataclass(frozen=True)
class Ranked:
    commit: Commit
    ties: tuple[Tie, ...]  # the strongest first

    @property
    def weight(self) -> float:
        return sum(tie.weight * share for tie, share in zip(self.ties, (1, SECOND), strict=False))


@dataclass(frozen=True)
class Signs:
    """What the fault shows of itself."""

    kind: str
    traces: Sequence[Sequence[Frame]]
    text: str  # its errors and its summary


def commits_behind(fault: Fault, site: Site) -> tuple[Release, list[Ranked]] | None:
    """Where two accounts of its deploy were read, the one with the better tie."""
    if not fault.deploy:
        return None
    began = min(fault.deploy.at.timestamp(), fault.since or site.seen.now)
    found = [
        (release, rank(release, _signs(fault, site[release.service], began)))
        for release in releases_in(fault.deploy, site)
    ]
    return max(found, key=lambda pair: (pair[1][0].weight if pair[1] else -1, bool(pair[0].commit)), default=None)


def rank(release: Release, signs: Signs) -> list[Ranked]:
    """Of those that are tied alike, or not at all, the newest comes first."""
    terms = {term for line in signs.text.splitlines() for term in terms_in(line)} - {release.service}
    spread = Counter(term for commit in release.commits for term in {t for e in commit.edits or () for t in e.terms})
    undone = _undone(release.commits)

    def ties(commit: Commit) -> Iterator[Tie]:
        for edit in () if commit.id in undone else commit.edits or ():
            by_trace = (tie for frames in signs.traces for tie in _by_trace(edit, frames))
            for sort in (by_trace, _by_name(edit, signs, terms, spread)):
                yield from sorted(sort, key=lambda tie: -tie.weight)[:1]

    ranked = (Ranked(each, tuple(sorted(ties(each), key=lambda tie: -tie.weight))) for each in release.commits)
    return sorted(ranked, key=lambda each: -each.weight)


def _signs(fault: Fault, look: Look, began: float) -> Signs:
    """An error that was as frequent before the deploy says nothing of it."""

    def is_new(line: Complaint) -> bool:
        is_first = min(line.per_second, default=0) >= began - 2 * look.seen.step - SLACK
        return is_first or bool((now := burst([line], look.seen)) and now.since)

    lines = (each for each in look.log if (each.level >= Level.ERROR or "\n" in each.trace) and is_new(each))
    errors = sorted(lines, key=lambda line: -line.per_second.total())[:MAX_ERRORS]
    text = "\n".join([fault.summary.en, *(each.example for each in errors)])
    return Signs(fault.kind, [frames_in(each.trace) for each in errors], text)


def _undone(commits: Sequence[Commit]) -> set[str]:
    """A commit and its revert cancel, unless that was reverted in its turn."""
    present, undone = {each.id for each in commits}, set()
    for commit in commits:
        if commit.id not in undone and commit.reverts in present:
            undone |= {commit.id, commit.reverts}
    return undone


def _by_trace(edit: Edit, frames: Sequence[Frame]) -> Iterator[Tie]:
    in_trace = {f.name for f in edit.functions if any(_is_in(frame, f, edit) for frame in frames)}
    uses = [each for each in edit.uses if each.symbol not in in_trace]
    for place, frame in enumerate(frames):
        above = min(place, 1)
        for use in (each for each in uses if (each.logged_as, each.line) == (frame.path, frame.line)):
            weight, phrase = (CALLED[above], _CALLED) if use.is_call else (READ_SETTING, _READ)
            where = f"`{frame.path.rpartition('/')[2]}:{frame.line}`"
            yield Tie(weight, say(phrase, name=use.symbol, path=edit.path, place=where))
        if frame.path not in edit.logged_as:
            continue
        facts = {"path": edit.path, "line": frame.line, "role": _PASSED if above else _RAISED}
        if frame.line in edit.lines and not is_built(frame.path, edit.path):
            yield Tie(LINE[above], say(_WROTE, **facts))
        for each in edit.functions:
            if _is_in(frame, each, edit):
                yield Tie(FUNCTION[above], say(_IN_FUNCTION if each.name else _IN_BLOCK, function=each.name, **facts))
        yield Tie(FILE[above], say(_IN_FILE, **facts))


def _is_in(frame: Frame, function: Function, edit: Edit) -> bool:
    if frame.path not in edit.logged_as:
        return False
    if is_built(frame.path, edit.path):
        return bool(function.name) and function.name == frame.function
    return function.first <= frame.line <= function.last


def _by_name(edit: Edit, signs: Signs, terms: set[str], spread: Counter[str]) -> Iterator[Tie]:
    fitting = [_SETTINGS_BEHIND.get(signs.kind), r"\btime ?out|\bdeadline" if re.search(_TIMED_OUT, signs.text) else ""]
    for key in edit.settings:
        if any(is_same_setting(key, term) for term in terms):
            yield Tie(NAMED_SETTING, say(_NAMED, key=key, path=edit.path))
        elif any(re.search(pattern, " ".join(words_of(key))) for pattern in fitting if pattern):
            yield Tie(FITTING_SETTING, say(_FITTING, key=key, path=edit.path))
    for term in sorted(terms.intersection(edit.terms), key=lambda term: (-len(term), term)):
        yield Tie(COMMON_TERM if spread[term] > MANY else TERM, say(_TERM, term=term, path=edit.path))
