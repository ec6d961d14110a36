"""What ranking weighs: one reason to suspect one component, and the line between "healthy" and "now"."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, Self

from engine.language import Phrase
from tools.diagnosis.faults import Proof
from tools.diagnosis.observations import Complaint, Observations, Signal
from tools.diagnosis.proofs import measured
from tools.diagnosis.words import Words, say, since

# A strength is the natural logarithm of how many times worse something is.
FAINT = 0.35  # 1.4 times
CLEAR = 1.0  # nearly three times
MAX_STRENGTH = 3.0  # twenty times. Past that, size says nothing about which is cause and which is victim
BEYOND_CHANCE = 5.0  # the natural logarithm of odds of about 150 to 1
RECENT_SECONDS = 60

Sign = Literal[
    "errors", "latency", "cpu", "memory", "disk", "saturation",  # measured
    "way",  # time is lost between a caller and its callee, and in neither
    "hub",  # what it calls has turned slow, all at once
    "logs", "blamed",  # new lines in its own log, and in a caller's
    "steps",  # its requests stop short
]  # fmt: skip
RESOURCES: tuple[Sign, ...] = ("cpu", "memory", "disk", "saturation")
SLOW: tuple[Sign, ...] = ("latency", "way")
FAILING: tuple[Sign, ...] = ("errors", "blamed", "steps")

_SENTENCE = Phrase("{clause}{since}.", "{clause}{since}。")


@dataclass(frozen=True)
class Clue:
    component: str
    sign: Sign
    strength: float
    since: float | None
    clause: Words  # names the component, and has the figures
    origin: Signal | Complaint | None = None  # None where it was read from many lines

    @property
    def sentence(self) -> Words:
        return say(_SENTENCE, clause=self.clause, since=since(self.since))

    def proof(self) -> Proof:
        match self.origin:
            case Signal():
                return measured(self.sentence, self.origin)
            case Complaint(service=writer, trace=trace):
                return Proof(self.sentence, "search_logs", f"logs of {writer}", trace)
        return Proof(self.sentence, "search_logs", f"logs of {self.component}")


Clues = Mapping[Sign, Clue]  # one component's strongest of each sign


def strength(clues: Clues, *signs: Sign) -> float:
    return max((clues[sign].strength for sign in signs if sign in clues), default=0)


@dataclass(frozen=True)
class Split:
    """The time between the two is left out, because the fault began somewhere in it."""

    healthy_until: float
    now_from: float

    @classmethod
    def of(cls, seen: Observations, first: float, step: float = 0) -> Self:
        """However short the history that begins at `first`, its first third is healthy and only its last is now."""
        third = (seen.at - first) / 3
        healthy_until = max(seen.at - max(seen.lead, 2 * step), first + third)
        now_from = seen.now - max(min(RECENT_SECONDS, seen.lead / 2, third), step)
        return cls(healthy_until, max(healthy_until, now_from))
