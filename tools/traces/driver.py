"""Jaeger and Tempo as sources."""

from tools.connections import Connections, Driver
from tools.traces.config import JaegerConfig, TempoConfig
from tools.traces.jaeger import JaegerV1, JaegerV3
from tools.traces.server import TraceServer
from tools.traces.source import TraceSource
from tools.traces.tempo import Tempo
from tools.traces.tools import trace_tools


def _open(name: str, config: JaegerConfig | TempoConfig, connections: Connections) -> TraceSource:
    if isinstance(config, TempoConfig):
        server: TraceServer = Tempo(name, config, connections.grafana_url)
    else:
        server = JaegerV1(name, config) if config.api == "v1" else JaegerV3(name, config)
    connections.archives.append(source := TraceSource(name, config, server))
    return source


DRIVER = Driver(_open, lambda sources, _: trace_tools(sources))
