"""The sources that are set, each opened by the driver of its type."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, Generic, TypeVar

from engine.tool import Tool
from tools.change import ChangeFeed
from tools.diagnosis.config import DiagnosisConfig
from tools.diagnosis.diagnoser import Diagnoser, find_suspects_tool
from tools.diagnosis.inspect.inspector import Inspector
from tools.diagnosis.inspect.registry import INSPECTORS
from tools.diagnosis.observe.sources import Archive, DatabaseSource, Observer
from tools.logs.record import LogSource
from tools.logs.search import log_tools
from tools.mcp.config import McpServerConfig
from tools.mcp.hub import McpHub
from tools.prometheus.alertmanager import Alertmanager
from tools.prometheus.client import Prometheus
from tools.registry import TYPES
from tools.source import ConfigError, Source, SourceConfig

C = TypeVar("C", bound=SourceConfig)
S = TypeVar("S", bound=Source)


@dataclass(frozen=True)
class Driver(Generic[C, S]):
    open: Callable[[str, C, "Connections"], S]  # connects to nothing yet, and adds the source to the roles that it has
    tools: Callable[[Sequence[S], "Connections"], list[Tool]] = lambda sources, connections: []
    leads: bool = False  # its tools come before those that all sources share


@dataclass
class Connections:
    mcp_servers: Mapping[str, McpServerConfig] = field(default_factory=dict)
    grafana_url: str | None = None
    all: list[Source] = field(default_factory=list)

    # The roles that a source can have in a diagnosis. `search_logs` reads all of `logs` too.
    prometheus: list[Prometheus] = field(default_factory=list)
    alertmanagers: list[Alertmanager] = field(default_factory=list)
    logs: list[LogSource] = field(default_factory=list)
    feeds: list[ChangeFeed] = field(default_factory=list)
    databases: list[DatabaseSource] = field(default_factory=list)
    observers: list[Observer] = field(default_factory=list)
    archives: list[Archive] = field(default_factory=list)
    follow_ups: list[Archive] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.mcp = McpHub(self.mcp_servers)

    def open(self, configs: Mapping[str, SourceConfig]) -> None:
        for name, config in configs.items():
            try:
                self.all.append(_driver_in(_package_of(config)).open(name, config, self))
            except OSError as error:
                raise ConfigError(f"sources.{name}: {error}") from None

    def require_server(self, setting: str, server: str) -> None:
        if server not in self.mcp_servers:
            raise ConfigError(f"{setting}.server: {server} is not among mcpServers")

    @property
    def urls(self) -> frozenset[str]:
        return frozenset(url for each in self.all if isinstance(url := getattr(each.config, "url", None), str))

    def diagnoser(self, config: DiagnosisConfig, inspectors: Sequence[Inspector] = ()) -> Diagnoser:
        """These inspectors come first, and so win a tie: their author knows the site."""
        return Diagnoser(
            self.prometheus,
            self.alertmanagers,
            self.logs,
            self.feeds,
            config,
            self.grafana_url,
            self.databases,
            self.observers,
            (*inspectors, *INSPECTORS),
            self.archives,
            self.follow_ups,
        )

    def tools(self, diagnoser: Diagnoser, search_seconds: float) -> list[Tool]:
        first: list[Tool] = []
        rest = log_tools(self.logs, seconds=search_seconds)
        rest += [find_suspects_tool(diagnoser)] if diagnoser.sources.can_diagnose else []
        for package in dict.fromkeys(f"tools.{each.folder}" for each in TYPES.values()):
            if own := [source for source in self.all if _package_of(source.config) == package]:
                driver = _driver_in(package)
                (first if driver.leads else rest).extend(driver.tools(own, self))
        return first + rest

    async def close(self) -> None:
        """All of them, even if one fails to."""
        async with AsyncExitStack() as stack:
            for close in (self.mcp.close, *(source.close for source in self.all)):
                stack.push_async_callback(close)


def _package_of(config: SourceConfig) -> str:
    return type(config).__module__.rpartition(".")[0]


def _driver_in(package: str) -> Driver[Any, Any]:
    driver: Driver[Any, Any] = import_module(f"{package}.driver").DRIVER
    return driver
