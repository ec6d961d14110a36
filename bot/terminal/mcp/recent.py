"""The evidence of a session that may last for days."""

import sys
from dataclasses import replace
from itertools import count

from cachetools import LRUCache

from engine.evidence import Evidence

KEPT_BYTES = 32_000_000
ENTRY_BYTES = 600  # what a result takes besides its texts


class RecentEvidence:
    """Drops what was used longest ago, and never gives an id twice."""

    def __init__(self) -> None:
        self._kept: LRUCache[str, Evidence] = LRUCache(KEPT_BYTES, _size)
        self._numbers = count(1)

    async def add(self, evidence: Evidence) -> Evidence:
        numbered = replace(evidence, id=f"E{next(self._numbers)}")
        self._kept[numbered.id] = numbered
        return numbered

    async def get(self, evidence_id: str) -> Evidence | None:
        return self._kept.get(evidence_id)


def _size(evidence: Evidence) -> int:
    return ENTRY_BYTES + sum(map(sys.getsizeof, (evidence.query, evidence.text, evidence.detail, evidence.link)))
