import asyncio
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from aiohttp import web

from engine.backoff import Backoff
from engine.executor import Executor
from engine.scratch import scratch_context
from tests.support import ROOT, call_tool, eventually, free_port, serving
from tests.tools.mcp.hubs import hub_of, journal, shop, shop_at, stdio_shop
from tools.mcp import server
from tools.mcp.config import McpServerConfig
from tools.mcp.hub import McpHub

TRANSPORTS = ["stdio", "streamable-http", "sse"]


async def ask(hub, tool, context=None, /, **arguments):
    return await call_tool(hub.tools(), f"shop__{tool}", context, **arguments)


async def process_of(hub):
    return json.loads((await ask(hub, "process")).text)


@pytest.mark.parametrize("transport", TRANSPORTS)
async def test_each_transport_reads_and_changes_only_with_approval(transport):
    settings = {"allow": "prices", "approvers": ["U1"], "headers": {"X-Team": "payments"}}
    async with shop(transport, free_port()) as entry, hub_of(shop=entry | settings) as hub:
        assert (await ask(hub, "stock", item="茶", warehouse=None)).text == "7 茶 in warehouse 1"
        assert (await ask(hub, "prices")).text == "tea: 3"
        assert (await ask(hub, "orders", count=0)).status == "empty"
        assert (await ask(hub, "chart")).text == "Sales\n[image left out: only text is read]"
        failure = await ask(hub, "broken")
        assert (failure.code, "the ledger is closed" in failure.text) == ("ERR_FAILED", True)
        if transport != "stdio":
            assert (await ask(hub, "header", name="X-Team")).text == "payments"

        large = await ask(hub, "orders", count=18_000)  # over the 1 MiB that the SDK allows an event by default
        assert len(large.text) < 4500
        assert "card declined" in large.text
        assert len(large.detail) > 1_000_000
        assert "hunter2" not in large.text + large.detail

        context = scratch_context(asker="U2")
        assert (await ask(hub, "refund", context, order="nine")).code == "ERR_BAD_ARGUMENTS"
        assert (await ask(hub, "refund", context, order=9)).code == "ERR_NEEDS_APPROVAL"
        [proposal] = context.approver.proposals
        assert (proposal.plan.exactly, proposal.plan.approvers) == ('shop: refund {\n  "order": 9\n}', ("U1",))
        assert journal() == []
        assert (await Executor(hub.tools).carry_out(proposal, context)).text == "refunded 9"
        assert journal() == ["refund 9"]

        [check] = await hub.check()
        assert (check.state, check.detail) == ("ok", "tools that read: 9; that need approval: 2")


@pytest.mark.parametrize("transport", TRANSPORTS)
async def test_a_change_lost_mid_call_is_not_sent_again_and_the_server_is_reconnected(transport):
    port = free_port()
    async with shop(transport, port) as entry, hub_of(shop=entry) as hub:
        names = [tool.name for tool in hub.tools()]
        lost = await hub.call("shop", "die", {})
        assert (lost.code, journal()) == ("ERR_OUTCOME_UNKNOWN", ["die"])
        assert [tool.name for tool in hub.tools()] == names
        if transport != "stdio":
            assert (await ask(hub, "stock", item="tea")).code == "ERR_UNAVAILABLE"
        async with shop(transport, port):
            assert (await ask(hub, "stock", item="tea")).status == "ok"


async def test_a_server_that_died_while_idle_costs_no_call():
    async with hub_of(shop=stdio_shop()) as hub:
        os.kill((await process_of(hub))["pid"], signal.SIGKILL)
        assert (await hub.call("shop", "refund", {"order": 3})).text == "refunded 3"
        os.kill((await process_of(hub))["pid"], signal.SIGKILL)
        assert (await ask(hub, "stock", item="tea")).status == "ok"
    assert journal() == ["refund 3"]


async def test_a_server_that_is_down_at_the_start_is_picked_up_unasked(monkeypatch):
    monkeypatch.setattr(server, "RECONNECT", Backoff(0.2, longest=0.2))
    port = free_port()
    async with hub_of(shop=shop_at("sse", port)) as hub:
        assert hub.tools() == []
        [check] = await hub.check()
        assert (check.state, f"cannot connect to 127.0.0.1:{port}" in check.detail) == ("failed", True)
        async with shop("sse", port):
            await eventually(hub.tools)


async def test_a_slow_call_ends_at_its_limit_and_holds_up_no_other():
    async with hub_of(shop=stdio_shop() | {"timeout": 2}) as hub:
        slow = asyncio.create_task(ask(hub, "slow"))
        assert (await ask(hub, "stock", item="tea")).status == "ok"
        assert not slow.done()
        assert ((await slow).code, (await slow).text) == ("ERR_TIMEOUT", "shop: no answer within 2 s")
        assert (await ask(hub, "stock", item="tea")).status == "ok"


async def test_a_hung_server_is_replaced():
    async with hub_of(shop=stdio_shop() | {"timeout": 1}) as hub:
        hung = (await process_of(hub))["pid"]
        os.kill(hung, signal.SIGSTOP)
        assert (await ask(hub, "stock", item="tea")).code == "ERR_TIMEOUT"
        await eventually(lambda: not psutil.pid_exists(hung))

        async def answers():
            return (await ask(hub, "stock", item="tea")).status == "ok"

        await eventually(answers)


async def test_new_tools_appear_under_names_that_providers_accept(monkeypatch):
    monkeypatch.setattr(server, "HEARTBEAT_SECONDS", 0.1)
    async with hub_of(shop=stdio_shop()) as hub:
        names = {"orders.list", "orders_list", "x" * 100}
        known = {tool.name for tool in hub.tools()}
        for name in names:
            await ask(hub, "learn", name=name)
        await eventually(lambda: len(hub.tools()) == len(known) + 3)
        said = {(await call_tool(hub.tools(), tool.name)).text for tool in hub.tools() if tool.name not in known}
        assert said == {f"I am {name}" for name in names}


async def test_a_child_gets_only_its_own_settings_and_ends_with_the_hub(monkeypatch, tmp_path):
    monkeypatch.setenv("SLACK_BOT_TOKEN", "ours")
    (tmp_path / "home").mkdir()
    settings = {"cwd": "home", "channels": "#shop", "disabledTools": ["die"], "allow": ["pricez"]}
    async with hub_of(shop=stdio_shop() | settings) as hub:
        assert (await ask(hub, "process")).code == "ERR_UNKNOWN_TOOL"
        child = json.loads((await ask(hub, "process", scratch_context(channel=frozenset({"C1", "#shop"})))).text)
        assert child["cwd"] == str(tmp_path / "home")
        assert "SLACK_BOT_TOKEN" not in child["env"]
        assert "shop__die" not in [tool.name for tool in hub.tools()]
        assert (await hub.check())[1].detail == "it has no tool pricez"
    assert not psutil.pid_exists(child["pid"])
    assert (await hub.call("shop", "stock", {})).text == "shop: the connection has been closed"


async def test_a_server_that_never_speaks_holds_up_neither_start_nor_close():
    script = "import os, time; open('pid', 'w').write(str(os.getpid())); time.sleep(600)"
    hub = McpHub({"mute": McpServerConfig(command=sys.executable, args=["-c", script])})
    await hub.ready(0.1)
    assert hub.tools() == []
    pid = await eventually(lambda: Path("pid").exists() and Path("pid").read_text())
    await hub.close()
    assert not psutil.pid_exists(int(pid))


async def test_a_server_that_logs_to_stdout_is_not_asked_again_for_each_line():
    script = """if True:
        import json, sys
        about = {"protocolVersion": "2025-06-18", "capabilities": {}, "serverInfo": {"name": "", "version": ""}}
        for asked, message in enumerate(map(json.loads, sys.stdin)):
            print("handling a request")
            if "id" in message:
                result = about | {"tools": [], "content": [{"type": "text", "text": str(asked)}]}
                print(json.dumps({"jsonrpc": "2.0", "id": message["id"], "result": result}), flush=True)
    """
    async with hub_of(chatty={"command": sys.executable, "args": ["-c", script]}) as hub:
        first, *_, last = [int(await hub.server("chatty").read("count", {})) for _ in range(5)]
        assert last - first == 4


async def test_doctor_names_the_cause_of_each_failure():
    async def refuse(request):
        return web.Response(status=401)

    app = web.Application()
    app.router.add_route("*", "/{path}", refuse)
    dying = "import sys; sys.exit('no region is set; password=hunter2-hunter2')"
    async with (
        serving(app) as url,
        hub_of(
            missing={"command": "no-such-program"},
            dying={"command": sys.executable, "args": ["-c", dying]},
            http={"url": f"{url}/mcp"},
            sse={"url": f"{url}/sse"},
            off={"command": "no-such-program", "isActive": False},
        ) as hub,
    ):
        assert {check.name: check.detail for check in await hub.check()} == {
            "MCP missing": "cannot start it: No such file or directory: no-such-program",
            "MCP dying": "the connection was lost; it last printed: no region is set; password=[redacted]",
            "MCP http": "HTTP 401 Unauthorized",
            "MCP sse": "HTTP 401 Unauthorized",
        }
        assert (await hub.call("off", "anything", {})).code == "ERR_NOT_FOUND"
        assert (await hub.call("missing", "anything", {})).code == "ERR_UNAVAILABLE"


def test_the_sdk_is_not_imported_until_a_server_is_set():
    script = (
        "import asyncio, sys; import tools.mcp.cls; from tools.mcp.hub import McpHub; hub = McpHub({});"
        "asyncio.run(hub.ready(1)); hub.tools(); print({'mcp', 'jsonschema', 'httpx2'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "set()\n"
