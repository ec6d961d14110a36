"""Loads the user's own tools, from Python files and from installed packages."""

import sys
import traceback
from collections.abc import Callable, Sequence
from functools import partial
from importlib.machinery import SourceFileLoader
from importlib.metadata import entry_points
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from types import ModuleType

from engine.text import one_line
from engine.tool import Tool

ENTRY_POINT_GROUP = "pulseagent.tools"


class PluginError(Exception):
    """One line that names the plugin and the cause."""


def load_plugins(paths: Sequence[Path]) -> list[Tool]:
    """The tools of these files, then of every entry point. It runs their code, so call it before serving."""
    files = dict.fromkeys(path.expanduser().resolve() for path in paths)
    plugins: dict[str, Callable[[], object]] = {str(file): partial(_import, file) for file in files}
    plugins |= {f"{entry.name} ({entry.value})": entry.load for entry in entry_points(group=ENTRY_POINT_GROUP)}
    tools: dict[str, Tool] = {}
    origins: dict[str, str] = {}
    for origin, load in plugins.items():
        for tool in _tools_of(origin, load):
            if tools.setdefault(tool.name, tool) is not tool:
                raise PluginError(
                    f"Plugin {origin}: there is already a tool named {tool.name}, in {origins[tool.name]}"
                )
            origins.setdefault(tool.name, origin)
    return list(tools.values())


def _tools_of(origin: str, load: Callable[[], object]) -> list[Tool]:
    try:
        loaded = load()
    except (Exception, SystemExit) as error:
        raise PluginError(f"Plugin {origin}{_cause(origin, error)}") from error
    members = vars(loaded).values() if isinstance(loaded, ModuleType) else [loaded]
    if tools := [member for member in members if isinstance(member, Tool)]:
        return tools
    raise PluginError(f"Plugin {origin}: it has no tool. Put @tool, from tools.api, on an async function")


def _import(file: Path) -> ModuleType:
    # The name is the plugin's own, so that a file called json.py hides nothing.
    loader = SourceFileLoader(f"pulseagent_plugin_{abs(hash(file))}", str(file))
    spec = spec_from_loader(loader.name, loader)
    assert spec is not None
    module = sys.modules[loader.name] = module_from_spec(spec)  # dataclasses and pydantic look it up there
    loader.exec_module(module)
    return module


def _cause(origin: str, error: BaseException) -> str:
    if isinstance(error, SyntaxError) and error.filename == origin:
        return f", line {error.lineno}: {type(error).__name__}: {error.msg}"
    if lines := [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == origin]:
        return f", line {lines[-1]}: {type(error).__name__}: {one_line(str(error))}"
    if isinstance(error, OSError) and error.filename == origin:
        return f": {error.strerror}"
    return f": {type(error).__name__}: {one_line(str(error))}"
