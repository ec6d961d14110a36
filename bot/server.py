"""`pulseagent run`: HTTP, the workers and Slack, until told to stop."""

import asyncio
import gc
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import structlog

from bot.app import App, open_app
from bot.settings import Settings
from bot.store.worker import Worker
from bot.web.server import serve_http
from engine.model import ModelError
from tools import workers

DRAIN_SECONDS = 20  # inside the 30 that Kubernetes allows

log = structlog.get_logger()


async def run_server(settings: Settings) -> None:
    stopping = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    with workers.for_every_job():
        async with open_app(settings) as app:
            await _warm_up(app)
            async with serving(app):
                _say_ready(settings)
                await stopping.wait()
                log.info("draining")


def _say_ready(settings: Settings) -> None:
    log.info("ready", page=settings.page_url, slack=bool(settings.slack_bot_token), model=bool(settings.model))
    if settings.slack_bot_token and not settings.slack_alert_channel:
        log.warning("alerts that match no route will not reach Slack: set SLACK_ALERT_CHANNEL")


async def _warm_up(app: App) -> None:
    """Or the first storm would wait for the model's imports, and for the garbage collector to look through them."""
    if app.toolbox.agent:
        with suppress(ModelError):  # each use of the model will say it
            await app.toolbox.agent.model.prepare()
    gc.freeze()


@asynccontextmanager
async def serving(app: App, drain_seconds: float = DRAIN_SECONDS) -> AsyncIterator[None]:
    """On the way out HTTP closes first, then the jobs finish, and then Slack is told what they said."""
    slack = None
    if app.settings.slack_bot_token:
        from bot.slack.surface import SlackSurface

        slack = SlackSurface(app)
    worker = Worker(app.store.jobs, app.store.leases, [*app.handlers, *(slack.handlers if slack else ())])
    stop_work, stop_slack = asyncio.Event(), asyncio.Event()
    await app.housekeeping.start()
    await app.timer.start()
    try:
        async with asyncio.TaskGroup() as group:
            async with serve_http(app, slack.is_connected if slack else None):
                working = group.create_task(worker.run(stop_work, drain_seconds))
                if slack:
                    group.create_task(slack.run(stop_slack))
                mapping = group.create_task(app.toolbox.analyst.diagnoser.keep_map_fresh())
                yield
                mapping.cancel()
                stop_work.set()
            await working
            stop_slack.set()
    except BaseExceptionGroup as failures:
        raise failures.exceptions[0] from failures.exceptions[0].__cause__
