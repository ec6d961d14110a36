"""What a diagnosis says beside its cause: who is affected, what else was seen, and the map around the alert."""

from collections.abc import Iterator, Sequence

from tools.diagnosis import trends
from tools.diagnosis.explain.explanation import Explanation
from tools.diagnosis.faults import Fault, Proof
from tools.diagnosis.inspect.service import new_errors
from tools.diagnosis.kinds import RESIDUAL
from tools.diagnosis.map.sitemap import ENDPOINT
from tools.diagnosis.observations import Complaint
from tools.diagnosis.proofs import logged
from tools.diagnosis.words import Words
from tools.logs.record import Level

MAX_ASIDES = 3
MAX_NEARBY = 12
MAX_SIGNATURE_LINES = 3

# A signature is stored in notes, so it keeps to these words.
_MEASURES = {
    "process.down": "down",
    "process.crashing": "down",
    "code.errors": "errors",
    "code.slow": "latency",
    "network.delay": "latency",
    "resource.cpu": "cpu",
    "resource.memory": "memory",
    "resource.disk": "disk",
    "resource.pool": "saturation",
    "traffic.surge": "surge",
}


def affected(found: Explanation) -> list[str]:
    if not (cause := found.cause):
        return [each.name for each in found.site if each.health.suffers and found.course.trend != "flat"]
    names = [cause.component, *(each.component for each in found.effects), *sorted(cause.victims)]
    return [
        name
        for name in dict.fromkeys(names)
        if name == cause.component
        or found.site[name].component.technology != ENDPOINT
        or name == found.site.seen.service
    ]


def path(found: Explanation) -> list[str]:
    """Along known calls, and then to the machine if it is that."""
    site, subject = found.site, found.site.seen.service
    if not found.cause or not subject:
        return []
    culprit, suffering = found.cause.component, affected(found)
    if route := site.graph.route(subject, culprit, suffering):
        return route
    tenants = site.seen.map.tenants(culprit) & {subject, *suffering}
    routes = filter(None, (site.graph.route(subject, tenant, suffering) for tenant in sorted(tenants)))
    return [*route, culprit] if (route := max(routes, key=len, default=[])) else []


def new_lines(found: Explanation) -> list[Complaint]:
    """The new errors of those involved; of all, if nobody is."""
    involved = {*affected(found), found.site.seen.service}
    return [
        burst.complaint for look in found.site if not found.cause or look.name in involved for burst in new_errors(look)
    ]


def signature(found: Explanation) -> tuple[str, ...]:
    """What is wrong with the culprit, in words that the same fault repeats."""
    if not (cause := found.cause):
        return ()
    look = found.site[cause.component]
    kinds = {cause.kind, *(each.kind for each in found.effects if each.component == cause.component)}
    own = [each for each in new_errors(look) if not each.complaint.callee]
    if not own:
        warnings = (trends.burst([each], look.seen) for each in look.log if each.level == Level.WARNING)
        own = sorted((each for each in warnings if each and each.since), key=lambda each: -each.count)
    loudest = [each for each in own if each.count >= own[0].count / 2 and "status=" not in each.complaint.template]
    lines = {f"log: {each.complaint.template}" for each in loudest[:MAX_SIGNATURE_LINES]}
    return tuple(sorted({_MEASURES.get(kind, kind) for kind in kinds if kind} | lines))


def asides(found: Explanation) -> list[tuple[Words, Sequence[Proof]]]:
    """Faults that the alert has nothing to do with, and error lines that were never seen before."""
    told = {*affected(found), *(each.component for each in found.suspects)} if found.cause else set()
    others: dict[str, Fault] = {}
    for fault in sorted(found.faults, key=lambda each: (each.kind in RESIDUAL, not each.harmful, each.since is None)):
        is_ahead = (
            not fault.harmful and fault.kind in ("resource.disk", "certificate.expiring") and fault is not found.cause
        )
        if fault.shown and (fault.component not in told or is_ahead) and fault not in found.effects:
            others.setdefault(fault.component, fault)
    faults = [(each.summary, each.proofs) for each in others.values()]
    lines = [(proof.text, [proof]) for proof in _lone_lines(found, told | others.keys())]
    return [*faults[: MAX_ASIDES - bool(lines)], *lines][:MAX_ASIDES]


def _lone_lines(found: Explanation, told: set[str]) -> Iterator[Proof]:
    """Those near the alert first. With a cause that is sure, they are only noise."""
    seen = found.site.seen
    if found.confidence == "high":
        return
    near = found.site.path
    opened = min((start for start, _ in seen.log_spans.values()), default=0)
    start = max(seen.at - seen.lead, opened + (seen.at - opened) / 3)
    fresh = [
        each
        for each in seen.complaints
        if each.level >= Level.ERROR and min(each.per_second) >= start and each.service not in told
        if not each.came_before
    ]
    for complaint in sorted(fresh, key=lambda each: (each.service not in near, -each.level, -max(each.per_second)))[:2]:
        yield logged(complaint)


def nearby(found: Explanation) -> list[str]:
    site, graph = found.site, found.site.graph
    order = list(dict.fromkeys(filter(None, (site.seen.service, found.cause.component if found.cause else None))))
    for name in order:  # grows as it is walked
        order += (
            sorted((graph.callees(name) | graph.callers(name)).difference(order)) if len(order) < MAX_NEARBY else []
        )
    lines = []
    for name in order[:MAX_NEARBY]:
        component, callees = site[name].component, sorted(graph.callees(name))[:MAX_NEARBY]
        where = f" on {', '.join(sorted(component.machines)[:3])}" if component.machines else ""
        lines.append(f"{name} ({component.technology}{where})" + (f" calls {', '.join(callees)}" if callees else ""))
    return lines
