"""The error lines with which a container ended, however long before the alert that was."""

import asyncio
import re

from tools.kubernetes.api import together
from tools.kubernetes.kinds import POD, brief
from tools.kubernetes.objects.pods import Container, Pod
from tools.kubernetes.objects.workloads import Workload
from tools.kubernetes.survey.reader import Reader
from tools.logs.levels import FAILURE_WORDS
from tools.logs.wrappers import without_colours

MAX_CONTAINERS = 24
TAIL_LINES = 400
MAX_BYTES = 400_000
MAX_KEPT = 16

_TELLING = re.compile(
    rf"{FAILURE_WORDS}|denied|not permitted|read-only|in use|too many|unable|cannot|can't|could ?n.t|not found|emerg"
    r"|no such|invalid|unknown host|EADDR|ECONN|EACCES|ENOTFOUND|EAI_AGAIN|WRONGPASS|NOAUTH|waiting for",
    re.IGNORECASE,
)
_IDLE = re.compile(r"\s+(?:at |File \"|\.\.\. \d+ |raise )|.{0,40}\b(?:INFO|DEBUG|TRACE)\b")  # frames, and chatter


async def add_last_words(reader: Reader, workloads: list[Workload]) -> None:
    """Of one pod of each workload, from the first on."""
    failing: dict[tuple[str, str], tuple[Workload, Pod, Container]] = {}
    for workload in workloads:
        for pod, container in workload.pod_containers:
            has_failed = container.last_end and (container.last_end.code or not container.is_init)
            if (has_failed and pod.troubled) or (container.is_running and not container.ready):
                failing.setdefault((workload.component, container.name), (workload, pod, container))
    await together(*(_add(reader, *each) for each in list(failing.values())[:MAX_CONTAINERS]))


async def _add(reader: Reader, workload: Workload, pod: Pod, container: Container) -> None:
    """It may have started or ended again since it was listed, so its other log is tried if the first says nothing."""
    path = f"{POD.path(pod.namespace, pod.name)}/log"
    query = {"container": container.name, "tailLines": str(TAIL_LINES), "limitBytes": str(MAX_BYTES)}
    runs = ["false", "true"] if container.exit else ["true", "false"]
    for previous in runs if container.last_exit else ["false"]:
        request = reader.api.fetch("GET", path, query | {"previous": previous})
        content = await reader.attempt("pods/log", request, needed=False)  # the log search tells of such failures
        if lines := await asyncio.to_thread(_telling, content or b""):
            workload.last_words[container.name] = lines
            return


def _telling(content: bytes) -> tuple[str, ...]:
    lines = [line for line in content.decode(errors="replace").splitlines() if line.strip() and not _IDLE.match(line)]
    newest_first = {re.sub(r"\d+", "", line[:300]): line for line in reversed(lines) if _TELLING.search(line[:4000])}
    return tuple(brief(without_colours(line)) for line in reversed(list(newest_first.values())[:MAX_KEPT]))
