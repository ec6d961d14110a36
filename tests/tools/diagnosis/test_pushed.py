"""The diagnosis of programs that push OpenTelemetry's metrics: no `up`, native histograms only, and often dots."""

from collections import defaultdict
from dataclasses import replace
from urllib.parse import urlencode

import pytest

from engine.scratch import scratch_context
from tests.servers.prometheus import VICTORIA
from tests.support import call_tool
from tests.tools.diagnosis.history import ALERTED, History
from tests.tools.diagnosis.pushing import ENVIRONMENT, FAULT, STORAGES, Program, pushed
from tools.diagnosis.config import DiagnosisConfig
from tools.diagnosis.diagnoser import Diagnoser
from tools.diagnosis.map.naming import Naming
from tools.diagnosis.types import Symptom
from tools.prometheus.client import Prometheus
from tools.prometheus.config import PrometheusConfig
from tools.prometheus.promql import label_name, selector
from tools.prometheus.tools import prometheus_tools

SERVED, CALLED, STATUS = "http.server.request.duration", "http.client.request.duration", "http.response.status_code"
QUICK = {0.02: 20}
SITES = defaultdict(list)


def service(site, name, after=QUICK, failing=0, **more):
    SITES[site].append(program := Program(name, site, **more))
    program.histogram(SERVED, (QUICK, after), {STATUS: "200", "http.route": "/pay"})
    if failing:
        program.histogram(SERVED, ({}, {0.02: failing}), {STATUS: "500", "error.type": "500"})
    return program


def calls(program, callee, after):
    program.histogram(CALLED, ({0.022: 20}, after), {"server.address": callee, STATUS: "200"})
    return program


service("deploy", "checkout", until=FAULT)
service("deploy", "checkout", {0.02: 14}, failing=6, version="1.1", since=FAULT)

calls(service("slow", "checkout", {0.9: 20}), "payments", {0.81: 20})
service("slow", "payments", {0.8: 20})

service("tail", "checkout", {0.02: 19.5, 2: 0.5})

service("cpu", "checkout", {0.7: 20}).counter("process.cpu.time", "s", (0.1, 0.98))

pooled, main = service("pool", "checkout", {2: 20}), {"db.client.connection.pool.name": "main"}
pooled.gauge("db.client.connection.count", "", (3, 20), main | {"db.client.connection.state": "used"})
pooled.gauge("db.client.connection.count", "", (17, 0), main | {"db.client.connection.state": "idle"})
pooled.gauge("db.client.connection.max", "", (20, 20), main)

jvm = service("heap", "checkout", {2: 20})
jvm.gauge("jvm.memory.used", "By", (4e8, 9.7e8), {"jvm.memory.type": "heap"})
jvm.gauge("jvm.memory.limit", "By", (1e9, 1e9), {"jvm.memory.type": "heap"})
jvm.gauge("jvm.memory.limit", "By", (1e9, 1e9), {"jvm.memory.type": "non_heap"})
jvm.histogram("jvm.gc.duration", ({0.01: 1}, {0.7: 1}))

refused = calls(service("dead", "checkout", {}, failing=20), "payments", {})
refused.histogram(CALLED, ({}, {0.001: 20}), {"server.address": "payments", "error.type": "ConnectionRefusedError"})
service("dead", "payments", until=FAULT)

calls(service("rollout", "checkout"), "payments", {0.022: 20})
service("rollout", "payments", until=FAULT)
service("rollout", "payments", since=FAULT)
SITES["rollout"].append(batch := Program("report", "rollout", since=-900, until=FAULT))
batch.counter("process.cpu.time", "s", (0.1, 0.1))

service("late", "checkout", every=5, since=-600, until=-30)

service("collector", "checkout", until=FAULT)
service("collector", "payments", until=FAULT)

service("namesakes", "checkout")
service("namesakes", "checkout", {0.9: 20}, namespace="outlet")


@pytest.fixture(scope="module", params=STORAGES)
def server(request, tmp_path_factory):
    storage = STORAGES[request.param]
    with pushed(tmp_path_factory.mktemp("server"), [each for site in SITES.values() for each in site], storage) as url:
        yield url, storage


@pytest.fixture
async def source(server):
    source = Prometheus("metrics", PrometheusConfig(url=server[0]))
    yield source
    await source.close()


def alert(site, storage):
    """For the p99 of checkout, by a rule as one would write it for this server."""
    place = {storage.label(ENVIRONMENT): site}
    if storage.kind == VICTORIA:
        owner, buckets = storage.label("service.name"), f"{storage.metric(SERVED, 's')}_bucket"
        labels = {owner: "checkout"}
        inner = f'sum by ({owner}, vmrange) (rate({buckets}{{{storage.label(ENVIRONMENT)}="{site}"}}[3m]))'
    else:
        labels = {"job": "shop/checkout"}
        series = selector(place, metric=storage.metric(SERVED, "s"))
        inner = f"sum by (job, {label_name(*place)}) (rate({series}[3m]))"
    link = f"http://127.0.0.1/graph?{urlencode({'g0.expr': f'histogram_quantile(0.99, {inner}) > 0.01'})}"
    return Symptom(ALERTED, {"alertname": "SlowOrFailing", **labels, **place}, link)


@pytest.mark.parametrize(
    ("site", "culprit", "kind", "words"),
    [
        ("deploy", "checkout", "code.errors", "1.0 → 1.1"),
        ("slow", "payments", "code.slow", "800 ms a request, up from 20 ms"),
        ("tail", "checkout", "code.slow", "Some requests to checkout are very slow"),
        ("cpu", "checkout", "resource.cpu", "up from 0.1 cores"),
        ("pool", "checkout", "resource.pool", "All 20 database connections of checkout are in use"),
        ("heap", "checkout", "resource.memory", "checkout spends 70% of its time collecting"),
        ("heap", "checkout", "resource.memory", "The heap of checkout stays 97% full"),
        ("dead", "payments", "process.down", "payments is down since 03:1"),
    ],
)
async def test_the_fault_is_named_and_each_proof_can_be_run(site, culprit, kind, words, server, source):
    diagnosis = await Diagnoser([source]).diagnose(alert(site, server[1]), scratch_context())
    assert [(each.service, each.fault and each.fault.kind) for each in diagnosis.suspects[:1]] == [(culprit, kind)]
    assert words in diagnosis.headline
    assert [gap for gap in diagnosis.not_checked if gap.startswith("metrics")] == []
    proofs = [each.query for each in diagnosis.evidence if each.tool == "query_prometheus"]
    assert len(proofs) > 1
    for query in (line for proof in proofs for line in proof.splitlines()):
        assert (await source.query(query, ALERTED)).series, query


async def test_the_map_has_each_service_by_its_own_name(server, source):
    seen = await Diagnoser([source]).observe(alert("slow", server[1]), scratch_context())
    assert {name: len(each.targets) for name, each in seen.map.components.items()} == {"checkout": 1, "payments": 1}
    assert (seen.service, set(seen.map.graph().calls), seen.step) == ("checkout", {("checkout", "payments")}, 60)
    assert {each.kind for each in seen.signals if each.service == "payments"} == {"errors", "latency", "traffic"}
    assert (seen.condition.threshold, seen.symptom[-1][1]) == (0.01, pytest.approx(0.9, rel=0.2))


async def test_an_instance_that_was_replaced_and_a_batch_that_ended_are_not_down(server, source):
    diagnosis = await Diagnoser([source]).diagnose(alert("rollout", server[1]), scratch_context())
    assert diagnosis.headline.startswith("Nothing got worse")
    assert "down" not in diagnosis.brief()


async def test_samples_that_are_only_late_are_no_death(server, source):
    symptom = replace(alert("late", server[1]), until=ALERTED)
    seen = await Diagnoser([source]).observe(symptom, scratch_context())
    [pulse] = [each for each in seen.readings if each.need == "up"]
    assert {up for _, up in pulse.points} == {1}


async def test_a_scraped_service_waits_for_one_that_pushes_at_another_pace(tmp_path):
    history = History(fault_seconds=-FAULT)
    history.service("shop", seconds=2.1)
    history.histogram("http_client_request_duration_seconds", {"job": "shop", "peer_service": "checkout"}, 0.022, 2)
    with pushed(tmp_path, [pooled], STORAGES["victoriametrics"], str(history)) as url:
        source = Prometheus("metrics", PrometheusConfig(url=url))
        symptom = Symptom(ALERTED, {"alertname": "HighLatency", "job": "shop"})
        diagnosis = await Diagnoser([source]).diagnose(symptom, scratch_context())
        await source.close()
    assert diagnosis.headline.startswith("All 20 database connections of checkout are in use")
    assert diagnosis.headline.endswith("checkout and shop are slow.")


async def test_when_all_fall_silent_none_is_blamed_for_it(server, source):
    diagnosis = await Diagnoser([source]).diagnose(alert("collector", server[1]), scratch_context())
    assert not diagnosis.suspects
    [alerts] = [each for each in diagnosis.evidence if each.tool == "query_prometheus_alerts"]
    assert "it has no alerting rules" in alerts.text
    assert any("nothing has been pushed to it since 2026-03-02T03:1" in gap for gap in diagnosis.not_checked)


async def test_one_name_in_two_namespaces_is_two_services(server, source):
    if server[1].kind == VICTORIA:
        pytest.skip("with no job, a service is known by its name alone")
    diagnosis = await Diagnoser([source]).diagnose(alert("namesakes", server[1]), scratch_context())
    seen = await Diagnoser([source]).observe(alert("namesakes", server[1]), scratch_context())
    assert (seen.service, set(seen.map.components)) == ("shop/checkout", {"shop/checkout", "outlet/checkout"})
    assert not diagnosis.suspects


def test_only_a_job_loses_what_is_before_its_slash():
    naming = Naming(DiagnosisConfig(names={"old/pay": "payments"}))
    cases = [{"job": "shop/payments"}, {"job": "old/pay"}, {"service": "orders/prod"}]
    assert list(map(naming.service_of, cases)) == ["payments", "payments", "orders/prod"]


async def test_list_metrics_shows_how_to_write_each_name(server, source):
    storage, tools = server[1], prometheus_tools([source], [])
    listed = await call_tool(tools, "list_metrics", pattern="http.server", at=ALERTED.isoformat())
    name = storage.metric(SERVED, "s") + ("_count" if storage.kind == VICTORIA else "")
    assert f"\n{selector({}, metric=name)}" in listed.text
    assert f"  {label_name(storage.label(STATUS))}: 200, 500" in listed.text
    assert ("native histogram" in listed.text) == (storage.kind != VICTORIA)
