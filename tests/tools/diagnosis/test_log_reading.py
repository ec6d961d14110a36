"""When there are more logs than a diagnosis may read, it reads those that bear on the alert, and owns up."""

import math
import os
from copy import deepcopy
from itertools import pairwise

import pytest

from engine.scratch import scratch_context
from tests.tools.logs.samples import T0, files, line, window, write
from tools.diagnosis.config import DiagnosisConfig
from tools.diagnosis.inspect.registry import INSPECTORS
from tools.diagnosis.map.directory import Directory
from tools.diagnosis.map.naming import Naming
from tools.diagnosis.map.nearness import Nearness
from tools.diagnosis.observations import Observations, Spells
from tools.diagnosis.observe import log_reading, log_watch
from tools.diagnosis.observe.enquiry import Enquiry
from tools.diagnosis.observe.log_reading import LogReading
from tools.logs import file_search

OTHERS = [f"a{number}" for number in range(40)]
CHAIN = ["web", "x1", "x2", "x3"]


def log(folder, name, *errors, until=600):
    lines = [line(at, "served, took 5ms") for at in range(-600, until + 1, 10)]
    path = write(folder / f"{name}.log", [*lines, *(line(until, error, "ERROR") for error in errors)])
    os.utime(path, (T0 + until,) * 2)
    return path.stat().st_size


async def read(folder, known=(*OTHERS, "zledger"), **more):
    seen = Observations(T0 + 600, 600, "web")
    for caller, callee in pairwise(CHAIN):
        seen.map.link(caller, callee, "a metric")
    for name in known:
        seen.map.add(name)
    directory = Directory(deepcopy(seen.map), Naming(DiagnosisConfig()))
    enquiry = Enquiry(window(), window(-600, 0), directory, Nearness.to("web", seen.map), scratch_context(), **more)
    reading = LogReading(enquiry, INSPECTORS, seen, Spells())
    await reading.read([files(folder)])
    reading.settle()
    return seen


@pytest.fixture
def site(tmp_path):
    for name in (*CHAIN, *OTHERS, "zledger"):
        log(tmp_path, name, "no disk")
    return tmp_path


async def test_the_far_are_read_for_their_errors_alone(site, monkeypatch):
    monkeypatch.setattr(file_search, "WHOLE_BYTES", 3 * log(site, "web", "no disk"))

    seen = await read(site)

    assert seen.unread == {"x3", "zledger", *OTHERS}
    assert {signal.service for signal in seen.signals} == {"web", "x1", "x2"}
    assert len(seen.complaints) == 45
    assert set(seen.log_spans.values()) == {(T0 - 600, T0 + 600)}
    assert seen.gaps == [
        "files: there is too much to read in full, so only the warnings and errors of x3, a0, a1, a10, a11 and 37 more"
        " were read"
    ]
    assert not seen.blind


@pytest.mark.parametrize("error", ["zledger did not answer", "cannot reach http://zledger:8080/pay"])
@pytest.mark.parametrize("is_on_the_map", [True, False])
async def test_one_that_is_blamed_is_read_in_full_though_no_call_leads_to_it(site, monkeypatch, error, is_on_the_map):
    monkeypatch.setattr(file_search, "WHOLE_BYTES", 3 * log(site, "web", error))
    seen = await read(site, known=[*OTHERS, "zledger"] if is_on_the_map else [])
    assert "zledger" not in seen.unread
    assert "a7" in seen.unread


async def test_when_it_is_late_only_the_path_and_the_crashed_are_read(site, monkeypatch):
    monkeypatch.setattr(file_search, "LATE_SECONDS", 0)
    monkeypatch.setattr(file_search, "LATE_BYTES", 0)
    log(site, "zledger", "out of memory", until=100)

    seen = await read(site)

    assert {complaint.service for complaint in seen.complaints} == {*CHAIN, "zledger"}
    assert seen.unread == {*CHAIN[1:], *OTHERS}
    assert seen.gaps[0].startswith("files: 40 of 45 files were not read")


async def test_time_spent_before_the_search_costs_only_the_far_their_turn(site, monkeypatch):
    monkeypatch.setattr(file_search, "LATE_SECONDS", 1000)
    monkeypatch.setattr(file_search, "LATE_BYTES", 0)
    assert not (await read(site)).unread
    assert (await read(site, began=-math.inf)).unread == {"zledger", *OTHERS}


async def test_running_out_of_time_blinds_it_only_if_a_near_file_is_left(site, monkeypatch):
    monkeypatch.setattr(file_search, "monotonic", lambda: math.inf)
    assert (await read(site)).blind
    for name in CHAIN:
        (site / f"{name}.log").unlink()
    seen = await read(site)
    assert (seen.blind, seen.unread) == (False, {*OTHERS, "zledger"})


async def test_an_unread_file_that_is_nobodys_may_hold_the_lines_of_those_with_none(tmp_path, monkeypatch):
    monkeypatch.setattr(file_search, "MAX_FILES", 2)
    for name in ("web", "x1", "everything"):
        log(tmp_path, name)
    assert (await read(tmp_path)).unread == {"everything", "x2", "x3"}


async def test_one_telling_number_among_many_lines_of_a_kind_is_noticed(tmp_path):
    write(tmp_path / "web.log", [line(at, f"child {at} got signal {11 if at == 400 else 1}") for at in range(500)])
    [complaint] = (await read(tmp_path)).complaints
    assert (complaint.example, complaint.per_second) == ("child 400 got signal 11", {T0 + 400: 1})


async def test_old_chatter_cannot_crowd_out_a_new_error(tmp_path, monkeypatch):
    monkeypatch.setattr(log_watch, "MAX_KINDS_PER_SERVICE", 5)
    monkeypatch.setattr(log_reading, "MAX_COMPLAINTS_PER_COMPONENT", 3)
    chatter = [line(at, f"no {word}", level) for at, level in ((-9, "ERROR"), (5, "WARN")) for word in "ghijklmn"]
    write(tmp_path / "web.log", [*chatter, line(9, "no room", "ERROR")])

    seen = await read(tmp_path)

    assert "no room" in [complaint.example for complaint in seen.complaints]
    assert (len(seen.complaints), seen.unread) == (3, {"web"})
    assert "too many" in seen.gaps[0]


async def test_the_nearest_keep_their_complaints_when_all_have_too_many(site, monkeypatch):
    monkeypatch.setattr(log_reading, "MAX_COMPLAINTS", 4)
    assert {complaint.service for complaint in (await read(site)).complaints} == set(CHAIN)
