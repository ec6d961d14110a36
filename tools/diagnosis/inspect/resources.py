"""What any process can run short of: CPU, memory and file descriptors."""

from collections.abc import Iterator

from engine.language import Phrase
from tools.diagnosis import trends
from tools.diagnosis.advice import advice
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect.inspector import Inspector, Need
from tools.diagnosis.inspect.look import Look
from tools.diagnosis.map.sitemap import MACHINE
from tools.diagnosis.observations import Signal
from tools.diagnosis.proofs import moved
from tools.diagnosis.trends import Spell
from tools.diagnosis.words import NOTHING, Words, amount, duration, say, since

CPU_TIMES, CPU_BY = 3, 0.25  # cores; a process that spins on a busy machine gets no more
PEGGED = 0.9  # of its limit, or of the one core that many programs can use
STARTING_POINTS = 4  # for which a rate still holds the work of starting
THROTTLED = 0.25  # of its periods
LEAK_TIMES, LEAK_BYTES = 1.3, 40e6
NEARLY_FULL = 0.95

_CPU = Phrase("{title} uses {now} of CPU{before}{since}.", "{title} 的 CPU 用量为 {now}{before}{since}。")
_UP_FROM = Phrase(", up from {before},", "，此前为 {before}")
_THROTTLED = Phrase(
    "{title} is held back by its CPU limit {now} of the time{since}.", "{title} 有 {now} 的时间受 CPU 上限限制{since}。"
)
_GROWS = Phrase(
    "The memory of {title} has grown from {before} to {now} in {length}.",
    "{title} 的内存在 {length}内从 {before} 增至 {now}。",
)
_NEAR_LIMIT = Phrase("{title} uses {now} of the memory that it may{since}.", "{title} 的内存已达上限的 {now}{since}。")
_FILES = Phrase(
    "{title} has {used} of the {limit} files and sockets that it may open{since}.",
    "{title} 已打开 {used} 个文件和套接字，上限为 {limit}{since}。",
)
_NO_FILES = Phrase("{title} can open no more files or sockets{since}.", "{title} 无法再打开文件或套接字{since}。")
_FIND_FILES = Phrase(
    "See what {name} keeps open, in /proc/PID/fd. A restart frees them for a while.",
    "在 /proc/PID/fd 中查看 {name} 未关闭的文件，重启可暂时释放。",
)


def inspect(look: Look) -> Iterator[Fault]:
    if look.component.technology != MACHINE:
        yield from _memory(look)
        yield from _cpu(look)
        yield from _files(look)


def _cpu(look: Look) -> Iterator[Fault]:
    found = [(signal, spell) for signal in look.own("cpu") if (spell := busy(signal, look))]
    for signal, spell in sorted(found, key=lambda pair: (pair[1].since is None, "throttled" in pair[0].metric))[:1]:
        now, before = (amount(round(value, 2), signal.unit) for value in (spell.level, spell.usual))
        phrase = _THROTTLED if "throttled" in signal.metric else _CPU
        rose = say(_UP_FROM, before=before) if spell.since else NOTHING
        summary = say(phrase, title=look.title, now=now, before=rose, since=since(spell.since))
        yield _short_of(look, "resource.cpu", summary, signal, spell, Words("CPU", "CPU"))


def busy(signal: Signal, look: Look) -> Spell | None:
    seen = look.seen
    if "throttled" in signal.metric:
        return (
            trends.spell(signal.points, lambda share: share >= THROTTLED, seen, 2) if signal.unit == "ratio" else None
        )
    if signal.unit not in ("cores", "ratio"):
        return None
    risen = trends.rise(signal.points, seen, times=CPU_TIMES, by=CPU_BY if signal.unit == "cores" else 0.5)
    if risen and len(risen.points) <= STARTING_POINTS and _began_with_a_start(risen, look):
        return None
    if risen and risen.level < PEGGED and risen.level < 2 * look.health.growth * risen.usual:
        return None  # more work for more requests
    if risen or (signal.unit == "cores" and not look.is_asked_about("cpu")):
        return risen
    return trends.spell(signal.points, lambda share: share >= PEGGED, seen, least=3)


def _memory(look: Look) -> Iterator[Fault]:
    for signal in look.own("memory"):
        if signal.unit == "bytes" and (spell := trends.climb(signal.points, look.seen)):
            if spell.last >= max(LEAK_TIMES * spell.usual, spell.usual + LEAK_BYTES) and not _is_warming_up(
                spell, look
            ):
                values = {"before": amount(spell.usual, "bytes"), "now": amount(spell.last, "bytes")}
                summary = say(
                    _GROWS, title=look.title, length=duration(spell.points[-1][0] - spell.points[0][0]), **values
                )
                latest = Spell(spell.points[-1:], spell.since, spell.usual)
                yield _short_of(look, "resource.memory", summary, signal, latest, Words("memory", "内存"))
                return
        elif signal.unit == "ratio" and (
            spell := trends.spell(signal.points, lambda s: s >= NEARLY_FULL, look.seen, 2)
        ):
            summary = say(
                _NEAR_LIMIT, title=look.title, now=amount(round(spell.last, 2), "ratio"), since=since(spell.since)
            )
            yield _short_of(look, "resource.memory", summary, signal, spell, Words("memory", "内存"))
            return


def _is_warming_up(spell: Spell, look: Look) -> bool:
    """A program grows as it starts, and then no more. What took its memory long ago is no news either."""
    reached = next(at for at, value in spell.points if value >= spell.last - (spell.last - spell.usual) / 10)
    has_stopped = look.seen.now - reached > 3 * look.seen.step
    started = spell.since is None or _began_with_a_start(spell, look)
    return not look.is_asked_about("memory") and has_stopped and (started or look.seen.now - reached > look.seen.lead)


def _began_with_a_start(spell: Spell, look: Look) -> bool:
    return any(abs(each.at.timestamp() - spell.points[0][0]) <= 2 * look.seen.step for each in look.changes)


def _short_of(look: Look, kind: str, summary: Words, signal: Signal, spell: Spell, what: Words) -> Fault:
    """It is felt by others only if its requests suffer, or may for all that can be seen."""
    proofs = [moved(signal, spell, what)]
    proofs += [moved(*look.health.slow, Words("latency", "延迟"))] if look.health.slow else []
    is_felt = bool(look.health.slow) if kind == "resource.cpu" else look.health.suffers
    harmful = is_felt or (not look.health.is_timed and spell.since is not None)
    shown = is_felt or look.is_asked_about("cpu" if kind == "resource.cpu" else "memory")
    steps, delay = advice(kind, look.name), look.health.delay or None
    return look.fault(
        kind, summary, since=spell.since, proofs=proofs, steps=steps, harmful=harmful, shown=shown, delay=delay
    )


def _files(look: Look) -> Iterator[Fault]:
    bar = 0.7 if look.is_asked_about("pool") else NEARLY_FULL
    full = [each for each in look.spells("files in use", lambda share: share >= bar) if not each[0].of_exporter]
    lines = list(filter(None, [look.logs("too many open files|EMFILE")]))
    steps = [say(_FIND_FILES, name=look.name)]
    if full:
        reading, spell = full[0]
        limit = look.latest("file limit", reading) or 0
        summary = say(
            _FILES, title=look.title, used=f"{spell.last * limit:.0f}", limit=f"{limit:.0f}", since=since(spell.since)
        )
        harmful = bool(lines) or spell.last >= 0.99
        yield look.fault(
            "resource.pool",
            summary,
            since=spell.since,
            proofs=[moved(reading, spell)],
            lines=lines,
            steps=steps,
            harmful=harmful,
        )
    elif lines:
        yield look.fault(
            "resource.pool",
            say(_NO_FILES, title=look.title, since=since(lines[0].since)),
            since=None,
            lines=lines,
            steps=steps,
        )


INSPECTOR = Inspector(
    each=inspect,
    needs=[
        Need("files in use", "process_open_fds{$mine} / process_max_fds{$mine}", "fullness"),
        Need("file limit", "process_max_fds{$mine}"),
    ],
)
