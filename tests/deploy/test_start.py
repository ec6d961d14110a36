"""deploy/start.sh, with the real bot, Prometheus and Alertmanager."""

import json
import os
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.deploy.stack import answers, fetch, stack
from tests.support import eventually, free_port, running

# It shows how Grafana would be started, and nothing of what Grafana would do.
GRAFANA = """
import http.server, json, os, sys

class Health(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200 if self.path == "/api/health" else 404)
        self.end_headers()
        self.wfile.write(json.dumps({"arguments": sys.argv[1:], **os.environ}).encode())

address = os.environ["GF_SERVER_HTTP_ADDR"], int(os.environ["GF_SERVER_HTTP_PORT"])
http.server.HTTPServer(address, Health).serve_forever()
"""


@pytest.fixture
def local(tmp_path):
    with stack(tmp_path) as copy:
        yield copy


async def test_starts_each_part_once_mends_the_one_that_died_and_stops_them_all(local):
    with ThreadPoolExecutor() as pool:
        said = "".join(pool.map(lambda _: local.start(), range(2)))
    pids = local.pids()
    assert pids.keys() == {"pulseagent", "prometheus", "alertmanager"}
    assert said.count("already running") == 3
    assert "grafana       not installed" in said
    assert local.script("status").returncode == 0

    alert = {"labels": {"alertname": "Handed on"}}
    fetch(f"{local.url('ALERTMANAGER')}/api/v2/alerts", [alert])

    moved = local.script("all", PULSE_PORT=str(free_port()))
    assert (moved.returncode, local.pids()) == (1, pids)
    assert "running with other ports" in moved.stderr

    os.kill(pids["prometheus"], signal.SIGKILL)
    await eventually(lambda: local.script("status").returncode == 1)
    assert "prometheus    not running" in local.script("status").stdout
    local.start()
    assert [name for name, pid in local.pids().items() if pid != pids[name]] == ["prometheus"]

    [incident] = await eventually(lambda: fetch(f"{local.url('PULSE')}/api/incidents"), 60)
    assert incident["title"] == "Handed on"

    assert local.script("stop").stdout.count("stopped") == 3
    assert not any(answers(local.url(name)) for name in ("PULSE", "PROMETHEUS", "ALERTMANAGER"))
    again = local.script("stop")
    assert (again.returncode, again.stdout.count("not running")) == (0, 4)


def test_starts_grafana_on_the_provisioning_that_ships(local):
    home = local.root / "share/grafana"
    (home / "conf").mkdir(parents=True)
    (home / "conf/defaults.ini").touch()
    (local.programs / "grafana").write_text(f"#!{sys.executable}\n{GRAFANA}")
    (local.programs / "grafana").chmod(0o755)

    assert local.url("GRAFANA") in local.start()

    given = json.loads(fetch(f"{local.url('GRAFANA')}/api/health"))
    assert given["arguments"][:2] == ["server", "--homepath"]
    assert home.samefile(given["arguments"][2])
    assert (local.root / "deploy/grafana/provisioning").samefile(given["GF_PATHS_PROVISIONING"])
    assert (local.root / "deploy/grafana/dashboards").samefile(given["PULSEAGENT_DASHBOARDS"])
    assert given["PULSEAGENT_PROMETHEUS"] == local.url("PROMETHEUS")
    assert local.script("stop").stdout.count("stopped") == 4


def test_leaves_alone_a_process_that_was_given_an_old_id(local):
    (local.root / ".run").mkdir()
    with running(["sleep", "120"], "sleep.log") as stranger:
        (local.root / ".run/prometheus.pid").write_text(f"{stranger.pid} born-earlier 127.0.0.1:1 /-/ready\n")
        (local.root / ".run/lock").symlink_to(f"{stranger.pid} born-earlier")

        assert "prometheus    not running" in local.script("status").stdout
        assert local.script("stop").returncode == 0
        assert stranger.poll() is None
        assert local.pids() == {}


def test_names_all_that_is_missing(local):
    (local.programs / "prometheus").unlink()
    (local.programs / "prometheus-alertmanager").unlink()
    refused = local.script("all")
    assert refused.returncode == 1
    assert "apt-get install prometheus prometheus-alertmanager" in refused.stderr


def test_says_how_to_install_the_bot(local):
    (local.root / ".venv").unlink()
    assert "run: uv sync" in local.script("all").stderr


def test_starts_nothing_when_a_port_is_taken(local):
    with socket.create_server(("127.0.0.1", 0)) as other:
        refused = local.script("all", PROMETHEUS_PORT=str(other.getsockname()[1]))
    assert (refused.returncode, local.pids()) == (1, {})
    assert "Set PROMETHEUS_PORT to a free port" in refused.stderr


def test_keeps_the_sources_and_the_token_in_the_settings(local):
    (local.root / ".env").write_text(
        'PROMETHEUS_URL=http://127.0.0.1:1\r\nexport PULSE_WEBHOOK_TOKEN="a $b#c" # mine\r\n'
    )
    with socket.create_server(("127.0.0.1", 0)) as other:  # so that it goes no further than configuring
        said = local.script("all", PULSE_PORT=str(other.getsockname()[1])).stdout
    assert "PROMETHEUS_URL is yours" in said
    assert "PROMETHEUS_URL" not in (local.root / ".run/config/sources.sh").read_text()
    assert (local.root / ".run/config/webhook_token").read_text() == "a $b#c"
    assert (local.root / ".run").stat().st_mode & 0o077 == 0


def test_shows_why_the_bot_did_not_start(local):
    refused = local.script("all", AGENT_PERSONA="pirate")
    assert refused.returncode == 1
    assert "AGENT_PERSONA: must be one of" in refused.stderr


@pytest.mark.parametrize(
    ("arguments", "environment", "said"),
    [
        ([], {}, "Usage:"),
        (["all", "now"], {}, "Usage:"),
        (["all"], {"PROMETHEUS_PORT": "ninety"}, "PROMETHEUS_PORT must be a port number"),
        (["all"], {"PULSE_PORT": "0"}, "PULSE_PORT: must not be 0"),
        (["all"], {"PULSE_PORT": "eighty"}, "PULSE_PORT: "),
    ],
)
def test_wrong_usage_exits_with_2(local, arguments, environment, said):
    refused = local.script(*arguments, **environment)
    assert refused.returncode == 2
    assert said in refused.stderr
