"""Sends one HTTP request, once."""

import asyncio
import json
import ssl
from contextlib import suppress
from functools import partial
from urllib.parse import quote

import aiohttp
from yarl import URL

from engine.context import Context
from engine.result import Result, ToolError
from engine.tool import Arguments
from tools.actions.config import HttpConfig
from tools.actions.step import GATEWAY_GAVE_UP, MAX_OUTPUT_BYTES, OutcomeUnknown, masked, refuse_dot_segments
from tools.actions.template import fill, fill_json, placeholders
from tools.http import why_unreachable


class Request:
    def __init__(self, config: HttpConfig, values: Arguments) -> None:
        refuse_dot_segments({name: values[name] for name in placeholders(config.url.partition("?")[0])})
        self._config = config
        self._url = URL(fill(config.url, values, partial(quote, safe="")))
        self._headers = {name: fill(value, values) for name, value in config.headers.items()}
        self._body = config.body
        if not isinstance(config.body, str | None):
            self._body = json.dumps(fill_json(config.body, values), ensure_ascii=False)
            if "content-type" not in map(str.lower, self._headers):
                self._headers["Content-Type"] = "application/json"

    @property
    def exactly(self) -> str:
        headers = [f"{name}: {value}" for name, value in masked(self._headers).items()]
        return "\n".join([f"{self._config.method} {self._url}", *headers, *([f"\n{self._body}"] if self._body else [])])

    async def run(self, seconds: float, context: Context) -> Result:
        ca_file = self._config.ca_file
        tls = await asyncio.to_thread(ssl.create_default_context, cafile=ca_file) if ca_file else True
        # Connecting has a shorter limit of its own, so that "never sent" can be told from "never answered".
        timeout = aiohttp.ClientTimeout(total=seconds, connect=seconds * 0.8, ceil_threshold=float("inf"))
        async with aiohttp.ClientSession(timeout=timeout, middlewares=[_only_once]) as session:
            try:
                response = await session.request(
                    self._config.method,
                    self._url,
                    headers=self._headers,
                    data=self._body,
                    ssl=tls,
                    allow_redirects=False,  # what runs is what was shown
                )
            except TimeoutError:
                raise OutcomeUnknown(f"{self._url.host} gave no answer within {seconds:.3g} s") from None
            async with response:
                said = await _beginning(response)
        answer = f"HTTP {response.status} {response.reason}"
        if response.status in GATEWAY_GAVE_UP:
            raise OutcomeUnknown(f"a gateway answered {answer}")
        if location := response.status >= 300 and response.headers.get("Location"):
            answer += f", to {location}, which was not followed"
        text = f"{answer}\n{said}".strip()
        return Result(text) if response.status < 300 else Result(text, "error", code="ERR_FAILED")


async def _only_once(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
    """Turns errors into our own before aiohttp sees them: after a lost connection it would send a PUT again."""
    try:
        return await send(request)
    except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError) as error:
        raise ToolError(f"Nothing was sent: {why_unreachable(error)}.", "ERR_UNAVAILABLE") from None
    except aiohttp.ClientError as error:
        raise OutcomeUnknown(f"the connection was lost ({why_unreachable(error)})") from None


async def _beginning(response: aiohttp.ClientResponse) -> str:
    content = b""
    with suppress(aiohttp.ClientError, TimeoutError):  # the status has already said how it went
        while chunk := await response.content.read(MAX_OUTPUT_BYTES - len(content)):
            content += chunk
    return content.decode(errors="replace") + ("" if response.content.at_eof() else "…")
