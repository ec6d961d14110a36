"""The diagnosis on Prometheus 3 and on VictoriaMetrics, and what each does in a way of its own."""

import time
from datetime import UTC, datetime, timedelta

import pytest

from engine.scratch import scratch_context
from tests.servers.prometheus import PROMETHEUS_3, VICTORIA, flush, post, prometheus
from tests.support import call_tool
from tests.tools.diagnosis import test_faults
from tests.tools.diagnosis.history import ALERTED, History
from tests.tools.diagnosis.pushing import STORAGES, Program, pushed
from tests.tools.diagnosis.scenes import Scene, Scenes
from tools.diagnosis.diagnoser import Diagnoser
from tools.diagnosis.types import Symptom
from tools.prometheus.client import Prometheus
from tools.prometheus.config import PrometheusConfig
from tools.prometheus.tools import prometheus_tools
from tools.window import Window

scaling = Scene("scaling")
scaling.app("shop", 8001)
scaling.gauge("process_start_time_seconds", {"job": "shop", "instance": "10.0.0.1:8001"}, 1e9)
for port in range(8002, 8006):
    scaling.gauge("up", {"job": "shop", "instance": f"10.0.0.1:{port}"}, None, 1)
    scaling.gauge("process_start_time_seconds", {"job": "shop", "instance": f"10.0.0.1:{port}"}, None, scaling.fault)
scaling.gauge("process_start_time_seconds", scaling.exporter("stock", 8010), 1e9, scaling.fault)


@pytest.fixture(scope="module", params=[PROMETHEUS_3, VICTORIA])
def url(request, tmp_path_factory):
    scenes = Scenes(test_faults.scene | {"scaling": (scaling,)})
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEST_METRICS_SERVER", request.param)
        with scenes.served(tmp_path_factory.mktemp("server")) as url:
            yield url


@pytest.mark.parametrize("name", test_faults.scene)
async def test_the_fault_is_named(name, url, tmp_path):
    await test_faults.test_the_fault_is_named(name, url, tmp_path)


async def test_a_new_replica_is_no_restart(url, tmp_path):
    seen = await scaling.ask(Diagnoser.observe, url, tmp_path)
    assert [(change.service, change.kind) for change in seen.changes] == [("stock", "restart")]


async def test_a_site_too_large_for_one_query_of_victoriametrics(tmp_path):
    history = History(interval=60, minutes=15, fault_seconds=240)
    for number in range(140):
        history.gauge("up", {"job": "crowd", "instance": f"crowd-{number}.eu-central.compute.internal:8080"}, 1)
    for number in range(400):
        history.gauge(f"warehouse_conveyor_number_{number}_queue_length", {"job": "crowd"}, 1)
    store = {"job": "redis", "instance": "10.0.0.1:9121"}
    for name, before, after in (("up", 1, 1), ("redis_up", 1, 1), ("redis_memory_max_bytes", 1e8, 1e8)):
        history.gauge(name, store, before, after)
    history.gauge("redis_memory_used_bytes", store, 2e7, 1e8)
    with prometheus(tmp_path, history=str(history), kind=VICTORIA) as url:
        source = Prometheus("metrics", PrometheusConfig(url=url))
        diagnosis = await Diagnoser([source]).diagnose(
            Symptom(ALERTED, {"alertname": "RedisMemoryFull", **store}), scratch_context()
        )
        await source.close()
    assert [gap for gap in diagnosis.not_checked if gap.startswith("metrics") and "limit of queries" not in gap] == []
    assert diagnosis.suspects[0].fault.kind == "cache.full"


async def test_victoriametrics_shows_its_last_seconds_at_the_times_asked_for(tmp_path):
    with prometheus(tmp_path, kind=VICTORIA) as url:
        now = int(time.time())
        samples = "".join(f"depth {int(age < 10)} {(now - age) * 1000}\n" for age in range(600, -1, -1))
        post(f"{url}/api/v1/import/prometheus", samples.encode())
        flush(url)
        source, end = Prometheus("metrics", PrometheusConfig(url=url)), datetime.fromtimestamp(now - 0.5, UTC)
        [instant] = (await source.query("depth", end)).series
        [ranged] = (await source.query_range("depth", Window(end - timedelta(seconds=420), end), 7)).series
        [check] = await source.check()
        refused = await call_tool(prometheus_tools([source], []), "query_prometheus", query=f"odd({'depth + ' * 99}1)")
        await source.close()
    assert instant.points[-1] == ranged.points[-1] == (now - 0.5, 1)
    assert (check.state, check.detail) == ("ok", "no targets, and 1 pushed metric")
    assert 'unsupported function "odd"' in refused.text


async def test_prometheus_3_says_why_a_query_of_histograms_found_nothing(tmp_path):
    (program := Program("cart", "prod")).histogram("wait", ({0.1: 1}, {0.1: 1}))
    with pushed(tmp_path, [program], STORAGES["prometheus3-untranslated"]) as url:
        source = Prometheus("metrics", PrometheusConfig(url=url))
        tools = prometheus_tools([source], [])
        found = await call_tool(tools, "query_prometheus", query="max(wait)", end=ALERTED.isoformat())
        await source.close()
    assert found.status == "empty"
    assert "ignored histogram in max aggregation" in found.text
