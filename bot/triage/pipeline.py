"""An incident's way from its alert to its report, as jobs: code diagnoses, the model explains, and code looks again."""

from dataclasses import dataclass, replace
from functools import cached_property

from bot.approvals.service import Approvals
from bot.conversations.overtime import within_time
from bot.conversations.progress import Progress
from bot.stopping import unless_stopped
from bot.store.incidents import GROUPING, Incident
from bot.store.jobs import Job
from bot.store.store import Store
from bot.store.switches import PAUSED
from bot.store.worker import Handler, Later
from bot.triage.analyst import MODEL_FAILED, Analyst, label
from bot.triage.bulletins import Bulletins
from bot.triage.config import TriageConfig
from bot.triage.examination import Examination
from bot.triage.grouping import Grouping
from bot.triage.history import case_of, fixes_in
from bot.triage.merging import Merging
from bot.triage.report import Report
from bot.triage.review import Review
from bot.triage.threads import Threads
from engine.budget import Budget, Limits
from engine.language import Phrase
from engine.model import ModelError

DIAGNOSES_AT_ONCE = 4
MODEL_RETRY_SECONDS = (60, 300)  # while the alert still fires

BUDGET_SPENT = Phrase("the token budget is spent.", "token 预算已用完。")
STOPPED = Phrase("the model was stopped.", "模型已被停止。")


@dataclass(frozen=True)
class Pipeline:
    store: Store
    threads: Threads
    grouping: Grouping
    analyst: Analyst
    approvals: Approvals
    config: TriageConfig
    limits: Limits

    @property
    def handlers(self) -> dict[str, Handler]:
        return {
            "diagnose": Handler(self._diagnose, DIAGNOSES_AT_ONCE, self.bulletins.failed),
            "review": Handler(self._review),
            "explain": Handler(self._explain, self.config.investigations, self.bulletins.failed),
            "chart": Handler(self.bulletins.draw),
        }

    @property
    def bulletins(self) -> Bulletins:
        return Bulletins(self.store, self.threads)

    @cached_property
    def examination(self) -> Examination:
        return Examination(self.store, self.threads, self.grouping, self.analyst, self.approvals)

    async def _review(self, job: Job) -> None:
        review = Review(self.store, self.threads, self.grouping, self.analyst.diagnoser)
        incident = await self._unless_paused(job)
        if incident and ("occasion" in job.payload or await review.finds_news(job, incident.id)):
            await self._diagnose(job)

    async def _diagnose(self, job: Job) -> None:
        if (incident := await self._unless_paused(job)) is None:
            return
        if "examined" not in job.payload:
            incident = await self.examination.run(job, incident)
        merging = Merging(self.store, self.threads, self.grouping, self.analyst.diagnoser)
        if job.payload["examined"] == "nothing to say" or await merging.joins_another(job, incident.id):
            return
        assert incident.report
        if job.payload["examined"] == "as before":
            await self._offer_fix(incident.id)
        elif self.analyst.needs_model(incident.report):
            async with self.store.transaction(lock=GROUPING):
                if await self._is_current(incident):
                    await self.bulletins.draft(incident, incident.report)
                    await self.threads.queue("explain", incident, round=incident.round)
                await self.store.jobs.finish(job)
        else:
            await self._conclude(incident, incident.report)

    async def _is_current(self, incident: Incident) -> bool:
        """False once a later round has overtaken this one, or it has turned out to be part of another incident."""
        current = await self.store.incidents.get(incident.id)
        return current is not None and current.round == incident.round and not current.joined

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
        context = replace(await self.examination.context(incident, case), budget=budget, emit=progress)
        if budget.limits.tokens <= 0:
            return label(draft, BUDGET_SPENT, context), False

        async def show() -> None:
            if await self._is_current(incident):
                await self.bulletins.progress(incident, draft, progress.activity)
            else:
                job.stop.set()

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
            if not await self._is_current(incident):
                return
            await self.examination.withdraw_outdated(await self.store.incidents.require(incident.id), report)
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
            context = await self.examination.context(incident, case)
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
