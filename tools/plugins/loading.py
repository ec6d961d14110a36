"""Loads plugins, from Python files and from installed packages."""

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
from tools.plugins.types import PluginError, Plugins

ENTRY_POINT_GROUP = "pulseagent.tools"


def load_plugins(paths: Sequence[str | Path]) -> Plugins:
    """Those in these files, then those of every entry point. It runs their code, so call it before serving."""
    files = dict.fromkeys(Path(path).expanduser().resolve() for path in paths)
    loaders: dict[str, Callable[[], object]] = {str(file): partial(_import, file) for file in files}
    loaders |= {f"{entry.name} ({entry.value})": entry.load for entry in entry_points(group=ENTRY_POINT_GROUP)}
    if not loaders:
        return Plugins()
    from tools.plugins.declarations import Declarations  # so that a start with no plugin pays nothing for them

    declarations = Declarations()
    for origin, load in loaders.items():
        try:
            declarations.add(load(), origin)
        except PluginError:
            raise
        except (Exception, SystemExit) as error:
            raise PluginError(origin, _cause(origin, error)) from error
    return declarations.plugins


def _import(file: Path) -> ModuleType:
    """Once, though both the settings and the toolbox may ask."""
    name = f"pulseagent_plugin_{abs(hash(file))}"  # the plugin's own, so that a file called json.py hides nothing
    if name not in sys.modules:
        loader = SourceFileLoader(name, str(file))
        spec = spec_from_loader(name, loader)
        assert spec is not None
        module = sys.modules[name] = module_from_spec(spec)  # dataclasses and pydantic look it up there
        try:
            loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _cause(origin: str, error: BaseException) -> str:
    if isinstance(error, SyntaxError) and error.filename == origin:
        return f", line {error.lineno}: {type(error).__name__}: {error.msg}"
    if lines := [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == origin]:
        return f", line {lines[-1]}: {type(error).__name__}: {one_line(str(error))}"
    if isinstance(error, OSError) and error.filename == origin:
        return f": {error.strerror}"
    return f": {type(error).__name__}: {one_line(str(error))}"
