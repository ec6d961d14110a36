"""The HTTP server."""

import hmac
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from aiohttp import web

from bot.app import App
from bot.errors import SettingsError
from bot.store.database import StoreError
from bot.triage.webhook import MAX_BODY_BYTES, BadWebhook, parse_webhook


@asynccontextmanager
async def serve_http(app: App, slack_is_connected: Callable[[], Awaitable[bool]] | None) -> AsyncIterator[None]:
    settings = app.settings

    async def alerts(request: web.Request) -> web.Response:
        token = settings.pulse_webhook_token
        if token and not hmac.compare_digest(request.headers.get("Authorization", ""), f"Bearer {token}"):
            return web.json_response({"error": "This needs PULSE_WEBHOOK_TOKEN as a bearer token."}, status=401)
        try:
            await app.alerts.accept(parse_webhook(await request.read()))
        except BadWebhook as error:
            return web.json_response({"error": str(error)}, status=400)
        except StoreError as error:
            return web.json_response({"error": f"It could not be stored: {error}"}, status=503)
        return web.json_response({"stored": True})

    async def health(request: web.Request) -> web.Response:
        return web.json_response({"status": "ok"})

    routes = web.Application(client_max_size=MAX_BODY_BYTES)
    routes.add_routes([web.post("/api/alerts", alerts), web.get("/healthz", health)])
    runner = web.AppRunner(routes, access_log=None, shutdown_timeout=5)
    await runner.setup()
    try:
        await web.TCPSite(runner, settings.pulse_host, settings.pulse_port).start()
    except OSError as error:
        raise SettingsError(f"PULSE_HOST, PULSE_PORT: {error.strerror}") from None
    try:
        yield
    finally:
        await runner.cleanup()
