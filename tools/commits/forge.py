"""What GitHub's and GitLab's APIs have in common: pages, rate limits, and answers of a known shape."""

import asyncio
import base64
import time
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from engine.language import Phrase
from engine.result import ToolError
from tools.http import HttpSourceConfig, HttpStatusError, JsonClient
from tools.source import source_error

AT_ONCE = 6
PER_PAGE = 100  # the most that either allows
USUAL_PAUSE, MAX_PAUSE = 60, 3600  # seconds

LIMITED = Phrase("its rate limit is reached, until {time} UTC", "已达到速率限制，{time} UTC 恢复")
REFUSED = Phrase("it refuses the token, which may have expired", "令牌被拒绝，可能已过期")
MOVED = Phrase("the repository has moved: give its new name", "仓库已迁移：请填写新名称")
STRANGE = Phrase("its answer is not what its API gives. Is the URL right?", "响应不符合其 API 的格式。URL 是否正确？")
NO_REPOSITORY = Phrase(
    "there is no repository {name}, or the token may not read it", "仓库 {name} 不存在，或令牌无权读取"
)

T = TypeVar("T")


class Forge:
    def __init__(self, name: str, config: HttpSourceConfig) -> None:
        self._name = name
        self._client = JsonClient(name, config)
        self._turns = asyncio.Semaphore(AT_ONCE)
        self._paused_until = 0.0

    async def get(self, shape: type[T], route: str, /, **params: str | int) -> T:
        """Once told to wait it asks nothing until then, as GitHub bans those who go on."""
        async with self._turns:
            if time.time() < self._paused_until:
                raise self._limited()
            try:
                answer = await self._client.request("GET", route, params={k: str(v) for k, v in params.items()})
            except HttpStatusError as error:
                raise self._explained(error) from None
        try:
            found: T = await asyncio.to_thread(_reader_of(shape).validate_python, answer)  # type: ignore[arg-type]
        except ValidationError:
            raise source_error(self._name, STRANGE.both(), "ERR_BAD_RESPONSE") from None
        return found

    async def pages(self, shape: type[list[T]], route: str, most: int, /, **params: str | int) -> list[T]:
        """By number: a link to the next page could lead the token to another host."""
        found: list[T] = []
        while len(found) < most:
            found += (
                page := await self.get(shape, route, **params, per_page=PER_PAGE, page=len(found) // PER_PAGE + 1)
            )
            if len(page) != PER_PAGE:
                break
        return found

    def decoded(self, content: str) -> bytes:
        try:
            return base64.b64decode(content)
        except ValueError:
            raise source_error(self._name, STRANGE.both(), "ERR_BAD_RESPONSE") from None

    async def close(self) -> None:
        await self._client.close()

    def _explained(self, error: HttpStatusError) -> ToolError:
        is_spent = error.headers.get("x-ratelimit-remaining") == "0" or "rate limit" in error.body.lower()
        if error.status == 429 or (error.status == 403 and is_spent):
            self._paused_until = time.time() + min(max(_pause(error.headers), 1), MAX_PAUSE)
            return self._limited()
        if error.status == 401:
            return source_error(self._name, REFUSED.both(), "ERR_FORBIDDEN")
        if error.status == 301 and "/repositories/" in error.body:
            return source_error(self._name, MOVED.both(), "ERR_UNAVAILABLE")
        return error

    def _limited(self) -> ToolError:
        until = datetime.fromtimestamp(self._paused_until, UTC)
        return source_error(self._name, LIMITED.both(time=f"{until:%H:%M:%S}"), "ERR_UNAVAILABLE")


def _pause(headers: Mapping[str, str]) -> float:
    if (seconds := headers.get("retry-after", "")).isdecimal():
        return float(seconds)
    for prefix in ("x-ratelimit", "ratelimit"):
        if headers.get(f"{prefix}-remaining") == "0" and (reset := headers.get(f"{prefix}-reset", "")).isdecimal():
            return float(reset) - time.time()
    return USUAL_PAUSE


@cache
def _reader_of(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)
