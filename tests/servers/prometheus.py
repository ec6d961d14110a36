"""Real Prometheus 2 and 3, VictoriaMetrics and Alertmanager on loopback.

A test that names no kind gets the one in `TEST_METRICS_SERVER`, or else the system's Prometheus.
"""

import os
import subprocess
import time
import urllib.request
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
import yaml

from tests.support import free_port, need, running

SYSTEM, PROMETHEUS_3, VICTORIA = "system", "prometheus3", "victoriametrics"
SID = Path.home() / ".cache/pulseagent/servers/sid/bin"

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def usual_kind():
    kind = os.environ.get("TEST_METRICS_SERVER", SYSTEM)
    assert kind in (SYSTEM, PROMETHEUS_3, VICTORIA), (
        f"TEST_METRICS_SERVER is not {SYSTEM}, {PROMETHEUS_3} or {VICTORIA}"
    )
    return kind


@contextmanager
def prometheus(folder, config=None, *, history=None, flags=(), kind=None):
    """Yield the URL of a server with this config. `history` is OpenMetrics text to load as its past."""
    if (kind := kind or usual_kind()) == VICTORIA:
        with _victoria(folder, config or {}, history, flags) as url:
            yield url
        return
    program, promtool = (_program(name, "prometheus", kind) for name in ("prometheus", "promtool"))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "prometheus.yml").write_text(yaml.safe_dump(config or {}))
    if history:
        (folder / "history.om").write_text(history)
        backfill = [promtool, "tsdb", "create-blocks-from", "openmetrics", folder / "history.om", folder / "tsdb"]
        subprocess.run(backfill, check=True, capture_output=True)
    command = [program, f"--config.file={folder / 'prometheus.yml'}", f"--storage.tsdb.path={folder / 'tsdb'}"]
    command += ["--storage.tsdb.retention.time=100y", "--rules.alert.resend-delay=1s", *flags]
    with _ready(command, folder / "prometheus.log") as url:
        yield url


@contextmanager
def alertmanager(folder, webhook=None, *, kind=None):
    """Yield the URL of a server that groups by alert name and posts to `webhook` within a second."""
    program = _program("prometheus-alertmanager", "prometheus-alertmanager", kind or usual_kind())
    folder.mkdir(parents=True, exist_ok=True)
    route = {"receiver": "bot", "group_by": ["alertname"], "group_wait": "1s", "group_interval": "1s"}
    receiver = {"name": "bot", "webhook_configs": [{"url": webhook}] if webhook else []}
    (folder / "alertmanager.yml").write_text(yaml.safe_dump({"route": route, "receivers": [receiver]}))
    command = [program, f"--config.file={folder / 'alertmanager.yml'}", f"--storage.path={folder / 'alerts'}"]
    with _ready([*command, "--cluster.listen-address="], folder / "alertmanager.log") as url:
        yield url


def post(url, body, headers=None):
    _direct.open(urllib.request.Request(url, body, headers or {}), timeout=60).close()


def flush(url):
    """VictoriaMetrics shows what it was sent only some seconds later."""
    post(f"{url}/internal/force_flush", b"")


@contextmanager
def _victoria(folder, config, history, flags):
    """With its own defaults, but for how long it keeps data. A config's rules go to a vmalert beside it."""
    flags = [flag.replace("--query.lookback-delta", "-search.maxLookback") for flag in flags]
    if foreign := [each for each in (*flags, *config) if each.startswith(("--", "remote_read"))]:
        pytest.skip(f"only Prometheus has {foreign[0]}")
    command = [_program("victoria-metrics"), f"-storageDataPath={folder / 'data'}", "-retentionPeriod=100y", *flags]
    folder.mkdir(parents=True, exist_ok=True)
    settings, ruler = config.get("global", {}), f"127.0.0.1:{free_port()}"
    if "scrape_configs" in config:
        pace = {"scrape_interval": settings.get("scrape_interval", "1m")}
        (folder / "scrape.yml").write_text(yaml.safe_dump({"global": pace, "scrape_configs": config["scrape_configs"]}))
        command.append(f"-promscrape.config={folder / 'scrape.yml'}")
    if "rule_files" in config:
        command.append(f"-vmalert.proxyURL=http://{ruler}")
    with ExitStack() as stack:
        url = stack.enter_context(_ready(command, folder / "victoria.log", "-httpListenAddr"))
        if history:
            post(f"{url}/api/v1/import/prometheus", history.encode())
            flush(url)
        if "rule_files" in config:
            managers = config.get("alerting", {}).get("alertmanagers", [])
            targets = [target for each in managers for group in each["static_configs"] for target in group["targets"]]
            command = [_program("vmalert"), f"-datasource.url={url}", f"-remoteWrite.url={url}"]
            command += [f"-evaluationInterval={settings.get('evaluation_interval', '1m')}"]
            command += [f"-rule={path}" for path in config["rule_files"]]
            command += [f"-external.label={k}={v}" for k, v in settings.get("external_labels", {}).items()]
            command += [f"-notifier.url=http://{target}" for target in targets] or ["-notifier.blackhole"]
            stack.enter_context(_ready(command, folder / "vmalert.log", "-httpListenAddr", ruler))
        yield url


def _program(name, package=None, kind=VICTORIA):
    if kind == SYSTEM:
        return need(name, name.removeprefix("prometheus-"), install=f"apt-get install {package}")
    return need(str(SID / name), install="bash tests/servers/unpack-from-sid.sh")


@contextmanager
def _ready(command, log, option="--web.listen-address", address=None):
    address = address or f"127.0.0.1:{free_port()}"
    with running([*command, f"{option}={address}"], log) as process:
        while True:
            assert process.poll() is None, log.read_text()
            try:
                _direct.open(f"http://{address}/-/ready", timeout=5).close()
                break
            except OSError:
                time.sleep(0.05)
        yield f"http://{address}"
