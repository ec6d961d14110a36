"""What plugins declare, each thing under a name that no other has."""

from dataclasses import dataclass, field
from types import ModuleType

from engine.tool import Tool
from pulseagent._inspectors import DeclaredInspector
from pulseagent._logs import DeclaredLogSource
from tools.plugins.config import config_of
from tools.plugins.inspectors import inspector_of
from tools.plugins.types import PluginError, Plugins
from tools.registry import TYPES

Declared = Tool | DeclaredInspector | DeclaredLogSource


@dataclass
class Declarations:
    plugins: Plugins = field(default_factory=Plugins)
    _origins: dict[str, tuple[Declared, str]] = field(default_factory=dict)

    def add(self, loaded: object, origin: str) -> None:
        members = vars(loaded).values() if isinstance(loaded, ModuleType) else [loaded]
        if not (declared := [member for member in members if isinstance(member, Declared)]):
            raise PluginError(origin, ": it has no tool, inspector or log source. Declare one with pulseagent.api")
        for member in declared:
            match member:
                case Tool() if self._is_new("a tool", member, origin):
                    self.plugins.tools.append(member)
                case DeclaredInspector() if self._is_new("an inspector", member, origin):
                    self.plugins.inspectors.append(inspector_of(member))
                case DeclaredLogSource() if member.name in TYPES:
                    raise PluginError(origin, f": there is already a type of source named {member.name}, in PulseAgent")
                case DeclaredLogSource() if self._is_new("a type of source", member, origin):
                    self.plugins.source_types[member.name] = config_of(member)

    def _is_new(self, sort: str, member: Declared, origin: str) -> bool:
        """One plugin may import what another declares."""
        if (title := f"{sort} named {member.name}") not in self._origins:
            self._origins[title] = member, origin
            return True
        first, where = self._origins[title]
        if first is not member:
            raise PluginError(origin, f": there is already {title}, in {where}")
        return False
