"""Anything that serves requests: errors, slowness, a slow tail, and more requests than it can take."""

import re
from collections.abc import Collection, Iterator

from engine.language import Phrase
from tools.diagnosis import trends
from tools.diagnosis.advice import advice
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect.inspector import Inspector, Need
from tools.diagnosis.inspect.look import Look, errors_among
from tools.diagnosis.map.mentions import UNREACHABLE
from tools.diagnosis.map.sitemap import MACHINE
from tools.diagnosis.observations import Complaint, Reading
from tools.diagnosis.proofs import moved
from tools.diagnosis.trends import Burst, Spell
from tools.diagnosis.words import NOTHING, Words, amount, quotable, say, sentences, since

MIN_LINES = 3
TAIL = 0.99
TAIL_TIMES, TAIL_BY = 4, 0.3  # a quantile jumps from bucket to bucket
FEW_ARE_SLOW = 0.3  # the mean's rise, as a share of the tail's

_BUCKETS = re.compile(
    r"(?!.*(?:client|outbound|upstream|prometheus|alertmanager))\w*(?:request|server|rpc|handling)\w*_seconds_bucket"
)
_ANSWERED = re.compile(r"\bstatus=5\d\d|^(?:\[\S+\] )?[A-Z]+ /\S* 5\d\d\b")  # a line for each request: no cause
_SLOWNESS = r"\b(?:slow|wait(?:ed|ing)?|took|stall\w*|blocked|paused?|timed? ?out)\b|慢|等待|超时"
_SECOND_HAND = re.compile(
    r"\b50[0234]\b.{0,30}(?:error|gateway|unavailable)|upstream|code = (?:Unavail|Internal)", re.I
)

_FAILS = Phrase("{title} fails {share} of its requests{since}", "{title} 有 {share} 的请求失败{since}")
_ERRORS = Phrase("{title} has errors at {rate}{since}", "{title} 的错误达 {rate}{since}")
_LOGS_ERRORS = Phrase("{title} logs a new error ×{count}{since}", "{title} 出现新错误 ×{count}{since}")
_WITH = Phrase('{what}: "{line}".', '{what}："{line}"。')
_FULL_STOP = Phrase("{what}.", "{what}。")
_SLOW = Phrase(
    "{title} is slow{since}: {now} a request, up from {before}.",
    "{title} 变慢{since}：每个请求 {now}，此前为 {before}。",
)
_SLOW_TAIL = Phrase(
    "Some requests to {title} are very slow{since}: its p99 is {now}, up from {before}.",
    "{title} 的部分请求非常慢{since}：p99 为 {now}，此前为 {before}。",
)
_ONLY_ON = Phrase("Only {instance} is.", "仅 {instance} 如此。")
_LOGS = Phrase('It logs "{line}".', '其日志："{line}"。')
_CALLS_ARE_WELL = Phrase("What it calls is not.", "它调用的服务并未变慢。")
_SURGE = Phrase(
    "{title} gets {times} times its usual requests{since}: {now}, up from {before}.",
    "{title} 的请求量达平时的 {times} 倍{since}：{now}，此前为 {before}。",
)


def needs(names: Collection[str]) -> Iterator[Need]:
    for name in sorted(filter(_BUCKETS.fullmatch, names)):
        buckets = f"sum by (job, instance, le) (rate({name}{{$mine}}[$span]))"
        yield Need("p99", f"histogram_quantile({TAIL}, {buckets})", "seconds")


def inspect(look: Look) -> Iterator[Fault]:
    technology = look.technology
    if look.component.technology != MACHINE and not (technology and technology.is_store):
        yield from _errors(look)
        yield from _slow(look)
        yield from _surge(look)


def new_errors(look: Look) -> list[Burst]:
    """Those that say most first: an exception of its own, before a failed call, before a bare status."""
    found = (trends.burst([complaint], look.seen) for complaint in errors_among(look.log))
    new = [burst for burst in found if burst and burst.since]
    return sorted(
        new, key=lambda b: (b.count < MIN_LINES, _is_bare(b.complaint), -b.count, "\n" not in b.complaint.trace)
    )


def _errors(look: Look) -> Iterator[Fault]:
    failing, bursts = look.health.failing, new_errors(look)
    burst = bursts[0] if bursts and (failing or bursts[0].count >= MIN_LINES) else None
    if failing:
        signal, spell = failing
        share, rate = amount(round(spell.level, 2), "ratio"), amount(spell.level, signal.unit)
        began = min(spell.since, burst.since) if spell.since and burst and burst.since else spell.since
        what = say(
            _FAILS if signal.unit == "ratio" else _ERRORS, title=look.title, share=share, rate=rate, since=since(began)
        )
    elif burst and not (burst.complaint.came_before and look.health.counts_errors):
        began, what = burst.since, say(_LOGS_ERRORS, title=look.title, count=burst.count, since=since(burst.since))
    else:
        return
    line = burst and not _is_bare(burst.complaint) and quotable(burst.complaint.point, 140)
    yield look.fault(
        "code.errors",
        say(_WITH if line else _FULL_STOP, what=what, line=line),
        since=began,
        proofs=[moved(*failing, Words("errors", "错误率"))] if failing else [],
        lines=[burst] if burst else [],
        steps=advice("code.errors", look.name),
        harmful=bool(failing) or not look.health.counts_errors,  # else its requests go well, whatever it logs
        shown=bool(burst and _is_its_own(burst.complaint, look)),
    )


def _is_bare(complaint: Complaint) -> bool:
    return "\n" not in complaint.trace and bool(_ANSWERED.search(complaint.example)) and "err" not in complaint.example


def _is_its_own(complaint: Complaint, look: Look) -> bool:
    """A database's complaint about a statement is the fault of whoever sent it."""
    callee = look.site[complaint.callee].technology if complaint.callee else None
    passed_on = (complaint.callee and not (callee and callee.is_store)) or _SECOND_HAND.search(complaint.example)
    return not (passed_on or _is_bare(complaint) or UNREACHABLE.search(complaint.example))


def _slow(look: Look) -> Iterator[Fault]:
    slow, tails = look.health.slow, look.rises("p99", times=TAIL_TIMES, by=TAIL_BY)
    proofs = [moved(*slow, Words("latency", "延迟"))] if slow else []
    proofs += [moved(*tail) for tail in tails[:1]]
    if tails and look.health.delay < FEW_ARE_SLOW * tails[0][1].added / 2:
        phrase, spell = _SLOW_TAIL, tails[0][1]
    elif slow:
        phrase, spell = _SLOW, slow[1]
    else:
        return
    values = {"now": amount(spell.level, "seconds"), "before": amount(spell.usual, "seconds")}
    lone = bool(tails) and _is_alone(look, *tails[0])
    delay = look.health.delay or (1 - TAIL) * spell.added
    cleared, warnings = _calls_are_well(look, delay), _about_slowness(look)
    summary = sentences(
        say(phrase, title=look.title, since=since(spell.since), **values),
        say(_ONLY_ON, instance=tails[0][0].labels.get("instance", "")) if lone else NOTHING,
        say(_CALLS_ARE_WELL) if cleared else NOTHING,
        *(say(_LOGS, line=quotable(each.complaint.point, 120)) for each in warnings),
    )
    steps = advice("code.slow", look.name)
    yield look.fault(
        "code.slow", summary, since=spell.since, proofs=proofs, lines=warnings, steps=steps, shown=cleared, delay=delay
    )


def _is_alone(look: Look, reading: Reading, spell: Spell) -> bool:
    """No other replica has been slow at any time since."""
    others = (each for each in look.readings["p99"] if each.labels.get("instance") != reading.labels.get("instance"))
    theirs = [value for each in others for at, value in each.points if at >= spell.points[0][0]]
    return bool(theirs) and max(theirs) < spell.level / 2


def _about_slowness(look: Look) -> list[Burst]:
    burst = look.logs(_SLOWNESS)
    return [burst] if burst and burst.since and burst.count >= MIN_LINES and not _is_bare(burst.complaint) else []


def _calls_are_well(look: Look, delay: float) -> bool:
    """Only its own timing of every call that it makes can show that the time is spent within it."""
    callees = [look.site[name] for name in look.site.graph.callees(look.name)]
    views = [[s for s in callee.signals if s.caller == look.name and s.kind == "latency"] for callee in callees]
    slower = (trends.rise(view.points, look.seen, times=1.5, by=delay / 10) for each in views for view in each)
    return bool(views) and all(views) and not any(slower)


def _surge(look: Look) -> Iterator[Fault]:
    """More requests are a fault only where they do harm, here or further down."""
    if not (busier := look.health.busier):
        return
    beneath = [look, *(look.site[name] for name in look.site.graph.dependencies(look.name))]
    hurt = {each.name for each in beneath if each.health.suffers and (each.health.busier or not each.own("traffic"))}
    callers = [look.site[name] for name in look.site.graph.callers(look.name)]
    if (
        look.health.failing
        and any(each.own("traffic") for each in callers)
        and not any(each.health.busier for each in callers)
    ):
        return  # retries of what fails
    if look.technology and look.technology.is_proxy and any(each.health.busier for each in beneath[1:]):
        return  # it only passes them on
    signal, spell = busier
    values = {"now": amount(spell.level, signal.unit), "before": amount(spell.usual, signal.unit)}
    if hurt and spell.usual > 0:
        yield look.fault(
            "traffic.surge",
            say(_SURGE, title=look.title, times=f"{look.health.growth:.0f}", since=since(spell.since), **values),
            since=spell.since,
            proofs=[moved(signal, spell, Words("requests", "请求量"))],
            steps=advice("traffic.surge", look.name),
            victims=hurt,
            shown=look.health.growth >= 3,
        )


INSPECTOR = Inspector(each=inspect, needs=needs)
