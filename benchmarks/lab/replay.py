"""Triages a recording's cases again, each as of its first webhook."""

import json
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import requests

from benchmarks.lab import product, record, score
from benchmarks.lab.host import START_SECONDS, LabError, wait_until
from benchmarks.lab.webhooks import firing

TRIAGE_SECONDS = 120


def replay(folder: Path, only: list[str], checkout: Path) -> list[dict[str, Any]]:
    cases = [case for case in record.load_cases(folder) if case["name"] in only]
    with serving(folder) as sources:
        for case in cases:
            case.pop("outcome", None)  # that of a bot which ran during the recording
            if alerts := firing(case["webhooks"]):
                case["outcome"] = triage(alerts[0]["body"], alerts[0]["at"], sources, checkout)
            print(score.line(case), flush=True)
    return cases


def triage(body: dict[str, Any], at: str, sources: dict[str, str], checkout: Path) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as data:
        done = subprocess.run(
            [*product.COMMAND, "triage", "-", "--at", at, "--json"],
            input=json.dumps(body),
            env=product.settings(checkout, Path(data), **sources),
            cwd=data,
            capture_output=True,
            text=True,
            timeout=TRIAGE_SECONDS,
        )
    return {"report": None, "error": done.stderr[-500:]} if done.returncode else {"report": json.loads(done.stdout)}


@contextmanager
def serving(folder: Path) -> Iterator[dict[str, str]]:
    """Yield the settings that lead to a recording's logs, and to a Prometheus with a copy of its data."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(folder / "tsdb", f"{scratch}/tsdb")
        settings, log = Path(scratch, "prometheus.yml"), Path(scratch, "log")
        # The rules are there to be read. Were they evaluated, they would add alerts of today.
        settings.write_text(json.dumps({"global": {"evaluation_interval": "1y"}, "rule_files": [f"{folder}/rules/*"]}))
        command = [
            *("setpriv", "--pdeathsig", "KILL", "prometheus"),
            f"--config.file={settings}",
            f"--storage.tsdb.path={scratch}/tsdb",
            "--storage.tsdb.retention.time=100y",
            f"--web.listen-address={address}",
        ]
        with log.open("wb") as output, subprocess.Popen(command, stderr=output) as server:
            try:
                wait_until(lambda: server.poll() is not None or _is_ready(address), START_SECONDS)
                if not _is_ready(address):
                    raise LabError(f"Prometheus did not start: {log.read_text()[-1000:]}")
                yield {"PROMETHEUS_URL": f"http://{address}", "LOG_FILES": record.log_globs(folder)}
            finally:
                server.kill()


def _is_ready(address: str) -> bool:
    try:
        return requests.get(f"http://{address}/-/ready", timeout=5).ok
    except requests.RequestException:
        return False
