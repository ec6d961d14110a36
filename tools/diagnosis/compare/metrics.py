"""The clues in metrics that got worse, each laid at the right end of its call."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean, median

from engine.language import Phrase
from tools.diagnosis.compare.clues import CLEAR, Clue, Sign
from tools.diagnosis.compare.shifts import DRY_SHARE, Shift, is_throttling
from tools.diagnosis.map.graph import CallGraph
from tools.diagnosis.observations import Signal
from tools.diagnosis.words import Words, amount, listing, say

TAIL_SHARE = 0.6  # of a rise that shows in one measure alone, as when only the slowest requests are slower
MIN_SLOW_CALLEES = 3  # two may be a coincidence
MOST = 0.75

_CLAUSES: dict[str, Phrase] = {
    "errors": Phrase("{name} has errors at {now}, up from {before}", "{name} 的错误率从 {before} 升至 {now}"),
    "failures": Phrase(
        "{name} fails {now} of {calls}, up from {before}", "{name} 处理{calls}的失败率从 {before} 升至 {now}"
    ),
    "latency": Phrase(
        "{name} takes {now} to answer {calls}, up from {before}", "{name} 处理{calls}的耗时从 {before} 升至 {now}"
    ),
    "cpu": Phrase("{name} uses {now} of CPU, up from {before}", "{name} 的 CPU 用量从 {before} 升至 {now}"),
    "throttled": Phrase(
        "{name} is short of CPU: its throttling is {now}, up from {before}",
        "{name} 的 CPU 不足：限流从 {before} 升至 {now}",
    ),
    "memory": Phrase("{name} uses {now} of memory, up from {before}", "{name} 的内存用量从 {before} 升至 {now}"),
    "other": Phrase("{name} has {metric} at {now}, up from {before}", "{name} 的 {metric} 从 {before} 升至 {now}"),
}
_CALLS = Phrase("calls from {caller}", "来自 {caller} 的调用")
_REQUESTS = Words("its requests", "请求")
_WAY = Phrase(
    "{name} itself takes {own}, but {caller} waits {now} for it, up from {before}",
    "{name} 自身只用 {own}，而 {caller} 等待它的时间从 {before} 升至 {now}",
)
_HUB = Phrase(
    "{callees} turned slow together, and {name} calls each of them", "{callees} 同时变慢，而它们都由 {name} 调用"
)
_STOPPED = Phrase(
    "{caller} gets its requests as ever, but has stopped calling {name}, whose requests fell from {before} to {now}",
    "{caller} 的请求量如常，却不再调用 {name}，后者的请求量从 {before} 降至 {now}",
)


def in_metrics(shifts: Sequence[Shift], graph: CallGraph) -> list[Clue]:
    latencies = [shift for shift in shifts if shift.signal.kind == "latency"]
    clues = list(_in_latencies(latencies))
    for shift in shifts:
        if shift.strength and (kind := shift.signal.kind) != "latency" and kind != "traffic" and kind != "down":
            clues.append(_clue(shift, kind))
    return [*clues, *_hubs(clues, graph), *_stoppages(shifts, clues, graph)]


def is_own_measure(signal: Signal) -> bool:
    """A program's own histogram or log leaves out the network. A mesh's, or a gauge of unknown make, may not."""
    of_mesh = signal.caller or signal.metric.startswith(("istio_", "envoy_"))
    return not of_mesh and (signal.metric.endswith("_count") or not signal.query)


def _in_latencies(shifts: Sequence[Shift]) -> Iterator[Clue]:
    """A call's time belongs to the callee, unless most of one caller's calls lose it on the way."""
    own, timed, lost = defaultdict(list), defaultdict(set), defaultdict(list)
    for shift in shifts:
        if caller := shift.signal.caller:
            timed[caller].add(shift.signal.service)
        else:
            own[shift.signal.service].append(shift)
    for measures in own.values():
        if (worst := max(measures, key=lambda shift: shift.strength)).strength:
            agreed = fmean(shift.strength for shift in measures)
            yield replace(_clue(worst, "latency"), strength=TAIL_SHARE * worst.strength + (1 - TAIL_SHARE) * agreed)
    for shift in shifts:
        if shift.strength and (caller := shift.signal.caller):
            if _is_lost_on_the_way(shift, own[shift.signal.service]):
                lost[caller].append(shift)
            else:  # told by its own clock, if that shows it too
                clocks = (each for each in own[shift.signal.service] if each.strength and is_own_measure(each.signal))
                yield replace(_clue(next(clocks, shift), "latency"), strength=shift.strength)
    for caller, calls in lost.items():
        outgoing = len({shift.signal.service for shift in calls}) > max(1, len(timed[caller]) / 2)
        for shift in calls:
            callee = shift.signal.service
            inside = amount(min(each.now for each in own[callee]), "seconds")
            clause = say(_WAY, caller=caller, own=inside, **_figures(shift))
            yield Clue(caller if outgoing else callee, "way", shift.strength, shift.since, clause, shift.signal)


def _is_lost_on_the_way(call: Shift, own: Sequence[Shift]) -> bool:
    """The callee, by its own measure, accounts for little of what its caller now waits.

    One that is too busy to be scraped has only a measure from before that.
    """
    timely = (shift for shift in own if shift.signal.points[-1][0] > (call.since or 0))
    comparable = [shift.rise for shift in timely if shift.signal.unit == call.signal.unit == "seconds"]
    return call.strength >= CLEAR and bool(comparable) and median(comparable) < call.rise / 4


def _hubs(clues: Sequence[Clue], graph: CallGraph) -> Iterator[Clue]:
    """Several services do not each turn slow at once. Where the network is part of the measure, the way to them has."""
    slow = {
        clue.component: clue
        for clue in sorted(clues, key=lambda clue: clue.strength)
        if clue.sign == "latency" and clue.strength >= CLEAR and isinstance(clue.origin, Signal)
        if not is_own_measure(clue.origin)
    }
    deepest = {name for name in slow if slow.keys().isdisjoint(graph.dependencies(name))}
    for name, clue in slow.items():
        if len(callees := sorted(graph.callees(name) & deepest)) >= max(MIN_SLOW_CALLEES, MOST * len(deepest)):
            clause = say(_HUB, name=name, callees=listing(callees))
            yield replace(clue, sign="hub", strength=median(slow[each].strength for each in callees), clause=clause)


def _stoppages(shifts: Sequence[Shift], clues: Sequence[Clue], graph: CallGraph) -> Iterator[Clue]:
    """A service that stops making its calls gives up halfway: its own doing, unless another call fails or hangs."""
    traffic = [shift for shift in shifts if shift.signal.kind == "traffic" and not shift.signal.caller]
    steady = {each.signal.service: each for each in traffic if each.now >= each.before / 2 > 0}
    bars = {"errors": CLEAR, "latency": 2 * CLEAR, "way": 2 * CLEAR}
    broken = {clue.component for clue in clues if clue.strength >= bars.get(clue.sign, math.inf)}
    for shift in traffic:
        if shift.strength >= CLEAR and shift.now <= DRY_SHARE * shift.before:
            for caller in sorted(graph.callers(shift.signal.service) & steady.keys()):
                is_usual = (
                    shift.before >= steady[caller].before / 2
                )  # a call that few requests make may just not be due
                if is_usual and broken.isdisjoint(graph.dependencies(caller)):
                    clause = say(_STOPPED, caller=caller, **_figures(shift))
                    yield Clue(caller, "steps", shift.strength, shift.since, clause, shift.signal)


def _clue(shift: Shift, sign: Sign) -> Clue:
    signal, wording = shift.signal, str(sign)
    if is_throttling(signal):
        wording = "throttled"
    elif sign == "errors" and signal.unit == "ratio":
        wording = "failures"
    elif sign in ("disk", "saturation") or not signal.unit:
        wording = "other"
    calls = say(_CALLS, caller=signal.caller) if signal.caller else _REQUESTS
    clause = say(_CLAUSES[wording], calls=calls, metric=signal.metric, **_figures(shift))
    return Clue(signal.service, sign, shift.strength, shift.since, clause, signal)


def _figures(shift: Shift) -> dict[str, str]:
    unit = shift.signal.unit
    return {"name": shift.signal.service, "before": amount(shift.before, unit), "now": amount(shift.now, unit)}
