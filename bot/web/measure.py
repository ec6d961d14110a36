"""The server's own metrics. Each label has a small, fixed set of values, whatever clients send."""

import asyncio
import time
from collections.abc import Collection

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler, Middleware
from prometheus_client import Counter, Gauge, Histogram

CLIENT_LEFT = 499  # as nginx has it
MILLISECONDS = (1, 2.5, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10_000, 30_000, 120_000)

REQUESTS = Counter("pulseagent_http_requests", "HTTP requests that have ended.", ["method", "route", "status"])
DURATION = Histogram(
    "pulseagent_http_request_duration_ms",
    'How long HTTP requests took. Those that are slow by nature have kind="stream".',
    ["method", "route", "kind"],
    buckets=MILLISECONDS,
)
ACTIVE = Gauge("pulseagent_http_active_requests", "HTTP requests being served.", ["route", "kind"])


def measured(streams: Collection[Handler]) -> Middleware:
    @web.middleware
    async def measure(request: web.Request, handler: Handler) -> web.StreamResponse:
        resource = request.match_info.route.resource
        route = resource.canonical if resource else "unmatched"
        method = request.method if request.method in hdrs.METH_ALL else "OTHER"
        kind = "stream" if request.match_info.handler in streams else "request"
        status, started = 500, time.monotonic()
        try:
            with ACTIVE.labels(route, kind).track_inprogress():
                response = await handler(request)
            status = response.status
            return response
        except asyncio.CancelledError:
            status = CLIENT_LEFT
            raise
        finally:
            REQUESTS.labels(method, route, status).inc()
            DURATION.labels(method, route, kind).observe((time.monotonic() - started) * 1000)

    return measure
