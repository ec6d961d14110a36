"""The lab's own receiver of Alertmanager's webhooks."""

import json
import threading
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

URL = "http://127.0.0.1:9099/"


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def receive() -> list[dict[str, Any]]:
    """A list to which each webhook is added, with the time that it arrived."""
    webhooks: list[dict[str, Any]] = []

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            webhooks.append({"at": now(), "body": json.loads(self.rfile.read(int(self.headers["Content-Length"])))})
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_: object) -> None:
            pass

    threading.Thread(target=ThreadingHTTPServer(("127.0.0.1", 9099), Receiver).serve_forever, daemon=True).start()
    return webhooks


def firing(webhooks: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [webhook for webhook in webhooks if webhook["body"]["status"] == "firing"]


def alert_names(webhooks: list[dict[str, Any]]) -> list[str]:
    return list(dict.fromkeys(webhook["body"]["commonLabels"]["alertname"] for webhook in firing(webhooks)))
