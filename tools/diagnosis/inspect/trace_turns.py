"""Whether sampled requests have turned bad, and when."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import log

from engine.language import Phrase
from tools.diagnosis.faults import Proof
from tools.diagnosis.observations import Observations
from tools.diagnosis.trends import MIN_GROWTH
from tools.diagnosis.types import Panel
from tools.diagnosis.words import Words, say
from tools.traces.calls import Request, TracedCall

MIN_BAD, MIN_BEFORE = 4, 8  # requests
MIN_EVIDENCE = 6  # a log of odds: five bad in forty have it, after none in a hundred
MIN_SECONDS = 10  # or a tenth of the rule's lead: a search returns neighbours, and one pause can spoil them all
ENDED = 0.01  # the chance of so many good ones in a row, if it were going on
MOST_LIKELY = 0.7  # even where all were bad, one or two good ones are no end
RARE = 0.02  # stands for a share that is too small for the fair sample to show
MAX_LINKS = 5

Test = Callable[[Request], object]

_SO_MANY = Phrase("{bad} of {all} sampled", "{all} 个样本中的 {bad} 个")
A_FEW = Words("a few", "少量")
_SUCH_AS = Phrase("{fact} (in {many} requests, such as trace {id})", "{fact}（见于{many}请求，如链路 {id}）")


@dataclass(frozen=True)
class Turn:
    before: list[Request]  # of the fair sample, as are those during it
    during: list[Request]
    bad: list[Request]

    @property
    def since(self) -> float | None:
        return self.bad[0].at if self.before else None

    @property
    def is_rare(self) -> bool:
        """It was found only by searching for it."""
        return any(each.sought for each in self.bad)

    @property
    def share(self) -> float:
        return RARE if self.is_rare else len(self.bad) / len(self.during)

    @property
    def how_many(self) -> Words:
        return A_FEW if self.is_rare else say(_SO_MANY, bad=len(self.bad), all=len(self.during))

    def proof(self, fact: Words, call: TracedCall, panel: Panel | None = None) -> Proof:
        example = sorted(self.bad, key=lambda each: each.took)[len(self.bad) // 2]
        text = say(_SUCH_AS, fact=fact, many=self.how_many, id=example.id)
        links = [call.link_to(each) for each in dict.fromkeys([example, *self.bad[-MAX_LINKS:]])]
        return Proof(text, "search_traces", f"traces of {call.service}", "\n".join(links), call.source, panel, links[0])


def until_now(requests: Iterable[Request], seen: Observations) -> list[Request]:
    return sorted((each for each in requests if each.at <= seen.now + seen.step), key=lambda each: each.at)


def fair(requests: Iterable[Request]) -> list[Request]:
    return [each for each in requests if not each.sought]


def turn(requests: Sequence[Request], is_bad: Test, seen: Observations) -> Turn | None:
    """By the fair sample, and else with the requests that were sought."""
    for sample in (fair(requests), requests):
        if start := _turning_point([bool(is_bad(each)) for each in sample]):
            found = Turn(fair(sample[:start]), fair(sample[start:]), list(filter(is_bad, sample[start:])))
            if found.before and found.during and _goes_on(found, seen) and _is_commoner(found, sample, is_bad):
                return found
    return None


def all_along(requests: Sequence[Request], is_bad: Test, share: float, seen: Observations) -> Turn | None:
    found = Turn([], sample := fair(requests), list(filter(is_bad, sample)))
    return found if len(found.bad) >= MIN_BAD and found.share >= share and _goes_on(found, seen) else None


def commonest(texts: Iterable[str]) -> str:
    return next((text for text, _ in Counter(texts).most_common(1)), "")


def _turning_point(marks: Sequence[bool]) -> int | None:
    """The place that best parts few bad ones from many. So an earlier fault, or a usual few, is no hindrance."""
    bad_before = [0, *accumulate(marks)]
    total, bad = len(marks), bad_before[-1]

    def evidence(place: int) -> float:
        earlier, later = bad_before[place], bad - bad_before[place]
        if later < MIN_BAD or later / (total - place) <= earlier / place:
            return 0
        return _fit(earlier, place) + _fit(later, total - place) - _fit(bad, total)

    places = [place for place in range(MIN_BEFORE, total) if marks[place]]
    while places and evidence(start := max(places, key=evidence)) >= MIN_EVIDENCE:
        places = [place for place in places if place >= start]
        chance = 1 - min(len(places) / (total - start), MOST_LIKELY)
        lulls = [end for began, end in pairwise(places) if chance ** (end - began - 1) < ENDED / len(places)]
        if not lulls:
            return start
        places = [place for place in places if place >= lulls[-1]]  # what came before was another fault
    return None


def _fit(bad: int, total: int) -> float:
    """The log of the likelihood of so many, at their own share."""
    return sum(count * log(count / total) for count in (bad, total - bad) if count)


def _is_commoner(found: Turn, sample: Sequence[Request], is_bad: Test) -> bool:
    """A search of a longer slice finds more of what is rare, so that is counted by the second too."""
    began = found.bad[0].at
    earlier = sum(bool(is_bad(each)) for each in sample if each.at < began)
    usual = earlier / max(began - sample[0].at, 1)
    return not found.is_rare or len(found.bad) / max(sample[-1].at - began, 1) >= MIN_GROWTH * usual


def _goes_on(found: Turn, seen: Observations) -> bool:
    first, last = found.bad[0], found.bad[-1]
    if last.at - first.at < min(MIN_SECONDS, seen.lead / 10) or last.at + last.took < seen.now - seen.lead / 2:
        return False
    # A span is sent when it ends, so of the newest requests only the quick ones are known.
    known_until = found.during[-1].at - max(each.took for each in found.bad)
    good_since = sum(last.at < each.at <= known_until for each in found.during)
    share = RARE if found.is_rare else len(found.bad) / sum(each.at <= last.at for each in found.during)
    return (1 - min(share, MOST_LIKELY)) ** good_since >= ENDED
