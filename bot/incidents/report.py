"""The report on an incident. Its JSON is what `triage --json` prints and the API serves."""

import re
from collections.abc import Collection
from typing import Any, Literal, Self

from pydantic import BaseModel

from engine.evidence import Evidence
from engine.redact import redact
from engine.result import Status
from tools.change import Change
from tools.diagnosis.types import Shipped
from tools.window import stamp

Confidence = Literal["high", "medium", "low"]

_QUOTATION = re.compile(r'["“]([^"”]+)["”]')


class Fault(BaseModel):
    kind: str
    summary: str


class Suspect(BaseModel):
    service: str
    score: float
    evidence: list[str]
    fault: Fault | None = None  # only as code found it


class Deploy(BaseModel):
    service: str
    summary: str
    at: str  # RFC 3339
    link: str | None
    shipped: Shipped | None = None  # its commits, where a repository is a source

    @classmethod
    def of(cls, change: Change, shipped: Shipped | None = None) -> Self:
        link = change.link and redact(change.link)
        summary, at = redact(change.summary), stamp(change.at)
        return cls(service=change.service, summary=summary, at=at, link=link, shipped=shipped)


class Claim(BaseModel):
    text: str
    evidence: list[str]
    verified: bool


class Action(BaseModel):
    name: str
    arguments: dict[str, Any]
    state: str = "proposed"
    verdict: str | None = None


class Citation(BaseModel):
    id: str
    tool: str
    query: str
    status: Status
    summary: str
    link: str | None

    @classmethod
    def of(cls, evidence: Evidence) -> Self:
        return cls.model_validate(evidence, from_attributes=True)


class RunbookNote(BaseModel):
    file: str
    title: str
    steps: list[str]  # its first, unless the alert has a runbook of its own
    text: str  # Markdown, with the alert's labels filled in
    is_guess: bool = False  # it only shares words with the alert


class Report(BaseModel):
    summary: str
    cause: str
    confidence: Confidence
    written_by: Literal["model", "evidence"]
    suspects: list[Suspect]
    claims: list[Claim]
    next_steps: list[str]
    risk: str = ""
    undo: str = ""
    runbook: str | None = None
    not_checked: list[str] = []
    action: Action | None = None
    evidence: list[Citation] = []
    service: str | None = None  # the one that it blames, if any
    since: str | None = None  # RFC 3339
    affected: list[str] = []
    warnings: list[str] = []  # what went wrong with this diagnosis or its fix on earlier occasions
    recognised: str | None = None  # the note of an earlier incident with the same fault
    footnote: str = ""  # who wrote it and, if code did, why
    deploy: Deploy | None = None  # only where it is the cause
    asides: list[Claim] = []  # seen, and not blamed
    path: list[str] = []  # from the alert's subject to what it blames, each calling or running on the next
    runbook_notes: list[RunbookNote] = []  # the alert's, and then the fault's

    @property
    def proofs(self) -> list[Claim]:
        """The verified claims, less those that the first line has told, unless that leaves none."""

        def is_told(text: str) -> bool:
            quotations = _QUOTATION.findall(text)
            return text.rstrip(".。") in self.summary or (
                bool(quotations) and all(each in self.summary for each in quotations)
            )

        verified = [claim for claim in self.claims if claim.verified]
        return [claim for claim in verified if not is_told(claim.text)] or verified[:1]

    @property
    def fault(self) -> Fault | None:
        """What code found in the component that it blames."""
        return next((each.fault for each in self.suspects if each.service == self.service), None)

    @property
    def kind(self) -> str | None:
        return self.fault.kind if self.fault else None

    def blames_its_deploy(self, aliases: Collection[str]) -> bool:
        """A database's slow query can come from another component's deploy."""
        return self.deploy is not None and self.deploy.service in (self.service, *aliases)

    def blame(self, service: str | None, evidence: list[str]) -> None:
        """Overrule code. What code found was for its own conclusion, and does not carry over to this one."""
        ranked = next((each for each in self.suspects if service and each.service.lower() == service.lower()), None)
        self.service, self.deploy = ranked.service if ranked else service, None
        self.path = self.path[: self.path.index(self.service) + 1] if self.service and self.service in self.path else []
        if self.service:
            score, evidence = (ranked.score, ranked.evidence) if ranked else (0, evidence)
            others = (each for each in self.suspects if each is not ranked)
            self.suspects = [Suspect(service=self.service, score=score, evidence=evidence), *others]
