"""What is kept of traces: for each request, where its time went and what failed. Times are in seconds."""

from dataclasses import dataclass, field
from typing import NamedTuple

TRACE_ID = "TRACEID"  # stands for one in a link, and reads the same in any encoding
FAILED = "failed"  # the error of a span that says no more


class Wait(NamedTuple):
    """One request's calls to one operation of a callee."""

    callee: str
    operation: str
    calls: int
    seconds: float  # by which they held the request up: a call beside a longer one adds nothing
    lasted: float  # the sum of their lengths
    way: float | None = None  # the part of that sum outside the callee's spans. None if it sent none
    error: str = ""  # set if one of them failed
    answer: int | None = None  # the HTTP status of that one
    callee_failed: bool | None = None  # by its own span of that one. None if it sent none
    address: str = ""

    @property
    def held_on_the_way(self) -> float:
        """The way's part of `seconds`."""
        return self.seconds * self.way / self.lasted if self.way and self.lasted else 0


class Request(NamedTuple):
    at: float
    id: str  # its trace's
    took: float
    own: float | None  # in none of its calls. None where spans are missing
    waits: tuple[Wait, ...] = ()
    error: str = ""  # set if it failed
    step: str = ""  # the span within it that has most of its own time
    instance: str = ""
    sought: bool = False  # its trace was searched for as failed or slow, so it says nothing of how common that is


@dataclass(frozen=True)
class TracedCall:
    """A sample of the calls to one operation of a service."""

    service: str
    operation: str
    requests: list[Request] = field(default_factory=list)  # the oldest first
    source: str = ""
    link: str = ""  # to any trace

    def link_to(self, request: Request) -> str:
        return self.link.replace(TRACE_ID, request.id)
