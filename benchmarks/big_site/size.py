"""What 200,000 series and 700 MiB of logs cost: Prometheus in samples, and the person on call in seconds."""

import contextlib
import re
import statistics
import tempfile
import time
import urllib.request
from datetime import UTC, datetime
from pathlib import Path

import time_machine

from benchmarks.alerts import seconds_until
from engine.scratch import scratch_context
from tests.acceptance.process import pulseagent_run
from tests.bot.harness import alert, webhook
from tests.fakes.slack import fake_slack
from tests.servers.prometheus import PROMETHEUS_3
from tests.tools.diagnosis.company import Company, Shape
from tools.diagnosis.diagnoser import MAP_SECONDS, Diagnoser
from tools.prometheus.client import Prometheus
from tools.prometheus.config import PrometheusConfig

SHAPE = Shape(one_job=True, calls="mesh", fan_out=14, pods=3, routes=12, in_full=True)
SECONDS_A_LINE = 0.053  # in each file, for 700 MiB in all
RUNS = 3
MAX_SECONDS, MAX_GROWTH = 5, 2


def company_of(size: int, seed: int) -> Company:
    return Company(SHAPE, size=size, seed=seed, depths=(4,))


def own_counter(url: str, series: str) -> float:
    """The sum of the server's own series that begin so."""
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{url}/metrics") as reply:
        return sum(map(float, re.findall(rf"^{series}\S* (\S+)$", reply.read().decode(), re.MULTILINE)))


async def samples(folder: Path, seed: int) -> bool:
    warm = [await _samples_read(folder, company_of(size, seed)) for size in (30, 300)]
    print(f"with the map warm, ten times the series cost {warm[1] / warm[0]:.2f} times the samples")
    return warm[1] <= MAX_GROWTH * warm[0]


async def _samples_read(folder: Path, company: Company) -> float:
    (fault,), symptom = company.faults, company.symptom(company.faults[0])
    with company.served(folder / f"size{company.size}-seed{company.seed}", PROMETHEUS_3) as url:
        source = Prometheus("metrics", PrometheusConfig(url=url))
        series = (await source.query('count({__name__!=""})', symptom.at)).series[0].points[0][1]
        print(f"{company.size} services, {series:,.0f} series")

        @contextlib.contextmanager
        def counted(what: str):
            names = "prometheus_engine_query_samples_total", r'prometheus_http_requests_total\S*handler="/api'
            before, began, cpu = [own_counter(url, name) for name in names], time.monotonic(), time.process_time()
            yield (used := [])
            used += [own_counter(url, name) - was for name, was in zip(names, before, strict=True)]
            seconds, cpu = time.monotonic() - began, time.process_time() - cpu
            print(f"  {what}: {used[0]:,.0f} samples, {used[1]:.0f} requests, {seconds:.2f} s, {cpu:.2f} s of our CPU")

        diagnoser = Diagnoser([source])
        with counted("cold"):
            await diagnoser.afresh().diagnose(symptom, scratch_context())
        with counted("the map"), time_machine.travel(datetime.fromtimestamp(fault.at - MAP_SECONDS, UTC)):
            await diagnoser.site_map(scratch_context())  # as old as it gets
        with counted("warm") as used:
            found = await diagnoser.diagnose(symptom, scratch_context())
        await source.close()
    said = next(((each.service, each.fault and each.fault.kind) for each in found.suspects), None)
    print(f"  {'right' if said == (fault.culprit, fault.kind) else 'WRONG'} ({found.confidence}): {found.headline}")
    return used[0]


async def to_report(folder: Path, seed: int) -> bool:
    """Of the real process, just started, and so with no map."""
    company, here = company_of(300, seed), folder / f"size300-seed{seed}"
    if not (logs := here / "logs").exists():
        company.write_logs(logs, every=SECONDS_A_LINE)
    files = list(logs.iterdir())
    print(f"{sum(each.stat().st_size for each in files) / 2**20:.0f} MiB of logs in {len(files)} files")
    with company.served(here) as url:
        seconds = [await _one_alert(company, url, logs) for _ in range(RUNS)]
    print(f"webhook to report: median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s of {RUNS}")
    return statistics.median(seconds) <= MAX_SECONDS


async def _one_alert(company: Company, url: str, logs: Path) -> float:
    (fault,), symptom = company.faults, company.symptom(company.faults[0])
    firing = alert() | {"labels": symptom.labels, "startsAt": symptom.at.isoformat()}
    firing["generatorURL"] = symptom.generator_url
    sources = {"PROMETHEUS_URL": url, "LOG_FILES": f"{logs}/*.log", "PULSE_DATA_DIR": "data"}
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        async with fake_slack() as slack, pulseagent_run({}, **slack.env, **sources) as server:
            sent = time.monotonic()
            await server.post("/api/alerts", webhook(firing))
            await seconds_until(slack.threads, sent)
            head = slack.threads()[0][0]
            seconds = await seconds_until(lambda: "confidence" in slack.said_in(head), sent)
            report = (await server.get("/api/incidents/1"))["report"]
            blamed = report["suspects"][0]
            assert (blamed["service"], blamed["fault"]["kind"]) == (fault.culprit, fault.kind), report
            print(f"  {seconds:.2f} s, right ({report['confidence']}). Not checked: {report['not_checked']}")
            return seconds
