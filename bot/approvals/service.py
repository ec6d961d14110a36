"""Takes proposals, takes people's decisions on them, and runs what was approved, once."""

import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

from bot.approvals.card import STATES, card_key, proposal_card
from bot.approvals.ledger import Ledger
from bot.approvals.rules import Rules
from bot.store.database import Conflict
from bot.store.outage import PatientEvidence, until_stored
from bot.store.payloads import Act, Verify
from bot.store.proposals import State, Ticket
from bot.store.store import Store
from bot.store.switches import PAUSED
from bot.text.cards import Press, Priority
from bot.text.markdown import literal
from engine.budget import Budget, Limits
from engine.context import Context, Proposal
from engine.evidence import Evidence
from engine.executor import Executor
from engine.language import Language, Phrase
from engine.result import Result, ToolError

MAX_WAITING = 10  # in one session
MAX_PLAN_LENGTH = 8000
LONGEST_ACTION_SECONDS = 3700
START_WITHIN_SECONDS = 600  # of its approval. Later than that, things may have moved on

GONE = Phrase("There is no such proposal.", "没有这个提案。")
NOT_YOURS = Phrase(
    "You are not an approver of this action. These are: {approvers}.", "你不是此操作的审批人。审批人：{approvers}。"
)
DECIDED = Phrase("This is already settled: {state}", "此提案已处理：{state}")
SAY_RESUME = Phrase("Say `resume` in the thread to end the pause.", "在帖子中回复 `resume` 即可恢复。")
IS_PAUSED = Phrase(
    "{who} has paused me, so nothing runs. " + SAY_RESUME("en"),
    "{who} 已将我暂停，不会执行任何操作。" + SAY_RESUME("zh"),
)
ALREADY_OFFERED = Phrase("It has already been offered again, below.", "已在下方重新提议。")
WAS_PAUSED = Phrase("I was paused before it began.", "开始执行前我已被暂停。")


@dataclass(frozen=True)
class Approvals:
    store: Store
    ledger: Ledger
    rules: Rules
    executor: Executor
    tools_ready: Callable[[], Awaitable[None]]
    lifetime: float
    language: Language

    async def propose(self, proposal: Proposal, context: Context) -> Result:
        if proposal.plan.approvers == ():
            raise ToolError(
                f"{proposal.tool} changes things, and the settings list nobody to approve it.", "ERR_FORBIDDEN"
            )
        if len(proposal.plan.exactly) > MAX_PLAN_LENGTH:
            raise ToolError("That is too long for a person to read and approve.", "ERR_TOO_LARGE")
        async with self.store.incidents.locked():  # so that the alert cannot resolve unnoticed meanwhile
            if proposal.plan.approvers is not None and await self.store.switches.get(PAUSED):
                raise ToolError("Actions are paused. A person can end that by saying `resume`.", "ERR_PAUSED")
            incident = await self.store.incidents.of_session(context.session_id)
            if incident and incident.resolved_at and context.asker is None:
                raise ToolError("The alert has resolved, so nothing was proposed.", "ERR_RESOLVED")
            ticket = await self._put_up(proposal, context)
            if incident and ticket.state == "proposed" and (rule := await self.rules.approver_of(ticket, incident)):
                ticket = await self._approve(ticket, rule) or ticket
        standing = "waits for a person's approval" if ticket.state == "proposed" else f"is {ticket.state}"
        return Result(
            f"Proposal {ticket.id} {standing}, and has its own card. It has not run yet.\n{proposal.plan.exactly}"
        )

    async def press(self, press: Press) -> str | None:
        """Approve, reject or offer again. What it returns is for the person who pressed, alone."""
        ticket = await self.store.proposals.get(press.number) if press.number else None
        if ticket is None:
            return GONE(self.language)
        language = (await self.store.sessions.require(ticket.session_id)).language
        who = press.person.signature
        if not await may_decide(ticket.proposal.plan.approvers, press):
            await self.store.audit.add("refused", who, ticket, "not an approver")
            return NOT_YOURS(language, approvers=literal(", ".join(ticket.proposal.plan.approvers or ())))
        if press.action == "again":
            try:
                return await self._offer_again(ticket, who, language)
            except ToolError as error:
                return literal(str(error))
        if ticket.state == "proposed" and ticket.expires_at <= time.time():
            await self.ledger.move(ticket, "expired")
        elif ticket.state == "proposed" and press.action == "reject":
            if await self.ledger.move(ticket, "rejected", who, decided_by=who):
                return None
        elif ticket.state == "proposed":
            if ticket.is_action and (pauser := await self.store.switches.get(PAUSED)):
                await self.store.audit.add("refused", who, ticket, f"paused by {pauser}")
                return IS_PAUSED(language, who=literal(pauser))
            if await self._approve(ticket, who):
                return None
        ticket = await self.store.proposals.get(ticket.id) or ticket
        settled = STATES.get(ticket.state, GONE)(language, who=literal(ticket.decided_by or ""))
        return DECIDED(language, state=settled)

    async def press_and_run(self, press: Press) -> str | None:
        """For the terminal, where there may be no worker to hand the action to."""
        async with self.store.leases.hold(Act(proposal=int(press.value)).lane, to_the_end=True):
            if (refusal := await self.press(press)) is None:
                await self.carry_out(int(press.value))
        return refusal

    async def _offer_again(self, failed: Ticket, who: str, language: Language) -> str | None:
        """As a new proposal, which takes a new approval."""
        async with self.store.transaction():
            if failed.state != "failed" or not await self.store.jobs.first_time(f"again:{failed.id}"):
                return ALREADY_OFFERED(language)
            session = await self.store.sessions.require(failed.session_id)
            await self._put_up(failed.proposal, self.store.context(session, self, asker=who))
            card = replace(proposal_card(failed, language), buttons=())
            await self.store.outbox.put(session.id, card_key(failed), card, Priority.APPROVAL)
        return None

    async def _put_up(self, proposal: Proposal, context: Context) -> Ticket:
        """The same proposal made twice has one card."""
        tickets = await self.store.proposals.of_session(context.session_id)
        twins = [each for each in tickets if replace(each.proposal, reason=proposal.reason) == proposal]
        if twins and twins[-1].state in ("proposed", "approved", "running"):
            return twins[-1]
        if sum(each.state == "proposed" for each in tickets) >= MAX_WAITING:
            raise ToolError(f"{MAX_WAITING} proposals are already waiting here.", "ERR_TOO_MANY")
        if twins and twins[-1].state == "withdrawn" and context.asker is None:  # its alert is flapping
            fresh = {"outcome": None, "decided_by": None, "asker": None, "expires_at": time.time() + self.lifetime}
            return await self.ledger.move(twins[-1], "proposed", "triage", **fresh) or twins[-1]
        ticket = await self.store.proposals.add(context.session_id, proposal, context.asker, self.lifetime)
        await self.ledger.publish(ticket, context.asker or "triage")
        return ticket

    async def _approve(self, ticket: Ticket, who: str) -> Ticket | None:
        async with self.store.transaction():
            deadline = time.time() + START_WITHIN_SECONDS
            if approved := await self.ledger.move(ticket, "approved", who, decided_by=who, expires_at=deadline):
                await self.store.jobs.add(Act(proposal=ticket.id))
        return approved

    async def carry_out(self, ticket_id: int) -> None:
        """Call only while holding the proposal's lane."""
        ticket = await self.store.proposals.get(ticket_id)
        if ticket and ticket.state == "running":  # and nobody holds the lane but us, so its process is out of reach
            async with self.store.transaction():
                if unknown := await self.ledger.move(ticket, "unknown"):
                    await self._follow_up(unknown)
        if ticket is None or ticket.state != "approved":
            return
        session = await self.store.sessions.require(ticket.session_id)
        await self.tools_ready()
        if ticket.expires_at <= time.time():
            await self.ledger.move(ticket, "expired")
        elif ticket.is_action and await self.store.switches.get(PAUSED):
            await self.ledger.move(ticket, "withdrawn", outcome=WAS_PAUSED(session.language))
        elif running := await self.ledger.move(ticket, "running"):
            budget = Budget(Limits(seconds=LONGEST_ACTION_SECONDS))
            context = self.store.context(session, self, asker=ticket.asker or ticket.decided_by, budget=budget)
            context = replace(context, evidence=PatientEvidence(context.evidence))
            evidence, ran_at = await self.executor.carry_out(ticket.proposal, context), time.time()
            await until_stored(lambda: self._note_outcome(running.id, evidence, ran_at))

    async def _note_outcome(self, ticket_id: int, evidence: Evidence, ran_at: float) -> None:
        failure: State = "unknown" if evidence.code in ("ERR_OUTCOME_UNKNOWN", "ERR_TIMEOUT") else "failed"
        state = failure if evidence.status == "error" else "done"
        async with self.store.transaction():
            # Another replica may have taken this one for dead, and called the outcome unknown.
            ticket = await self.store.proposals.get(ticket_id)
            if ticket is None or ticket.ran_at:
                return
            if not (ended := await self.ledger.move(ticket, state, outcome=evidence.text, ran_at=ran_at)):
                raise Conflict(f"proposal {ticket_id} changed while its outcome was being written")
            await self._follow_up(ended)

    async def _follow_up(self, ticket: Ticket) -> None:
        if ticket.is_action and (incident := await self.store.incidents.of_session(ticket.session_id)):
            if ticket.state == "done":
                await self.store.jobs.add(Verify(proposal=ticket.id))
            else:
                await self.rules.stop(ticket, incident)


async def may_decide(approvers: Sequence[str] | None, press: Press) -> bool:
    if approvers is None or press.person.id in approvers:
        return True
    for approver in approvers:
        if await press.in_group(approver):
            return True
    return False
