"""The clues in metrics that got worse, each laid at the right end of its call."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import median

from engine.language import Phrase
from tools.diagnosis.compare.clues import CLEAR, Clue, Sign
from tools.diagnosis.compare.shifts import Shift
from tools.diagnosis.words import Words, amount, say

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
_WAY_IN = Phrase(
    "{caller} waits {now} for {name}, up from {before}, while {name} itself takes {own}",
    "{caller} 等待 {name} 的时间从 {before} 升至 {now}，而 {name} 自身只用 {own}",
)


def in_metrics(shifts: Sequence[Shift]) -> Iterator[Clue]:
    """A call's latency and errors belong to the callee, unless it is all of one caller's calls that lose time."""
    own, timed = defaultdict(list), defaultdict(set)
    for shift in shifts:
        if (signal := shift.signal).kind == "latency":
            if signal.caller:
                timed[signal.caller].add(signal.service)
            else:
                own[signal.service].append(shift)
    lost = defaultdict(list)
    for shift in shifts:
        signal = shift.signal
        if not shift.strength or signal.kind == "traffic" or signal.kind == "down":
            continue
        if signal.kind == "latency" and signal.caller and _is_lost_on_the_way(shift, own[signal.service]):
            lost[signal.caller].append(shift)
        else:
            yield _clue(shift, signal.kind)
    for caller, calls in lost.items():
        callees = {shift.signal.service for shift in calls}
        outgoing = len(callees) >= 2 and len(callees) > len(timed[caller]) / 2
        for shift in calls:
            callee = shift.signal.service
            inside = amount(min(each.now for each in own[callee]), "seconds")
            clause = say(_WAY_IN, caller=caller, own=inside, **_figures(shift))
            suspect, witness = (caller, callee) if outgoing else (callee, caller)
            yield Clue(suspect, "way", shift.strength, shift.since, clause, shift.signal, witness)


def _is_lost_on_the_way(call: Shift, own: Sequence[Shift]) -> bool:
    """The callee, by its own measure, accounts for little of what its caller now waits."""
    comparable = [shift.rise for shift in own if shift.signal.unit == call.signal.unit == "seconds"]
    return call.strength >= CLEAR and bool(comparable) and median(comparable) < call.rise / 4


def _clue(shift: Shift, sign: Sign) -> Clue:
    signal, wording = shift.signal, str(sign)
    if "throttl" in signal.metric:
        wording = "throttled"
    elif sign == "errors" and signal.unit == "ratio":
        wording = "failures"
    elif sign in ("disk", "saturation") or not signal.unit:
        wording = "other"
    calls = say(_CALLS, caller=signal.caller) if signal.caller else _REQUESTS
    clause = say(_CLAUSES[wording], calls=calls, metric=signal.metric, **_figures(shift))
    return Clue(signal.service, sign, shift.strength, shift.since, clause, signal, signal.caller)


def _figures(shift: Shift) -> dict[str, str]:
    unit = shift.signal.unit
    return {"name": shift.signal.service, "before": amount(shift.before, unit), "now": amount(shift.now, unit)}
