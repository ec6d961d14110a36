"""After a diagnosis: which of the other open incidents turn out to be the same fault."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from bot.store.incidents import GROUPING, Incident, Outline
from bot.store.jobs import Job
from bot.store.outbox import HEAD
from bot.store.store import Store
from bot.store.worker import Later
from bot.triage.grouping import HOLD_SECONDS, Grouping
from bot.triage.history import has_fix_on_trial
from bot.triage.sameness import is_surer, may_speak_for, one_fault, reach_of
from bot.triage.subjects import subject_of
from bot.triage.threads import Threads
from tools.diagnosis.diagnoser import Diagnoser

MAX_COMPARED = 10  # each is loaded whole, under the lock that webhooks wait for


@dataclass(frozen=True)
class Merging:
    store: Store
    threads: Threads
    grouping: Grouping
    diagnoser: Diagnoser

    async def joins_another(self, job: Job, incident_id: int) -> bool:
        """Merge it with its like, and say whether that ended it. Raises `Later` while its head can wait for theirs."""
        async with self.store.transaction(lock=GROUPING):
            incident = await self.store.incidents.get(incident_id)
            if incident is None or incident.joined:
                return True
            rivals = [] if incident.resolved_at else await self.grouping.rivals(incident)
            rivals = [each for each in rivals if each.id != job.payload.get("parted_from")]
            unsettled = await self.threads.awaiting_diagnosis([each.id for each in rivals])
            related = await self._related(incident, [each for each in rivals if each.id not in unsettled])
            same = [other for other in related if self._share_a_fault(incident, other)]
            doubted = [other for other in related if incident.suspect and other.suspect and other not in same]
            if doubted and "doubted" not in job.payload:  # they may have looked too early, and blamed a victim
                for other in doubted:
                    await self.threads.queue_review(other.outline, [])
                await self.store.jobs.save(job, doubted=True)
            # One that names no culprit cannot tie two faults together.
            if same and await self._merge([incident, *(same if incident.suspect else same[:1])], incident):
                return True
            is_new = job.payload["occasion"] in ("new", "parted")
            can_wait = is_new and time.time() < incident.opened_at + HOLD_SECONDS - 2
            older = any(each < incident.id for each in unsettled)
            waits = can_wait and (older or await self.threads.any_in_review([other.id for other in doubted]))
            if is_new and not waits:
                await self.store.outbox.reschedule(incident.session_id, HEAD, incident.opened_at)
        if waits:
            raise Later(0.2)
        return False

    async def _related(self, incident: Incident, rivals: Sequence[Outline]) -> list[Incident]:
        """Those that its fault reaches or, if it names none, those whose fault might reach it. Oldest first."""
        if incident.feedback == "wrong" or incident.diagnosis is None:
            return []
        if incident.suspect:
            reach = reach_of(incident.diagnosis)
            chosen = [each for each in rivals if each.suspect in reach or self._subjects(each) & reach][:MAX_COMPARED]
        else:
            chosen = [each for each in rivals if each.suspect and self._subjects(incident)][-MAX_COMPARED:]
        loaded = [await self.store.incidents.require(each.id) for each in chosen]
        return [each for each in loaded if each.diagnosis and each.feedback != "wrong"]

    def _share_a_fault(self, first: Incident, second: Incident) -> bool:
        sure, other = (first, second) if first.suspect else (second, first)
        assert sure.diagnosis
        assert other.diagnosis
        if other.suspect:
            return one_fault(sure.diagnosis, other.diagnosis)
        subjects = self._subjects(other)
        apart = sure.active_at - other.active_at
        return bool(subjects & reach_of(sure.diagnosis)) and (
            other.id > sure.id or may_speak_for(sure.diagnosis, other.diagnosis, subjects, seconds_later=apart)
        )

    async def _merge(self, incidents: Sequence[Incident], looked_at: Incident) -> bool:
        """Into the oldest, whose thread people may already be in. True if `looked_at` went with them."""
        oldest, *newer = sorted(incidents, key=lambda each: each.id)
        merged = [each for each in newer if not await has_fix_on_trial(each, self.store)]  # its watch needs its alerts
        for each in merged:
            assert oldest.diagnosis
            assert each.diagnosis
            episodes = await self.store.episodes.of_incident(each.id, limit=200)
            knows_more = is_surer(oldest.diagnosis, each.diagnosis)
            await self.grouping.merge(each, oldest.id)
            if knows_more or oldest is not looked_at:
                await self.threads.queue_review(oldest.outline, episodes if knows_more else [])
        return any(each is looked_at for each in merged)

    def _subjects(self, incident: Incident | Outline) -> set[str]:
        return subject_of(incident.labels, self.diagnoser).names
