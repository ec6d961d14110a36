"""A look at an open incident that alerts have joined. It leaves no trace unless it finds something."""

import asyncio
import time
from collections.abc import Collection

from bot.incidents.alert import Episode
from bot.incidents.incident import Incident
from bot.incidents.sameness import is_a_stranger, is_news, is_surer
from bot.store.jobs import Job
from bot.store.payloads import WEBHOOKS, Diagnose, Review
from bot.store.store import Store
from bot.store.worker import Later
from bot.triage.analysis.subjects import subject_of
from bot.triage.grouping.merging import awaiting_diagnosis
from bot.triage.grouping.placement import Scene
from bot.triage.history import case_of, has_fix_on_trial
from bot.triage.lifecycle import Lifecycle
from bot.triage.parts import Triage
from engine.scratch import scratch_context
from tools.diagnosis.types import Diagnosis

REVIEWS_PER_MINUTE = 4  # of one incident


async def run(triage: Triage, job: Job[Review]) -> None:
    """Move out the newcomers that have a fault of their own, and have the report replaced if there is a better one."""
    if await triage.to_work_on(job.payload.incident) is None:
        return
    if not job.payload.begun:
        await _take_turn(triage.store, job)
    incident = await triage.current(job.payload.incident)
    if incident is None or incident.diagnosis is None or incident.resolved_at:
        return
    lead, newcomers = await _alerts(triage.store, incident, job.payload.newcomers.values())
    looks = await asyncio.gather(*(_look(triage, incident, each) for each in (*lead, *newcomers)))

    standing, shown_by = incident.diagnosis, None
    if lead and is_news(standing, looks[0]):
        standing, shown_by = looks[0], lead[0]
    strangers: list[Episode] = []
    subjects = subject_of(incident.labels, triage.analyst.diagnoser).names
    for newcomer, own in zip(newcomers, looks[len(lead) :], strict=True):
        if is_a_stranger(own, standing, subjects, seconds_later=newcomer.began - incident.started_at):
            strangers.append(newcomer)
        elif is_surer(standing, own):
            standing, shown_by = own, newcomer

    async with triage.lifecycle() as lifecycle:
        if current := await triage.current(incident.id):
            for stranger in strangers:
                await _part(triage, lifecycle, current, stranger)
            # What a fix does, such as a restart, is no news. If it fails, the watch looks again.
            if shown_by and not await has_fix_on_trial(current, triage.store):
                look = Diagnose(incident=current.id, occasion="joined", about=shown_by.fingerprint)
                await lifecycle.queue(current, look)
        await triage.store.jobs.finish(job)


async def _take_turn(store: Store, job: Job[Review]) -> None:
    """Until it has begun, alerts that join are added to this job. So a storm waits, and costs one look."""
    review = job.payload
    if await store.jobs.any_in(WEBHOOKS) or await awaiting_diagnosis(store, [review.incident]):
        raise Later(0.3)
    minute, second = divmod(time.time(), 60)
    async with store.incidents.locked():
        for turn in range(REVIEWS_PER_MINUTE):
            if await store.jobs.first_time(f"review:{review.incident}:{minute:.0f}:{turn}"):
                stored = next(
                    (each for each in await store.jobs.in_lanes(Review, [review.lane]) if each.id == job.id), job
                )
                review.newcomers, review.begun = stored.payload.newcomers, True
                return await store.jobs.save(job)
    raise Later(60 - second)


async def _alerts(store: Store, incident: Incident, joined: Collection[str]) -> tuple[list[Episode], list[Episode]]:
    """The incident's own alert, if it has fired throughout, and the newcomers that are of another kind."""
    episodes = await store.episodes.of_incident(incident.id, limit=200)
    firing = (each for each in episodes if each.ends_at is None and each.fingerprint not in joined)
    lead = [each for each in firing if each.labels == incident.labels][:1]
    return lead, [
        each
        for each in await store.episodes.of_fingerprints(list(joined))
        if each.incident_id == incident.id and each.ends_at is None and not any(map(each.is_like, lead))
    ]


async def _look(triage: Triage, incident: Incident, about: Episode) -> Diagnosis:
    case = await case_of(incident, triage.store, about=about, up_to_now=True)
    session = await triage.store.sessions.require(incident.session_id)
    context = scratch_context(session_id=session.id, channel=session.places, alert_hosts=case.hosts)
    return await triage.analyst.diagnoser.diagnose(case.symptom, context)


async def _part(triage: Triage, lifecycle: Lifecycle, incident: Incident, stranger: Episode) -> None:
    """With the alerts of its kind that came at the same time or later."""
    episodes = await triage.store.episodes.of_incident(incident.id)
    theirs = [each for each in episodes if each.is_like(stranger) and each.starts_at >= stranger.starts_at]
    if 0 < len(theirs) < len(episodes) and (await Scene.read(triage)).has_room_beside(incident):
        await lifecycle.part(incident, theirs)
