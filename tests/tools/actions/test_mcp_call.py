import sys

import pytest

from tests.tools.actions.declaring import FREE_TEXT, approve, declare
from tools.mcp.config import McpServerConfig
from tools.mcp.hub import McpHub

BALANCER = """
import asyncio, os
from mcp.server import MCPServer

server = MCPServer("balancer")

@server.tool()
async def set_state(host: str, drained: bool) -> str:
    if host == "hang":
        await asyncio.sleep(100)
    if host == "die":
        os._exit(1)
    return f"{host} drained: {drained}"

server.run()
"""
DRAIN = {"server": "balancer", "tool": "set_state", "arguments": {"host": "{value}", "drained": True}}


@pytest.fixture
async def hub():
    hub = McpHub({"balancer": McpServerConfig(command=sys.executable, args=["-c", BALANCER])})
    await hub.ready(60)
    yield hub
    await hub.close()


async def test_it_calls_the_tool_as_shown_and_knows_the_outcome_only_from_an_answer(hub):
    async def drain(host, timeout=60):
        return await approve(declare(mcp=DRAIN, parameters=FREE_TEXT, call_mcp=hub.call, timeout=timeout), value=host)

    evidence = await drain('web"1')
    assert evidence.query == 'set_state on the MCP server balancer\n{"host": "web\\"1", "drained": true}'
    assert evidence.text == 'web"1 drained: True'
    assert (await drain("hang", timeout=0.3)).code == "ERR_OUTCOME_UNKNOWN"
    assert (await drain("die")).code == "ERR_OUTCOME_UNKNOWN"
