"""Runs `pulseagent checkup` again and again on one site: healthy at first, and then with its slow troubles."""

import json
import signal
import sys
import threading
import time
from datetime import datetime
from pathlib import Path
from typing import Any

from benchmarks.lab import product, webhooks
from benchmarks.lab.host import SETTINGS, LabError
from benchmarks.lab.monitoring import PROMETHEUS
from benchmarks.lab.record import log_globs
from benchmarks.lab.run import start_site
from benchmarks.lab.site import Site
from benchmarks.lab.slow_troubles import TROUBLES, Trouble

HEALTHY_SECONDS, TROUBLED_SECONDS = 80, 320
EVERY = 20


def run_site(name: str, folder: Path, checkout: Path) -> None:
    site, received, _ = start_site(name, folder, None)
    sources = {"PROMETHEUS_URL": PROMETHEUS, "LOG_FILES": log_globs(Path("/"))} | site.databases
    settings, checkups = product.settings(checkout, SETTINGS / "bot", **sources), []

    def check_for(seconds: float) -> None:
        began = time.monotonic()
        for turn in range(EVERY, int(seconds) + 1, EVERY):
            if (wait := began + turn - time.monotonic()) > 0:
                time.sleep(wait)
                asked = time.time()
                checkups.append(product.checkup(settings) | {"asked": asked, "answered": time.time()})

    check_for(HEALTHY_SECONDS)
    troubled_at, reached = time.time(), dict[Trouble, float]()
    for trouble in TROUBLES[name]:
        threading.Thread(target=_take_its_course, args=(trouble, site, reached), daemon=True).start()
    check_for(TROUBLED_SECONDS)
    troubles = [
        {
            "name": each.course.__name__,
            "services": [each.culprit, *site.names[each.culprit]],
            "kind": each.kind,
            "alerted": _first(each.alert, received),
            "reached": reached.get(each),
        }
        for each in TROUBLES[name]
    ]
    run = {"troubled_at": troubled_at if troubles else None, "troubles": troubles, "checkups": checkups}
    (folder / "checkups.json").write_text(json.dumps(run, indent=1))
    site.host.kill("prometheus", signal.SIGTERM)


def _take_its_course(trouble: Trouble, site: Site, reached: dict[Trouble, float]) -> None:
    reached[trouble] = trouble.course(site)


def _first(alert: str, received: list[dict[str, Any]]) -> float | None:
    """When Prometheus began to fire it."""
    alerts = (each for webhook in webhooks.firing(received) for each in webhook["body"]["alerts"])
    starts = [each["startsAt"] for each in alerts if each["labels"]["alertname"] == alert]
    return min((datetime.fromisoformat(each).timestamp() for each in starts), default=None)


if __name__ == "__main__":
    plan = json.loads(sys.argv[1])
    try:
        run_site(plan["site"], Path(plan["folder"]), Path(plan["checkout"]))
    except LabError as error:
        sys.exit(f"Site {plan['site']}: {error}")
