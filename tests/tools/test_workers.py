import asyncio
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from engine import redact
from tools import workers

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def no_workers_left():
    workers.stop()
    yield
    workers.stop()


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.02)


async def spinning(tmp_path):
    """A call that never ends, once it has begun, and its worker's id."""
    path = tmp_path / "pid"
    call = asyncio.create_task(workers.run(exec, spin(path), {}))
    await until(lambda: path.exists() and path.read_text())
    return call, int(path.read_text())


def spin(path):
    return f"import os, pathlib; pathlib.Path({str(path)!r}).write_text(str(os.getpid()))\nwhile True: pass"


async def test_a_small_job_stays_here_except_in_a_server():
    assert await workers.run(os.getpid, size=1000) == os.getpid()
    with workers.for_every_job():
        assert await workers.run(os.getpid, size=1000) != os.getpid()


async def test_a_burst_uses_every_core_and_a_trickle_one():
    assert len({await workers.run(os.getpid) for _ in range(5)}) == 1
    pause = "__import__('time').sleep(0.1) or __import__('os').getpid()"
    pids = await asyncio.gather(*(workers.run(eval, pause, {}) for _ in range(3 * workers.cores())))
    assert len(set(pids)) == workers.cores()


@pytest.mark.parametrize(("quota", "most"), [("50000 100000", 1), ("max 100000", workers.MAX_WORKERS)])
def test_a_containers_quota_limits_the_workers(tmp_path, monkeypatch, quota, most):
    (tmp_path / "cpu.max").write_text(quota)
    monkeypatch.setattr(workers, "_CPU_QUOTA", tmp_path / "cpu.max")
    assert workers.cores() == min(most, len(os.sched_getaffinity(0)))


async def test_an_error_comes_back_as_it_was_raised_and_a_print_spoils_nothing():
    with pytest.raises(ValueError, match="invalid literal"):
        await workers.run(int, "tea")
    assert await workers.run(print, "stray") is None
    assert await workers.run(int, "7") == 7


async def test_a_worker_hides_the_secrets_that_this_process_knows(monkeypatch):
    monkeypatch.setattr(redact, "_known_secrets", ())
    await workers.run(os.getpid)
    redact.hide("correct horse")
    assert await workers.run(redact.redact, "a correct horse") == "a [redacted]"


async def test_cancelling_a_call_kills_its_worker(tmp_path):
    call, pid = await spinning(tmp_path)
    call.cancel()
    await until(lambda: is_gone(pid))
    assert await workers.run(abs, -1) == 1


async def test_a_killed_worker_is_an_error_and_is_replaced(tmp_path):
    call, pid = await spinning(tmp_path)
    os.kill(pid, signal.SIGKILL)
    with pytest.raises(workers.WorkerLost, match="status -9"):
        await call
    os.kill(idle := await workers.run(os.getpid), signal.SIGKILL)
    await until(lambda: is_gone(idle) and psutil.Process(idle).num_threads() == 1)
    assert await workers.run(abs, -1) == 1


async def test_an_idle_worker_ends(monkeypatch):
    monkeypatch.setattr(workers, "IDLE_SECONDS", 0.05)
    pid = await workers.run(os.getpid)
    await until(lambda: not psutil.pid_exists(pid))
    assert await workers.run(abs, -1) == 1


async def test_calls_given_up_at_any_moment_cost_the_others_nothing():
    async def impatient(seconds):
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(workers.run(time.sleep, 60), seconds)

    calls = [call for n in range(8) for call in (impatient(n / 100), workers.run(abs, -n))]
    assert (await asyncio.gather(*calls))[1::2] == list(range(8))


async def test_a_script_needs_no_guard_and_its_busy_worker_dies_with_it(tmp_path):
    path, script = tmp_path / "pid", tmp_path / "script.py"
    script.write_text(
        "import asyncio\nfrom tools import workers\nprint('begun', flush=True)\n"
        f"asyncio.run(workers.run(exec, {spin(path)!r}, {{}}))"
    )
    parent = subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, env={"PYTHONPATH": str(ROOT)})
    try:
        await until(lambda: path.exists() and path.read_text())
    finally:
        parent.kill()
    await until(lambda: is_gone(int(path.read_text())))
    assert parent.communicate()[0] == b"begun\n"
