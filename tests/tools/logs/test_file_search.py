"""Many files, shared out among workers, and what each limit leaves out."""

import asyncio
import os
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from engine import redact
from engine.scratch import scratch_context
from tests.tools.logs.samples import T0, files, line, window, write
from tests.tools.logs.test_repeats import generated
from tools import workers
from tools.logs import file as file_module
from tools.logs import file_search
from tools.logs.search import search
from tools.logs.tally import Question, Tally, pieces_of, tally_piece


def written(path, lines, at):
    os.utime(write(path, lines), (T0 + at, T0 + at))
    return path


@pytest.fixture
def in_workers():
    with workers.for_every_job():
        yield
    workers.stop()


async def test_workers_give_what_this_process_gives(tmp_path, monkeypatch):
    monkeypatch.setattr(redact, "_known_secrets", ("accepted",))
    for seed, layout in enumerate(("text", "json", "cri", "access")):
        write(tmp_path / f"{layout}.log", generated(layout, seed, count=1500))
    write(tmp_path / "own.log", ["<cart> OOPS 04/03/2025 10:23:00 no room"])
    own = {"pattern": r"<(?P<service>\w+)> (?P<level>\w+) (?P<time>\S+ \S+) ", "time_format": "%d/%m/%Y %H:%M:%S"}
    sources = [files(tmp_path / "[tjca]*"), files(tmp_path / "own.log", name="own", formats=[own])]
    workers.stop()

    with workers.for_every_job():
        theirs = await search(sources, window(100, 300), scratch_context())
        again = await search(sources, window(100, 300), scratch_context())
    workers.stop()
    ours = await search(sources, window(100, 300), scratch_context())

    assert theirs == again
    assert "accepted" not in repr(theirs.templates)
    assert "no room" in theirs.result.detail
    assert sorted((t.service, t.level, t.count, t.before, t.example) for t in theirs.templates) == sorted(
        (t.service, t.level, t.count, t.before, t.example) for t in ours.templates
    )


def test_a_worker_imports_nothing_heavy():
    light = "tools.logs.tally, tools.logs.carried, tools.logs.journal_entries, tools.diagnosis.observe.log_watch"
    code = f"import sys, {light}; print(*{{'pydantic', 'numpy', 'asyncio', 'chardet'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "\n"


async def test_a_killed_worker_is_a_gap(tmp_path, in_workers):
    write(tmp_path / "fine.log", [line(1, "no disk", "ERROR")])
    stuck = write(tmp_path / "stuck.log", [line(at / 100, "x" * 900) for at in range(200)] * 100)
    searching = asyncio.create_task(search([files(tmp_path)], window(), scratch_context(), query="(.*x){99}y|disk"))

    def reading_it():
        return [each for each in psutil.Process().children() if str(stuck) in (f.path for f in each.open_files())]

    while not searching.done():
        with suppress(psutil.Error):
            for worker in reading_it():
                os.kill(worker.pid, signal.SIGKILL)
        await asyncio.sleep(0.01)

    found = await searching
    assert found.failures == ["files: a worker process ended with status -9"]
    assert "stuck" in found.unread
    assert "Not all was read" in found.result.text or "No logs could be read" in found.result.text


async def test_a_file_last_written_before_the_baseline_is_not_opened(tmp_path):
    written(tmp_path / "cart.log", [line(1, "fine")], at=1)
    written(tmp_path / "cart.log.1", [line(-500, "earlier")], at=-500)
    written(tmp_path / "cart.log.2", ["\0\0\7" * 99], at=-700)  # which would be refused as no text

    found = await search([files(tmp_path / "cart.log")], window(), scratch_context())

    assert (found.notes, [(t.example, t.is_new) for t in found.templates]) == ([], [("fine", True)])


async def test_2000_files_with_their_copies(tmp_path):
    for number in range(2000):
        written(tmp_path / f"s{number}.log", [line(599, "no disk", "ERROR")], at=599)
        written(tmp_path / f"s{number}.log.1", [line(-9000, "old", "ERROR")], at=-9000)
    found = await search([files(tmp_path / "*.log")], window(), scratch_context(), seconds=150)
    assert (found.notes, found.failures, len(found.templates)) == ([], [], 2000)


async def test_a_baseline_far_from_its_window_is_found_too(tmp_path, monkeypatch):
    monkeypatch.setattr(file_module, "PIECE_BYTES", 100_000)
    source = files(write(tmp_path / "cart.log", (line(at / 4, f"tick {at}") for at in range(40_000))))
    found = await search([source], window(9000, 9999), scratch_context(), baseline=window(100, 200))
    assert [(each.count, each.before) for each in found.templates] == [(3997, 401)]


async def test_past_the_limit_on_files_a_crashed_service_is_still_read(tmp_path, monkeypatch):
    monkeypatch.setattr(file_search, "MAX_FILES", 2)
    for name in "abc":
        written(tmp_path / f"{name}.log", [line(599, "fine")], at=599)
    written(tmp_path / "zebra.log", [line(50, "out of memory, and giving up", "FATAL")], at=50)

    found = await search([files(tmp_path)], window(), scratch_context(language="zh"))

    assert (found.templates[0].service, found.unread) == ("zebra", {"b", "c"})
    assert found.notes == ["files: 4 个文件中有 2 个未读取或未读完：属于 b, c"]


async def test_what_was_not_read_is_never_said_to_have_no_errors(tmp_path, monkeypatch):
    monkeypatch.setattr(file_search, "MAX_FILES", 2)
    for name in "ab":
        written(tmp_path / f"{name}.log", [line(599, "fine")], at=599)
    written(tmp_path / "a.log.1", [line(1, "no disk", "ERROR")], at=1)

    text = (await search([files(tmp_path / "*.log")], window(), scratch_context())).result.text

    assert text.startswith("Not all was read, so there may be errors.")
    assert "0 errors" not in text
    assert "a 0/" not in text


@pytest.mark.parametrize("by_copying", [True, False])
async def test_a_file_that_is_rotated_after_it_was_found_is_owned_up_to(tmp_path, by_copying):
    path = write(tmp_path / "cart.log", [line(1, "no disk", "ERROR")])
    question = Question((T0, T0 + 600), (T0 - 600, T0))
    [[piece]] = pieces_of((await files(path).find(None)).files, question)
    if not by_copying:
        path.rename(tmp_path / "cart.log.1")
    write(path, [] if by_copying else [line(2, "all is well again, and so on")])

    tally = tally_piece(Tally(question), piece)

    assert (tally.unreadable, tally.notes) == ({"cart"}, [f"cannot read {path}: {file_module.ROTATED.en}"])


async def test_with_no_time_left_it_is_an_error(tmp_path):
    found = await search([files(write(tmp_path / "a.log", [line(1, "fine")]))], window(), scratch_context(), seconds=0)
    assert (found.result.status, found.result.code) == ("error", "ERR_TIMEOUT")
