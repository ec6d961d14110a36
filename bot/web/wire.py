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
from engine.language import Language
from engine.redact import redact

MAX_JSON_BYTES = 500_000  # the longest question, with every character escaped
BODY_SECONDS = 30
CHUNK_BYTES = 2**16

Shape = TypeVar("Shape", bound=BaseModel)

log = structlog.get_logger()


class Refusal(Exception):
    """Becomes `{"error": why}` with this status."""

    def __init__(self, status: int, why: str) -> None:
        super().__init__(why)
        self.status = status


@web.middleware
async def errors_as_json(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except web.HTTPMethodNotAllowed as error:
        allowed = ", ".join(sorted(error.allowed_methods))
        response = reply({"error": f"This route takes only {allowed}."}, 405)
        response.headers["Allow"] = allowed
    except web.HTTPNotFound:
        response = reply({"error": "There is no such route."}, 404)
    except Exception as error:
        refusal = as_refusal(error)
        response = reply({"error": str(refusal)}, refusal.status)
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
            return Refusal(503, redact(f"The store is unavailable: {error}"))
    log.error("request_failed", exc_info=error)
    return Refusal(500, f"PulseAgent failed with {type(error).__name__}. Its log has the details.")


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
    body = await read_body(request, MAX_JSON_BYTES, f"The body is larger than {MAX_JSON_BYTES // 1000} kB.")
    try:
        return shape.model_validate(json.loads(body))
    except ValidationError as error:
        is_object = error.errors()[0]["type"] != "model_type"
        raise Refusal(400, first_fault(error) if is_object else "The body must be a JSON object.") from None
    except (ValueError, RecursionError) as error:
        raise Refusal(400, f"This is not JSON: {error}") from None


async def read_body(request: web.Request, most: int, too_large: str) -> bytes:
    if (request.content_length or 0) > most:
        raise Refusal(413, too_large)
    async with arriving(BODY_SECONDS):
        return await collect(request.content.read, most, too_large)


async def collect(read: Callable[[int], Awaitable[bytes]], most: int, too_large: str) -> bytes:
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
        raise Refusal(408, f"The body did not arrive within {seconds} s.") from None
    except web.RequestPayloadError:
        raise Refusal(400, "The body is cut short, or is not encoded as its headers say.") from None
