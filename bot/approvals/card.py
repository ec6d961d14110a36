"""A proposal's card, at each point of its life."""

from bot.store.proposals import State, Ticket
from bot.text.cards import Button, Card
from bot.text.markdown import code_block, literal, prose
from bot.text.times import time_of_day
from engine.language import Language, Phrase
from engine.redact import redact
from engine.text import clip, shorten

WHY = Phrase("**Why:** {text}", "**原因：** {text}")
RISK = Phrase("**Risk:** {text}", "**风险：** {text}")
UNDO = Phrase("**To undo:** {text}", "**如何撤销：** {text}")
APPROVE = Phrase("Approve", "批准")
REJECT = Phrase("Reject", "拒绝")
OFFER_AGAIN = Phrase("Offer again", "重新提议")
WAITING = Phrase("Proposal {id}. It expires at {time}.", "提案 {id}，将于 {time} 过期。")
STATES: dict[State, Phrase] = {
    "approved": Phrase("⏳ Approved by {who}.", "⏳ 已由 {who} 批准。"),
    "running": Phrase("⏳ Approved by {who}. Running…", "⏳ 已由 {who} 批准，执行中…"),
    "done": Phrase("✅ Approved by {who}, and done.", "✅ 已由 {who} 批准并执行完毕。"),
    "failed": Phrase("❌ Approved by {who}, but it failed.", "❌ 已由 {who} 批准，但执行失败。"),
    "unknown": Phrase(
        "❓ Approved by {who}; outcome unknown. It may or may not have run, so check by hand. I will not run it again.",
        "❓ 已由 {who} 批准，结果未知：可能已执行也可能未执行，请人工确认。我不会再次执行。",
    ),
    "rejected": Phrase("🚫 Rejected by {who}.", "🚫 已被 {who} 拒绝。"),
    "expired": Phrase("⌛ Expired. Nothing was run.", "⌛ 已过期，未执行任何操作。"),
    "withdrawn": Phrase("↩️ Withdrawn. Nothing was run.", "↩️ 已撤回，未执行任何操作。"),
}


def card_key(ticket: Ticket) -> str:
    return f"proposal:{ticket.id}"


def proposal_card(ticket: Ticket, language: Language) -> Card:
    plan, reason = ticket.proposal.plan, ticket.proposal.reason
    parts = [f"**{literal(plan.title)}**", code_block(redact(plan.exactly))]
    if ticket.state != "proposed":
        parts.append(STATES[ticket.state](language, who=literal(ticket.decided_by or "")))
        if ticket.outcome:
            parts.append(
                literal(ticket.outcome) if ticket.state == "withdrawn" else code_block(clip(ticket.outcome, 800))
            )
        if plan.undo and ticket.state in ("done", "unknown"):
            parts.append(UNDO(language, text=prose(plan.undo)))
        again = Button(OFFER_AGAIN(language), "again", str(ticket.id))
        return Card("\n\n".join(parts), buttons=(again,) if ticket.state == "failed" else ())

    told = (WHY, shorten(redact(reason), 400)), (RISK, plan.risk), (UNDO, plan.undo)
    parts += [phrase(language, text=prose(text)) for phrase, text in told if text.strip()]
    buttons = (
        Button(APPROVE(language), "approve", str(ticket.id), "primary"),
        Button(REJECT(language), "reject", str(ticket.id), "danger"),
    )
    return Card("\n\n".join(parts), WAITING(language, id=ticket.id, time=time_of_day(ticket.expires_at)), buttons)
