"""A quota that keeps pods, claims or Services from being made. However many it holds up, it is one fault."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from engine.language import Phrase
from tools.diagnosis.faults import Fault
from tools.diagnosis.words import NOTHING, Words, listing, say
from tools.kubernetes.inspectors.scene import Finding, Scene
from tools.kubernetes.inspectors.services import lacks_service
from tools.kubernetes.inspectors.volumes import missing_claims
from tools.kubernetes.objects.quantities import quantity, written_amount
from tools.kubernetes.objects.quotas import Quota
from tools.kubernetes.objects.specs import needs_of
from tools.kubernetes.objects.workloads import Workload
from tools.kubernetes.state import Namespace
from tools.kubernetes.wiring import are_alike

NEARLY_FULL = 0.9

_REFUSAL = re.compile(
    r"exceeded quota: (?P<quota>[\w.-]+), requested: (?P<resource>[\w./-]+)=(?P<amount>[\w.]+).*?"
    r"used: [\w./-]+=(?P<used>[\w.]+).*?limited: [\w./-]+=(?P<hard>[\w.]+)"
)
_UNSTATED = re.compile(r"failed quota: (?P<quota>[\w.-]+): must specify (?P<resource>[\w.]+)")
_KINDS = {"cpu": "cpu", "memory": "memory", "services": "services", "storage|persistentvolumeclaims": "storage"}

_RAISE = Phrase(
    "Raise {resource} in the quota {quota}, or free some in {name}.",
    "提高配额 {quota} 中的 {resource}，或释放 {name} 中的部分用量。",
)
_FULL = Finding(
    "",
    Phrase(
        "The quota {quota} in {name}{surely} keeps {victims} from getting {what}:"
        " {resource} is at {used} of {hard}{more}.",
        "{name} 的配额 {quota} {surely}使 {victims} 无法获得{what}：{resource} 已用 {used}/{hard}{more}。",
    ),
    _RAISE,
)
_FILLING = Finding(
    "",
    Phrase(
        "{name} uses {used} of the {hard} {resource} in its quota {quota}.",
        "{name} 已使用配额 {quota} 中 {resource} 的 {used}/{hard}。",
    ),
    _RAISE,
)
_MUST_STATE = Finding(
    "",
    Phrase(
        "The quota {quota} in {name} keeps {victims} from getting pods, since they do not state {resource}.",
        "{name} 的配额 {quota} 使 {victims} 无法创建 Pod，因为未声明 {resource}。",
    ),
    Phrase(
        "Set {resource} on every container, or give {name} a LimitRange.",
        "为每个容器设置 {resource}，或为 {name} 添加 LimitRange。",
    ),
)
_MORE = Phrase(", and {amount} more is needed", "，还需要 {amount}")
_USE = Phrase("quota {quota}: {resource} {used} of {hard}", "配额 {quota}：{resource} {used}/{hard}")
_PODS, _CLAIM, _SERVICE = Words("pods", " Pod"), Words("a volume claim", " PVC"), Words("a Service", " Service")


@dataclass(frozen=True)
class _Shortage:
    quota: str
    resource: str
    used: str
    hard: str  # empty where the quota only wants the resource stated
    what: Words
    amount: str = ""
    since: datetime | None = None
    said: str = ""
    shown: bool = True


def inspect(scene: Scene) -> Iterator[Fault]:
    for namespace in scene.state.namespaces.values():
        held_up: dict[tuple[str, str], list[tuple[Workload, _Shortage]]] = defaultdict(list)
        for workload in namespace.workloads:
            if shortage := _of_pods(scene, workload) or _of_claims(scene, workload) or _of_services(scene, workload):
                held_up[shortage.quota, shortage.resource].append((workload, shortage))
        yield from (_fault(scene, namespace, victims) for victims in held_up.values())
        if not held_up and scene.is_subject(namespace.name):
            yield from _fullest(scene, namespace)


def _fault(scene: Scene, namespace: Namespace, victims: list[tuple[Workload, _Shortage]]) -> Fault:
    _, first = max(victims, key=lambda each: each[1].shown)
    names = [workload.component for workload, _ in victims]
    figures = {"quota": first.quota, "resource": first.resource, "used": first.used, "hard": first.hard}
    surely = NOTHING if first.shown else Words(" probably", "很可能")
    more = say(_MORE, amount=first.amount) if first.amount else NOTHING
    finding = replace(_FULL if first.hard else _MUST_STATE, kind=quota_kind(first.resource))
    return scene.fault(
        namespace.name,
        finding(victims=listing(names), what=first.what, more=more, surely=surely, shown=first.shown, **figures),
        min(shortage.since or workload.changed for workload, shortage in victims),
        [
            scene.quote(f"{victims[0][0].kind} {victims[0][0].name}", first.said) if first.said else None,
            scene.fact(say(_USE, **figures), namespace.name) if first.hard else None,
        ],
        harmful=scene.is_alerted(namespace.name) or any(s.what == _SERVICE or scene.is_felt(w) for w, s in victims),
        victims=names,
    )


def quota_kind(resource: str) -> str:
    return f"quota.{next((kind for words, kind in _KINDS.items() if re.search(words, resource)), 'pods')}"


def _of_pods(scene: Scene, workload: Workload) -> _Shortage | None:
    if not scene.lacks_pods(workload):
        return None
    said, since = scene.refusal(workload)
    # The refusal counts what is injected and defaulted, which the template does not show.
    if found := _REFUSAL.search(said):
        what = _CLAIM if "persistentvolumeclaims" in said else _PODS
        return _Shortage(
            found["quota"], found["resource"], found["used"], found["hard"], what, found["amount"], since, said
        )
    if found := _UNSTATED.search(said):
        return _Shortage(found["quota"], found["resource"], "", "", _PODS, "", since, said)
    needs = {"pods": 1.0, "count/pods": 1.0} | needs_of(workload.containers, "request")
    for bound in ("request", "limit"):
        needs |= {f"{bound}s.{resource}": amount for resource, amount in needs_of(workload.containers, bound).items()}
    for quota in [] if said else scene.home(workload).quotas or []:
        for resource in quota.hard:
            if not quota.is_scoped and resource in needs and needs[resource] > quota.left(resource):
                return _short_of(quota, resource, _PODS, amount=written_amount(resource, needs[resource]))
    return None


def _of_claims(scene: Scene, workload: Workload) -> _Shortage | None:
    """A claim that was refused leaves no trace. Only a volume that was made for it can tell its size."""
    if not (missing := missing_claims(scene, workload)):
        return None
    free = [volume for volume in scene.state.volumes or [] if volume.phase == "Available"]
    size = next((volume.size for volume in free if are_alike(volume.name, missing[0])), "")
    since = scene.onset(workload, [pod for pod in workload.live_pods if not pod.node])
    for quota in scene.home(workload).quotas or []:
        for resource in quota.hard:
            is_of_size, left = resource.endswith("requests.storage"), quota.left(resource)
            if not is_of_size and not resource.endswith("persistentvolumeclaims"):
                continue
            is_certain = left <= 0 or (is_of_size and quantity(size) > left)
            is_tight = left < quantity(quota.hard[resource]) / 2 or scene.is_recent(quota.changed)
            if is_certain or (is_of_size and is_tight and not size):
                return replace(_short_of(quota, resource, _CLAIM, size * is_of_size), since=since, shown=is_certain)
    return None


def _of_services(scene: Scene, workload: Workload) -> _Shortage | None:
    for quota in scene.home(workload).quotas or []:
        for resource in quota.hard:
            if quota_kind(resource) == "quota.services" and quota.left(resource) < 1:
                is_of_all = resource in ("services", "count/services")
                if (is_called := lacks_service(scene, workload)) is None or not (is_called or is_of_all):
                    continue
                since = max(quota.changed, workload.created)
                if is_called or scene.is_recent(since):
                    return replace(_short_of(quota, resource, _SERVICE), since=since, shown=is_called and is_of_all)
    return None


def _short_of(quota: Quota, resource: str, what: Words, amount: str = "") -> _Shortage:
    return _Shortage(quota.name, resource, quota.used.get(resource, "0"), quota.hard[resource], what, amount)


def _fullest(scene: Scene, namespace: Namespace) -> Iterator[Fault]:
    """For an alert on the quota itself."""
    shares = [
        (
            resource == scene.seen.labels.get("resource"),
            quantity(quota.used.get(resource)) / quantity(hard),
            quota,
            resource,
        )
        for quota in namespace.quotas or []
        for resource, hard in quota.hard.items()
        if quantity(hard)
    ]
    if shares := [each for each in shares if each[1] >= NEARLY_FULL]:
        *_, quota, resource = max(shares, key=lambda each: each[:2])
        figures = {
            "quota": quota.name,
            "resource": resource,
            "used": quota.used[resource],
            "hard": quota.hard[resource],
        }
        finding = replace(_FILLING, kind=quota_kind(resource))(shown=True, **figures)
        yield scene.fault(namespace.name, finding, None, [scene.fact(say(_USE, **figures), namespace.name)])
