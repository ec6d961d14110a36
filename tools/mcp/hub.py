"""All the configured servers, as the rest of the product sees them."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from engine.language import Phrase
from engine.result import Result, ToolError
from engine.tool import Arguments, Tool
from tools.health import Check
from tools.mcp.config import McpServerConfig
from tools.mcp.offer import as_result, included, offer, reads
from tools.mcp.server import Server

RUN_BY_HAND = Phrase(
    "Run {command} by hand, with only the variables under env.", "请只带 env 下的变量，手动运行 {command}。"
)
CHECK_URL = Phrase(
    "Check url and headers, and that the server speaks {transport}; if not, set type.",
    "请检查 url 和 headers，并确认服务器使用 {transport}；如果不是，请设置 type。",
)
TOOLS = Phrase("tools that read: {free}; that need approval: {guarded}", "只读工具 {free} 个，需要审批的 {guarded} 个")
NO_SUCH_TOOL = Phrase("it has no tool {names}", "它没有工具 {names}")
MEND_LISTS = Phrase("Mend allow or exclude.", "请修正 allow 或 exclude。")
NONE_CAN_RUN = Phrase(
    "none of its tools can run, since none is marked read-only", "它的工具都没有标记为只读，因此都无法运行"
)
ALLOW_SOME = Phrase(
    "List those that only read under allow, or name approvers.", "请在 allow 下列出只读的工具，或指定 approvers。"
)


class McpHub:
    def __init__(self, servers: Mapping[str, McpServerConfig]) -> None:
        self._servers = {name: Server(name, config) for name, config in servers.items() if not config.disabled}
        self._listed: object = None
        self._tools: list[Tool] = []

    async def start(self) -> None:
        """Begin connecting, and return at once."""
        for server in self._servers.values():
            server.start()

    async def ready(self, timeout: float) -> None:
        """Wait until each server has connected or failed once, or the time is up."""
        await self.start()
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                for server in self._servers.values():
                    await server.tried.wait()

    def tools(self) -> list[Tool]:
        servers = list(self._servers.values())
        if (listed := [server.tools for server in servers]) != self._listed:
            self._listed, self._tools = listed, offer(servers)
        return list(self._tools)

    def server(self, name: str) -> Server:
        if name not in self._servers:
            raise ToolError(f"mcpServers has no server {name!r}, or it is disabled", "ERR_NOT_FOUND")
        return self._servers[name]

    async def call(self, server: str, tool: str, arguments: Arguments) -> Result:
        """Run any tool, at most once, and ask nobody: the caller must hold the approval. A failure is a result."""
        try:
            return await as_result(await self.server(server).change(tool, arguments))
        except ToolError as error:
            return error.as_result()

    async def check(self) -> list[Check]:
        return [check for checks in await asyncio.gather(*map(_check, self._servers.values())) for check in checks]

    async def close(self) -> None:
        await asyncio.gather(*(server.close() for server in self._servers.values()))


async def _check(server: Server) -> list[Check]:
    name, config = f"MCP {server.name}", server.config
    try:
        await server.probe()
    except ToolError as error:
        remedy = RUN_BY_HAND if config.transport == "stdio" else CHECK_URL
        failure = Check.failure(server.name, error, remedy.both(command=config.command, transport=config.transport))
        return [replace(failure, name=name)]
    tools = included(server)
    free = sum(reads(server, tool) for tool in tools)
    checks = [Check(name, "ok", TOOLS.both(free=free, guarded=len(tools) - free))]
    if unknown := sorted({*config.allow, *config.exclude} - {tool.name for tool in server.tools}):
        checks.append(Check(name, "warning", NO_SUCH_TOOL.both(names=", ".join(unknown)), MEND_LISTS.both()))
    if tools and not free and not config.approvers:
        checks.append(Check(name, "warning", NONE_CAN_RUN.both(), ALLOW_SOME.both()))
    return checks
