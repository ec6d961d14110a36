"""An incident, and the phases that it goes through."""

from dataclasses import dataclass, field
from typing import Literal

from bot.incidents.alert import urgency
from bot.incidents.report import Confidence, Report
from tools.diagnosis.types import Diagnosis

# `asked`: a person began it. `split`: a person split it off. `flood`: it holds whatever came too fast for threads.
Kind = Literal["alert", "asked", "split", "flood"]
Feedback = Literal["right", "wrong"]
Phase = Literal["new", "reported", "fixed", "resolved", "merged"]

NEXT_PHASES: dict[Phase, set[Phase]] = {
    "new": {"reported", "fixed", "resolved", "merged"},
    "reported": {"new", "fixed", "resolved", "merged"},  # new, if the alert that its report was about has left
    "fixed": {"new", "reported", "resolved"},  # a fix has held, and other alerts keep it open
    "resolved": {"new", "reported", "merged"},  # its alert flaps, or was a brief part of another fault
    "merged": set(),
}


@dataclass(frozen=True)
class Vote:
    """A person's word on one report."""

    feedback: Feedback
    correction: str
    service: str | None
    kind: str | None
    confidence: Confidence


@dataclass(frozen=True, kw_only=True)
class Outline:
    """As much of an incident as it takes to tell whether an alert belongs to it. In a storm, the rest is too slow."""

    id: int
    kind: Kind
    route: str  # the channel as the settings name it
    labels: dict[str, str]  # of the alert that it is diagnosed by
    severity: str
    started_at: float
    opened_at: float
    active_at: float  # when an alert last joined it
    resolved_at: float | None = None
    unseen: dict[str, int] = field(default_factory=dict)  # by group, how many alerts a webhook left out
    suspect: str | None = None  # its culprit, unless that is a guess or is disputed


@dataclass(frozen=True, kw_only=True)
class Incident(Outline):
    session_id: str
    title: str
    generator_url: str = ""
    round: int = 1  # of diagnosis: each later look that replaces the report begins another
    diagnosis: Diagnosis | None = None  # not loaded in lists
    report: Report | None = None
    feedback: Feedback | None = None
    correction: str | None = None
    earlier_votes: list[Vote] = field(default_factory=list)  # on reports that have been replaced
    owner: str | None = None  # the name of whoever is on it
    fixed: bool = False  # by an action that held
    joined: int | None = None  # the incident that it turned out to be part of
    tokens: int = 0

    @property
    def phase(self) -> Phase:
        if self.joined:
            return "merged"
        return "resolved" if self.resolved_at else "fixed" if self.fixed else "reported" if self.report else "new"

    @property
    def calls_for_someone(self) -> bool:
        """It is critical, it is open, and nobody has it."""
        return urgency(self.severity) == 0 and not (self.resolved_at or self.owner)

    @property
    def votes(self) -> list[Vote]:
        """Oldest first."""
        if not (self.feedback and (report := self.report)):
            return self.earlier_votes
        vote = Vote(self.feedback, self.correction or "", report.service, report.kind, report.confidence)
        return [*self.earlier_votes, vote]

    @property
    def is_disputed(self) -> bool:
        """Whether a person has called this answer wrong, in this report or in an earlier one that gave it."""
        answer = (self.report.service, self.report.kind) if self.report else None
        return [vote.feedback for vote in self.votes if (vote.service, vote.kind) == answer][-1:] == ["wrong"]

    @property
    def trusted_report(self) -> Report | None:
        """The one that may be stated as its cause. A flood's is about only one of its alerts."""
        return None if self.is_disputed or self.kind == "flood" else self.report


@dataclass(frozen=True)
class Moment:
    at: float
    kind: str
    text: str
