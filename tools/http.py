"""The HTTP client of sources that speak JSON: bounded in time and size, with errors that name the cause."""

import asyncio
import json
import os
import ssl
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import aiohttp
from pydantic import AfterValidator, Field, FilePath
from yarl import URL

from engine.language import Phrase
from engine.result import ToolError
from engine.text import clip, one_line
from tools.health import NO_ANSWER
from tools.source import SourceConfig, source_error

MAX_BODY_BYTES = 32_000_000

Parameters = Mapping[str, str] | Sequence[tuple[str, str]]

TOO_LARGE = Phrase("the answer is over {size} MB. Ask for less.", "响应超过 {size} MB，请缩小查询范围。")
NOT_JSON = Phrase("the answer is not JSON. Is the URL right?", "响应不是 JSON。URL 是否正确？")
UNTRUSTED = Phrase("its certificate is not trusted ({why})", "其证书不受信任（{why}）")
UNRESOLVED = Phrase("cannot resolve {host}", "无法解析 {host}")
NOT_CONNECTED = Phrase("{why} ({host}:{port})", "无法连接 {host}:{port}（{why}）")


def http_url(text: str) -> str:
    url = URL(text.strip())
    if url.scheme not in ("http", "https") or not url.host:
        raise ValueError("must be a URL that starts with http:// or https://")
    return text.strip()


HttpUrl = Annotated[str, AfterValidator(lambda text: str(URL(http_url(text))).rstrip("/"))]  # for paths to be added to


class HttpSourceConfig(SourceConfig):
    url: HttpUrl
    """Its address, with any path before the API's own. It may hold `user:password@`."""
    headers: dict[str, str] = Field(default_factory=dict)
    """Sent with every request: a tenant, a token."""
    ca_file: FilePath | None = None
    """The certificate authority that signed its certificate, if not a public one."""
    link_url: HttpUrl | None = None
    """Its address as people's browsers reach it, if that differs."""
    timeout: float = Field(default=20, gt=0)
    """Seconds allowed for one request."""

    @property
    def public_url(self) -> str:
        return self.link_url or str(URL(self.url).with_user(None)).rstrip("/")


class HttpStatusError(ToolError):
    def __init__(self, name: str, status: int, body: str, headers: Mapping[str, str] | None = None) -> None:
        code = {400: "ERR_BAD_QUERY", 422: "ERR_BAD_QUERY", 401: "ERR_FORBIDDEN", 403: "ERR_FORBIDDEN"}
        super().__init__(f"{name}: HTTP {status}: {clip(one_line(body), 300)}", code.get(status, "ERR_UNAVAILABLE"))
        self.status = status
        self.body = body
        self.headers = headers or {}


class JsonClient:
    """Every error is a `ToolError` that begins with the source's name, ready for a report's "not checked"."""

    def __init__(self, name: str, config: HttpSourceConfig) -> None:
        self._name = name
        self._config = config
        self._tls = ssl.create_default_context(cafile=config.ca_file) if config.ca_file else True
        self._session: aiohttp.ClientSession | None = None

    async def request(
        self,
        method: str,
        path: str,
        *,
        params: Parameters | None = None,
        form: Parameters | None = None,
        body: object = None,
    ) -> Any:
        """The parsed reply, or None if it is empty."""
        if self._session is None:
            timeout = aiohttp.ClientTimeout(total=self._config.timeout)
            self._session = aiohttp.ClientSession(headers=self._config.headers, timeout=timeout)
        url = self._config.url + path
        try:
            # A redirect would carry our headers to wherever it points.
            async with self._session.request(
                method, url, params=params, data=form, json=body, ssl=self._tls, allow_redirects=False
            ) as response:
                content = await read_body(response, MAX_BODY_BYTES)
        except TimeoutError:
            raise source_error(self._name, NO_ANSWER.both(seconds=self._config.timeout), "ERR_TIMEOUT") from None
        except aiohttp.ClientError as error:
            raise source_error(self._name, why_unreachable(error), "ERR_UNAVAILABLE") from None
        if content is None:
            raise source_error(self._name, TOO_LARGE.both(size=MAX_BODY_BYTES // 10**6), "ERR_TOO_LARGE")
        if response.status >= 300:
            said = response.headers.get("Location") or content[:10_000].decode(errors="replace")
            raise HttpStatusError(self._name, response.status, said, response.headers)
        try:
            return await asyncio.to_thread(json.loads, content) if content else None
        except (ValueError, RecursionError):
            raise source_error(self._name, NOT_JSON.both(), "ERR_BAD_RESPONSE") from None

    async def close(self) -> None:
        if self._session:
            await self._session.close()


async def read_body(response: aiohttp.ClientResponse, most: int) -> bytes | None:
    """The whole body, or None as soon as it is seen to be over `most` bytes."""
    try:
        await response.content.readexactly(most + 1)
    except asyncio.IncompleteReadError as whole:
        return whole.partial
    return None


def why_unreachable(error: aiohttp.ClientError) -> str:
    match error:
        case aiohttp.ClientConnectorCertificateError():
            return UNTRUSTED.both(why=error.certificate_error)
        case aiohttp.ClientConnectorDNSError():
            return UNRESOLVED.both(host=error.host)
        case aiohttp.ClientConnectorError(errno=int(number)) if not isinstance(error, aiohttp.ClientSSLError):
            return NOT_CONNECTED.both(why=os.strerror(number).lower(), host=error.host, port=error.port)
    return one_line(str(error)) or type(error).__name__
