import asyncio

import pytest

from engine.result import Result, ToolError
from tests.tools.actions.declaring import FREE_TEXT, approve, declare

DRAIN = {"server": "balancer", "tool": "set_state", "arguments": {"host": "{value}", "drained": True}}


async def test_it_calls_the_tool_as_shown():
    calls = []

    async def call(*arguments):
        calls.append(arguments)
        return Result("drained")

    evidence = await approve(declare(mcp=DRAIN, parameters=FREE_TEXT, call_mcp=call), value='web"1')
    assert calls == [("balancer", "set_state", {"host": 'web"1', "drained": True})]
    assert evidence.query == 'set_state on the MCP server balancer\n{"host": "web\\"1", "drained": true}'
    assert evidence.text == "drained"


@pytest.mark.parametrize(
    ("ending", "code"),
    [(None, "ERR_OUTCOME_UNKNOWN"), ("ERR_UNAVAILABLE", "ERR_OUTCOME_UNKNOWN"), ("ERR_FAILED", "ERR_FAILED")],
)
async def test_only_an_answer_makes_the_outcome_known(ending, code):
    async def call(*arguments):
        if ending:
            raise ToolError("balancer: it went wrong", ending)
        await asyncio.sleep(100)

    evidence = await approve(declare(mcp=DRAIN, parameters=FREE_TEXT, call_mcp=call, timeout=0.1), value="web")
    assert evidence.code == code
