"""The map itself: components, each with one name, and the calls between them."""

from dataclasses import dataclass, field

from tools.diagnosis.map.graph import CallGraph

SERVICE = "service"  # the technology of a site's own programs, and of whatever is not recognised
MACHINE = "machine"
ENDPOINT = "endpoint"  # an address that is probed, and of which no more is known


@dataclass(frozen=True)
class Target:
    """Something that Prometheus scrapes."""

    job: str
    instance: str
    source: str
    is_exporter: bool = False  # its address, its process and its `up` are not the component's own


@dataclass
class Component:
    name: str
    technology: str = SERVICE
    aliases: set[str] = field(default_factory=set)  # jobs, addresses, log files, sources
    targets: list[Target] = field(default_factory=list)
    machines: set[str] = field(default_factory=set)  # where it runs
    ports: set[int] = field(default_factory=set)  # where it is known to listen


@dataclass
class SiteMap:
    components: dict[str, Component] = field(default_factory=dict)
    calls: dict[str, dict[str, str]] = field(default_factory=dict)  # caller, callee, and how that is known

    def add(self, name: str, technology: str = SERVICE, *aliases: str) -> Component:
        """The component of this name, which is begun if it is new."""
        component = self.components.setdefault(name, Component(name))
        if component.technology == SERVICE:
            component.technology = technology
        component.aliases.update(alias for alias in aliases if alias and alias != name)
        return component

    def link(self, caller: str, callee: str, known_from: str) -> None:
        if caller != callee:
            self.add(caller)
            self.add(callee)
            self.calls.setdefault(caller, {}).setdefault(callee, known_from)

    def graph(self) -> CallGraph:
        return CallGraph((caller, callee) for caller, callees in self.calls.items() for callee in callees)

    def of(self, *technologies: str) -> list[Component]:
        return [each for _, each in sorted(self.components.items()) if each.technology in technologies]

    def other_names(self, name: str) -> list[str]:
        """Its aliases, less a host or a job that it shares."""
        shared = {alias for other, each in self.components.items() if other != name for alias in (other, *each.aliases)}
        return sorted(self.components[name].aliases - shared) if name in self.components else []

    def tenants(self, machine: str) -> set[str]:
        return {name for name, each in self.components.items() if machine in each.machines and name != machine}
