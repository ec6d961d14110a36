"""Runs pure functions in other processes, on every core, so that they never hold this one's interpreter.

A worker starts when there is work for it, and ends when it has had none for a while. It is a new interpreter that
imports the function's module and never the program's own, so a script needs no `__main__` guard.
"""

import asyncio
import atexit
import io
import math
import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple

from engine.language import Phrase
from engine.redact import known_secrets
from engine.result import ToolError

IDLE_SECONDS = 60
MAX_SECONDS = 300  # for a caller that sets no limit of its own
MAX_WORKERS = 16
WORTH_A_WORKER = 2_000_000  # bytes of text. Less is parsed in the time that one takes to start

_CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")

ENDED = Phrase("a worker process ended with status {status}", "工作进程以状态 {status} 退出")
CANNOT_START = Phrase("cannot start a worker process: {why}", "无法启动工作进程：{why}")

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class WorkerLost(ToolError):
    """It was killed, as for want of memory, or could not start. The next call gets a new one."""


async def run(function: Callable[[*Arguments], T], *arguments: *Arguments, size: float = math.inf) -> T:
    """Calls a module's function, whose arguments and result can be pickled. Cancelling the call kills its worker.

    `size` is the bytes of text in the whole job that the call is part of. A small job runs in a thread instead.
    """
    if size < _pool.smallest_job:
        return await asyncio.to_thread(function, *arguments)
    call = _Call(function, arguments)
    try:
        _pool.add(call)
        async with asyncio.timeout(MAX_SECONDS):
            result: T = await asyncio.wrap_future(call.outcome)
            return result
    finally:
        _pool.give_up(call)


def cores() -> int:
    """That this process may use. A container sees all of its machine's, whatever its quota."""
    allowed = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    with suppress(OSError, ValueError):  # no such file, or no quota in it
        quota, period = map(int, _CPU_QUOTA.read_text().split())
        allowed = min(allowed, math.ceil(quota / period))
    return min(allowed, MAX_WORKERS)


@contextmanager
def for_every_job() -> Iterator[None]:
    """For a server, where a storm of small jobs would hold up its answers as a large one does."""
    usual, _pool.smallest_job = _pool.smallest_job, 0
    try:
        yield
    finally:
        _pool.smallest_job = usual


@atexit.register
def stop() -> None:
    """Ends the workers now and waits for them, so that the time they used is counted as this process's children's."""
    _pool.stop()


@dataclass(eq=False)
class _Call:
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    outcome: Future[Any] = field(default_factory=Future)


class _Pool:
    """It belongs to no event loop. Each worker is tended by a thread, which sleeps while the worker works."""

    def __init__(self) -> None:
        self.smallest_job = WORTH_A_WORKER
        self._lock = threading.Lock()
        self._waiting: deque[_Call] = deque()
        self._workers: list[_Worker] = []
        self._idle: list[_Worker] = []

    def add(self, call: _Call) -> None:
        with self._lock:
            if self._idle:  # the last to be used, so that a trickle of work keeps only one alive
                self._idle.pop().assign(call)
            elif len(self._workers) < cores():
                self._workers.append(worker := _Worker(self._tend))
                worker.assign(call)
                worker.thread.start()
            else:
                self._waiting.append(call)

    def give_up(self, call: _Call) -> None:
        with self._lock:
            if call in self._waiting:
                self._waiting.remove(call)
            for worker in self._workers:
                if worker.call is call:
                    worker.abandon()

    def stop(self) -> None:
        with self._lock:
            workers, self._workers, self._idle = self._workers, [], []
            while self._waiting:
                self._waiting.pop().outcome.cancel()
            for worker in workers:
                worker.abandon()
                worker.woken.set()
        for worker in workers:
            worker.thread.join()

    def _tend(self, worker: "_Worker") -> None:
        while call := self._next_call(worker):
            if not call.outcome.set_running_or_notify_cancel():
                self._release(worker)
                continue
            try:
                result, error = worker.ask(call)
            except Exception as failure:
                result, error = None, failure
            self._release(worker)
            if error is None:
                call.outcome.set_result(result)
            else:
                call.outcome.set_exception(error)
            del call, result, error  # which may be large, and the next call a minute away
        worker.end()

    def _next_call(self, worker: "_Worker") -> _Call | None:
        worker.woken.wait(IDLE_SECONDS)
        with self._lock:
            worker.woken.clear()
            if worker.call is None and worker in self._workers:
                self._workers.remove(worker)
                self._idle.remove(worker)
            return worker.call

    def _release(self, worker: "_Worker") -> None:
        with self._lock:
            worker.call = None
            if worker not in self._workers:
                worker.woken.set()
            elif self._waiting:
                worker.assign(self._waiting.popleft())
            else:
                self._idle.append(worker)


class _Worker:
    def __init__(self, tend: Callable[["_Worker"], None]) -> None:
        self.thread = threading.Thread(target=tend, args=(self,), name="worker", daemon=True)
        self.woken = threading.Event()
        self.call: _Call | None = None
        self._is_abandoned = False
        self._process: subprocess.Popen[bytes] | None = None
        self._killed: subprocess.Popen[bytes] | None = None  # which can pass for alive a moment longer

    def assign(self, call: _Call) -> None:
        self.call, self._is_abandoned = call, False
        self.woken.set()

    def abandon(self) -> None:
        self._is_abandoned = True
        if process := self._process:
            self._killed = process
            process.kill()

    def ask(self, call: _Call) -> tuple[Any, BaseException | None]:
        pickle.dump((known_secrets(), call.function, call.arguments), request := _Yielding())
        if self._process is None or self._process is self._killed or self._process.poll() is not None:
            self.end()
            self._process = _start()
        process = self._process
        assert process.stdin
        assert process.stdout
        if self._is_abandoned:  # while it was starting
            process.kill()
        try:
            pickle.dump(request.getvalue(), process.stdin)
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.end()
            raise WorkerLost(ENDED.both(status=process.returncode), "ERR_UNAVAILABLE") from None
        outcome: tuple[Any, BaseException | None] = pickle.loads(answer)
        return outcome

    def end(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:  # which closes its pipes, and waits for it
                process.kill()


class _Yielding(io.BytesIO):
    """`pickle.dumps` keeps the interpreter's lock to its end. A `write` in Python lets other threads in every 64 KB."""

    def write(self, data: Any, /) -> int:
        return super().write(data)


def _start() -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "tools.worker_loop"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(str(Path(each).absolute()) for each in sys.path)},
            process_group=0,  # Ctrl-C is for this process to answer
        )
    except OSError as error:
        raise WorkerLost(CANNOT_START.both(why=error.strerror), "ERR_UNAVAILABLE") from None


_pool = _Pool()
