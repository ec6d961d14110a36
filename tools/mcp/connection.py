"""One connection to a server, over any transport. The SDK's types and errors go no further than here."""

import asyncio
import json
import math
import os
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from typing import TextIO

import anyio
import httpx2
from mcp import Client, StdioServerParameters, types
from mcp.client.sse import sse_client
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import ConnectionClosedError, MCPError, SessionNotFoundError
from pydantic import ValidationError

from engine.language import Phrase, reworded
from engine.redact import redact
from engine.result import ToolError
from engine.text import clip, one_line
from engine.tool import Arguments
from tools.mcp.config import McpServerConfig
from tools.mcp.remote import RemoteTool
from tools.mcp.server import LOST

CONNECT_SECONDS = 90  # `npx` and `uvx` download a server before they start it
MAX_EVENT_BYTES = 16_000_000
MAX_TOOL_PAGES = 100
STDERR_BYTES = 2000

SILENT = Phrase("it stopped answering", "它不再响应")
NOT_CONNECTED = Phrase("cannot connect to {address} ({error})", "无法连接 {address}（{error}）")
NOT_STARTED = Phrase("cannot start it: {why}: {file}", "无法启动：{why}: {file}")
LAST_WORDS = Phrase("{cause}; it last printed: {words}", "{cause}；它最后的输出是：{words}")
OTHER_PROTOCOL = Phrase("its answer does not follow the protocol", "它的响应不符合协议")


class Connection:
    """Raises `ConnectionError` once the server is lost, and `ToolError` when it refuses a request."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self.tools: list[RemoteTool] = []

    async def refresh(self) -> None:
        listed: dict[str, RemoteTool] = {}
        cursor = None
        for _ in range(MAX_TOOL_PAGES):
            with _translated():
                page = await self._client.list_tools(cursor=cursor)
            listed |= {tool.name: RemoteTool.of(tool) for tool in page.tools}
            if not (cursor := page.next_cursor):
                break
        self.tools = [listed[name] for name in sorted(listed)]

    async def call(self, tool: str, arguments: Arguments) -> str:
        with _translated():
            result = await self._client.call_tool(tool, arguments)
        text = "\n".join(map(_as_text, result.content))
        if not text and result.structured_content is not None:
            text = json.dumps(result.structured_content, ensure_ascii=False)
        if result.is_error:
            raise ToolError(clip(text, 2000) or f"{tool} failed, and did not say why")
        return text


@asynccontextmanager
async def connect(config: McpServerConfig, on_news: Callable[[], None]) -> AsyncIterator[Connection]:
    """A lost connection cancels the task that is inside this block, so give it a task of its own.

    `on_news` is called when the server's tools have changed, or its stream has had a fault.
    """
    clues = _Clues()

    async def on_message(message: object) -> None:
        is_stray_output = isinstance(message, ValueError)  # many servers log to stdout, and work all the same
        if isinstance(message, Exception | types.ToolListChangedNotification) and not is_stray_output:
            on_news()

    try:
        with anyio.fail_after(CONNECT_SECONDS) as limit:
            async with AsyncExitStack() as stack:
                if config.transport == "stdio":
                    cwd = config.cwd and config.cwd.expanduser()
                    program = StdioServerParameters(command=config.command, args=config.args, env=config.env, cwd=cwd)
                    transport = stdio_client(program, await stack.enter_async_context(clues.stderr()))
                else:
                    url, http = str(config.url), await asyncio.to_thread(_http_client, config, clues)
                    stack.push_async_callback(http.aclose)
                    transport = (
                        sse_client(url, httpx_client_factory=lambda *_, **__: http, max_sse_event_size=MAX_EVENT_BYTES)
                        if config.transport == "sse"
                        else streamable_http_client(url, http_client=http, max_sse_event_size=MAX_EVENT_BYTES)
                    )
                client = Client(transport, message_handler=on_message, cache=None, validate_tool_results=False)
                connection = Connection(await stack.enter_async_context(client))
                await connection.refresh()
                limit.deadline, clues.status = math.inf, None
                yield connection
    except Exception as error:
        raise ConnectionError(reworded(clues.explain(error), redact)) from None


def _http_client(config: McpServerConfig, clues: "_Clues") -> httpx2.AsyncClient:
    # A stream may rightly be quiet for hours. Each request has a time limit of its own.
    timeout = httpx2.Timeout(min(config.timeout, 10), read=None)
    return httpx2.AsyncClient(headers=config.headers, timeout=timeout, event_hooks={"response": [clues.see]})


class _Clues(asyncio.Protocol):
    """What the SDK's errors leave out: the last HTTP status, and a child's last words."""

    def __init__(self) -> None:
        self.status: str | None = None
        self._stderr = b""

    async def see(self, response: httpx2.Response) -> None:
        if response.request.method == "POST" or self.status is None:
            self.status = f"HTTP {response.status_code} {response.reason_phrase}" if response.is_error else ""

    def data_received(self, data: bytes) -> None:
        self._stderr = (self._stderr + data)[-STDERR_BYTES:]

    @asynccontextmanager
    async def stderr(self) -> AsyncIterator[TextIO]:
        ours, theirs = os.pipe()
        with os.fdopen(theirs, "w") as stream:
            pipe, _ = await asyncio.get_running_loop().connect_read_pipe(lambda: self, os.fdopen(ours, "rb"))
            try:
                yield stream
            finally:
                pipe.close()

    def explain(self, error: BaseException) -> str:
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        match error:
            case TimeoutError():
                cause: str = SILENT.both()
            case ConnectionClosedError():
                cause = LOST.both()
            case httpx2.ConnectError():
                cause = NOT_CONNECTED.both(address=error.request.url.netloc.decode(), error=error)
            case OSError(filename=str(file)):
                cause = NOT_STARTED.both(why=error.strerror, file=file)
            case _:
                cause = self.status or clip(one_line(str(error)), 300) or type(error).__name__
        last_words = one_line(" ".join(redact(self._stderr.decode(errors="replace")).splitlines()[-3:]))
        return LAST_WORDS.both(cause=cause, words=last_words[-300:]) if last_words else cause


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except (ConnectionClosedError, SessionNotFoundError, anyio.ClosedResourceError, anyio.BrokenResourceError):
        raise ConnectionError(LOST.both()) from None
    except MCPError as error:
        # A gateway's 502 comes as an internal error too.
        code = "ERR_UNAVAILABLE" if error.code == types.INTERNAL_ERROR else "ERR_FAILED"
        raise ToolError(clip(str(error), 2000), code) from None
    except ValidationError:
        raise ToolError(OTHER_PROTOCOL.both(), "ERR_BAD_RESPONSE") from None


def _as_text(block: types.ContentBlock) -> str:
    match block:
        case types.TextContent(text=text) | types.EmbeddedResource(resource=types.TextResourceContents(text=text)):
            return text
        case types.ResourceLink():
            return f"{block.name}: {block.uri}"
    return f"[{block.type} left out: only text is read]"
