"""Builds what the settings describe and that needs no store: sources, models, notes and tools."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import assert_never

from bot.settings import Settings
from bot.settings.config_file import AnySource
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
from tools.database.config import DatabaseConfig
from tools.database.database import Database
from tools.database.tools import database_tools, open_database
from tools.diagnosis.diagnoser import Diagnoser, find_suspects_tool
from tools.documents.tools import document_tools
from tools.evidence import read_evidence
from tools.kubernetes.cluster import Cluster
from tools.kubernetes.config import KubernetesConfig
from tools.kubernetes.tools import kubernetes_tools
from tools.logs.config import FilesConfig, JournaldConfig, LokiConfig
from tools.logs.files import LogFiles
from tools.logs.journald import Journald
from tools.logs.loki import Loki
from tools.logs.record import LogSource
from tools.logs.search import log_tools
from tools.mcp.cls import ClsLogs
from tools.mcp.config import ClsConfig
from tools.mcp.hub import McpHub
from tools.memory import memory_tools
from tools.network.tools import network_tools
from tools.plugins import PluginError, load_plugins
from tools.prometheus.alertmanager import Alertmanager
from tools.prometheus.client import Prometheus
from tools.prometheus.config import AlertmanagerConfig, PrometheusConfig
from tools.prometheus.tools import prometheus_tools
from tools.source import Source
from tools.sub_agent import sub_agent_tool

MCP_START_SECONDS = 20


@dataclass
class Sources:
    mcp: McpHub
    prometheus: list[Prometheus] = field(default_factory=list)
    alertmanagers: list[Alertmanager] = field(default_factory=list)
    logs: list[LogSource] = field(default_factory=list)
    databases: list[Database] = field(default_factory=list)
    clusters: list[Cluster] = field(default_factory=list)

    @property
    def all(self) -> list[Source]:
        return [*self.prometheus, *self.alertmanagers, *self.logs, *self.databases]  # clusters are among the logs

    def add(self, name: str, config: AnySource) -> None:
        match config:
            case PrometheusConfig():
                self.prometheus.append(Prometheus(name, config))
            case AlertmanagerConfig():
                self.alertmanagers.append(Alertmanager(name, config))
            case FilesConfig():
                self.logs.append(LogFiles(name, config))
            case LokiConfig():
                self.logs.append(Loki(name, config))
            case JournaldConfig():
                self.logs.append(Journald(name, config))
            case ClsConfig():
                self.logs.append(ClsLogs(name, config, self.mcp))
            case DatabaseConfig():
                self.databases.append(open_database(name, config))
            case KubernetesConfig():
                self.clusters.append(cluster := Cluster(name, config))
                self.logs.append(cluster)
            case _:
                assert_never(config)


@dataclass(frozen=True)
class Toolbox:
    sources: Sources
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
async def open_toolbox(settings: Settings, feeds: Sequence[ChangeFeed] = ()) -> AsyncIterator[Toolbox]:
    toolbox = await asyncio.to_thread(_build, settings, feeds)
    async with AsyncExitStack() as stack:
        for model in (toolbox.agent.model, toolbox.small_model) if toolbox.agent else ():
            if model:
                stack.push_async_callback(model.close)
        stack.push_async_callback(toolbox.sources.mcp.close)
        for source in toolbox.sources.all:
            stack.push_async_callback(source.close)
        try:
            await toolbox.notebook.start()
        except ToolError as error:
            raise SettingsError(f"PULSE_MEMORY_DIR: {error}") from None
        await toolbox.sources.mcp.start()
        yield toolbox


def _build(settings: Settings, feeds: Sequence[ChangeFeed]) -> Toolbox:
    config = settings.config
    sources, personas = _sources(settings), Personas(config.personas)
    notebook = notebook_of(settings)
    if (persona := personas.find(settings.agent_persona)) is None:
        raise SettingsError(f"AGENT_PERSONA: must be one of {', '.join(personas.names)}")
    model = small_model = MeteredModel(open_model(settings.model)) if settings.model else None
    if settings.small_model:
        small_model = MeteredModel(open_model(settings.small_model))
    diagnoser = Diagnoser(
        sources.prometheus,
        sources.alertmanagers,
        sources.logs,
        [*feeds, *sources.clusters],
        config.diagnosis,
        settings.grafana_url,
        sources.databases,
        sources.clusters,
    )

    tools = _tools(settings, sources, diagnoser) + memory_tools(notebook, small_model)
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


def _sources(settings: Settings) -> Sources:
    config = settings.config
    users = {f"sources.{name}": each.server for name, each in config.sources.items() if isinstance(each, ClsConfig)}
    users |= {f"actions.{name}.mcp": action.mcp.server for name, action in config.actions.items() if action.mcp}
    for setting, server in users.items():
        if server not in config.mcp_servers:
            raise SettingsError(f"{setting}.server: {server} is not among mcpServers")
    sources = Sources(McpHub(config.mcp_servers))
    for name, source in config.sources.items():
        try:
            sources.add(name, source)
        except OSError as error:
            raise SettingsError(f"sources.{name}: {error}") from None
    return sources


def _tools(settings: Settings, sources: Sources, diagnoser: Diagnoser) -> list[Tool]:
    config = settings.config
    try:
        actions = action_tools(config.actions, alertmanagers=sources.alertmanagers, call_mcp=sources.mcp.call)
    except ValueError as error:
        raise SettingsError(f"actions: {error}") from None
    try:
        plugins = load_plugins(list(map(Path, config.plugins)))
    except PluginError as error:
        raise SettingsError(f"plugins: {error}") from None
    return [
        *prometheus_tools(sources.prometheus, sources.alertmanagers, settings.grafana_url),
        *log_tools(sources.logs, seconds=settings.max_tool_timeout * 0.75),
        *([find_suspects_tool(diagnoser)] if sources.prometheus or sources.logs else []),
        *database_tools(sources.databases),
        *kubernetes_tools(sources.clusters),
        *network_tools(
            config.network,
            ping_count=settings.default_ping_count,
            ping_timeout=settings.default_ping_timeout,
            traceroute_hops=settings.default_traceroute_hops,
            known_hosts=frozenset(url for source in config.sources.values() if (url := getattr(source, "url", None))),
        ),
        *document_tools(settings.pulse_document_dirs, settings.pulse_encoding),
        read_evidence,
        *actions,
        *plugins,
    ]
