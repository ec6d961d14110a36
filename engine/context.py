"""What a run is handed: who asks, from where, and the places where it keeps things."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from engine.budget import Budget
from engine.events import Listener, ignore
from engine.evidence import EvidenceStore
from engine.language import Language
from engine.messages import Message
from engine.result import Result


@dataclass(frozen=True)
class Summary:
    """Stands in for the first `covers` messages, in the copy that the model is sent."""

    text: str
    covers: int


class Transcript(Protocol):
    async def load(self) -> list[Message]: ...

    async def append(self, message: Message) -> None: ...

    async def admit_waiting(self) -> list[Message]:
        """Append the messages that people have sent since the last step, and return them."""

    async def load_summary(self) -> Summary | None: ...

    async def save_summary(self, summary: Summary) -> None: ...


class Files(Protocol):
    """The files uploaded to this session, and to no other."""

    async def names(self) -> Sequence[str]: ...

    async def read(self, name: str) -> bytes | None: ...


@dataclass(frozen=True)
class Plan:
    """What a changing tool would do, in the words of the card that a person approves."""

    title: str
    exactly: str  # the command, request or text, in full
    risk: str = ""
    undo: str = ""
    approvers: tuple[str, ...] | None = ()  # None: anyone in the conversation


@dataclass(frozen=True)
class Proposal:
    tool: str
    arguments: dict[str, Any]
    plan: Plan
    reason: str = ""


class Approver(Protocol):
    async def propose(self, proposal: Proposal, context: "Context") -> Result:
        """Put it to a person, and return at once with what the model should be told."""


@dataclass(frozen=True)
class Context:
    session_id: str
    transcript: Transcript
    evidence: EvidenceStore
    files: Files
    approver: Approver
    asker: str | None = None  # None in automatic triage, where no person is asking
    channel: frozenset[str] = frozenset()  # every name of the place: a Slack id and `#name`, `web` or `terminal`
    link: str | None = None  # to the conversation
    language: Language = "en"
    alert_hosts: frozenset[str] = frozenset()  # hosts in the alert's labels, which triage may probe unasked
    budget: Budget = field(default_factory=Budget)
    emit: Listener = ignore
    call_id: str | None = None  # set while a tool runs
