"""A generated site of hundreds of services, with faults planted at several depths, one after another."""

import itertools
import os
import random
import subprocess
import zlib
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from urllib.parse import urlencode

import numpy as np

from tests.servers.prometheus import SYSTEM, prometheus
from tests.support import need
from tests.tools.diagnosis.history import ALERTED, BUCKETS
from tools.diagnosis.types import Symptom
from tools.prometheus.promql import selector

FRONT = "storefront"
LAYERS = 7
APART, BUILD_UP, AFTERMATH = 1800, 150, 90  # seconds: between two alerts, and of a fault before and after its own
RATE, SECONDS = 20, 0.02  # of each route of each pod
KINDS = ("code.errors", "code.slow", "resource.cpu", "process.down", "resource.pool")

_THINGS = "account audit basket billing coupon courier device export fraud invoice label ledger locker member notice"
_THINGS += " offer parcel payout price quota rating refund review route session stock tariff ticket voucher wallet"
_ROLES = "", "admin", "builder", "checker", "feed", "index", "keeper", "lookup", "rules", "sync", "tracker", "view"
_OWNERS, _STATUSES = ("service", "app", "app_kubernetes_io_name", None), ("code", "status", "status_code")
_PEERS = "peer_service", "upstream"


@dataclass(frozen=True)
class Shape:
    one_job: bool = False  # for all pods, whose teams each label them in their own way
    prefixed: bool = False  # each metric's name begins with its service's
    calls: str | None = "service graph"  # what measures them: or "mesh", "clients", or nothing
    fan_out: int = 3
    namespaces: int = 1
    pods: int = 2
    routes: int = 1
    in_full: bool = False  # with buckets, the runtime's gauges and the cluster's own metrics


@dataclass(frozen=True)
class Planted:
    at: float
    kind: str
    chain: tuple[str, ...]  # from the front to the culprit
    shares: dict[str, float]  # of the harm, that each service passes on
    decoy: str  # fails at the same time, and nothing on the way depends on it

    @property
    def culprit(self):
        return self.chain[-1]

    @property
    def fails(self):
        return self.kind in ("code.errors", "process.down")


@dataclass
class Company:
    shape: Shape
    size: int = 300
    seed: int = 0
    depths: tuple[int, ...] = (1, 2, 3, 4, 6)  # of each fault, in calls from the front
    interval: int = 30
    end: float = ALERTED.timestamp()  # of the last alert
    series: int = field(default=0, init=False)

    def __post_init__(self):
        self._random, self._noise = random.Random(self.seed), np.random.default_rng(self.seed)
        names = [f"{thing}-{role}".rstrip("-") for thing in _THINGS.split() for role in _ROLES]
        self.services = [FRONT, *self._random.sample(names, self.size - 1)]
        self.batch = self.services[-max(2, self.size // 20) :]  # nobody calls them
        self.callees = self._calls()
        kinds = itertools.islice(itertools.cycle(KINDS), self.seed, None)
        times = (self.end - APART * place for place in reversed(range(len(self.depths))))
        self.faults = [self._plant(*each) for each in zip(times, kinds, self.depths, strict=False)]
        self.times = np.arange(self.faults[0].at - APART + 300, self.end + AFTERMATH, self.interval).astype(int)

    def labels(self, name):
        """Those that its team gives it."""
        owner = self._habit(name, _OWNERS) if self.shape.one_job and name != FRONT else "service"
        namespace = f"team{self._habit(name, range(self.shape.namespaces))}"
        return {"namespace": namespace} | ({owner: name} if owner else {})

    def symptom(self, fault):
        by, requests = "sum by (namespace, service)", self._metric(FRONT, "http_requests_total")
        if fault.fails:
            failed = f'{requests}{{{self._status(FRONT)}=~"5.."}}'
            name, rule = "HighErrorRate", f"{by} (rate({failed}[2m])) / {by} (rate({requests}[2m])) > 0.02"
        else:
            took = self._metric(FRONT, "http_request_duration_seconds")
            name, rule = "HighLatency", f"{by} (rate({took}_sum[2m])) / {by} (rate({took}_count[2m])) > 0.1"
        link = f"http://127.0.0.1/graph?{urlencode({'g0.expr': rule})}"
        return Symptom(datetime.fromtimestamp(fault.at, UTC), {"alertname": name, **self.labels(FRONT)}, link)

    @contextmanager
    def served(self, folder, kind=SYSTEM):
        """Yield the URL of a real Prometheus that holds its past. A folder that holds it already is used as it is."""
        if not (folder / "tsdb").exists():
            folder.mkdir(parents=True, exist_ok=True)
            with (past := folder / "history.om").open("w") as text:
                text.writelines(self._text())
            backfill = ["tsdb", "create-blocks-from", "openmetrics", "--max-block-duration=1000h"]
            promtool = need("promtool", install="apt-get install prometheus")
            subprocess.run([promtool, *backfill, past, folder / "tsdb"], check=True, capture_output=True)
            past.unlink()
        with prometheus(folder, kind=kind) as url:
            yield url

    def write_logs(self, folder, *, every=10.0, copies=0):
        """A line `every` so many seconds in each service's file, and `copies` of last week's beside it."""
        folder.mkdir(parents=True, exist_ok=True)
        moments = np.arange(self.times[0], self.times[-1], every)
        stamps = [f"{each}Z" for each in np.datetime_as_string((moments * 1000).astype("datetime64[ms]"))]
        for name in self.services:
            lines = list(self._lines(name, moments))
            (path := folder / f"{name}.log").write_text("".join(f"{stamps[place]} {line}\n" for place, line in lines))
            os.utime(path, (moments[lines[-1][0]],) * 2)
            for copy in range(1, copies + 1):
                then = self.times[0] - copy * 86_400
                line = f"{datetime.fromtimestamp(then, UTC).isoformat()} ERROR the nightly report was not sent\n"
                (path := folder / f"{name}.log.{copy}").write_text(line * 2000)
                os.utime(path, (then, then))

    def _calls(self):
        called = self.services[1 : -len(self.batch)]
        self._random.shuffle(called)
        first = min(self.shape.fan_out, len(called) // LAYERS)
        layers = [[FRONT], called[:first], *(called[first + n :: LAYERS - 2] for n in range(LAYERS - 2))]
        callees = {name: set() for name in self.services}
        for depth, (upper, lower) in enumerate(itertools.pairwise(layers)):
            for place, name in enumerate(lower):
                callees[upper[place % len(upper)]].add(name)
            for name in upper if depth else ():
                callees[name] |= set(self._random.sample(lower, min(len(lower), self.shape.fan_out - 1)))
        return {name: sorted(its) for name, its in callees.items()}

    def _plant(self, at, kind, depth):
        chain = [FRONT]
        for _ in range(depth):
            chain.append(self._random.choice(self.callees[chain[-1]]))
        heavy, shares = set(itertools.pairwise(chain)), {}

        def share(name):
            if name not in shares:
                passed = (share(each) * (0.85 if (name, each) in heavy else 0.15) for each in self.callees[name])
                shares[name] = 1 if name == chain[-1] else max(passed, default=0)
            return shares[name]

        return Planted(
            at, kind, tuple(chain), {name: share(name) for name in self.services}, self._random.choice(self.batch)
        )

    def _habit(self, name, choices):
        return choices[zlib.crc32(f"{self.seed}{name}{choices}".encode()) % len(choices)]

    def _status(self, name):
        return self._habit(name, _STATUSES) if self.shape.one_job else "code"

    def _metric(self, name, metric):
        return f"{name.replace('-', '_')}_{metric}" if self.shape.prefixed else metric

    def _during(self, fault, times=None):
        times = self.times if times is None else times
        return (fault.at - BUILD_UP <= times) & (times < fault.at + AFTERMATH)

    def _when(self, name, kind):
        own = (self._during(each) for each in self.faults if (each.culprit, each.kind) == (name, kind))
        return sum(own, np.zeros(len(self.times))) > 0

    def _harm(self, name, times=None):
        """The share of its requests that fail, and the seconds that each takes."""
        failing, delay = 0.001 + 0.08 * (name == self.batch[0]), SECONDS
        for fault in self.faults:
            during, share = self._during(fault, times), fault.shares[name]
            most = {"code.errors": 0.5, "process.down": 0.99}.get(fault.kind, 0)
            failing = failing + during * (most * share + 0.7 * (name == fault.decoy))
            delay = delay + during * (0 if fault.fails else 1.2 * share)
        return failing, delay

    def _text(self):
        ends = [f" {at}\n" for at in self.times]
        for name in self.services:
            for metric, labels, values in self._series(name):
                start, self.series = f"{selector(labels, metric=metric)} ", self.series + 1
                points = zip(np.broadcast_to(values, len(ends)).tolist(), ends, strict=True)
                yield "".join([f"{start}{value:.8g}{end}" for value, end in points if value == value])
        yield "# EOF\n"

    def _total(self, rate):
        return np.cumsum(self._about(rate) * self.interval)

    def _about(self, value):
        return value * self._noise.uniform(0.95, 1.05, len(self.times))

    def _requests(self, counter, histogram, labels, status, harm, unit=1):
        failing, delay = harm
        yield counter, labels | {status: "200"}, self._total(RATE * (1 - failing))
        yield counter, labels | {status: "500"}, self._total(RATE * failing)
        yield f"{histogram}_count", labels, self._total(RATE)
        yield f"{histogram}_sum", labels, self._total(RATE * delay * unit)

    def _series(self, name):
        shape, alive = self.shape, np.where(self._when(name, "process.down"), np.nan, 1)
        for suffix in ("bcdfg", "hjklm", "npqrs", "tvwxz")[: shape.pods]:
            pod = f"{name}-5f6585d649-{suffix}"
            number = zlib.crc32(pod.encode())
            address = f"10.{number >> 16 & 255}.{number >> 8 & 255}.{number & 255}:8080"
            target = {"job": "kubernetes-pods" if shape.one_job else name, "instance": address, "pod": pod}
            yield "up", target | self.labels(name), np.nan_to_num(alive)
            for metric, labels, values in self._of_program(name):
                yield metric, target | self.labels(name) | labels, values * alive
            if shape.in_full:
                yield from self._of_container(name, pod)
        for callee in self.callees[name]:
            failing, delay = harm = self._harm(callee)
            if shape.calls == "mesh":
                call = {"job": "envoy", "source_workload": name, "destination_service_name": callee}
                call["namespace"] = self.labels(name)["namespace"]
                metrics = "istio_requests_total", "istio_request_duration_milliseconds"
                yield from self._requests(*metrics, call, "response_code", harm, unit=1000)
            elif shape.calls == "service graph":
                call, graph = {"job": "tempo", "client": name, "server": callee}, "traces_service_graph_request"
                yield f"{graph}_total", call, self._total(RATE)
                yield f"{graph}_failed_total", call, self._total(RATE * failing)
                yield f"{graph}_client_seconds_count", call, self._total(RATE)
                yield f"{graph}_client_seconds_sum", call, self._total(RATE * delay)

    def _of_program(self, name):
        shape, harm, status = self.shape, self._harm(name), self._status(name)
        served = [self._metric(name, f"http_{each}") for each in ("requests_total", "request_duration_seconds")]
        for route in ({"route": f"/v1/things{number}"} for number in range(shape.routes)):
            yield from self._requests(*served, route, status, harm)
            for bound in BUCKETS if shape.in_full else ():
                yield f"{served[1]}_bucket", route | {"le": bound}, self._total(RATE * (harm[1] <= float(bound)))
        sent = [self._metric(name, f"http_client_{each}") for each in ("requests_total", "request_duration_seconds")]
        for callee in self.callees[name] if shape.calls == "clients" else ():
            yield from self._requests(*sent, {self._habit(name, _PEERS): callee}, status, self._harm(callee))
        yield "process_cpu_seconds_total", {}, self._total(0.1 + 0.88 * self._when(name, "resource.cpu"))
        yield "process_resident_memory_bytes", {}, self._about(2e8)
        yield self._metric(name, "db_pool_in_use"), {}, np.where(self._when(name, "resource.pool"), 20, 3)
        yield self._metric(name, "db_pool_size"), {}, 20
        if shape.in_full:
            yield "process_start_time_seconds", {}, 1.7e9
            yield "go_goroutines", {}, self._about(50)
            yield from ((f"go_memstats_{number}_bytes", {}, 1000) for number in range(26))

    def _of_container(self, name, pod):
        where = {"namespace": self.labels(name)["namespace"], "pod": pod}
        container = where | {"job": "kubelet", "container": "app", "image": "app:1"}
        yield "container_cpu_usage_seconds_total", container, self._total(0.1 + 0.88 * self._when(name, "resource.cpu"))
        yield "container_memory_working_set_bytes", container, self._about(2e8)
        yield "kube_pod_container_status_restarts_total", where | {"job": "kube-state-metrics"}, 0

    def _lines(self, name, moments):
        said = dict.fromkeys(range(len(moments)), "")
        for fault in self.faults:
            worst = max(self.callees[name], key=fault.shares.get, default=None)
            for turn, place in enumerate(np.flatnonzero(self._during(fault, moments)).tolist()):
                if name == fault.culprit and fault.kind == "process.down":
                    said[place] = None if turn else "FATAL panic: assignment to entry in nil map"
                elif name == fault.decoy:
                    said[place] = "ERROR the export was refused: TemplateError: unknown column"
                elif fault.shares[name] < 0.1 or turn % max(1, round(1 / fault.shares[name])):
                    continue
                elif name == fault.culprit:
                    said[place] = "ERROR could not price it: KeyError: 'currency'" if fault.fails else ""
                elif worst == fault.culprit and fault.kind == "process.down":
                    said[place] = f"ERROR call to {worst} failed: dial tcp {worst}:8080: connection refused"
                elif fault.fails:
                    said[place] = f"ERROR call to {worst} failed: it answered 500"
        for place, line in said.items():
            if line is not None:
                number = place * 7919 % 100_003
                yield (
                    place,
                    line
                    or f"INFO GET /v1/things{place % 8} 200 user={number} bytes={number % 9000} region=eu-{place % 3}",
                )
