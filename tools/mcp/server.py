"""Keeps one server connected, in a task of its own, so that its troubles reach nothing else."""

import asyncio
import importlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

import anyio
import structlog

from engine.backoff import Backoff
from engine.language import Phrase, reworded
from engine.result import ToolError
from engine.tool import Arguments
from tools.health import NO_ANSWER
from tools.mcp.config import McpServerConfig
from tools.source import source_error

if TYPE_CHECKING:
    from tools.mcp.connection import Connection
    from tools.mcp.remote import RemoteTool

HEARTBEAT_SECONDS = 60  # some servers drop a connection that has been idle for five minutes
RECONNECT = Backoff(1, longest=60)

T = TypeVar("T")

log = structlog.get_logger(__name__)

LOST = Phrase("the connection was lost", "连接已断开")
LOST_IN_CALL = Phrase("the connection was lost during the call", "调用期间连接断开")


class Server:
    """Every error is a `ToolError` that begins with the server's name."""

    def __init__(self, name: str, config: McpServerConfig) -> None:
        self.name = name
        self.config = config
        self.tried = asyncio.Event()  # the first attempt to connect is over
        self._latest: Connection | None = None
        self._is_up = False
        self._problem = ""
        self._calls = 0  # under way
        self._wake = asyncio.Event()
        self._attempt_over = asyncio.Event()
        self._lifetime: anyio.CancelScope | None = None
        self._task: asyncio.Task[None] | None = None

    @property
    def tools(self) -> "list[RemoteTool]":
        """As last listed. They stay through an outage, so that the prompt does not change with each one."""
        return self._latest.tools if self._latest else []

    def start(self) -> None:
        if self._task is None:
            self._lifetime = anyio.CancelScope()  # unlike `Task.cancel`, it lets the SDK finish ending a child
            self._task = asyncio.create_task(self._keep_connected(self._lifetime), name=f"mcp {self.name}")

    async def close(self) -> None:
        if self._task and self._lifetime:
            self._lifetime.cancel()
            await asyncio.wait([self._task])

    async def probe(self) -> None:
        await self._request(lambda connection: connection.refresh(), tries=2)

    async def read(self, tool: str, arguments: Arguments) -> str:
        """Call a tool that changes nothing, and so can be sent again if the connection turns out to be lost."""
        return await self._request(lambda connection: connection.call(tool, arguments), tries=2)

    async def change(self, tool: str, arguments: Arguments) -> str:
        """Call a tool at most once."""
        await self.probe()  # so that a connection which died while idle is not taken for an unknown outcome
        try:
            return await self._request(lambda connection: connection.call(tool, arguments), tries=1)
        except ToolError as error:
            if error.code not in ("ERR_TIMEOUT", "ERR_UNAVAILABLE"):
                raise
            raise ToolError(f"{error}. Outcome unknown: {tool} may have run.", "ERR_OUTCOME_UNKNOWN") from None

    async def _request(self, send: "Callable[[Connection], Awaitable[T]]", *, tries: int) -> T:
        self._calls += 1
        try:
            async with asyncio.timeout(self.config.timeout):
                for _ in range(tries):
                    connection = await self._connection()
                    try:
                        return await send(connection)
                    except ConnectionError:
                        self._drop(connection)
            raise ToolError(LOST_IN_CALL.both(), "ERR_UNAVAILABLE")
        except TimeoutError:
            self._wake.set()  # to see whether it is slow or hung
            raise source_error(self.name, NO_ANSWER.both(seconds=self.config.timeout), "ERR_TIMEOUT") from None
        except ToolError as error:
            raise source_error(self.name, error, error.code) from None
        finally:
            self._calls -= 1

    async def _connection(self) -> "Connection":
        """While the server is down, a call brings the next attempt forward and waits for it."""
        self.start()
        if not self._is_up and self._task and not self._task.done():
            self._wake.set()
            await self._attempt_over.wait()
        if self._is_up and self._latest:
            return self._latest
        raise ToolError(self._problem, "ERR_UNAVAILABLE")

    def _drop(self, connection: "Connection") -> None:
        if connection is self._latest:
            self._is_up = False
            self._wake.set()

    async def _keep_connected(self, lifetime: anyio.CancelScope) -> None:
        try:
            with lifetime:
                await asyncio.to_thread(importlib.import_module, "tools.mcp.connection")  # most of a second
                failures = 1
                while True:
                    failures = 1 if await self._connect_and_watch() else failures + 1
                    await self._sleep(RECONNECT.pause(failures))
        finally:
            self._is_up, self._problem = False, "the connection has been closed"
            self._end_attempt()

    async def _connect_and_watch(self) -> bool:
        """Returns, once there is no connection, whether there was one."""
        from tools.mcp.connection import connect

        connected = False
        try:
            async with connect(self.config, self._wake.set) as connection:
                self._latest, self._is_up, self._problem, connected = connection, True, "", True
                log.info("mcp_connected", server=self.name, tools=len(connection.tools))
                self._end_attempt()
                await self._watch(connection)
        except ConnectionError as error:
            if str(error) != self._problem:
                log.warning("mcp_unavailable", server=self.name, why=str(error))
            self._problem = reworded(error, str)
        if not connected:
            self._end_attempt()
        return connected

    async def _watch(self, connection: "Connection") -> None:
        """Listing the tools again finds both new tools and a dead server."""
        try:
            while True:
                await self._sleep(HEARTBEAT_SECONDS)
                if not self._is_up:
                    raise ConnectionError(LOST.both())
                self._wake.clear()
                try:
                    async with asyncio.timeout(self.config.timeout):
                        await connection.refresh()
                except TimeoutError:
                    if not self._calls:  # else it may be a server that does one thing at a time
                        raise
        finally:
            self._is_up = False

    async def _sleep(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._wake.wait(), seconds)

    def _end_attempt(self) -> None:
        self._wake.clear()
        self.tried.set()
        self._attempt_over.set()
        self._attempt_over = asyncio.Event()
