"""Whole checkups, of generated pasts in a real Prometheus."""

import json
import subprocess
import sys
from dataclasses import replace
from datetime import timedelta

import pytest
import yaml

from bot.commands.checkup import checkup_markdown
from bot.settings import load_settings
from engine.scratch import scratch_context
from tests.servers.prometheus import prometheus
from tests.support import free_port
from tests.tools.diagnosis.checkup.shapes import DAY, HOUR, MINUTE, both, line, saw, step, warm_up, wave
from tests.tools.diagnosis.history import ALERTED, History
from tools.diagnosis.checkup import mends
from tools.diagnosis.checkup.run import checkup
from tools.diagnosis.diagnoser import Diagnoser
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect.inspector import Inspector
from tools.diagnosis.inspect.registry import INSPECTORS
from tools.diagnosis.words import Words
from tools.logs.config import FilesConfig
from tools.logs.files import LogFiles
from tools.prometheus.client import Prometheus
from tools.prometheus.config import PrometheusConfig

NOW, GB = ALERTED.timestamp(), 1e9
REFUSED = "ERROR redis.exceptions.ConnectionError: Error 111 connecting to 10.0.0.1:6379. Connection refused."


class Past(History):
    def __init__(self):
        super().__init__(minutes=25, interval=30)
        self.lines = {}

    def course(self, name, labels, shape, length=2 * DAY):
        times = [*range(int(NOW - length), self.times.start, 290), *self.times]
        self._add(name, labels, ((at, shape(at - NOW)) for at in times if at >= NOW - length))

    def target(self, job, port, host="10.0.0.1", **gauges):
        labels = {"job": job, "instance": f"{host}:{port}"}
        for name, value in ({"up": 1} | gauges).items():
            self.gauge(name, labels, *(value if isinstance(value, tuple) else [value]))
        return labels

    def app(self, job, port, **after):
        self.service(job, instance=f"10.0.0.1:{port}", **after)
        self.log(job, "INFO served", since=-1200)
        return {"job": job, "instance": f"10.0.0.1:{port}"}

    def machine(self, free=8 * GB):
        labels = self.target("node", 9100, node_memory_MemTotal_bytes=16 * GB)
        self.gauge("node_uname_info", labels | {"nodename": "web-1"}, 1)
        self.course("node_memory_MemAvailable_bytes", labels, free if callable(free) else line(free, 0), 6 * HOUR)
        return labels

    def disk(self, machine, mount, used, device=None):
        labels = machine | {"mountpoint": mount, "fstype": "ext4", "device": device or f"/dev{mount}"}
        self.course("node_filesystem_size_bytes", labels, line(100 * GB, 0))
        self.course("node_filesystem_avail_bytes", labels, lambda t: (100 - used(t)) * GB)
        return labels

    def certificate(self, host, expires):
        labels = {"job": "blackbox", "instance": f"https://{host}"}
        self.gauge("up", labels, 1)
        self.gauge("probe_success", labels, 1)
        self.course("probe_ssl_earliest_cert_expiry", labels, lambda t: NOW + expires(t))

    def log(self, file, text, since=-120, until=0):
        self.lines.setdefault(file, []).extend((second, text) for second in range(since, until + 1, 3))

    def serve(self, folder, *expressions):
        for file, lines in self.lines.items():
            stamped = (f"{(ALERTED + timedelta(seconds=at)).isoformat()} {text}\n" for at, text in sorted(lines))
            (folder / f"{file}.log").write_text("".join(stamped))
        rules = [{"alert": f"Rule{place}", "expr": each} for place, each in enumerate(expressions)]
        (folder / "rules.yml").write_text(yaml.safe_dump({"groups": [{"name": "all", "rules": rules}]}))
        return prometheus(folder / "prometheus", {"rule_files": [f"{folder}/rules.yml"]}, history=str(self))


async def check(url, folder=None, *, at=ALERTED, language="en", **more):
    source = Prometheus("metrics", PrometheusConfig(url=url))
    logs = [LogFiles("logs", FilesConfig(paths=[f"{folder}/*.log"]))] if folder else []
    try:
        return await checkup(Diagnoser([source], logs=logs, **more), scratch_context(language=language), at)
    finally:
        await source.close()


@pytest.fixture(scope="module")
def healthy(tmp_path_factory):
    past, folder = Past(), tmp_path_factory.mktemp("healthy")
    machine = past.machine(free=line(10 * GB, -1e7, since=-3 * MINUTE))  # a job has begun
    past.disk(machine, "/logs", saw(40, 92, DAY, 0.97))
    past.disk(machine, "/data", step(30, 80, -10 * MINUTE))
    past.app("shop", 8001)
    on_sale = past.target("tickets", 8002)
    past.counter("http_requests_total", on_sale | {"code": "200"}, 20, 120)
    past.histogram("http_request_duration_seconds", on_sale, 0.02, 0.06)
    past.counter("process_cpu_seconds_total", on_sale, 0.1, 0.7)
    past.log("tickets", "ERROR bad coupon", since=-1200)
    past.counter("tickets_feed_errors_total", on_sale, 0.2, 1)
    past.course("process_start_time_seconds", on_sale, both(step(NOW - DAY, NOW - 120, -120), step(0, 90, -30)), HOUR)
    java = past.target("search", 8003, process_start_time_seconds=NOW - 20 * MINUTE)
    past.course("process_resident_memory_bytes", java, warm_up(0.2 * GB, 3 * GB, 20 * MINUTE, 8 * MINUTE), 20 * MINUTE)
    past.course("jvm_memory_used_bytes", java | {"area": "heap"}, saw(0.3 * GB, 0.88 * GB, 400, 0.9), 20 * MINUTE)
    past.gauge("jvm_memory_max_bytes", java | {"area": "heap"}, GB)
    past.log("search", "INFO served", since=-1200)
    rolling = {"job": "kube-state-metrics", "deployment": "cart", "namespace": "shop"}
    past.gauge("kube_deployment_spec_replicas", rolling, 2)
    past.gauge("kube_deployment_status_replicas_unavailable", rolling, 0, 1)
    database = past.target("postgres", 9187, pg_up=1, pg_settings_max_connections=100)
    past.course("pg_stat_database_numbackends", database | {"datname": "shop"}, wave(45, 30, 0.05))
    cache = past.target("redis", 9121, redis_up=1, redis_memory_max_bytes=GB)
    past.gauge("redis_instance_info", cache | {"maxmemory_policy": "allkeys-lru"}, 1)
    past.course("redis_memory_used_bytes", cache, line(0.8 * GB, 1e4), 6 * HOUR)
    past.course("process_resident_memory_bytes", cache, line(2 * GB, 8e4), 6 * HOUR)  # the exporter's own
    past.log("shop", "ERROR OOM command not allowed when used memory > 'maxmemory'", since=-60, until=-40)
    past.certificate("shop.test", line(60 * DAY, 0))
    past.certificate("mesh.test", lambda t: (t + HOUR) // DAY * DAY + 2 * DAY)  # renewed every day
    with past.serve(folder, "up == 0", "pg_up == 0", "redis_up == 0", "probe_success == 0") as url:
        yield url, folder


@pytest.fixture(scope="module")
def troubled(tmp_path_factory):
    past, folder = Past(), tmp_path_factory.mktemp("troubled")
    machine = past.machine(free=line(8 * GB, -0.4 * GB / HOUR))
    data = past.disk(machine, "/data", both(line(70, 5 / DAY), saw(0, 0.2, HOUR, 0.5)))
    past.disk(machine, "/var/lib/bound", line(70, 5 / DAY), device="/dev/data")
    past.course("node_filesystem_files", data, line(1e6, 0))
    past.course("node_filesystem_files_free", data, line(6e5, -200, since=-12 * MINUTE))
    past.certificate("shop.test", line(20 * DAY, 0))
    mailer = past.target("mailer", 8004, process_max_fds=1024)
    past.course("process_resident_memory_bytes", mailer, line(3 * GB, 0.4 * GB / HOUR), 6 * HOUR)
    past.course("process_open_fds", mailer, line(624, 100 / HOUR), 6 * HOUR)
    elsewhere = past.target("reports", 8005, host="10.0.0.7")
    past.course("process_resident_memory_bytes", elsewhere, line(2 * GB, 0.3 * GB / HOUR), 6 * HOUR)
    pod = {"job": "kubelet", "namespace": "shop", "pod": "cart-7d9f8c6b5-x2x4z", "container": "app", "image": "cart"}
    past.course("container_memory_working_set_bytes", pod, saw(0.2 * GB, GB, HOUR, 0.01), 6 * HOUR)
    past.course("container_start_time_seconds", pod, lambda t: NOW + (t + 36) // HOUR * HOUR - 36, 6 * HOUR)
    past.gauge("container_spec_memory_limit_bytes", pod, GB)
    quota = {"job": "kube-state-metrics", "namespace": "shop", "resourcequota": "team", "resource": "requests.cpu"}
    past.course("kube_resourcequota", quota | {"type": "used"}, lambda t: 28 + t // (4 * HOUR))
    past.gauge("kube_resourcequota", quota | {"type": "hard"}, 40)
    claim = {"job": "kubelet", "namespace": "shop", "persistentvolumeclaim": "uploads"}
    past.course("kubelet_volume_stats_capacity_bytes", claim, line(50 * GB, 0))
    past.course("kubelet_volume_stats_available_bytes", claim, line(20 * GB, -2 * GB / DAY))
    database = past.target("postgres", 9187, pg_up=1, pg_settings_max_connections=200)
    past.course("pg_stat_database_numbackends", database | {"datname": "shop"}, line(120, 10 / HOUR), 6 * HOUR)
    sessions = past.target("sessions", 9121, host="10.0.0.2", redis_up=1, redis_memory_max_bytes=GB)
    past.course("redis_memory_used_bytes", sessions, line(0.7 * GB, 0.1 * GB / HOUR), 6 * HOUR)

    redis = past.target("redis", 9121, redis_up=(1, 0))
    past.gauge("redis_instance_info", redis | {"tcp_port": "6379"}, 1, None)
    past.app("shop", 8001, failing=0.8)
    past.log("shop", REFUSED)
    past.app("front", 8000, failing=0.6)
    past.log("front", "ERROR upstream http://10.0.0.1:8001/cart answered 500")
    past.log("mailerq", "INFO sent", since=-1200)
    past.log("mysql", "INFO ready", since=-1200)
    rules = ["redis_up == 0", 'up{job=~"postgres|node|mailer"} == 0', 'rate(panics_total{job="front"}[5m]) > 0']
    with past.serve(folder, *rules, "probe_success == 0", 'sum(rate(http_requests_total{job=~"sho."}[5m])) < 1') as url:
        yield url, folder


@pytest.fixture
async def found(troubled, _cache={}):  # noqa: B006 (one checkup serves every test that only reads it)
    if not _cache:
        _cache["found"] = await check(*troubled)
    return _cache["found"]


async def test_a_healthy_site_gets_one_calm_line(healthy):
    found = await check(*healthy)
    assert checkup_markdown(found, "en") == (
        "**Checkup: no fault, and nothing is running out.** Components: 9. History read: 2 days."
    )


def test_victims_are_folded_under_their_cause(found):
    assert [(each.service, each.kind, each.affected) for each in found.faults] == [
        ("redis", "process.down", ("front", "shop")),
        ("reports", "resource.memory", ()),  # a leak with no known limit has no date
    ]


def test_each_forecast_is_near_the_truth_and_the_soonest_is_first(found):
    assert {(each.key, each.kind): (each.due - ALERTED).total_seconds() for each in found.ahead} == pytest.approx(
        {
            ("ahead:web-1:inodes:/data", "resource.disk"): 3000,
            ("ahead:cart:memory:", "resource.memory"): HOUR,
            ("ahead:sessions:memory:", "cache.full"): 3 * HOUR,
            ("ahead:mailer:files:", "resource.pool"): 4 * HOUR,
            ("ahead:postgres:connections:", "database.connections"): 8 * HOUR,
            ("ahead:mailer:memory:", "resource.memory"): 20 * HOUR,
            ("ahead:shop:quota:team/requests.cpu", "quota.cpu"): 2 * DAY,
            ("ahead:web-1:space:/data", "resource.disk"): 6 * DAY,
            ("ahead:uploads:space:shop/uploads", "resource.disk"): 10 * DAY,
            ("ahead:shop.test:certificate:https://shop.test", "certificate.expiring"): 20 * DAY,
        },
        rel=0.1,
    )
    assert [each.is_urgent for each in found.ahead] == [True] * 6 + [False] * 4
    said = {each.key: each.summary.en for each in found.ahead}
    assert "Restarts keep resetting it" in said["ahead:cart:memory:"]
    assert "web-1 runs out of memory in about 20 h" in said["ahead:mailer:memory:"]


async def test_keys_outlast_a_run_and_nothing_later_than_the_time_asked_is_used(troubled, found):
    earlier = await check(*troubled, at=ALERTED - timedelta(minutes=4))
    assert {each.key for each in earlier.ahead} == {each.key for each in found.ahead}
    assert [each.key for each in earlier.faults] == [found.faults[1].key]


def test_blind_spots(found):
    assert {each.key.removeprefix("blind:") for each in found.blind_spots} == {
        *("mysql:exporter", "mailerq:owner", "mailer:logs", "reports:logs"),
        *("postgres:rule", "reports:rule"),  # a rule on its exporter's `up` does not cover a database
    }


async def test_pasted_rules_and_settings_mend_their_blind_spots(troubled, found, tmp_path):
    (url, folder), pastes = troubled, {each.key: each.paste for each in found.blind_spots}
    rules = [yaml.safe_load(paste) for key, paste in pastes.items() if key.endswith(":rule")]
    (tmp_path / "rules.yml").write_text(pastes["blind:postgres:rule"])
    (tmp_path / "prometheus.yml").write_text(pastes["blind:mysql:exporter"])
    series = {"series": 'pg_up{job="postgres",instance="db:9187"}', "values": "1 1 0 0 0 0"}
    fires = {"exp_labels": {"job": "postgres", "instance": "db:9187", "severity": "critical"}}
    moments = [
        {"eval_time": at, "alertname": "PostgresDown", "exp_alerts": up} for at, up in (("1m", []), ("5m", [fires]))
    ]
    trial = {
        "rule_files": ["rules.yml"],
        "tests": [{"interval": "1m", "input_series": [series], "alert_rule_test": moments}],
    }
    (tmp_path / "trial.yml").write_text(yaml.safe_dump(trial))
    for command in ("check rules rules.yml", "check config prometheus.yml", "test rules trial.yml"):
        assert subprocess.run(["promtool", *command.split()], cwd=tmp_path).returncode == 0

    (tmp_path / "pulseagent.yaml").write_text(pastes["blind:mailerq:owner"] + pastes["blind:reports:logs"])
    config = load_settings().config
    assert config.sources["logs-reports"].service == "reports"
    past = Past()
    past.target("postgres", 9187, pg_up=1)
    past.target("reports", 8005)
    with past.serve(tmp_path, *(each["groups"][0]["rules"][0]["expr"] for each in rules)) as mended:
        assert not [each for each in (await check(mended)).blind_spots if each.key.endswith(":rule")]
    after = await check(url, folder, config=config.diagnosis)
    assert pastes.keys() - {each.key for each in after.blind_spots} == {"blind:mailerq:owner", "blind:mailer:logs"}


@pytest.mark.parametrize("name", ['a"b: {c}', "${HOME}", "{{ .x }}\n- y", "支付", "007"])
def test_a_strange_name_stays_a_name(name, tmp_path):
    (tmp_path / "pulseagent.yaml").write_text(mends.log_source(name) + mends.other_name("old", name))
    config = load_settings().config
    assert ([each.service for each in config.sources.values()], config.diagnosis.names) == ([name], {"old": name})
    (tmp_path / "rules.yml").write_text(mends.down_rule(name, "up == 0"))
    assert subprocess.run(["promtool", "check", "rules", tmp_path / "rules.yml"]).returncode == 0


async def test_with_no_source_it_says_what_to_set(tmp_path):
    found = await checkup(Diagnoser(), scratch_context())
    assert "I cannot tell" in checkup_markdown(found, "en")
    for spot, kind in zip(found.blind_spots, ("prometheus", "files"), strict=True):
        (tmp_path / "pulseagent.yaml").write_text(spot.paste)
        assert [each.type for each in load_settings().config.sources.values()] == [kind]


async def test_a_source_that_is_down_is_not_good_news_and_makes_no_blind_spots(healthy):
    found = await check(f"http://127.0.0.1:{free_port()}", healthy[1])
    assert [gap.partition(":")[0] for gap in found.not_checked] == ["metrics"]
    assert not found.blind_spots
    assert checkup_markdown(found, "en").startswith("**Checkup: incomplete.**")


async def test_a_plugins_inspector_is_heard_and_one_that_fails_is_named(healthy):
    def unlicensed(seen):
        yield Fault("config.invalid", "shop", Words("No <licence>: password=hunter2hunter2", "无"), None, (), ())

    inspectors = (*INSPECTORS, Inspector(unlicensed), Inspector(lambda seen: 1 / 0, name="broken"))
    said = checkup_markdown(await check(*healthy, inspectors=inspectors), "en")
    assert "No \\<licence>" in said
    assert "hunter2" not in said
    assert "broken: ZeroDivisionError" in said


async def test_a_big_site_is_inspected_whole_and_told_briefly(tmp_path):
    past = Past()
    for number in range(320):
        past.target(f"s{number:03}", 8000 + number, up=(1, int(number < 300)), process_open_fds=10)
    with past.serve(tmp_path, "vector(0) > 1") as url:
        found = await check(url)
    assert [each.service for each in found.faults] == [f"s{number}" for number in range(300, 320)]
    assert len(found.blind_spots) == 200
    assert any("300 nearest to their limit" in gap for gap in found.not_checked)
    assert len(checkup_markdown(found, "en")) < 4000


def test_it_speaks_chinese(found):
    said = checkup_markdown(replace(found, not_checked=()), "zh", whole=True)
    assert "web-1 上的 /data 在 2 天内从" in said
    assert not any(words in said for words in ("At that pace", "Add this", "Affected"))


def test_the_command_prints_json(troubled, monkeypatch):
    monkeypatch.setenv("PROMETHEUS_URL", troubled[0])
    command = [sys.executable, "-m", "bot", "checkup", "--json", "--at", ALERTED.isoformat()]
    said = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert (said["faults"][0]["service"], said["faults"][0]["fault"]["kind"]) == ("redis", "process.down")
    assert said["ahead"][-1]["due"] == "2026-03-22T03:15:00Z"
    assert all(isinstance(yaml.safe_load(each["mend"]), dict) for each in said["blind_spots"])
