"""Jaeger, and the spans of a recording."""

import json
import socket
import threading
import time
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import requests

from benchmarks.lab.apps.zipkin import send
from benchmarks.lab.host import START_SECONDS, Host, LabError, Program, wait_until

PROGRAM = Path.home() / ".cache/pulseagent/servers/jaeger/bin/jaeger-all-in-one"
INSTALL = f"micromamba create -p {PROGRAM.parents[1]} -c conda-forge jaeger-all-in-one"
SPANS_URL = "http://127.0.0.1:9412/"  # where the apps send theirs
RECORDED = "spans.jsonl"

_LISTENERS = (
    *("query.http-server.", "collector.zipkin.", "admin.http.", "query.grpc-server.", "http-server."),
    *("collector.grpc-server.", "collector.http-server."),
    *(f"processor.{each}.server-" for each in ("jaeger-binary", "jaeger-compact", "zipkin-compact")),
)


class Jaeger:
    """How to start one with its spans in memory and every port on loopback, and how to reach it."""

    def __init__(self, free_ports: Iterator[int]) -> None:
        at = {listener: f"127.0.0.1:{port}" for listener, port in zip(_LISTENERS, free_ports, strict=False)}
        self.command = [str(PROGRAM), "--log-level=warn", "--collector.num-workers=1", "--collector.queue-size=1000000"]
        self.command += [f"--{listener}host-port={address}" for listener, address in at.items()]
        self.environment = {"JAEGER_DISABLED": "true"}  # or it traces itself, to a fixed port
        self.url, self._admin = f"http://{at['query.http-server.']}", f"http://{at['admin.http.']}"
        self.spans_url = f"http://{at['collector.zipkin.']}/api/v2/spans"

    def await_start(self) -> None:
        if not wait_until(lambda: self._get(self._admin), START_SECONDS, 0.05):
            raise LabError("Jaeger did not start")

    def await_span(self, trace: str, span: str) -> None:
        """It queues what it takes. With one worker, all that was sent before that span is then stored too."""
        if not wait_until(lambda: f'"{span}","operationName"' in self._get(f"{self.url}/api/traces/{trace}"), 30, 0.01):
            raise LabError(f"Jaeger has not stored the span {span}")

    @staticmethod
    def _get(url: str) -> str:
        try:
            response = requests.get(url, timeout=5)
        except requests.RequestException:
            return ""
        return response.text if response.ok else ""


def free_ports() -> Iterator[int]:
    while True:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        yield port


def start(host: Host) -> str:
    """Returns its URL. What the apps send is passed on, and is recorded with the time at which it came."""
    jaeger, recording, writing = Jaeger(iter(range(16686, 16700))), host.folder / RECORDED, threading.Lock()

    class Recorder(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            spans = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            with writing, recording.open("a") as file:
                print(json.dumps({"at": time.time(), "spans": spans}), file=file)
            send(jaeger.spans_url, spans)
            self.send_response(202)
            self.end_headers()

        def log_message(self, *_: object) -> None:
            pass

    host.run("jaeger", Program(jaeger.command, host.console("jaeger"), environment=jaeger.environment))
    jaeger.await_start()
    threading.Thread(target=ThreadingHTTPServer(("127.0.0.1", 9412), Recorder).serve_forever, daemon=True).start()
    return jaeger.url


class Playback:
    """Gives a Jaeger the spans of a recording, but none before its time: a replay sees no more than a bot could."""

    def __init__(self, folder: Path, jaeger: Jaeger) -> None:
        self._batches: list[dict[str, Any]] = list(map(json.loads, (folder / RECORDED).read_text().splitlines()))
        self.jaeger = jaeger

    def advance(self, until: float) -> None:
        if spans := [span for batch in self._batches if batch["at"] <= until for span in batch["spans"]]:
            send(self.jaeger.spans_url, spans)
            self.jaeger.await_span(spans[-1]["traceId"], spans[-1]["id"])
        self._batches = [batch for batch in self._batches if batch["at"] > until]
