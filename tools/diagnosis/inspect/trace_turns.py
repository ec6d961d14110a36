"""Whether sampled requests have turned bad, and when."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import log

from engine.language import Phrase
from tools.diagnosis.faults import Proof
from tools.diagnosis.observations import Observations
from tools.diagnosis.types import Panel
from tools.diagnosis.words import Words, say
from tools.traces.calls import Request, TracedCall

MIN_BAD, MIN_BEFORE = 4, 8  # requests
MIN_EVIDENCE = 6  # a log of odds: five bad in forty have it, after none in a hundred
MIN_LENGTH = 0.1  # of the rule's lead: a search returns neighbours, and one pause can spoil them all
ENDED = 0.01  # the chance of so many good ones in a row, if it were going on
MOST_LIKELY = 0.7  # even where all were bad, one or two good ones are no end

_SAMPLED = Phrase(
    "{fact} ({bad} of {all} sampled, such as trace {id})", "{fact}（{all} 个样本中有 {bad} 个，如链路 {id}）"
)


@dataclass(frozen=True)
class Turn:
    before: list[Request]
    during: list[Request]
    bad: list[Request]  # of those during it

    @property
    def since(self) -> float | None:
        return self.bad[0].at if self.before else None

    @property
    def share(self) -> float:
        return len(self.bad) / len(self.during)

    def proof(self, fact: Words, call: TracedCall, panel: Panel | None = None) -> Proof:
        example = sorted(self.bad, key=lambda each: each.took)[len(self.bad) // 2]
        text = say(_SAMPLED, fact=fact, bad=len(self.bad), all=len(self.during), id=example.id)
        links = "\n".join(call.link_to(each) for each in dict.fromkeys([example, *self.bad[-5:]]))
        return Proof(
            text, "search_traces", f"traces of {call.service}", links, call.source, panel, call.link_to(example)
        )


def until_now(requests: Iterable[Request], seen: Observations) -> list[Request]:
    return sorted((each for each in requests if each.at <= seen.now + seen.step), key=lambda each: each.at)


def turn(requests: Sequence[Request], is_bad: Callable[[Request], object], seen: Observations) -> Turn | None:
    """At the moment that best parts few bad ones from many. So an earlier fault, or a usual few, is no hindrance."""
    marks = [bool(is_bad(each)) for each in requests]
    bad_before = [0, *accumulate(marks)]
    total, bad = len(marks), bad_before[-1]

    def evidence(place: int) -> float:
        earlier, later = bad_before[place], bad - bad_before[place]
        if later < MIN_BAD or later / (total - place) <= earlier / place:
            return 0
        return _fit(earlier, place) + _fit(later, total - place) - _fit(bad, total)

    starts = (place for place in range(MIN_BEFORE, total) if marks[place])
    if not (start := max(starts, key=evidence, default=0)) or evidence(start) < MIN_EVIDENCE:
        return None
    found = Turn([*requests[:start]], [*requests[start:]], [r for r in requests[start:] if is_bad(r)])
    return found if _goes_on(found, seen) else None


def all_along(
    requests: Sequence[Request], is_bad: Callable[[Request], object], share: float, seen: Observations
) -> Turn | None:
    found = Turn([], [*requests], list(filter(is_bad, requests)))
    return found if len(found.bad) >= MIN_BAD and found.share >= share and _goes_on(found, seen) else None


def commonest(texts: Iterable[str]) -> str:
    return next((text for text, _ in Counter(texts).most_common(1)), "")


def _fit(bad: int, total: int) -> float:
    """The log of the likelihood of so many, at their own share."""
    return sum(count * log(count / total) for count in (bad, total - bad) if count)


def _goes_on(found: Turn, seen: Observations) -> bool:
    first, last = found.bad[0], found.bad[-1]
    if last.at - first.at < MIN_LENGTH * seen.lead or last.at + last.took < seen.now - seen.lead / 2:
        return False
    # A span is sent when it ends, so of the newest requests only the quick ones are known.
    known_until = found.during[-1].at - max(each.took for each in found.bad)
    good_since = sum(last.at < each.at <= known_until for each in found.during)
    share = len(found.bad) / sum(each.at <= last.at for each in found.during)
    return (1 - min(share, MOST_LIKELY)) ** good_since >= ENDED
