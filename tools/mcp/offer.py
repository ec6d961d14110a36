"""Turns servers' tools into the agent's own, within a budget for the prompt.

Tools past the budget are reached through three small ones: describe, call and propose. Those keep no state, so
the prompt stays the same all conversation long, and any replica can carry out what another proposed.
"""

import asyncio
import difflib
import json
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from engine.context import Context, Plan
from engine.digest import digest
from engine.language import Phrase
from engine.redact import redact
from engine.result import Result, ToolError
from engine.text import clip, clip_bytes, one_line
from engine.tool import Arguments, Tool, from_function
from tools.mcp.server import Server
from tools.source import SourceConfig

if TYPE_CHECKING:
    from tools.mcp.remote import RemoteTool

SCHEMA_BUDGET = 6000  # bytes, for all servers together
NAME_LIST_BYTES = 2000
WHOLE_RESULT_BYTES, DIGEST_BYTES = 8000, 4000
MAX_RESULT_LENGTH = 4_000_000

_RUN = Phrase("Run {tool} on {server}", "在 {server} 上运行 {tool}")
_RISK = Phrase("{server} does not mark this tool as read-only.", "{server} 未将此工具标记为只读。")


def offer(servers: Sequence[Server]) -> list[Tool]:
    """Schemas go first to tools allowed by name, then to others that read, then to those that change."""
    room = SCHEMA_BUDGET
    shown: dict[Server, list[RemoteTool]] = {server: [] for server in servers}
    for rank in range(3):
        for server in servers:
            group = [tool for tool in included(server) if _rank(server, tool) == rank and _is_portable(tool.schema)]
            if (size := sum(len(_described(tool).encode()) for tool in group)) <= room:
                shown[server] += group
                room -= size
    return [tool for server in servers for tool in _tools_of(server, shown[server])]


def included(server: Server) -> "list[RemoteTool]":
    return [tool for tool in server.tools if tool.name not in server.config.exclude]


def reads(server: Server, tool: "RemoteTool") -> bool:
    return tool.read_only or tool.name in server.config.allow


async def as_result(text: str) -> Result:
    if text.strip() in ("", "[]", "{}", "null"):
        return Result("The tool succeeded, and returned nothing.", status="empty")
    if len(text.encode(errors="replace")) <= WHOLE_RESULT_BYTES:
        return Result(text)
    # A digest parts values from the names that mark them as secret, so redaction comes first.
    summary = await asyncio.to_thread(lambda: digest(redact(text[:MAX_RESULT_LENGTH]), DIGEST_BYTES))
    if len(text) > MAX_RESULT_LENGTH:
        summary += f"\nOnly the first {MAX_RESULT_LENGTH:,} of {len(text):,} characters were read. Ask for less."
    return Result(summary, detail=text)


def _tools_of(server: Server, shown: "Sequence[RemoteTool]") -> list[Tool]:
    tools = [_direct(server, tool) for tool in shown]
    if rest := [tool for tool in included(server) if tool not in shown]:
        tools += _on_demand(server, rest)
    place = SourceConfig(channels=server.config.channels)
    # A time limit that the operator gave this server outranks the general one. The server's own is met first.
    timeout = server.config.timeout + 1 if "timeout" in server.config.model_fields_set else None
    return [replace(tool, offered=place.open_to, timeout=timeout) for tool in tools]


def _direct(server: Server, remote: "RemoteTool") -> Tool:
    only_reads = reads(server, remote)

    async def run(arguments: Arguments, context: Context) -> Result:
        return await as_result(await (server.read if only_reads else server.change)(remote.name, arguments))

    async def plan(arguments: Arguments, context: Context) -> Plan:
        return Plan(
            _RUN(context.language, tool=remote.name, server=server.name),
            f"{server.name}: {remote.name} {json.dumps(arguments, ensure_ascii=False, sort_keys=True, indent=2)}",
            risk=_RISK(context.language, server=server.name),
            approvers=tuple(server.config.approvers),
        )

    name = _legal(f"{server.name}__{remote.name}")
    return Tool(name, remote.description, _schema(remote), remote.validate, run, None if only_reads else plan)


def _on_demand(server: Server, listed: "Sequence[RemoteTool]") -> Iterator[Tool]:
    remotes = {tool.name: tool for tool in included(server)}
    describer, caller, proposer = (
        _legal(pattern.format(server.name)) for pattern in ("describe_{}_tools", "call_{}_tool", "propose_{}_change")
    )

    def find(name: str, arguments: Arguments | None, *, changes: bool) -> tuple[Tool, Arguments]:
        if name not in remotes:
            nearest = ", ".join(difflib.get_close_matches(name[:100], remotes)) or "none"
            raise ToolError(f"{server.name} has no tool {clip(name, 100)!r}. Nearest: {nearest}.", "ERR_UNKNOWN_TOOL")
        tool = _direct(server, remotes[name])
        if tool.changes and not changes:
            raise ToolError(f"{name} may change things, so it needs approval. Use {proposer}.", "ERR_NEEDS_APPROVAL")
        if changes and not tool.changes:
            raise ToolError(f"{name} only reads. Use {caller}.", "ERR_BAD_ARGUMENTS")
        return tool, tool.validate(arguments or {})

    async def describe(names: Annotated[list[str], Field(min_length=1, max_length=5)]) -> str:
        """Get the schemas of these tools before using them. Any other word searches the tools."""
        return "\n".join(_described(remotes[name]) if name in remotes else _search(listed, name) for name in names)

    async def call(context: Context, name: str, arguments: dict[str, Any] | None = None) -> Result | str:
        """Run one that reads:"""
        tool, valid = find(name, arguments, changes=False)
        return await tool.run(valid, context)

    async def change(context: Context, name: str, arguments: dict[str, Any] | None = None) -> Result | str:
        """Ask approval for one that changes:"""
        tool, valid = find(name, arguments, changes=True)
        return await tool.run(valid, context)

    async def plan(given: Arguments, context: Context) -> Plan:
        tool, valid = find(**given, changes=True)
        assert tool.plan is not None
        return await tool.plan(valid, context)

    yield replace(from_function(describe), name=describer)
    for name, tool in ((caller, from_function(call)), (proposer, from_function(change, plan=plan))):
        if names := ", ".join(remote.name for remote in listed if reads(server, remote) != tool.changes):
            yield replace(tool, name=name, description=f"{tool.description} {clip_bytes(names, NAME_LIST_BYTES)}")


def _search(tools: "Sequence[RemoteTool]", word: str) -> str:
    found = [tool for tool in tools if word.casefold() in f"{tool.name} {tool.description}".casefold()]
    found.sort(key=lambda tool: word.casefold() not in tool.name.casefold())
    lines = [f"{tool.name}: {clip(one_line(tool.description), 120)}" for tool in found[:20]]
    return "\n".join([f"No tool is named {word!r}. {len(found)} mention it.", *lines])


def _rank(server: Server, tool: "RemoteTool") -> int:
    return 0 if tool.name in server.config.allow else 1 if tool.read_only else 2


def _schema(tool: "RemoteTool") -> dict[str, Any]:
    return {"type": "object", "properties": {}} | {key: part for key, part in tool.schema.items() if key != "$schema"}


def _described(tool: "RemoteTool") -> str:
    whole = {"name": tool.name, "description": tool.description, "arguments": _schema(tool)}
    return json.dumps(whole, ensure_ascii=False, separators=(",", ":"))


def _is_portable(schema: dict[str, Any]) -> bool:
    """Providers refuse a whole request for one schema of these kinds, which would end every conversation."""
    return schema.keys().isdisjoint(("anyOf", "oneOf", "allOf", "enum", "not")) and not _has_bare_array(schema)


def _has_bare_array(part: object) -> bool:
    if isinstance(part, dict):
        return (part.get("type") == "array" and "items" not in part) or any(map(_has_bare_array, part.values()))
    return isinstance(part, list) and any(map(_has_bare_array, part))


def _legal(name: str) -> str:
    """A name that providers accept. One that had to be altered gets a checksum, so that it stays unlike the others."""
    plain = re.sub(r"[^A-Za-z0-9_-]", "_", name)
    return name if plain == name and len(name) <= 64 else f"{plain[:55]}_{zlib.crc32(name.encode()):08x}"
