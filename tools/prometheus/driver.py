"""Prometheus and Alertmanager as sources."""

from collections.abc import Sequence

from engine.tool import Tool
from tools.connections import Connections, Driver
from tools.prometheus.alertmanager import Alertmanager
from tools.prometheus.client import Prometheus
from tools.prometheus.config import AlertmanagerConfig, PrometheusConfig
from tools.prometheus.tools import prometheus_tools
from tools.source import Source


def _open(name: str, config: PrometheusConfig | AlertmanagerConfig, connections: Connections) -> Source:
    if isinstance(config, AlertmanagerConfig):
        connections.alertmanagers.append(alertmanager := Alertmanager(name, config))
        return alertmanager
    connections.prometheus.append(prometheus := Prometheus(name, config))
    return prometheus


def _tools(sources: Sequence[Source], connections: Connections) -> list[Tool]:
    return prometheus_tools(connections.prometheus, connections.alertmanagers, connections.grafana_url)


DRIVER = Driver(_open, _tools, leads=True)
