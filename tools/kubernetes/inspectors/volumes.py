"""Claims that get no volume, and volumes that cannot be mounted or written."""

import re
from collections.abc import Iterator
from dataclasses import replace

from engine.language import Phrase
from tools.diagnosis.faults import Fault
from tools.diagnosis.words import NOTHING, Words, listing, quotable
from tools.kubernetes.inspectors.scene import Finding, Scene
from tools.kubernetes.inspectors.scheduling import unplaced
from tools.kubernetes.objects.quantities import quantity
from tools.kubernetes.objects.selectors import selects, written
from tools.kubernetes.objects.storage import Claim, Volume
from tools.kubernetes.objects.workloads import Workload
from tools.kubernetes.wiring import shared_start

PROVISIONING_SECONDS = 120
MOUNTING_SECONDS = 60

_DENIED = re.compile(r"permission denied|operation not permitted|read-only file ?system|EACCES|AccessDenied", re.I)
_NOT_OF_FILES = re.compile(
    r"\bbind[:(]|listen|socket|\bexec\b|for (?:table|relation|schema|database)|rpc error: code = Perm|setrlimit", re.I
)
_PROGRAM = re.compile(r"/s?bin/|\.(?:sh|py|js|go|rb)$")  # which only says who speaks
_PATH = re.compile(r"(?<![\w:/.])/[\w.-]+(?:/[\w.-]+)*")


def _unbound(kind: str, why: tuple[str, str], step: tuple[str, str]) -> Finding:
    summary = Phrase(
        f"{{name}} cannot start: its claim {{claim}} {why[0]}.", f"{{name}} 无法启动：其 PVC {{claim}} {why[1]}。"
    )
    return Finding(f"volume.{kind}", summary, Phrase(*step), "volumes")


_NO_CLAIM = _unbound(
    "missing",
    ("does not exist", "不存在"),
    ("Create {claim}, or correct claimName.", "创建 {claim}，或更正 claimName。"),
)
_NO_VOLUME = _unbound(
    "missing",
    ("is for the volume {volume}, which does not exist", "指定的存储卷 {volume} 不存在"),
    ("Restore the volume {volume}, or make the claim anew.", "恢复存储卷 {volume}，或重建 PVC。"),
)
_NO_CLASS = _unbound(
    "storage_class",
    ("asks for the storage class {wanted}, which does not exist", "请求的存储类 {wanted} 不存在"),
    ("Make the claim anew with a class that exists ({classes}).", "使用已有的存储类（{classes}）重建 PVC。"),
)
_NONE_MADE = _unbound(
    "storage_class",
    (
        "has no volume, and none is being made for the storage class {wanted}",
        "没有存储卷，存储类 {wanted} 也未为其创建",
    ),
    (
        "Check the class's provisioner, or create a volume for the claim.",
        "检查该存储类的 provisioner，或为 PVC 创建存储卷。",
    ),
)
_MISFITS = {
    "taken": _unbound(
        "bound_elsewhere",
        (
            "would fit the volume {volume}, but that is {phase} and held for {holder}",
            "可匹配存储卷 {volume}，但它处于 {phase} 状态，归 {holder} 所有",
        ),
        ("Create another volume, or free {volume} if its data may go.", "另建存储卷；若数据可弃，也可释放 {volume}。"),
    ),
    "class": _unbound(
        "storage_class",
        (
            "asks for the storage class {wanted}, but the volume {volume} has {has}",
            "请求存储类 {wanted}，但存储卷 {volume} 的是 {has}",
        ),
        ("Give the claim and the volume the same storageClassName.", "让 PVC 与存储卷使用相同的 storageClassName。"),
    ),
    "selector": _unbound(
        "selector",
        ("selects {wanted}, which the volume {volume} does not have", "选择 {wanted}，但存储卷 {volume} 没有该标签"),
        (
            "Label the volume, or make the claim anew without that selector.",
            "给存储卷加上标签，或去掉该选择器后重建 PVC。",
        ),
    ),
    "access": _unbound(
        "access_mode",
        ("asks for {wanted}, but the volume {volume} offers {has}", "请求 {wanted}，但存储卷 {volume} 只提供 {has}"),
        (
            "Make the claim anew with {has}, or provide a volume with {wanted}.",
            "以 {has} 重建 PVC，或提供支持 {wanted} 的存储卷。",
        ),
    ),
    "size": _unbound(
        "capacity",
        ("asks for {wanted}, but the volume {volume} has only {has}", "请求 {wanted}，但存储卷 {volume} 只有 {has}"),
        ("Provide a volume of {wanted}, or make a smaller claim.", "提供 {wanted} 的存储卷，或改用更小的 PVC。"),
    ),
}
_NOT_PROVISIONED = _unbound(
    "",
    ('gets no volume from its provisioner ("{why}")', '未能从 provisioner 获得存储卷（"{why}"）'),
    (
        "Make the claim anew with what the class {wanted} supports, or mend its provisioner.",
        "按存储类 {wanted} 支持的参数重建 PVC，或修复其 provisioner。",
    ),
)
_PROVISIONER_SAYS = {
    "selector": "selector",
    "access_mode": r"access ?mode|ReadWrite|ReadOnly|MULTI_NODE|capabilit",
    "capacity": r"capacity|space|too (?:large|small)|exceed|exhausted|insufficient|OutOfRange",
}
_ATTACHED_ELSEWHERE = Finding(
    "volume.bound_elsewhere",
    Phrase(
        "{name} cannot start: its volume is still attached to another node.",
        "{name} 无法启动：其存储卷仍挂载在另一个节点上。",
    ),
    Phrase(
        "Stop the pod that holds it. With a ReadWriteOnce volume, roll out by Recreate.",
        "停止占用它的 Pod。使用 ReadWriteOnce 存储卷时，请以 Recreate 方式发布。",
    ),
)
_NOT_MOUNTED = Finding(
    "volume.mount",
    Phrase(
        '{name} cannot start: a volume cannot be mounted ("{why}").', '{name} 无法启动：存储卷挂载失败（"{why}"）。'
    ),
    Phrase("Check the volume's source, and its driver on {node}.", "检查存储卷的来源，以及 {node} 上的驱动。"),
    "volume",
)
_PERMISSION = Finding(
    "volume.permission",
    Phrase("{name} is not allowed to use its volume at {path}{how}.", "{name} 无权使用挂载在 {path} 的存储卷{how}。"),
    Phrase(
        "Mount it writable, and set fsGroup or its owner to suit the container's user.",
        "以可写方式挂载，并设置 fsGroup 或属主以匹配容器的用户。",
    ),
    "securityContext|volume| image$",
)
_NO_NAME = Words("(none)", "（空）")
_READ_ONLY = Words(", which is mounted read-only", "（只读挂载）")


def inspect(scene: Scene) -> Iterator[Fault]:
    for workload in scene.state.workloads:
        yield from _claims(scene, workload)
        if fault := _permission(scene, workload) or _mount(scene, workload):
            yield fault


def missing_claims(scene: Scene, workload: Workload) -> list[str]:
    claims = scene.home(workload).claims
    needed = {claim for pod in unplaced(scene, workload) for claim in pod.spec.claims.values()}
    return [] if claims is None else sorted(needed - claims.keys())


def _claims(scene: Scene, workload: Workload) -> Iterator[Fault]:
    claims, pods = scene.home(workload).claims or {}, unplaced(scene, workload)
    if missing := missing_claims(scene, workload):
        yield scene.fault_of(
            workload, _NO_CLAIM(claim=missing[0]), pods, scene.quote(f"pod {pods[0].name}", pods[0].why)
        )
        return
    waiting = [pod for pod in workload.live_pods if not pod.node and pod.spec.claims]
    for pod in waiting:
        for claim in filter(None, map(claims.get, pod.spec.claims.values())):
            events = [event for event in scene.home(workload).events if event.name == claim.name]
            said = next((event.message for event in events if event.last >= claim.created), "")
            if claim.phase != "Bound" and (finding := _why_unbound(scene, claim, said, is_turned_down=pod in pods)):
                proof = scene.quote(f"pvc {claim.name}", said) if said else None
                its_own = scene.quote(f"pod {pod.name}", pod.why) if pod.why else None
                finding = finding(claim=claim.name)
                yield scene.fault_of(workload, finding, waiting, proof, its_own)
                return


def _why_unbound(scene: Scene, claim: Claim, said: str, *, is_turned_down: bool) -> Finding | None:
    volumes, classes = scene.state.volumes, scene.state.storage_classes
    wanted = claim.storage_class or _NO_NAME
    own_class = next((each for each in classes or [] if each.name == claim.storage_class), None)
    is_overdue = scene.age(claim.created) > PROVISIONING_SECONDS
    if claim.volume and volumes is not None:
        named = [volume for volume in volumes if volume.name == claim.volume]
        if named and "taken" in _misfits(claim, named[0]):
            return _MISFITS["taken"](volume=claim.volume, phase=named[0].phase, holder=named[0].holder)
        return _nearest_misfit(claim, named) if named else _NO_VOLUME(volume=claim.volume)
    is_unknown = classes is not None and claim.storage_class and not own_class
    if re.search(r"storageclass\S* \S+ not found", said) if classes is None else is_unknown:
        # A class may be no more than a name that volumes made by hand share.
        if not any(volume.storage_class == claim.storage_class for volume in volumes or []):
            return _NO_CLASS(wanted=wanted, classes=listing(each.name for each in classes or []) or "-")
    elif (own_class and own_class.provisioner) or (classes is None and said):
        if said:
            kinds = (kind for kind, words in _PROVISIONER_SAYS.items() if re.search(words, said, re.IGNORECASE))
            kind = f"volume.{next(kinds, 'storage_class')}"
            return replace(_NOT_PROVISIONED, kind=kind)(why=quotable(said, 140), wanted=wanted)
        waits_for_a_node = own_class and own_class.waits_for_pod and is_turned_down
        return _NONE_MADE(wanted=wanted, shown=False) if is_overdue and not waits_for_a_node else None
    if not is_turned_down:
        return None
    if volumes is None:
        return _NONE_MADE(wanted=wanted, shown=False) if is_overdue else None
    return _nearest_misfit(claim, volumes) if volumes else _NONE_MADE(wanted=wanted)


def _nearest_misfit(claim: Claim, volumes: list[Volume]) -> Finding | None:
    """What keeps it from the volume that was likeliest meant for it. None if one fits."""

    def distance(volume: Volume) -> tuple[int, int, bool]:
        misfits, likeness = _misfits(claim, volume), shared_start(claim.name, volume.name)
        return len(misfits), -likeness if likeness > 3 else 0, "taken" in misfits

    volume = min(volumes, key=distance)
    for misfit, (wanted, has) in _misfits(claim, volume).items():
        return _MISFITS[misfit](volume=volume.name, wanted=wanted, has=has, phase=volume.phase, holder=volume.holder)
    return None


def _misfits(claim: Claim, volume: Volume) -> dict[str, tuple[object, object]]:
    """What the claim wants and the volume has, wherever the two do not agree."""
    is_its_own = volume.holder == f"{claim.namespace}/{claim.name}" and volume.holder_uid in ("", claim.uid)
    is_free = volume.phase not in ("Released", "Failed") and (is_its_own or not volume.holder)
    modes = {*claim.access_modes, claim.mode}, {*volume.access_modes, volume.mode}
    checks: dict[str, tuple[bool, object, object]] = {
        "class": (
            claim.storage_class == volume.storage_class,
            claim.storage_class or _NO_NAME,
            volume.storage_class or _NO_NAME,
        ),
        "selector": (selects(claim.selector, volume.labels), written(claim.selector), ""),
        "access": (
            modes[0] <= modes[1],
            ", ".join(sorted(modes[0] - modes[1])),
            ", ".join(sorted(modes[1] - modes[0])),
        ),
        "size": (quantity(claim.size) <= quantity(volume.size), claim.size, volume.size),
        "taken": (is_free, "", ""),
    }
    return {name: (wanted, has) for name, (fits, wanted, has) in checks.items() if not fits}


def _permission(scene: Scene, workload: Workload) -> Fault | None:
    mounts = {mount.path: (mount, container) for container in workload.containers for mount in container.mounts}
    if not mounts:
        return None
    failing = scene.failing(workload)
    said = [
        (text, scene.quote(f"pod {pod.name}", text))
        for pod in failing
        for text in (
            *(each.waiting_message for each in pod.containers),
            *(each.last_end.message for each in pod.containers if each.last_end),
            *(event.message for event in workload.events_of(pod, "FailedMount", "Failed", "Unhealthy")),
        )
    ]
    for text, proof in [*said, *scene.lines_of(workload, _DENIED)]:
        line = next((line for line in text.splitlines() if _DENIED.search(line)), "")
        paths = [path for path in _PATH.findall(line) if not _PROGRAM.search(path)]
        named = [path for path in mounts if any(f"{each}/".startswith(f"{path.rstrip('/')}/") for each in paths)]
        if not line or (not named and _NOT_OF_FILES.search(line)):
            continue
        is_of_mounting = re.search(r"mount|volume|mkdir", line, re.IGNORECASE) and proof.tool == "inspect_kubernetes"
        # A relative path may well be on the volume, but only a pod that fails makes that worth saying.
        if named or is_of_mounting or (failing and not paths):
            claimed = [path for path, (mount, _) in mounts.items() if mount.volume in workload.spec.claims]
            mount, container = mounts[max(named, key=len) if named else next(iter(claimed or mounts))]
            how = _READ_ONLY if mount.read_only else NOTHING if container.user is None else _as_user(container.user)
            finding = _PERMISSION(path=mount.path, how=how, shown=bool(named or is_of_mounting))
            return scene.fault_of(
                workload,
                finding,
                failing or workload.live_pods,
                proof,
                since=None if failing else scene.first_said(workload, _DENIED),
            )
    return None


def _as_user(user: int) -> Words:
    return Words(f", as user {user}", f"（用户 {user}）")


def _mount(scene: Scene, workload: Workload) -> Fault | None:
    stuck = [
        (pod, events)
        for pod in workload.live_pods
        if scene.age(pod.created) > MOUNTING_SECONDS
        and all(each.waiting in ("ContainerCreating", "PodInitializing") for each in pod.containers)
        and (events := workload.events_of(pod, "FailedMount", "FailedAttachVolume"))
    ]
    if not stuck:
        return None
    pod, events = stuck[0]
    if any(re.search(r'(?:secret|configmap)s? "[^"]+" not found|non-existent', event.message) for event in events):
        return None  # what is missing is no volume
    said = min((event.message for event in events), key=lambda text: ("Multi-Attach" not in text, "timed out" in text))
    finding = _ATTACHED_ELSEWHERE if "Multi-Attach" in said else _NOT_MOUNTED(why=quotable(said, 160), node=pod.node)
    return scene.fault_of(workload, finding, [pod for pod, _ in stuck], scene.quote(f"pod {pod.name}", said))
