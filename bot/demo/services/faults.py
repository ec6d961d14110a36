"""What goes wrong inside a process. Each fault says only what the real thing would say."""

import asyncio
import hashlib
import os
import random
import time
from collections import deque

from bot.demo.services.service import Failure, Service

FAILING_SHARE = 0.9
SLOW_SECONDS = 1.3
LEAK_BYTES, MAX_LEAKS = 4_000_000, 25

_leaked: deque[bytes] = deque(maxlen=MAX_LEAKS)


async def expired_session(service: Service) -> None:
    if random.random() < FAILING_SHARE:
        raise Failure(500, "the acquirer rejected the charge: session has expired", code="AUTH_401")


async def held_lock(service: Service) -> None:
    seconds = SLOW_SECONDS * random.uniform(0.9, 1.2)
    await asyncio.sleep(seconds)
    service.log("warn", f"slow query: waited {seconds * 1000:.0f}ms for a lock on table stock_levels")


async def segfault(service: Service) -> None:
    service.log("fatal", "segmentation fault in the TLS worker, exiting", signal="SIGSEGV")
    os._exit(139)


async def busy_loop(service: Service) -> None:
    """Logs nothing about itself: only the metrics and the request times show it."""
    deadline = time.monotonic() + SLOW_SECONDS
    while time.monotonic() < deadline:
        _burn()
        await asyncio.sleep(0)


async def memory_leak(service: Service) -> None:
    _leaked.append(b"x" * LEAK_BYTES)
    pause = SLOW_SECONDS * (len(_leaked) / MAX_LEAKS) ** 2
    await asyncio.sleep(pause)
    if pause > SLOW_SECONDS / 2:
        service.log("warn", f"long GC pause: {pause * 1000:.0f}ms", heap_mb=len(_leaked) * LEAK_BYTES // 10**6)


async def connection_leak(service: Service) -> None:
    await service.take_connection()


async def batch_job(service: Service) -> None:
    """The bystander: loud and busy, and of no harm to any request."""
    service.log("info", "starting the nightly export")
    while True:
        service.log("warn", "export: retrying the upload of a chunk", chunk=random.randrange(10_000))
        if random.random() < 0.2:
            service.log("error", "export: could not render a thumbnail: unsupported image format")
        for _ in range(10):
            _burn()
        await asyncio.sleep(0.1)


def _burn() -> None:
    hashlib.pbkdf2_hmac("sha256", b"rule", b"price", 2000)


BY_SCENARIO = {
    "errors": expired_session,
    "latency": held_lock,
    "crash": segfault,
    "cpu": busy_loop,
    "leak": memory_leak,
    "pool": connection_leak,
}
