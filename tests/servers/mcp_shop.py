"""A real MCP server with tools that behave well and badly: `python mcp_shop.py TRANSPORT [PORT]`.

Each call that changes something adds a line to the file named by JOURNAL.
"""

import asyncio
import json
import os
import sys
from pathlib import Path

from mcp.server.mcpserver import Context, Image, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

server = MCPServer("shop", log_level="ERROR")
reads = server.tool(annotations=ToolAnnotations(read_only_hint=True), structured_output=False)


def journal(line):
    with Path(os.environ["JOURNAL"]).open("a") as file:
        print(line, file=file)


@reads
def stock(item: str, warehouse: int = 1) -> str:
    """How many are left."""
    return f"7 {item} in warehouse {warehouse}"


@reads
def orders(count: int) -> str:
    """The last orders."""
    rows = [{"id": n, "state": "paid", "password": "hunter2-hunter2"} for n in range(count)]
    return json.dumps([*rows[:-1], {"id": count, "state": "failed: card declined"}] if rows else [])


@reads
async def slow() -> str:
    """Never answers."""
    await asyncio.sleep(600)


@reads
def broken() -> str:
    """Always fails."""
    raise ToolError("the ledger is closed")


@reads
def chart():
    """A picture."""
    return ["Sales", Image(data=b"\x89PNG", format="png")]


@reads
def process() -> str:
    """The server's own process."""
    return json.dumps({"pid": os.getpid(), "cwd": str(Path.cwd()), "env": list(os.environ)})


@reads
def header(name: str, context: Context) -> str:
    """One header of this request."""
    return context.request_context.request.headers[name]


@reads
def learn(name: str) -> str:
    """Adds a tool."""
    server.add_tool(lambda: f"I am {name}", name=name, annotations=ToolAnnotations(read_only_hint=True))
    return "learnt"


@server.tool()
def prices() -> str:
    """Only reads, but is not marked so."""
    return "tea: 3"


@server.tool()
def refund(order: int) -> str:
    """Pays an order back."""
    journal(f"refund {order}")
    return f"refunded {order}"


@server.tool()
def die() -> str:
    """Exits in the middle of the call."""
    journal("die")
    os._exit(1)


if __name__ == "__main__":
    transport, *port = sys.argv[1:]
    server.run(transport, **({"host": "127.0.0.1", "port": int(port[0])} if port else {}))
