"""The model investigates, starting from code's report. Whatever happens to it, the round gets a final report."""

from dataclasses import replace

from bot.conversations.progress import Progress
from bot.conversations.stopping import unless_stopped, within_time
from bot.incidents.incident import Incident
from bot.incidents.report import Report
from bot.store.jobs import Job
from bot.store.payloads import Explain
from bot.triage.analysis.analyst import MODEL_FAILED, label
from bot.triage.history import case_of
from bot.triage.parts import Triage
from engine.backoff import Backoff
from engine.budget import Budget
from engine.language import Phrase
from engine.model import ModelError

MODEL_TROUBLE = Backoff(60, growth=5, attempts=3)  # while the alert still fires

BUDGET_SPENT = Phrase("the token budget is spent.", "token 预算已用完。")
STOPPED = Phrase("the model was stopped.", "模型已被停止。")


async def run(triage: Triage, job: Job[Explain]) -> None:
    work = job.payload
    if (incident := await triage.to_work_on(work.incident, work.round)) is None:
        return
    assert incident.report
    if work.failures and (incident.resolved_at or incident.feedback):
        report, model_failed = incident.report, False  # an attempt that was cut off may have left it "investigating"
    else:
        report, model_failed = await _ask_model(triage, job, incident, incident.report)
    async with triage.lifecycle() as lifecycle:
        if current := await triage.current(work.incident, work.round):
            await lifecycle.conclude(current, report)
        if model_failed and not MODEL_TROUBLE.is_spent(failures := work.failures + 1):
            again, pause = work.model_copy(update={"failures": failures}), MODEL_TROUBLE.pause(failures)
            await triage.store.jobs.add(again, session_id=incident.session_id, priority=9, delay=pause)
        await triage.store.jobs.finish(job)


async def _ask_model(triage: Triage, job: Job[Explain], incident: Incident, draft: Report) -> tuple[Report, bool]:
    """Its report, or else the draft with the reason why; and whether the model failed."""
    assert incident.diagnosis
    case, progress = await case_of(incident, triage.store), Progress(triage.language)
    config, limits = triage.config, triage.settings.config.limits.limits
    left = config.tokens_per_incident - incident.tokens, config.tokens_per_day - await triage.store.spending.today()
    budget = Budget(replace(limits, tokens=min(limits.tokens, *left)))
    context = replace(await triage.context(incident, case), budget=budget, emit=progress)
    if budget.limits.tokens <= 0:
        return label(draft, BUDGET_SPENT, context), False

    async def show() -> None:
        async with triage.store.incidents.locked():  # or it could bring back a report that has just been retired
            if await triage.current(incident.id, incident.round):
                await triage.threads.show_progress(incident, progress.activity)
            else:
                job.stop.set()

    try:
        async with progress.shown_by(show):
            explaining = triage.analyst.explain(case, incident.diagnosis, draft, context)
            explained = await within_time(budget, unless_stopped(job.stop, explaining))
        return explained or label(draft, STOPPED, context), False
    except ModelError as error:
        return label(draft, MODEL_FAILED, context, error=error), True
    finally:
        async with triage.lifecycle() as lifecycle:
            await lifecycle.spend(incident.id, budget.tokens)
