"""Rollouts, restarts and warnings, as changes that triage can weigh."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from engine.text import counted
from tools.change import Change
from tools.kubernetes.api import Api, together
from tools.kubernetes.kinds import EVENT, POD
from tools.kubernetes.objects.events import WARNINGS, Event, fold, read_event
from tools.kubernetes.objects.pods import Pod, read_pod
from tools.kubernetes.revisions import Revision, goes_back, read_histories
from tools.window import Window

MAX_CHANGES_OF_A_KIND = 100


async def read_changes(api: Api, window: Window, namespace: str | None) -> list[Change]:
    histories, pods, events = await together(
        read_histories(api, namespace),
        api.every(POD, namespace, read_pod),
        api.every(EVENT, namespace, read_event, fieldSelector=WARNINGS),
    )
    return await asyncio.to_thread(changes_in, window, histories, pods, events)


def changes_in(
    window: Window, histories: dict[str, list[Revision]], pods: list[Pod], warnings: list[Event]
) -> list[Change]:
    """Each feed has its own bound, so that a flood of warnings cannot crowd out the rollout that caused it."""
    feeds = [_rollouts(histories, window), _restarts(pods, window), _warnings(warnings, window)]
    kept = [change for feed in feeds for change in sorted(feed, key=lambda c: c.at)[-MAX_CHANGES_OF_A_KIND:]]
    return sorted(kept, key=lambda change: change.at)


def _rollouts(histories: dict[str, list[Revision]], window: Window) -> Iterator[Change]:
    for history in histories.values():
        for past, revision in zip([history[0], *history], history, strict=False):
            if revision.at and window.start <= revision.at <= window.end:
                what = f"{revision.kind} {revision.namespace}/{revision.workload}"
                summary = f"{what}, revision {revision.number}: {revision.summary}"
                old, new = revision.template.new_image(past.template, revision.workload)
                is_back = goes_back(revision, history)
                yield Change(revision.workload, summary, revision.at, is_rollback=is_back, before=old, after=new)


def _restarts(pods: list[Pod], window: Window) -> Iterator[Change]:
    """Kubernetes remembers only a container's last exit, so earlier ones show only in the count."""
    alike: dict[tuple[str, str, str, str], list[tuple[datetime, int]]] = defaultdict(list)
    for pod in pods:
        for container in pod.containers:
            failure = container.exit if container.exit and container.exit.code else None
            for end in filter(None, (container.last_exit, failure)):
                if end.at and window.start <= end.at <= window.end:
                    limit = container.resources.get("memory limit") if end.reason == "OOMKilled" else None
                    reason = f"{end}, memory limit {limit}" if limit else str(end)
                    alike[pod.namespace, pod.service, container.name, reason].append((end.at, container.restarts))
                    break
    for (namespace, service, name, reason), ends in alike.items():
        times, restarts = zip(*ends, strict=True)
        where = f"{counted(len(ends), 'pod')} of {namespace}/{service}"
        summary = f"container {name} ended in {where}: {reason}; restarts so far: {sum(restarts)}"
        yield Change(service, summary, min(times), "restart")


def _warnings(events: list[Event], window: Window) -> Iterator[Change]:
    for event in fold([event for event in events if event.first <= window.end and event.last >= window.start]):
        at = event.first if event.first >= window.start else min(event.last, window.end)
        yield Change(event.service, f"{event.kind.lower()} {event.name}: {event}", at, "warning")
