"""Site one's habits: logs in plain text, and /metrics on the app's own port."""

import logging
import time

from flask import Flask, Response, g, request
from prometheus_client import CONTENT_TYPE_LATEST, Counter, Gauge, Histogram, Info, generate_latest
from runtime import VERSION

REQUESTS = Counter("http_requests", "Requests answered", ["method", "handler", "status"])
DURATION = Histogram("http_request_duration_seconds", "Time to answer", ["method", "handler"])
IN_FLIGHT = Gauge("http_requests_in_progress", "Requests being answered")


def make_app(name: str) -> Flask:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s [%(name)s] %(message)s")
    Info(f"{name}_build", "What is running").info({"version": VERSION})
    app = Flask(name)
    app.logger.info("Starting %s %s", name, VERSION)
    app.add_url_rule("/metrics", "metrics", lambda: Response(generate_latest(), content_type=CONTENT_TYPE_LATEST))

    @app.before_request
    def begin() -> None:
        if request.endpoint != "metrics":
            g.began = time.monotonic()
            IN_FLIGHT.inc()

    @app.after_request
    def count(response: Response) -> Response:
        if "began" in g:
            seconds, handler = time.monotonic() - g.began, str(request.url_rule)
            IN_FLIGHT.dec()
            REQUESTS.labels(request.method, handler, response.status_code).inc()
            DURATION.labels(request.method, handler).observe(seconds)
            app.logger.info("%s %s %d %.0fms", request.method, request.path, response.status_code, seconds * 1000)
        return response

    return app
