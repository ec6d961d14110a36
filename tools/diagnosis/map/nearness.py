"""How far each component is from the alert. Whatever has a limit spends it on the nearest."""

import heapq
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from tools.diagnosis.map.graph import Call, CallGraph
from tools.diagnosis.map.sitemap import SiteMap

TROUBLED = 8  # the distance of one that has got worse too, whether or not a call to it is known
PAST_THE_WELL = 10  # for a call to one that serves as well as ever: trouble seldom comes through it
ELSEWHERE = 1000  # the distance of what the alert's component does not depend on


@dataclass(frozen=True)
class Nearness:
    path: dict[str, int] = field(default_factory=dict)  # the alert's component and all that may be behind its trouble

    @classmethod
    def to(
        cls,
        subject: str | None,
        site: SiteMap,
        calls: Iterable[Call] = (),
        well: Collection[str] = (),
        troubled: Collection[str] = (),
    ) -> "Nearness":
        """`calls` are known besides the map's."""
        graph = CallGraph({*site.graph().calls, *calls})
        path: dict[str, int] = {}
        todo = sorted([*([(0, subject)] if subject else []), *((TROUBLED, name) for name in troubled)])
        while todo:
            distance, name = heapq.heappop(todo)
            if name not in path:
                path[name] = distance
                machines = site.components[name].machines if name in site.components else set()
                for each in (graph.callees(name) | machines) - path.keys():
                    heapq.heappush(todo, (distance + (PAST_THE_WELL if each in well else 1), each))
        return cls(path)

    def distance(self, component: str) -> int:
        return self.path.get(component, ELSEWHERE)

    def nearest_first(self, components: Iterable[str]) -> list[str]:
        return sorted(components, key=self.distance)

    def by_name(self, names: Iterable[str]) -> list[str]:
        """Metrics or jobs, by the nearest component that each begins with. The short are the ones that all share."""
        spelt = {"_".join(_words(name)): distance for name, distance in self.path.items()}

        def rank(name: str) -> tuple[int, int]:
            words = _words(name)
            starts = ("_".join(words[:count]) for count in range(1, len(words) + 1))
            return min(spelt.get(start, ELSEWHERE) for start in starts), len(words)

        return sorted(names, key=rank)


def _words(name: str) -> list[str]:
    return re.split(r"[-_.:/]", name.casefold())
