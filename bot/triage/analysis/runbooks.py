"""Chooses the runbooks for a case: the alert's own, and one for the fault that was found behind it."""

import asyncio
from collections.abc import Iterable

from bot.incidents.sameness import kind_of
from bot.triage.analysis.case import Case, summary_of
from bot.triage.analysis.lessons import lesson_in
from engine.memory.note import Note
from engine.memory.notebook import Notebook
from engine.memory.titles import titled_for
from engine.memory.words import terms_of
from tools.diagnosis.types import Diagnosis

CANDIDATES = 50

# What runbooks call each kind of fault, or a whole family. The search knows each word's synonyms.
FAULT_NAMES = {
    "code.errors": "error, 5xx",
    "code.slow": "latency",
    "network.delay": "network latency",
    "network.loss": "packet loss, network error",
    "queue.backlog": "queue backlog, queue full, queue growing, consumer lag, message backlog",
    "traffic.surge": "traffic spike, traffic increase, overload",
    "cache.full": "cache full, memory full, out of memory, eviction",
    "certificate.expiring": "certificate expiry",
    "certificate.invalid": "certificate invalid, certificate error, certificate expiry",
    "database.address": "database address, database unreachable",
    "database.connections": "database connections, too many connections, connection limit, connections exhausted",
    "database.credentials": "database password, authentication failure, access denied",
    "database.lock": "lock, lock wait, lock contention, blocked query, long transaction",
    "database.read_only": "read only, readonly",
    "database.replication_lag": "replication lag, replica lag, replication delay",
    "database.slow_query": "slow query",
    "process.crashing": "crash, restart",
    "process.down": "down",
    "resource.cpu": "cpu, cpu throttling, cpu load",
    "resource.disk": "disk full, disk space, volume full",
    "resource.memory": "memory, memory leak",
    "resource.oom_killed": "oom killed, out of memory",
    "resource.pool": "pool exhausted, connection pool, thread pool",
    "config": "config error, missing config, missing secret, container waiting",
    "image": "image pull, image pull back off, container waiting",
    "probe": "probe failed, liveness probe, readiness probe, pod not ready",
    "quota": "quota exceeded",
    "routing": "no endpoints, routing, ingress error",
    "routing.dns": "dns, dns failure",
    "routing.network_policy": "network policy",
    "scheduling": "pod pending, pod unschedulable, scheduling failed, pod not ready",
    "scheduling.no_scheduler": "scheduler down",
    "volume": "volume error, persistent volume error, volume pending, volume mount",
    "node": "node not ready",
    "node.kubelet_down": "kubelet down, node not ready",
    "node.pressure": "node pressure, disk pressure, memory pressure",
    "node.scheduler_down": "scheduler down",
    "workload": "deployment replicas mismatch",
    "workload.autoscaler_blind": "autoscaler metrics, autoscaler replicas mismatch",
    "workload.autoscaler_limit": "autoscaler limit",
    "workload.evicted": "evicted",
    "workload.init_failed": "init container, pod crash loop",
    "workload.job_failed": "job failed",
    "workload.rollout_stuck": "rollout stuck, deployment replicas mismatch",
}


async def runbooks_for(notebook: Notebook, case: Case, diagnosis: Diagnosis) -> list[Note]:
    own = _first_runbook(await notebook.for_alert(case.title))
    return own + [note for note in await _for_fault(notebook, case, diagnosis) if note not in own]


async def related_to(notebook: Notebook, case: Case) -> list[Note]:
    """It only shares words with the alert, so it is for when nothing surer gives a runbook."""
    return (
        []
        if case.runbook_url
        else _first_runbook(await notebook.search(f"{case.title} {summary_of(case.annotations)}"))
    )


async def runbook_for_fault(
    notebook: Notebook, kind: str, technology: str = "", component: str = "", *, in_kubernetes: bool = False
) -> Note | None:
    # A component called `api` or `proxy` is not the one that `KubeAPIDown` or `KubeProxyDown` is about.
    subject = " ".join([technology, *(stem for stem, meaning in terms_of(component) if not meaning)])
    phrases = FAULT_NAMES.get(kind) or FAULT_NAMES.get(kind.partition(".")[0]) or kind
    found = await notebook.search(f"{subject} {phrases}", CANDIDATES, loose=True)
    candidates = [*await notebook.for_alert(kind), *found]
    setting = "instance target" + (" pod loop persistent" if in_kubernetes else "")
    titled = await asyncio.to_thread(titled_for, candidates, [*phrases.split(", "), kind], subject, setting)
    return next(iter(_first_runbook(titled)), None)


async def _for_fault(notebook: Notebook, case: Case, diagnosis: Diagnosis) -> list[Note]:
    if not (kind := kind_of(diagnosis)) or diagnosis.confidence == "low":
        return []
    culprit, in_kubernetes = diagnosis.suspects[0].service, not {"namespace", "pod"}.isdisjoint(case.symptom.labels)
    note = await runbook_for_fault(notebook, kind, diagnosis.technology, culprit, in_kubernetes=in_kubernetes)
    return [note] if note else []


def _first_runbook(notes: Iterable[Note]) -> list[Note]:
    return [note for note in notes if not lesson_in(note)][:1]
