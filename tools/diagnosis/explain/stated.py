"""What the alert itself says is wrong."""

from engine.language import Phrase
from tools.diagnosis.advice import advice
from tools.diagnosis.explain.course import METRIC, Course
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect.look import Site
from tools.diagnosis.kinds import KINDS, SYMPTOMS, Topic
from tools.diagnosis.words import NOTHING, say

_KINDS: dict[Topic | None, str] = {
    "cpu": "resource.cpu",
    "memory": "resource.memory",
    "disk": "resource.disk",
    "pool": "resource.pool",
    "lock": "database.lock",
    "queue": "queue.backlog",
    "replication": "database.replication_lag",
}
_PAST_ITS_LIMIT = Phrase("{title} is past the limit of {alert}. {course}", "{title} 超出了 {alert} 的限值。{course}")


def states(fault: Fault, site: Site) -> bool:
    """By its subject and topic, or by reading the very metric that the fault was found in."""
    seen = site.seen
    if any(seen.labels.get(label, value) != value for label, value in fault.labels.items()):
        return False
    has_its_labels = "instance" in fault.labels and fault.labels.items() <= seen.labels.items()
    if fault.component != seen.service and not has_its_labels:
        return False
    if site.topic:
        return site.topic in KINDS[fault.kind].topics
    watched = set(METRIC.findall(seen.condition.measure)) if seen.condition else set()
    return any(watched.intersection(METRIC.findall(proof.query)) for proof in fault.proofs[:1])


def stand_in(site: Site, course: Course) -> Fault | None:
    """For the symptom, where no inspector sees it: a proxy with no figures, or a rule tighter than theirs."""
    if site.topic not in (None, "restarts", *SYMPTOMS):
        return None
    kind = "code.slow" if site.topic == "latency" else "code.errors"
    return Fault(
        kind, site.seen.service or "", NOTHING, course.since, (), (), shown=False, undated=course.since is None
    )


def stated_by_rule(site: Site, course: Course) -> Fault | None:
    """More work for more requests is no fault, while they go well."""
    look = site.subject
    if not look.name or course.trend != "worse" or not course.words or site.topic not in _KINDS:
        return None
    if any(each.health.busier and not each.health.suffers for each in site) and site.topic in ("cpu", "pool", "memory"):
        return None
    is_store = bool(look.technology and look.technology.is_store)
    kind = "database.connections" if is_store and site.topic == "pool" else _KINDS[site.topic]
    summary = say(_PAST_ITS_LIMIT, title=look.title, alert=site.seen.labels.get("alertname", ""), course=course.words)
    return Fault(kind, look.name, summary, course.since, (), advice(kind, look.name), shown=False)
