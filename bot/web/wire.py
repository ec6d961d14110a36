"""Bodies in and JSON out, errors included."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from typing import TypeVar

import structlog
from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, ValidationError

from bot.store.database import StoreError
from bot.store.leases import LeaseLost
from bot.text.errors import first_fault
from engine.language import Language, Phrase
from engine.redact import redact

MAX_JSON_BYTES = 500_000  # the longest question, with every character escaped
BODY_SECONDS = 30
CHUNK_BYTES = 2**16

WRONG_METHOD = Phrase("This route takes only {allowed}.", "此路由只接受 {allowed}。")
NO_ROUTE = Phrase("There is no such route.", "没有这个路由。")
NO_STORE = Phrase("The store is unavailable: {why}", "存储不可用：{why}")
CRASHED = Phrase("PulseAgent failed with {kind}. Its log has the details.", "PulseAgent 出错（{kind}），详情见其日志。")
TOO_LARGE = Phrase(
    f"The body is larger than {MAX_JSON_BYTES // 1000} kB.", f"发送的内容超过 {MAX_JSON_BYTES // 1000} kB。"
)
BAD_FIELD = Phrase("{why}", "请求中有字段不正确：{why}")
NOT_AN_OBJECT = Phrase("The body must be a JSON object.", "请求体必须是 JSON 对象。")
NOT_JSON = Phrase("This is not JSON: {why}", "这不是 JSON：{why}")
TOO_SLOW = Phrase("The body did not arrive within {seconds} s.", "内容未能在 {seconds} 秒内传完。")
CUT_SHORT = Phrase("The body is cut short, or is not encoded as its headers say.", "内容不完整，或其编码与请求头不符。")

Shape = TypeVar("Shape", bound=BaseModel)

log = structlog.get_logger()


class Refusal(Exception):
    """Becomes `{"error": why}` with this status. A plain string is for a route that only programs call."""

    def __init__(self, status: int, why: Phrase | str, /, **values: object) -> None:
        super().__init__(why if isinstance(why, str) else why("en", **values))
        self.status, self._why, self._values = status, why, values

    def told_to(self, request: web.Request) -> str:
        """English unless the caller asks for Chinese, whatever PULSE_LANGUAGE is: programs match these texts."""
        return self._why if isinstance(self._why, str) else self._why(language_asked(request, "en"), **self._values)


@web.middleware
async def errors_as_json(request: web.Request, handler: Handler) -> web.StreamResponse:
    headers = {}
    try:
        return await handler(request)
    except web.HTTPMethodNotAllowed as error:
        headers["Allow"] = ", ".join(sorted(error.allowed_methods))
        refusal = Refusal(405, WRONG_METHOD, allowed=headers["Allow"])
    except web.HTTPNotFound:
        refusal = Refusal(404, NO_ROUTE)
    except Exception as error:
        refusal = as_refusal(error)
    response = reply({"error": refusal.told_to(request)}, refusal.status)
    response.headers.update(headers)
    if response.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if response.status == 503:
        response.headers["Retry-After"] = "5"
    return response


def as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case StoreError() | LeaseLost():
            return Refusal(503, NO_STORE, why=redact(str(error)))
    log.error("request_failed", exc_info=error)
    return Refusal(500, CRASHED, kind=type(error).__name__)


def reply(body: object, status: int = 200) -> web.Response:
    return web.Response(body=as_json(body), status=status, content_type="application/json", charset="utf-8")


def as_json(body: object) -> bytes:
    return json.dumps(body, ensure_ascii=False).encode(errors="replace")


def rfc3339(seconds: float | None) -> str | None:
    return None if seconds is None else f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%M:%SZ}"


def language_asked(request: web.Request, default: Language) -> Language:
    known: dict[str, Language] = {"en": "en", "zh": "zh"}
    return known.get(request.headers.get("Accept-Language", "")[:2].lower(), default)


async def read_json(request: web.Request, shape: type[Shape]) -> Shape:
    """Whatever the Content-Type, since `curl -d` calls everything a form."""
    body = await read_body(request, MAX_JSON_BYTES, TOO_LARGE)
    try:
        return shape.model_validate(json.loads(body))
    except ValidationError as error:
        is_object = error.errors()[0]["type"] != "model_type"
        raise Refusal(400, BAD_FIELD if is_object else NOT_AN_OBJECT, why=first_fault(error)) from None
    except (ValueError, RecursionError) as error:
        raise Refusal(400, NOT_JSON, why=error) from None


async def read_body(request: web.Request, most: int, too_large: Phrase | str) -> bytes:
    if (request.content_length or 0) > most:
        raise Refusal(413, too_large)
    async with arriving(BODY_SECONDS):
        return await collect(request.content.read, most, too_large)


async def collect(read: Callable[[int], Awaitable[bytes]], most: int, too_large: Phrase | str) -> bytes:
    """Stops reading as soon as there is too much."""
    chunks, size = [], 0
    while chunk := await read(CHUNK_BYTES):
        if (size := size + len(chunk)) > most:
            raise Refusal(413, too_large)
        chunks.append(chunk)
    return b"".join(chunks)


@asynccontextmanager
async def arriving(seconds: float) -> AsyncIterator[None]:
    """Around the reading of a body."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise Refusal(408, TOO_SLOW, seconds=seconds) from None
    except web.RequestPayloadError:
        raise Refusal(400, CUT_SHORT) from None
