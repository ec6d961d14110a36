"""One look at an incident by code, and what becomes of the report that it had."""

import time
from contextlib import nullcontext, suppress
from dataclasses import replace

from bot.incidents.incident import Incident
from bot.incidents.report import Report
from bot.incidents.sameness import differs, is_news, is_sure, recurs, says_the_same
from bot.store.jobs import Job
from bot.store.payloads import WEBHOOKS, Diagnose, Explain, Learn, Occasion, Outcome, Propose
from bot.store.worker import Later
from bot.text.cards import Card
from bot.text.markdown import literal, prose
from bot.text.times import time_of_day
from bot.triage.analysis.lessons import lessons_for
from bot.triage.analysis.subjects import subject_of
from bot.triage.cards import notices
from bot.triage.grouping.merging import joins_another
from bot.triage.grouping.placement import Scene
from bot.triage.history import case_of, firing_in, has_fix_on_trial
from bot.triage.lifecycle import Lifecycle
from bot.triage.parts import Triage
from bot.triage.replay.keeper import plugins_at_work
from bot.triage.replay.recording import Recording
from engine.language import Phrase
from engine.redact import redact
from engine.result import ToolError
from tools.diagnosis.types import Diagnosis

FAILED = Phrase("❌ I could not finish looking into this: {why}", "❌ 未能完成排查：{why}")


async def run(triage: Triage, job: Job[Diagnose]) -> None:
    look = job.payload
    if (incident := await triage.to_work_on(look.incident)) is None:
        return
    if look.examined is None:
        incident = await _examine(triage, job, incident)
    if look.examined == "nothing to say" or await joins_another(triage, job):
        return
    async with triage.lifecycle() as lifecycle:
        if (current := await triage.current(incident.id, incident.round)) and current.report:
            if look.examined == "as before":
                await lifecycle.queue(current, Propose(incident=current.id, round=current.round))
            elif triage.analyst.needs_model(current.report):
                await lifecycle.draft(current)
                if await triage.store.jobs.asked_to_stop([job.id]):  # `job.stop` may be a moment behind
                    await lifecycle.stop_the_model(current)
            else:
                await lifecycle.conclude(current, current.report)
        await triage.store.jobs.finish(job)


async def failed(triage: Triage, job: Job[Diagnose] | Job[Explain], why: str) -> None:
    if incident := await triage.current(job.payload.incident):
        if incident.report:
            await triage.threads.show_report(incident)
        card = Card(FAILED(triage.language, why=literal(redact(why))))
        await triage.threads.say(incident, f"failed:{incident.round}", card)


async def _examine(triage: Triage, job: Job[Diagnose], incident: Incident) -> Incident:
    store, look = triage.store, job.payload
    if incident.report is None:
        await _say_if_seen_before(triage, incident)
    # A later look is at an alert that still fires: one that has resolved would only tell the old story.
    is_later = look.occasion != "new"
    firing = await firing_in(incident, store) if is_later else []
    about = min(firing, key=lambda each: each.fingerprint != look.about, default=None)
    case = await case_of(incident, store, about=about, up_to_now=is_later)
    # Diagnoses share one interpreter with the webhooks. Side by side in a storm, they would only slow those.
    async with triage.turn_in_a_storm if await store.jobs.any_in(WEBHOOKS) else nullcontext():
        context, diagnoser = await triage.context(incident, case), triage.analyst.diagnoser
        seen = await diagnoser.observe(case.symptom, context)
        diagnosis, report = await triage.analyst.examine(case, context, seen)
    if about and about.name != incident.title:  # the watch needs the expression of the incident's own alert
        diagnosis = replace(diagnosis, expression=incident.diagnosis.expression if incident.diagnosis else None)
    async with triage.lifecycle() as lifecycle:
        current = await triage.current(incident.id)
        if current and await store.jobs.any_in(Learn(incident=incident.id).lane):
            raise Later(0.2)  # a vote on the last report is still on its way into the notes
        look.examined = (
            await _outcome(triage, lifecycle, current, look.occasion, diagnosis, report)
            if current
            else "nothing to say"
        )
        await store.jobs.save(job)
        if current and look.examined in ("anew", "refreshed"):
            current = await lifecycle.diagnose(current, diagnosis, report, anew=look.examined == "anew")
            recording = Recording.of(case, seen, report, triage.language, plugins_at_work(diagnoser.inspectors, seen))
            await triage.keeper.keep(current.id, current.round, recording)
        return current or incident


async def _say_if_seen_before(triage: Triage, incident: Incident) -> None:
    subject = subject_of(incident.labels, triage.analyst.diagnoser).name
    with suppress(ToolError):  # the report will say that the notes could not be read
        known = (each.lesson for each in await lessons_for(triage.analyst.notebook, incident.title))
        if lesson := next((each for each in known if each.is_about(subject) and (each.cause or each.fix)), None):
            await triage.threads.say(incident, "seen-before", notices.seen_before(lesson, triage.language))


async def _outcome(
    triage: Triage, lifecycle: Lifecycle, incident: Incident, occasion: Occasion, now: Diagnosis, report: Report
) -> Outcome:
    before, last = incident.diagnosis, incident.report
    if occasion == "joined" and before and not is_news(before, now):
        return "nothing to say"
    # What the model wrote, or a person judged, is never edited.
    may_edit = last and last.written_by == "evidence" and not (incident.feedback or triage.analyst.needs_model(report))
    if occasion == "asked" and before and recurs(before, now) and not differs(before, now):
        said = notices.LOOKED(triage.language, time=time_of_day(time.time()), headline=prose(now.headline))
        await triage.threads.say(incident, f"looked:{time.time():.0f}", Card(said))
        return "refreshed" if may_edit and is_sure(now) == is_sure(before) else "as before"
    if occasion != "again":
        is_only_surer = occasion == "joined" and before and says_the_same(before, now)
        return "refreshed" if may_edit and is_only_surer else "anew"
    firing = await firing_in(incident, triage.store)
    is_same = before is not None and recurs(before, now)
    # A fix's watch must see its alert come back, unless that is clearly for another reason.
    may_leave = firing and before and (is_sure(now) or not await has_fix_on_trial(incident, triage.store))
    if not is_same and may_leave and (await Scene.read(triage)).has_room_beside(incident):
        await lifecycle.part(incident, firing)
        return "nothing to say"
    if firing:
        card = notices.fired_again(firing, triage.language, now.headline if is_same and is_sure(now) else "")
        await triage.threads.say(incident, f"again:{incident.round}", card)
    if before is None or not is_same or differs(before, now):
        return "anew"
    # An answer stays if this look could only guess at it.
    return "refreshed" if may_edit and is_sure(now) == is_sure(before) else "as before"
