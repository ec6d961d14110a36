"""Follows requests through the logs by their ids, to see where they now wait or stop short."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from operator import itemgetter
from statistics import fmean, median
from typing import NamedTuple

from engine.language import Phrase
from tools.diagnosis.compare.clues import BEYOND_CHANCE, MAX_STRENGTH, Clue
from tools.diagnosis.observations import Step
from tools.diagnosis.words import amount, quotable, say

MIN_REQUESTS = 3  # before a pattern means anything
HOP_FLOOR = 0.02  # seconds; clocks differ between machines by about this much
SLOW_FACTOR = 5  # times a hop's quickest
RARELY = 0.2
DETOUR_WEIGHT = 0.5  # with no error in its place, a lost step may be only a change in what people ask for

_SLOW_HOP = Phrase(
    "Requests take {now} to get from {sender} to {receiver}, up from {before}",
    "请求从 {sender} 到 {receiver} 的耗时从 {before} 升至 {now}",
)
_LOST_STEP = Phrase(
    '{name} no longer gets from "{after}" to "{missing}" in {lost} of {count} requests',
    '{name} 的 {count} 个请求中有 {lost} 个在 "{after}" 之后不再执行 "{missing}"',
)


def slow_hops(requests: Sequence[Sequence[Step]], at: float) -> Iterator[Clue]:
    """Time lost between two services counts against the callee, whichever way the hop goes."""
    hops = defaultdict(list)
    for steps in requests:
        order = list(dict.fromkeys(step.service for step in steps))
        for a, b in pairwise(steps):
            if a.service != b.service and not b.took:  # a line with a duration marks the end of work, not its start
                hops[a.service, b.service, max(a.service, b.service, key=order.index)].append((a.at, b.at - a.at))
    for (sender, receiver, callee), timed in hops.items():
        times, waits = zip(*sorted(timed), strict=True)
        slow = SLOW_FACTOR * (min(waits) + HOP_FLOOR)
        if turn := _turn([wait > slow for wait in waits], times, at):
            before, now = median(waits[: turn.place]), median(waits[turn.place :])
            strength = min(turn.strength, math.log((now + HOP_FLOOR) / (before + HOP_FLOOR)))
            if strength > 0:
                figures = {"before": amount(before, "seconds"), "now": amount(now, "seconds")}
                clause = say(_SLOW_HOP, sender=sender, receiver=receiver, **figures)
                yield Clue(callee, "way", strength, times[turn.place], clause)


def lost_steps(requests: Sequence[Sequence[Step]], at: float) -> Iterator[Clue]:
    """Within one service, so that neither its callees nor calls made side by side disturb the order."""
    sequels = defaultdict(list)
    for steps in requests:
        following: dict[str, Step] = {}
        seen = {}
        for step in reversed(steps):
            seen[step.service, step.opening] = (step.at, following.get(step.service))
            following[step.service] = step
        for name, sequel in seen.items():
            sequels[name].append(sequel)
    for (service, opening), timed in sequels.items():
        times, nexts = zip(*sorted(timed, key=itemgetter(0)), strict=True)
        usual = next(filter(None, nexts[:MIN_REQUESTS]), None)
        if not usual or usual.is_error:
            continue
        lost = [not step or step.opening != usual.opening for step in nexts]
        if turn := _turn(lost, times, at):
            before, now = lost[: turn.place], lost[turn.place :]
            if fmean(before) <= RARELY and fmean(now) >= 1 - RARELY:
                steps_named = {"after": quotable(opening), "missing": quotable(usual.opening)}
                clause = say(_LOST_STEP, name=service, lost=sum(now), count=len(now), **steps_named)
                failed = any(step and step.is_error for step in nexts[turn.place :])
                yield Clue(
                    service, "steps", turn.strength * (1 if failed else DETOUR_WEIGHT), times[turn.place], clause
                )


class _Turn(NamedTuple):
    place: int
    strength: float


def _turn(bad: Sequence[bool], times: Sequence[float], at: float) -> _Turn | None:
    """Where bad outcomes became commoner, if that was before the alert and is too marked to be chance."""
    count, so_far = len(bad), [0, *accumulate(bad)]
    total = so_far[-1]
    gain, index = max(
        (
            (_fit(so_far[n], n) + _fit(total - so_far[n], count - n) - _fit(total, count), n)
            for n in range(1, count - MIN_REQUESTS + 1)
            if bad[n] and not bad[n - 1] and times[n] <= at and so_far[n] / n < total / count
        ),
        default=(0, 0),
    )
    return _Turn(index, min(MAX_STRENGTH, math.log(gain))) if gain >= BEYOND_CHANCE else None


def _fit(bad: int, count: int) -> float:
    """The log-likelihood of these outcomes, at the one rate that suits them best."""
    return sum(part * math.log(part / count) for part in (bad, count - bad) if part)
