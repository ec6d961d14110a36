"""In triage, the model's actions wait for its report: only that says whether it is sure enough to propose them."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.context import Approver, Context, Proposal
from engine.messages import Message, ToolCall
from engine.result import Result

_HELD = "Noted. Nothing has run. It is put up for approval after your report, if the report warrants it."


@dataclass(frozen=True)
class HoldActions:
    approver: Approver

    async def propose(self, proposal: Proposal, context: Context) -> Result:
        if proposal.plan.approvers:
            return Result(f"{_HELD}\n{proposal.plan.exactly}")
        return await self.approver.propose(proposal, context)  # a note, or what nobody could approve anyway


def held_in(history: Sequence[Message]) -> list[tuple[ToolCall, str]]:
    """Each with the model's reason. They are read from the transcript, so a restart loses none."""
    held: list[tuple[ToolCall, str]] = []
    asked: dict[str, tuple[ToolCall, str]] = {}
    for message in history:
        asked |= {call.id: (call, message.text) for call in message.calls}
        if message.call_id in asked and message.text.startswith(f"[{message.evidence_id}] {_HELD}"):
            held.append(asked[message.call_id])
    return held
