"""Finds the log lines that are new or much commoner, and whom they blame. Pure functions."""

import math
from collections.abc import Iterator
from dataclasses import replace

from tools.diagnosis.compare.clues import BEYOND_CHANCE, CLEAR, MAX_STRENGTH, Burst, Clue, Split
from tools.diagnosis.observations import Complaint, Observations
from tools.logs.record import Level

LINES_WEIGHT = 0.5  # lines come many to a request, so ten times the lines is not ten times the trouble
WARNING_WEIGHT = 0.5
MIN_GROWTH = 4  # of a line that was always there; less than this may be a busy hour


def bursts(observations: Observations, split: Split) -> Iterator[Clue]:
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
        callee = complaint.callee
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
