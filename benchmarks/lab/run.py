"""Starts one site and causes its faults, one after another. `__main__` runs this in namespaces of its own."""

import json
import os
import signal
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.lab import live, monitoring, record, score, webhooks
from benchmarks.lab.cases import Case
from benchmarks.lab.catalogue import CASES, SITES
from benchmarks.lab.host import LabError, wait_until
from benchmarks.lab.site import Site
from benchmarks.lab.snapshot import snapshot

FIRST_HEALTHY_SECONDS = 60
HEALTHY_SECONDS = 30
RESOLVED_SECONDS = 5  # longer than Alertmanager takes to say so
RESOLVE_SECONDS = 180
ALERT_SECONDS = 90
JOIN_SECONDS = 12
REPORT_SECONDS = 30


def start_site(name: str, folder: Path, checkout: Path | None) -> tuple[Site, list[dict[str, Any]], live.Bot | None]:
    """And the list that its webhooks are added to."""
    os.nice(-5)  # other work on the machine is no fault of the site's
    site, received = SITES[name](folder), webhooks.receive()
    jobs = site.start()
    bot = live.Bot(site, checkout) if checkout else None
    site.visitors.start()
    monitoring.alertmanager(site.host, site.group_by, [webhooks.URL, *([f"{live.URL}/api/alerts"] if bot else [])])
    monitoring.prometheus(site.host, jobs, Path(__file__).with_name("rules") / site.rules)
    return site, received, bot


def run_site(name: str, folder: Path, only: list[str], checkout: Path | None) -> None:
    site, received, bot = start_site(name, folder, checkout)
    _stay_healthy(FIRST_HEALTHY_SECONDS)
    record.save_site(folder)
    for number, case in enumerate((case for case in CASES[name] if case.name in only), 1):
        received.clear()
        changes_before = len(site.changes)
        result = {"site": name} | _cause(case, site, received, bot)
        print(score.line(result), flush=True)
        _stay_healthy(HEALTHY_SECONDS)
        result |= {"after_mending": received[len(result["webhooks"]) :], "changes": site.changes[changes_before:]}
        record.save_case(folder, number, result)
    site.host.kill("prometheus", signal.SIGTERM)


def _cause(case: Case, site: Site, received: list[dict[str, Any]], bot: live.Bot | None) -> dict[str, Any]:
    watch = bot and live.Watch()
    result = {"name": case.name, "written_last": case.written_last, "answers": case.answers(site.names)}
    result["caused_at"], visits_before = webhooks.now(), site.visitors.tally.copy()
    with contextmanager(case.cause)(site):
        if bot:
            bot.tell_changes()
        if wait_until(lambda: webhooks.firing(received), ALERT_SECONDS, pause=0.05):
            joined_by = time.monotonic() + JOIN_SECONDS
            result["databases"] = snapshot(site.databases)
            if watch:
                wait_until(watch.has_report, REPORT_SECONDS, pause=0.1)
            time.sleep(max(0, joined_by - time.monotonic()))
            if watch:
                result["outcome"] = watch.outcome(webhooks.firing(received)[0]["at"])
        result |= {
            "webhooks": list(received),
            "visits": site.visitors.tally - visits_before,
            "mending_at": webhooks.now(),
        }
    if bot:
        bot.tell_changes()
    return result | {"mended_at": webhooks.now()}


def _stay_healthy(seconds: float) -> None:
    began = last_alert = time.monotonic()
    while time.monotonic() < max(began + seconds, last_alert + RESOLVED_SECONDS):
        time.sleep(2)
        if alerts := monitoring.open_alerts():
            last_alert = time.monotonic()
            if last_alert > began + RESOLVE_SECONDS:
                raise LabError(f"the site does not get well: {', '.join(sorted(alerts))}")


if __name__ == "__main__":
    plan = json.loads(sys.argv[1])
    try:
        run_site(plan["site"], Path(plan["folder"]), plan["cases"], plan["checkout"] and Path(plan["checkout"]))
    except LabError as error:
        sys.exit(f"Site {plan['site']}: {error}")
