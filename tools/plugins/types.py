"""What loading the plugins gives, or how it fails."""

from dataclasses import dataclass, field

from engine.tool import Tool
from tools.diagnosis.inspect.inspector import Inspector
from tools.source import ConfigError, SourceConfig


@dataclass
class Plugins:
    tools: list[Tool] = field(default_factory=list)
    inspectors: list[Inspector] = field(default_factory=list)
    source_types: dict[str, type[SourceConfig]] = field(default_factory=dict)


class PluginError(ConfigError):
    def __init__(self, origin: str, cause: str) -> None:
        super().__init__(f"plugins: Plugin {origin}{cause}")
