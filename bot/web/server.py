"""The HTTP server."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.app import App
from bot.text.errors import SettingsError
from bot.web.access import require_tokens
from bot.web.assets import confine
from bot.web.chat import end_runs
from bot.web.measure import measured
from bot.web.routes import ROUTES, STREAMS, guard_of
from bot.web.state import APP, LOAD, SLACK_IS_CONNECTED, Load, SlackProbe
from bot.web.status import HEALTH, SharedHealth
from bot.web.wire import errors_as_json

SHUTDOWN_SECONDS = 2  # aiohttp waits this long twice before it cuts off an answer
BACKLOG = 1024


@asynccontextmanager
async def serve_http(app: App, slack_is_connected: SlackProbe | None) -> AsyncIterator[None]:
    settings = app.settings
    require_tokens(settings)
    server = web.Application(middlewares=[measured(STREAMS), errors_as_json, _guarded])
    server[APP], server[LOAD], server[SLACK_IS_CONNECTED] = app, Load(), slack_is_connected
    server[HEALTH] = SharedHealth(app)
    server.add_routes(web.route(*route) for route in ROUTES)
    server.on_response_prepare.append(confine)
    server.on_cleanup.extend([end_runs, server[HEALTH].close])
    runner = web.AppRunner(server, access_log=None, shutdown_timeout=SHUTDOWN_SECONDS, handler_cancellation=True)
    await runner.setup()
    try:
        await _listen(web.TCPSite(runner, settings.pulse_host.strip("[]"), settings.pulse_port, backlog=BACKLOG))
        yield
    finally:
        await runner.cleanup()


async def _listen(site: web.TCPSite) -> None:
    try:
        await site.start()
    except OSError as error:
        raise SettingsError(f"PULSE_HOST, PULSE_PORT: {error.strerror}") from None


@web.middleware
async def _guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.match_info.http_exception is None:
        await guard_of(request.match_info.handler)(request, request.app[APP].settings)
    return await handler(request)
