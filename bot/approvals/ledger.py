"""Each change in a proposal's state, written down together with its card, audit entry and timeline."""

from dataclasses import dataclass
from typing import Any

from bot.approvals.card import card_key, proposal_card
from bot.store.proposals import State, Ticket
from bot.store.store import Store
from bot.text.cards import Priority
from engine.messages import Message
from engine.redact import redact
from engine.text import clip, one_line

BOT = "PulseAgent"


@dataclass(frozen=True)
class Ledger:
    store: Store

    async def move(self, ticket: Ticket, state: State, actor: str = BOT, **fields: Any) -> Ticket | None:
        """None if somebody else has moved it since it was read."""
        async with self.store.transaction():
            moved = await self.store.proposals.advance(ticket.id, ticket.state, state=state, **fields)
            if moved:
                await self.publish(moved, actor)
        return moved

    async def publish(self, ticket: Ticket, actor: str) -> None:
        session = await self.store.sessions.require(ticket.session_id)
        what = redact(ticket.proposal.plan.exactly)
        await self.store.outbox.put(
            session.id, card_key(ticket), proposal_card(ticket, session.language), Priority.APPROVAL
        )
        await self.store.audit.add(ticket.state, actor, ticket, ticket.outcome or what)
        if ticket.state == "running":
            return
        line = f"Proposal {ticket.id} {ticket.state} ({actor}): {clip(one_line(what), 200)}"
        await self.store.transcript(session.id).add_waiting(
            Message("user", f"{line}\n{clip(ticket.outcome or '', 500)}")
        )
        if incident := await self.store.incidents.of_session(session.id):
            await self.store.incidents.note(incident.id, "action", line)

    async def withdraw_all(self, session_id: str, why: str) -> None:
        """Those that would change a system. A note that waits to be saved is still worth saving."""
        for ticket in await self.store.proposals.of_session(session_id):
            if ticket.state == "proposed" and ticket.is_action:
                await self.move(ticket, "withdrawn", outcome=why)

    async def expire_overdue(self) -> None:
        for ticket in await self.store.proposals.overdue():
            await self.move(ticket, "expired")
