"""What is at fault now: the inspectors' findings, less the noise, with each victim folded under its cause."""

from collections.abc import Sequence
from itertools import pairwise

from engine.language import Phrase
from tools.diagnosis import trends
from tools.diagnosis.checkup.findings import Ahead, Present
from tools.diagnosis.explain.chain import root_of
from tools.diagnosis.explain.choose import MAX_FAULTS
from tools.diagnosis.explain.deploys import deploy_behind
from tools.diagnosis.faults import Fault
from tools.diagnosis.health import BROKEN, FELT_DELAY
from tools.diagnosis.inspect.look import Look, Site
from tools.diagnosis.inspect.process import exporter_down
from tools.diagnosis.inspect.pulses import silences
from tools.diagnosis.inspect.service import new_errors
from tools.diagnosis.kinds import BY_CHANGE, KINDS, RESIDUAL
from tools.diagnosis.map.sitemap import ENDPOINT
from tools.diagnosis.words import NOTHING, quotable, say, sentences

ROLLOUT = 600  # seconds for which replicas may be away, as long as nobody suffers
MANY_LINES, QUIET = 20, 300  # of an error, and the seconds without it before, where only a log tells of failures
LASTING = 4  # points: one failed request shows in up to three
MANY_RESTARTS = 3  # of what runs again: two may be a deploy and its rollback
NEARLY_FULL = 0.95  # a disk that is less full, and not filling, is how many are run

_WITH_DEPLOY = Phrase('It began with the deploy "{summary}".', '故障随发布 "{summary}" 出现。')


def present(site: Site, found: Sequence[Fault], ahead: Sequence[Ahead]) -> list[Present]:
    """With no alert to say that something is wrong, a fault must prove it by itself."""
    found = [*found, *_silent_probers(site)]
    counts = {id(each) for each in found if _counts(each, site[each.component], ahead)}
    faults = sorted(found, key=lambda each: (id(each) not in counts, each.kind in RESIDUAL, not each.harmful))
    causes: dict[str, Fault] = {}
    victims: dict[str, set[str]] = {}
    for place, fault in enumerate(faults):
        if id(fault) in counts:
            cause = root_of(fault, faults[:MAX_FAULTS], site) if place < MAX_FAULTS else fault
            causes.setdefault(key := _key(cause), cause)
            victims.setdefault(key, set()).update({fault.component, *cause.victims})
    # A bare symptom adds nothing to a deeper fault that is known to touch the same component.
    explained = {
        name for key, each in causes.items() if each.kind not in RESIDUAL and each.harmful for name in victims[key]
    }
    kept = {
        key: each
        for key, each in causes.items()
        if each.kind not in RESIDUAL or each.shown or each.component not in explained
    }
    order = sorted(kept, key=lambda key: (not kept[key].harmful, -len(victims[key]), -KINDS[kept[key].kind].depth, key))
    return [_told(key, kept[key], victims[key], site) for key in order]


def _counts(fault: Fault, look: Look, ahead: Sequence[Ahead]) -> bool:
    health = look.health
    if any(proof.tool == "inspect_kubernetes" for proof in fault.proofs):
        return fault.shown or (fault.harmful and not _is_young(fault, look))
    match fault.kind:
        case "certificate.expiring":
            return False  # it lies ahead
        case "code.errors":
            return _fails_requests(look) or _fails_probe(look) or (fault.harmful and _has_begun_to_fail(look))
        case "process.crashing" | "resource.oom_killed" if look.readings["started"] and not silences(look):
            return not 0 < _restarts(fault, look) < MANY_RESTARTS
        case "code.slow":
            is_of_tail = any(spell.added >= 4 * FELT_DELAY for _, spell in look.rises("p99", times=4, by=FELT_DELAY))
            return fault.delay is None or fault.delay >= FELT_DELAY or is_of_tail
        case "process.down" if look.own("down") and not silences(look):
            return health.suffers or not _is_young(fault, look)
        case "process.down" if _is_rolling_out(fault, look):
            return False
        case "resource.disk" if not fault.harmful:
            return _is_nearly_full(fault, look) and not _is_foretold(fault, ahead)
        case "resource.memory" if not fault.harmful or not health.suffers:
            return _is_short_of_memory(look) and not _is_foretold(fault, ahead)
        case kind if kind in BY_CHANGE:
            return fault.harmful and (_fails_requests(look) or max(health.delay, fault.delay or 0) >= FELT_DELAY)
        case "process.down":
            return True
    return fault.shown and (fault.harmful or not _is_foretold(fault, ahead))


def _is_young(fault: Fault, look: Look) -> bool:
    return fault.since is not None and look.seen.now - fault.since < ROLLOUT


def _is_rolling_out(fault: Fault, look: Look) -> bool:
    """Some of its instances are away since a deploy, while the others serve."""
    deploys = (each for each in look.changes if each.kind == "deploy")
    is_fresh = _is_young(fault, look) and any(look.seen.now - each.at.timestamp() < ROLLOUT for each in deploys)
    is_serving = any(trends.current(each.points, look.seen) for each in look.readings["up"] if not each.of_exporter)
    return is_fresh and is_serving and not look.health.suffers


def _restarts(fault: Fault, look: Look) -> int:
    """Of the instance that has had the most."""
    start = (fault.since or 0) - look.seen.step
    own = (each.points for each in look.readings["started"] if not each.of_exporter)
    return max(
        (sum(at >= start and abs(new - old) >= 1 for (_, old), (at, new) in pairwise(each)) for each in own), default=0
    )


def _fails_requests(look: Look) -> bool:
    """A mere count of errors, which was never nil, says little. Neither does a moment's small share."""
    if not look.health.failing:
        return False
    signal, spell = look.health.failing
    if signal.unit != "ratio":
        return not spell.usual and spell.level >= 1
    is_logged = any(each.count >= MANY_LINES for each in new_errors(look))
    return spell.level >= BROKEN or len(spell.points) >= LASTING or is_logged


def _has_begun_to_fail(look: Look) -> bool:
    """An error that it has always logged is no news, however loud."""
    opened, _ = look.seen.log_spans.get(look.name, (look.seen.now, 0))
    new = (each for each in new_errors(look) if min(each.complaint.per_second) >= opened + QUIET)
    return any(each.count >= MANY_LINES for each in new) and not look.own("errors")


def _fails_probe(look: Look) -> bool:
    return bool(look.spells("probe", lambda success: not success, least=2))


def _is_nearly_full(fault: Fault, look: Look) -> bool:
    spells = (each for need in ("space used", "inodes used") for each in look.spells(need, lambda s: s >= NEARLY_FULL))
    return any(reading.labels.get("mountpoint") == fault.labels.get("mountpoint") for reading, _ in spells)


def _is_short_of_memory(look: Look) -> bool:
    """Mere growth is for the forecast to judge, which sees further back."""
    shares = (
        [*look.readings["memory in use"], *look.readings["heap in use"]]
        if not look.technology or not look.technology.is_store
        else []
    )
    points = [each.points for each in shares] + [each.points for each in look.own("memory") if each.unit == "ratio"]
    return any(trends.spell(each, lambda share: share >= 0.9, look.seen, least=3) for each in points)


def _is_foretold(fault: Fault, ahead: Sequence[Ahead]) -> bool:
    alike = (each for each in ahead if (each.service, each.kind) == (fault.component, fault.kind))
    return any(each.key.endswith(f":{fault.labels.get('mountpoint', '')}") for each in alike)


def _silent_probers(site: Site) -> list[Fault]:
    """No inspector tells of these, since no probe fails."""
    silent = ((look, each) for look in site.of(ENDPOINT) for each in look.spells("up", lambda up: not up, least=2)[:1])
    return [exporter_down(look, reading, spell) for look, (reading, spell) in silent if not spell.last]


def _key(fault: Fault) -> str:
    """Without its instances, which come and go."""
    part = fault.labels.get("mountpoint") or fault.labels.get("name", "")
    return f"fault:{fault.component}:{fault.kind}:{part}"


def _told(key: str, cause: Fault, victims: set[str], site: Site) -> Present:
    deploy = deploy_behind(cause, site)
    summary = sentences(cause.summary, say(_WITH_DEPLOY, summary=quotable(deploy.summary)) if deploy else NOTHING)
    affected = tuple(sorted(victims - {cause.component}))
    return Present(key, cause.component, cause.kind, summary, next(iter(cause.steps), NOTHING), affected)
