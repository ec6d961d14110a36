"""An incident's way from its alert to its report, as two jobs: code diagnoses, and then the model explains."""

import asyncio
import time
from dataclasses import dataclass, replace

from bot.approvals.service import Approvals
from bot.cards import Card, Priority
from bot.conversations.overtime import within_time
from bot.conversations.progress import Progress
from bot.markdown import link, literal
from bot.metrics import count_report
from bot.stopping import unless_stopped
from bot.store.incidents import GROUPING, Incident
from bot.store.jobs import Job
from bot.store.outbox import HEAD
from bot.store.store import Store
from bot.store.switches import PAUSED
from bot.store.worker import Handler, Later
from bot.triage.analyst import MODEL_FAILED, Analyst, label
from bot.triage.case import Case, spell
from bot.triage.config import TriageConfig
from bot.triage.grouping import HOLD_SECONDS, Grouping
from bot.triage.history import case_of
from bot.triage.lessons import alike, lessons_for, top_suspect
from bot.triage.report import Report
from bot.triage.report_cards import evidence_card, report_card
from bot.triage.threads import Threads
from engine.budget import Budget, Limits
from engine.context import Context
from engine.language import Phrase
from engine.model import ModelError
from engine.redact import redact
from engine.result import ToolError
from tools.diagnosis.types import Diagnosis

DIAGNOSES_AT_ONCE = 4
MODEL_RETRY_SECONDS = (60, 300)  # while the alert still fires

SEEN_BEFORE = Phrase("🧠 This has happened before ({link}): {cause}", "🧠 此告警此前出现过（{link}）：{cause}")
LAST_TIME = Phrase("last time", "上一次")
WHAT_WORKED = Phrase("What worked: {fix}", "当时有效的操作：{fix}")
INVESTIGATING = Phrase("Evidence first; the model is investigating. {activity}", "先给出证据，模型正在排查。{activity}")
BUDGET_SPENT = Phrase("the token budget is spent.", "token 预算已用完。")
STOPPED = Phrase("the model was stopped.", "模型已被停止。")
FAILED = Phrase("❌ I could not finish looking into this: {why}", "❌ 未能完成排查：{why}")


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
            "diagnose": Handler(self._diagnose, DIAGNOSES_AT_ONCE, self._give_up),
            "explain": Handler(self._explain, self.config.investigations, self._give_up),
            "chart": Handler(self._draw),
        }

    async def _diagnose(self, job: Job) -> None:
        if (incident := await self._unless_paused(job)) is None:
            return
        if "examined" not in job.payload:
            incident = await self._examine(job, incident)
        if job.payload["occasion"] == "new" and await self._joins_another(incident):
            return
        assert incident.report
        if job.payload["examined"] == "as before" or not self.analyst.needs_model(incident.report):
            await self._conclude(job, incident, incident.report)
            return
        async with self.store.transaction(lock=GROUPING):
            await self._publish(incident, incident.report, status=INVESTIGATING(self.threads.language, activity=""))
            await self.threads.queue("explain", incident, round=incident.round)
            await self.store.jobs.finish(job)

    async def _examine(self, job: Job, incident: Incident) -> Incident:
        if incident.report is None:
            await self._say_if_seen_before(incident)
        case = await case_of(incident, self.store)
        diagnosis, report = await self.analyst.examine(case, await self._context(incident, case))
        async with self.store.transaction(lock=GROUPING):
            if job.payload["occasion"] == "again" and incident.diagnosis and _same(incident.diagnosis, diagnosis):
                await self.store.jobs.save(job, examined="as before")
                return incident
            if incident.report:  # the earlier report stays in the thread, without its buttons
                await self.threads.say(
                    incident, f"report:{incident.round}", report_card(incident.report, self.threads.language)
                )
            await self.store.jobs.save(job, examined="anew")
            return await self.store.incidents.update(
                incident.id,
                diagnosis=diagnosis,
                # A guess is no reason to put two alerts in one thread.
                suspect=top_suspect(diagnosis) if diagnosis.confidence != "low" else None,
                report=report,
                round=incident.round + bool(incident.report),
                feedback=None,
            )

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
        assert incident.diagnosis
        draft, language = incident.report, self.threads.language
        case, progress = await case_of(incident, self.store), Progress(language)
        tokens = min(
            self.config.tokens_per_incident - incident.tokens,
            self.config.tokens_per_day - await self.store.spending.today(),
        )
        budget = Budget(replace(self.limits, tokens=min(tokens, self.limits.tokens)))
        context = replace(await self._context(incident, case), budget=budget, emit=progress)

        async def show() -> None:
            card = report_card(draft, language, status=INVESTIGATING(language, activity=progress.activity))
            await self.threads.say(incident, f"report:{incident.round}", card, Priority.PROGRESS)

        failures = job.payload.get("failures", 0)
        if failures and (incident.resolved_at or incident.feedback):
            return
        if tokens <= 0:
            await self._conclude(job, incident, label(draft, BUDGET_SPENT, context))
            return
        try:
            async with progress.shown_by(show):
                explaining = self.analyst.explain(case, incident.diagnosis, draft, context)
                explained = await within_time(budget, unless_stopped(job.stop, explaining))
        except ModelError as error:
            retry = MODEL_RETRY_SECONDS[failures] if failures < len(MODEL_RETRY_SECONDS) else None
            await self._conclude(job, incident, label(draft, MODEL_FAILED, context, error=error), retry_in=retry)
        else:
            await self._conclude(job, incident, explained or label(draft, STOPPED, context))
        finally:
            await self.store.incidents.add_tokens(incident.id, budget.tokens)
            await self.store.spending.add(budget.tokens)

    async def _conclude(self, job: Job, incident: Incident, report: Report, retry_in: float | None = None) -> None:
        """Post the final report, then offer a fix unless one is already on offer."""
        assert incident.diagnosis
        if job.payload.get("examined") != "as before":
            async with self.store.transaction(lock=GROUPING):
                await self._publish(await self.store.incidents.update(incident.id, report=report), report)
        tickets = await self.store.proposals.of_session(incident.session_id)
        if not any(ticket.is_action and ticket.is_under_way for ticket in tickets):
            case = await case_of(incident, self.store)
            await self.analyst.propose_fix(case, incident.diagnosis, report, await self._context(incident, case))
        async with self.store.transaction():
            if retry_in:  # outside the incident's lane, which a job that waits would hold up
                payload = job.payload | {"failures": job.payload.get("failures", 0) + 1}
                await self.store.jobs.add(
                    "explain", payload, session_id=incident.session_id, priority=9, delay=retry_in
                )
            await self.store.jobs.finish(job)

    async def _publish(self, incident: Incident, report: Report, status: str = "") -> None:
        language, turn = self.threads.language, incident.round
        card = report_card(report, language, status=status, vote_on=None if status else f"{incident.id}:{turn}")
        await self.threads.say(incident, f"report:{turn}", card)
        below = await self.store.outbox.get(incident.session_id, f"evidence:{turn}")
        await self.threads.say(
            incident, f"evidence:{turn}", evidence_card(report, language, (below and below.card.image) or None)
        )
        if below is None and incident.diagnosis and incident.diagnosis.chart:
            await self.store.jobs.add("chart", {"incident": incident.id, "round": turn})
        if await self.store.jobs.first_time(f"told:{incident.session_id}:{turn}:{report.written_by}"):
            count_report(incident, report)
            by_code = report.written_by == "evidence" and incident.diagnosis
            more = by_code.brief() if by_code else report.model_dump_json(include={"cause", "claims", "next_steps"})
            await self.threads.tell(incident, "report", report.summary, more=more)
        await self.threads.refresh(incident.id)

    async def _draw(self, job: Job) -> None:
        incident = await self.store.incidents.require(job.payload["incident"])
        if incident.round != job.payload["round"] or not incident.diagnosis or not incident.diagnosis.chart:
            return
        from tools.diagnosis.chart import render

        picture = await asyncio.to_thread(render, incident.diagnosis.chart, self.threads.language)
        name = await self.store.files(incident.session_id).save(f"chart-{incident.round}.png", picture)
        async with self.store.transaction(lock=GROUPING):
            if post := await self.store.outbox.get(incident.session_id, f"evidence:{incident.round}"):
                await self.threads.say(incident, post.key, replace(post.card, image=name))

    async def _say_if_seen_before(self, incident: Incident) -> None:
        try:
            lessons = [each.lesson for each in await lessons_for(self.analyst.notebook, incident.title)]
        except ToolError:  # the report will say that the notes could not be read
            return
        if lesson := next((each for each in lessons if each.cause or each.fix), None):
            language = self.threads.language
            earlier = link(LAST_TIME(language), lesson.links[-1] if lesson.links else None)
            parts = [SEEN_BEFORE(language, link=earlier, cause=literal(lesson.cause or ""))]
            parts += [WHAT_WORKED(language, fix=literal(spell(lesson.fix)))] if lesson.fix else []
            await self.threads.say(incident, "seen-before", Card("\n\n".join(parts)))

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

    async def _give_up(self, job: Job, why: str) -> None:
        incident = await self.store.incidents.require(job.payload["incident"])
        said = FAILED(self.threads.language, why=literal(redact(why)))
        if incident.report:
            await self.threads.say(
                incident, f"report:{incident.round}", report_card(incident.report, self.threads.language)
            )
        await self.threads.say(incident, f"failed:{incident.round}", Card(said))


def _same(before: Diagnosis, now: Diagnosis) -> bool:
    return not now.suspects or (top_suspect(before) == top_suspect(now) and alike(before.signature, now.signature))
