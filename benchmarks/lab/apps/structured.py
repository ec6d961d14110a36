"""Site two's habits: logs in JSON or logfmt, OpenTelemetry's metric names, and a port of its own for them."""

import logging
import os
import resource
import time

import structlog
from flask import Flask, Response, g, request
from opentelemetry.trace import StatusCode, get_current_span
from prometheus_client import Gauge, Histogram, Info, disable_created_metrics, make_wsgi_app
from runtime import VERSION, flag, listen
from tracing import record_spans, traced, tracer
from werkzeug.exceptions import HTTPException

HOST = os.environ["HOST"]
JSON = structlog.processors.JSONRenderer()
LOGFMT = structlog.processors.LogfmtRenderer(key_order=["time", "level", "msg"])

disable_created_metrics()
DURATION = Histogram(
    "http_server_request_duration_seconds",
    "Duration of HTTP server requests",
    ["http_request_method", "http_route", "http_response_status_code"],
)
ACTIVE = Gauge("http_server_active_requests", "Number of active HTTP server requests")
# As Go's client reports it, with the largest number for no limit.
Gauge("process_virtual_memory_max_bytes", "Limit of virtual memory").set_function(
    lambda: resource.getrlimit(resource.RLIMIT_AS)[0] % 2**64
)
log = structlog.get_logger()


def set_up(name: str, renderer: structlog.typing.Processor) -> None:
    steps = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper("iso", key="time"),
        structlog.processors.format_exc_info,
        structlog.processors.EventRenamer("msg"),
    ]
    structlog.configure([*steps, renderer], logger_factory=structlog.WriteLoggerFactory())
    libraries = logging.StreamHandler()
    libraries.setFormatter(structlog.stdlib.ProcessorFormatter(renderer, foreign_pre_chain=steps))
    logging.basicConfig(level=logging.WARNING, handlers=[libraries])
    record_spans(name, HOST)
    Info(f"{name}_build", "What is running").info({"version": VERSION})
    log.info("starting", service=name, version=VERSION)
    listen(make_wsgi_app(), HOST, 9464, threads=2)


def make_app(name: str) -> Flask:
    app = Flask(name)
    app.wsgi_app = traced(app.wsgi_app)
    app.add_url_rule("/healthz", "health", lambda: "ok")

    @app.before_request
    def begin() -> None:
        if request.endpoint != "health":
            get_current_span().update_name(f"{request.method} {request.url_rule or ''}".strip())
            with tracer.start_as_current_span("check token"):
                time.sleep(flag("middleware_seconds"))
            g.began = time.monotonic()
            ACTIVE.inc()

    @app.errorhandler(Exception)
    def fail(error: Exception) -> HTTPException | tuple[str, int]:
        if isinstance(error, HTTPException):
            return error
        log.error("request failed", method=request.method, path=request.path, error=str(error), exc_info=error)
        get_current_span().set_status(StatusCode.ERROR, f"{type(error).__name__}: {error}")
        return "internal error", 500

    @app.after_request
    def count(response: Response) -> Response:
        if "began" in g:
            seconds, status = time.monotonic() - g.began, response.status_code
            ACTIVE.dec()
            DURATION.labels(request.method, str(request.url_rule), status).observe(seconds)
            log.info("request", method=request.method, path=request.path, status=status, ms=round(seconds * 1000))
        return response

    return app
