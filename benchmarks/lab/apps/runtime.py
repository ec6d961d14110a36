"""How every app in the lab starts, serves and stops."""

import json
import os
import random
import signal
import socket
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import waitress
from prometheus_client import Gauge

VERSION = os.environ["VERSION"]


def flag(name: str, usual: float = 0) -> float:
    try:
        return json.loads(Path(os.environ["FLAGS"]).read_text()).get(name, usual)
    except FileNotFoundError:
        return usual


def work(seconds: float) -> None:
    """The app's own share of a request. It sleeps, so that a busy machine changes little."""
    time.sleep(seconds * random.uniform(0.7, 1.3) + flag("extra_seconds"))
    if random.random() < flag("stall_share"):
        time.sleep(flag("stall_seconds"))
    until = time.thread_time() + flag("cpu_seconds")
    while time.thread_time() < until:
        sum(range(1000))


def listen(app: Callable[..., Any], host: str, port: int, threads: int = 48) -> None:
    listener = socket.create_server((host, port), reuse_port=True)  # old and new overlap in a deploy
    server = waitress.create_server(app, sockets=[listener], threads=threads, connection_limit=500)
    threading.Thread(target=server.run, daemon=True).start()


def run(in_flight: Gauge, chore: Callable[[], object] = lambda: None, every: float = 1) -> None:
    """Do `chore` until told to stop, and then let the requests that are under way finish."""

    def stop(*_: object) -> None:
        deadline = time.monotonic() + 3
        while in_flight.collect()[0].samples[0].value and time.monotonic() < deadline:
            time.sleep(0.005)
        os._exit(0)

    signal.signal(signal.SIGTERM, stop)
    Path(os.environ["PID_FILE"]).write_text(str(os.getpid()))
    while True:
        time.sleep(every)
        chore()
