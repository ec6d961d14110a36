"""Secrets, ConfigMaps and service accounts that a workload needs and that are not there."""

import re
from collections.abc import Iterator

from engine.language import Phrase
from tools.diagnosis.faults import Fault
from tools.diagnosis.words import Words, quotable, say
from tools.kubernetes.inspectors.scene import Finding, Scene
from tools.kubernetes.objects.pods import Pod
from tools.kubernetes.objects.specs import Reference
from tools.kubernetes.objects.workloads import Workload

BACKED_OFF_SECONDS = 60  # by now a controller waits about as long between its tries, and in the end 16 minutes

_MISSING = re.compile(
    r'(?P<kind>secret|configmap)s? "(?P<name>[^"]+)" not found'
    r"|find key (?P<key>\S+) in (?P<kind_of_key>secret|configmap) [^/ ]+/(?P<holder>[\w.-]+)"
    r"|non-existent (?P<mounted_kind>secret|config) key: (?P<mounted_key>\S+)",
    re.IGNORECASE,
)
_NO_ACCOUNT = re.compile(r'service ?account "[^"]+" not found', re.IGNORECASE)

_KEY = Phrase("key {key} in {holder}", "{holder} 中的键 {key}")
_LACKS = Phrase(
    "{name} cannot start: there is no {what} in {namespace}.", "{name} 无法启动：{namespace} 中没有 {what}。"
)
_CREATE = Phrase("Create the {what}, or correct the name that {name} uses.", "创建 {what}，或更正 {name} 引用的名称。")
_ABSENT = {
    "secret": Finding("config.missing_secret", _LACKS, _CREATE, " env|volumes"),
    "configmap": Finding("config.missing_config_map", _LACKS, _CREATE, " env|volumes"),
}
_ACCOUNT = Finding(
    "config.missing_service_account",
    Phrase(
        "{name} gets no pods: there is no service account {account} in {namespace}.",
        "{name} 无法创建 Pod：{namespace} 中没有 ServiceAccount {account}。",
    ),
    Phrase(
        "Create the service account {account}, or correct serviceAccountName.",
        "创建 ServiceAccount {account}，或更正 serviceAccountName。",
    ),
    "serviceAccount",
)
_ACCOUNT_CAME_LATE = Finding(
    _ACCOUNT.kind,
    Phrase(
        "{name} has no pods yet: its service account {account} was missing when its controller last tried.",
        "{name} 仍没有 Pod：控制器上次尝试时，ServiceAccount {account} 尚不存在。",
    ),
    Phrase(
        "The account is there now. Restart {name}, so as not to wait for the next try.",
        "该账号现已存在。重启 {name}，以免等待下一次重试。",
    ),
    shown=False,
)
_INVALID = Finding(
    "config.invalid",
    Phrase(
        '{name} cannot start: its container is set up wrongly ("{why}").', '{name} 无法启动：容器配置有误（"{why}"）。'
    ),
    Phrase("Correct the container {container} in the pod template.", "更正 Pod 模板中的容器 {container}。"),
    ".",
)


def inspect(scene: Scene) -> Iterator[Fault]:
    for workload in scene.state.workloads:
        yield from _account(scene, workload)
        yield from _references(scene, workload)


def _account(scene: Scene, workload: Workload) -> Iterator[Fault]:
    if not scene.lacks_pods(workload):
        return
    account, accounts = workload.spec.account, scene.home(workload).accounts
    refusal, since = scene.refusal(workload)
    was_missing = bool(_NO_ACCOUNT.search(refusal))
    if was_missing if accounts is None else account not in accounts:
        finding = _ACCOUNT
    elif was_missing and scene.age(since) > BACKED_OFF_SECONDS:
        finding = _ACCOUNT_CAME_LATE
    else:
        return
    proof = scene.quote(f"{workload.kind} {workload.name}", refusal) if refusal else None
    yield scene.fault_of(workload, finding(account=account, namespace=workload.namespace), [], proof, since=since)


def _references(scene: Scene, workload: Workload) -> Iterator[Fault]:
    waiting = [pod for pod in workload.live_pods if pod.node and any(each.waiting for each in pod.containers)]
    for pod in waiting:
        said = [each.waiting_message for each in pod.containers if each.waiting == "CreateContainerConfigError"]
        has_begun = any(each.started or each.last_exit or "Image" in each.waiting for each in pod.containers)
        mounts = [] if has_begun else [event.message for event in workload.events_of(pod, "FailedMount")]
        text = next(filter(_MISSING.search, said + mounts), "")
        if missing := _named_in(text) or (None if has_begun and not said else _known_missing(scene, workload, pod)):
            finding = _ABSENT[missing.kind](what=_words(missing), namespace=workload.namespace)
        elif said:
            container = next(each for each in pod.containers if each.waiting == "CreateContainerConfigError")
            finding = _INVALID(why=quotable(text := said[0], 140), container=container.name)
        else:
            continue
        alike = [each for each in waiting if each.revision == pod.revision]
        yield scene.fault_of(workload, finding, alike, scene.quote(f"pod {pod.name}", text) if text else None)
        return


def _named_in(text: str) -> Reference | None:
    if not (found := _MISSING.search(text)):
        return None
    is_secret = (found["kind"] or found["kind_of_key"] or found["mounted_kind"]).lower() == "secret"
    name, key = found["name"] or found["holder"] or "", found["key"] or found["mounted_key"] or ""
    return Reference("secret" if is_secret else "configmap", name, key)


def _known_missing(scene: Scene, workload: Workload, pod: Pod) -> Reference | None:
    known = scene.home(workload).config_maps
    for needed in pod.spec.references:
        if needed.kind == "configmap" and not needed.optional and needed.name in known:
            if (keys := known[needed.name]) is None:
                return Reference("configmap", needed.name)
            if needed.key and needed.key not in keys:
                return needed
    return None


def _words(missing: Reference) -> Words | str:
    holder = f"{'Secret' if missing.kind == 'secret' else 'ConfigMap'} {missing.name}".strip()
    return say(_KEY, key=missing.key, holder=holder) if missing.key else holder
