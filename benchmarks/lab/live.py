"""The real server, watched through its HTTP routes."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import requests

from benchmarks.lab import product
from benchmarks.lab.host import SETTINGS, Program
from benchmarks.lab.monitoring import ALERTMANAGER, PROMETHEUS
from benchmarks.lab.record import log_globs
from benchmarks.lab.site import Site

PORT = 8600
URL = f"http://127.0.0.1:{PORT}"


class Bot:
    def __init__(self, site: Site, checkout: Path) -> None:
        sources = {"PROMETHEUS_URL": PROMETHEUS, "ALERTMANAGER_URL": ALERTMANAGER, "LOG_FILES": log_globs(Path("/"))}
        sources |= site.databases | site.traces
        settings = product.settings(checkout, SETTINGS / "bot", PULSE_PORT=str(PORT), **sources)
        command, output = [*product.COMMAND, "run"], site.host.console("pulseagent")
        site.host.run("pulseagent", Program(command, output, ("127.0.0.1", PORT), environment=settings))
        self._changes, self._told = site.changes, 0

    def tell_changes(self) -> None:
        for change in self._changes[self._told :]:
            requests.post(f"{URL}/api/changes", json=change, timeout=30).raise_for_status()
            self._told += 1


class Watch:
    """What the bot makes of one case. Make it before the fault is caused."""

    def __init__(self) -> None:
        self._began = datetime.now(UTC) - timedelta(seconds=1)
        # An alert that comes back may reopen an earlier thread, whose old report is no answer yet.
        self._before = {incident["id"]: incident["report"] for incident in _incidents()}
        self._first: tuple[datetime, dict[str, Any]] | None = None

    def has_report(self) -> bool:
        if not self._first:
            for thread in self._threads():
                if thread["report"] and thread["report"] != self._before.get(thread["id"]):
                    self._first = datetime.now(UTC), thread["report"]
                    break
        return bool(self._first)

    def outcome(self, webhook_at: str) -> dict[str, Any]:
        threads = self._threads()
        last = threads[0]["report"] if threads else None
        seen, first = self._first or (None, last)
        seconds = seen and (seen - datetime.fromisoformat(webhook_at)).total_seconds()
        return {"report": first, "last_report": last, "seconds": seconds, "threads": len(threads)}

    def _threads(self) -> list[dict[str, Any]]:
        """The incidents that hold an alert of this case, that of its first alert first."""
        found = []
        for incident in _incidents(None if self._first else self._began):
            starts = [datetime.fromisoformat(alert["started_at"]) for alert in incident["alerts"]]
            if ours := [start for start in starts if start >= self._began]:
                found.append((min(ours), incident["id"], incident))
        return [incident for *_, incident in sorted(found)]


def _incidents(open_since: datetime | None = None) -> list[dict[str, Any]]:
    """An alert may resolve before its report is in."""
    return [
        _get(f"/api/incidents/{each['id']}")
        for each in _get("/api/incidents?limit=500")
        if not (open_since and each["resolved_at"] and datetime.fromisoformat(each["resolved_at"]) < open_since)
    ]


def _get(path: str) -> Any:
    response = requests.get(URL + path, timeout=30)
    response.raise_for_status()
    return response.json()
