"""The whole diagnosis: logs, changes, sources that fail, and what a caller may rely on."""

import asyncio
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from aiohttp import web
from pydantic import TypeAdapter

from engine.result import ToolError
from engine.scratch import scratch_context
from tests.servers.prometheus import prometheus
from tests.support import call_tool, free_port, serving
from tests.tools.diagnosis.history import ALERTED, History
from tests.tools.diagnosis.scenes import Feed
from tools.change import Change
from tools.diagnosis.diagnoser import Diagnoser, find_suspects_tool
from tools.diagnosis.inspect.inspector import Inspector
from tools.diagnosis.inspect.registry import INSPECTORS
from tools.diagnosis.observe import gather, log_watch
from tools.diagnosis.types import MAX_BRIEF_BYTES, Diagnosis, Finding, Suspect, Symptom
from tools.logs.config import FilesConfig
from tools.logs.files import LogFiles
from tools.prometheus.client import Prometheus
from tools.prometheus.config import PrometheusConfig
from tools.source import SourceConfig
from tools.window import Window

SYMPTOM = Symptom(ALERTED, {"alertname": "Errors", "service": "web"})
FAULT = -40


def logs(folder, lines_at, *, since=-900, **config):
    """One request a second. `lines_at(second)` gives its (service, text) pairs, or triples with a delay."""
    files = {}
    for second in range(since, 1):
        for service, text, *delay in lines_at(second):
            moment = ALERTED + timedelta(seconds=second + sum(delay))
            files.setdefault(service, []).append(f"{moment.isoformat(timespec='milliseconds')} {text}\n")
    for service, lines in files.items():
        (folder / f"{service}.log").write_text("".join(sorted(lines)))
    return [LogFiles("logs", FilesConfig(paths=[f"{folder}/*.log"], **config))]


def failing_chain(second, cause="the acquirer rejected the charge, password=hunter2hunter2"):
    yield "ads", "ERROR could not reach the statistics collector"
    if second < FAULT:
        yield from ((service, "INFO served") for service in ("web", "checkout", "payments", "user"))
    else:
        yield "web", f"ERROR call to checkout failed for user {second}: 502"
        yield "checkout", "ERROR payments returned 500"
        if cause:
            yield "payments", f"ERROR {cause}"


async def diagnose(context=None, symptom=SYMPTOM, **sources):
    return await Diagnoser(**sources).diagnose(symptom, context or scratch_context())


@pytest.mark.parametrize("since", [-900, -60], ids=["long history", "twenty healthy seconds"])
async def test_logs_alone_lead_from_the_symptom_to_the_cause(tmp_path, since):
    diagnosis = await diagnose(logs=logs(tmp_path, failing_chain, since=since))
    assert (diagnosis.suspects[0].service, diagnosis.confidence) == ("payments", "high")
    assert diagnosis.onset == ALERTED + timedelta(seconds=FAULT)
    assert diagnosis.affected == ("checkout", "payments", "web")
    assert {"ads", "user"}.isdisjoint(suspect.service for suspect in diagnosis.suspects)
    assert {service for service, _ in diagnosis.new_errors} == {"web", "checkout", "payments"}
    assert diagnosis.not_checked == ["Metrics: no source is set up for this alert"]
    assert "hunter2" not in repr(diagnosis)


async def test_an_earlier_spell_of_the_same_alert_is_not_taken_for_normal(tmp_path):
    source = logs(tmp_path, lambda second: failing_chain(0 if -800 <= second < -400 else second))
    fired = Window(ALERTED - timedelta(seconds=760), ALERTED - timedelta(seconds=400))
    diagnosis = await diagnose(symptom=replace(SYMPTOM, earlier=(fired,)), logs=source)
    assert (diagnosis.suspects[0].service, diagnosis.onset) == ("payments", ALERTED + timedelta(seconds=FAULT))
    assert diagnosis.signature == (await diagnose(logs=logs(tmp_path, failing_chain))).signature


async def test_a_log_that_cannot_be_read_is_listed_as_not_checked(tmp_path):
    logs(tmp_path, failing_chain)
    source = LogFiles("logs", FilesConfig(paths=[f"{tmp_path}/*.log", f"{tmp_path}/gone/*.log"]))
    assert any("gone/*.log" in gap for gap in (await diagnose(logs=[source])).not_checked)


async def test_a_service_that_died_silently_is_named_by_its_caller(tmp_path):
    diagnosis = await diagnose(logs=logs(tmp_path, lambda second: failing_chain(second, cause=None)))
    assert diagnosis.suspects[0].service == "payments"
    assert "payments returned 500" in diagnosis.suspects[0].findings[0].text


async def test_a_database_that_nobody_monitors_is_a_shared_cause(tmp_path):
    def lines(second):
        for service in ("cart", "orders"):
            refused = "ERROR store.go:88: dial tcp orders-db.shop.svc.cluster.local:5432: connection refused"
            yield service, "INFO served" if second < FAULT else refused

    assert (await diagnose(logs=logs(tmp_path, lines))).suspects[0].service == "orders-db"


async def test_the_signature_tells_the_same_fault_from_another(tmp_path):
    async def signature(cause, since):
        source = logs(tmp_path, lambda second: failing_chain(second, cause.format(second)), since=since)
        return (await diagnose(logs=source)).signature

    first = await signature("session {} has expired", -900)
    assert first == await signature("session 7{} has expired", -300)
    assert first != await signature("KeyError in order {}", -900)


async def test_durations_in_logs_give_latency_and_who_calls_whom(tmp_path):
    def lines(second):
        slow = 0.8 * (second >= FAULT)
        for service, took in [("stock", 0.01), ("cart", 0.03), ("web", 0.05)]:
            text = f"INFO GET / duration_ms={(took + slow) * 1000:.0f} request_id=req{-second:08}"
            yield service, text, 0.025 + took / 2 + slow

    top = (await diagnose(logs=logs(tmp_path, lines))).suspects[0]
    assert top.service == "stock"
    assert top.findings[0].text.startswith("stock: latency 10 ms → 810 ms")


@pytest.mark.parametrize("limit", [log_watch.MAX_STEPS, 1000], ids=["all requests", "a sample of them"])
async def test_trace_ids_show_where_requests_wait(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(log_watch, "MAX_STEPS", limit)

    def lines(second):
        trace, wait = f"trace_id={-second + 1:032x}", 0.6 * (second >= FAULT)
        yield "web", f"INFO asking for routes {trace}", 0
        yield "routes", f"INFO looking up {trace}", 0.005 + wait
        yield "web", f"INFO answered {trace}", 0.01 + wait

    top = (await diagnose(logs=logs(tmp_path, lines))).suspects[0]
    assert (top.service, top.fault.kind) == ("routes", "network.delay")


async def test_trace_ids_show_where_requests_stop_short(tmp_path):
    def lines(second):
        trace = f"trace_id={-second + 1:032x}"
        yield "codes", f"INFO checking the code {trace}", 0
        yield "codes", f"INFO {'found it in the store' if second < FAULT else 'answering early'} {trace}", 0.01

    finding = (await diagnose(logs=logs(tmp_path, lines))).suspects[0].findings[0]
    assert "found it in the store" in finding.text
    assert "41 of 41" in finding.text


@pytest.mark.parametrize("language", ["en", "zh"])
async def test_all_that_a_finding_says_is_in_the_evidence_that_it_cites(tmp_path, language):
    history = History(fault_seconds=-FAULT + 20)
    for job in ("web", "checkout", "payments"):
        history.service(job, failing=0.3, seconds=0.5)
    feed = Feed(
        [Change("payments-5f6585d649-fnmft", 'release "42"', ALERTED - timedelta(minutes=3), link="https://ci.test/42")]
    )
    context = scratch_context(language=language)
    with prometheus(tmp_path / "server", history=str(history)) as url:
        source = Prometheus("metrics", PrometheusConfig(url=url))
        diagnosis = await diagnose(context, prometheus=[source], logs=logs(tmp_path, failing_chain), feeds=[feed])
        await source.close()

    top = diagnosis.suspects[0]
    assert top.service == "payments"
    assert len(top.findings) >= 3
    for finding in (finding for suspect in diagnosis.suspects for finding in suspect.findings):
        cited = (await context.evidence.get(finding.evidence[0])).text
        for part in re.findall(r'"[^"]+"|\d[\d.:]*|web|checkout|payments', finding.text):
            assert part in cited
        assert bool(re.search("[\u4e00-\u9fff]", finding.text)) == (language == "zh")
    assert [evidence.id for evidence in diagnosis.evidence] == list(context.evidence.items)
    assert not any(evidence.detail for evidence in diagnosis.evidence)
    adapter = TypeAdapter(Diagnosis)
    assert adapter.validate_json(adapter.dump_json(diagnosis)) == diagnosis


async def test_a_source_that_fails_is_not_checked_and_lowers_confidence(tmp_path):
    source = Prometheus("metrics", PrometheusConfig(url=f"http://127.0.0.1:{free_port()}"))
    feeds = [Feed(ToolError("deploys: forbidden")), Feed(KeyError("items"), "cluster")]
    diagnosis = await diagnose(prometheus=[source], logs=logs(tmp_path, failing_chain), feeds=feeds)
    await source.close()
    assert (diagnosis.suspects[0].service, diagnosis.confidence) == ("payments", "medium")
    gaps = sorted(gap.split(" (")[0] for gap in diagnosis.not_checked)
    assert gaps == ["cluster: KeyError: 'items'", "deploys: forbidden", "metrics: connection refused"]
    assert [each.status for each in diagnosis.evidence if each.tool == "changes"] == ["error"]


async def test_an_inspector_that_fails_is_not_checked_and_costs_no_other_finding(tmp_path):
    inspectors = [Inspector(each=lambda look: {}["queue"]), *INSPECTORS]
    diagnosis = await diagnose(logs=logs(tmp_path, failing_chain), inspectors=inspectors)
    assert (diagnosis.suspects[0].service, diagnosis.confidence) == ("payments", "medium")
    assert diagnosis.not_checked[0].endswith("KeyError: 'queue'")


async def test_a_server_that_hangs_is_given_up_on(monkeypatch):
    async def hang(request):
        await asyncio.sleep(600)

    monkeypatch.setattr(gather, "MAP_SECONDS", 0.2)
    app = web.Application()
    app.router.add_route("*", "/{path:.*}", hang)
    async with serving(app) as url:
        source = Prometheus("metrics", PrometheusConfig(url=url, timeout=1))
        diagnosis = await diagnose(symptom=Symptom(datetime.now(UTC)), prometheus=[source])
        await source.close()
    assert "metrics: no answer within 0.2 s" in diagnosis.not_checked
    assert "not known to be healthy" in diagnosis.brief()


@pytest.mark.parametrize("config", [{"channels": ["#secret"]}, {"match": {"cluster": "staging"}}])
async def test_a_source_for_another_channel_or_cluster_is_left_alone(tmp_path, config):
    feed = Feed([Change("web", "release", ALERTED)], config=SourceConfig(**config))
    diagnosis = await diagnose(logs=logs(tmp_path, failing_chain, **config), feeds=[feed])
    assert not diagnosis.suspects
    assert not diagnosis.evidence


async def test_find_suspects_offers_the_ranking_in_any_conversation(tmp_path):
    tools = [find_suspects_tool(Diagnoser(logs=logs(tmp_path, failing_chain, match={"cluster": "prod"})))]
    found = await call_tool(tools, "find_suspects", service="web", at=ALERTED.isoformat())
    assert "\n1. payments" in found.text
    earlier = await call_tool(tools, "find_suspects", at=(ALERTED - timedelta(minutes=5)).isoformat())
    assert earlier.status == "empty"
    assert (await call_tool(tools, "find_suspects", at="teatime")).code == "ERR_BAD_ARGUMENTS"


@pytest.mark.parametrize(
    ("labels", "service"),
    [
        ({"service": "cart", "job": "pods"}, "cart"),
        ({"pod": "cart-5f6585d649-fnmft", "job": "pods"}, "cart"),
        ({"service": "kube-state-metrics", "job": "kube-state-metrics", "deployment": "cart"}, "cart"),
        ({"job": "kube-state-metrics", "pod": "kube-state-metrics-5f6585d649-fnmft", "deployment": "cart"}, "cart"),
        ({"job": "kube-state-metrics", "pod": "kube-state-metrics-0", "job_name": "backup-29471234"}, "backup"),
        ({"job": "kube-state-metrics", "instance": "10.1.0.7:8080", "horizontalpodautoscaler": "cart"}, "cart"),
        ({"job": "kube-state-metrics", "pod": "kube-state-metrics-0", "node": "n1"}, "n1"),
        ({"job": "kube-state-metrics", "pod": "kube-state-metrics-0", "resourcequota": "compute"}, None),
        ({"job": "node-exporter", "pod": "node-exporter-x2b4z", "instance": "db1:9100"}, "db1"),
        ({"job": "blackbox", "instance": "https://shop.test/health"}, "shop.test"),
        ({"job": "nodejs-api", "instance": "api:3000"}, "nodejs-api"),
        ({"alertname": "Watchdog"}, None),
    ],
)
def test_the_service_that_an_alert_is_about(labels, service):
    assert Diagnoser().service_of(labels) == service


def test_the_brief_stays_small_and_keeps_every_part():
    findings = tuple(Finding("错误" * 60, ("E1",), "logs") for _ in range(6))
    suspects = tuple(Suspect(f"service-{number}", 0.5, findings) for number in range(5))
    brief = Diagnosis(suspects, affected=("x" * 50,) * 20, not_checked=["Loki: " + "无" * 300] * 20).brief()
    assert len(brief.encode()) <= MAX_BRIEF_BYTES
    assert "5. service-4" in brief
    assert "Not checked" in brief
