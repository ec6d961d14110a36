"""All that a plugin may import. These names keep working from release to release; the rest of the code may change."""

from engine.result import Result, ToolError
from engine.tool import tool
from pulseagent._inspectors import Fault, Metrics, Series, inspector
from pulseagent._logs import LogLine, LogQuery, log_source

__all__ = [
    "Fault",
    "LogLine",
    "LogQuery",
    "Metrics",
    "Result",
    "Series",
    "ToolError",
    "inspector",
    "log_source",
    "tool",
]
