"""Any program: gone, ending again and again, or killed for its memory."""

import re
from collections.abc import Collection, Iterator

from engine.language import Phrase
from tools.diagnosis import trends
from tools.diagnosis.advice import advice
from tools.diagnosis.faults import Fault, Proof
from tools.diagnosis.inspect.crashes import CRASHED, STARTING, crashing, last_words
from tools.diagnosis.inspect.inspector import Inspector, Need
from tools.diagnosis.inspect.look import Look, errors_among, matching
from tools.diagnosis.inspect.pulses import NO_ANSWER, Silence, pulses, silences, unanswered
from tools.diagnosis.inspect.resources import busy
from tools.diagnosis.map.mentions import REFUSED, TIMED_OUT
from tools.diagnosis.map.sitemap import ENDPOINT, MACHINE
from tools.diagnosis.map.targets import ALIVE
from tools.diagnosis.observations import Complaint, Reading
from tools.diagnosis.proofs import logged, measured, moved
from tools.diagnosis.trends import Spell
from tools.diagnosis.words import NOTHING, amount, listing, say, sentences, since
from tools.logs.record import Level

HANGING = 0.9  # seconds: a refusal comes at once
_STOPPING = r"shutting down|shutdown|exiting|ready to exit|SIGTERM|SIGKILL"
_SESSION_ENDED = r"terminating connection|database system is (?:shutting down|starting up)"
_OUT_OF_MEMORY = r"MemoryError|OutOfMemory|out of memory|oom-?kill|cannot allocate memory"

_DOWN = Phrase("{title} is down{since}.", "{title} 已宕机{since}。")
_SOME_DOWN = Phrase(
    "{title} is down on {dead} of its {count} instances{since}: {names}.",
    "{title} 的 {count} 个实例中有 {dead} 个宕机{since}：{names}。",
)
_SHARE_DOWN = Phrase(
    "{share} of the replicas of {title} are unavailable{since}.", "{title} 有 {share} 的副本不可用{since}。"
)
_FROZEN = Phrase(
    "{title} has stopped answering{since}: its exporter gets no reply, and nor do its callers ({callers}).",
    "{title} 已停止响应{since}：{callers} 及其 exporter 均未得到回复。",
)
_THAW = Phrase(
    "See with `ps` and `ss` whether {name} is stopped, held up by one long command, or cut off. Then restart it.",
    "用 `ps` 和 `ss` 查看 {name} 是被暂停、被某条耗时命令阻塞还是网络不通，然后重启。",
)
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
_KILLED = Phrase("{title} ran out of memory and was killed{since}.", "{title} 因内存耗尽被终止{since}。")
_MORE_MEMORY = Phrase(
    "Find what in {name} takes the memory, or raise its limit.", "查明 {name} 的内存去向，或提高其上限。"
)


def needs(names: Collection[str]) -> Iterator[Need]:
    yield Need("up", "up{$mine}")
    yield Need("started", "process_start_time_seconds{$mine}")
    yield from (Need("alive", f"{name}{{$mine}}") for name in sorted(names) if ALIVE.fullmatch(name))


def inspect(look: Look) -> Iterator[Fault]:
    if look.component.technology in (MACHINE, ENDPOINT):
        return
    silent = silences(look)
    if ended := crashing(look, silent) or (_down(look, silent) if silent else None):
        yield _for_memory(look, ended) or ended
    else:
        yield from _replicas_away(look)
    for reading, spell in look.spells("up", lambda up: not up):
        if reading.of_exporter and not spell.last:
            yield _frozen(look, reading, spell) or exporter_down(look, reading, spell)


def exporter_down(look: Look, reading: Reading, spell: Spell) -> Fault:
    labels = {label: reading.labels.get(label, "") for label in ("job", "instance")}
    name = labels["job"] if "exporter" in labels["job"] else f"{look.name}-exporter"
    summary = say(_EXPORTER_DOWN, title=look.title, instance=labels["instance"], since=since(spell.since))
    proof = measured(say(NO_ANSWER, name=name, instance=labels["instance"], since=since(spell.since)), reading)
    steps = (say(_START_EXPORTER, instance=labels["instance"]),)
    hangs = (look.latest("scrape time", reading) or 0) >= HANGING  # then it may only be waiting for its server
    return Fault(
        "process.down", name, summary, spell.since, (proof,), steps, harmful=False, shown=not hangs, labels=labels
    )


def _frozen(look: Look, exporter: Reading, spell: Spell) -> Fault | None:
    """An exporter waits for a server that does not answer, and so seems to be down itself."""
    if pulses(look) or not (lines := look.from_callers(f"{REFUSED}|{TIMED_OUT}")):
        return None
    callers = listing(each.complaint.service for each in lines)
    summary = say(_FROZEN, title=look.title, since=since(spell.since), callers=callers)
    proofs, steps = [unanswered(look, exporter, spell)], [say(_THAW, name=look.name)]
    return look.fault("process.down", summary, since=spell.since, proofs=proofs, lines=lines, steps=steps)


def _down(look: Look, silent: list[Silence]) -> Fault:
    began = min(filter(None, (spell.since for _, spell in silent)), default=None)
    count, refusals = len(pulses(look)), look.from_callers(REFUSED)
    proofs = [unanswered(look, *each) for each in silent[:2]]
    if count == 1 and not refusals and (_runs_anyway(look, began) or _is_overworked(look, silent[0][0])):
        return _unheard(look, began, proofs)
    began = min(filter(None, (began, *(each.since for each in refusals if began))), default=None)
    if len(silent) < count:
        names = listing(reading.labels.get("instance", "") for reading, _ in silent)
        summary = say(_SOME_DOWN, title=look.title, dead=len(silent), count=count, names=names, since=since(began))
    else:
        summary = say(_DOWN, title=look.title, since=since(began))
    if last := _last_line(look, began):
        proofs.append(logged(last, began and began - 2 * look.seen.step - 1))
        summary = sentences(summary, last_words(last) if last.level >= Level.CRITICAL else NOTHING)
    steps = advice("process.down", look.name)
    # One scrape that fails may have been lost on the way.
    shown = bool(refusals or last or look.is_asked_about("down")) or any(len(spell.points) > 1 for _, spell in silent)
    return look.fault("process.down", summary, since=began, proofs=proofs, lines=refusals, steps=steps, shown=shown)


def _unheard(look: Look, began: float | None, proofs: list[Proof]) -> Fault:
    if waiting := look.from_callers(TIMED_OUT):
        summary, steps = say(_HANGS, title=look.title, since=since(began)), advice("code.slow", look.name)
        return look.fault("code.slow", summary, since=began, proofs=proofs, lines=waiting, steps=steps, shown=False)
    summary, steps = say(_SILENT, title=look.title, since=since(began)), (say(_CHECK_SCRAPE, name=look.name),)
    return look.fault("process.down", summary, since=began, proofs=proofs, steps=steps, harmful=False, shown=False)


def _runs_anyway(look: Look, began: float | None) -> bool:
    """A server with no connection to spare turns its exporter away too."""
    _, last_line = look.seen.log_spans.get(look.name, (0, 0))
    writes = began is not None and last_line > max(began + look.seen.step + 1, look.seen.now - 2 * look.seen.step - 1)
    answers = look.activity is not None and (not look.activity.failure or "too many" in look.activity.failure.lower())
    return writes or answers


def _is_overworked(look: Look, pulse: Reading) -> bool:
    """It grew slow or busy first, and now its scrapes time out. One that has ended refuses them at once."""
    was_struggling = look.health.slow or any(busy(each, look) for each in look.own("cpu"))
    return bool(was_struggling) and (look.latest("scrape time", pulse) or 0) >= HANGING


def _last_line(look: Look, began: float | None) -> Complaint | None:
    if began is None:
        return None
    near = range(int(began - 2 * look.seen.step - 1), int(began + look.seen.step) + 2)
    grave = [each for each in look.log if each.level >= Level.CRITICAL]
    grave.sort(key=lambda each: bool(re.search(_SESSION_ENDED, each.example)))  # that follows from whatever ended it
    grave += matching(_STOPPING, look.log)
    fresh = [each for each in errors_among(look.log) if min(each.per_second) in near and not each.callee]
    return next((each for each in grave + fresh if any(second in near for second in each.per_second)), None)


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


INSPECTOR = Inspector(each=inspect, needs=needs, lines=f"{STARTING}|{CRASHED}|{_STOPPING}")
