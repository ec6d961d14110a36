"""The first name of the public interface. Plugins that import these three from here keep working."""

from pulseagent.api import Result, ToolError, tool

__all__ = ["Result", "ToolError", "tool"]
