"""One look at an incident, and what becomes of the report that it had."""

import asyncio
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from bot.approvals.service import Approvals
from bot.store.incidents import GROUPING, Incident
from bot.store.jobs import Job
from bot.store.store import Store
from bot.triage.analyst import Analyst
from bot.triage.bulletins import Bulletins
from bot.triage.case import Case
from bot.triage.caution import is_warranted
from bot.triage.grouping import Grouping
from bot.triage.history import case_of, firing_in, fixes_in, has_fix_on_trial
from bot.triage.intake import WEBHOOKS
from bot.triage.lessons import lessons_for
from bot.triage.report import Report
from bot.triage.sameness import is_news, is_sure, recurs, says_the_same, top_suspect
from bot.triage.subjects import subject_of
from bot.triage.threads import Threads
from engine.context import Context
from engine.language import Phrase
from engine.result import ToolError
from tools.diagnosis.types import Diagnosis

OVERRULED = Phrase("The report has since blamed something else.", "报告此后已改为其他结论。")
IN_DOUBT = Phrase("The report is no longer sure enough of the cause.", "报告对原因已不再有足够把握。")

# `anew`: a new report. `refreshed`: the old one is edited, to have today's figures.
# `as before`: it stands, and its fix is offered again. `nothing to say`: the thread hears nothing of this look.
Outcome = Literal["anew", "refreshed", "as before", "nothing to say"]


@dataclass(frozen=True)
class Examination:
    store: Store
    threads: Threads
    grouping: Grouping
    analyst: Analyst
    approvals: Approvals
    _turn: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def run(self, job: Job, incident: Incident) -> Incident:
        """Leaves its `Outcome` in the job's payload, as `examined`."""
        if incident.report is None:
            await self._say_if_seen_before(incident)
        # A later look is at an alert that still fires: one that has resolved would only tell the old story.
        is_later = job.payload["occasion"] != "new"
        firing = await firing_in(incident, self.store) if is_later else []
        about = min(firing, key=lambda each: each.fingerprint != job.payload.get("about"), default=None)
        case = await case_of(incident, self.store, about=about, up_to_now=is_later)
        # Diagnoses share one interpreter with the webhooks. Side by side in a storm, they would only slow those.
        async with self._turn if await self.store.jobs.any_in(WEBHOOKS) else nullcontext():
            diagnosis, report = await self.analyst.examine(case, await self.context(incident, case))
        if about and about.name != incident.title:  # the watch needs the expression of the incident's own alert
            diagnosis = replace(diagnosis, expression=incident.diagnosis.expression if incident.diagnosis else None)
        async with self.store.transaction(lock=GROUPING):
            incident = await self.store.incidents.require(incident.id)
            outcome = await self._outcome(job, incident, diagnosis, report)
            await self.store.jobs.save(job, examined=outcome)
            if outcome in ("as before", "nothing to say"):
                return incident
            await self.withdraw_outdated(incident, report)
            if retired := incident.report if outcome == "anew" else None:
                await Bulletins(self.store, self.threads).retire(incident, retired)
            return await self.store.incidents.update(
                incident.id,
                diagnosis=diagnosis,
                # A guess is no reason to put two alerts in one thread, or for a rule to approve a fix.
                suspect=top_suspect(diagnosis) if report.confidence != "low" else None,
                report=report,
                round=incident.round + bool(retired),
                feedback=None,
            )

    async def _say_if_seen_before(self, incident: Incident) -> None:
        subject = subject_of(incident.labels, self.analyst.diagnoser).name
        with suppress(ToolError):  # the report will say that the notes could not be read
            known = await lessons_for(self.analyst.notebook, incident.title)
            lessons = [each.lesson for each in known if each.lesson.is_about(subject)]
            await Bulletins(self.store, self.threads).seen_before(incident, lessons)

    async def _outcome(self, job: Job, incident: Incident, now: Diagnosis, report: Report) -> Outcome:
        before, occasion = incident.diagnosis, job.payload["occasion"]
        if incident.joined or (occasion == "joined" and before and not is_news(before, now)):
            return "nothing to say"
        # What the model wrote, or a person judged, is never edited.
        is_codes = incident.report and incident.report.written_by == "evidence" and not self.analyst.needs_model(report)
        may_edit = is_codes and not incident.feedback
        if occasion != "again":
            is_only_surer = occasion == "joined" and before and says_the_same(before, now)
            return "refreshed" if may_edit and is_only_surer else "anew"
        firing = await firing_in(incident, self.store)
        is_same = before is not None and recurs(before, now)
        # A fix's watch must see its alert come back, unless that is clearly for another reason.
        may_leave = firing and before and (is_sure(now) or not await has_fix_on_trial(incident, self.store))
        if not is_same and may_leave and await self.grouping.part(incident, firing, reopened=True):
            return "nothing to say"
        if firing:
            await self.grouping.say_fired_again(incident, firing, now.headline if is_same and is_sure(now) else "")
        if before is None or not is_same or is_news(before, now) or before.nothing_worse != now.nothing_worse:
            return "anew"
        # An answer stays if this look could only guess at it.
        return "refreshed" if may_edit and is_sure(now) == is_sure(before) else "as before"

    async def withdraw_outdated(self, incident: Incident, report: Report) -> None:
        """The waiting fixes that the incident's last report warranted, and this one does not."""
        if (last := incident.report) is None:
            return
        if (last.service, last.kind) != (report.service, report.kind):
            # As a guess, the last one would warrant nothing that is aimed at its suspects.
            judge, why = last.model_copy(update={"confidence": "low"}), OVERRULED
        else:
            judge, why = report, IN_DOUBT if report.confidence == "low" else OVERRULED
        aliases, actions = incident.diagnosis.aliases if incident.diagnosis else (), self.analyst.actions
        fixes = await fixes_in(incident, self.store, actions)
        await self.threads.withdraw(
            (fix for fix in fixes if not is_warranted(fix.call, judge, aliases, actions.get(fix.proposal.tool))), why
        )

    async def context(self, incident: Incident, case: Case) -> Context:
        session = await self.store.sessions.require(incident.session_id)
        strand = f"triage-{incident.round}"
        return self.store.context(
            session, self.approvals, strand, alert_hosts=case.hosts, language=self.threads.language
        )
