"""A program that ends again and again. One that dies within seconds is never scraped, so its log counts too."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from engine.language import Phrase
from tools.diagnosis.faults import Fault, Proof
from tools.diagnosis.inspect.look import Look, errors_among, matching
from tools.diagnosis.inspect.pulses import Silence, pulses, unanswered
from tools.diagnosis.map.mentions import REFUSED
from tools.diagnosis.observations import Complaint
from tools.diagnosis.proofs import logged
from tools.diagnosis.words import NOTHING, Words, duration, quotable, say, sentences, since
from tools.logs.record import Level

MIN_RESTARTS = 2
STARTING = r"^(?:\[[^\]]*\] )?(?:\S+ (?:is )?)?(?:starting|booting)\b(?! (?:request|job|task|span|transaction|the ))"
# As servers say it of their children, and supervisors of a server.
CRASHED = r"(?:terminated by|crashed by|exited on|got) signal:? (?:4|6|7|9|11)\b|code=dumped|core dumped"

_CRASHING = Phrase(
    "{title} keeps crashing{since}: {count} times in {length}.", "{title} 反复崩溃{since}：{length}内 {count} 次。"
)
_MEND = Phrase(
    "Mend what ends {name}: its last trace is in the evidence. A restart will not help.",
    "修复导致 {name} 退出的原因，最后的堆栈见证据。重启无济于事。",
)
_LAST_WORDS = Phrase('Its last words: "{line}".', '最后的日志："{line}"。')
_RESTARTED = Phrase("{name}: {count} starts{since} at {instance}", "{name}：{instance} 启动了 {count} 次{since}")


def crashing(look: Look, silent: Sequence[Silence]) -> Fault | None:
    gone = min(filter(None, (spell.since for _, spell in silent)), default=None)
    scraped, proofs = _scraped_starts(look, bool(silent))
    starts = max(scraped, _logged_ends(look, bool(silent)), key=len) or _other_starts(look, gone, len(silent))
    if len(starts) < MIN_RESTARTS or (len(starts) == MIN_RESTARTS and not silent and _is_deploy(look, starts[0])):
        return None
    began = min(starts[0], gone or starts[0])
    start = began - 2 * look.seen.step - 1
    last = _last_trace(look, start)
    values = {"count": len(starts), "length": duration(look.seen.now - began), "since": since(began)}
    return look.fault(
        "process.crashing",
        sentences(say(_CRASHING, title=look.title, **values), last_words(last) if last else NOTHING),
        since=began,
        proofs=[*([logged(last, start)] if last else []), *proofs, *(unanswered(look, *each) for each in silent[:1])],
        lines=look.from_callers(REFUSED),
        steps=[say(_MEND, name=look.name)],
    )


def last_words(last: Complaint) -> Words:
    return say(_LAST_WORDS, line=quotable(last.point, 120))


def _scraped_starts(look: Look, is_down: bool) -> tuple[list[float], list[Proof]]:
    """Of the instance that has the most."""
    found: tuple[list[float], list[Proof]] = [], []
    for reading in (each for each in look.readings["started"] if not each.of_exporter):
        changed = (at for (_, old), (at, new) in pairwise(reading.points) if abs(new - old) >= 1)
        if len(starts := _recent(changed, look, is_down)) > len(found[0]):
            instance = reading.labels.get("instance", "")
            text = say(_RESTARTED, name=look.name, count=len(starts), since=since(starts[0]), instance=instance)
            found = starts, [Proof(text, "query_prometheus", reading.query, source=reading.source)]
    return found


def _logged_ends(look: Look, is_down: bool) -> list[float]:
    """By lines that tell of a crash; or by more banners than replicas, if it is down or has last words between them."""
    crashes, banners = (_recent(_times(matching(each, look.log)), look, is_down) for each in (CRASHED, STARTING))
    has_ends = is_down or any(len(each.per_second) >= len(banners) - 1 for each in _fatal(look))
    return max(crashes, banners if has_ends and len(banners) > max(1, len(pulses(look))) else [], key=len)


def _other_starts(look: Look, gone: float | None, silent: int) -> list[float]:
    """By an orchestrator's count; or by last words that keep coming from a program that never answers."""
    restarts = _recent((each.at.timestamp() for each in look.changes if each.kind == "restart"), look, bool(silent))
    if len(restarts) > max(1, len(pulses(look))):
        return restarts
    if not gone or silent < len(pulses(look)):
        return []
    tries = ([at for at in _times([each]) if at >= gone - look.seen.step] for each in _fatal(look))
    return max((each for each in tries if each and each[-1] > gone + look.seen.step), key=len, default=[])


def _fatal(look: Look) -> list[Complaint]:
    """A server's FATAL or alert ends only one connection."""
    return [] if look.technology else [each for each in look.log if each.level >= Level.CRITICAL]


def _times(lines: Iterable[Complaint]) -> list[float]:
    """An event's lines may run into the next second, but no further: what ends every second ends many times."""
    events: list[float] = []
    for second in sorted({second for each in lines for second in each.per_second}):
        if not events or second - events[-1] > 1:
            events.append(second)
    return events


def _recent(times: Iterable[float], look: Look, is_down: bool) -> list[float]:
    """The latest of these that follow closely on each other, if they go on until now."""
    gap = max(look.seen.lead / 2, 5 * look.seen.step)
    past = [at for at in times if at <= look.seen.now + look.seen.step]
    if not past or past[-1] < look.seen.now - gap * (1 if is_down else 0.6):
        return []
    return past[max((place for place, (a, b) in enumerate(pairwise(past), 1) if b - a > gap), default=0) :]


def _is_deploy(look: Look, start: float) -> bool:
    """A deploy and its undoing are two starts, and leave no last words."""
    start -= 2 * look.seen.step + 1
    last = _last_trace(look, start)
    is_quiet = not last or (last.level < Level.CRITICAL and "\n" not in last.trace)
    return is_quiet and any(each.kind == "deploy" and each.at.timestamp() >= start for each in look.changes)


def _last_trace(look: Look, start: float) -> Complaint | None:
    crashes = matching(CRASHED, look.log)
    lines = (each for each in crashes + errors_among(look.log) if max(each.per_second) >= start)
    return max(
        (each for each in lines if min(each.per_second) <= look.seen.now),
        key=lambda each: (each in crashes, each.level, "\n" in each.trace, min(each.per_second) >= start),
        default=None,
    )
