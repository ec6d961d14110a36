"""Diagnoses a recording's cases again, each with the clock set back to its first webhook."""

import asyncio
import json
import shutil
import socket
import subprocess
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import requests
import time_machine

from benchmarks.lab import jaeger, record, score
from benchmarks.lab.host import START_SECONDS, LabError, wait_until
from benchmarks.lab.snapshot import RecordedDatabase
from benchmarks.lab.webhooks import firing
from bot.triage.webhook import parse_webhook
from engine.context import Context
from engine.scratch import scratch_context
from tools.change import Change
from tools.connections import Connections
from tools.diagnosis.diagnoser import Diagnoser
from tools.diagnosis.types import Symptom
from tools.logs.config import FilesConfig
from tools.logs.files import LogFiles
from tools.prometheus.client import Prometheus
from tools.prometheus.config import PrometheusConfig
from tools.source import SourceConfig
from tools.traces.config import JaegerConfig
from tools.window import Window


@dataclass
class Announced:
    """What the site's CI sent."""

    posts: list[dict[str, str]]
    name = "changes"
    config = SourceConfig()

    async def changes(self, window: Window, context: Context, *, namespace: str | None = None) -> list[Change]:
        sent = (Change(**post | {"at": datetime.fromisoformat(post["at"])}) for post in self.posts)
        return [change for change in sent if window.start <= change.at <= window.end]


def replay(folder: Path, only: list[str], *, with_traces: bool = True) -> list[dict[str, Any]]:
    recorded = record.load_cases(folder)
    announced = Announced([post for case in recorded for post in case["changes"]])
    cases = [case for case in recorded if case["name"] in only]
    with serving(folder) as sources, playing_spans(folder) if with_traces else nullcontext() as playback:
        sources |= {"JAEGER_URL": playback.jaeger.url} if playback else {}
        for case in cases:
            case.pop("outcome", None)  # that of a bot which ran during the recording
            if alerts := firing(case["webhooks"]):
                arrived = datetime.fromisoformat(alerts[0]["at"])
                if playback:
                    playback.advance(arrived.timestamp())
                with time_machine.travel(arrived, tick=False):
                    case["outcome"] = {"report": asyncio.run(_diagnose(case, alerts[0]["body"], sources, announced))}
            print(score.line(case), flush=True)
    return cases


async def _diagnose(
    case: dict[str, Any], body: dict[str, Any], sources: dict[str, str], announced: Announced
) -> dict[str, Any]:
    databases = list(map(RecordedDatabase, case["databases"]))
    alert = next(each for each in parse_webhook(json.dumps(body).encode()).alerts if each.status == "firing")
    async with opened(sources, feeds=[announced], databases=databases) as diagnoser:
        found = await diagnoser.diagnose(Symptom(alert.start, alert.labels, alert.generator_url), scratch_context())
    return asdict(found) | {"summary": found.headline}


@asynccontextmanager
async def opened(sources: dict[str, str], **more: Any) -> AsyncIterator[Diagnoser]:
    """Of a recording that is being served."""
    prometheus = Prometheus("prometheus", PrometheusConfig(type="prometheus", url=sources["PROMETHEUS_URL"]))
    logs = LogFiles("files", FilesConfig(type="files", paths=sources["LOG_FILES"].split(",")))
    traces = Connections()
    traces.open({"jaeger": JaegerConfig(url=sources["JAEGER_URL"])} if "JAEGER_URL" in sources else {})
    try:
        yield Diagnoser([prometheus], logs=[logs], archives=traces.archives, **more)
    finally:
        await traces.close()
        await prometheus.close()
        await logs.close()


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


@contextmanager
def playing_spans(folder: Path) -> Iterator[jaeger.Playback | None]:
    """Yield a Jaeger that has none of the recording's spans yet, if the recording has any."""
    if not (folder / jaeger.RECORDED).exists():
        yield None
        return
    server = jaeger.Jaeger(jaeger.free_ports())
    command = [shutil.which("setpriv") or "setpriv", "--pdeathsig", "KILL", *server.command]
    with subprocess.Popen(command, env=server.environment, stderr=subprocess.DEVNULL) as process:
        try:
            server.await_start()
            yield jaeger.Playback(folder, server)
        finally:
            process.kill()


def _is_ready(address: str) -> bool:
    try:
        return requests.get(f"http://{address}/-/ready", timeout=5).ok
    except requests.RequestException:
        return False
