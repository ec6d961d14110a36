"""The JVM and Go: a heap that stays full, time lost to collecting it, and threads or goroutines that pile up."""

from collections.abc import Iterator

from engine.language import Phrase
from tools.diagnosis import trends
from tools.diagnosis.advice import advice
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect.inspector import Inspector, Need
from tools.diagnosis.inspect.look import Look
from tools.diagnosis.proofs import moved
from tools.diagnosis.trends import Spell
from tools.diagnosis.words import Words, amount, say, sentences, since

FULL_HEAP = 0.9  # for three points in a row: a healthy heap touches this only just before it is collected
COLLECTING = 0.2  # of the time
PILE_TIMES, PILE_BY = 5, 500

_HEAP = Phrase("The heap of {title} stays {share} full{since}.", "{title} 的堆内存持续占用 {share}{since}。")
_COLLECTS = Phrase("{title} spends {share} of its time collecting garbage.", "{title} 有 {share} 的时间用于垃圾回收。")
_NO_HEAP = Phrase("{title} has run out of heap{since}.", "{title} 的堆内存已耗尽{since}。")
_DEADLOCK = Phrase("{count} threads of {title} are deadlocked{since}.", "{title} 有 {count} 个线程死锁{since}。")
_PILE = Phrase(
    "{title} has {now} {things}, up from {before}{since}.", "{title} 的{things}从 {before} 增至 {now}{since}。"
)
_DUMP = Phrase(
    "Take a dump of the {things} of {name}, to see where they wait. Then restart it.",
    "转储 {name} 的{things}，查看其等待位置，然后重启。",
)
_THINGS = {"goroutines": Words("goroutines", " goroutine "), "threads": Words("threads", "线程")}


def inspect(look: Look) -> Iterator[Fault]:
    if look.technology is None:  # the others' exporters are written in Go
        yield from _heap(look)
        yield from _piles(look)


def _heap(look: Look) -> Iterator[Fault]:
    full = look.spells("heap in use", lambda share: share >= FULL_HEAP, least=3)[:1]
    collecting = look.spells("time collecting", lambda share: share >= COLLECTING, least=2)[:1]
    lines = list(filter(None, [look.logs(r"OutOfMemoryError: (?:Java heap|GC overhead|Metaspace)")]))
    if not (full or collecting or lines):
        return
    began = min(filter(None, [*(s.since for _, s in full + collecting), *(each.since for each in lines)]), default=None)
    parts = [say(_NO_HEAP, title=look.title, since=since(began)) for _ in lines]
    parts = parts or [say(_HEAP, title=look.title, share=_share(spell), since=since(began)) for _, spell in full]
    parts += [say(_COLLECTS, title=look.title, share=_share(spell)) for _, spell in collecting]
    proofs, steps = [moved(*each) for each in full + collecting], advice("resource.memory", look.name)
    yield look.fault(
        "resource.memory",
        sentences(*parts),
        since=began,
        proofs=proofs,
        lines=lines,
        steps=steps,
        harmful=bool(collecting or lines),
    )


def _piles(look: Look) -> Iterator[Fault]:
    for reading, spell in look.spells("deadlocked threads", bool)[:1]:
        summary = say(_DEADLOCK, title=look.title, count=f"{spell.last:.0f}", since=since(spell.since))
        steps = [say(_DUMP, name=look.name, things=_THINGS["threads"])]
        yield look.fault("resource.pool", summary, since=spell.since, proofs=[moved(reading, spell)], steps=steps)
    for need, things in _THINGS.items():
        for reading in (each for each in look.readings[need] if not each.of_exporter):
            climb = trends.climb(reading.points, look.seen, slip=0.1)
            if climb and climb.last >= max(PILE_TIMES * climb.usual, climb.usual + PILE_BY):
                values = {"now": f"{climb.last:.0f}", "before": f"{climb.usual:.0f}", "since": since(climb.since)}
                summary, steps = (
                    say(_PILE, title=look.title, things=things, **values),
                    [say(_DUMP, name=look.name, things=things)],
                )
                proofs = [moved(reading, Spell(climb.points[-1:], climb.since, climb.usual))]
                yield look.fault(
                    "resource.pool", summary, since=climb.since, proofs=proofs, steps=steps, harmful=look.health.suffers
                )
                break


def _share(spell: Spell) -> str:
    return amount(round(spell.level, 2), "ratio")


def _heap_share(used: str, limit: str) -> Need:
    parts = (f'sum by (job, instance) ({name}{{$mine,area="heap"}} >= 0)' for name in (used, limit))
    return Need("heap in use", " / ".join(parts), "fullness")


INSPECTOR = Inspector(
    each=inspect,
    needs=[
        _heap_share("jvm_memory_used_bytes", "jvm_memory_max_bytes"),
        _heap_share("jvm_memory_bytes_used", "jvm_memory_bytes_max"),
        *(
            Need("time collecting", f"sum by (job, instance) (rate({name}{{$mine}}[$span]))", "ratio")
            for name in ("jvm_gc_pause_seconds_sum", "jvm_gc_collection_seconds_sum", "go_gc_duration_seconds_sum")
        ),
        Need("deadlocked threads", "jvm_threads_deadlocked{$mine}"),
        Need("threads", "jvm_threads_live_threads{$mine}"),
        Need("threads", "jvm_threads_current{$mine}"),
        Need("goroutines", "go_goroutines{$mine}"),
    ],
)
