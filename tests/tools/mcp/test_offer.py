import json
import sys
from pathlib import Path

import pytest
from aiohttp import web

from engine.executor import Executor
from engine.result import ToolError
from engine.scratch import scratch_context
from tests.support import call_tool, need, serving
from tests.tools.mcp.hubs import hub_of, journal, stdio_shop
from tools.mcp import offer
from tools.mcp.remote import RemoteTool


async def test_tools_past_the_budget_still_need_approval(monkeypatch):
    monkeypatch.setattr(offer, "SCHEMA_BUDGET", 200)
    entry = stdio_shop() | {"allow": ["prices"], "approvers": ["U1"], "exclude": ["die"]}
    context = scratch_context(asker="U2")
    async with hub_of(shop=entry) as hub, hub_of(shop=entry) as other_replica:
        tools = hub.tools()
        assert [(tool.name, tool.changes) for tool in tools] == [
            ("shop__prices", False),
            ("describe_shop_tools", False),
            ("call_shop_tool", False),
            ("propose_shop_change", True),
        ]
        described = await call_tool(tools, "describe_shop_tools", names=["stock", "pays"])
        assert json.loads(described.text.splitlines()[0])["arguments"]["required"] == ["item"]
        assert "refund: Pays an order back." in described.text

        async def code_of(tool, name, **arguments):
            return (await call_tool(tools, tool, context, name=name, arguments=arguments)).code

        assert await code_of("call_shop_tool", "stock", item="tea") is None
        assert await code_of("call_shop_tool", "stock") == "ERR_BAD_ARGUMENTS"
        assert await code_of("call_shop_tool", "refund", order=4) == "ERR_NEEDS_APPROVAL"
        assert await code_of("propose_shop_change", "die") == "ERR_UNKNOWN_TOOL"
        assert context.approver.proposals == []
        await code_of("propose_shop_change", "refund", order=4)
        [proposal] = context.approver.proposals
        assert (proposal.plan.approvers, journal()) == (("U1",), [])
        await Executor(other_replica.tools).carry_out(proposal, context)
        assert journal() == ["refund 4"]


async def test_the_real_grafana_server_works_and_takes_little_of_the_prompt():
    program = need(str(Path(sys.executable).with_name("mcp-grafana")), install="uv sync")
    requests = []

    async def grafana(request):
        requests.append((request.method, request.path))
        if request.path == "/api/datasources":
            return web.json_response([{"id": 1, "uid": "p1", "name": "prod-metrics", "type": "prometheus"}])
        return web.json_response({"message": "Not found"}, status=404)

    app = web.Application()
    app.router.add_route("*", "/{path:.*}", grafana)
    async with serving(app) as url:
        entry = {"command": program, "args": ["--usage-stats=disabled"], "env": {"GRAFANA_URL": url}}
        async with hub_of(grafana=entry) as hub:
            tools = hub.tools()
            prompt = json.dumps([(tool.name, tool.description, tool.schema) for tool in tools])
            assert len(hub.server("grafana").tools) > 50
            assert len(prompt) < 4000
            assert all(tool.name in prompt for tool in hub.server("grafana").tools)

            found = await call_tool(tools, "call_grafana_tool", name="list_datasources")
            assert "prod-metrics" in found.text
            refused = await call_tool(tools, "call_grafana_tool", name="create_folder", arguments={"title": "x"})
            assert refused.code == "ERR_NEEDS_APPROVAL"
    assert {method for method, _ in requests} == {"GET"}


async def test_a_schema_that_providers_refuse_is_kept_out_of_the_request():
    schemas = {
        "plain": {"type": "object"},
        "either": {"type": "object", "oneOf": [{"required": ["a"]}, {"required": ["b"]}]},
        "bare": {"type": "object", "properties": {"ids": {"type": "array"}}},
    }

    async def answer(request):
        message = await request.json()
        tools = [{"name": name, "inputSchema": schema} for name, schema in schemas.items()]
        about = {"protocolVersion": "2025-06-18", "capabilities": {}, "serverInfo": {"name": "odd", "version": "1"}}
        result = {"initialize": about, "tools/list": {"tools": tools}}.get(message["method"])
        if result is None:
            return web.Response(status=400 if "id" in message else 202)
        return web.json_response({"jsonrpc": "2.0", "id": message["id"], "result": result})

    app = web.Application()
    app.router.add_post("/mcp", answer)
    async with serving(app) as url, hub_of(odd={"url": f"{url}/mcp"}) as hub:
        plain, _, propose = hub.tools()
        assert (plain.name, plain.schema) == ("odd__plain", {"type": "object", "properties": {}})
        assert propose.description.endswith("bare, either")
        assert "none of its tools can run" in (await hub.check())[1].detail


def test_bad_arguments_are_named():
    tool = RemoteTool("stock", "", {"properties": {"count": {"type": "integer"}}, "required": ["item"]}, True)
    with pytest.raises(ToolError, match="count: 'x' is not of type 'integer'; 'item' is a required property"):
        tool.validate({"count": "x"})


@pytest.mark.parametrize("part", [{"type": "whole number"}, {"$ref": "http://127.0.0.1:1/schema.json"}])
def test_a_schema_that_cannot_be_checked_is_left_to_its_server(part):
    assert RemoteTool("stock", "", {"properties": {"count": part}}, True).validate({"count": 1}) == {"count": 1}
