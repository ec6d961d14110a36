"""Plugins' inspectors and log sources, from the config file to the report, with a real Prometheus."""

import json
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from bot.settings import SettingsError, load_settings
from bot.toolbox.toolbox import open_toolbox
from engine.scratch import scratch_context
from tests.support import call_tool, eventually
from tests.tools.diagnosis.history import ALERTED
from tests.tools.diagnosis.scenes import FAULT, Scenes
from tests.tools.plugins.manual import write_examples

SEATS = "shop has no licence seat left, and refuses 8 sessions a second."
HEAD = """import itertools, sys, threading, time
from datetime import datetime
from pulseagent.api import *
released = threading.Event()
"""
scenes = Scenes()


def licences(scene, free, **after):
    scene.app("shop", 8000, **after)
    labels = {"job": "shop", "instance": "10.0.0.1:8000"}
    scene.gauge("licence_seats_free", labels, 12, free)
    scene.counter("licence_refusals_total", labels, 0, 0 if free else 8, noise=0)


@scenes()
def no_seats(scene):
    licences(scene, 0, failing=0.4)


@scenes()
def seats_to_spare(scene):
    licences(scene, 12, failing=0.4)


@scenes()
def alert_on_its_metric(scene):
    licences(scene, 0)
    scene.alert("LicenceTrouble", 'licence_seats_free{{env="{env}"}} < 1', job="shop")


@pytest.fixture(scope="module")
def prometheus(tmp_path_factory):
    with scenes.served(tmp_path_factory.mktemp("prometheus")) as url:
        yield url


@pytest.fixture(autouse=True)
def manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_examples(tmp_path)
    at = ALERTED.timestamp()
    rows = [(at + second, "shop", "info", "served") for second in range(-1200, 0, 10)]
    rows += [(at + second, "shop", "ERROR", "session refused, password=hunter2hunter2") for second in range(FAULT, 1)]
    with closing(sqlite3.connect("audit.db")) as database, database:
        database.execute("CREATE TABLE logs (at, service, level, message)")
        database.executemany("INSERT INTO logs VALUES (?, ?, ?, ?)", rows)


@pytest.fixture
async def plugin():
    """Adds a file to the manual's, and at the end lets go of any thread that waits in it."""

    def add(code, source=""):
        Path("mine.py").write_text(HEAD + code)
        config = Path("pulseagent.yaml")
        config.write_text(config.read_text().replace("plugins: [", "plugins: [mine.py, ") + source)

    yield add
    for name, module in list(sys.modules.items()):
        if name.startswith("pulseagent_plugin_") and hasattr(module, "released"):
            module.released.set()
    await eventually(lambda: not plugin_threads())


def plugin_threads():
    return [thread for thread in threading.enumerate() if thread.name == "plugin"]


def inspecting(body):
    return f'@inspector(gauges=["licence_seats_free"])\ndef mine(service, metrics):\n    {body}\n'


def reading(body):
    return f'@log_source("mine")\ndef mine(query):\n    {body}\n', "  other: {type: mine}\n"


async def diagnose(prometheus, scene="no_seats", times=1):
    async with open_toolbox(load_settings({"PROMETHEUS_URL": prometheus})) as toolbox:
        for _ in range(times):
            diagnosis = await toolbox.analyst.diagnoser.diagnose(scenes[scene][0].symptom, scratch_context())
    return diagnosis


def test_the_manuals_fault_is_the_first_line_of_the_report(prometheus, monkeypatch):
    symptom = scenes["no_seats"][0].symptom
    alert = {"status": "firing", "labels": symptom.labels, "startsAt": ALERTED.isoformat()}
    Path("alert.json").write_text(json.dumps({"alerts": [alert | {"generatorURL": symptom.generator_url}]}))
    monkeypatch.setenv("PROMETHEUS_URL", prometheus)
    out = subprocess.check_output([Path(sys.executable).with_name("pulseagent"), "triage", "alert.json", "--json"])
    report = json.loads(out)
    assert report["summary"].startswith(SEATS)
    assert report["suspects"][0]["fault"] == {"kind": "resource.pool", "summary": SEATS}
    assert report["next_steps"][0] == "End idle sessions with `licence reap`."
    assert report["not_checked"] == []
    cited = [each for each in report["evidence"] if each["id"] in report["suspects"][0]["evidence"]]
    assert any("licence_seats_free" in each["query"] for each in cited)
    assert b"session refused" in out
    assert b"hunter2" not in out


async def test_it_explains_an_alert_on_its_own_metric_and_is_silent_when_all_is_well(prometheus):
    diagnosis = await diagnose(prometheus, "alert_on_its_metric")
    assert diagnosis.headline.startswith(SEATS)
    assert diagnosis.onset.timestamp() == pytest.approx(ALERTED.timestamp() + FAULT, abs=20)
    assert "licence" not in (await diagnose(prometheus, "seats_to_spare")).headline


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("raise KeyError('password=hunter2hunter2')", "KeyError"),
        ("sys.exit('gone')", "SystemExit: gone"),
        ("released.wait()", "not finished within 2 s"),
        ("return itertools.repeat(Fault('resource.disk', 'Full.'))", "it gave more than 20 faults"),
        ("return ['Full.']", "it gave a str, and not a Fault"),
        (
            "yield Fault('resource.dsk', 'Full.')",
            "there is no kind of fault resource.dsk. The nearest is resource.disk",
        ),
        ("yield Fault('resource.disk', ' ')", "a fault's summary must be a sentence"),
        ("yield Fault('resource.disk', 'Full.', since=1e30)", "a fault's `since` must be a past time"),
        ("metrics['licence_seats_free'][0].labels.clear(); 1 / 0", "ZeroDivisionError"),
    ],
)
async def test_a_bad_inspector_costs_only_itself(prometheus, plugin, body, said):
    plugin(inspecting(body))
    diagnosis = await diagnose(prometheus)
    assert diagnosis.headline.startswith(SEATS)
    [gap] = diagnosis.not_checked
    assert gap.startswith(f"inspector mine: {said}")
    assert "hunter2" not in gap


async def test_an_inspector_that_hangs_is_not_begun_again(prometheus, plugin):
    plugin(inspecting("released.wait()"))
    diagnosis = await diagnose(prometheus, times=2)
    assert diagnosis.not_checked == ["inspector mine: an earlier call has still not returned"]
    assert len(plugin_threads()) == 1


async def test_a_faults_text_is_redacted_bounded_and_one_line(prometheus, plugin):
    text = "'Full {name}\\n# of password=hunter2hunter2 ' + 'x ' * 5000"
    plugin(inspecting(f"yield Fault('resource.disk', {text}, [{text}] * 50)"))
    diagnosis = await diagnose(prometheus)
    assert diagnosis.headline.startswith("Full {name} # of password=")
    assert len(diagnosis.steps) == 5
    assert all(len(each) <= 300 for each in (diagnosis.suspects[0].fault.summary, *diagnosis.steps))
    assert "hunter2" not in repr(diagnosis)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("raise ToolError('token=hunter2hunter2 was refused')", "token="),
        ("sys.exit('gone')", "SystemExit: gone"),
        ("released.wait()", "not finished within 10 s"),
        ("return itertools.repeat(LogLine(query.end, 'noise', 'tick'))", "only its first 100,000 lines were read"),
        ("return itertools.repeat(LogLine(query.end, 'noise', 'x ' * 5000))", "only its first 2,000 lines were read"),
        ("yield 'tick'", "it gave a str, and not a LogLine"),
        ("yield LogLine(datetime.now(), 'noise', 'tick')", "a line's time must be a datetime with a zone"),
    ],
)
async def test_a_bad_log_source_costs_only_itself(prometheus, plugin, body, said):
    plugin(*reading(body))
    diagnosis = await diagnose(prometheus)
    assert diagnosis.headline.startswith(SEATS)
    assert [service for service, _ in diagnosis.new_errors] == ["shop"]
    [gap] = diagnosis.not_checked
    assert gap.startswith(f"other: {said}")
    assert "hunter2" not in gap


async def test_the_manuals_source_is_searched_and_checked():
    async with open_toolbox(load_settings()) as toolbox:
        tools, [source] = toolbox.executor.tools(), toolbox.sources.all
        found = await call_tool(tools, "search_logs", end=ALERTED.isoformat(), query="refused")
        assert "session refused" in found.text
        assert "hunter2" not in found.text
        missed = await call_tool(tools, "search_logs", end=ALERTED.isoformat(), service="shoop")
        assert "no service is named shoop; the nearest are shop" in missed.text
        assert [check.state for check in await source.check()] == ["ok"]
        Path("audit.db").unlink()
        [check] = await source.check()
        assert (check.state, check.detail) == ("failed", "OperationalError: unable to open database file")


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ("{type: sqlite}", r"sources\.more\.path: is missing"),
        ("{type: sqlite, path: a, timout: 1}", r"sources\.more\.timout: there is no such key"),
        ("{type: sqlite, path: a, timeout: soon}", r"sources\.more\.timeout: should be a valid number"),
        ("{type: sqlit}", r"sources\.more: its type must be one of 'prometheus', .*'sqlite'"),
        ("{path: a}", r"sources\.more: needs a type"),
    ],
)
def test_a_wrong_entry_is_named(entry, said):
    with Path("pulseagent.yaml").open("a") as config:
        config.write(f"  more: {entry}\n")
    with pytest.raises(SettingsError, match=rf"^pulseagent\.yaml: {said}"):
        load_settings()


async def test_a_file_runs_once_though_the_settings_need_it_too(plugin, capsys):
    code, source = reading("return []")
    plugin(f"print('loaded')\n{code}", source)
    async with open_toolbox(load_settings()):
        assert capsys.readouterr().out.count("loaded") == 1
