"""Proposals in the terminal, their audit log, and the pause."""

import time
from dataclasses import asdict, replace
from datetime import UTC, datetime
from typing import Literal, get_args

from bot.app import App, open_app
from bot.approvals.card import proposal_card
from bot.approvals.service import SAY_RESUME
from bot.commands.pulse import Caller
from bot.settings import Settings
from bot.store.proposals import Ticket
from bot.terminal.keyboard import ask_afresh, someone_is_there, unless_interrupted
from bot.terminal.live import Waiting, watching
from bot.terminal.output import print_json, say, show
from bot.text.cards import Card, Person, Press
from bot.text.markdown import literal
from bot.triage.cards.head import MORE
from engine.language import Language, Phrase
from engine.text import clip, one_line
from tools.window import stamp

Decision = Literal["approve", "reject"]

PERSON = Person("terminal", "terminal")
CALLER = Caller(PERSON, "terminal", can_post=False)

APPROVE_IT = Phrase("Approve? [y]es, [n]o, or Enter for later: ", "是否批准？y 批准，n 拒绝，回车稍后再说：")
HOW_TO_DECIDE = Phrase(
    "To decide: pulseagent approve {id}, or pulseagent reject {id}",
    "批准：pulseagent approve {id}；拒绝：pulseagent reject {id}",
)
OTHERS_DECIDE = Phrase(
    "`terminal` is not among its approvers, who are: {approvers}.", "`terminal` 不是它的审批人。审批人：{approvers}。"
)
RUN_RESUME = Phrase("Run `pulseagent resume` to end the pause.", "运行 `pulseagent resume` 即可恢复。")
NONE_WAITING = Phrase("No proposal is waiting.", "没有等待中的提案。")
NOTHING_AUDITED = Phrase("Nothing has been proposed, decided or paused yet.", "还没有任何提案、审批或暂停记录。")
RUNNING = Phrase("Working on proposal {id}…", "正在处理提案 {id}…")

_DECISIONS: dict[str, Decision] = {
    **dict.fromkeys(("y", "yes", "approve", "是", "批准"), "approve"),
    **dict.fromkeys(("n", "no", "reject", "否", "拒绝"), "reject"),
}


async def offer(app: App, ticket: Ticket, language: Language) -> None:
    """Show a proposal and, if it is ours to decide and a person is there, ask."""
    if not (someone_is_there() and _is_ours(ticket)):
        show(_waiting_card(ticket, language))
        return
    show(proposal_card(ticket, language))
    if decision := _DECISIONS.get((await ask_afresh(APPROVE_IT(language))).strip().lower()):
        await decide(app, decision, str(ticket.id), language)
    else:
        say(HOW_TO_DECIDE(language, id=ticket.id))


async def decide(app: App, decision: Decision, ticket_id: str, language: Language) -> bool:
    """Whether it went as the person wished."""
    with watching(Waiting(RUNNING(language, id=ticket_id))):
        refusal = await unless_interrupted(app.approvals.press_and_run(Press(decision, ticket_id, PERSON)))
    ticket = None if refusal or not ticket_id.isdecimal() else await app.store.proposals.get(int(ticket_id))
    if ticket is None:
        show(_in_shell_words(refusal or ""), stderr=True)
        return False
    if ticket.state == "running":  # so Ctrl-C cut it short
        ticket = await app.approvals.ledger.move(ticket, "unknown") or ticket
    show(proposal_card(ticket, language))
    return ticket.state in ("done", "rejected")


async def show_waiting(app: App, language: Language) -> None:
    cards = [_waiting_card(ticket, language) for ticket in await app.store.proposals.waiting()]
    if (left_out := await app.store.proposals.count_waiting() - len(cards)) > 0:
        cards.append(Card(MORE(language, count=left_out)))
    show(*cards or [Card(NONE_WAITING(language))])


def is_waiting(ticket: Ticket) -> bool:
    return ticket.state == "proposed" and ticket.expires_at > time.time()


async def list_proposals(settings: Settings) -> None:
    async with open_app(settings) as app:
        await show_waiting(app, settings.pulse_language)


async def decide_once(settings: Settings, decision: Decision, ticket_id: int) -> int:
    async with open_app(settings) as app:
        return 0 if await decide(app, decision, str(ticket_id), settings.pulse_language) else 1


async def set_paused(settings: Settings, *, paused: bool) -> None:
    async with open_app(settings) as app:
        reply = await app.commands.run("pause" if paused else "resume", CALLER)
    show(_in_shell_words(reply.markdown))


async def print_audit(settings: Settings, last: int, *, as_json: bool) -> None:
    async with open_app(settings) as app:
        entries = await app.store.audit.recent(last)
    rows = [asdict(entry) | {"at": stamp(datetime.fromtimestamp(entry.at, UTC))} for entry in entries]
    if as_json:
        print_json(rows)
        return
    for row in rows:
        proposal = row["proposal_id"] and f"#{row['proposal_id']} {row['action']}"
        fields = row["at"], f"{row['event']:9}", row["actor"], proposal, clip(one_line(row["detail"]), 200)
        say("  ".join(filter(None, fields)))
    if not rows:
        say(NOTHING_AUDITED(settings.pulse_language), stderr=True)


def _in_shell_words(markdown: str) -> Card:
    for language in get_args(Language):
        markdown = markdown.replace(SAY_RESUME(language), RUN_RESUME(language))
    return Card(markdown.replace("`/pulse ", "`pulseagent "))


def _is_ours(ticket: Ticket) -> bool:
    approvers = ticket.proposal.plan.approvers
    return approvers is None or PERSON.id in approvers


def _waiting_card(ticket: Ticket, language: Language) -> Card:
    card = proposal_card(ticket, language)
    if _is_ours(ticket):
        return replace(card, status=f"{card.status} {HOW_TO_DECIDE(language, id=ticket.id)}")
    approvers = literal(", ".join(ticket.proposal.plan.approvers or ()))
    return replace(card, markdown=f"{card.markdown}\n\n{OTHERS_DECIDE(language, approvers=approvers)}")
