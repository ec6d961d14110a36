"""The configuration of Prometheus, Alertmanager and Grafana, checked by their own tools where they have any."""

import json
import re
import subprocess

import pytest
import yaml

from tests.support import ROOT, need

DEPLOY = ROOT / "deploy"


@pytest.mark.parametrize(
    ("tool", "package", "command", "file"),
    [
        ("promtool", "prometheus", "test rules", "prometheus/rules.test.yml"),
        ("promtool", "prometheus", "check config", "prometheus/prometheus.yml"),
        ("amtool", "prometheus-alertmanager", "check-config", "alertmanager/alertmanager.yml"),
    ],
)
def test_passes_its_own_tool(tool, package, command, file):
    program = need(tool, install=f"apt-get install {package}")
    checked = subprocess.run([program, *command.split(), DEPLOY / file], capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout + checked.stderr


def test_every_rule_is_shown_to_fire():
    [group] = yaml.safe_load((DEPLOY / "prometheus/rules.yml").read_text())["groups"]
    tests = yaml.safe_load((DEPLOY / "prometheus/rules.test.yml").read_text())["tests"]
    fired = {case["alertname"] for test in tests for case in test.get("alert_rule_test", []) if "exp_alerts" in case}
    assert fired == {rule["alert"] for rule in group["rules"]}


def test_both_ways_of_running_grafana_fill_in_its_provisioning():
    provisioning = "".join(file.read_text() for file in DEPLOY.glob("grafana/provisioning/*/*.yml"))
    variables = set(re.findall(r"\$(\w+)", provisioning))
    assert variables
    for launcher in ("start.sh", "compose.yaml"):
        assert variables <= set(re.findall(r"(\w+)[=:]", (DEPLOY / launcher).read_text()))


def test_no_panel_covers_another():
    panels = json.loads((DEPLOY / "grafana/dashboards/pulseagent.json").read_text())["panels"]
    places = [panel["gridPos"] for panel in panels]
    cells = [(at["x"] + x, at["y"] + y) for at in places for x in range(at["w"]) for y in range(at["h"])]
    assert len(cells) == len(set(cells))
    assert len({panel["id"] for panel in panels}) == len(panels)
