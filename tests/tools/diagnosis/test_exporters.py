"""With no configuration, on real Prometheus: does it find the fault in what each kind of exporter writes?"""

import asyncio
import struct
import time
from datetime import UTC, datetime
from urllib.parse import urlencode

import pytest
from aiohttp import web

from engine.scratch import scratch_context
from tests.servers.prometheus import prometheus
from tests.support import eventually, serving
from tests.tools.diagnosis.history import ALERTED, BUCKETS, History
from tools.diagnosis.config import DiagnosisConfig
from tools.diagnosis.diagnoser import Diagnoser
from tools.diagnosis.observe import prober
from tools.diagnosis.types import Symptom
from tools.prometheus.client import Prometheus
from tools.prometheus.config import PrometheusConfig

KUBELET = {"job": "kubelet", "service": "kubelet", "instance": "10.0.0.1:10250", "namespace": "shop"}
KUBE_STATE = {"job": "kube-state-metrics", "service": "kube-state-metrics", "namespace": "shop"}


@pytest.fixture
def diagnose(tmp_path):
    async def run(history, labels, *, expression=None, rules=None, **config):
        if rules:
            (tmp_path / "rules.yml").write_text(rules)
        settings = {"rule_files": [str(tmp_path / "rules.yml")]} if rules else {}
        with prometheus(tmp_path / "server", settings, history=str(history)) as url:
            source = Prometheus("metrics", PrometheusConfig(url=url))
            link = f"{url}/graph?{urlencode({'g0.expr': expression})}" if expression else ""
            diagnoser = Diagnoser(prometheus=[source], config=DiagnosisConfig(**config))
            diagnosis = await diagnoser.diagnose(Symptom(ALERTED, labels, link), scratch_context())
            for evidence in diagnosis.evidence:  # what it shows as a query must be one
                for query in evidence.query.splitlines() if evidence.tool == "query_prometheus" else ():
                    assert (await source.query(query, ALERTED)).series, query
            await source.close()
        return diagnosis

    return run


def verdict(diagnosis):
    top = diagnosis.suspects[0]
    return top.service, top.fault and top.fault.kind


async def test_counters_whose_error_series_is_born_with_the_fault(diagnose):
    history = History()
    history.service("checkout", failing=0.3)
    history.service("payments", failing=0.4)
    history.service("search")
    expression = 'sum by (job) (rate(http_requests_total{code="500"}[1m])) > 1'
    labels = {"alertname": "Errors", "job": "checkout", "cluster": "an external label"}
    diagnosis = await diagnose(history, labels, expression=expression, dependencies={"checkout": "payments"})

    assert verdict(diagnosis) == ("payments", "code.errors")
    assert diagnosis.suspects[0].findings[0].text.startswith("payments: errors 0% → 40")
    assert abs(diagnosis.onset.timestamp() - history.fault) <= 30
    assert diagnosis.affected == ("checkout", "payments")
    assert diagnosis.expression == expression
    assert "The rule fires when it is > 1." in diagnosis.evidence[0].text
    assert "payments" not in diagnosis.evidence[0].text
    assert [(panel.title, panel.threshold) for panel in diagnosis.chart.panels] == [
        ("checkout: Errors", 1),
        ("payments", None),
    ]


async def test_a_counter_reset_is_no_fault(diagnose):
    history = History()
    history.service("checkout")
    history.counter("grpc_server_handled_total", {"job": "cart", "grpc_code": "OK"}, 50, reset_at=history.fault)
    history.counter("grpc_server_handled_total", {"job": "cart", "grpc_code": "Internal"}, 1, reset_at=history.fault)
    history.counter("grpc_server_handled_total", {"job": "cart", "grpc_code": "NotFound"}, 1, 30)
    diagnosis = await diagnose(history, {"job": "checkout"})
    assert not diagnosis.suspects
    assert "No service stands out" in diagnosis.brief()


@pytest.mark.parametrize("known_by", ["rule", "symptom"])
async def test_a_fault_that_began_long_before_its_alert(diagnose, known_by):
    history = History(interval=60, minutes=115, fault_seconds=19 * 60)
    history.service("checkout", failing=0.1)
    history.service("payments", failing=0.2)
    rules = "groups: [{name: g, rules: [{alert: Errors, for: 15m, expr: 'rate(http_requests_total[5m]) > 9'}]}]"
    labels = {"alertname": "Errors", "job": "checkout"}
    diagnosis = await diagnose(history, labels, rules=rules if known_by == "rule" else None)
    assert verdict(diagnosis) == ("payments", "code.errors")
    assert abs(diagnosis.onset.timestamp() - history.fault) <= 120


async def test_a_target_that_is_down_and_jobs_scraped_at_different_intervals(diagnose):
    fast, slow = History(interval=5), History(interval=60)
    for job in ("checkout", "cart"):
        fast.service(job)
    fast.service("payments", up=0)
    slow.service("reports", seconds=0.2)
    diagnosis = await diagnose(str(fast).removesuffix("# EOF\n") + str(slow), {})
    assert [(each.service, each.fault.kind) for each in diagnosis.suspects] == [
        ("payments", "process.down"),
        ("reports", "code.slow"),
    ]


async def test_istio(diagnose):
    history = History()
    for source, destination, failing in [
        ("unknown", "web", 0.2),
        ("web", "cart", 0.2),
        ("cart", "stock", 0.2),
        ("web", "ads", 0),
    ]:
        labels = {"job": "envoy", "source_workload": source, "destination_service_name": destination}
        history.counter("istio_requests_total", labels | {"response_code": "200"}, 10, 10 * (1 - failing))
        history.counter("istio_requests_total", labels | {"response_code": "503"}, 0, 10 * failing)
        history.histogram("istio_request_duration_milliseconds", labels, 12, buckets=BUCKETS[-2:])
    diagnosis = await diagnose(history, {"destination_service_name": "web", "source_workload": "unknown"})
    assert verdict(diagnosis) == ("stock", "code.errors")
    assert diagnosis.confidence == "high"
    assert diagnosis.affected == ("cart", "stock", "web")
    assert "unknown" not in diagnosis.brief()


async def test_span_metrics_and_a_service_graph_from_a_collector_in_another_namespace(diagnose):
    history = History()
    collector = {"job": "otel", "service": "otel-collector", "namespace": "monitoring"}
    for service, after in [("web", 900), ("cart", 880), ("ads", 30)]:
        labels = collector | {"service_name": service, "status_code": "STATUS_CODE_UNSET"}
        history.histogram("traces_span_metrics_duration_milliseconds", labels, 30, after)
        history.counter("traces_span_metrics_calls_total", labels, 20)
    for client, server in [("web", "cart"), ("web", "ads")]:
        history.counter("traces_service_graph_request_total", collector | {"client": client, "server": server}, 20)
    diagnosis = await diagnose(history, {"service": "web", "namespace": "shop"})
    assert verdict(diagnosis) == ("cart", "code.slow")
    before, after = (float(part.split()[-1]) for part in diagnosis.suspects[0].findings[0].text.split(" ms")[:2])
    assert (before, after) == (pytest.approx(30, rel=0.1), pytest.approx(880, rel=0.1))


async def test_cadvisor_and_kube_state_metrics_speak_of_workloads_in_the_alerts_namespace(diagnose):
    history = History()
    pods = [
        ("cart-5f6585d649-fnmft", "shop", 9e8),
        ("cart-5f6585d649-x2b4z", "shop", 1e8),
        ("web-7d9c8b6f5-qqqqq", "shop", 1e8),
    ]
    for pod, namespace, after in [*pods, ("batch-7d9c8b6f5-zzzzz", "other", 9e10)]:
        labels = KUBELET | {"pod": pod, "namespace": namespace, "container": "app", "image": "app:1"}
        history.gauge("container_memory_working_set_bytes", labels, 1e8, after, noise=0.02)
        history.counter("container_cpu_usage_seconds_total", labels, 0.2)
    history.gauge("kube_pod_container_status_restarts_total", KUBE_STATE | {"pod": pods[0][0]}, 0, 1)
    history.gauge("kube_deployment_spec_replicas", KUBE_STATE | {"deployment": "cart"}, 2)
    history.gauge("kube_deployment_status_replicas_unavailable", KUBE_STATE | {"deployment": "cart"}, 0, 1)
    diagnosis = await diagnose(history, KUBE_STATE | {"alertname": "KubePodCrashLooping", "pod": pods[0][0]})
    assert [suspect.service for suspect in diagnosis.suspects] == ["cart"]
    assert diagnosis.headline.startswith("50% of the replicas of cart are unavailable")


async def test_cadvisor_beside_docker(diagnose):
    history = History()
    labels = {"job": "kubernetes-nodes-cadvisor", "instance": "host1:8080"}
    history.counter("container_cpu_usage_seconds_total", labels | {"id": "/"}, 5, 7)
    for name, cores in [("cart", 2), ("web", 0.1)]:
        history.counter("container_cpu_usage_seconds_total", labels | {"name": name, "image": "app:1"}, 0.1, cores)
    assert [suspect.service for suspect in (await diagnose(history, {})).suspects] == ["cart"]


async def test_a_machine_whose_services_suffer_together(diagnose):
    history = History()
    for job, host, seconds in [("cart", "10.0.0.1", 0.3), ("ads", "10.0.0.1", 0.4), ("web", "10.0.0.2", 0.02)]:
        history.service(job, seconds=seconds, instance=f"{host}:{8000 + len(job)}")
    for host, idle in [("10.0.0.1", 0.01), ("10.0.0.2", 0.7)]:
        labels = {"job": "node-exporter", "instance": f"{host}:9100"}
        history.gauge("up", labels, 1)
        history.counter("node_cpu_seconds_total", labels | {"cpu": "0", "mode": "idle"}, 0.7, idle)
        history.gauge("node_memory_MemAvailable_bytes", labels, 4e9)
        history.gauge("node_memory_MemTotal_bytes", labels, 8e9)
    diagnosis = await diagnose(history, {"job": "cart"})
    assert verdict(diagnosis) == ("10.0.0.1", "resource.cpu")
    assert diagnosis.affected == ("10.0.0.1", "ads", "cart")


async def test_a_new_version_is_a_deploy(diagnose):
    history = History()
    history.service("cart", failing=0.2)
    history.service("ads", failing=0.2)
    history.gauge("app_build_info", {"job": "ads", "version": "1.0"}, 1)
    history.gauge("app_build_info", {"job": "cart", "version": "1.0"}, 1, None)
    history.gauge("app_build_info", {"job": "cart", "version": "1.1"}, None, 1)
    diagnosis = await diagnose(history, {})
    assert diagnosis.suspects[0].service == "cart"
    assert diagnosis.deploy.summary == "1.0 → 1.1"
    assert [service for _, service in diagnosis.chart.deploys] == ["cart"]


async def test_a_past_alert_is_seen_beside_the_alerts_of_its_time(diagnose):
    history = History()
    for job in ("ads", "cart"):
        history.service(job, seconds=1)
    history.gauge("ALERTS", {"alertname": "QueueFull", "alertstate": "firing", "job": "cart"}, None, 1)
    diagnosis = await diagnose(history, {})
    assert {suspect.service for suspect in diagnosis.suspects} == {"cart", "ads"}
    assert 'QueueFull{job="cart"} firing since 2026-03-02T03:13' in diagnosis.evidence[0].text


async def test_settings_name_services_and_an_odd_name_stays_text(diagnose):
    history = History()
    history.service("all", component="pay-v2", failing=0.5)
    history.service("all", component='we"b}\\', failing=0.1)
    diagnosis = await diagnose(history, {}, service_labels="component", names={"pay-v2": "payments"})
    assert [suspect.service for suspect in diagnosis.suspects] == ["payments", 'we"b}\\']


async def test_a_cap_says_what_it_left_out_and_keeps_a_turn_for_each_kind(diagnose, monkeypatch):
    monkeypatch.setattr(prober, "MAX_ROWS", 2)
    history = History(minutes=10)
    for job in "abc":
        history.gauge("queue_depth", {"job": job}, 1)
    history.service("cart", cores=2)
    for number in range(60):
        history.histogram(f"step{number}_duration_seconds", {"job": "cart"}, 0.1)
    diagnosis = await diagnose(history, {"job": "cart"})
    assert verdict(diagnosis) == ("cart", "resource.cpu")
    assert "metrics over the limit of queries: step" in diagnosis.not_checked[0]
    assert "metrics: only 2 of 3 series of queue_depth" in diagnosis.not_checked
    assert len(diagnosis.evidence[-2].query.split(", ")) <= prober.MAX_PROBES_EACH


def native_histogram(name, count, total):
    """A scrape in the protobuf format, which is the only one that has them."""

    def varint(number):
        return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)

    def nested(field, content):
        return bytes([field << 3 | 2]) + varint(len(content)) + content

    def whole(field, number):
        return bytes([field << 3]) + varint(number)

    def double(field, number):
        return bytes([field << 3 | 1]) + struct.pack("<d", number)

    buckets = nested(12, whole(1, 0) + whole(2, 1)) + whole(13, count * 2)
    histogram = whole(1, count) + double(2, total) + whole(5, 0) + double(6, 1e-9) + buckets
    family = nested(1, name.encode()) + whole(3, 4) + nested(4, nested(7, histogram))
    return varint(len(family)) + family


async def test_native_histograms(tmp_path):
    scrapes = []

    async def metrics(request):
        scrapes.append(time.time())
        count, slow = len(scrapes), max(0, len(scrapes) - 6)
        kind = "application/vnd.google.protobuf; proto=io.prometheus.client.MetricFamily; encoding=delimited"
        body = native_histogram("rpc_duration_seconds", 100 * count, 2 * count + 200 * slow)
        return web.Response(body=body, headers={"Content-Type": kind})

    app = web.Application()
    app.router.add_get("/metrics", metrics)
    async with serving(app) as target:
        job = {"job_name": "cart", "scrape_interval": "1s", "static_configs": [{"targets": [target.split("//")[1]]}]}
        with prometheus(tmp_path, {"scrape_configs": [job]}, flags=["--enable-feature=native-histograms"]) as url:
            await eventually(lambda: len(scrapes) >= 10, 60)
            await asyncio.sleep(0.2)
            source = Prometheus("metrics", PrometheusConfig(url=url))
            diagnosis = await Diagnoser(prometheus=[source]).diagnose(Symptom(datetime.now(UTC)), scratch_context())
            await source.close()
    assert verdict(diagnosis) == ("cart", "code.slow")
    assert diagnosis.suspects[0].findings[0].text.startswith("cart: latency 20 ms → ")


async def test_a_new_commit_under_the_same_version_is_a_deploy(diagnose):
    history = History()
    history.service("cart", failing=0.4)
    build = {"job": "cart", "instance": "cart:8080", "version": "dev"}
    history.gauge("cart_build_info", build | {"revision": "1a" * 20}, 1, None)
    history.gauge("cart_build_info", build | {"revision": "2b" * 20}, None, 1)
    deploy = (await diagnose(history, {"alertname": "Errors", "job": "cart"})).deploy
    assert (deploy.summary, deploy.before, deploy.after) == (f"{'1a' * 6} → {'2b' * 6}", "1a" * 20, "2b" * 20)


async def test_services_that_lack_the_rules_label_are_not_taken_for_the_alerts(diagnose):
    history = History()
    history.service("pods", instance="10.0.0.1:80", app="cart")
    history.service("pods", instance="10.0.0.2:80", service="shop", seconds=1)
    took = "sum by (service) (rate(http_request_duration_seconds_{}[1m]))"
    rule = f'label_replace({took.format("sum")} / {took.format("count")}, "a", "b", "a", "c") > 0.5'
    diagnosis = await diagnose(history, {"alertname": "Slow", "service": "shop"}, expression=rule)
    assert diagnosis.chart.panels[0].points[-1][1] > 0.9
