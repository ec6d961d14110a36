"""All that a plugin may import. These names keep working from release to release; the rest of the code may change."""

from engine.result import Result, ToolError
from engine.tool import tool

__all__ = ["Result", "ToolError", "tool"]
