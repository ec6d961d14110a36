"""A copy of deploy/ in a folder of its own, driven as a person would drive it."""

import json
import shutil
import subprocess
import sys
import urllib.parse
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support import ROOT, free_port, need

# The scripts get these and no others, so a Grafana or a new dependency on this machine changes nothing.
BASICS = "bash cat chmod cut diff dirname env ln mkdir mv nohup readlink rm sed sleep tail tr"
PACKAGES = {"curl": "curl", "ps": "procps", "prometheus": "prometheus"}
PORTS = ("PULSE_PORT", "PROMETHEUS_PORT", "ALERTMANAGER_PORT", "GRAFANA_PORT")


@dataclass(frozen=True)
class Stack:
    root: Path
    environment: dict

    @property
    def programs(self):
        return self.root / "bin"

    def url(self, name):
        return f"http://127.0.0.1:{self.environment[f'{name}_PORT']}"

    def script(self, *arguments, **environment):
        command = [self.root / "deploy/start.sh", *arguments]
        return subprocess.run(command, env=self.environment | environment, capture_output=True, text=True, timeout=150)

    def start(self):
        started = self.script("all")
        assert started.returncode == 0, started.stderr
        return started.stdout

    def pids(self):
        return {record.stem: int(record.read_text().split()[0]) for record in self.root.glob(".run/*.pid")}

    def query(self, expression):
        asked = urllib.parse.urlencode({"query": expression})
        return fetch(f"{self.url('PROMETHEUS')}/api/v1/query?{asked}")["data"]["result"]


@contextmanager
def stack(folder, **settings):
    """Nothing runs until `start`. Whatever does is stopped on the way out."""
    root = folder / "a checkout"
    shutil.copytree(ROOT / "deploy", root / "deploy")
    (root / ".venv").symlink_to(sys.prefix)
    (root / ".env").write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
    ports = {name: str(free_port()) for name in PORTS}
    environment = {"PATH": str(root / "bin"), "HOME": str(root), "PYTHONPATH": str(ROOT)}
    copy = Stack(root, environment | {"PULSE_DATA_DIR": str(root / "data")} | ports)
    copy.programs.mkdir()
    for name, package in (dict.fromkeys(BASICS.split(), "coreutils") | PACKAGES).items():
        (copy.programs / name).symlink_to(need(name, install=f"apt-get install {package}"))
    alertmanager = need("alertmanager", "prometheus-alertmanager", install="apt-get install prometheus-alertmanager")
    (copy.programs / "prometheus-alertmanager").symlink_to(alertmanager)
    try:
        yield copy
    finally:
        copy.script("stop")


def fetch(url, body=None, token=None):
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    request = urllib.request.Request(url, body and json.dumps(body).encode(), headers)
    with urllib.request.urlopen(request, timeout=60) as reply:
        return json.load(reply) if reply.headers.get_content_type() == "application/json" else reply.read().decode()


def answers(url):
    try:
        fetch(url)
    except OSError:
        return False
    return True
