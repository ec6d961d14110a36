"""Calls one tool of an MCP server."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from typing import Any

from engine.context import Context
from engine.result import Result
from engine.tool import Arguments
from tools.actions.config import McpCallConfig
from tools.actions.step import OutcomeUnknown
from tools.actions.template import fill_json

CallMcp = Callable[[str, str, dict[str, Any]], Awaitable[Result]]  # server, tool, arguments


class McpCall:
    def __init__(self, config: McpCallConfig, call: CallMcp, values: Arguments) -> None:
        self._config = config
        self._call = call
        self._arguments = fill_json(config.arguments, values)

    @property
    def exactly(self) -> str:
        arguments = json.dumps(self._arguments, ensure_ascii=False)
        return f"{self._config.tool} on the MCP server {self._config.server}\n{arguments}"

    async def run(self, seconds: float, context: Context) -> Result:
        try:
            async with asyncio.timeout(seconds):
                return await self._call(self._config.server, self._config.tool, self._arguments)
        except TimeoutError:
            raise OutcomeUnknown(f"{self._config.server} gave no answer within {seconds:.3g} s") from None
