"""The container, compose and systemd files: all that can be checked without running a container."""

import asyncio
import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import yaml

from bot.app import open_app
from bot.server import serving
from bot.settings import load_settings
from tests.support import ROOT, free_port, need

DEPLOY = ROOT / "deploy"
DOCKERFILE = (DEPLOY / "Dockerfile").read_text()


def test_the_image_is_given_all_that_the_wheel_is_built_from():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    copied = {source for line in re.findall(r"^COPY (\w.*) \S+$", DOCKERFILE, re.MULTILINE) for source in line.split()}
    assert copied >= {"pyproject.toml", project["project"]["readme"], *wheel["packages"], *wheel["force-include"]}
    assert copied == set(re.findall(r"^!(.+)", (DEPLOY / "Dockerfile.dockerignore").read_text(), re.MULTILINE))


async def test_the_health_check_passes_only_while_the_bot_serves():
    _, *arguments = json.loads(re.search(r"HEALTHCHECK.*?CMD (\[.*?\])$", DOCKERFILE, re.DOTALL | re.MULTILINE)[1])
    settings = {"PULSE_PORT": str(free_port()), "PULSE_API_TOKEN": "not-for-probes-0123456789"}

    def is_healthy():
        check = subprocess.run([sys.executable, *arguments], env=os.environ | settings, capture_output=True)
        return check.returncode == 0

    async with open_app(load_settings(settings)) as app, serving(app):
        assert await asyncio.to_thread(is_healthy)
    assert not is_healthy()


def test_compose_joins_its_parts():
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
    listening = {f"{name}:{port.rpartition(':')[2]}" for name, each in services.items() for port in each["ports"]}
    files = "prometheus/prometheus.yml", "alertmanager/alertmanager.yml", "compose-config.yaml"
    configs = "".join((DEPLOY / file).read_text() for file in files)
    assert set(re.findall(r"\b[a-z]+:\d{4}\b", configs)) == listening - {"grafana:3000"}
    assert re.findall(r"/run/secrets/(\w+)", configs) == services["alertmanager"]["secrets"]
    for each in services.values():
        assert all(port.startswith("127.0.0.1:") for port in each["ports"])
        assert all((DEPLOY / volume.partition(":")[0]).exists() for volume in each["volumes"] if volume[0] == ".")


def test_the_bot_accepts_the_config_that_compose_gives_it():
    given = {"PULSE_CONFIG": DEPLOY / "compose-config.yaml", "STACK_PROMETHEUS_LINK": "http://127.0.0.1:9090"}
    assert {source.type for source in load_settings(given).config.sources.values()} == {"prometheus", "alertmanager"}


def test_systemd_finds_no_fault_in_the_unit():
    analyze = need("systemd-analyze", install="apt-get install systemd")
    unit = Path("pulseagent.service").absolute()
    unit.write_text((DEPLOY / "systemd" / unit.name).read_text().replace("=/opt/pulseagent/", f"={sys.prefix}/"))
    verified = subprocess.run([analyze, "verify", unit], capture_output=True, text=True)
    assert verified.returncode == 0, verified.stderr
    assert unit.name not in verified.stderr  # a misspelt setting is only a warning


def test_shellcheck_finds_no_fault_in_the_scripts():
    shellcheck = need("shellcheck", install="apt-get install shellcheck")
    checked = subprocess.run([shellcheck, "-x", *DEPLOY.rglob("*.sh")], cwd=ROOT, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout
