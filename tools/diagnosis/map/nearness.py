"""How far each component is from the alert. Whatever has a limit spends it on the nearest."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tools.diagnosis.map.sitemap import SiteMap

ELSEWHERE = 1000  # the distance of what the alert's component does not depend on


@dataclass(frozen=True)
class Nearness:
    path: dict[str, int] = field(default_factory=dict)  # the alert's component and all beneath it, by calls away

    @classmethod
    def to(cls, subject: str | None, site: SiteMap) -> "Nearness":
        path, todo = ({subject: 0}, [subject]) if subject else ({}, [])
        for name in todo:  # grows as it is walked
            machines = site.components[name].machines if name in site.components else set()
            for each in sorted({*site.calls.get(name, ()), *machines} - path.keys()):
                path[each] = path[name] + 1
                todo.append(each)
        return cls(path)

    def distance(self, component: str) -> int:
        return self.path.get(component, ELSEWHERE)

    def nearest_first(self, components: Iterable[str]) -> list[str]:
        return sorted(components, key=self.distance)
