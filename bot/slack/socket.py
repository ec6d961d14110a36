"""Keeps a Socket Mode connection open, and hands its envelopes to Bolt."""

import asyncio
from contextlib import suppress
from functools import cached_property

import aiohttp
import structlog
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.socket_mode.request import SocketModeRequest

from bot.slack.api import CALL_SECONDS, Api, sdk_log
from bot.slack.errors import Refused, SlackError
from bot.text.errors import SettingsError
from engine.backoff import Backoff

PING_SECONDS = 5
SHORTEST_LIFE_SECONDS = 0.25
WATCH_SECONDS = 2  # the SDK says nothing of a connection that breaks without a goodbye
RECONNECT = Backoff(1, longest=15)
MAX_UNACKNOWLEDGED = 2000  # past this, envelopes are left for Slack to send again

log = structlog.get_logger()


class _Link(SocketModeClient):
    """One connection. Left to itself the SDK would close it before opening the next, and retry a spent URL for ever."""

    @cached_property
    def retiring(self) -> asyncio.Event:
        return asyncio.Event()

    async def connect_to_new_endpoint(self, force: bool = False) -> None:
        self.retiring.set()

    async def disconnect(self) -> None:
        with suppress(TimeoutError):  # a dead peer never answers the closing handshake
            await asyncio.wait_for(super().disconnect(), 1)  # type: ignore[no-untyped-call]


class Socket(AsyncSocketModeHandler):
    """Bolt's handler, but for its one connection: the SDK would open that outside the rates and time limits."""

    def __init__(self, bolt: AsyncApp, api: Api) -> None:
        self.app = bolt
        self._api = api
        self._link: _Link | None = None
        self._unacknowledged = 0

    async def is_connected(self) -> bool:
        return bool(self._link and await self._link.is_connected())

    async def run(self) -> None:
        try:
            while True:
                link = await self._connect()
                self._link, old = link, self._link
                await self._close(old)
                await asyncio.sleep(SHORTEST_LIFE_SECONDS)
                while not link.retiring.is_set() and await link.is_connected():
                    with suppress(TimeoutError):
                        await asyncio.wait_for(link.retiring.wait(), WATCH_SECONDS)
        finally:
            await self._close(self._link)

    async def _connect(self) -> _Link:
        failures = 0
        while True:
            try:
                await self._api.identity()
                return await self._open((await self._api.call("apps.connections.open"))["url"])
            except (SlackError, TimeoutError) as error:
                # A token that is revoked later on must not end the rest of the bot's work.
                if self._link is None and isinstance(error, Refused) and error.is_about_token:
                    setting = "SLACK_BOT_TOKEN" if error.method == "auth.test" else "SLACK_APP_TOKEN"
                    raise SettingsError(f"{setting}: Slack rejects it ({error.code}). {error.remedy}") from None
                remedy = error.remedy if isinstance(error, Refused) else ""
                log.warning("slack_not_connected", error=str(error) or "no answer in time", remedy=remedy)
            failures += 1
            await asyncio.sleep(RECONNECT.pause(failures) / self._api.pace.speed)

    async def _open(self, url: str) -> _Link:
        link = _Link(self._api.app_token, sdk_log, self.app.client, ping_interval=PING_SECONDS)
        link.wss_uri, link.proxy = url, self._api.proxy
        link.socket_mode_request_listeners.append(self.handle)  # type: ignore[arg-type]
        try:
            await asyncio.wait_for(link.connect(), CALL_SECONDS)  # type: ignore[no-untyped-call]
        except BaseException:
            await link.close()  # type: ignore[no-untyped-call]
            raise
        log.info("slack_connected")
        return link

    async def _close(self, link: _Link | None) -> None:
        if link is None:
            return
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(1):
                    while self._unacknowledged:  # noqa: ASYNC110
                        await asyncio.sleep(0.02)
        finally:
            await link.close()  # type: ignore[no-untyped-call]

    async def handle(self, client: SocketModeClient, req: SocketModeRequest) -> None:  # type: ignore[override]
        if self._unacknowledged >= MAX_UNACKNOWLEDGED:
            return
        self._unacknowledged += 1
        try:
            await super().handle(client, req)
        except (aiohttp.ClientError, ConnectionError) as error:
            log.warning("slack_envelope_not_acknowledged", type=req.type, error=str(error))
        finally:
            self._unacknowledged -= 1
