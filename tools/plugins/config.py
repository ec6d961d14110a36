"""The entry under `sources:` of a plugin's log source, made from its function's parameters."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, get_type_hints

from pydantic import create_model

from pulseagent._logs import DeclaredLogSource, LogLine
from tools.source import SourceConfig


class PluginLogsConfig(SourceConfig):
    function: ClassVar[Callable[..., Iterable[LogLine]]]

    type: str

    @property
    def own_settings(self) -> dict[str, Any]:
        return {key: value for key, value in self if key not in PluginLogsConfig.model_fields}


def config_of(declared: DeclaredLogSource) -> type[PluginLogsConfig]:
    hints = get_type_hints(declared.function, include_extras=True)
    fields: dict[str, Any] = {}
    for key, parameter in list(inspect.signature(declared.function).parameters.items())[1:]:
        if key in {"function", *PluginLogsConfig.model_fields} or hasattr(PluginLogsConfig, key):
            raise TypeError(f"the log source {declared.name} cannot have a parameter named {key}")
        if key not in hints or parameter.kind not in (parameter.KEYWORD_ONLY, parameter.POSITIONAL_OR_KEYWORD):
            raise TypeError(f"the parameter {key} of the log source {declared.name} must be a named one, with a type")
        fields[key] = (hints[key], ... if parameter.default is parameter.empty else parameter.default)
    config = create_model(declared.name, __base__=PluginLogsConfig, __module__=__name__, **fields)
    config.model_rebuild()  # so that a type which no setting can have is the plugin's error
    config.function = declared
    return config
