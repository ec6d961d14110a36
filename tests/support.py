"""Small things that tests in every folder need."""

import asyncio
import inspect
import itertools
import json
import os
import random
import shutil
import socket
import subprocess
import time
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

import pytest
from aiohttp import web

from engine.executor import Executor
from engine.messages import ToolCall
from engine.scratch import scratch_context

ROOT = Path(__file__).parent.parent


def shared_data(*parts):
    """A path in the optional sample collection beside the checkout."""
    path = ROOT.parent.joinpath("shared", "data", *parts)
    if not path.exists():
        pytest.skip(f"the sample data {'/'.join(parts)} is not beside this checkout")
    return path


def need(*programs, install):
    """The first of these programs that is installed. Without one the test skips, except in CI."""
    if found := next(filter(None, map(shutil.which, programs)), None):
        return found
    return missing(programs[0], install=install)


def missing(what, *, install):
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    return stop(f"{what} is missing: {install}")


def _own_ports():
    """Below those that the system hands out, and apart for each worker, so that none is taken before it is used."""
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    ports = range(20000 + worker, 32000, int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1")))
    return itertools.cycle(random.Random().sample(ports, len(ports)))  # two runs at once go different ways


_PORTS = _own_ports()


def free_port():
    for port in itertools.islice(_PORTS, 100):
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port
    return pytest.fail("no port is free")


@contextmanager
def running(command, log, **options):
    """A child process whose output goes to the file `log`, ended on the way out."""
    with Path(log).open("ab") as output:
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=output, **options)
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(15)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


@asynccontextmanager
async def serving(app, host="127.0.0.1", port=0):
    """Serve an aiohttp application on loopback, and yield its URL."""
    runner = web.AppRunner(app, shutdown_timeout=0.1, handler_cancellation=True)
    await runner.setup()
    await web.TCPSite(runner, host, port).start()
    try:
        yield f"http://{host}:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()


async def eventually(probe, seconds=30):
    """Wait until `probe`, plain or async, returns something true, and return that."""
    deadline = time.monotonic() + seconds
    while True:
        found = probe()
        if found := await found if inspect.isawaitable(found) else found:
            return found
        if time.monotonic() > deadline:
            pytest.fail(f"still not true after {seconds} s: {inspect.getsource(probe).strip()}")
        await asyncio.sleep(0.05)


def is_within(sent, kept):
    """Whether JSON came through whole: fields may be added, but none dropped or changed."""
    if isinstance(sent, dict):
        return all(key in kept and is_within(value, kept[key]) for key, value in sent.items())
    if isinstance(sent, list):
        return len(sent) == len(kept) and all(map(is_within, sent, kept))
    return sent == kept


async def call_tool(tools, name, context=None, /, **arguments):
    """Call a tool as the model would, and return its evidence."""
    call = ToolCall("call-1", name, json.dumps(arguments))
    return await Executor(lambda: tools).call(call, context or scratch_context(asker="tester"))
