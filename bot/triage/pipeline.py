"""An incident's way from its alert to its report, as two jobs: code diagnoses, and then the model explains."""

import asyncio
import time
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace

from bot.approvals.service import Approvals
from bot.conversations.overtime import within_time
from bot.conversations.progress import Progress
from bot.stopping import unless_stopped
from bot.store.incidents import GROUPING, Incident
from bot.store.jobs import Job
from bot.store.outbox import HEAD
from bot.store.store import Store
from bot.store.switches import PAUSED
from bot.store.worker import Handler, Later
from bot.triage.analyst import MODEL_FAILED, Analyst, label
from bot.triage.bulletins import Bulletins
from bot.triage.case import Case
from bot.triage.config import TriageConfig
from bot.triage.grouping import HOLD_SECONDS, Grouping
from bot.triage.history import case_of, fixes_in
from bot.triage.intake import WEBHOOKS
from bot.triage.lessons import alike, lessons_for, top_suspect
from bot.triage.report import Report
from bot.triage.subjects import subject_of
from bot.triage.threads import Threads
from engine.budget import Budget, Limits
from engine.context import Context
from engine.language import Phrase
from engine.model import ModelError
from engine.result import ToolError
from tools.diagnosis.types import Diagnosis

DIAGNOSES_AT_ONCE = 4
MODEL_RETRY_SECONDS = (60, 300)  # while the alert still fires

BUDGET_SPENT = Phrase("the token budget is spent.", "token 预算已用完。")
STOPPED = Phrase("the model was stopped.", "模型已被停止。")
OVERRULED = Phrase("The report has since blamed something else.", "报告此后已改为其他结论。")


@dataclass(frozen=True)
class Pipeline:
    store: Store
    threads: Threads
    grouping: Grouping
    analyst: Analyst
    approvals: Approvals
    config: TriageConfig
    limits: Limits
    _turn: asyncio.Lock = field(default_factory=asyncio.Lock)

    @property
    def handlers(self) -> dict[str, Handler]:
        return {
            "diagnose": Handler(self._diagnose, DIAGNOSES_AT_ONCE, self.bulletins.failed),
            "explain": Handler(self._explain, self.config.investigations, self.bulletins.failed),
            "chart": Handler(self.bulletins.draw),
        }

    @property
    def bulletins(self) -> Bulletins:
        return Bulletins(self.store, self.threads)

    async def _diagnose(self, job: Job) -> None:
        if (incident := await self._unless_paused(job)) is None:
            return
        if "examined" not in job.payload:
            incident = await self._examine(job, incident)
        if job.payload["occasion"] == "new" and await self._joins_another(incident):
            return
        assert incident.report
        if job.payload["examined"] == "as before":
            await self._offer_fix(incident.id)
        elif self.analyst.needs_model(incident.report):
            async with self.store.transaction(lock=GROUPING):
                await self.bulletins.draft(incident, incident.report)
                await self.threads.queue("explain", incident, round=incident.round)
                await self.store.jobs.finish(job)
        else:
            await self._conclude(incident, incident.report)

    async def _examine(self, job: Job, incident: Incident) -> Incident:
        if incident.report is None:
            await self._say_if_seen_before(incident)
        case = await case_of(incident, self.store)
        # Diagnoses share one interpreter with the webhooks. Side by side in a storm, they would only slow those.
        async with self._turn if await self.store.jobs.any_in(WEBHOOKS) else nullcontext():
            diagnosis, report = await self.analyst.examine(case, await self._context(incident, case))
        async with self.store.transaction(lock=GROUPING):
            if job.payload["occasion"] == "again" and incident.diagnosis and _same(incident.diagnosis, diagnosis):
                await self.store.jobs.save(job, examined="as before")
                return incident
            if incident.report:
                await self.bulletins.retire(incident, incident.report)
            await self.store.jobs.save(job, examined="anew")
            return await self.store.incidents.update(
                incident.id,
                diagnosis=diagnosis,
                # A guess is no reason to put two alerts in one thread, or for a rule to approve a fix.
                suspect=top_suspect(diagnosis) if report.confidence != "low" else None,
                report=report,
                round=incident.round + bool(incident.report),
                feedback=None,
            )

    async def _say_if_seen_before(self, incident: Incident) -> None:
        subject = subject_of(incident.labels, self.analyst.diagnoser).name
        with suppress(ToolError):  # the report will say that the notes could not be read
            known = await lessons_for(self.analyst.notebook, incident.title)
            await self.bulletins.seen_before(incident, [each.lesson for each in known if each.lesson.is_about(subject)])

    async def _joins_another(self, incident: Incident) -> bool:
        async with self.store.transaction(lock=GROUPING):
            incident = await self.store.incidents.require(incident.id)
            rivals = await self.grouping.rivals(incident) if incident.suspect and not incident.resolved_at else []
            if same := next((rival for rival in rivals if rival.suspect == incident.suspect), None):
                await self.grouping.merge(incident, same.id)
                return True
            if any(not rival.diagnosed for rival in rivals) and time.time() < incident.opened_at + HOLD_SECONDS - 2:
                raise Later(0.2)
            await self.store.outbox.reschedule(incident.session_id, HEAD, incident.opened_at)
        return False

    async def _explain(self, job: Job) -> None:
        incident = await self._unless_paused(job)
        if incident is None or incident.round != job.payload["round"]:
            return
        assert incident.report
        failures = job.payload.get("failures", 0)
        if failures and (incident.resolved_at or incident.feedback):
            if not incident.feedback:  # an attempt that was cut off may have left it "investigating"
                await self._conclude(incident, incident.report)
            return
        report, model_failed = await self._ask_model(job, incident, incident.report)
        await self._conclude(incident, report)
        async with self.store.transaction():
            if model_failed and failures < len(MODEL_RETRY_SECONDS):
                # Outside the incident's lane, which a job that waits would hold up.
                payload, delay = job.payload | {"failures": failures + 1}, MODEL_RETRY_SECONDS[failures]
                await self.store.jobs.add("explain", payload, session_id=incident.session_id, priority=9, delay=delay)
            await self.store.jobs.finish(job)

    async def _ask_model(self, job: Job, incident: Incident, draft: Report) -> tuple[Report, bool]:
        """Its report, or else the draft with the reason why; and whether the model failed."""
        assert incident.diagnosis
        case, progress = await case_of(incident, self.store), Progress(self.threads.language)
        budget = Budget(replace(self.limits, tokens=await self._tokens_for(incident)))
        context = replace(await self._context(incident, case), budget=budget, emit=progress)
        if budget.limits.tokens <= 0:
            return label(draft, BUDGET_SPENT, context), False

        async def show() -> None:
            if (await self.store.incidents.require(incident.id)).round == incident.round:
                await self.bulletins.progress(incident, draft, progress.activity)

        try:
            async with progress.shown_by(show):
                explaining = self.analyst.explain(case, incident.diagnosis, draft, context)
                explained = await within_time(budget, unless_stopped(job.stop, explaining))
            return explained or label(draft, STOPPED, context), False
        except ModelError as error:
            return label(draft, MODEL_FAILED, context, error=error), True
        finally:
            await self.store.incidents.add_tokens(incident.id, budget.tokens)
            await self.store.spending.add(budget.tokens)

    async def _tokens_for(self, incident: Incident) -> int:
        left_today = self.config.tokens_per_day - await self.store.spending.today()
        return min(self.limits.tokens, self.config.tokens_per_incident - incident.tokens, left_today)

    async def _conclude(self, incident: Incident, report: Report) -> None:
        """Post the round's final report, and offer a fix."""
        async with self.store.transaction(lock=GROUPING):
            current = await self.store.incidents.require(incident.id)
            if current.round != incident.round:  # a later round overtook a second attempt at this one
                return
            if current.report and current.report.service != report.service:
                fixes = await fixes_in(incident, self.store, self.analyst.actions)
                blamed = current.report.service
                await self.threads.withdraw(
                    (fix for fix in fixes if blamed in fix.proposal.arguments.values()), OVERRULED
                )
            await self.bulletins.final(await self.store.incidents.update(incident.id, report=report), report)
        await self._offer_fix(incident.id)

    async def _offer_fix(self, incident_id: int) -> None:
        """Unless one is already on offer or on trial, or a person has called the report wrong."""
        incident = await self.store.incidents.require(incident_id)
        assert incident.diagnosis
        assert incident.report
        fixes = await fixes_in(incident, self.store, self.analyst.actions)
        if incident.feedback != "wrong" and not any(fix.is_under_way for fix in fixes):
            case = await case_of(incident, self.store)
            context = await self._context(incident, case)
            await self.analyst.propose_fix(case, incident.diagnosis, incident.report, context)

    async def _unless_paused(self, job: Job) -> Incident | None:
        """The job's incident, if there is still anything to do for it."""
        incident = await self.store.incidents.get(job.payload["incident"])
        if incident is None or incident.joined:
            return None
        if incident.kind != "asked" and await self.store.switches.get(PAUSED):
            if incident.resolved_at and incident.report is None:
                return None
            raise Later(2)
        return incident

    async def _context(self, incident: Incident, case: Case) -> Context:
        session = await self.store.sessions.require(incident.session_id)
        strand = f"triage-{incident.round}"
        return self.store.context(
            session, self.approvals, strand, alert_hosts=case.hosts, language=self.threads.language
        )


def _same(before: Diagnosis, now: Diagnosis) -> bool:
    return not now.suspects or (top_suspect(before) == top_suspect(now) and alike(before.signature, now.signature))
