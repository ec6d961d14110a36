"""Stores webhooks, and turns them into alerts that begin and end."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bot.store.database import TIME_LIMIT, StoreError
from bot.store.incidents import GROUPING, Episode
from bot.store.jobs import Job
from bot.store.store import Store
from bot.store.worker import Handler
from bot.triage.config import TriageConfig
from bot.triage.episodes import compare
from bot.triage.grouping import Grouping
from bot.triage.subjects import subject_of
from bot.triage.threads import Threads
from bot.triage.webhook import Alert, Webhook
from tools.diagnosis.diagnoser import Diagnoser

WEBHOOKS = "alerts"  # the lane in which they wait
# A batch is one transaction, and on SQLite a webhook's acknowledgement may have to wait for it.
BATCH_WEBHOOKS = 50
BATCH_ALERTS = 300
BATCH_SECONDS = 0.08


@dataclass(frozen=True)
class _Heard:
    job: Job
    group: str
    unlisted: int
    episodes: list[Episode]


@dataclass
class Intake:
    store: Store
    threads: Threads
    grouping: Grouping
    diagnoser: Diagnoser
    config: TriageConfig
    _unstored: dict[object, dict[str, Any]] = field(default_factory=dict)
    _storing: asyncio.Lock = field(default_factory=asyncio.Lock)
    _batch_size: int = 2

    @property
    def handlers(self) -> dict[str, Handler]:
        return {"alerts": Handler(self._work)}

    async def accept(self, webhook: Webhook) -> None:
        """Once this returns, the webhook cannot be lost. Raises `StoreError`.

        Webhooks that arrive while one is being written share the next write, and so one wait for the disk.
        """
        if not (alerts := [alert for alert in webhook.alerts if not self.config.ignores(alert.labels)]):
            return
        self._unstored[own := object()] = webhook.model_copy(update={"alerts": alerts}).model_dump(mode="json")
        try:
            async with asyncio.timeout(TIME_LIMIT), self._storing:
                if own in self._unstored:
                    async with self.store.transaction(urgent=True):
                        batch = dict(self._unstored)
                        await self.store.jobs.add("alerts", *batch.values(), lane=WEBHOOKS)
                    for each in batch:
                        self._unstored.pop(each, None)
        except TimeoutError:
            raise StoreError(f"no answer within {TIME_LIMIT} s") from None
        finally:
            self._unstored.pop(own, None)

    async def _work(self, job: Job) -> None:
        """In a storm it takes the webhooks behind its own too, which costs little more than one."""
        waiting = await self.store.jobs.behind(job, self._batch_size - 1) if job.attempts == 1 else []
        batch = await asyncio.to_thread(self._read, [job, *waiting])
        async with self.store.transaction(lock=GROUPING):
            started = time.monotonic()
            known = await self.store.episodes.of_fingerprints(
                {each.fingerprint for heard in batch for each in heard.episodes}
            )
            news = compare([episode for heard in batch for episode in heard.episodes], known)
            for heard in batch:
                news.ended += await self._ended_unlisted(heard)
            await self.store.episodes.save(news.repeated + news.ended)
            holds = await self.grouping.place(news.begun)
            changed = {episode.incident_id for episode in news.ended} | await self._note_unseen(batch) | holds.keys()
            for incident_id in sorted(filter(None, changed)):
                await self.threads.refresh(incident_id, hold_until=holds.get(incident_id, 0))
            await self.store.jobs.finish(job)
            await self.store.jobs.absorb([heard.job for heard in batch[1:]])
        # Opening an incident costs far more than joining one, so the size follows the time that the last batch took.
        in_time = time.monotonic() - started < BATCH_SECONDS
        self._batch_size = min(2 * len(batch), BATCH_WEBHOOKS) if in_time else max(2, len(batch) // 2)

    def _read(self, jobs: Sequence[Job]) -> list[_Heard]:
        """The first few, up to one that speaks of a group or alert again: that must see what the earlier one did."""
        batch: list[_Heard] = []
        seen: set[str] = set()
        for job in jobs:
            webhook = Webhook.model_validate(job.payload)
            newest = {alert.fingerprint: alert for alert in sorted(webhook.alerts, key=lambda alert: alert.start)}
            if batch and (not seen.isdisjoint({webhook.group, *newest}) or len(seen) + len(newest) > BATCH_ALERTS):
                break
            seen |= {webhook.group, *newest}
            episodes = [self._episode(alert, webhook, job.created_at) for alert in newest.values()]
            batch.append(_Heard(job, webhook.group, webhook.truncated, episodes))
        return batch

    async def _ended_unlisted(self, heard: _Heard) -> list[Episode]:
        """A whole group that says "resolved" speaks for members whose own end was cut from an earlier webhook."""
        ends = [episode.ends_at for episode in heard.episodes if episode.ends_at]
        if heard.unlisted or len(ends) < len(heard.episodes):
            return []
        listed = {episode.fingerprint for episode in heard.episodes}
        return [
            replace(episode, ends_at=max(ends), seen_at=heard.job.created_at)
            for episode in await self.store.episodes.firing(group_key=heard.group)
            # One that Alertmanager can be asked about may only be silenced, and the next poll will tell.
            if episode.fingerprint not in listed and episode.starts_at < max(ends) and not episode.polled
        ]

    async def _note_unseen(self, batch: Sequence[_Heard]) -> set[int]:
        """Keep count of the alerts that each group's last webhook left out. Returns the incidents that changed."""
        unlisted = {heard.group: heard.unlisted for heard in batch}
        incidents, changed = await self.store.incidents.outlines(time.time()), set()
        counted = {group for incident in incidents.values() for group in incident.unseen}
        groups = {group for group, count in unlisted.items() if count or group in counted}
        for incident_id, group, *_ in await self.store.episodes.memberships(group_key=groups) if groups else ():
            unseen = (await self.store.incidents.require(incident_id)).unseen
            if unseen.get(group, 0) != unlisted[group]:
                unseen = {each: count for each, count in (unseen | {group: unlisted[group]}).items() if count}
                await self.store.incidents.update(incident_id, unseen=unseen)
                changed.add(incident_id)
        return changed

    def _episode(self, alert: Alert, webhook: Webhook, heard_at: float) -> Episode:
        subject = subject_of(alert.labels, self.diagnoser)
        return Episode(
            fingerprint=alert.fingerprint,
            starts_at=alert.start.timestamp(),
            incident_id=None,
            group_key=webhook.group,
            name=alert.name,
            labels=alert.labels,
            annotations=alert.annotations,
            generator_url=alert.generator_url,
            service=subject.service,
            node=subject.node,
            ends_at=None if alert.status == "firing" else alert.ends_at.timestamp() if alert.ends_at else heard_at,
            seen_at=heard_at,
        )
