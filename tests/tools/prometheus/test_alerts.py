"""Alerts and silences, against real Prometheus 2 and 3, vmalert, and both versions of Alertmanager."""

import asyncio
import json
from datetime import timedelta

import pytest
import yaml

from engine.result import ToolError
from tests.servers.prometheus import PROMETHEUS_3, SYSTEM, VICTORIA, alertmanager, post, prometheus
from tests.support import call_tool, eventually, free_port
from tests.tools.diagnosis.history import ALERTED
from tools.prometheus.alert import Alert, digest_alerts
from tools.prometheus.alertmanager import Alertmanager
from tools.prometheus.client import Prometheus
from tools.prometheus.config import AlertmanagerConfig, PrometheusConfig
from tools.prometheus.tools import prometheus_tools

ODD = 'say "hi", \\ 支付'
RULES = [
    {"alert": "Down", "expr": "vector(1)", "labels": {"service": ODD}, "annotations": {"summary": "It is down"}},
    {"alert": "Slow", "expr": "vector(2) > 1", "for": "1h"},
]


@pytest.fixture(scope="module", params=[SYSTEM, PROMETHEUS_3, VICTORIA])
def urls(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("servers")
    (folder / "rules.yml").write_text(yaml.safe_dump({"groups": [{"name": "all", "rules": RULES}]}))
    with alertmanager(folder / "alertmanager", kind=request.param) as manager:
        config = {
            "global": {"evaluation_interval": "1s", "external_labels": {"cluster": "prod"}},
            "rule_files": [str(folder / "rules.yml")],
            "alerting": {"alertmanagers": [{"static_configs": [{"targets": [manager.split("//")[1]]}]}]},
        }
        with prometheus(folder / "prometheus", config, kind=request.param) as server:
            yield server, manager


@pytest.fixture
async def sources(urls):
    server = Prometheus("metrics", PrometheusConfig(url=urls[0]))
    manager = Alertmanager("alerts", AlertmanagerConfig(url=urls[1]))
    await eventually(manager.alerts, 60)
    yield server, manager
    await server.close()
    await manager.close()


async def listed(servers, managers):
    return await call_tool(prometheus_tools(servers, managers), "query_prometheus_alerts")


async def test_either_source_lists_alerts_and_both_list_each_once(sources):
    server, manager = sources
    assert (await listed([server], [])).summary == "1 firing, 1 pending."
    assert (await listed([], [manager])).summary == "1 firing, 0 pending."
    both = await listed([server], [manager])
    assert both.summary == "1 firing, 1 pending."
    assert 'cluster="prod",service=' in both.text
    assert ": It is down" in both.text


async def test_a_silence_suppresses_its_alert_until_it_is_expired(sources):
    _, manager = sources

    async def suppressed():
        [alert] = await manager.alerts({"service": ODD})
        return alert.suppressed

    assert not await manager.alerts({"service": ".*"})
    silence = await manager.silence({"service": ODD}, timedelta(hours=1), "tester", "while we mend it")
    assert await suppressed()
    await manager.expire(silence)
    assert not await suppressed()
    with pytest.raises(ToolError, match="would hide every alert"):
        await manager.silence({}, timedelta(hours=1), "tester", "all of them")


async def test_rules_by_name(sources):
    [rule] = await sources[0].rules("Slow")
    assert (rule.expression, rule.pending_seconds) == ("vector(2) > 1", 3600)


async def test_a_source_that_is_down_never_reads_as_quiet(sources):
    down = Alertmanager("other", AlertmanagerConfig(url=f"http://127.0.0.1:{free_port()}"))
    assert (await listed([], [down])).code == "ERR_UNAVAILABLE"
    assert "Not checked: other: connection refused" in (await listed([sources[0]], [down])).text
    assert [check.state for source in (sources[1], down) for check in await source.check()] == ["ok", "failed"]
    await down.close()


@pytest.mark.parametrize("kind", [PROMETHEUS_3, VICTORIA])
async def test_a_server_with_no_rules_never_reads_as_quiet_and_alertmanager_answers_for_it(kind, tmp_path):
    with prometheus(tmp_path / "server", kind=kind) as url, alertmanager(tmp_path / "manager", kind=kind) as other:
        server = Prometheus("metrics", PrometheusConfig(url=url))
        manager = Alertmanager("alerts", AlertmanagerConfig(url=other))
        down = Alertmanager("other", AlertmanagerConfig(url=f"http://127.0.0.1:{free_port()}"))
        alone, beside_one_down, managed = [await listed([server], each) for each in ([], [down], [manager])]
        await asyncio.gather(server.close(), manager.close(), down.close())
    assert alone.status == beside_one_down.status == "error"
    assert "metrics: it has no alerting rules" in alone.text
    assert "report no alerts" not in beside_one_down.text
    assert (managed.status, managed.summary) == ("empty", "No alerts are firing.")


async def test_an_alert_is_found_and_silenced_by_a_label_with_dots(tmp_path):
    alerts = [{"labels": {"alertname": "Slow", "service.name": name}} for name in (ODD, "cart")]
    with alertmanager(tmp_path, kind=PROMETHEUS_3) as url:
        post(f"{url}/api/v2/alerts", json.dumps(alerts).encode(), {"Content-Type": "application/json"})
        manager = Alertmanager("alerts", AlertmanagerConfig(url=url))
        await manager.silence({"service.name": ODD}, timedelta(hours=1), "tester", "while we mend it")
        found = [await manager.alerts({"service.name": name}) for name in (ODD, "cart")]
        await manager.close()
    assert [[alert.suppressed for alert in each] for each in found] == [[True], [False]]


def test_a_storm_of_one_alert_does_not_hide_another():
    storm = [Alert({"alertname": "PodDown", "pod": str(number)}, ALERTED) for number in range(5000)]
    text = digest_alerts([*storm, Alert({"alertname": "DiskFull"}, ALERTED + timedelta(seconds=1))]).text
    assert "DiskFull" in text
    assert len(text) < 500
