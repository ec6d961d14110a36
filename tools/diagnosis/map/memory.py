"""Calls that show themselves only now and then, as in an error line, are kept for a day."""

from dataclasses import dataclass, field

from cachetools import TTLCache

from tools.diagnosis.map.graph import Call
from tools.diagnosis.map.sitemap import SiteMap

MAX_CALLS = 20_000
KEPT_SECONDS = 86_400

Place = frozenset[str]  # the sources and the cluster that it was seen in: a channel may be kept from some sources


@dataclass
class CallMemory:
    _calls: TTLCache[tuple[Place, Call], str] = field(default_factory=lambda: TTLCache(MAX_CALLS, KEPT_SECONDS))

    def calls(self, place: Place) -> list[Call]:
        return [call for seen_in, call in list(self._calls) if seen_in <= place]

    def exchange(self, site: SiteMap, place: Place) -> None:
        """Learn this map's calls, and give it those that were learned before between components that it still has."""
        for caller, callees in site.calls.items():
            for callee, known_from in callees.items():
                self._calls[place, (caller, callee)] = known_from
        for (seen_in, (caller, callee)), known_from in list(self._calls.items()):
            if seen_in <= place and caller in site.components and callee in site.components:
                site.link(caller, callee, known_from)
