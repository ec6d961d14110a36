"""A look at an open incident that alerts have joined. It leaves no trace unless it finds something."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass

from bot.store.incidents import GROUPING, Episode, Incident
from bot.store.jobs import Job
from bot.store.store import Store
from bot.store.worker import Later
from bot.triage.grouping import Grouping
from bot.triage.history import case_of, has_fix_on_trial
from bot.triage.intake import WEBHOOKS
from bot.triage.sameness import is_news, is_sure, is_surer, may_speak_for, one_fault
from bot.triage.subjects import subject_of
from bot.triage.threads import Threads
from engine.scratch import scratch_context
from tools.diagnosis.diagnoser import Diagnoser
from tools.diagnosis.types import Diagnosis

REVIEWS_PER_MINUTE = 4  # of one incident


@dataclass(frozen=True)
class Review:
    store: Store
    threads: Threads
    grouping: Grouping
    diagnoser: Diagnoser

    async def finds_news(self, job: Job, incident_id: int) -> bool:
        """Move out the newcomers that have a fault of their own, and say whether the report should be replaced.

        If so, the job has become a diagnosis of the alert that showed it.
        """
        if "begun" not in job.payload:
            await self._take_turn(job, incident_id)
        incident = await self.store.incidents.get(incident_id)
        if incident is None or incident.diagnosis is None or incident.resolved_at:
            return False
        lead, newcomers = await self._alerts(incident, list(job.payload["newcomers"].values()))
        looks = await asyncio.gather(*(self._look(incident, each) for each in (*lead, *newcomers)))

        standing, shown_by = incident.diagnosis, None
        if lead and is_news(standing, looks[0]):
            standing, shown_by = looks[0], lead[0]
        strangers: list[Episode] = []
        for newcomer, own in zip(newcomers, looks[len(lead) :], strict=True):
            if is_sure(own) and not self._belongs(newcomer, own, incident, standing):
                strangers.append(newcomer)
            elif is_surer(standing, own):
                standing, shown_by = own, newcomer

        async with self.store.transaction(lock=GROUPING):
            current = await self.store.incidents.get(incident_id)
            if current is None or current.joined:
                return False
            for stranger in strangers:
                await self._part(current, stranger)
            # What a fix does, such as a restart, is no news. If it fails, the watch looks again.
            if shown_by is None or await has_fix_on_trial(current, self.store):
                await self.store.jobs.finish(job)
                return False
            await self.store.jobs.save(job, occasion="joined", about=shown_by.fingerprint)
        return True

    async def _take_turn(self, job: Job, incident_id: int) -> None:
        """Until it has begun, alerts that join are added to this job. So a storm waits, and costs one look."""
        if await self.store.jobs.any_in(WEBHOOKS) or await self.threads.awaiting_diagnosis([incident_id]):
            raise Later(0.3)
        minute, second = divmod(time.time(), 60)
        async with self.store.transaction(lock=GROUPING):
            for turn in range(REVIEWS_PER_MINUTE):
                if await self.store.jobs.first_time(f"review:{incident_id}:{minute:.0f}:{turn}"):
                    stored = await self.store.jobs.get(job.id) or job
                    await self.store.jobs.save(job, newcomers=stored.payload["newcomers"], begun=True)
                    return
        raise Later(60 - second)

    async def _alerts(self, incident: Incident, fingerprints: Sequence[str]) -> tuple[list[Episode], list[Episode]]:
        """The incident's own alert, if it has fired throughout, and the newcomers that are of another kind."""
        episodes = await self.store.episodes.of_incident(incident.id, limit=200)
        firing = (each for each in episodes if each.ends_at is None and each.fingerprint not in fingerprints)
        lead = [each for each in firing if each.labels == incident.labels][:1]
        return lead, [
            each
            for each in await self.store.episodes.of_fingerprints(fingerprints)
            if each.incident_id == incident.id and each.ends_at is None and not any(map(each.is_like, lead))
        ]

    async def _look(self, incident: Incident, about: Episode) -> Diagnosis:
        case = await case_of(incident, self.store, about=about, up_to_now=True)
        session = await self.store.sessions.require(incident.session_id)
        context = scratch_context(session_id=session.id, channel=session.places, alert_hosts=case.hosts)
        return await self.diagnoser.diagnose(case.symptom, context)

    def _belongs(self, newcomer: Episode, own: Diagnosis, incident: Incident, standing: Diagnosis) -> bool:
        if is_sure(standing):
            return one_fault(standing, own)
        subjects = subject_of(incident.labels, self.diagnoser).names
        return may_speak_for(own, standing, subjects, seconds_later=newcomer.starts_at - incident.started_at)

    async def _part(self, incident: Incident, stranger: Episode) -> None:
        """With the alerts of its kind that came at the same time or later."""
        episodes = await self.store.episodes.of_incident(incident.id)
        theirs = [each for each in episodes if each.is_like(stranger) and each.starts_at >= stranger.starts_at]
        if 0 < len(theirs) < len(episodes):
            await self.grouping.part(incident, theirs)
