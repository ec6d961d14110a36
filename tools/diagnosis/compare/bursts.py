"""The clues in error lines that are new, or much commoner."""

import math
from collections.abc import Iterator

from engine.language import Phrase
from tools.diagnosis.compare.clues import BEYOND_CHANCE, MAX_STRENGTH, Clue, Split
from tools.diagnosis.observations import Observations
from tools.diagnosis.words import quotable, say
from tools.logs.record import Level

LINES_WEIGHT = 0.5  # lines come many to a request, so ten times the lines is not ten times the trouble
MIN_GROWTH = 4  # of a line that was always there; less than this may be a busy hour

_LOGGED = Phrase('{name} has logged "{line}" ×{count}', '{name} 记录了 "{line}" ×{count}')
_BLAMED = Phrase(
    '{writer} has logged of {name} "{line}" ×{count}', '{writer} 记录了指向 {name} 的错误 "{line}" ×{count}'
)


def in_logs(seen: Observations) -> Iterator[Clue]:
    """A line that blames a callee is a clue about the callee, and none about its writer."""
    if not seen.log_spans:
        return
    first = min(start for start, _ in seen.log_spans.values())
    last = max(end for _, end in seen.log_spans.values())
    split = Split.of(seen, first)
    for complaint in seen.complaints:
        if complaint.level < Level.ERROR or max(complaint.per_second, default=0) < int(split.now_from):
            continue
        until = split.healthy_until
        # After a silence too long to be chance, a line is new even if it began before the fault was thought to.
        began, (opened, _) = min(complaint.per_second), seen.log_spans.get(complaint.service, (first, last))
        if len(complaint.per_second) * (began - opened) / max(1, last - began) >= BEYOND_CHANCE:
            until = min(until, began - 1)
        later = {second: count for second, count in complaint.per_second.items() if second > until}
        count = sum(later.values())
        expected = (complaint.per_second.total() - count) * (last - until) / max(1, until - first)
        if count and count >= MIN_GROWTH * expected:
            strength = min(MAX_STRENGTH, LINES_WEIGHT * math.log((1 + count) / (1 + expected)))
            writer, callee = complaint.service, complaint.callee
            said = {"line": quotable(complaint.example), "count": count}
            if callee and callee != writer:
                clause = say(_BLAMED, writer=writer, name=callee, **said)
                yield Clue(callee, "blamed", strength, min(later), clause, complaint)
            else:
                yield Clue(writer, "logs", strength, min(later), say(_LOGGED, name=writer, **said), complaint)
