"""`pulseagent triage`: one webhook body in, one report out."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime
from typing import BinaryIO

from bot.incidents.alert import urgency
from bot.incidents.report import Action
from bot.incidents.webhook import Alert, Webhook
from bot.settings import Settings
from bot.terminal.output import print_json, show
from bot.terminal.workbench import open_workbench
from bot.text.cards import Card
from bot.text.errors import Failure, SettingsError
from bot.text.markdown import code_block
from bot.triage.analysis.analyst import MODEL_FAILED, label
from bot.triage.analysis.case import Case
from bot.triage.cards.report import details, report_card
from bot.triage.webhook import MAX_BODY_BYTES, BadWebhook, parse_webhook
from engine.language import Phrase
from engine.model import ModelError
from engine.redact import redact
from engine.result import ToolError
from engine.scratch import NoApprover
from tools.diagnosis.types import Symptom
from tools.window import parse_time, stamp

WOULD_PROPOSE = Phrase("**I would propose** (nothing was run)", "**建议的操作**（未执行）")


async def triage_once(settings: Settings, file: BinaryIO, *, at: str | None, as_json: bool) -> None:
    until = None if at is None else time_of(at)
    try:
        case = case_of(parse_webhook(await asyncio.to_thread(file.read, MAX_BODY_BYTES + 1)), until)
    except BadWebhook as error:
        raise Failure(f"{file.name}: {error}") from None
    approver = NoApprover()
    async with open_workbench(settings, asker=None) as (toolbox, context):
        analyst, context = toolbox.analyst, replace(context, approver=approver, alert_hosts=case.hosts)
        diagnosis, report = await analyst.examine(case, context)
        await toolbox.ready()
        if analyst.needs_model(report):
            try:
                report = await analyst.explain(case, diagnosis, report, context)
            except ModelError as error:
                label(report, MODEL_FAILED, context, error=error)
        await analyst.propose_fix(case, diagnosis, report, context)

    proposal = approver.proposals[-1] if approver.proposals else None
    report.action = Action(name=proposal.tool, arguments=proposal.arguments) if proposal else None
    if as_json:
        print_json(report.model_dump(mode="json"))
        return
    cards = [report_card(report, context.language), Card(details(report, context.language))]
    if proposal:
        cards.append(Card(f"{WOULD_PROPOSE(context.language)}\n{code_block(redact(proposal.plan.exactly))}"))
    show(*cards)


def time_of(text: str) -> datetime:
    now = datetime.now(UTC)
    try:
        return min(parse_time(text, now), now)
    except ToolError as error:
        raise SettingsError(f"--at: {error}") from None


def case_of(webhook: Webhook, until: datetime | None) -> Case:
    """The most severe of the alerts that fire, or of those that did, stands for them all."""
    # People copy a time to the second, so an alert that began within that second has begun.
    begun = [alert for alert in webhook.alerts if until is None or alert.start.replace(microsecond=0) <= until]
    if until and not begun:
        first = min(alert.start for alert in webhook.alerts)
        raise SettingsError(f"--at: {stamp(until)} is before the alert began, at {stamp(first)}.")

    def has_ended(alert: Alert) -> bool:
        return alert.status != "firing" and not (until and alert.ends_at and alert.ends_at > until)

    alerts = sorted(begun, key=lambda alert: (has_ended(alert), urgency(alert.severity), alert.start))
    lead = alerts[0]
    symptom = Symptom(min(lead.start, until or lead.start), lead.labels, lead.generator_url, until=until)
    return Case(lead.name, symptom, alerts, as_of=until)
