"""Images that cannot be pulled."""

import re
from collections.abc import Iterator

from engine.language import Phrase
from tools.diagnosis.faults import Fault
from tools.diagnosis.words import quotable
from tools.kubernetes.inspectors.scene import Finding, Scene
from tools.kubernetes.objects.pods import Container, Pod
from tools.kubernetes.objects.workloads import Workload

_WAITING = ("ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull", "RegistryUnavailable")
_NO_ANSWER = re.compile(
    r"no such host|dial tcp|timeout|timed out|deadline exceeded|connection re(?:fused|set)|unreachable|misbehaving|x509"
    r"|tls:|HTTP response to HTTPS|too ?many ?requests|rate limit|\b50[0234] |name resolution|failed to do request",
    re.IGNORECASE,
)
_REFUSAL = re.compile(r"\b40[13] |unauthorized|denied|forbidden|authoriz|authenticat|no basic auth", re.IGNORECASE)
_ABSENCE = re.compile(
    r"not ?found|manifest unknown|name unknown|no match for platform|invalid reference", re.IGNORECASE
)

_NOT_FOUND = Finding(
    "image.not_found",
    Phrase("{name} cannot start: there is no image {image}.", "{name} 无法启动：镜像 {image} 不存在。"),
    Phrase("Correct the image's name or tag, or push {image}.", "更正镜像名称或标签，或推送 {image}。"),
    " image$",
)
_UNEXPLAINED = Finding(
    "image.not_found",
    Phrase("{name} cannot start: its image {image} cannot be pulled.", "{name} 无法启动：无法拉取镜像 {image}。"),
    Phrase("Pull {image} by hand to see why.", "手动拉取 {image} 以查看原因。"),
    " image$|imagePull",
)
_DENIED = Phrase(
    "{name} cannot start: {registry} refuses to give it {image}, and it has no pull secret.",
    "{name} 无法启动：{registry} 拒绝提供 {image}，且未配置拉取密钥。",
)
_NO_SECRET = Finding(
    "image.pull_denied",
    _DENIED,
    Phrase(
        "Add imagePullSecrets for {registry}. Check the repository's name too: some registries refuse what they lack.",
        "为 {registry} 添加 imagePullSecrets。同时检查仓库名称：有些镜像仓库对不存在的镜像也会拒绝访问。",
    ),
    " image$|imagePull|serviceAccount",
)
_BAD_SECRET = Finding(
    "image.pull_denied",
    Phrase(
        "{name} cannot start: {registry} refuses to give it {image}, with the pull secret {secrets}.",
        "{name} 无法启动：使用拉取密钥 {secrets} 时，{registry} 拒绝提供 {image}。",
    ),
    Phrase(
        "Check that the Secret {secrets} exists, is for {registry}, and has not expired.",
        "确认 Secret {secrets} 存在、适用于 {registry} 且未过期。",
    ),
    _NO_SECRET.parts,
)
_UNREACHABLE = Finding(
    "image.registry_unreachable",
    Phrase(
        '{name} cannot start: {node} cannot get its image from {registry} ("{why}").',
        '{name} 无法启动：{node} 无法从 {registry} 获取镜像（"{why}"）。',
    ),
    Phrase(
        "Check the registry's name in {image}, and that {node} can resolve and reach it.",
        "检查 {image} 中的仓库地址，并确认 {node} 能解析并访问它。",
    ),
    " image$",
)


def inspect(scene: Scene) -> Iterator[Fault]:
    for workload in scene.state.workloads:
        if stuck := [(pod, each) for pod, each in workload.pod_containers if each.waiting in _WAITING]:
            pod, container = stuck[0]
            # While it backs off, only the events still say what the registry answered.
            events = [event for event in workload.events_of(pod, "Failed") if event.container in ("", container.name)]
            said = [container.waiting_message, *(event.message for event in events)]
            answers = [text for text in said if _reason_in(text, container)]
            # If it has answered at all, the attempts that timed out are not why the pod is stuck.
            answer = min(answers, key=lambda text: _reason_in(text, container) is _NO_ANSWER, default="")
            proof = scene.quote(f"pod {pod.name}", answer or f"{container.waiting} {container.waiting_message}")
            yield scene.fault_of(workload, _why(workload, pod, container, answer), [pod for pod, _ in stuck], proof)


def _reason_in(text: str, container: Container) -> re.Pattern[str] | None:
    words = re.sub(r'"[^"]*"', "", text).replace(container.image, "")  # an image may be called `auth-timeout`
    if re.search(r"\b40[13] |denied", words):
        return _REFUSAL
    return next((reason for reason in (_NO_ANSWER, _ABSENCE, _REFUSAL) if reason.search(words)), None)


def _why(workload: Workload, pod: Pod, container: Container, answer: str) -> Finding:
    image, reason = container.image, _reason_in(answer, container)
    first, _, rest = image.partition("/")
    has_registry = bool(rest) and bool(re.search(r"[.:]|^localhost$", first))
    registry, repository = (first, rest) if has_registry else ("docker.io", image)
    # Docker Hub refuses what it does not have, and none of its official images is private.
    is_official = registry == "docker.io" and "/" not in repository.removeprefix("library/")
    if container.waiting in ("InvalidImageName", "ErrImageNeverPull") or reason is _ABSENCE:
        return _NOT_FOUND(image=image)
    if reason is _NO_ANSWER or container.waiting == "RegistryUnavailable":
        why = quotable(": ".join(answer.split(": ")[-2:]), 100)
        return _UNREACHABLE(image=image, registry=registry, node=pod.node, why=why)
    if reason is _REFUSAL and is_official:
        return _NOT_FOUND(image=image)
    if reason is _REFUSAL or workload.events_of(pod, "FailedToRetrieveImagePullSecret"):
        secrets = ", ".join(pod.spec.pull_secrets)
        return (_BAD_SECRET if secrets else _NO_SECRET)(image=image, registry=registry, secrets=secrets)
    return _UNEXPLAINED(image=image, shown=False)
