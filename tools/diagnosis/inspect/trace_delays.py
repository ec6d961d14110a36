"""Where the time of a slow request goes: to its service, to the way to a callee, to the callee, or to more calls."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean, median
from typing import Any, NamedTuple

from engine.language import Phrase
from tools.diagnosis.advice import advice
from tools.diagnosis.faults import Fault
from tools.diagnosis.health import SLOWER, SLOWER_BY
from tools.diagnosis.inspect.look import Look
from tools.diagnosis.inspect.trace_turns import MIN_BEFORE, Turn, commonest, fair, turn, until_now
from tools.diagnosis.trends import USUAL_QUANTILE
from tools.diagnosis.types import Panel
from tools.diagnosis.words import NOTHING, Words, amount, listing, quotable, say, sentences, since
from tools.traces.calls import Request, TracedCall, Wait

MOST, SOME = 0.6, 0.1  # of the time that was added
MANY_MORE = 5  # calls: fewer may be a cache that misses, or a retry
NO_SLOWER = 1.5  # times
MAX_OPERATIONS = 3
SQL = ("postgresql", "mysql")

_TAKES = Phrase("{name}: {operation} {before} → {now}", "{name}：{operation} {before} → {now}")
_PART = Phrase("{takes}; {part} {before} → {now}", "{takes}；{part} {before} → {now}")
_OWN_TIME = Words("its own time", "自身耗时")
_WAITING = Phrase("waiting for {callee}", "等待 {callee}")
_ON_THE_WAY_TO = Phrase("on the way to {callee}", "到 {callee} 的途中耗时")
_CALLS_TO = Phrase("calls to {callee}", "对 {callee} 的调用次数")

_SLOW = Phrase(
    "{title} is slow{since}: {operation} takes {now}, up from {before}.",
    "{title} 变慢{since}：{operation} 耗时 {now}，此前为 {before}。",
)
_ITS_OWN = Phrase(
    "Traces show {own} of that in none of its calls{step}.", "链路显示其中 {own} 不在任何对外调用中{step}。"
)
_IN_STEP = Phrase(', but in "{step}"', '，而在 "{step}" 中')
_SPANS_LOST = Words(
    "Spans are missing, or name no callee, so traces do not show why.",
    "部分 span 缺失或未注明被调方，链路无法显示原因。",
)
_ONLY_ON = Phrase("Only {instance} is.", "仅 {instance} 如此。")
_ONLY_SOME = Phrase("That is so in {many} requests.", "此情况见于{many}请求。")
_WAITS_FOR = Phrase("It waits for {callee}.", "它在等待 {callee}。")
_MORE_CALLS = Phrase(
    "It makes {now} calls to {callee} for one request, up from {before}.",
    "每个请求调用 {callee} {now} 次，此前为 {before} 次。",
)
_FEWER_CALLS = Phrase(
    "Find what in {name} calls {callee} so often: a loop, or a cache that misses.",
    "查找 {name} 中频繁调用 {callee} 的位置：循环，或未命中的缓存。",
)
_ON_THE_WAY = Phrase(
    "Time is lost on the way to {title}{since}: {caller} waits {now} for it, up from {before},"
    " while it answers in {own}.",
    "到 {title} 的链路变慢{since}：{caller} 的等待为 {now}，此前为 {before}，而它自身只用 {own}。",
)
_OR_LOSS = Words("Lost packets would look the same.", "丢包也会有同样的表现。")
_OR_A_QUEUE = Phrase(
    "See whether requests wait for a free worker of {name}.", "查看请求是否在等待 {name} 的空闲工作线程。"
)
_EVERY_WAY = Phrase(
    "Time is lost on every way out of {title}{since}: its calls to {callees} have all turned slow.",
    "{title} 的所有对外链路均变慢{since}：对 {callees} 的调用同时变慢。",
)
_CALLEE_SLOW = Phrase(
    "Calls to {title} are slow{since}: {caller} waits {now} for {operation}, up from {before}.",
    "对 {title} 的调用变慢{since}：{caller} 等待 {operation} 的时间为 {now}，此前为 {before}。",
)
_NO_SPANS = Words(
    "It sends no spans, so either it or the way to it is to blame.", "它未发送 span，问题在它本身或通往它的链路。"
)
_OTHERS_QUICK = Words("Its other statements are as quick as ever.", "其他语句的速度如常。")
_ASK_ITS_OWNER = Phrase(
    "See how {name} is, by its own figures or its status page.", "通过 {name} 自身的指标或状态页查看其状况。"
)
_EXPLAIN = Phrase(
    "Look at that statement's plan in {name}, and at its locks.", "在 {name} 中查看该语句的执行计划和锁。"
)


class Change(NamedTuple):
    before: float
    now: float

    @property
    def added(self) -> float:
        return self.now - self.before

    @property
    def times(self) -> float:
        return self.now / max(self.before, 1e-6)

    def said(self, unit: str = "seconds") -> dict[str, str]:
        return {name: amount(round(value, 4 if unit else 1), unit) for name, value in self._asdict().items()}


@dataclass(frozen=True)
class Slowness:
    """Of one operation."""

    look: Look
    call: TracedCall
    turn: Turn

    def change(self, measure: Callable[[Request], float | None]) -> Change:
        """The past by its median, which an earlier fault does not move."""
        before, now = ([v for v in map(measure, each) if v is not None] for each in (self.turn.before, self.turn.bad))
        return Change(median(before or [0]), fmean(now or [0]))

    @cached_property
    def took(self) -> Change:
        return self.change(lambda each: each.took)

    @cached_property
    def own(self) -> Change:
        return self.change(lambda each: each.own)

    @cached_property
    def waited(self) -> dict[str, Change]:
        """By callee, the one that has added most first."""
        callees = sorted({wait.callee for each in self.turn.bad for wait in each.waits} - {self.look.name})
        changes = {name: self.total(name, lambda wait: wait.seconds) for name in callees}
        return dict(sorted(changes.items(), key=lambda pair: -pair[1].added))

    @property
    def awaited(self) -> str | None:
        """The callee that has added more than the service itself."""
        most = max(self.own.added, SOME * self.took.added)
        return next((name for name, change in self.waited.items() if change.added > most), None)

    def total(self, callee: str, part: Callable[[Wait], float]) -> Change:
        return self.change(lambda request: sum(map(part, _waits(callee, request))))

    def each_call(self, callee: str, part: Callable[[Wait], float]) -> Change:
        """If it answers with spans, a call that lacks one is left out: its time cannot be divided."""
        is_answered = self.is_answered(callee)

        def measure(request: Request) -> float | None:
            waits = [wait for wait in _waits(callee, request) if wait.way is not None or not is_answered]
            return sum(map(part, waits)) / sum(wait.calls for wait in waits) if waits else None

        return self.change(measure)

    def waits(self, callee: str) -> list[Wait]:
        return _waits(callee, *self.turn.bad)

    def is_answered(self, callee: str) -> bool:
        """By spans of the callee's own, for most of the time that it was waited for."""
        waits = self.waits(callee)
        return sum(each.seconds for each in waits if each.way is not None) > MOST * sum(each.seconds for each in waits)

    def lost_outside(self, callee: str) -> float:
        """The time added to the calls to it that no span of its own accounts for, also where calls run at once."""
        return self.total(callee, _way if self.is_answered(callee) else lambda wait: wait.lasted).added

    def fault(self, where: Look, kind: str, summary: Words, part: Words, figures: dict[str, str], **more: Any) -> Fault:
        call = self.call
        takes = say(_TAKES, name=call.service, operation=quotable(call.operation), **self.took.said())
        points = tuple(sorted({(r.at, r.took) for r in (*self.turn.before, *self.turn.during, *self.turn.bad)}))
        panel = Panel(f"{call.service}: {call.operation}", "seconds", points)
        proof = self.turn.proof(say(_PART, takes=takes, part=part, **figures), call, panel)
        summary = sentences(summary, say(_ONLY_SOME, many=self.turn.how_many) if self.turn.share < MOST else NOTHING)
        more.setdefault("steps", advice(kind, where.name))
        began, delay = self.turn.since, self.took.added * self.turn.share
        return where.fault(kind, summary, since=began, proofs=[proof], victims=[self.look.name], delay=delay, **more)

    def own_fault(self, *why: Words, part: Words, figures: dict[str, str], **more: Any) -> Fault:
        values = {"title": self.look.title, "since": since(self.turn.since), "operation": quotable(self.call.operation)}
        summary = sentences(say(_SLOW, **values, **self.took.said()), *why)
        return self.fault(self.look, "code.slow", summary, part, figures, **more)


def delays(look: Look) -> Iterator[Fault]:
    slow = _slow_operations(look)
    for each in slow:
        if callee := each.awaited:
            yield from _waiting(each, look.site[callee])
        else:  # while others wait for a callee, these may only be waiting for their threads or connections
            yield _by_itself(each, is_alone=not any(other.awaited for other in slow))


def _slow_operations(look: Look) -> list[Slowness]:
    found = (Slowness(look, call, turned) for call in look.traces if (turned := _turned_slow(call, look)))
    slower = (each for each in found if each.took.added >= SLOWER_BY)
    return sorted(slower, key=lambda each: -each.took.added * len(each.turn.bad))[:MAX_OPERATIONS]


def _turned_slow(call: TracedCall, look: Look) -> Turn | None:
    requests = until_now(call.requests, look.seen)
    if len(times := sorted(each.took for each in fair(requests) if each.at < look.seen.at)) < MIN_BEFORE:
        return None
    usual = times[int(USUAL_QUANTILE * len(times))]
    return turn(requests, lambda each: each.took >= max(SLOWER * usual, usual + SLOWER_BY), look.seen)


def _by_itself(slow: Slowness, is_alone: bool) -> Fault:
    bad, figures = slow.turn.bad, slow.own.said()
    if sum(each.own is None for each in bad) > len(bad) / 2 or slow.own.added < SOME * slow.took.added:
        return slow.own_fault(_SPANS_LOST, part=_OWN_TIME, figures=figures, shown=False)
    step, instances = commonest(each.step for each in bad), {each.instance for each in bad}
    is_one_of_several = len(instances) == 1 and any(each.instance not in instances for each in slow.turn.during)
    gives_up = sum(bool(each.error) for each in bad) > len(bad) / 2
    return slow.own_fault(
        say(_ITS_OWN, own=figures["now"], step=say(_IN_STEP, step=quotable(step)) if step else NOTHING),
        say(_ONLY_ON, instance=bad[0].instance) if is_one_of_several and bad[0].instance else NOTHING,
        part=_OWN_TIME,
        figures=figures,
        shown=is_alone and not gives_up and slow.own.added >= MOST * slow.took.added,
    )


def _waiting(slow: Slowness, callee: Look) -> Iterator[Fault]:
    name, waits = callee.name, slow.waits(callee.name)
    calls, each = slow.total(name, lambda wait: wait.calls), slow.each_call(name, lambda wait: wait.lasted)
    is_failing = sum(wait.seconds for wait in waits if wait.error) > sum(wait.seconds for wait in waits) / 2
    if not is_failing and (not each.before or each.times < max(calls.now / max(calls.before, 1), NO_SLOWER)):
        yield _more_calls(slow, name, calls)
        return
    part, figures = say(_WAITING, callee=name), slow.waited[name].said()
    waits_on = frozenset([name] if _is_singled_out(slow, name) else [])
    yield slow.own_fault(
        say(_WAITS_FOR, callee=callee.title), part=part, figures=figures, shown=False, waits_on=waits_on
    )
    if is_failing and not slow.is_answered(name):
        return  # it is told as a failure
    if len(ways := _slow_ways(slow)) > 1:
        summary = say(_EVERY_WAY, title=slow.look.title, since=since(slow.turn.since), callees=listing(ways))
        yield slow.fault(slow.look, "network.delay", summary, part, figures, shown=all(map(slow.is_answered, ways)))
    elif slow.is_answered(name) and slow.each_call(name, _way).added >= MOST * each.added:
        yield _on_the_way(slow, callee, each)
    else:
        yield _in_callee(slow, callee, each)


def _is_singled_out(slow: Slowness, callee: str) -> bool:
    """A caller that is short of CPU finds every call slow, but makes no callee's own span longer."""
    has_most = slow.waited[callee].added >= MOST * slow.took.added
    return has_most and (len(slow.waited) > 1 or slow.lost_outside(callee) < SOME * slow.took.added)


def _more_calls(slow: Slowness, callee: str, calls: Change) -> Fault:
    """Where they are neither more nor slower, the requests that make them have become commoner."""
    figures = calls.said("")
    is_more = calls.times >= SLOWER
    why = say(_MORE_CALLS, callee=callee, **figures) if is_more else say(_WAITS_FOR, callee=callee)
    steps = [say(_FEWER_CALLS, name=slow.look.name, callee=callee)]
    part, shown = say(_CALLS_TO, callee=callee), is_more and calls.added >= MANY_MORE
    return slow.own_fault(why, part=part, figures=figures, steps=steps, shown=shown)


def _slow_ways(slow: Slowness) -> list[str]:
    """All its callees, if time is lost outside each one's spans. Several do not each turn slow at once."""
    return list(slow.waited) if all(slow.lost_outside(name) >= SOME * slow.took.added for name in slow.waited) else []


def _on_the_way(slow: Slowness, callee: Look, each: Change) -> Fault:
    """The time before a callee's span begins includes its queue, which is the likelier if it is itself slower."""
    way, name = slow.each_call(callee.name, _way), callee.name
    inside, is_steady = Change(each.before - way.before, each.now - way.now), slow.turn.share >= MOST
    values = {"title": callee.title, "caller": slow.look.name, "since": since(slow.turn.since)}
    return slow.fault(
        callee,
        "network.delay",
        sentences(
            say(_ON_THE_WAY, own=inside.said()["now"], **values, **each.said()), NOTHING if is_steady else _OR_LOSS
        ),
        say(_ON_THE_WAY_TO, callee=name),
        way.said(),
        steps=[*advice("network.delay", name), say(_OR_A_QUEUE, name=name)],
        shown=is_steady and (inside.times < SLOWER or inside.added < SLOWER_BY),
        waits_on=frozenset({slow.look.name}),  # a caller that is short of CPU finds everything slow
    )


def _in_callee(slow: Slowness, callee: Look, each: Change) -> Fault:
    """Never shown: that takes the callee's own spans, of which its own inspection tells."""
    name, seconds = callee.name, Counter[str]()
    for wait in slow.waits(name):
        seconds[wait.operation] += round(wait.seconds * 1e6)
    operation = seconds.most_common(1)[0][0]
    kind, why, steps = "code.slow", _NO_SPANS, (say(_ASK_ITS_OWNER, name=name), *advice("network.delay", name)[:1])
    if slow.is_answered(name) or callee.health.slow:
        why, steps = NOTHING, advice(kind, name)
    elif callee.component.technology in SQL and _is_one_statement(slow, name, each):
        kind, why, steps = "database.slow_query", _OTHERS_QUICK, (say(_EXPLAIN, name=name),)
    elif callee.health.is_well:  # by its metrics
        kind, why, steps = "network.delay", NOTHING, advice("network.delay", name)
    values = {"title": callee.title, "caller": slow.look.name, "since": since(slow.turn.since)}
    summary = sentences(say(_CALLEE_SLOW, operation=quotable(operation), **values, **each.said()), why)
    part, figures = say(_WAITING, callee=name), slow.waited[name].said()
    return slow.fault(callee, kind, summary, part, figures, steps=steps, shown=False)


def _is_one_statement(slow: Slowness, callee: str, each: Change) -> bool:
    """A slow way would hold up every statement, and one that loses packets each of them now and then."""
    since = slow.turn.bad[0].at
    requests = (r for call in slow.look.traces for r in until_now(call.requests, slow.look.seen) if r.at >= since)
    times: dict[str, list[float]] = {}
    for wait in _waits(callee, *requests):
        times.setdefault(wait.operation, []).append(wait.lasted / wait.calls)
    line = each.before + SOME * each.added
    slow_shares = [fmean(seconds > line for seconds in them) for them in times.values() if len(them) > 2]
    return bool(slow_shares) and min(slow_shares) < SOME / 2 and max(slow_shares) > MOST


def _waits(callee: str, *requests: Request) -> list[Wait]:
    return [wait for request in requests for wait in request.waits if wait.callee == callee]


def _way(wait: Wait) -> float:
    return wait.way or 0
