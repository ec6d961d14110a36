"""Requests to the API server, bounded in time and size, and kept to the configured namespaces."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeVar

import aiohttp

from engine.language import Phrase
from engine.result import ToolError
from engine.text import clip, one_line
from tools.health import NO_ANSWER
from tools.http import MAX_BODY_BYTES, read_body, why_unreachable
from tools.kubernetes.config import KubernetesConfig
from tools.kubernetes.credentials import Credentials, load_credentials
from tools.kubernetes.kinds import Json, Kind
from tools.source import source_error

PAGE_SIZE = 250
MAX_OBJECTS = 10_000
MAX_CONNECTIONS = 8

_CODES = {400: "ERR_BAD_QUERY", 401: "ERR_FORBIDDEN", 403: "ERR_FORBIDDEN", 404: "ERR_NOT_FOUND", 422: "ERR_BAD_QUERY"}

T = TypeVar("T")

NOT_JSON = Phrase("the answer is not JSON. Is the server right?", "响应不是 JSON。服务器地址是否正确？")
NOT_ACCEPTED = Phrase("the API server does not accept these credentials", "API 服务器不接受这些凭据")


class Api:
    """Every error is a `ToolError` that begins with the cluster's name."""

    def __init__(self, name: str, config: KubernetesConfig) -> None:
        self.name = name
        self.config = config
        self._credentials: Credentials | None = None
        self._logging_in = asyncio.Lock()
        self._session: aiohttp.ClientSession | None = None

    def scopes(self, namespace: str | None) -> list[str | None]:
        """The namespaces to ask, where None stands for the whole cluster."""
        allowed = self.config.namespaces
        if namespace and allowed and namespace not in allowed:
            raise ToolError(f"{self.name}: only these namespaces may be read: {', '.join(allowed)}", "ERR_FORBIDDEN")
        return [namespace] if namespace else [*allowed] or [None]

    async def every(self, kind: Kind, namespace: str | None, read: Callable[[Json], T], **selectors: str) -> list[T]:
        """All objects of a kind. Only what `read` makes of each is kept, since whole objects are large."""
        found: list[T] = []
        for scope in self.scopes(namespace) if kind.namespaced else [None]:
            query = {"limit": str(PAGE_SIZE), **selectors}
            while True:
                page = await self.request("GET", kind.path(scope), query)
                found += await asyncio.to_thread(list, map(read, page["items"]))
                if len(found) > MAX_OBJECTS:
                    message = f"{self.name}: there are over {MAX_OBJECTS} {kind.plural}. Narrow it to a namespace."
                    raise ToolError(message, "ERR_TOO_LARGE")
                if not (next_page := page["metadata"].get("continue")):
                    break
                query["continue"] = next_page
        return found

    async def request(
        self, method: str, path: str, query: Mapping[str, str] | None = None, body: Json | list[Json] | None = None
    ) -> Json:
        content = await self.fetch(method, path, query, body)
        try:
            answer: Json = await asyncio.to_thread(json.loads, content)
        except ValueError:
            raise source_error(self.name, NOT_JSON.both(), "ERR_BAD_RESPONSE") from None
        return answer

    async def fetch(
        self, method: str, path: str, query: Mapping[str, str] | None = None, body: Json | list[Json] | None = None
    ) -> bytes:
        try:
            async with asyncio.timeout(self.config.timeout):
                credentials = await self._log_in()
                status, content = await self._send(credentials, method, path, query, body)
                if status == 401:  # tokens expire, and service accounts' are replaced on disk
                    status, content = await self._send(await self._log_in(credentials), method, path, query, body)
        except TimeoutError:
            raise source_error(self.name, NO_ANSWER.both(seconds=self.config.timeout), "ERR_TIMEOUT") from None
        except aiohttp.ClientError as error:
            raise source_error(self.name, why_unreachable(error), "ERR_UNAVAILABLE") from None
        except ToolError as error:
            raise source_error(self.name, error, error.code) from None
        if status >= 300:
            raise source_error(self.name, _complaint(status, content), _CODES.get(status, "ERR_UNAVAILABLE"))
        return content

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    async def _log_in(self, refused: Credentials | None = None) -> Credentials:
        async with self._logging_in:
            if self._credentials is None or self._credentials is refused:
                self._credentials = await asyncio.to_thread(load_credentials, self.config)
            return self._credentials

    async def _send(
        self, credentials: Credentials, method: str, path: str, query: Mapping[str, str] | None, body: object
    ) -> tuple[int, bytes]:
        if self._session is None:
            self._session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=MAX_CONNECTIONS))
        headers = {"User-Agent": "pulseagent"}  # also the name that a changed object's managedFields show
        if credentials.token:
            headers["Authorization"] = f"Bearer {credentials.token}"
        if method == "PATCH":
            headers["Content-Type"] = f"application/{'json' if isinstance(body, list) else 'merge'}-patch+json"
        async with self._session.request(
            method,
            credentials.server + path,
            params=query,
            json=body,
            headers=headers,
            ssl=credentials.tls,
            server_hostname=credentials.tls_name,
            proxy=credentials.proxy,
            allow_redirects=False,
        ) as response:
            if (content := await read_body(response, MAX_BODY_BYTES)) is None:
                raise ToolError(f"the answer is over {MAX_BODY_BYTES // 10**6} MB", "ERR_TOO_LARGE")
        return response.status, content


async def together(*requests: Awaitable[Any]) -> list[Any]:
    """As `asyncio.gather`, but a failure leaves no request running."""
    tasks = [asyncio.ensure_future(request) for request in requests]
    try:
        return await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()


def _complaint(status: int, content: bytes) -> str:
    if status == 401:
        return NOT_ACCEPTED.both()
    try:
        return clip(one_line(json.loads(content)["message"]), 400)
    except (ValueError, LookupError, TypeError):
        return f"HTTP {status}: {clip(one_line(content[:1000].decode(errors='replace')), 300)}"
