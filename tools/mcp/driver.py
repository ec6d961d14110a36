"""Tencent Cloud CLS as a source."""

from tools.connections import Connections, Driver
from tools.mcp.cls import ClsLogs
from tools.mcp.config import ClsConfig


def _open(name: str, config: ClsConfig, connections: Connections) -> ClsLogs:
    connections.require_server(f"sources.{name}", config.server)
    connections.logs.append(source := ClsLogs(name, config, connections.mcp))
    return source


DRIVER = Driver(_open)
