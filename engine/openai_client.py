"""The `openai` SDK as a transport: plain dicts in and out, and every failure a `ModelError`.

The SDK takes a second to import, so that waits for the first request and happens in a thread.
"""

import asyncio
import json
import os
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from engine.language import Phrase
from engine.model import ModelError
from engine.model_config import ModelConfig
from engine.openai_errors import CHECK_URL, Fault, refusal
from engine.redact import hide

if TYPE_CHECKING:
    from httpx2 import Response
    from openai import AsyncOpenAI

Json = dict[str, Any]

CONNECT_SECONDS = 10
LIST_SECONDS = 20
MAX_WHOLE_BYTES = 2_000_000

NO_STREAM = Phrase(
    "{host} sent {kind}, not a model's stream. {remedy}", "{host} 返回的是 {kind}，而不是模型的流。{remedy}"
)
NO_LIST = Phrase("{host} sent no list of models. {remedy}", "{host} 没有返回模型列表。{remedy}")
SILENT = Phrase(
    "The model at {host} stopped answering. Check that it is not overloaded. "
    "If it is only slow, raise PULSE_MODEL_SILENCE.",
    "{host} 上的模型不再响应。请确认它没有过载；如果只是慢，请调大 PULSE_MODEL_SILENCE。",
)
UNREACHABLE = Phrase(
    "The model at {host} cannot be reached ({why}). Check that it is running, and OPENAI_BASE_URL.",
    "无法连接 {host} 上的模型（{why}）。请确认它正在运行，并检查 OPENAI_BASE_URL。",
)
BROKEN_JSON = Phrase("The model at {host} sent broken JSON.", "{host} 上的模型返回了无效的 JSON。")
NO_KEY = Phrase(
    "OpenAI needs a key. Set OPENAI_API_KEY, or OPENAI_BASE_URL for another provider.",
    "OpenAI 需要密钥。请设置 OPENAI_API_KEY，或用 OPENAI_BASE_URL 指定其他服务商。",
)
ODD_KEY = Phrase(
    "OPENAI_API_KEY holds a character that no key has. Copy it again.",
    "OPENAI_API_KEY 含有密钥中不会出现的字符，请重新复制。",
)
NO_SCHEME = Phrase(
    "OPENAI_BASE_URL must start with http:// or https://.", "OPENAI_BASE_URL 必须以 http:// 或 https:// 开头。"
)
BAD_URL = Phrase(
    "OPENAI_BASE_URL is not a valid URL. Check its host and port.", "OPENAI_BASE_URL 不是有效的 URL，请检查主机和端口。"
)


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
                    sent = kind.partition(";")[0]
                    raise Fault(NO_STREAM.both(host=self._config.host, kind=sent, remedy=CHECK_URL.both()))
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
        raise ModelError(NO_LIST.both(host=self._config.host, remedy=CHECK_URL.both()))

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

        host = self._config.host
        try:
            yield
        except (openai.APITimeoutError, httpx2.TimeoutException, TimeoutError):
            raise Fault(SILENT.both(host=host), passing=True) from None
        except (openai.APIConnectionError, httpx2.RequestError) as error:
            raise Fault(UNREACHABLE.both(host=host, why=_root_cause(error)), passing=True) from None
        except openai.APIStatusError as error:
            raise refusal(error.body, error.status_code, error.response.headers) from None
        except openai.APIError as error:
            raise refusal(error.body) from None
        except (ValueError, RecursionError):
            raise Fault(BROKEN_JSON.both(host=host), passing=True) from None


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
        raise ModelError(NO_KEY.both())
    if not (config.key.isascii() and config.key.isprintable()):
        raise ModelError(ODD_KEY.both())
    if not config.url.lower().startswith(("http://", "https://")):
        raise ModelError(NO_SCHEME.both())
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
        raise ModelError(BAD_URL.both()) from None


def _root_cause(error: BaseException) -> str:
    while cause := error.__cause__ or error.__context__:
        error = cause.exceptions[0] if isinstance(cause, BaseExceptionGroup) else cause
    if isinstance(error, ConnectionError) and error.errno:
        return os.strerror(error.errno).lower()
    return str(error) or type(error).__name__
