"""What a diagnosis costs in a cluster of 5,000 pods in 50 namespaces: `python -m benchmarks.cluster_size`.

The API server and controllers are real, and filling them takes some minutes. Each run is a new process, so it includes
the login. Exits with 1 if a diagnosis is wrong, reads a namespace off the path, or takes over 3 s or 100 MiB.
"""

import asyncio
import multiprocessing
import resource
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import psutil

from engine.scratch import scratch_context
from tests.fakes.kubelet import kubelet
from tests.servers.kubernetes import ControlPlane, kubernetes
from tests.support import ROOT, eventually, free_port
from tests.tools.kubernetes.shop import Shop, env, up, waiting
from tests.tools.kubernetes.stage import ago
from tools.diagnosis.diagnoser import Diagnoser
from tools.diagnosis.types import Symptom
from tools.kubernetes.cluster import Cluster
from tools.kubernetes.config import KubernetesConfig

NAMESPACES, WORKLOADS, REPLICAS, NODES = 50, 20, 5, 125
ON_THE_PATH = 3  # namespaces: each one's last workload calls the next one's first
CULPRIT = f"t{ON_THE_PATH - 1}-svc7"
LOG_LINES = 200  # of each pod
RUNS = 5
MAX_SECONDS, MAX_MEBIBYTES = 3, 100
ALERTS = {
    "with its namespace": {"alertname": "Errors", "namespace": "team0", "service": "t0-svc0"},
    "without its namespace": {"alertname": "Errors", "service": "t0-svc0"},
}


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu: float
    mebibytes: float
    blamed: str | None
    namespaces: int  # whose workloads are on the map


def deploy(shop: Shop, team: int, number: int) -> None:
    """Each workload calls two others, as a tree."""
    callees = [f"t{team}-svc{each}" for each in (2 * number + 1, 2 * number + 2) if each < WORKLOADS]
    if number == WORKLOADS - 1 and team < ON_THE_PATH - 1:
        callees.append(f"t{team + 1}-svc0.team{team + 1}.svc")
    settings = {f"PEER{place}_URL": f"http://{host}" for place, host in enumerate(callees)}
    probe = {"httpGet": {"port": 8080, "path": "/health"}}
    shop.workload(
        name := f"t{team}-svc{number}",
        {"nodeName": f"node{(team * WORKLOADS + number) % NODES}"},
        replicas=REPLICAS,
        env=env(**settings, **{f"OPTION_{each}": "a value of a usual length" for each in range(15)}),
        resources={"requests": {"cpu": "50m", "memory": "64Mi"}, "limits": {"memory": "256Mi"}},
        readinessProbe=probe,
        livenessProbe=probe,
    )
    shop.service(name)


async def fill(plane: ControlPlane, logs: dict, port: int) -> None:
    lines = [(ago(each / 20), f"INFO GET /items/{each} status=200 took=12ms") for each in range(LOG_LINES, 0, -1)]
    shops = [Shop(plane, f"team{team}", None, logs, port) for team in range(NAMESPACES)]
    for number in range(NODES):
        shops[0].node(f"node{number}", {})
    for team, shop in enumerate(shops):
        plane.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": shop.namespace}})
        for number in range(WORKLOADS):
            deploy(shop, team, number)
    for shop in shops:
        await eventually(lambda shop=shop: len(shop.list("pods")) == WORKLOADS * REPLICAS, 600)
        for pod in shop.list("pods"):
            is_broken = pod["metadata"]["labels"]["app"] == CULPRIT
            shop.tell(
                pod, waiting("CreateContainerConfigError", 'secret "keys" not found') if is_broken else up(30), {}
            )
            logs[pod["metadata"]["name"], "app", False] = lines
    path = f"/apis/apps/v1/namespaces/{shops[-1].namespace}/deployments"
    await eventually(
        lambda: all(each["status"].get("readyReplicas") == REPLICAS for each in plane.ask("GET", path)["items"]), 600
    )


def measure(kubeconfig: Path, labels: dict[str, str]) -> Run:
    async def diagnose() -> Run:
        cluster = Cluster("prod", KubernetesConfig(kubeconfig=kubeconfig))
        diagnoser = Diagnoser(logs=[cluster], feeds=[cluster], observers=[cluster])
        symptom = Symptom(datetime.now(UTC), labels)
        memory, started, cpu = psutil.Process().memory_info().rss, time.monotonic(), time.process_time()
        diagnosis = await diagnoser.diagnose(symptom, scratch_context())
        seconds, cpu = time.monotonic() - started, time.process_time() - cpu
        grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 - memory
        [state] = (await diagnoser.observe(symptom, scratch_context())).clusters
        await cluster.close()
        blamed = diagnosis.suspects[0].service if diagnosis.suspects else None
        return Run(seconds, cpu, grown / 2**20, blamed, len(state.namespaces))

    return asyncio.run(diagnose())


async def main() -> int:
    port, has_failed = free_port(), False
    # A forked process would count this one's peak memory as its own.
    fresh = ProcessPoolExecutor(1, multiprocessing.get_context("forkserver"), max_tasks_per_child=1)
    with kubernetes() as plane, fresh:
        plane.apply(ROOT / "deploy/kubernetes/rbac.yaml")
        async with kubelet(plane, port) as logs:
            await fill(plane, logs, port)
            kubeconfig = plane.kubeconfig(plane.folder / "bot.yaml", token=plane.token_of("pulseagent", "pulseagent"))
            print(f"{NAMESPACES * WORKLOADS * REPLICAS} pods in {NAMESPACES} namespaces; broken: {CULPRIT}")
            for title, labels in ALERTS.items():
                runs = [await asyncio.wrap_future(fresh.submit(measure, kubeconfig, labels)) for _ in range(RUNS)]
                usual, most = statistics.median(run.seconds for run in runs), max(run.mebibytes for run in runs)
                outcomes = {(run.blamed, run.namespaces) for run in runs}
                print(
                    f"An alert {title}: median {usual:.2f} s, slowest {max(run.seconds for run in runs):.2f} s,"
                    f" CPU {statistics.median(run.cpu for run in runs):.2f} s, at most {most:.0f} MiB more;"
                    f" blamed, and namespaces read: {outcomes}"
                )
                has_failed |= outcomes != {(CULPRIT, ON_THE_PATH)} or usual > MAX_SECONDS or most > MAX_MEBIBYTES
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
