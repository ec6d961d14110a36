"""After a diagnosis: which of the other open incidents turn out to be the same fault."""

import time
from collections.abc import Callable, Collection, Sequence
from functools import partial

from bot.incidents.incident import Incident, Outline
from bot.incidents.sameness import is_surer, may_speak_for, one_fault, reach_of
from bot.store.jobs import Job
from bot.store.outbox import HEAD
from bot.store.payloads import Diagnose, Review
from bot.store.store import Store
from bot.store.worker import Later
from bot.triage.analysis.subjects import subject_of
from bot.triage.grouping.placement import Scene
from bot.triage.history import has_fix_on_trial
from bot.triage.lifecycle import HOLD_SECONDS, Lifecycle
from bot.triage.parts import Triage

MAX_COMPARED = 10  # each is loaded whole, under the lock that webhooks wait for

Subjects = Callable[[Outline], set[str]]  # what an incident's own alert is about


async def joins_another(triage: Triage, job: Job[Diagnose]) -> bool:
    """Merge it with its like, and say whether that ended it. Raises `Later` while its head can wait for theirs."""
    store, look = triage.store, job.payload
    async with triage.lifecycle() as lifecycle:
        if (incident := await triage.current(look.incident)) is None:
            return True
        is_new = look.occasion in ("new", "parted")
        rivals = [each for each in (await Scene.read(triage)).rivals_of(incident) if each.id != look.parted_from]
        if incident.resolved_at:  # a brief alert may be part of an older fault, but takes nothing in
            rivals = [each for each in rivals if is_new and each.id < incident.id]
        unsettled = await awaiting_diagnosis(store, [each.id for each in rivals])
        related = await _related(triage, incident, [each for each in rivals if each.id not in unsettled])
        same = [other for other in related if share_a_fault(incident, other, partial(_subjects, triage))]
        doubted = [other for other in related if incident.suspect and other.suspect and other not in same]
        if doubted and not look.doubted:  # they may have looked too early, and blamed a victim
            for other in doubted:
                await lifecycle.review(other, [], always=True)
            look.doubted = True
            await store.jobs.save(job)
        # One that names no culprit cannot tie two faults together.
        if same and await _merge(store, lifecycle, incident, same if incident.suspect else same[:1]):
            return True
        can_wait = is_new and 0 <= time.time() - incident.opened_at < HOLD_SECONDS - 2
        older = any(each < incident.id for each in unsettled)
        waits = can_wait and (older or await store.jobs.any_in(*(Review(incident=each.id).lane for each in doubted)))
        if is_new and not waits:
            await store.outbox.reschedule(incident.session_id, HEAD, min(incident.opened_at, time.time()))
    if waits:
        raise Later(0.2)
    return False


async def awaiting_diagnosis(store: Store, incident_ids: Collection[int]) -> set[int]:
    """Those of them whose report, if they have one, may be about to change."""
    jobs = await store.jobs.in_lanes(Diagnose, [Diagnose(incident=each).lane for each in incident_ids])
    return {job.payload.incident for job in jobs if job.payload.examined is None}


async def _related(triage: Triage, incident: Incident, rivals: Sequence[Outline]) -> list[Incident]:
    if incident.is_disputed or incident.diagnosis is None:
        return []
    chosen = within_reach(incident, rivals, partial(_subjects, triage))
    loaded = [await triage.store.incidents.require(each.id) for each in chosen]
    return [each for each in loaded if each.diagnosis and not each.is_disputed]


def within_reach(incident: Incident, rivals: Sequence[Outline], subjects_of: Subjects) -> list[Outline]:
    """Those that its fault reaches or, if it names none, those whose fault might reach it. Oldest first."""
    assert incident.diagnosis
    if incident.suspect:
        reach = reach_of(incident.diagnosis)
        return [each for each in rivals if each.suspect in reach or subjects_of(each) & reach][:MAX_COMPARED]
    return [each for each in rivals if each.suspect and subjects_of(incident)][-MAX_COMPARED:]


def share_a_fault(first: Incident, second: Incident, subjects_of: Subjects) -> bool:
    sure, other = (first, second) if first.suspect else (second, first)
    assert sure.diagnosis
    assert other.diagnosis
    if other.suspect:
        return one_fault(sure.diagnosis, other.diagnosis)
    subjects, apart = subjects_of(other), sure.active_at - other.active_at
    return bool(subjects & reach_of(sure.diagnosis)) and (
        other.id > sure.id or may_speak_for(sure.diagnosis, other.diagnosis, subjects, seconds_later=apart)
    )


async def _merge(store: Store, lifecycle: Lifecycle, looked_at: Incident, others: Sequence[Incident]) -> bool:
    """Into the oldest, whose thread people may already be in. True if `looked_at` went with them."""
    oldest, *newer = sorted([looked_at, *others], key=lambda each: each.id)
    # A fix is judged by its incident's alerts.
    merged = [each for each in newer if not each.fixed and not await has_fix_on_trial(each, store)]
    for each in merged:
        assert oldest.diagnosis
        assert each.diagnosis
        knows_more = is_surer(oldest.diagnosis, each.diagnosis)
        episodes = await store.episodes.of_incident(each.id, limit=200) if knows_more else []
        await lifecycle.merge(each, oldest.id)
        await lifecycle.review(oldest, episodes, always=oldest is not looked_at)
    return any(each is looked_at for each in merged)


def _subjects(triage: Triage, incident: Outline) -> set[str]:
    return subject_of(incident.labels, triage.analyst.diagnoser).names
