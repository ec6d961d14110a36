"""`pulseagent mcp`: the real process, driven by the official client from another folder."""

import asyncio
import json
import re
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path

import psutil
import pytest
import yaml
from mcp import Client, StdioServerParameters

from bot.store.store import open_store
from bot.terminal.mcp.records import NoStore, Records
from engine.result import ToolError
from tests.acceptance.process import PULSEAGENT, environment, pulseagent_run
from tests.bot.harness import alert, iso, restart_action, restarts, running_bot, webhook, write_outage
from tests.servers.postgres import postgres
from tests.servers.prometheus import prometheus
from tests.support import ROOT, eventually, free_port
from tests.tools.diagnosis.history import ALERTED, History

SECRET = "hunter2-hunter2"
OWN = {"diagnose", "show_map", "list_incidents", "get_incident"}
HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
PLUGIN = '''
import asyncio, atexit, os, sys
from pathlib import Path
from pulseagent.api import tool

print("noise on import")
atexit.register(print, "noise at exit")
arrived = asyncio.Barrier(3)

@tool
async def chatter() -> str:
    """Prints in every way."""
    print("noise from print")
    print("noise from the first stdout", file=sys.__stdout__)
    os.system("echo noise from a child; cat")
    return "half a pair: \\ud83d"

@tool
async def meet() -> str:
    """Returns once three calls are under way."""
    await arrived.wait()
    return "met"

@tool
async def hang(name: str) -> str:
    """Never returns, and takes a while to clean up."""
    try:
        Path(f"{name}.begun").touch()
        await asyncio.sleep(600)
    finally:
        await asyncio.sleep(0.05)
        Path(f"{name}.cleaned").touch()

@tool
async def bulk() -> str:
    """Two megabytes."""
    return ("x" * 999 + "\\n") * 1999 + "the end"

@tool(changes=True, approvers=("terminal", "mcp"))
async def wipe() -> str:
    """Changes something."""
    Path("wiped").touch()
    return "wiped"
'''


class Agent:
    def __init__(self, client):
        self.client = client

    async def tools(self):
        return {tool.name: tool for tool in (await self.client.list_tools()).tools}

    async def reads(self, tool, /, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert not result.is_error, result.content[0].text
        return result.content[0].text

    async def is_refused(self, tool, /, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert result.is_error, result.content[0].text
        return result.content[0].text


def configure(**config):
    Path("plugin.py").write_text(PLUGIN)
    Path("pulseagent.yaml").write_text(json.dumps(config))


@asynccontextmanager
async def coding_agent(mode="auto", **variables):
    """It works in a project whose own `.env` is none of our business."""
    Path("project").mkdir(exist_ok=True)
    Path("project/.env").write_text("PROMETHEUS_URL=not ours\n")
    program, *arguments = *PULSEAGENT, "mcp", "--dir", str(Path.cwd())
    server = StdioServerParameters(command=program, args=arguments, env=environment(**variables), cwd="project")
    async with Client(server, mode=mode) as client:
        yield Agent(client)


def fields(text, heading_lines=1):
    return yaml.safe_load(text.split("\n", heading_lines)[-1])


def id_of(text):
    return re.match(r"\[(E\d+)\]", text)[1]


async def test_it_diagnoses_and_maps_a_real_prometheus_with_no_store_yet(tmp_path):
    site = History(minutes=40)
    site.service("shop", failing=0.5)
    site.gauge("up", redis := {"job": "redis", "instance": "redis:9121"}, 1)
    site.gauge("redis_up", redis, 1, 0)
    fired = alert(at=ALERTED.timestamp(), job="shop", password=SECRET)
    with prometheus(tmp_path / "prometheus", history=str(site)) as url:
        Path(".env").write_text(f"PROMETHEUS_URL={url}\nLOG_FILES=logs/*.log\n")
        write_outage(error=f"pool exhausted at postgres://app:{SECRET}@db/shop")
        async with coding_agent() as agent:
            assert "read_evidence" in agent.client.instructions
            asked = await agent.reads("diagnose", service="shop", at=ALERTED.isoformat())
            culprit = fields(asked)["suspects"][0]
            assert (culprit["service"], culprit["fault"]["kind"]) == ("redis", "process.down")
            proof = await agent.reads("read_evidence", id=culprit["evidence"][0])
            assert "redis_up" in proof
            assert proof.splitlines()[-1].startswith(url)
            for body in (webhook(fired), fired, "\ufeff" + json.dumps(webhook(fired), indent=2)):
                assert fields(await agent.reads("diagnose", alert=body))["service"] == "redis"
            assert "Nearest: storefront." in await agent.reads("diagnose", service="storefrnt")
            assert "redis" in await agent.reads("query_prometheus", query="redis_up", end=ALERTED.isoformat())

            assert "storefront (service)\n  calls payments" in await agent.reads("show_map", component="Payments")
            assert "\npayments" not in await agent.reads("show_map", component="storefront")
            logs = await agent.reads("search_logs", service="payments")
            whole = await agent.reads("read_evidence", id=id_of(logs), pattern="postgres")
            assert "postgres://app:" in whole
            assert SECRET not in logs + whole

            for tool, arguments, why in [
                ("diagnose", {"at": "noon"}, "is not a time"),
                ("diagnose", {"alert": "{"}, "not JSON"),
                ("diagnose", {"alert": {"labels": {"job": "shop"}}}, "startsAt"),
                ("diagnose", {"alert": fired, "service": "shop"}, "give it alone"),
                ("show_map", {"component": "paymets"}, "Nearest: payments"),
                ("query_prometheus", {"quary": "up"}, "This tool takes query"),
                ("diagnos", {}, "Did you mean diagnose?"),
                ("list_incidents", {}, "There is no store"),
            ]:
                assert why in await agent.is_refused(tool, **arguments)
    assert not Path("data/pulseagent.db").exists()
    logged = Path("data/tool_calls.log").read_text()
    assert {json.loads(line)["asker"] for line in logged.splitlines()} == {"mcp"}
    assert SECRET not in logged


async def test_it_offers_every_tool_that_reads_and_refuses_the_others():
    shop = {"command": sys.executable, "args": [str(ROOT / "tests/servers/mcp_shop.py"), "stdio"]}
    shop |= {"env": {"JOURNAL": str(Path("journal").absolute())}, "approvers": ["terminal", "mcp"]}
    itself = {"command": "sh", "args": ["-c", "touch started-itself # pulseagent mcp"]}
    nowhere = f"http://127.0.0.1:{free_port()}"
    configure(
        plugins=["plugin.py"],
        actions={"restart_service": restart_action()},
        mcpServers={"shop": shop, "itself": itself},
        sources={"dead": {"type": "prometheus", "url": nowhere}},
        network={"deny": ["127.0.0.1"]},
    )
    async with coding_agent(mode="legacy") as agent:
        assert "7 tea" in await agent.reads("shop__stock", item="tea")  # before any listing, and as it starts
        offered = await agent.tools()
        changing = {"restart_service": {"service": "cart"}, "wipe": {}, "shop__refund": {"order": 1}}
        changing |= {"save_memory": {"title": "Mine", "description": "", "body": "Text"}}
        for name, arguments in changing.items():
            assert f"ERR_FORBIDDEN: Not run: {name} changes" in await agent.is_refused(name, **arguments)
        assert "network.deny" in await agent.is_refused("check_endpoint", target=nowhere)
        for tool in ("diagnose", "show_map"):
            assert "dead: " in await agent.is_refused(tool)
    assert not [*restarts(), *filter(Path.exists, map(Path, ("wiped", "journal", "started-itself")))]
    assert not list(Path("data/memories").glob("mine*"))

    listed = subprocess.run([*PULSEAGENT, "tools", "--json"], env=environment(), capture_output=True, text=True).stdout
    tools = json.JSONDecoder().raw_decode(listed, listed.index("["))[0]
    assert {tool["name"] for tool in tools if tool["changes"]} >= changing.keys()
    assert offered.keys() == {tool["name"] for tool in tools if not tool["changes"]} | OWN
    assert all(tool.annotations.read_only_hint for tool in offered.values())
    assert [offered[name].annotations.open_world_hint for name in ("check_endpoint", "get_incident")] == [True, False]


async def test_it_reads_the_incidents_of_a_server_that_starts_beside_it():
    write_outage()
    broke = time.time() - 60
    async with coding_agent(LOG_FILES="logs/*.log") as agent:
        await agent.is_refused("get_incident", id=1)
        async with pulseagent_run(LOG_FILES="logs/*.log") as server:
            assert "(nothing found)" in await agent.reads("list_incidents")
            await server.post("/api/alerts", webhook(alert(service="storefront")))

            async def is_reported():
                return "blames: payments" in await agent.reads("list_incidents")

            await eventually(is_reported)
            await server.post("/api/alerts", webhook(alert("DiskFull", at=ALERTED.timestamp(), node="db-1")))

            async def first_page():
                return "pass before=2" in await agent.reads("list_incidents", limit=1)

            await eventually(first_page)
            for search, found in [
                ({}, [2, 1]),
                ({"before": 2}, [1]),
                ({"query": "POOL exhausted"}, [1]),
                ({"service": "db-1", "state": "open"}, [2]),
                ({"fault": "resource", "since": "1h"}, [1]),
                ({"until": "1d"}, [2]),
            ]:
                assert [
                    row["id"] for row in fields(await agent.reads("list_incidents", **search))["incidents"]
                ] == found

            report = fields(await agent.reads("get_incident", id=1), 2)["report"]
            assert report["summary"] == (await server.get("/api/incidents/1"))["report"]["summary"]
            cited = report["suspects"][0]["evidence"][0]
            assert "pool exhausted" in await agent.reads("read_evidence", id=cited, incident=1)
            assert "pool exhausted" not in await agent.reads("read_evidence", id="E1")  # this session's own
            assert "has no evidence E99" in await agent.is_refused("read_evidence", id="E99", incident=1)
            assert "no incident 9" in await agent.is_refused("get_incident", id=9)

            deploy = {"service": "payments", "summary": "release 4.2", "at": iso(broke - 10)}
            assert await server.post("/api/changes", deploy) == 200
            assert "release 4.2" in await agent.reads("diagnose", service="storefront")


async def test_a_source_that_is_kept_to_some_channels_is_closed_even_through_an_incident():
    write_outage()
    Path("edge.log").touch()
    sources = {
        "private": {"type": "files", "paths": ["logs/*.log"], "channels": ["web", "terminal"]},
        "shared": {"type": "files", "paths": ["edge.log"], "channels": ["web", "mcp"]},
    }
    async with running_bot() as bot:
        await bot.post(alert(service="storefront"))
        assert "pool exhausted" in (await bot.store.incidents.get(1)).report.summary
    configure(sources=sources)
    async with coding_agent() as agent:
        said = [await agent.reads("search_logs"), await agent.reads("list_incidents")]
        assert fields(said[1])["incidents"][0]["title"] == "HighErrorRate"
        assert "may not be used" in await agent.is_refused("search_logs", source="private")
        for tool, arguments in (("get_incident", {"id": 1}), ("read_evidence", {"id": "E3", "incident": 1})):
            assert "quote sources.private, whose `channels`" in await agent.is_refused(tool, **arguments)
    assert "exhausted" not in "".join(said)


async def test_calls_run_together_and_end_when_cancelled_or_late_and_old_results_are_dropped():
    configure(plugins=["plugin.py"], limits={"time": "3s"})
    async with coding_agent() as agent:
        met = await asyncio.gather(*(agent.reads("meet") for _ in range(3)))
        assert sorted(met) == ["[E1] met", "[E2] met", "[E3] met"]

        call = asyncio.create_task(agent.reads("hang", name="cancelled"))
        await eventually(Path("cancelled.begun").exists)
        call.cancel()
        await eventually(Path("cancelled.cleaned").exists)
        late = await agent.is_refused("hang", name="late")
        assert late.startswith("[E4] ERR_TIMEOUT")  # so the cancelled call did not run into its limit

        # The session is now older than one run may be.
        first, second, *_ = [id_of(await agent.reads("bulk")) for _ in range(10)]
        assert "the end" in await agent.reads("read_evidence", id=first, pattern="end")
        for _ in range(8):
            await agent.reads("bulk")
        assert "Only its latest results are kept" in await agent.is_refused("read_evidence", id=second)
        assert "page 2 of" in await agent.reads("read_evidence", id=first, page=2)


class Pipes:
    """The process with no client, to see each byte that it writes."""

    def __init__(self):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen([*PULSEAGENT, "mcp"], env=environment(), encoding="utf-8", **pipes)

    def __enter__(self):
        self.send(id=0, method="initialize", params=HELLO)
        self.hello = self.receive()["result"]
        self.send(method="notifications/initialized")
        return self

    def __exit__(self, *failure):
        with self.process:
            self.process.kill()

    def send(self, **message):
        print(json.dumps({"jsonrpc": "2.0", **message}), file=self.process.stdin, flush=True)

    def call(self, number, tool, /, **arguments):
        self.send(id=number, method="tools/call", params={"name": tool, "arguments": arguments})

    def receive(self):
        return json.loads(self.process.stdout.readline())


async def test_standard_output_holds_only_the_protocol_and_the_end_of_input_ends_it():
    configure(plugins=["plugin.py"])
    with Pipes() as pipes:
        assert "No source is set" in pipes.hello["instructions"]
        print("not JSON", file=pipes.process.stdin)
        pipes.call(1, "chatter")
        while (reply := pipes.receive())["id"] != 1:
            assert reply["error"]
        assert reply["result"]["content"][0]["text"] == "[E1] half a pair: ?"

        for number in range(2, 203):
            pipes.call(number, "hang", name="left")
        assert "200 calls are under way" in pipes.receive()["result"]["content"][0]["text"]
        await eventually(Path("left.begun").exists)
        out, err = pipes.process.communicate(timeout=30)
    assert pipes.process.returncode == 0
    assert all("error" in json.loads(line) for line in out.splitlines())
    assert (err.count("noise"), "Traceback" in err) == (5, False)
    assert Path("left.cleaned").exists()


def test_ctrl_c_ends_it_and_the_servers_that_it_started():
    configure(mcpServers={"mute": {"command": "sleep", "args": ["600"]}})
    with Pipes() as pipes:
        while not (children := psutil.Process(pipes.process.pid).children()):
            pipes.send(id=1, method="ping")
            pipes.receive()
        pipes.process.send_signal(signal.SIGINT)
        assert pipes.process.wait(30) == 130
    assert not psutil.wait_procs(children, timeout=10)[1]


@pytest.mark.parametrize(
    ("arguments", "config", "named"),
    [
        (["--dir", "missing"], {}, "--dir: missing: No such file"),
        ([], {"plugins": ["plugin.py"], "sources": {"metrics": {"type": "prometheus"}}}, "sources.metrics.url"),
        ([], {"actions": {"diagnose": restart_action()}}, "its own tool named diagnose"),
    ],
)
def test_bad_settings_are_named_without_waiting_for_input(arguments, config, named):
    configure(**config)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*PULSEAGENT, "mcp", *arguments], env=environment(), text=True, **pipes) as process:
        assert (process.wait(60), process.stdout.read()) == (2, "")
        assert named in process.stderr.read()


async def test_a_store_of_another_version_is_never_migrated():
    def execute(script):
        with closing(sqlite3.connect("old.db")) as database:
            database.executescript(script)
            return database.execute("SELECT * FROM alembic_version").fetchone()[0]

    async def read():
        async with records.reading() as store:
            await store.incidents.recent()

    execute((ROOT / "tests/released/0001/store.sql").read_text("utf-8"))
    records = Records("sqlite:///old.db")
    with pytest.raises(ToolError, match="earlier version's: this version's `pulseagent run` upgrades it"):
        await read()
    assert execute("") == "0001"
    execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(ToolError, match="9999, is from a newer PulseAgent"):
        await read()
    await records.close()


async def test_postgresql_has_no_store_until_the_server_makes_one_and_its_loss_is_an_error():
    async def count():
        async with records.reading() as store:
            return len(await store.incidents.recent())

    with postgres() as server:
        records = Records(f"{server}/postgres")
        with pytest.raises(NoStore):
            await count()
        async with open_store(f"{server}/postgres"):
            assert await count() == 0
        await records.close()  # or the server would wait for us before it stops
    with pytest.raises(ToolError, match="The store cannot be read"):
        await count()
    await records.close()
