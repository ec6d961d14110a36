"""The `openai` SDK as a transport: plain dicts in and out, and every failure a `ModelError`.

The SDK takes a second to import, so that waits for the first request and happens in a thread.
"""

import asyncio
import json
import os
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from engine.model import ModelError
from engine.model_config import ModelConfig
from engine.openai_errors import Fault, refusal
from engine.redact import hide

if TYPE_CHECKING:
    from httpx2 import Response
    from openai import AsyncOpenAI

Json = dict[str, Any]

CONNECT_SECONDS = 10
LIST_SECONDS = 20
MAX_WHOLE_BYTES = 2_000_000

_CHECK_URL = "Check OPENAI_BASE_URL, which usually ends in /v1."


class Client:
    def __init__(self, config: ModelConfig) -> None:
        self._config = config
        self._sdk: AsyncOpenAI | None = None
        self._loading = asyncio.Lock()

    async def events(self, path: str, body: Json) -> AsyncGenerator[Json]:
        sdk = await self.load()
        from openai import AsyncStream

        with self._plain_errors():
            stream = await sdk.post(path, body=body, cast_to=object, stream=True, stream_cls=AsyncStream[object])
            async with stream:
                kind = stream.response.headers.get("content-type", "")
                if kind.startswith("application/json") and (whole := await _whole_reply(stream.response)):
                    yield whole
                    return
                if kind.startswith(("text/html", "application/json")):
                    raise Fault(
                        f"{self._config.host} sent {kind.partition(';')[0]}, not a model's stream. {_CHECK_URL}"
                    )
                async for event in stream:
                    if isinstance(event, dict):
                        yield event

    async def models(self) -> list[str]:
        sdk = await self.load()
        with self._plain_errors():
            async with asyncio.timeout(min(LIST_SECONDS, self._config.timeout)):
                listing = await sdk.get("/models", cast_to=object)
        match listing:
            case {"data": [*models]} | [*models]:
                return sorted(str(model["id"]) for model in models if isinstance(model, dict) and "id" in model)
            case {"data": None}:  # Ollama, before its first model is pulled
                return []
        raise ModelError(f"{self._config.host} sent no list of models. {_CHECK_URL}")

    async def load(self) -> "AsyncOpenAI":
        async with self._loading:
            if self._sdk is None:
                self._sdk = await asyncio.to_thread(_open_sdk, self._config)
            return self._sdk

    async def aclose(self) -> None:
        sdk, self._sdk = self._sdk, None
        if sdk:
            await sdk.close()

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        import httpx2
        import openai

        model = f"The model at {self._config.host}"
        try:
            yield
        except (openai.APITimeoutError, httpx2.TimeoutException, TimeoutError):
            remedy = "Check that it is not overloaded. If it is only slow, raise PULSE_MODEL_SILENCE."
            raise Fault(f"{model} stopped answering. {remedy}", passing=True) from None
        except (openai.APIConnectionError, httpx2.RequestError) as error:
            remedy = "Check that it is running, and OPENAI_BASE_URL."
            raise Fault(f"{model} cannot be reached ({_root_cause(error)}). {remedy}", passing=True) from None
        except openai.APIStatusError as error:
            raise refusal(error.body, error.status_code, error.response.headers) from None
        except openai.APIError as error:
            raise refusal(error.body) from None
        except (ValueError, RecursionError):
            raise Fault(f"{model} sent broken JSON.", passing=True) from None


async def _whole_reply(response: "Response") -> Json | None:
    """Some gateways ignore `stream`, and some give an error the status 200."""
    body = b""
    async for piece in response.aiter_bytes():
        if len(body := body + piece) > MAX_WHOLE_BYTES:
            return None
    match json.loads(body):
        case {"choices": [{"message": dict(message)} as choice, *_]} as whole:
            return {"choices": [choice | {"delta": message}], "usage": whole.get("usage")}
        case {"error": error} if error:
            raise refusal(error)
    return None


def _open_sdk(config: ModelConfig) -> "AsyncOpenAI":
    if config.is_openai and not config.key:
        raise ModelError("OpenAI needs a key. Set OPENAI_API_KEY, or OPENAI_BASE_URL for another provider.")
    if not (config.key.isascii() and config.key.isprintable()):
        raise ModelError("OPENAI_API_KEY holds a character that no key has. Copy it again.")
    if not config.url.lower().startswith(("http://", "https://")):
        raise ModelError("OPENAI_BASE_URL must start with http:// or https://.")
    hide(config.key)  # some providers quote a wrong key in their error

    import httpx2
    import openai

    try:
        return openai.AsyncOpenAI(
            base_url=config.url,
            api_key=config.key or "none",  # the SDK insists on one, and local servers ignore it
            timeout=openai.Timeout(config.stall_timeout, connect=CONNECT_SECONDS),
            max_retries=0,  # its own policy would retry an account that is out of credit
        )
    except httpx2.InvalidURL:
        raise ModelError("OPENAI_BASE_URL is not a valid URL. Check its host and port.") from None


def _root_cause(error: BaseException) -> str:
    while cause := error.__cause__ or error.__context__:
        error = cause.exceptions[0] if isinstance(cause, BaseExceptionGroup) else cause
    if isinstance(error, ConnectionError) and error.errno:
        return os.strerror(error.errno).lower()
    return str(error) or type(error).__name__
