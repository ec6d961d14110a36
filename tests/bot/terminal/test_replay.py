"""`pulseagent export` and `pulseagent replay`."""

import gzip
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.triage.replay.writing import MAX_BYTES
from tests.bot.harness import alert, running_bot, write_outage
from tests.bot.replay.files import FIXTURES, fixture
from tests.support import ROOT

GOOD = (FIXTURES / "redis-down.json").read_bytes()
SEATS = """
from pulseagent.api import Fault, inspector

@inspector(gauges=["licence_seats_free"])
def seats(service, metrics):
    for free in metrics["licence_seats_free"]:
        if free.last == 0:
            yield Fault("resource.pool", f"{service} has no seat left.", since=free.since(lambda value: value == 0))
"""
EVERY_FILE = """
import asyncio, pathlib, sys, time_machine
from bot.terminal.replay import replay_path
with time_machine.travel(float(sys.argv[1])):
    for path in sorted(pathlib.Path(sys.argv[2]).glob("*.json")):
        for as_json in (True, False):
            asyncio.run(replay_path(path, as_json=as_json))
"""


def changed(**fields):
    document = json.loads(GOOD)
    return json.dumps(document | {"observations": document["observations"] | fields.pop("seen", {})} | fields).encode()


def test_an_incident_goes_from_the_store_to_a_file_to_the_same_report(pulseagent, beside):
    assert "There is no store at" in pulseagent("export", 1, "-o", "out.json").err
    write_outage()

    class Outage:
        async def __aenter__(self):
            async with running_bot() as bot:
                await bot.post(alert(service="storefront"))
                return (await bot.incident()).report

        async def __aexit__(self, *error):
            pass

    report = beside(Outage()).model_dump(mode="json", exclude={"footnote"})
    for name in ("out.json", "out.json.gz"):
        assert "Names and addresses are real" in pulseagent("export", 1, "-o", name).err
    assert "storefront" not in json.dumps(pulseagent("export", 1, "-o", "-", "--replace-names").json)
    for arguments, why in (((2, "-o", "x"), "no incident 2"), ((1, "-o", "no/x"), "no/x cannot be written")):
        ran = pulseagent("export", *arguments)
        assert (ran.status, why in ran.err) == (1, True)

    shutil.rmtree("logs")
    shutil.rmtree("data")
    Path("pulseagent.yaml").write_text("sources: [not settings")
    for name in ("out.json", "out.json.gz"):
        assert pulseagent("replay", name, "--json").json.items() >= report.items()
    assert "A pool of payments has run dry" in pulseagent("replay", "out.json").out
    assert not Path("data").exists()


def test_a_replay_is_the_same_bytes_whatever_the_clock_the_zone_and_the_hash_seed():
    runs = [
        subprocess.Popen(
            [sys.executable, "-c", EVERY_FILE, now, FIXTURES],
            env=os.environ
            | {"PYTHONHASHSEED": seed, "TZ": zone, "PYTHONIOENCODING": encoding, "PYTHONPATH": str(ROOT)},
            stdout=subprocess.PIPE,
        )
        for seed, zone, now, encoding in (("1", "UTC", "1e9", "utf-8"), ("2", "Asia/Kathmandu", "4e9", "ascii"))
    ]
    one, other = (each.communicate()[0] for each in runs)
    assert one == other
    assert one.count(b'"written_by": "evidence"') == 4


def test_our_own_incidents_get_their_expected_answers_with_their_plugin(pulseagent):
    ran = pulseagent("replay", FIXTURES)
    assert ran.status == 1
    assert "DIFFERS  no-seats.json: shop (code.errors); the vote says shop (resource.pool)" in ran.out
    Path("seats.py").write_text(SEATS)
    Path("pulseagent.yaml").write_text("plugins: [seats.py]")
    ran = pulseagent("replay", FIXTURES)
    assert (ran.status, ran.out.splitlines()[-1]) == (0, "4 of 4 as expected."), ran.out
    assert pulseagent("replay", FIXTURES / "no-seats.json", "--json").json["summary"].startswith("shop has no seat")


def test_a_suite_fails_on_a_correction_that_is_not_met_and_on_a_file_that_it_cannot_read(pulseagent):
    Path("suite/more").mkdir(parents=True)
    assert "holds no .json" in pulseagent("replay", "suite").err
    document = fixture("dry-pool")
    document["votes"][0] |= {"feedback": "wrong", "correction": "storefront did it"}
    Path("suite/a.json").write_text(json.dumps(document))
    Path("suite/b.json").write_bytes(GOOD[:500])
    Path("suite/more/c.json.gz").write_bytes(gzip.compress(GOOD))
    ran = pulseagent("replay", "suite", "--json")
    assert ran.status == 1
    agreed = {each["file"]: each["agrees"] for each in ran.json["files"]}
    assert agreed == {"a.json": False, "b.json": False, "more/c.json.gz": True}
    assert "a.json: payments (resource.pool); the correction says storefront" in ran.err
    assert "REFUSED  b.json: it is damaged" in ran.err


@pytest.mark.parametrize(
    "content",
    [b"\xef\xbb\xbf" + GOOD, GOOD.replace(b"\n", b"\r\n"), GOOD.decode().encode("utf-16"), changed(later_field=1)],
    ids=["bom", "crlf", "utf-16", "one-line"],
)
def test_a_file_as_people_save_it_gives_the_same_report(pulseagent, content):
    Path("saved.json").write_bytes(content)
    assert pulseagent("replay", "saved.json", "--json") == pulseagent("replay", FIXTURES / "redis-down.json", "--json")


REFUSALS = {
    "missing.json": (lambda: None, "cannot be read: No such file"),
    "empty.json": (lambda: b"", "damaged, or is not JSON"),
    "cut.json": (lambda: GOOD[:-100], "damaged, or is not JSON"),
    "cut.json.gz": (lambda: gzip.compress(GOOD)[:-100], "damaged, or is not gzip"),
    "packed.json": (lambda: gzip.compress(GOOD), "its name must end in .gz"),
    "webhook.json": (lambda: b'{"version": "4", "alerts": []}', "not an incident that `pulseagent export` wrote"),
    "newer.json": (lambda: changed(version=2, observations=7), "version 2, and this PulseAgent reads up to 1"),
    "unversioned.json": (lambda: changed(version="1"), "damaged: version"),
    "large.json": (lambda: GOOD + b" " * MAX_BYTES, "more than 20 MB"),
    "bomb.json.gz": (lambda: gzip.compress(b" " * 10**7) * 1000, "more than 20 MB"),
    "deep.json": (lambda: b"[" * 100_000, "deeper ones"),
    "lists.json": (lambda: b"[" + b"[]," * 5_000_000 + b"0]", "more lists"),
    "wrong.json": (lambda: changed(seen={"signals": [1] * 500_000}), "damaged: observations.signals.0"),
    "zoneless.json": (lambda: changed(at="2026-03-02T03:15:00"), "damaged: at: should have timezone"),
    "milliseconds.json": (lambda: changed(seen={"at": 1772421300000}), "damaged: observations.at"),
    "endless.json": (lambda: changed(seen={"symptom": [[0, 1]]}), "far from the incident's time"),
    "ancient.json": (lambda: changed(seen={"log_spans": {"shop": [0, 1]}}), "a log line, is far from"),
    "stepless.json": (lambda: changed(seen={"lead": 1e12}), "`lead` and `step` should be"),
    "senseless.json": (
        lambda: changed(
            seen={"at": -62135614800, "symptom": [], "log_spans": {}, "complaints": []}, at="0001-01-01T00:00:00+05:00"
        ),
        "probably damaged",
    ),
}


@pytest.mark.parametrize("name", REFUSALS)
def test_a_bad_file_is_refused_in_one_line_that_names_the_cause(pulseagent, name):
    make, why = REFUSALS[name]
    if (content := make()) is not None:
        Path(name).write_bytes(content)
    ran = pulseagent("replay", name, "--json")
    assert (ran.status, ran.out, ran.err.count("\n")) == (1, "", 1)
    assert ran.err.startswith(f"pulseagent: {name}: ")
    assert why in ran.err
