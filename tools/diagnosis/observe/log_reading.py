"""Reads the logs for a diagnosis."""

from collections import defaultdict
from collections.abc import Sequence

from tools.diagnosis.inspect.inspector import Inspector
from tools.diagnosis.map.sitemap import SERVICE
from tools.diagnosis.observations import Digest, Observations, Spells
from tools.diagnosis.observe.enquiry import Enquiry
from tools.diagnosis.observe.log_watch import LogWatch
from tools.logs.record import LogSource
from tools.logs.search import search

MAX_SECONDS = 15


class LogReading:
    def __init__(self, enquiry: Enquiry, inspectors: Sequence[Inspector], seen: Observations, earlier: Spells) -> None:
        self._enquiry, self._seen = enquiry, seen
        self._watch = LogWatch(enquiry.directory, _notices(inspectors), earlier, seen.map.components)

    async def read(self, sources: Sequence[LogSource]) -> None:
        if not sources:
            return
        asked, seen = self._enquiry, self._seen
        found = await search(
            sources, asked.window, asked.context, baseline=asked.baseline, observe=self._watch, seconds=MAX_SECONDS
        )
        seen.digests["logs"] = Digest("search_logs", found.result)
        seen.gaps += [*found.notes, *found.failures]
        # Where there is no file, nothing went unread.
        seen.blind |= bool(found.failures) and found.result.code != "ERR_NOT_FOUND"

    def settle(self) -> dict[str, set[str]]:
        """Adds what was read, once the metrics are in. Returns the routes that each component was seen to serve."""
        return self._watch.add_to(self._seen)


def _notices(inspectors: Sequence[Inspector]) -> dict[str, str]:
    wanted: dict[str, list[str]] = defaultdict(list)
    for each in inspectors:
        wanted[each.technology.name if each.technology else SERVICE] += filter(None, [each.lines])
    return {technology: "|".join(patterns) for technology, patterns in wanted.items()}
