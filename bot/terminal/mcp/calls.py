"""Runs a client's calls through the executor, and none that would change something."""

import asyncio
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.terminal.mcp.recent import RecentEvidence
from bot.text.errors import SettingsError
from bot.toolbox.toolbox import Toolbox
from engine.budget import Budget, Limits
from engine.context import Context
from engine.evidence import Evidence
from engine.language import Language
from engine.messages import ToolCall
from engine.result import Result, ToolError
from engine.scratch import scratch_context
from engine.tool import Arguments, Tool
from tools.evidence import read_evidence

PLACE = "mcp"  # in a source's `channels`, and in the log of calls
MAX_RUNNING, MAX_UNDER_WAY = 8, 200
LISTING_SECONDS = 8  # to wait for other servers' tools. Some clients give up after 10


class Calls:
    def __init__(self, toolbox: Toolbox, own: Sequence[Tool], limits: Limits, language: Language) -> None:
        self._hub, self._limits = toolbox.sources.mcp, limits
        self._all = toolbox.executor.only(lambda tool: tool is not read_evidence).plus(*own)
        self._reading = self._all.only(lambda tool: not tool.changes)
        self._context = scratch_context(
            session_id=PLACE, asker=PLACE, channel=frozenset({PLACE}), language=language, evidence=RecentEvidence()
        )
        self._under_way: set[asyncio.Task[Evidence]] = set()
        self._slots = asyncio.Semaphore(MAX_RUNNING)
        if twice := [name for name, count in Counter(tool.name for tool in self._all.tools()).items() if count > 1]:
            raise SettingsError(f"actions, plugins: `pulseagent mcp` has its own tool named {twice[0]}. Rename yours.")

    async def offered(self) -> list[Tool]:
        await self._hub.ready(LISTING_SECONDS)
        return self._reading.offered(self._context)

    async def call(self, name: str, arguments: Arguments) -> Evidence:
        """Raises `ToolError` only if too many are under way."""
        if len(self._under_way) >= MAX_UNDER_WAY:
            raise ToolError(f"{MAX_UNDER_WAY} calls are under way. Wait for some to end.", "ERR_UNAVAILABLE")
        # The library cancels a handler at every await, and so would cut short a tool's cleaning up. A task of its own
        # is cancelled once.
        task = asyncio.create_task(self._execute(ToolCall(PLACE, name, json.dumps(arguments, ensure_ascii=False))))
        self._under_way.add(task)
        task.add_done_callback(self._under_way.discard)
        try:
            await asyncio.wait([task])
        finally:
            task.cancel()
        return task.result()

    async def close(self) -> None:
        """Let the cancelled calls clean up while their sources are still open."""
        if self._under_way:
            await asyncio.wait(self._under_way, timeout=self._all.timeout)

    async def _execute(self, call: ToolCall) -> Evidence:
        if call.name not in {tool.name for tool in self._all.tools()}:
            await self._hub.ready(LISTING_SECONDS)
        refused = [_refusing(tool) for tool in self._all.tools() if tool.changes and tool.name == call.name]
        async with self._slots:
            return await self._reading.plus(*refused).call(call, replace(self._context, budget=Budget(self._limits)))


def _refusing(tool: Tool) -> Tool:
    """Stands in for one that changes things, so that the attempt is explained and logged. Not even its plan runs."""

    async def refuse(arguments: Arguments, context: Context) -> Result:
        advice = "A person can ask PulseAgent for it in Slack, on its page or in `pulseagent chat`."
        raise ToolError(f"Not run: {tool.name} changes things, and this server only reads. {advice}", "ERR_FORBIDDEN")

    return Tool(tool.name, tool.description, tool.schema, dict, refuse)
