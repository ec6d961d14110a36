"""Turns stored webhooks into alerts that begin and end, and puts those into incidents."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.incidents.alert import Episode, urgency
from bot.incidents.incident import Outline
from bot.incidents.webhook import Alert
from bot.store.jobs import Job
from bot.store.payloads import Group
from bot.store.switches import PAUSED
from bot.triage.analysis.subjects import subject_of
from bot.triage.cards import notices
from bot.triage.grouping.episodes import Beginning, compare
from bot.triage.grouping.placement import Scene, channel_for, flaps_in
from bot.triage.lifecycle import Lifecycle
from bot.triage.parts import Triage

# A batch is one transaction, and on SQLite a webhook's acknowledgement may have to wait for it.
BATCH_WEBHOOKS = 50
BATCH_ALERTS = 300
BATCH_SECONDS = 0.08


class _Heard(NamedTuple):
    job: Job[Group]
    group: str
    episodes: list[Episode]


class _Together(NamedTuple):
    route: str
    flaps_in: int | None  # an incident
    group: str
    service: str | None


async def run(triage: Triage, job: Job[Group]) -> None:
    """In a storm it takes the webhooks behind its own too, which costs little more than one."""
    store = triage.store
    waiting = await store.jobs.behind(job, triage.webhooks_in_a_batch - 1) if job.attempts == 1 else []
    batch = await asyncio.to_thread(_read, triage, [job, *waiting])
    episodes = [episode for heard in batch for episode in heard.episodes]
    async with triage.lifecycle() as lifecycle:
        started = time.monotonic()
        news = compare(episodes, await store.episodes.of_fingerprints({each.fingerprint for each in episodes}))
        for heard in batch:
            news.ended += await _ended_unlisted(triage, heard)
        await lifecycle.update_alerts(ended=news.ended, repeated=news.repeated)
        if news.begun:
            await _place(triage, lifecycle, news.begun)
        await _count_unseen(triage, lifecycle, {heard.group: heard.job.payload.truncated for heard in batch})
        await store.jobs.finish(job)
        await store.jobs.absorb([heard.job for heard in batch[1:]])
    # Opening an incident costs far more than joining one, so the size follows the time that the last batch took.
    in_time = time.monotonic() - started < BATCH_SECONDS
    triage.webhooks_in_a_batch = min(2 * len(batch), BATCH_WEBHOOKS) if in_time else max(2, len(batch) // 2)


def _read(triage: Triage, jobs: Sequence[Job[Group]]) -> list[_Heard]:
    """The first few, up to one that speaks of a group or alert again: that must see what the earlier one did."""
    batch: list[_Heard] = []
    seen: set[str] = set()
    for job in jobs:
        group = job.payload.group
        newest = job.payload.newest_alerts()
        if batch and (not seen.isdisjoint({group, *newest}) or len(seen) + len(newest) > BATCH_ALERTS):
            break
        seen |= {group, *newest}
        batch.append(_Heard(job, group, [_episode(triage, alert, group, job.created_at) for alert in newest.values()]))
    return batch


def _episode(triage: Triage, alert: Alert, group: str, heard_at: float) -> Episode:
    subject = subject_of(alert.labels, triage.analyst.diagnoser)
    return Episode(
        fingerprint=alert.fingerprint,
        starts_at=alert.start.timestamp(),
        incident_id=None,
        group_key=group,
        name=alert.name,
        labels=alert.labels,
        annotations=alert.annotations,
        generator_url=alert.generator_url,
        service=subject.service,
        node=subject.node,
        ends_at=None if alert.status == "firing" else alert.ends_at.timestamp() if alert.ends_at else heard_at,
        seen_at=heard_at,
    )


async def _ended_unlisted(triage: Triage, heard: _Heard) -> list[Episode]:
    """A whole group that says "resolved" speaks for members whose own end was cut from an earlier webhook."""
    ends = [episode.ends_at for episode in heard.episodes if episode.ends_at]
    if heard.job.payload.truncated or heard.job.payload.is_part or len(ends) < len(heard.episodes):
        return []
    listed, end = {episode.fingerprint for episode in heard.episodes}, max(ends)
    return [
        replace(episode, ends_at=end, seen_at=heard.job.created_at)
        for episode in await triage.store.episodes.firing(group_key=heard.group)
        # One that Alertmanager can be asked about may only be silenced, and the next poll will tell.
        if episode.fingerprint not in listed and episode.began < end and not episode.polled
    ]


async def _place(triage: Triage, lifecycle: Lifecycle, begun: Sequence[Beginning]) -> None:
    scene = await Scene.read(triage, [episode for episode, _ in begun])
    joining: dict[int, list[Episode]] = defaultdict(list)
    for (route, last_home, *_), episodes in _that_go_together(triage, begun).items():
        start = episodes[0].began
        home = await _flapping(triage, scene, last_home, episodes) or scene.home_of(episodes, route)
        if flooded := home is None and scene.is_flooded(route):
            home = scene.summary_in(route, start)
        if home is None:
            home = await lifecycle.open("flood" if flooded else "alert", route, episodes)
            if scene.rivals_of(home):
                lifecycle.hold_head(home)
        else:
            joining[home.id] += episodes
            if not (home.resolved_at or scene.is_close(home, start)):  # an edit of its head would go unnoticed
                incident = await triage.store.incidents.require(home.id)
                await triage.threads.say(incident, f"also:{start}", notices.also_firing(episodes, triage.language))
        scene.add(home, episodes)
    for incident_id, episodes in joining.items():
        await lifecycle.join(incident_id, episodes)


def _that_go_together(triage: Triage, begun: Sequence[Beginning]) -> dict[_Together, list[Episode]]:
    """The most severe first, so that those get the threads that a flood leaves room for."""
    together: dict[_Together, list[Episode]] = defaultdict(list)
    for episode, last in sorted(begun, key=lambda pair: (urgency(pair[0].severity), pair[0].starts_at)):
        route = channel_for(episode.labels, triage.settings)
        key = _Together(route, flaps_in(episode, last, triage.config), episode.group_key, episode.service)
        together[key].append(episode)
    return together


async def _flapping(
    triage: Triage, scene: Scene, incident_id: int | None, episodes: Sequence[Episode]
) -> Outline | None:
    if (known := scene.incidents.get(incident_id or 0)) and not known.resolved_at:
        return known
    incident = await triage.current(incident_id) if incident_id else None
    if incident is None or (incident.fixed and incident.resolved_at):
        return None  # after a fix that held, the same alert is the same fault happening anew
    if incident.resolved_at and await triage.store.switches.get(PAUSED):  # else its diagnosis says so
        await triage.threads.say(incident, f"again:{incident.round}", notices.fired_again(episodes, triage.language))
    return incident


async def _count_unseen(triage: Triage, lifecycle: Lifecycle, left_out: dict[str, int]) -> None:
    incidents = await triage.store.incidents.outlines(time.time())
    counted = {group for incident in incidents.values() for group in incident.unseen}
    groups = {group for group, count in left_out.items() if count or group in counted}
    for incident_id, group in await triage.store.episodes.incidents_of(groups):
        await lifecycle.count_unseen(await triage.store.incidents.require(incident_id), {group: left_out[group]})
