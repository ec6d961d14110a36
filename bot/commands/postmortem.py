"""A postmortem's first draft, from what the store holds. No model writes it, so nothing in it is made up."""

import time

from bot.approvals.card import STATES
from bot.incidents.incident import Incident, Vote
from bot.store.proposals import Ticket
from bot.store.store import Store
from bot.text.markdown import code, literal, prose
from bot.text.times import date_and_time, duration
from bot.triage.analysis.case import spell
from bot.triage.analysis.verdicts import VERDICTS
from bot.triage.cards.report import claim_line
from engine.language import Language, Phrase

MOMENTS_SHOWN = 40

_STARTED = ("running", "done", "failed", "unknown")

TITLE = Phrase("Postmortem draft: {title}", "复盘草稿：{title}")
IMPACT = Phrase("Impact", "影响")
CAUSE = Phrase("Cause", "原因")
EVIDENCE = Phrase("Evidence", "证据")
ACTIONS = Phrase("Actions", "操作")
NOT_RUN = Phrase("Proposed, and not run", "已提议但未执行")
TIMELINE = Phrase("Timeline", "时间线")
OPEN = Phrase("Still open", "待办事项")
LASTED = Phrase("From {start}, for {duration}.", "自 {start} 起，持续 {duration}。")
ALERTS = Phrase("Alerts: {alerts}.", "告警：{alerts}。")
AFFECTED = Phrase("Services with symptoms: {services}.", "出现症状的服务：{services}。")
RIGHT = Phrase("A person confirmed this.", "已由人工确认。")
WRONG = Phrase("A person said that this report is wrong: “{summary}”", "人工判定此报告有误：“{summary}”")
IT_WAS = Phrase("A person gave the cause as: {correction}", "人工给出的原因：{correction}")
WAS_RIGHT = Phrase(
    "A person confirmed an earlier report, which blamed {what}.", "此前归因于 {what} 的报告已由人工确认。"
)
WAS_WRONG = Phrase(
    "A person said that an earlier report, which blamed {what}, was wrong.", "此前归因于 {what} 的报告被人工判定有误。"
)
NOTHING = Phrase("nothing", "（无）")
PENDING = Phrase("⏳ It waits for approval.", "⏳ 等待批准。")
UNCONFIRMED = Phrase("Nobody has confirmed the cause.", "原因尚未经人工确认。")
NOT_OVER = Phrase("The incident has not resolved.", "事件尚未恢复。")
NO_FIX = Phrase("No action is known to have fixed it.", "尚无已验证有效的操作。")
NOT_CHECKED = Phrase("Not checked: {gap}", "未能检查：{gap}")
SUGGESTED = Phrase("Suggested in the report: {step}", "报告中的建议：{step}")
NONE = Phrase("None recorded.", "无记录。")


async def postmortem(incident: Incident, store: Store, language: Language) -> str:
    report = None if incident.is_disputed else incident.report
    lasted = duration((incident.resolved_at or time.time()) - incident.started_at, language)
    impact = [LASTED(language, start=date_and_time(incident.started_at), duration=lasted)]
    if tallies := (await store.episodes.census(incident.id)).tallies:
        named = (" ".join(filter(None, (each.name, each.service, f"×{each.total}"))) for each in tallies[:20])
        impact.append(ALERTS(language, alerts=literal(", ".join(named))))
    if report and report.affected:
        impact.append(AFFECTED(language, services=literal(", ".join(report.affected))))

    actions = [ticket for ticket in await store.proposals.of_session(incident.session_id) if ticket.is_action]
    moments = await store.incidents.timeline(incident.id)
    if len(moments) > MOMENTS_SHOWN:  # in a storm, most of them are one more alert
        moments = [moments[0], *(each for each in moments[1:] if each.kind != "alert")][:MOMENTS_SHOWN]

    is_known = incident.feedback == "right" or bool(incident.correction)
    doubts = (NOT_OVER, incident.resolved_at), (UNCONFIRMED, is_known), (NO_FIX, incident.fixed)
    still_open = [phrase(language) for phrase, settled in doubts if not settled]
    if report:
        still_open += [NOT_CHECKED(language, gap=literal(gap)) for gap in report.not_checked]
        still_open += [SUGGESTED(language, step=prose(step)) for step in report.next_steps]

    sections = {
        IMPACT: impact,
        CAUSE: _cause(incident, language),
        EVIDENCE: [claim_line(claim, report, language) for claim in report.claims] if report else [],
        ACTIONS: [_action(each, language) for each in actions if each.state in _STARTED],
        NOT_RUN: [_action(each, language) for each in actions if each.state not in _STARTED],
        TIMELINE: [f"{date_and_time(each.at)}: {literal(each.text)}" for each in moments],
        OPEN: still_open,
    }
    parts = [
        "\n".join([f"## {heading(language)}", *(f"- {line}" for line in lines or [NONE(language)])])
        for heading, lines in sections.items()
        if lines or heading in (CAUSE, ACTIONS)
    ]
    return "\n\n".join([f"# {TITLE(language, title=literal(incident.title))}", *parts])


def _cause(incident: Incident, language: Language) -> list[str]:
    lines: list[str] = []
    if (report := incident.report) and incident.is_disputed:
        lines += [IT_WAS(language, correction=literal(incident.correction))] if incident.correction else []
        lines.append(WRONG(language, summary=prose(report.summary)))
    elif report:
        lines += map(prose, dict.fromkeys((report.summary, report.cause)))
        lines += [RIGHT(language)] if incident.feedback == "right" else []
    return lines + [_earlier(vote, language) for vote in incident.earlier_votes]


def _earlier(vote: Vote, language: Language) -> str:
    what = " ".join(filter(None, (literal(vote.service or NOTHING(language)), vote.kind and f"({code(vote.kind)})")))
    said = (WAS_RIGHT if vote.feedback == "right" else WAS_WRONG)(language, what=what)
    return f"{said} {IT_WAS(language, correction=literal(vote.correction))}" if vote.correction else said


def _action(ticket: Ticket, language: Language) -> str:
    state = STATES.get(ticket.state, PENDING)(language, who=literal(ticket.decided_by or ""))
    return f"{code(spell(ticket.call))} {state} {VERDICTS[ticket.verdict](language) if ticket.verdict else ''}".strip()
