"""Breaks the demo shop in every way it knows, under real Prometheus, and asks what is wrong. No model takes part.

    python -m benchmarks.live_shop [--verbose] [SCENARIO ...]

It measures what the lab does not: each source alone, and the demo's own scenarios. Each fault comes with a noisy
bystander, and is diagnosed the moment that its alert arrives. Takes about half a minute a scenario. Exits with 1 if
both sources together miss a culprit or its kind.
"""

import argparse
import asyncio
import sys
import tempfile
import time
from datetime import datetime
from pathlib import Path

from aiohttp import web

from bot.demo.monitoring import monitor
from bot.demo.scenarios import SCENARIOS, Scenario
from bot.demo.shop import Shop
from bot.incidents.sameness import kind_of, top_suspect
from engine.scratch import scratch_context
from tests.support import serving
from tools.diagnosis.diagnoser import Diagnoser
from tools.diagnosis.types import Diagnosis, Symptom
from tools.logs.config import FilesConfig
from tools.logs.files import LogFiles
from tools.prometheus.client import Prometheus
from tools.prometheus.config import PrometheusConfig

HEALTHY_SECONDS = 15
ALERT_SECONDS = 60
VIEWS = ("metrics and logs", "metrics alone", "logs alone")
# The kinds that are true of each scenario. Where there are several, the shop shows too little to tell them apart.
KINDS = {
    "errors": {"code.errors"},
    "latency": {"code.slow", "database.lock"},
    "crash": {"process.down"},
    "cpu": {"resource.cpu"},
    "leak": {"resource.memory"},
    "pool": {"resource.pool"},
    "bad-deploy": {"code.errors"},
    "lost-dependency": {"process.down"},
    "false-alarm": {None},
}


async def diagnose(scenario: Scenario, folder: Path) -> tuple[str | None, list[Diagnosis], float]:
    """The culprit, one diagnosis for each view, and the seconds that the first took."""
    alerts: asyncio.Queue[dict] = asyncio.Queue()

    async def receive(request: web.Request) -> web.Response:
        alerts.put_nowait((await request.json())["alerts"][0])
        return web.Response()

    app = web.Application()
    app.router.add_post("/", receive)
    async with serving(app) as webhook, Shop(folder) as shop, monitor(shop, folder, webhook) as monitoring:
        if not monitoring.prometheus_url:
            sys.exit("This needs Prometheus and Alertmanager: apt-get install prometheus prometheus-alertmanager")
        await monitoring.warm_up(HEALTHY_SECONDS)
        while not alerts.empty():  # raised while the shop was starting
            alerts.get_nowait()
        await shop.inject(scenario, bystander=True)
        alert = await asyncio.wait_for(alerts.get(), ALERT_SECONDS)
        symptom = Symptom(datetime.fromisoformat(alert["startsAt"]), alert["labels"], alert["generatorURL"])
        metrics = [Prometheus("metrics", PrometheusConfig(url=monitoring.prometheus_url))]
        logs = [LogFiles("logs", FilesConfig(paths=[shop.log_glob]))]
        started = time.monotonic()
        both = await Diagnoser(prometheus=metrics, logs=logs).diagnose(symptom, scratch_context())
        seconds = time.monotonic() - started
        alone = await asyncio.gather(
            Diagnoser(prometheus=metrics).diagnose(symptom, scratch_context()),
            Diagnoser(logs=logs).diagnose(Symptom(symptom.at, symptom.labels), scratch_context()),
        )
        await metrics[0].close()
    return shop.culprit(scenario), [both, *alone], seconds


async def main(names: list[str], verbose: bool) -> int:
    print(f"{'scenario':18}{'broken':18}" + "".join(f"{view:48}" for view in VIEWS) + "seconds")
    culprits, kinds = dict.fromkeys(VIEWS, 0), dict.fromkeys(VIEWS, 0)
    for name in names:
        scenario = SCENARIOS[name]
        with tempfile.TemporaryDirectory() as folder:
            culprit, diagnoses, seconds = await diagnose(scenario, Path(folder))
        row = f"{name:18}{culprit or 'nobody':18}"
        for view, diagnosis in zip(VIEWS, diagnoses, strict=True):
            blamed, kind = top_suspect(diagnosis), kind_of(diagnosis)
            mistake = " WRONG" if blamed != culprit else " KIND" if kind not in KINDS[name] else ""
            culprits[view] += blamed == culprit
            kinds[view] += not mistake
            verdict = f"{blamed}: {kind or '?'} ({diagnosis.confidence})" if blamed else "nobody"
            row += f"{verdict + mistake:48}"
        print(f"{row}{seconds:.2f}", flush=True)
        if verbose:
            print(diagnoses[0].brief(), end="\n\n")
    for title, counts in (("culprit right", culprits), ("and its kind", kinds)):
        print(f"{title:36}" + "".join(f"{f'{count} of {len(names)}':48}" for count in counts.values()))
    return 0 if kinds[VIEWS[0]] == len(names) else 1


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help=f"any of {', '.join(SCENARIOS)}")
    parser.add_argument("--verbose", action="store_true", help="print each brief")
    arguments = parser.parse_args()
    if unknown := set(arguments.scenarios) - set(SCENARIOS):
        parser.error(f"no scenario is named {', '.join(sorted(unknown))}")
    sys.exit(asyncio.run(main(arguments.scenarios or list(SCENARIOS), arguments.verbose)))
