"""What goes in to a diagnosis and what comes out. All of it survives a trip through JSON."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from engine.evidence import Evidence
from engine.text import clip, clip_bytes
from tools.change import Change
from tools.window import Window, stamp

MAX_BRIEF_BYTES = 4000

Confidence = Literal["high", "medium", "low"]
Kind = Literal[
    "down", "restarts", "errors", "latency", "cpu", "memory", "disk", "saturation", "traffic",  # measured
    "logs", "blamed",  # new lines in its own log, and in its callers'
    "waits", "steps",  # from following requests through the logs by their ids
    "deploy", "warning", "alert", "graph", "surge",
    "fault",  # what an inspector found
]  # fmt: skip


@dataclass(frozen=True)
class Symptom:
    at: datetime
    labels: dict[str, str] = field(default_factory=dict)
    generator_url: str = ""
    earlier: tuple[Window, ...] = ()  # when this alert has fired before: those times show nothing of what is normal
    until: datetime | None = None  # say how things stood at this time, and use nothing later
    is_checkup: bool = False  # no alert waits for the answer, and every component matters alike


@dataclass(frozen=True)
class Finding:
    text: str
    evidence: tuple[str, ...]
    kind: Kind


@dataclass(frozen=True)
class NamedFault:
    kind: str  # one of `kinds.KINDS`
    summary: str


@dataclass(frozen=True)
class Suspect:
    service: str
    score: float  # from 0 to 1
    findings: tuple[Finding, ...]  # the most telling first
    onset: datetime | None = None
    fault: NamedFault | None = None  # None where it has changed, but nothing shows what is wrong with it


@dataclass(frozen=True)
class ShippedCommit:
    id: str
    subject: str
    author: str
    link: str | None
    why: str | None  # what ties it to the fault, if anything does


@dataclass(frozen=True)
class Shipped:
    """What the deploy that is blamed changed in the code."""

    repository: str
    before: str
    after: str
    total: int
    summary: str
    link: str | None
    evidence: tuple[str, ...]
    commits: tuple[ShippedCommit, ...]  # a few: those that are tied to the fault, and then the newest

    def brief(self) -> str:
        lines = [f'   - {c.id[:7]} "{clip(c.subject, 70)}" {c.why or ""}'.rstrip() for c in self.commits[:3]]
        return "\n".join([f"[{', '.join(self.evidence)}] The deploy: {self.summary}", *lines])


@dataclass(frozen=True)
class Panel:
    title: str
    unit: str  # `ratio`, `seconds`, `bytes`, or any other word
    points: tuple[tuple[float, float], ...]  # Unix seconds and a finite value
    threshold: float | None = None
    measure: Kind | None = None  # said after the title, in the reader's language


@dataclass(frozen=True)
class Chart:
    panels: tuple[Panel, ...]  # the symptom, then the suspect
    onset: datetime | None = None
    deploys: tuple[tuple[datetime, str], ...] = ()  # when, and of which service


@dataclass(frozen=True)
class Diagnosis:
    suspects: tuple[Suspect, ...] = ()  # the likeliest first; none when nothing stands out
    confidence: Confidence = "low"
    onset: datetime | None = None
    affected: tuple[str, ...] = ()
    expression: str | None = None  # the alert's PromQL, threshold included
    new_errors: tuple[tuple[str, str], ...] = ()  # service and log template
    signature: tuple[str, ...] = ()  # what is wrong with the top suspect, in words that the same fault repeats
    not_checked: list[str] = field(default_factory=list)
    evidence: list[Evidence] = field(default_factory=list)
    chart: Chart | None = None
    headline: str = ""  # what is wrong and who suffers, that nothing got worse, or that it cannot tell
    nothing_worse: bool = False  # with no suspects: all was seen to be well, as opposed to nothing being found
    steps: tuple[str, ...] = ()  # what to do, the first thing first
    deploy: Change | None = None  # set only where it is the cause
    shipped: Shipped | None = None  # by that deploy
    asides: tuple[Finding, ...] = ()  # worth a mention, and not blamed: other faults, and new error lines
    technology: str = ""  # the top suspect's
    aliases: tuple[str, ...] = ()  # the top suspect's other names
    nearby: tuple[str, ...] = ()  # the map around the alert, a line for each component
    path: tuple[str, ...] = ()  # from the alert's subject to the top suspect, as far as the way is known

    def brief(self) -> str:
        """For the model. Each part has its own share of the room, so that a long one cannot push out another."""
        parts = [clip_bytes(self.headline, 500)] if self.headline else []
        if self.suspects:
            since = f" It began at {stamp(self.onset)}." if self.onset else ""
            parts.append(f"Suspects found by code, with {self.confidence} confidence.{since}")
        else:
            parts.append("No service stands out in what was checked.")
        for place, (suspect, room) in enumerate(zip(self.suspects, (900, 300, 200, 0, 0), strict=False), 1):
            fault = f": {suspect.fault.kind}" if suspect.fault else ""
            lines = [f"{place}. {clip(suspect.service, 80)}{fault}"]
            for finding in suspect.findings:
                line = f"   - [{', '.join(finding.evidence)}] {finding.text}"
                if (room := room - len(line.encode())) < 0:
                    break
                lines.append(line)
            parts += lines
        if self.shipped:
            parts.append(clip_bytes(self.shipped.brief(), 600))
        if self.affected:
            parts.append(clip_bytes(f"Showing symptoms: {', '.join(self.affected)}", 200))
        if self.asides:
            others = "; ".join(f"[{', '.join(each.evidence)}] {clip(each.text, 200)}" for each in self.asides)
            parts.append(clip_bytes(f"Also seen, and not linked to the alert: {others}", 450))
        if self.nearby:
            parts.append(clip_bytes(f"Map: {'; '.join(self.nearby)}", 400))
        if self.not_checked:
            gaps = "; ".join(clip(gap, 150) for gap in self.not_checked)
            parts.append(clip_bytes(f"Not checked, so not known to be healthy: {gaps}", 450))
        if self.evidence:
            parts.append("Evidence, which read_evidence opens:")
            parts += [f"[{each.id}] {each.tool}: {clip(each.summary, 90)}" for each in self.evidence]
        return clip_bytes("\n".join(parts), MAX_BRIEF_BYTES)
