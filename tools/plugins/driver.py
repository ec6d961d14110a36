"""Plugins' log sources as sources."""

from tools.connections import Connections, Driver
from tools.plugins.config import PluginLogsConfig
from tools.plugins.logs import PluginLogs


def _open(name: str, config: PluginLogsConfig, connections: Connections) -> PluginLogs:
    connections.logs.append(source := PluginLogs(name, config))
    return source


DRIVER = Driver(_open)
