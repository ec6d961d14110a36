"""Finds the log lines that are new or much commoner, and whom they blame. Pure functions."""

import math
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from tools.diagnosis.clues import BEYOND_CHANCE, CLEAR, MAX_STRENGTH, Burst, Clue, Split
from tools.diagnosis.observations import Call, Complaint, Observations
from tools.logs.record import Level

LINES_WEIGHT = 0.5  # lines come many to a request, so ten times the lines is not ten times the trouble
WARNING_WEIGHT = 0.5
MIN_GROWTH = 4  # of a line that was always there; less than this may be a busy hour

_NAME = re.compile(r"[A-Za-z][\w-]*(?:\.[A-Za-z][\w-]*)*")
# A service may be called `user` or `order`, so a name alone is not yet a call.
_BEFORE_CALLEE = re.compile(
    r"(?:\b(?:to|from|call|calling|called|reach|dial tcp|lookup|upstream|service|host|peer|target|dependency)"
    r"""["']?[ =:]+["']?|//|调用|请求|连接)$""",
    re.IGNORECASE,
)
_AFTER_CALLEE = re.compile(
    r"""["']?(?::\d{2,5}\b| (?:service|returned|responded|timed out|call|request|is (?:down|un)|unavailable))"""
)
_PORT = re.compile(r":\d{2,5}\b")
_UNREACHABLE = re.compile(r"refused|timed? ?out|unreachable|no route|no such host|connection reset", re.IGNORECASE)
_SOURCE_FILE = re.compile(r"\.(?:go|py|java|js|ts|rb|rs|cs|php|cc?|cpp|kt|scala)$")


def bursts(
    observations: Observations, split: Split, services: Collection[str], canonical: Callable[[str], str]
) -> Iterator[Clue]:
    """A line that blames a callee gives a clue about the callee, and none about the service that wrote it."""
    first = min(start for start, _ in observations.log_spans.values())
    last = max(end for _, end in observations.log_spans.values())
    for complaint in observations.complaints:
        until = _quiet_until(complaint, first, last, split)
        later = {second: count for second, count in complaint.per_second.items() if second > until}
        count = sum(later.values())
        before = complaint.per_second.total() - count
        expected = before * (last - until) / max(1, until - first)
        if not count or count < MIN_GROWTH * expected:
            continue
        strength = min(MAX_STRENGTH, LINES_WEIGHT * math.log((1 + count) / (1 + expected)))
        if complaint.level < Level.ERROR:
            strength *= WARNING_WEIGHT
        elif complaint.level >= Level.CRITICAL and not before:
            strength = max(strength, CLEAR)  # last words are said once
        callee = _callee(complaint, services, observations.calls, canonical)
        clue = Clue(
            complaint.service, "logs", strength, None if before else min(later), Burst(complaint, before, count, callee)
        )
        yield replace(clue, service=callee, kind="blamed") if callee else clue


def _quiet_until(complaint: Complaint, first: float, last: float, split: Split) -> float:
    """Earlier than the split, for a line that goes on until now and whose silence before was too long to be chance."""
    began = min(complaint.per_second)
    missed = len(complaint.per_second) * (began - first) / max(1, last - began)
    is_new = missed >= BEYOND_CHANCE and max(complaint.per_second) > split.now_from
    return min(split.healthy_until, began - 1) if is_new else split.healthy_until


def _callee(
    complaint: Complaint, services: Collection[str], calls: set[Call], canonical: Callable[[str], str]
) -> str | None:
    line, caller = complaint.example, complaint.service
    for word in _NAME.finditer(line):
        before, after = line[: word.start()], line[word.end() :]
        name = canonical(word[0])
        if name == caller or ((name, caller) in calls and (caller, name) not in calls):
            continue
        if name in services:
            if (caller, name) in calls or _BEFORE_CALLEE.search(before) or _AFTER_CALLEE.match(after):
                return name
        # A database that nobody monitors is known only by the address that its clients cannot reach.
        elif _PORT.match(after) and _UNREACHABLE.search(line) and name != "localhost" and not _SOURCE_FILE.search(name):
            return name
    return None
