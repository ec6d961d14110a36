"""What ranking weighs: one reason to suspect one service, and the line between "healthy" and "now"."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from tools.change import Change
from tools.diagnosis.map.graph import Call
from tools.diagnosis.observations import Complaint, Signal
from tools.diagnosis.types import Kind

# A strength is the natural logarithm of how many times worse something is.
FAINT = 0.35  # 1.4 times
MARKED = 0.7  # twice
CLEAR = 1.0  # nearly three times
MAX_STRENGTH = 3.0  # twenty times. Past that, size says nothing about which is cause and which is victim
BEYOND_CHANCE = 5.0  # the natural logarithm of odds of about 150 to 1
RECENT_SECONDS = 60

# The kinds that whoever calls the service would notice.
FELT: frozenset[Kind] = frozenset({"down", "errors", "latency", "traffic", "blamed", "waits", "steps", "graph"})


@dataclass(frozen=True)
class Split:
    """The time between the two is left out, because the fault began somewhere in it."""

    healthy_until: float
    now_from: float
    step: float = 0  # between two samples

    @classmethod
    def around(cls, at: float, lead: float, first: float, step: float = 0) -> Self:
        """However short the history that begins at `first`, its first third is healthy and only its last is now."""
        third = (at - first) / 3
        healthy_until = max(at - max(lead, 2 * step), first + third)
        now_from = at - max(min(RECENT_SECONDS, lead / 2, third), step)
        return cls(healthy_until, max(healthy_until, now_from), step)


@dataclass(frozen=True)
class Shift:
    """A metric that is worse now than it was."""

    signal: Signal
    before: float
    now: float


@dataclass(frozen=True)
class Burst:
    """A log line that is new, or much commoner."""

    complaint: Complaint
    before: int
    count: int
    callee: str | None  # the service that it names as failing


@dataclass(frozen=True)
class SlowHop:
    """Requests now take longer to get from a line in one service to the next line, in another."""

    sender: str
    receiver: str
    before: float
    now: float


@dataclass(frozen=True)
class LostStep:
    """A step of a request that used to follow another, and no longer does."""

    after: str
    missing: str
    followed_before: int
    seen_before: int
    followed_now: int
    seen_now: int


@dataclass(frozen=True)
class CommonCaller:
    """Services that became slow together, and have nothing in common but this caller."""

    callees: tuple[str, ...]


@dataclass(frozen=True)
class OtherAlert:
    name: str


@dataclass(frozen=True)
class Clue:
    service: str
    kind: Kind
    strength: float
    onset: float | None
    fact: Shift | Burst | SlowHop | LostStep | CommonCaller | Change | OtherAlert

    def times(self, weight: float) -> Self:
        return replace(self, strength=self.strength * weight)


def blames(clues: Iterable[Clue]) -> set[Call]:
    """The calls that new log lines say are failing."""
    facts = (clue.fact for clue in clues)
    return {(fact.complaint.service, fact.callee) for fact in facts if isinstance(fact, Burst) and fact.callee}
