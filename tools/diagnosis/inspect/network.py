"""Time that callers wait, and that the callee does not account for."""

from collections.abc import Iterator
from statistics import fmean

from engine.language import Phrase
from tools.diagnosis import trends
from tools.diagnosis.advice import advice
from tools.diagnosis.faults import Fault
from tools.diagnosis.health import SLOWER, SLOWER_BY
from tools.diagnosis.inspect.inspector import Inspector, Need
from tools.diagnosis.inspect.look import Look
from tools.diagnosis.inspect.machine import resending
from tools.diagnosis.map.sitemap import ENDPOINT, MACHINE
from tools.diagnosis.observations import Reading
from tools.diagnosis.proofs import measured, moved
from tools.diagnosis.trends import Spell
from tools.diagnosis.words import amount, listing, say, since

ACCOUNTED = 0.3  # of the callers' added wait: if the callee is slower by this much, the time is its own
SCRAPE_TIMES, SCRAPE_BY = 5, 0.15

_ON_THE_WAY = Phrase(
    "Time is lost on the way to {title}{since}: {callers} waits {now} for it, up from {before},"
    " while it answers in {own}.",
    "到 {title} 的链路变慢{since}：{callers} 的等待为 {now}，此前为 {before}，而它自身只用 {own}。",
)
_UNSEEN = Phrase(
    "Calls to {title} are slow{since}: {callers} waits {now} for it, up from {before}. Nothing"
    " shows whether it or the way to it is to blame.",
    "对 {title} 的调用变慢{since}：{callers} 的等待为 {now}，此前为 {before}。无法判断是它本身还是链路的问题。",
)
_LOSS = Phrase(
    "Packets are lost on the way to {title}{since}: {share} are sent again, and it alone takes {now} to scrape.",
    "到 {title} 的链路丢包{since}：重传率为 {share}，且只有它的抓取耗时升至 {now}。",
)
_SEEN_BY = Phrase("latency as {caller} sees it", "{caller} 观测到的延迟")
_OWN = Phrase("{name}: its own latency is {own}, as before", "{name}：自身延迟为 {own}，与此前相同")


def inspect(look: Look) -> Iterator[Fault]:
    if look.component.technology in (MACHINE, ENDPOINT):
        return
    if lossy := list(_loss(look)):
        yield from lossy
        return
    views = [each for each in look.signals if each.caller and each.kind == "latency"]
    slower = [(each, s) for each in views if (s := trends.rise(each.points, look.seen, times=SLOWER, by=SLOWER_BY))]
    if slower:
        signal, spell = max(slower, key=lambda pair: pair[1].added)
        callers = sorted({each.caller or "" for each, _ in slower})
        proof = moved(signal, spell, say(_SEEN_BY, caller=signal.caller))
    elif scrapes := _slow_scrapes(look):
        (reading, spell), callers = scrapes, ["Prometheus"]
        proof = moved(reading, spell)
    else:
        return
    if max(look.health.delay, _own_delay(look, spell)) >= ACCOUNTED * spell.added:
        return
    timed = [(each, own) for each in look.own("latency") if (own := trends.current(each.points, look.seen))]
    if not timed and not slower:
        return
    values = {"now": amount(spell.level, "seconds"), "before": amount(spell.usual, "seconds")}
    values |= {"own": amount(timed[0][1], "seconds") if timed else ""}
    proofs = [proof, *(measured(say(_OWN, name=look.name, own=values["own"]), each) for each, _ in timed[:1])]
    # A store that is seen to have no fault of its own is seldom slow by itself; an unwatched service well may be.
    kind = "network.delay" if timed or (look.technology and look.readings) else "code.slow"
    yield look.fault(
        kind,
        say(
            _ON_THE_WAY if timed else _UNSEEN,
            title=look.title,
            callers=listing(callers),
            since=since(spell.since),
            **values,
        ),
        since=spell.since,
        proofs=proofs,
        steps=advice(kind, look.name),
        shown=bool(timed and slower),
        victims=callers if slower else (),
        waits_on=frozenset(callers),  # a caller that is short of CPU finds everything slow
        delay=spell.added,
    )


def _own_delay(look: Look, waited: Spell) -> float:
    """Over the same time as its callers waited: a few slow requests make a level jump about."""
    start, end = waited.points[0][0], waited.points[-1][0]
    added = [
        fmean(values) - (trends.usual(each.points, look.seen) or 0)
        for each in look.own("latency")
        if (values := [value for at, value in each.points if start <= at <= end])
    ]
    return max(added, default=0)


def _slow_scrapes(look: Look, of_exporter: bool = False) -> tuple[Reading, Spell] | None:
    """Prometheus is a caller too. Its word counts if it is this one alone that it waits for."""
    slow = look.rises("scrape time", times=SCRAPE_TIMES, by=SCRAPE_BY)
    if not (own := next((each for each in slow if each[0].of_exporter == of_exporter), None)):
        return None
    others = (each for each in look.site if each is not look)
    return None if any(each.rises("scrape time", times=2, by=own[1].added / 3) for each in others) else own


def _loss(look: Look) -> Iterator[Fault]:
    """A machine counts the packets that it sends again, and not to whom. Who has turned slow to reach tells that."""
    resent = [each for machine in look.site.of(MACHINE) for each in resending(machine)]
    if resent and (slow := _slow_scrapes(look) or _slow_scrapes(look, of_exporter=True)):
        spell, share = slow[1], amount(round(resent[0][1].level, 3), "ratio")
        summary = say(
            _LOSS, title=look.title, since=since(spell.since), share=share, now=amount(spell.level, "seconds")
        )
        proofs, steps = [moved(*resent[0]), moved(*slow)], advice("network.loss", look.name)
        yield look.fault(
            "network.loss",
            summary,
            since=spell.since,
            proofs=proofs,
            steps=steps,
            victims=[resent[0][0].component],
            shown=False,
        )


INSPECTOR = Inspector(each=inspect, needs=[Need("scrape time", "scrape_duration_seconds{$mine}", "seconds")])
