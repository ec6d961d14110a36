"""Slack's Web API: paced, bounded in time, and with errors that say whether to try again."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.request import getproxies, proxy_bypass

import aiohttp
from prometheus_client import Counter
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse
from yarl import URL

from bot.settings import Settings
from bot.slack.errors import SERVER_TROUBLE, OutcomeUnknown, RateLimited, Refused, SlackError, Unavailable
from bot.slack.pace import Pace
from engine.language import Phrase
from tools.http import why_unreachable

CALL_SECONDS = 10
MAX_WAIT_SECONDS = 3  # for a call's turn within the rates
MAX_RETRY_AFTER = 600

RATE_LIMITED = Counter("pulseagent_slack_rate_limited", "Calls that Slack answered with HTTP 429.", ["method"])

Json = dict[str, Any]

# At lower levels the SDK logs whole messages, before they are redacted.
sdk_log = logging.getLogger(f"{__name__}.sdk")
sdk_log.setLevel(logging.WARNING)

SILENT = Phrase("no answer in time", "响应超时")
NOT_SLACK = Phrase("the answer is not Slack's", "响应并非来自 Slack")


@dataclass(frozen=True)
class Identity:
    user: str
    name: str
    bot: str
    team: str
    url: str
    scopes: frozenset[str]

    def permalink(self, channel: str, ts: str) -> str:
        return f"{self.url.rstrip('/')}/archives/{channel}/p{ts.replace('.', '')}"


class Api:
    def __init__(self, settings: Settings, pace: Pace) -> None:
        self.pace = pace
        self.url = URL(settings.slack_api_url)
        self.bot_token = settings.slack_bot_token or ""
        self.app_token = settings.slack_app_token or ""
        self.proxy = None if proxy_bypass(self.url.host or "") else getproxies().get(self.url.scheme)
        self._session: aiohttp.ClientSession | None = None
        self._identity: Identity | None = None
        self._closed = False

    async def call(self, method: str, **arguments: Any) -> Json:
        return _body(await self._call(method, arguments))

    async def items(
        self, method: str, field: str, *, pages: int, max_wait: float = MAX_WAIT_SECONDS, **arguments: Any
    ) -> AsyncIterator[Json]:
        """`max_wait` is for each page's turn, so that a rate limit need not send a long listing back to its start."""
        cursor = None
        for _ in range(pages):
            page = {"cursor": cursor, "limit": 999, **arguments}
            try:
                reply = _body(await self._call(method, page, max_wait))
            except RateLimited:  # Slack has now said how long to wait
                reply = _body(await self._call(method, page, max_wait))
            for item in reply.get(field, []):
                yield item
            if not (cursor := reply.get("response_metadata", {}).get("next_cursor")):
                return

    async def identity(self) -> Identity:
        if self._identity is None:
            reply = await self._call("auth.test", {})
            scopes = frozenset(reply.headers.get("x-oauth-scopes", "").replace(",", " ").split())
            user, name, bot, team, url = (reply.get(key, "") for key in ("user_id", "user", "bot_id", "team", "url"))
            self._identity = Identity(user, name, bot, team, url, scopes)
        return self._identity

    @asynccontextmanager
    async def request(
        self, purpose: str, verb: str, url: str | URL, seconds: float = CALL_SECONDS, **options: Any
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        """For the addresses that Slack hands out: a file's, an upload's, a command's `response_url`."""
        timeout = aiohttp.ClientTimeout(total=seconds, sock_connect=CALL_SECONDS, sock_read=CALL_SECONDS)
        with _network_errors(purpose):
            async with self._http(purpose).request(verb, url, timeout=timeout, **options) as response:
                if response.status == 429:
                    RATE_LIMITED.labels(purpose).inc()
                if response.status >= 400:
                    kind = Unavailable if response.status == 429 or response.status >= 500 else Refused
                    raise kind(purpose, f"HTTP {response.status}")
                yield response

    async def aclose(self) -> None:
        self._closed = True
        if self._session:
            await self._session.close()

    async def _call(self, method: str, arguments: Json, max_wait: float = MAX_WAIT_SECONDS) -> AsyncSlackResponse:
        allowance = self.pace.allowance(method, arguments.get("channel", ""))
        if not await allowance.spend(max_wait):
            raise RateLimited(method, "ratelimited")
        token = self.app_token if method.startswith("apps.") else self.bot_token
        # The SDK's own retries could post twice, and its proxy ignores NO_PROXY.
        client = AsyncWebClient(token, str(self.url), session=self._http(method), retry_handlers=[], logger=sdk_log)
        client.proxy = self.proxy
        given = {name: value for name, value in arguments.items() if value is not None}
        sent: Json = {"json": given} if method.startswith(("chat.", "views.")) else {"data": _as_form(given)}
        try:
            with _network_errors(method):
                async with asyncio.timeout(CALL_SECONDS):
                    return await client.api_call(method, **sent)
        except SlackApiError as error:
            failure = _failure(method, error.response)
            if isinstance(failure, RateLimited):
                RATE_LIMITED.labels(method).inc()
                seconds = error.response.headers.get("Retry-After", "")
                allowance.block_for(min(int(seconds), MAX_RETRY_AFTER) if seconds.isdecimal() else 1)
            raise failure from None
        except (AttributeError, ValueError):  # the SDK takes any answer for a JSON object
            raise OutcomeUnknown(method, NOT_SLACK.both()) from None

    def _http(self, method: str) -> aiohttp.ClientSession:
        if self._closed:
            raise Unavailable(method, "the bot is stopping")
        if self._session is None:
            self._session = aiohttp.ClientSession(proxy=self.proxy)
        return self._session


@contextmanager
def _network_errors(method: str) -> Iterator[None]:
    try:
        yield
    except aiohttp.ClientConnectorError as error:
        raise Unavailable(method, why_unreachable(error)) from None
    except TimeoutError:
        raise OutcomeUnknown(method, SILENT.both()) from None
    except aiohttp.ClientError as error:
        raise OutcomeUnknown(method, why_unreachable(error)) from None


def _failure(method: str, response: AsyncSlackResponse | aiohttp.ClientResponse) -> SlackError:
    status, body = (response.status_code, _body(response)) if isinstance(response, AsyncSlackResponse) else (200, {})
    code = body.get("error")
    if status == 429 or code in ("ratelimited", "rate_limited"):
        return RateLimited(method, "ratelimited")
    if not code or code in SERVER_TROUBLE or status >= 500:
        return OutcomeUnknown(method, code or (f"HTTP {status}" if status != 200 else NOT_SLACK.both()))
    return Refused(method, code, body.get("needed", ""))


def _body(response: AsyncSlackResponse) -> Json:
    return response.data if isinstance(response.data, dict) else {}


def _as_form(arguments: Json) -> dict[str, str]:
    return {name: value if isinstance(value, str) else json.dumps(value) for name, value in arguments.items()}
