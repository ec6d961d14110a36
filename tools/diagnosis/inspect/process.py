"""Any program: gone, ending again and again, or killed for its memory."""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise

from engine.language import Phrase
from tools.diagnosis import trends
from tools.diagnosis.advice import advice
from tools.diagnosis.faults import Fault, Proof
from tools.diagnosis.inspect.inspector import Inspector, Need
from tools.diagnosis.inspect.look import Look, errors_among, matching
from tools.diagnosis.map.mentions import REFUSED, TIMED_OUT
from tools.diagnosis.map.sitemap import ENDPOINT, MACHINE
from tools.diagnosis.map.targets import ALIVE
from tools.diagnosis.observations import Complaint, Reading
from tools.diagnosis.proofs import logged, measured, moved
from tools.diagnosis.trends import Spell
from tools.diagnosis.words import NOTHING, Words, amount, duration, listing, quotable, say, sentences, since
from tools.logs.record import Level

MIN_RESTARTS = 2
STARTING = r"^(?:\[[^\]]*\] )?(?:\S+ (?:is )?)?(?:starting|booting)\b(?! (?:request|job|task|span|transaction|the ))"
_STOPPING = r"shutting down|shutdown|exiting|ready to exit|SIGTERM|SIGKILL"
_OUT_OF_MEMORY = r"MemoryError|OutOfMemory|out of memory|oom-?kill|cannot allocate memory"

_DOWN = Phrase("{title} is down{since}.", "{title} 已宕机{since}。")
_SOME_DOWN = Phrase(
    "{title} is down on {dead} of its {count} instances{since}: {names}.",
    "{title} 的 {count} 个实例中有 {dead} 个宕机{since}：{names}。",
)
_SHARE_DOWN = Phrase(
    "{share} of the replicas of {title} are unavailable{since}.", "{title} 有 {share} 的副本不可用{since}。"
)
_LAST_WORDS = Phrase('Its last words: "{line}".', '最后的日志："{line}"。')
_SILENT = Phrase("{title} gives no metrics{since}, but still runs.", "{title} 不再提供指标{since}，但仍在运行。")
_HANGS = Phrase(
    "{title} runs, but answers neither its callers nor Prometheus in time{since}.",
    "{title} 仍在运行，但无法及时响应调用方和 Prometheus{since}。",
)
_EXPORTER_DOWN = Phrase(
    "The exporter of {title}, at {instance}, is down{since}. Nothing shows that {title} itself is.",
    "{title} 的 exporter（{instance}）已宕机{since}，没有迹象表明 {title} 本身宕机。",
)
_START_EXPORTER = Phrase("Start the exporter at {instance}.", "启动 {instance} 上的 exporter。")
_CHECK_SCRAPE = Phrase(
    "See on Prometheus's page of targets why it cannot read {name}.",
    "在 Prometheus 的 targets 页面查看为何无法抓取 {name}。",
)
_CRASHING = Phrase(
    "{title} keeps crashing{since}: {count} times in {length}.", "{title} 反复崩溃{since}：{length}内 {count} 次。"
)
_MEND_CRASH = Phrase(
    "Mend what ends {name}: its last trace is in the evidence. A restart will not help.",
    "修复导致 {name} 退出的原因，最后的堆栈见证据。重启无济于事。",
)
_KILLED = Phrase("{title} ran out of memory and was killed{since}.", "{title} 因内存耗尽被终止{since}。")
_MORE_MEMORY = Phrase(
    "Find what in {name} takes the memory, or raise its limit.", "查明 {name} 的内存去向，或提高其上限。"
)
_NO_ANSWER = Phrase("{name}: no answer from {instance}{since}", "{name}：{instance} 无响应{since}")
_NOT_REACHED = Phrase("{name}: its exporter cannot reach it{since}", "{name}：其 exporter 无法连接它{since}")
_RESTARTED = Phrase("{name}: {count} starts{since} at {instance}", "{name}：{instance} 启动了 {count} 次{since}")


def needs(names: Collection[str]) -> Iterator[Need]:
    yield Need("up", "up{$mine}")
    yield Need("started", "process_start_time_seconds{$mine}")
    yield from (Need("alive", f"{name}{{$mine}}") for name in sorted(names) if ALIVE.fullmatch(name))


def pulses(look: Look) -> list[Reading]:
    """For each instance that still reports, the series that is 1 while it runs."""
    found = [each for each in look.readings["alive"] if each.of_exporter]
    found += [each for each in look.readings["up"] if not each.of_exporter]
    return [each for each in found if trends.current(each.points, look.seen) is not None]


def is_alive(look: Look, start: float) -> bool:
    """Every instance was seen to run, from then until now."""
    values = [
        [value for at, value in each.points if start <= at <= look.seen.now + look.seen.step] for each in pulses(look)
    ]
    return bool(values) and all(len(each) >= 2 and all(each) for each in values)


def inspect(look: Look) -> Iterator[Fault]:
    if look.component.technology in (MACHINE, ENDPOINT):
        return
    dead = [(each, spell) for each in pulses(look) if (spell := _dead(each, look))]
    if crashing := _crashing(look, dead):
        yield _for_memory(look, crashing) or crashing
    elif dead:
        down = _down(look, dead)
        yield _for_memory(look, down) or down
    else:
        yield from _replicas_away(look)
    for reading, spell in look.spells("up", lambda up: not up):
        if reading.of_exporter and not spell.last:
            yield exporter_down(look, reading, spell)


def exporter_down(look: Look, reading: Reading, spell: Spell) -> Fault:
    labels = {label: reading.labels.get(label, "") for label in ("job", "instance")}
    name = labels["job"] if "exporter" in labels["job"] else f"{look.name}-exporter"
    summary = say(_EXPORTER_DOWN, title=look.title, instance=labels["instance"], since=since(spell.since))
    proof = measured(say(_NO_ANSWER, name=name, instance=labels["instance"], since=since(spell.since)), reading)
    steps = (say(_START_EXPORTER, instance=labels["instance"]),)
    return Fault("process.down", name, summary, spell.since, (proof,), steps, harmful=False, labels=labels)


def _dead(pulse: Reading, look: Look) -> Spell | None:
    """One missed scrape, and then an answer, is no death."""
    spell = trends.spell(pulse.points, lambda up: not up, look.seen)
    return spell if spell and trends.current(pulse.points, look.seen) == 0 else None


def _down(look: Look, dead: list[tuple[Reading, Spell]]) -> Fault:
    began = min(filter(None, (spell.since for _, spell in dead)), default=None)
    count, refusals = len(pulses(look)), look.complaints(REFUSED)
    refusals = [each for each in refusals if each.complaint.service != look.name]
    proofs = [_unanswered(look, reading, spell) for reading, spell in dead[:2]]
    if count == 1 and not refusals and _runs_anyway(look, began):
        if waiting := [each for each in look.complaints(TIMED_OUT) if each.complaint.service != look.name]:
            summary, steps = say(_HANGS, title=look.title, since=since(began)), list(advice("code.slow", look.name))
            return look.fault("code.slow", summary, since=began, proofs=proofs, lines=waiting, steps=steps, shown=False)
        summary, steps = say(_SILENT, title=look.title, since=since(began)), [say(_CHECK_SCRAPE, name=look.name)]
        return look.fault("process.down", summary, since=began, proofs=proofs, steps=steps, harmful=False, shown=False)
    began = min(filter(None, (began, *(each.since for each in refusals if began))), default=None)
    if len(dead) < count:
        names = listing(reading.labels.get("instance", "") for reading, _ in dead)
        summary = say(_SOME_DOWN, title=look.title, dead=len(dead), count=count, names=names, since=since(began))
    else:
        summary = say(_DOWN, title=look.title, since=since(began))
    if last := _last_words(look, began):
        proofs.append(logged(last, began and began - 2 * look.seen.step - 1))
        summary = sentences(summary, _said(last) if last.level >= Level.CRITICAL else NOTHING)
    steps = list(advice("process.down", look.name))
    return look.fault("process.down", summary, since=began, proofs=proofs, lines=refusals, steps=steps)


def _runs_anyway(look: Look, began: float | None) -> bool:
    """A server with no connection to spare turns its exporter away too."""
    _, last_line = look.seen.log_spans.get(look.name, (0, 0))
    writes = began is not None and last_line > max(began + look.seen.step + 1, look.seen.now - 2 * look.seen.step - 1)
    answers = look.activity is not None and (not look.activity.failure or "too many" in look.activity.failure.lower())
    return writes or answers


def _last_words(look: Look, began: float | None) -> Complaint | None:
    if began is None:
        return None
    near = range(int(began - 2 * look.seen.step - 1), int(began + look.seen.step) + 2)
    grave = [each for each in look.log if each.level >= Level.CRITICAL] + matching(_STOPPING, look.log)
    fresh = [each for each in errors_among(look.log) if min(each.per_second) in near and not each.callee]
    return next((each for each in grave + fresh if any(second in near for second in each.per_second)), None)


def _crashing(look: Look, dead: list[tuple[Reading, Spell]]) -> Fault | None:
    """A program that dies within seconds is never scraped, so its log must do the counting."""
    proofs: list[Proof] = []
    starts: list[float] = []
    for reading in (each for each in look.readings["started"] if not each.of_exporter):
        changed = [at for (_, old), (at, new) in pairwise(reading.points) if abs(new - old) >= 1]
        if len(own := _recent(changed, look, bool(dead))) > len(starts):
            values = {"count": len(own), "since": since(own[0]), "instance": reading.labels.get("instance", "")}
            starts, proofs = (
                own,
                [
                    Proof(
                        say(_RESTARTED, name=look.name, **values),
                        "query_prometheus",
                        reading.query,
                        source=reading.source,
                    )
                ],
            )
    gone = min(filter(None, (spell.since for _, spell in dead)), default=None)
    banners = sorted({second for each in matching(STARTING, look.log) for second in each.per_second})
    logged_starts = _recent([b for a, b in pairwise([-2, *banners]) if b - a > 1], look, bool(dead))
    restarts = _recent([each.at.timestamp() for each in look.changes if each.kind == "restart"], look, bool(dead))
    ends = [each for each in errors_among(look.log) if each.level >= Level.CRITICAL or "\n" in each.trace]
    replicas = max(1, len(pulses(look)))
    if len(logged_starts) > replicas and (
        dead or any(len(each.per_second) >= len(logged_starts) - 1 for each in ends if each.level >= Level.CRITICAL)
    ):
        starts = max(starts, logged_starts, key=len)
    if not starts and len(restarts) > replicas:
        starts = restarts
    if gone and not starts and replicas == len(dead):
        tries = ([s for s in sorted(each.per_second) if s >= gone - look.seen.step] for each in ends)
        starts = [float(second) for second in max(tries, key=len, default=[])] if _is_dying(ends, gone, look) else []
    if len(starts) < MIN_RESTARTS or (
        len(starts) == MIN_RESTARTS and not dead and not ends and _deployed(look, starts)
    ):
        return None

    began = min(starts[0], gone or starts[0])
    start = began - 2 * look.seen.step - 1
    last = max(
        (
            each
            for each in errors_among(look.log)
            if max(each.per_second) >= start and min(each.per_second) <= look.seen.now
        ),
        key=lambda each: (each.level, "\n" in each.trace, min(each.per_second) >= start),
        default=None,
    )
    proofs = [*([logged(last, start)] if last else []), *proofs, *(_unanswered(look, *each) for each in dead[:1])]
    values = {"count": len(starts), "length": duration(look.seen.now - began), "since": since(began)}
    summary = sentences(say(_CRASHING, title=look.title, **values), _said(last) if last else NOTHING)
    refusals = [each for each in look.complaints(REFUSED) if each.complaint.service != look.name]
    steps = [say(_MEND_CRASH, name=look.name)]
    return look.fault("process.crashing", summary, since=began, proofs=proofs, lines=refusals, steps=steps)


def _recent(times: list[float], look: Look, is_down: bool) -> list[float]:
    """The latest of these that follow closely on each other, if they go on until now."""
    gap = max(look.seen.lead / 2, 5 * look.seen.step)
    times = [at for at in times if at <= look.seen.now + look.seen.step]
    if not times or times[-1] < look.seen.now - gap * (1 if is_down else 0.6):
        return []
    first = max((place for place, (a, b) in enumerate(pairwise(times), 1) if b - a > gap), default=0)
    return times[first:]


def _is_dying(ends: list[Complaint], gone: float, look: Look) -> bool:
    """It writes last words again and again, and nothing else shows it to be at work."""
    return any(each.level >= Level.CRITICAL and max(each.per_second) > gone + look.seen.step for each in ends)


def _deployed(look: Look, starts: list[float]) -> bool:
    slack = 2 * look.seen.step + 1
    return any(each.kind == "deploy" and starts[0] - slack <= each.at.timestamp() for each in look.changes)


def _for_memory(look: Look, ended: Fault) -> Fault | None:
    """By its own last words, or by the kernel's."""
    if ended.since is None or not ended.harmful:
        return None
    kernels = [
        line for machine in look.site if machine.name != look.name for line in matching("killed process", machine.log)
    ]
    named = [line for line in kernels if re.search(rf"\({re.escape(look.name)}", line.example, re.IGNORECASE)]
    start = ended.since - 2 * look.seen.step - 1
    if not (lines := [each for each in named + matching(_OUT_OF_MEMORY, look.log) if max(each.per_second) >= start]):
        return None
    summary, steps = say(_KILLED, title=look.title, since=since(ended.since)), (say(_MORE_MEMORY, name=look.name),)
    proofs = tuple(dict.fromkeys((logged(lines[0], start), *ended.proofs)))
    return Fault("resource.oom_killed", look.name, summary, ended.since, proofs, steps, victims=ended.victims)


def _replicas_away(look: Look) -> Iterator[Fault]:
    """By an orchestrator's count. Some are away during any rollout."""
    for signal in look.own("down")[:1]:
        if spell := trends.spell(signal.points, lambda share: share > 0, look.seen, least=3):
            summary = say(_SHARE_DOWN, title=look.title, share=amount(spell.last, "ratio"), since=since(spell.since))
            steps, proofs = advice("process.down", look.name), [moved(signal, spell)]
            yield look.fault(
                "process.down", summary, since=spell.since, proofs=proofs, steps=steps, shown=spell.last >= 0.5
            )


def _unanswered(look: Look, reading: Reading, spell: Spell) -> Proof:
    phrase = _NOT_REACHED if reading.of_exporter else _NO_ANSWER
    text = say(phrase, name=look.name, instance=reading.labels.get("instance", ""), since=since(spell.since))
    return measured(text, reading)


def _said(last: Complaint) -> Words:
    return say(_LAST_WORDS, line=quotable(last.point, 120))


INSPECTOR = Inspector(each=inspect, needs=needs, lines=f"{STARTING}|{_STOPPING}")
