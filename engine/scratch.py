"""A context's parts held in memory, for runs that leave nothing behind."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from engine.context import Context, Proposal, Summary
from engine.evidence import Evidence
from engine.messages import Message
from engine.result import Result


@dataclass
class ScratchTranscript:
    messages: list[Message] = field(default_factory=list)
    waiting: list[Message] = field(default_factory=list)
    summary: Summary | None = None

    async def load(self) -> list[Message]:
        return list(self.messages)

    async def append(self, message: Message) -> None:
        self.messages.append(message)

    async def admit_waiting(self) -> list[Message]:
        admitted, self.waiting = self.waiting, []
        self.messages += admitted
        return admitted

    async def load_summary(self) -> Summary | None:
        return self.summary

    async def save_summary(self, summary: Summary) -> None:
        self.summary = summary


@dataclass
class ScratchEvidence:
    items: dict[str, Evidence] = field(default_factory=dict)

    async def add(self, evidence: Evidence) -> Evidence:
        numbered = replace(evidence, id=f"E{len(self.items) + 1}")
        self.items[numbered.id] = numbered
        return numbered

    async def get(self, evidence_id: str) -> Evidence | None:
        return self.items.get(evidence_id)


@dataclass
class ScratchFiles:
    contents: dict[str, bytes] = field(default_factory=dict)

    async def names(self) -> Sequence[str]:
        return list(self.contents)

    async def read(self, name: str) -> bytes | None:
        return self.contents.get(name)


@dataclass
class NoApprover:
    """Notes what was proposed, where nobody is present to approve it."""

    proposals: list[Proposal] = field(default_factory=list)

    async def propose(self, proposal: Proposal, context: Context) -> Result:
        self.proposals.append(proposal)
        text = f"Nothing was changed: this needs approval, and nobody can give it here.\n{proposal.plan.exactly}"
        return Result(text, status="error", code="ERR_NEEDS_APPROVAL")


def scratch_context(**fields: Any) -> Context:
    blank = Context("scratch", ScratchTranscript(), ScratchEvidence(), ScratchFiles(), NoApprover())
    return replace(blank, **fields)
