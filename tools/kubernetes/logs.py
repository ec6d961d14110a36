"""Pod logs, the previous container's included."""

from collections import Counter
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing
from dataclasses import dataclass

from engine.result import ToolError
from tools import workers
from tools.kubernetes.api import Api, together
from tools.kubernetes.kinds import POD
from tools.kubernetes.objects.pods import Pod, read_pod
from tools.logs.carried import records_of_container
from tools.logs.naming import same_service
from tools.logs.record import Batch, Record, batched
from tools.window import Window, stamp

MAX_STREAM_BYTES = 1_000_000
MAX_SEARCH_BYTES = 40_000_000
TAIL_LINES = 2000
STREAMS_AT_ONCE = 6
MAX_NAMED = 20


@dataclass(frozen=True)
class _Stream:
    pod: Pod
    container: str
    previous: bool

    def __str__(self) -> str:
        return f"{self.pod.name}/{self.container}{' (previous)' * self.previous}"


@dataclass(frozen=True)
class _Log:
    records: list[Record]
    size: int
    is_cut: bool


async def read_logs(api: Api, window: Window, service: str | None) -> AsyncGenerator[Batch, None]:
    everyone = await api.every(POD, None, read_pod)
    pods = [pod for pod in everyone if pod.name == service]
    pods = pods or [pod for pod in everyone if not service or _is_of(service, pod)]
    if service and not pods:
        services = ", ".join(sorted({pod.service for pod in everyone})[:MAX_NAMED])
        yield Batch([], [f"no pod belongs to {service}; there are {services or 'none'}"])
    async with aclosing(read_logs_of(api, window, _by_interest(pods))) as batches:
        async for batch in batches:
            yield batch


async def read_logs_of(api: Api, window: Window, pods: list[Pod]) -> AsyncGenerator[Batch, None]:
    """Of as many of these as may be read, from the first on."""
    pods = [pod for pod in pods if any(_streams(pod, window))]
    if len(pods) > (most := api.config.max_log_pods):
        note = f"read {most} of {len(pods)} pods, troubled ones first. Name a service or pod for the rest"
        yield Batch([], [note], {pod.service for pod in pods[most:]})

    streams = [stream for pod in pods[:most] for stream in _streams(pod, window)]
    errors: list[ToolError] = []
    cut: list[_Stream] = []
    size = 0
    for start in range(0, len(streams), STREAMS_AT_ONCE):
        if size >= MAX_SEARCH_BYTES:
            note = f"stopped at {MAX_SEARCH_BYTES // 10**6} MB; {len(streams) - start} logs were not read"
            yield Batch([], [note], {stream.pod.service for stream in streams[start:]})
            break
        group = streams[start : start + STREAMS_AT_ONCE]
        for stream, log in zip(group, await together(*(_read(api, s, window) for s in group)), strict=True):
            if isinstance(log, ToolError):
                errors.append(ToolError(f"{log} ({stream})", log.code))
                continue
            size += log.size
            cut += [stream] * log.is_cut
            for records in batched(log.records):
                yield Batch(records)
    if errors and len(errors) == len(streams):
        raise errors[0]
    if errors:
        yield Batch([], [f"{len(errors)} of {len(streams)} logs could not be read: {errors[0]}"])
    if cut:
        note = f"read only the first 1 MB and last {TAIL_LINES} lines of {', '.join(map(str, cut[:MAX_NAMED]))}"
        yield Batch([], [note], {stream.pod.service for stream in cut})


def _is_of(service: str, pod: Pod) -> bool:
    return any(name and same_service(service, name) for name in (pod.service, pod.app))


def _by_interest(pods: list[Pod]) -> list[Pod]:
    """Troubled pods first and, among equals, one of each service before a second of any."""
    seen: Counter[tuple[bool, str, str]] = Counter()

    def rank(pod: Pod) -> tuple[bool, bool, int]:
        seen[key := (pod.troubled, pod.namespace, pod.service)] += 1
        return not (pod.troubled and seen[key] <= 3), pod.namespace.startswith("kube-"), seen[key]

    return sorted(pods, key=rank)


def _streams(pod: Pod, window: Window) -> Iterator[_Stream]:
    for container in pod.containers:
        last, end = container.last_exit, container.exit
        if last and not (last.at and last.at < window.start.replace(microsecond=0)):
            yield _Stream(pod, container.name, previous=True)
        # One that waits to restart has no log of its own: the kubelet would give the previous one again.
        ended_before = end and end.at and end.at < window.start.replace(microsecond=0)
        if container.started and container.started <= window.end and not ended_before:
            yield _Stream(pod, container.name, previous=False)


async def _read(api: Api, stream: _Stream, window: Window) -> _Log | ToolError:
    path = f"{POD.path(stream.pod.namespace, stream.pod.name)}/log"
    query = {
        "container": stream.container,
        "previous": str(stream.previous).lower(),
        "timestamps": "true",
        "sinceTime": stamp(window.start),
        "limitBytes": str(MAX_STREAM_BYTES),
    }
    try:
        content = await api.fetch("GET", path, query)
        records = await _parse(content, stream)
        reached = max((record.time or 0 for record in records), default=0)
        # The byte limit cuts off the end, where a crash leaves its last words.
        if is_cut := len(content) >= MAX_STREAM_BYTES and reached <= window.end.timestamp():
            tail = await api.fetch("GET", path, query | {"tailLines": str(TAIL_LINES)})
            records += [r for r in await _parse(tail, stream) if (r.time or 0) > reached]
            content += tail
    except ToolError as error:
        return error
    start, end = window.start.timestamp(), window.end.timestamp()
    return _Log([record for record in records if record.time and start <= record.time <= end], len(content), is_cut)


async def _parse(content: bytes, stream: _Stream) -> list[Record]:
    whole = content.rpartition(b"\n")[0] if len(content) >= MAX_STREAM_BYTES else content  # or it is cut midway
    return await workers.run(records_of_container, whole, stream.pod.service, str(stream), size=len(whole))
