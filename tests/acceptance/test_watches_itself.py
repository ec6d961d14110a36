"""The stack that deploy/start.sh runs, as it ships but for its timers, watching the bot."""

import asyncio
import json
import re

import pytest

from tests.deploy.stack import fetch, stack
from tests.fakes.model import calls, fake_model, says
from tests.support import eventually, need, running

API_TOKEN, WEBHOOK_TOKEN = "for-people-0123456789", "for-alerts-0123456789"
HEALTHY_SECONDS = 40  # of history, for the diagnosis to compare with

# Thresholds and expressions stay as they are.
SHORTER = {
    "prometheus/prometheus.yml": {r"_interval: 5s": "_interval: 1s"},
    "prometheus/rules.yml": {r"for: 30s": "for: 3s"},
    "alertmanager/alertmanager.yml": {r"group_(wait|interval): \d+s": r"group_\1: 1s"},
}


@pytest.fixture
def local(tmp_path):
    with stack(tmp_path, PULSE_API_TOKEN=API_TOKEN, PULSE_WEBHOOK_TOKEN=WEBHOOK_TOKEN) as copy:
        for name, timers in SHORTER.items():
            file = copy.root / "deploy" / name
            for long, short in timers.items():
                text, found = re.subn(long, short, file.read_text())
                assert found
                file.write_text(text)
        (copy.programs / "wrk").symlink_to(need("wrk", install="apt-get install wrk"))
        yield copy


def ask(local, path, body=None):
    return fetch(local.url("PULSE") + path, body, API_TOKEN)


def load(local, *arguments):
    return running([local.root / "deploy/wrk/load.sh", *arguments], "wrk.log", env=local.environment)


@pytest.mark.timeout(400)
async def test_reports_on_its_own_overload(local):
    # The interval is also a scrape's time limit, and an overloaded bot needs more than a second.
    scraping = local.root / "deploy/prometheus/prometheus.yml"
    scraping.write_text(scraping.read_text().replace("scrape_interval: 1s", "scrape_interval: 3s"))
    local.start()
    await eventually(lambda: local.query(f"up == 1 and up offset {HEALTHY_SECONDS}s"), 90)
    assert local.query("ALERTS") == []

    with load(local, "incidents") as wrk:
        [listed] = await eventually(lambda: [each for each in ask(local, "/api/incidents") if each["summary"]], 110)
        assert wrk.poll() is None, "the report came only once the load had ended"

    incident = ask(local, f"/api/incidents/{listed['id']}")
    report = incident["report"]
    assert incident["title"] == "HighActive"
    assert report["service"] == "pulseagent"
    assert report["not_checked"] == []
    assert report["claims"]
    assert all(claim["verified"] for claim in report["claims"])
    assert any("pulseagent_http_active_requests" in each["query"] for each in report["evidence"])

    await eventually(lambda: ask(local, "/api/incidents")[-1]["state"] == "resolved", 60)


async def test_every_panel_of_the_dashboard_has_data(local):
    dashboard = json.loads((local.root / "deploy/grafana/dashboards/pulseagent.json").read_text())
    queries = [target["expr"] for panel in dashboard["panels"] for target in panel["targets"]]
    queries = [re.sub(r"\$__(rate_interval|range)", "5m", query) for query in queries]

    def script(body):
        return says("Done.") if body["messages"][-1]["role"] == "tool" else calls(("query_prometheus", {"query": "up"}))

    def without_data():
        return [query for query in queries if all(each["value"][1] == "NaN" for each in local.query(query))]

    async with fake_model(script) as model:
        local.environment.update(OPENAI_BASE_URL=model.url, OPENAI_MODEL=model.name)
        local.start()
        await eventually(lambda: local.query("up == 1"), 60)
        assert without_data(), "so that the last step can fail"

        fetch(f"{local.url('ALERTMANAGER')}/api/v2/alerts", [{"labels": {"alertname": "DiskFull"}}])
        await asyncio.to_thread(ask, local, "/chat", {"message": "Are you up?"})
        with load(local, "alerts", "-c", "2", "-d", "2s") as wrk:
            assert await asyncio.to_thread(wrk.wait) == 0
        await eventually(lambda: not without_data(), 60)

    assert local.query('pulseagent_http_requests_total{route="/api/alerts", status="200"} > 10')
    assert not local.query('pulseagent_http_requests_total{status!~"200|499"}')  # wrk hangs up when its time is over
    # A panel that falls back on zero would hide a misspelt name.
    declared = re.findall(r"^# TYPE (\w+)", fetch(f"{local.url('PULSE')}/metrics"), re.MULTILINE)
    named = {re.sub("_(bucket|sum|count)$", "", name) for name in re.findall(r"pulseagent_\w+", str(queries))}
    assert named - set(declared) <= {"pulseagent_slack_rate_limited_total"}  # only with Slack
