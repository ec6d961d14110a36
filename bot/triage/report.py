"""The report on an incident. Its JSON is what `triage --json` prints and the API serves."""

from typing import Any, Literal, Self

from pydantic import BaseModel

from engine.evidence import Evidence
from engine.result import Status

Confidence = Literal["high", "medium", "low"]


class Suspect(BaseModel):
    service: str
    score: float
    evidence: list[str]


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
    recognised: str | None = None  # the note of an earlier incident with the same evidence
    footnote: str = ""  # who wrote it and, if code did, why
