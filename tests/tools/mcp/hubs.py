import socket
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from tests.support import ROOT, eventually, running
from tools.mcp.config import McpServerConfig
from tools.mcp.hub import McpHub

SHOP = str(ROOT / "tests" / "servers" / "mcp_shop.py")
JOURNAL = Path("journal")  # in the test's own folder


@asynccontextmanager
async def hub_of(**entries):
    hub = McpHub({name: McpServerConfig.model_validate(entry) for name, entry in entries.items()})
    try:
        await hub.ready(60)
        yield hub
    finally:
        await hub.close()


def stdio_shop():
    return {"command": sys.executable, "args": [SHOP, "stdio"], "env": {"JOURNAL": str(JOURNAL.absolute())}}


@asynccontextmanager
async def shop(transport, port):
    """The shop's `mcpServers` entry, with the server running if it is not one that the hub starts."""
    if transport == "stdio":
        yield stdio_shop()
        return
    with running([sys.executable, SHOP, transport, port], "shop.log", env=stdio_shop()["env"]) as process:
        try:
            await eventually(lambda: is_listening(port), 60)
            yield shop_at(transport, port)
        finally:
            process.kill()  # asked politely, it waits for its streams to end


def shop_at(transport, port):
    return {"url": f"http://127.0.0.1:{port}/{'sse' if transport == 'sse' else 'mcp'}"}


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def journal():
    return JOURNAL.read_text().splitlines() if JOURNAL.exists() else []
