"""What a diagnosis costs a Prometheus that holds 100,000 series: `python -m benchmarks.many_series`.

The series are those of a Kubernetes cluster with 210 services. Writing and loading them takes some minutes.
Exits with 1 if the diagnosis is wrong, or takes more than 5 s or 50 requests.
"""

import asyncio
import re
import statistics
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

from engine.scratch import scratch_context
from tests.servers.prometheus import prometheus
from tests.tools.diagnosis.history import ALERTED, BUCKETS, History
from tools.diagnosis.diagnoser import Diagnoser
from tools.diagnosis.types import Symptom
from tools.prometheus.client import Prometheus
from tools.prometheus.config import PrometheusConfig

SERVICES, ROUTES, PODS = 210, 8, ("bcdfg", "hjklm", "npqrs")
CULPRIT, ITS_CALLERS = 40, (0, 1, 4, 13)  # each service calls three others, as a tree
RUNS = 5
MAX_SECONDS, MAX_REQUESTS = 5, 50


def cluster() -> History:
    history = History(minutes=25)
    for job in ("kubelet", "kube-state-metrics", "tempo"):
        history.gauge("up", {"job": job, "instance": f"{job}:80"}, 1)
    for number in range(SERVICES):
        name, failing = f"svc{number}", 0.3 * (number in (CULPRIT, *ITS_CALLERS))
        for pod in (f"{name}-5f6585d649-{suffix}" for suffix in PODS):
            where = {"namespace": "shop", "pod": pod}
            app = where | {"job": name, "service": name, "instance": f"{pod}:8080"}
            history.gauge("up", app, 1)
            history.counter("process_cpu_seconds_total", app, 0.1)
            history.gauge("process_start_time_seconds", app, 1.7e9)
            for gauge in ("process_resident_memory_bytes", "process_open_fds", "go_goroutines", "db_pool_in_use"):
                history.gauge(gauge, app, 50, noise=0.1)
            for other in range(26):
                history.gauge(f"go_memstats_{other}_bytes", app, 1000)
            for route in ({"route": f"/r{each}"} for each in range(ROUTES)):
                history.counter("http_requests_total", app | route | {"code": "200"}, 10, 10 * (1 - failing))
                history.counter("http_requests_total", app | route | {"code": "500"}, 0.01, 0.01 + 10 * failing)
                history.histogram("http_request_duration_seconds", app | route, 0.02, buckets=BUCKETS)
            container = where | {"job": "kubelet", "container": "app", "image": "app:1"}
            history.counter("container_cpu_usage_seconds_total", container, 0.1)
            history.counter("container_cpu_cfs_periods_total", container, 10)
            history.counter("container_cpu_cfs_throttled_periods_total", container, 0.1)
            history.gauge("container_memory_working_set_bytes", container, 2e8, noise=0.02)
            history.gauge("kube_pod_container_status_restarts_total", where | {"job": "kube-state-metrics"}, 0)
        if number:
            call = {"job": "tempo", "client": f"svc{(number - 1) // 3}", "server": name}
            history.counter("traces_service_graph_request_total", call, 80)
            history.counter("traces_service_graph_request_failed_total", call, 0.1, 0.1 + 80 * failing)
            history.histogram("traces_service_graph_request_server_seconds", call, 0.02)
    return history


def own_counter(url: str, series: str) -> float:
    """The sum of the server's own series that begin so."""
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{url}/metrics") as reply:
        return sum(map(float, re.findall(rf"^{series}\S* (\S+)$", reply.read().decode(), re.MULTILINE)))


async def main() -> int:
    history = cluster()
    symptom = Symptom(ALERTED, {"alertname": "Errors", "namespace": "shop", "service": "svc0"})
    with tempfile.TemporaryDirectory() as folder, prometheus(Path(folder), history=str(history)) as url:
        series = history.count
        del history  # or the garbage collector would walk it while the clock runs
        source, seconds = Prometheus("metrics", PrometheusConfig(url=url)), []
        ours, theirs = time.process_time(), own_counter(url, "process_cpu_seconds_total")
        for _ in range(RUNS):
            started = time.monotonic()
            diagnosis = await Diagnoser(prometheus=[source]).diagnose(symptom, scratch_context())
            seconds.append(time.monotonic() - started)
        await source.close()
        ours, theirs = time.process_time() - ours, own_counter(url, "process_cpu_seconds_total") - theirs
        requests = own_counter(url, r'prometheus_http_requests_total\S*handler="/api') / RUNS
    blamed, usual = diagnosis.suspects[0].service if diagnosis.suspects else None, statistics.median(seconds)
    print(f"{series} series, {requests:g} requests; median {usual:.2f} s, slowest {max(seconds):.2f} s of {RUNS} runs")
    print(f"CPU seconds a run: {ours / RUNS:.2f} here, {theirs / RUNS:.2f} in Prometheus")
    print(f"broken: svc{CULPRIT}; blamed: {blamed} ({diagnosis.confidence}); not checked: {diagnosis.not_checked}")
    return int(blamed != f"svc{CULPRIT}" or usual > MAX_SECONDS or requests > MAX_REQUESTS)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
