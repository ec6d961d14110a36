"""What the four services share: serving, calling one another, and a pool of database connections."""

import asyncio
import random
import secrets
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

import aiohttp
from aiohttp import web
from aiohttp.typedefs import Handler

from bot.demo.services import metrics
from bot.demo.services.logs import Log, request_id

POOL_SIZE = 12
POOL_WAIT_SECONDS = 0.25
CALL_SECONDS = 5

Work = Callable[["Service", str], Awaitable[int]]  # from a product to a status


class Failure(Exception):
    """Ends a request with this status and one error line."""

    def __init__(self, status: int, message: str, **fields: object) -> None:
        super().__init__(message)
        self.status = status
        self.fields = fields


@dataclass
class Service:
    name: str
    addresses: dict[str, str]
    log: Log
    client: aiohttp.ClientSession
    pool: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(POOL_SIZE))
    fault: Callable[["Service"], Awaitable[None]] | None = None  # met by every request

    def endpoint(self, route: str, work: Work) -> Handler:
        """A handler that does `work` for a product, then counts and logs the request."""
        for status in (200, 500, 502, 503):
            metrics.REQUESTS.labels(route, status)  # `rate` cannot see the first rise of a series that was absent

        async def handle(request: web.Request) -> web.Response:
            request_id.set(request.headers.get("X-Request-Id") or secrets.token_hex(8))
            started = time.monotonic()
            try:
                with metrics.IN_FLIGHT.track_inprogress(), metrics.DURATION.labels(route).time():
                    if self.fault:
                        await self.fault(self)
                    status = await work(self, request.match_info["sku"])
            except Failure as failure:
                self.log("error", str(failure), **failure.fields)
                status = failure.status
            metrics.REQUESTS.labels(route, status).inc()
            milliseconds = round((time.monotonic() - started) * 1000)
            self.log("info", f"{request.method} {request.path}", status=status, duration_ms=milliseconds)
            return web.Response(status=status)

        return handle

    async def call(self, upstream: str, method: str, path: str) -> int:
        url, headers = f"http://{self.addresses[upstream]}{path}", {"X-Request-Id": request_id.get() or ""}
        try:
            with metrics.CALL_DURATION.labels(upstream).time():
                async with asyncio.timeout(CALL_SECONDS), self.client.request(method, url, headers=headers) as reply:
                    metrics.CALLS.labels(upstream, reply.status).inc()
        except (aiohttp.ClientError, TimeoutError) as error:
            metrics.CALLS.labels(upstream, "error").inc()
            raise Failure(502, f"call to {upstream} failed: {why(error)}", upstream=upstream) from None
        if reply.status >= 500:
            raise Failure(502, f"call to {upstream} failed: {reply.status} {reply.reason}", upstream=upstream)
        return reply.status

    async def take_connection(self) -> None:
        try:
            await asyncio.wait_for(self.pool.acquire(), POOL_WAIT_SECONDS)
        except TimeoutError:
            message = f"timed out waiting for a database connection after {POOL_WAIT_SECONDS * 1000:.0f}ms"
            raise Failure(503, message, pool_size=POOL_SIZE) from None
        metrics.POOL_IN_USE.inc()

    async def query(self) -> None:
        await self.take_connection()
        try:
            await asyncio.sleep(random.uniform(0.004, 0.02))
        finally:
            metrics.POOL_IN_USE.dec()
            self.pool.release()


def why(error: Exception) -> str:
    if isinstance(error, TimeoutError):
        return "timed out"
    refused = isinstance(error, ConnectionRefusedError | aiohttp.ClientConnectorError)
    return "connection refused" if refused else "connection reset by peer"
