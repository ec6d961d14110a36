"""What an inspector finds: one thing that is wrong with one component, and how that is known."""

from dataclasses import dataclass, field
from typing import Literal

from tools.change import Change
from tools.diagnosis.types import Panel
from tools.diagnosis.words import Words


@dataclass(frozen=True)
class Proof:
    """One fact, as a sentence that can be checked against the source."""

    text: Words
    tool: Literal["query_prometheus", "search_logs", "search_traces", "query_database", "inspect_kubernetes", "changes"]
    query: str = ""  # what to ask that tool to see it again
    detail: str = ""  # the data that it was read from, such as a whole stack trace
    source: str = ""  # its name in the settings
    panel: Panel | None = None  # for the chart
    link: str = ""  # to see it, where that does not follow from the query


@dataclass(frozen=True)
class Fault:
    kind: str  # one of `kinds.KINDS`
    component: str
    summary: Words  # a whole sentence with the figures, fit to be the first line of a report
    since: float | None  # None if it has been so for as long as can be seen
    proofs: tuple[Proof, ...]
    steps: tuple[Words, ...]  # what to do, the first thing first
    harmful: bool = True  # those who use the component can feel it. A disk at 90% is not, yet
    shown: bool = True  # False where it is only the likeliest reading of the facts
    victims: frozenset[str] = frozenset()  # components that the evidence itself ties to it
    waits_on: frozenset[str] = frozenset()  # components, other than its callees, whose failure would cause it
    undated: bool = False  # it was seen only as it is now, so `since` is unknown
    delay: float | None = None  # the seconds that it adds to a request
    labels: dict[str, str] = field(default_factory=dict)  # tell it from its like, as an alert's would: `mountpoint`
    deploy: Change | None = None  # the change that is known to have brought it, and is still live

    @property
    def is_traced(self) -> bool:
        """It rests on following single requests, and not on things having changed together."""
        return bool(self.proofs) and self.proofs[0].tool == "search_traces"
