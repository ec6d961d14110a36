"""Real Prometheus and Alertmanager on loopback."""

import subprocess
import time
import urllib.request
from contextlib import contextmanager

import yaml

from tests.support import free_port, need, running


@contextmanager
def prometheus(folder, config=None, *, history=None, flags=()):
    """Yield the URL of a server with this config. `history` is OpenMetrics text to load as its past."""
    program = need("prometheus", install="apt-get install prometheus")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "prometheus.yml").write_text(yaml.safe_dump(config or {}))
    if history:
        (folder / "history.om").write_text(history)
        backfill = ["promtool", "tsdb", "create-blocks-from", "openmetrics", folder / "history.om", folder / "tsdb"]
        subprocess.run(backfill, check=True, capture_output=True)
    command = [program, f"--config.file={folder / 'prometheus.yml'}", f"--storage.tsdb.path={folder / 'tsdb'}"]
    command += ["--storage.tsdb.retention.time=100y", "--rules.alert.resend-delay=1s", *flags]
    with _ready(command, folder / "prometheus.log") as url:
        yield url


@contextmanager
def alertmanager(folder, webhook=None):
    """Yield the URL of a server that groups by alert name and posts to `webhook` within a second."""
    program = need("alertmanager", "prometheus-alertmanager", install="apt-get install prometheus-alertmanager")
    folder.mkdir(parents=True, exist_ok=True)
    route = {"receiver": "bot", "group_by": ["alertname"], "group_wait": "1s", "group_interval": "1s"}
    receiver = {"name": "bot", "webhook_configs": [{"url": webhook}] if webhook else []}
    (folder / "alertmanager.yml").write_text(yaml.safe_dump({"route": route, "receivers": [receiver]}))
    command = [program, f"--config.file={folder / 'alertmanager.yml'}", f"--storage.path={folder / 'alerts'}"]
    with _ready([*command, "--cluster.listen-address="], folder / "alertmanager.log") as url:
        yield url


@contextmanager
def _ready(command, log):
    address = f"127.0.0.1:{free_port()}"
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with running([*command, f"--web.listen-address={address}"], log) as process:
        while True:
            assert process.poll() is None, log.read_text()
            try:
                direct.open(f"http://{address}/-/ready", timeout=5).close()
                break
            except OSError:
                time.sleep(0.05)
        yield f"http://{address}"
