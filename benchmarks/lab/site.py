"""What the sites have in common: a host, apps that can be deployed, visitors and monitoring."""

import json
import shutil
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import ClassVar

from benchmarks.lab.host import SETTINGS, Host, Program
from benchmarks.lab.load import Visitors
from benchmarks.lab.monitoring import Job


class Site(ABC):
    hostname: ClassVar[str]
    rules: ClassVar[str]
    names: ClassVar[dict[str, list[str]]]  # each component, and what else a person would take to mean it
    group_by: ClassVar[list[str]]
    databases: ClassVar[dict[str, str]]  # the bot's settings, with a role that can only watch
    visitors: Visitors

    def __init__(self, folder: Path) -> None:
        self.host = Host(self.hostname, folder)
        self.changes: list[dict[str, str]] = []
        self.traces: dict[str, str] = {}  # the bot's setting, if the site has any
        self.shared: dict[str, str] = {}  # in the environment of each app that is started from then on
        shutil.copytree(Path(__file__).with_name("apps"), "/srv/apps")

    @abstractmethod
    def start(self) -> list[Job]:
        """Start the servers, apps and exporters, and say what Prometheus is to scrape."""

    def run_app(self, name: str, app: str, log: str, **environment: str) -> None:
        environment |= self.shared | {
            "FLAGS": str(SETTINGS / f"{app}.flags"),
            "PID_FILE": str(SETTINGS / f"{name}.pid"),
        }
        command = [sys.executable, "-u", f"/srv/apps/{app}.py"]
        self.host.programs[name] = Program(command, self.host.log(log), environment=environment)
        self.deploy(name)

    def deploy(self, name: str, **environment: str) -> None:
        """Start an app anew, and only then stop the process that it replaces. `environment` lasts for this start."""
        old, pid_file = self.host.processes.get(name), SETTINGS / f"{name}.pid"
        pid_file.unlink(missing_ok=True)
        self.host.spawn(name, **environment)
        self.host.await_start(name, lambda: pid_file.exists() or not self.host.is_running(name))
        if old:
            old.terminate()
            old.wait(30)

    def release(self, name: str, version: str) -> None:
        """Deploy a version that stays."""
        self.host.programs[name].environment["VERSION"] = version
        self.deploy(name)

    def announce(self, service: str, summary: str) -> None:
        """What the site's CI would send to POST /api/changes."""
        link = f"https://ci.example.com/{service}/runs/{4100 + len(self.changes)}"
        self.changes.append({"service": service, "summary": summary, "at": datetime.now(UTC).isoformat(), "link": link})

    @contextmanager
    def flags(self, app: str, **flags: float) -> Iterator[None]:
        """Change how every replica of an app behaves, with no restart and no word in its log."""
        path = self.host.write("next.flags", json.dumps(flags)).replace(SETTINGS / f"{app}.flags")
        yield
        path.unlink()
