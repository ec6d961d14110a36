"""The model's part of triage: it starts from the ranked brief, digs further, and hands in a report."""

import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field, model_validator

from bot.incidents.report import Citation, Claim, Confidence, Report
from bot.incidents.sameness import names_of_culprit
from bot.triage.analysis.case import Case
from bot.triage.analysis.caution import drop_rollback_if_unsure
from bot.triage.analysis.claims import evidence_ids, faults_of, is_concrete
from bot.triage.analysis.evidence_report import services_in
from bot.triage.analysis.held_actions import HoldActions
from bot.triage.analysis.overruling import adds_nothing, keep_in_sight, keep_the_better, why_not_overruled
from engine.budget import Budget
from engine.context import Context
from engine.language import Phrase
from engine.loop import Agent
from engine.messages import Message
from engine.redact import redact
from engine.result import Result, ToolError
from engine.text import clip, clip_bytes
from engine.tool import Arguments, Tool, from_function
from tools.diagnosis.types import Diagnosis
from tools.source import Strings

MAX_CLAIMS = 8
MAX_STEPS = 5
SUBMIT = "submit_report"

BLAMED = Phrase("The cause lies in {service}.", "原因在于 {service}。")

_ASK_AGAIN = "Now call submit_report with what you have."
_IN_CHINESE = "Write the report in Chinese, but leave quotations as they are."


class Claimed(BaseModel):
    text: str
    evidence: Strings

    @model_validator(mode="before")
    @classmethod
    def _from_a_sentence(cls, given: object) -> object:
        """Its ids are then in its text."""
        return {"text": given, "evidence": []} if isinstance(given, str) else given


@dataclass
class _Desk:
    """Takes the model's report, and hands it back once if its claims do not stand up."""

    case: Case
    draft: Report
    diagnosis: Diagnosis
    context: Context
    report: Report | None = None
    accepted: bool = False
    tool: Tool = field(init=False)

    def __post_init__(self) -> None:
        tool, turn = from_function(self.submit_report), asyncio.Lock()

        async def one_at_a_time(arguments: Arguments, context: Context) -> Result | str:
            async with turn:  # a weak model hands in several at once
                return "An earlier one was accepted." if self.accepted else await tool.run(arguments, context)

        self.tool = replace(tool, run=one_at_a_time)

    async def submit_report(
        self,
        summary: Annotated[str, Field(min_length=1, description="One sentence")],
        cause: Annotated[str, Field(min_length=1)],
        confidence: Annotated[Confidence, BeforeValidator(lambda word: str(word).lower())],
        claims: list[Claimed],
        next_steps: Strings,
        service: Annotated[str, Field(description="The culprit, if any")] = "",
        risk: str = "",
        undo: str = "",
        runbook: str = "",
    ) -> Result:
        """Hand in the report. `risk` and `undo` are of the first step."""
        service = clip(service.strip(), 100).removesuffix(" service")
        judged = [
            await self._judge(claim.text, evidence_ids([*claim.evidence, claim.text]), service)
            for claim in claims[:MAX_CLAIMS]
        ]
        proofs = [claim for claim, _ in judged if claim.verified and is_concrete(claim.text, service)]
        # The headline is read first and believed most, so it must stand on the same evidence, or on the brief's.
        standing = await self._standing([claim for claim, _ in judged])
        headlines = [await self._judge(text, standing, service) for text in dict.fromkeys((summary, cause))]
        judged += [(claim, faults) for claim, faults in headlines if faults]
        if service and (unfounded := (await self._judge(service, standing, service))[1]):
            judged.append(
                (Claim(text=BLAMED(self.context.language, service=service), evidence=[], verified=False), unfounded)
            )
        problems = [f'- "{clip(claim.text, 80)}": {"; ".join(faults)}' for claim, faults in judged if faults]
        if service and not claims:
            problems.append(f"- No claim supports blaming {service}.")
        agrees = self._agrees(service)
        if obstacle := "" if agrees else why_not_overruled(self.draft, service, proofs, not problems):
            problems.append(f"- {obstacle}")

        first_try, self.report = self.report is None, self.draft.model_copy(deep=True)
        report = self.report
        report.written_by = "model"
        report.summary, report.cause, report.risk, report.undo = _tidy(summary, cause, risk, undo)
        report.next_steps = _tidy(*next_steps[:MAX_STEPS])
        report.claims = [claim for claim, _ in judged]
        cited = await self._cite(report, runbook)
        if not agrees:
            report.blame(service or None, cited)
            keep_in_sight(report, self.draft)
        # The model's word alone is never `high`: code must have seen the fault, or that nothing is wrong.
        is_shown = agrees and self.draft.confidence != "low" and (report.kind or not service)
        report.confidence = (
            "medium" if confidence == "high" and (problems or not claims or not is_shown) else confidence
        )
        if obstacle or (agrees and adds_nothing(report, self.draft, proofs, self._culprit)):
            self.report = self.draft
        elif agrees:
            keep_the_better(report, self.draft, proofs, self._culprit)
        drop_rollback_if_unsure(report)
        if problems and first_try:
            advice = "Correct these, cite the result that shows them, or drop them. Then call submit_report again."
            return Result("\n".join(["Not accepted.", *problems, advice]), "error", code="ERR_UNSUPPORTED")
        self.accepted = True
        return Result("Accepted.")

    async def replay(self, history: Sequence[Message]) -> None:
        """Catch up on what a run that was cut off had already handed in."""
        answered = {message.call_id for message in history}
        for call in (call for message in history for call in message.calls):
            if call.name == SUBMIT and call.id in answered:
                with suppress(ToolError, ValueError, AttributeError):
                    await self.tool.run(self.tool.validate(json.loads(call.arguments)), self.context)

    async def _standing(self, claims: Sequence[Claim]) -> list[str]:
        alert, *brief = (citation.id for citation in self.draft.evidence)
        ids = evidence_ids([alert, *(each for claim in claims for each in claim.evidence), *brief])
        return [each for each in ids if await self.context.evidence.get(each)]

    async def _judge(self, text: str, ids: list[str], service: str) -> tuple[Claim, list[str]]:
        (text,) = _tidy(text)
        faults = await faults_of(text, ids, self.context.evidence, services_in(self.diagnosis) | {service} - {""})
        return Claim(text=text, evidence=ids, verified=not faults), faults

    @property
    def _culprit(self) -> set[str]:
        """The names of what code blames."""
        known_as = names_of_culprit(self.diagnosis)
        return known_as if self.draft.service in known_as else {self.draft.service or ""}

    def _agrees(self, service: str) -> bool:
        return service.lower() in {name.lower() for name in self._culprit}

    async def _cite(self, report: Report, runbook: str) -> list[str]:
        """List the evidence that the model found. Returns all that its claims cite."""
        cited = list(dict.fromkeys(each for claim in report.claims for each in claim.evidence))
        listed = {citation.id for citation in report.evidence}
        found = [
            evidence for each in cited if each not in listed and (evidence := await self.context.evidence.get(each))
        ]
        report.evidence += map(Citation.of, found)
        is_recalled = any(runbook in each.summary for each in report.evidence if each.tool == "recall_memory")
        if runbook and is_recalled and not self.case.runbook_url:
            report.runbook = runbook
        return cited


async def investigate(agent: Agent, case: Case, diagnosis: Diagnosis, draft: Report, context: Context) -> Report | None:
    """None if the model hands in no report, and `draft` if that is the better one. Raises `ModelError`.

    Run again, it goes on where it was.
    """
    context = replace(context, approver=HoldActions(context.approver))
    desk = _Desk(case, draft, diagnosis, context)
    history = await context.transcript.load()
    await desk.replay(history)
    if not history:
        await context.transcript.append(Message("user", _assignment(case, diagnosis, draft, context)))
    asked_again = any(message.text == _ASK_AGAIN for message in history)

    if not asked_again:
        await replace(agent, executor=agent.executor.plus(desk.tool)).run(context, until=lambda: desk.accepted)
    if not desk.accepted and context.budget.tokens_left() > 0:
        if not asked_again:
            await context.transcript.append(Message("user", _ASK_AGAIN))
        last_chance = Budget(replace(context.budget.limits, steps=2, tokens=context.budget.tokens_left()))
        only_submit = replace(agent, executor=agent.executor.only(lambda tool: False).plus(desk.tool))
        try:
            await only_submit.run(replace(context, budget=last_chance), until=lambda: desk.accepted)
        finally:
            context.budget.spend(last_chance.tokens)
    return desk.report


def _assignment(case: Case, diagnosis: Diagnosis, draft: Report, context: Context) -> str:
    alert, *others = draft.evidence
    parts = [f"[{alert.id}] {clip_bytes(case.as_result().text, 1000)}", diagnosis.brief()]
    parts += [f"[{each.id}] {each.summary}" for each in others if each.tool == "recall_memory"]
    parts += [f"Warning: {clip(warning, 300)}" for warning in draft.warnings]
    return "\n\n".join(parts + ([_IN_CHINESE] if context.language == "zh" else []))


def _tidy(*texts: str) -> list[str]:
    return [clip(redact(text.strip()), 600) for text in texts]
