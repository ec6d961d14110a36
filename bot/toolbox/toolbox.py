"""Builds what the settings describe and that needs no store: sources, models, notes and tools."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace

from bot.settings import Settings
from bot.text.errors import SettingsError
from bot.toolbox.metering import MeteredModel, count_tool_call, start_at_zero
from bot.toolbox.notes import notebook_of
from bot.triage.analysis.analyst import Analyst
from engine.compaction import Compactor
from engine.executor import Executor
from engine.loop import Agent
from engine.memory.notebook import Notebook
from engine.model import Model
from engine.personas import PROMPTS, Personas
from engine.providers import open_model
from engine.result import ToolError
from engine.tool import Tool
from tools.actions.tools import action_tools
from tools.change import ChangeFeed
from tools.connections import Connections
from tools.documents.tools import document_tools
from tools.evidence import read_evidence
from tools.memory import memory_tools
from tools.network.tools import network_tools
from tools.plugins.loading import load_plugins
from tools.source import ConfigError
from tools.sub_agent import sub_agent_tool

MCP_START_SECONDS = 20


@dataclass(frozen=True)
class Toolbox:
    sources: Connections
    notebook: Notebook
    personas: Personas
    persona: str
    executor: Executor
    agent: Agent | None  # None when no model is set
    small_model: Model | None
    analyst: Analyst

    async def ready(self) -> None:
        """Wait until each MCP server has listed its tools or failed to."""
        await self.sources.mcp.ready(MCP_START_SECONDS)


@asynccontextmanager
async def open_toolbox(
    settings: Settings, feeds: Sequence[ChangeFeed] = (), *, starter_notes: bool = True
) -> AsyncIterator[Toolbox]:
    try:
        toolbox = await asyncio.to_thread(_build, settings, feeds)
    except ConfigError as error:
        raise SettingsError(str(error)) from None
    async with AsyncExitStack() as stack:
        for model in (toolbox.agent.model, toolbox.small_model) if toolbox.agent else ():
            if model:
                stack.push_async_callback(model.close)
        stack.push_async_callback(toolbox.sources.close)
        try:
            if starter_notes:
                await toolbox.notebook.start()
        except ToolError as error:
            raise SettingsError(f"PULSE_MEMORY_DIR: {error}") from None
        await toolbox.sources.mcp.start()
        yield toolbox


def _build(settings: Settings, feeds: Sequence[ChangeFeed]) -> Toolbox:
    config = settings.config
    sources = Connections(config.mcp_servers, settings.grafana_url, feeds=list(feeds))
    sources.open(config.sources)
    personas, notebook, plugins = Personas(config.personas), notebook_of(settings), load_plugins(config.plugins)
    if (persona := personas.find(settings.agent_persona)) is None:
        raise SettingsError(f"AGENT_PERSONA: must be one of {', '.join(personas.names)}")
    model = small_model = MeteredModel(open_model(settings.model)) if settings.model else None
    if settings.small_model:
        small_model = MeteredModel(open_model(settings.small_model))
    diagnoser = sources.diagnoser(config.diagnosis, plugins.inspectors)

    tools = [
        *sources.tools(diagnoser, search_seconds=settings.max_tool_timeout * 0.75),
        *network_tools(
            config.network,
            ping_count=settings.default_ping_count,
            ping_timeout=settings.default_ping_timeout,
            traceroute_hops=settings.default_traceroute_hops,
            known_hosts=sources.urls,
        ),
        *document_tools(settings.pulse_document_dirs, settings.pulse_encoding),
        read_evidence,
        *_actions(settings, sources),
        *plugins.tools,
        *memory_tools(notebook, small_model),
    ]
    executor = Executor(lambda: [*tools, *sources.mcp.tools()], settings.max_tool_timeout, count_tool_call)
    agent = investigator = None
    if model:
        compactor = Compactor(small_model, settings.pulse_context_tokens, settings.max_context_length)
        tools.append(sub_agent_tool(model, executor, compactor))
        agent = Agent(model, executor, personas.prompt(persona), compactor)
        investigator = replace(agent, system=personas.with_task((PROMPTS / "triage.md").read_text("utf-8")))
    names = Counter(["submit_report", *(tool.name for tool in tools)])
    if twice := [name for name, count in names.items() if count > 1]:
        raise SettingsError(f"actions, plugins: two tools are named {twice[0]}. Rename yours.")
    start_at_zero(tools)
    analyst = Analyst(diagnoser, notebook, executor, config.actions, investigator)
    return Toolbox(sources, notebook, personas, persona, executor, agent, small_model, analyst)


def _actions(settings: Settings, sources: Connections) -> list[Tool]:
    for name, action in settings.config.actions.items():
        if action.mcp:
            sources.require_server(f"actions.{name}.mcp", action.mcp.server)
    try:
        return action_tools(settings.config.actions, alertmanagers=sources.alertmanagers, call_mcp=sources.mcp.call)
    except ValueError as error:
        raise SettingsError(f"actions: {error}") from None
