"""Sites too big to read whole, in a real Prometheus."""

from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import timedelta

import pytest
import time_machine

from engine.scratch import scratch_context
from tests.servers.prometheus import prometheus
from tests.tools.diagnosis.company import FRONT, Company, Shape
from tests.tools.diagnosis.history import ALERTED, History
from tools.diagnosis.config import DiagnosisConfig
from tools.diagnosis.diagnoser import Diagnoser
from tools.diagnosis.map.nearness import Nearness
from tools.diagnosis.map.sitemap import SiteMap
from tools.diagnosis.observe import sweep, walk, walker
from tools.diagnosis.types import Symptom
from tools.logs.config import FilesConfig
from tools.logs.files import LogFiles
from tools.prometheus.client import Prometheus
from tools.prometheus.config import PrometheusConfig
from tools.prometheus.promql import narrowed

SIZE = walk.WHOLE_SITE + 10


@asynccontextmanager
async def opened(url, **config):
    source = Prometheus("metrics", PrometheusConfig(url=url))
    try:
        yield Diagnoser([source], config=DiagnosisConfig(**config))
    finally:
        await source.close()


def verdict(diagnosis):
    return diagnosis.suspects[0].service, diagnosis.suspects[0].fault.kind


@pytest.fixture(scope="module")
def mesh(tmp_path_factory):
    company = Company(Shape(calls="mesh", fan_out=6), SIZE, seed=10, depths=(5,), interval=60)
    with company.served(tmp_path_factory.mktemp("mesh")) as url:
        yield company, company.faults[0], url


@pytest.mark.parametrize(
    ("shape", "seed"),
    [
        pytest.param(Shape(one_job=True, calls="clients"), 10, id="mixed labels"),
        pytest.param(Shape(one_job=True, calls="clients", prefixed=True), 13, id="prefixed names"),
        pytest.param(Shape(one_job=True, calls="mesh", namespaces=12), 14, id="many namespaces"),
    ],
)
async def test_the_culprit_is_found_far_from_the_alert(tmp_path, shape, seed):
    company = Company(shape, SIZE, seed=seed, depths=(4,))
    with company.served(tmp_path) as url:
        async with opened(url) as diagnoser:
            found = await diagnoser.diagnose(company.symptom(fault := company.faults[0]), scratch_context())
    assert (*verdict(found), found.confidence) == (fault.culprit, fault.kind, "high")
    assert found.path[0] == FRONT
    assert found.not_checked == ["Logs: no source is set up for this alert"]


@pytest.mark.parametrize(
    ("seed", "depth"),
    [(11, 2), (14, 6), (16, 6)],
    ids=["beside a stranger's errors", "for a full pool", "among many that are far slower"],
)
async def test_slowness_is_traced_where_no_call_is_known(tmp_path, seed, depth):
    company = Company(Shape(one_job=True, calls=None), SIZE, seed=seed, depths=(depth,))
    company.write_logs(tmp_path / "logs")
    logs = LogFiles("logs", FilesConfig(paths=[f"{tmp_path}/logs/*"]))
    with company.served(tmp_path) as url:
        async with opened(url) as diagnoser:
            symptom = company.symptom(fault := company.faults[0])
            found = await replace(diagnoser, logs=[logs]).diagnose(symptom, scratch_context())
    assert (*verdict(found), found.confidence) == (fault.culprit, fault.kind, "medium")


async def test_a_small_site_is_followed_out_of_the_alerts_namespace(tmp_path):
    company = Company(Shape(calls="clients", namespaces=8), 30, seed=12, depths=(3,))
    (fault,) = company.faults
    assert company.labels(fault.culprit)["namespace"] != company.labels(FRONT)["namespace"]
    with company.served(tmp_path) as url:
        async with opened(url) as diagnoser:
            found = await diagnoser.diagnose(company.symptom(fault), scratch_context())
    assert verdict(found) == (fault.culprit, fault.kind)


async def test_only_the_neighbourhood_is_read(mesh):
    company, fault, url = mesh
    async with opened(url) as diagnoser:
        seen = await diagnoser.observe(company.symptom(fault), scratch_context())
    read = {signal.service for signal in seen.signals if not signal.caller}
    assert set(fault.chain) <= read
    assert len(read) < SIZE / 2
    assert seen.unread == set(company.services) - read


async def test_what_a_limit_leaves_out_on_the_way_is_named_and_lowers_the_confidence(mesh, monkeypatch):
    company, fault, url = mesh
    async with opened(url) as diagnoser:
        assert (await diagnoser.diagnose(company.symptom(fault), scratch_context())).confidence == "high"
        monkeypatch.setattr(sweep, "MAX_TARGETS", 4)
        few_targets = await diagnoser.afresh().diagnose(company.symptom(fault), scratch_context())
        monkeypatch.undo()
        monkeypatch.setattr(walker, "MAX_RINGS", 2)
        short_walk = await diagnoser.afresh().diagnose(company.symptom(fault), scratch_context())
    assert (few_targets.suspects[0].service, few_targets.confidence) == (fault.culprit, "medium")
    assert short_walk.confidence != "high"
    assert any("may be behind the alert" in gap and fault.chain[3] in gap for gap in short_walk.not_checked)


async def test_a_question_about_no_service_starts_from_whatever_got_worse(mesh):
    _, fault, url = mesh
    async with opened(url) as diagnoser:
        found = await diagnoser.diagnose(Symptom(ALERTED), scratch_context())
    assert {fault.culprit, fault.decoy} & {each.service for each in found.suspects[:1]}
    assert fault.culprit in {each.service for each in found.suspects}


async def test_the_map_of_a_big_site_has_every_call(mesh):
    company, _, url = mesh
    async with opened(url) as diagnoser:
        with time_machine.travel(ALERTED - timedelta(minutes=10)):
            site, gaps = await diagnoser.site_map(scratch_context())
    assert site.graph().calls == {(name, callee) for name, its in company.callees.items() for callee in its}
    assert not gaps


async def test_a_warm_map_does_not_hide_a_service_that_is_newer(tmp_path):
    history = History(minutes=20, interval=30)
    for number in range(SIZE):
        history.gauge("up", {"job": "pods", "instance": f"10.0.0.{number}:80", "service": f"idle{number}"}, 1)
    history.service("pods", instance="shop:80", service="shop", failing=0.4)
    history.times = history.times[-20:]
    newcomer = {"job": "pods", "instance": "10.0.1.1:80", "app": "wallet"}
    history.gauge("up", newcomer, 1)
    history.counter("http_requests_total", newcomer | {"status": "200"}, 20, 5)
    history.counter("http_requests_total", newcomer | {"status": "503"}, 0, 15)
    with prometheus(tmp_path, history=str(history)) as url:
        async with opened(url, dependencies={"shop": ["wallet"]}) as diagnoser:
            with time_machine.travel(ALERTED - timedelta(minutes=12)):
                site, _ = await diagnoser.site_map(scratch_context())
            symptom = Symptom(ALERTED, {"alertname": "Errors", "service": "shop"})
            warm = await diagnoser.diagnose(symptom, scratch_context())
            past = replace(symptom, at=ALERTED - timedelta(minutes=15), until=ALERTED - timedelta(minutes=15))
            before = await diagnoser.observe(past, scratch_context())
    assert not site.components["wallet"].targets
    assert verdict(warm) == ("wallet", "code.errors")
    assert before.signals


def big_history():
    history = History(minutes=20, interval=30)
    for number in range(SIZE):
        history.gauge("up", {"job": f"idle{number}", "instance": f"10.0.0.{number}:80"}, 1)
    return history


async def test_the_walk_goes_on_down_a_call_that_only_a_log_shows(tmp_path):
    history, wallet = big_history(), {"job": "wallet", "instance": "10.0.1.1:80"}
    history.service("shop", failing=0.4)
    history.gauge("up", wallet, 1)
    history.gauge("process_open_fds", wallet, 40, 1024)
    history.gauge("process_max_fds", wallet, 1024)
    lines = (
        f"{(ALERTED - timedelta(seconds=ago)).isoformat()} "
        + ("ERROR call to wallet failed: connection reset\n" if ago < 120 else "INFO served\n")
        for ago in range(900, 0, -1)
    )
    (log := tmp_path / "shop.log").write_text("".join(lines))
    with prometheus(tmp_path, history=str(history)) as url:
        async with opened(url) as diagnoser:
            symptom = Symptom(ALERTED, {"alertname": "Errors", "job": "shop"})
            unaided = await diagnoser.observe(symptom, scratch_context())
            with_logs = replace(diagnoser, logs=[LogFiles("logs", FilesConfig(paths=[str(log)]))])
            seen = await with_logs.observe(symptom, scratch_context())
            found = await with_logs.diagnose(symptom, scratch_context())
    assert unaided.unread - seen.unread == {"wallet"}
    assert len({(each.need, *each.labels.items()) for each in seen.readings}) == len(seen.readings)
    assert (*verdict(found), found.confidence) == ("wallet", "resource.pool", "high")


async def test_a_backlog_is_laid_on_the_consumer_that_has_stopped_though_no_call_leads_to_it(tmp_path):
    history, broker = big_history(), {"job": "rabbitmq", "instance": "10.0.1.1:15692"}
    history.gauge("up", broker, 1)
    history.gauge("rabbitmq_identity_info", broker, 1)
    history.gauge("rabbitmq_queue_messages", broker | {"queue": "receipts"}, 0, 900)
    history.gauge("up", mailer := {"job": "mailer", "instance": "10.0.1.2:80"}, 1)
    history.counter("http_requests_total", mailer | {"code": "200"}, 20, 0)
    with prometheus(tmp_path, history=str(history)) as url:
        async with opened(url) as diagnoser:
            symptom = Symptom(ALERTED, {"alertname": "QueueBacklog", "queue": "receipts", **broker})
            found = await diagnoser.diagnose(symptom, scratch_context())
    assert verdict(found) == ("mailer", "queue.backlog")


async def test_a_big_sites_history_from_before_a_gap_is_kept(tmp_path):
    history = History(minutes=20, interval=30)
    history.times = [*history.times[-24:-22], *history.times[-8:]]
    for number in range(SIZE):
        history.gauge("up", {"job": f"idle{number}", "instance": f"10.0.0.{number}:80"}, 1)
    history.gauge("process_resident_memory_bytes", {"job": "idle1", "instance": "10.0.0.1:80"}, 1e8)
    with prometheus(tmp_path, history=str(history), flags=["--query.lookback-delta=75s"]) as url:
        async with opened(url) as diagnoser:
            seen = await diagnoser.observe(Symptom(ALERTED, {"job": "idle1"}), scratch_context())
    assert min(signal.points[0][0] for signal in seen.signals) <= history.times[1]


async def test_a_narrowed_rule_gives_the_alerts_series_as_the_whole_rule_does(tmp_path):
    history = History(minutes=5)
    for job, failing in (("cart", 0.1), ("shop", 0.4), ('we"b{', 0.2)):
        history.service(job, failing=failing, zone="a")
    requests = "rate(http_requests_total[1m])"
    rules = {
        f'sum by (job) (rate(http_requests_total{{code=~"5.{{2}}"}}[1m])) / sum by (job) ({requests})': True,
        f"sum without (code, instance) ({requests})": True,
        f"max_over_time(sum by (job) ({requests})[2m:15s]) * on (job) group_left (zone) up": True,
        f"sum by (job) ({requests}) / scalar(sum({requests}))": False,
        f"sum by (job) ({requests}) / on () group_left sum({requests})": False,
        f"sum by (job) ({requests}) / ignoring (job) group_left sum without (job, code, instance, zone) (up)": False,
        f"topk(3, sum by (job) ({requests}))": False,
        'label_replace(up, "job", "$1", "instance", "(.*):.*")': False,
    }
    with prometheus(tmp_path, history=str(history)) as url:
        source = Prometheus("metrics", PrometheusConfig(url=url))
        for rule, can_be in rules.items():
            whole = (await source.query(rule, ALERTED)).series
            own = (await source.query(narrowed(rule, {"job": 'we"b{', "team": "x"}, ["team"]), ALERTED)).series
            assert len(whole) == 3, rule
            assert len(own) == (1 if can_be else 3), rule
            assert all(each in whole for each in own), rule
        await source.close()


def test_trouble_is_nearer_than_what_is_well_and_names_follow_their_components():
    site = SiteMap()
    for caller, callee in ("shop", "ads"), ("shop", "order-sync"), ("order-sync", "wallet"), ("ads", "banner"):
        site.link(caller, callee, "settings")
    near = Nearness.to("shop", site, well={"ads"}, troubled={"mailer"})
    assert near.nearest_first(["audit", "banner", "ads", "mailer", "wallet"]) == [
        *("wallet", "mailer", "ads", "banner", "audit")
    ]
    names = ["audit_http_requests_total", "wallet_http_requests_total", "http_requests_total", "order_sync_lag"]
    assert near.by_name(names) == [names[3], names[1], names[2], names[0]]
