"""For probes and for Prometheus."""

import asyncio
from contextlib import suppress

from aiohttp import web
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from bot.store.database import StoreError
from bot.store.switches import PAUSED
from bot.web import gauges
from bot.web.state import APP, SLACK_IS_CONNECTED
from bot.web.wire import reply

STORE_SECONDS = 2


async def alive(request: web.Request) -> web.Response:
    """200 while the process serves."""
    return reply({"status": "ok"})


async def ready(request: web.Request) -> web.Response:
    """200 if the store answers and Slack, where it is set, is connected. Otherwise 503."""
    checks = {"store": "unavailable"}
    with suppress(StoreError, TimeoutError):
        await asyncio.wait_for(request.app[APP].store.switches.get(PAUSED), STORE_SECONDS)
        checks["store"] = "ok"
    if is_connected := request.app[SLACK_IS_CONNECTED]:
        checks["slack"] = "ok" if await is_connected() else "disconnected"
    if faults := [f"{name}: {state}" for name, state in checks.items() if state != "ok"]:
        return reply({"status": "unavailable", **checks, "error": ", ".join(faults)}, 503)
    return reply({"status": "ok", **checks})


async def scrape(request: web.Request) -> web.Response:
    """The bot's own metrics, for Prometheus."""
    await gauges.refresh(request.app[APP].store)
    body = await asyncio.to_thread(generate_latest)
    return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})
