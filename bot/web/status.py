"""The Status view. However many pages are open, they share one check of the sources."""

import asyncio
import time
from dataclasses import asdict

from aiohttp import web

from bot.app import App
from bot.commands.health import Health, check_health
from bot.commands.overview import incidents_overview, status_counts
from bot.web.render import as_html
from bot.web.state import APP
from bot.web.wire import language_asked, reply, rfc3339

CHECK_EVERY = 15.0  # seconds, and only while somebody asks
SHOWN_FOR = 60  # an older result says nothing of the present
WAIT_SECONDS = 1  # for a check under way: a source that hangs must not freeze the counts


class SharedHealth:
    def __init__(self, app: App) -> None:
        self._app = app
        self._checking: asyncio.Task[None] | None = None
        self._last: Health | None = None
        self._ended = 0.0

    async def latest(self) -> Health | None:
        """None until there is a recent one."""
        if self._checking is None or (self._checking.done() and time.monotonic() - self._ended >= CHECK_EVERY):
            self._checking = asyncio.create_task(self._check())
        done, _ = await asyncio.wait([self._checking], timeout=WAIT_SECONDS)
        for check in done:
            check.result()
        return self._last if time.monotonic() - self._ended < SHOWN_FOR else None

    async def close(self, _: web.Application) -> None:
        if self._checking:
            self._checking.cancel()
            await asyncio.wait([self._checking])

    async def _check(self) -> None:
        try:
            self._last = await check_health(self._app.settings, self._app.toolbox)
        finally:
            self._ended = time.monotonic()


HEALTH = web.AppKey("health", SharedHealth)


async def show_status(request: web.Request) -> web.Response:
    """The sources and the model as last checked, and the counts as they are now."""
    app, health = request.app[APP], await request.app[HEALTH].latest()
    language = language_asked(request, app.settings.pulse_language)
    model = health and health.model(language)
    incidents = await incidents_overview(app.store, app.triage.threads, language)
    return reply(
        {
            "checked_at": health and rfc3339(health.at),
            "sources": [asdict(check) for check in health.sources(language)] if health else [],
            "model": model and asdict(model),
            "counts": await status_counts(app.settings, app.store, app.toolbox),
            "incidents": await asyncio.to_thread(as_html, incidents),
        }
    )
