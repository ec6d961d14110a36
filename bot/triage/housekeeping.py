"""What must be done now and then, by one replica at a time."""

import time
from dataclasses import dataclass, replace

import structlog

from bot.store.clock_steps import bring_forward
from bot.store.jobs import Job, Payload
from bot.store.retention import DAY, prune
from bot.store.space import make_shrinkable
from bot.store.worker import Handler, Later
from bot.triage.grouping.episodes import QUIET_SECONDS
from bot.triage.parts import Triage
from engine.result import ToolError

ROUND_SECONDS = 10
PRUNE_SECONDS = 3600

log = structlog.get_logger()


class Chores(Payload):
    kind = "housekeeping"
    pruned_at: float = 0


@dataclass(frozen=True)
class Housekeeping:
    triage: Triage

    @property
    def handler(self) -> Handler[Chores]:
        return Handler(Chores, self._work, give_up=self._start_over)

    async def start(self) -> None:
        store = self.triage.store
        await make_shrinkable(store.database)
        # The clock may have stepped back while no process was there to see it.
        await bring_forward(store.database, store.jobs.lease_seconds, store.jobs.lease_seconds)
        await store.jobs.ensure(Chores())

    async def find_silent_ends(self) -> None:
        """An alert that resolves while it is silenced sends no webhook, and an investigation has no end of its own."""
        store, asked_at = self.triage.store, time.time()
        if not await store.incidents.is_any_open():
            return
        active = await self._active()
        async with self.triage.lifecycle() as lifecycle:
            if active is not None:
                firing = await store.episodes.firing()
                listed = [each for each in firing if each.fingerprint in active and not each.polled]
                # One that a webhook has spoken of since the question may be newer than the answer.
                gone = [each for each in firing if each.polled and each.fingerprint not in active]
                gone = [each for each in gone if not asked_at <= each.seen_at <= time.time()]
                await lifecycle.update_alerts(
                    ended=[replace(each, ends_at=asked_at) for each in gone],
                    repeated=[replace(each, polled=True) for each in listed],
                )
            names = set(active.values()) if active else set()
            for incident in await store.incidents.without_an_end():
                quiet = time.time() - max(incident.active_at, incident.opened_at) > QUIET_SECONDS
                if incident.kind == "asked" and quiet:
                    await lifecycle.close(incident)
                elif incident.unseen and incident.title not in names:
                    episodes = await store.episodes.of_incident(incident.id)
                    if quiet or (active is not None and any(episode.polled for episode in episodes)):
                        await lifecycle.count_unseen(incident, dict.fromkeys(incident.unseen, 0))

    async def _work(self, job: Job[Chores]) -> None:
        store, days = self.triage.store, self.triage.settings.pulse_retention_days
        await self.triage.approvals.ledger.expire_overdue()
        is_time_to_prune = abs(time.time() - job.payload.pruned_at) > min(PRUNE_SECONDS, days * DAY / 10)
        if is_time_to_prune and await prune(store.database, days):
            job.payload.pruned_at = time.time()
            await store.jobs.save(job)
        await self.find_silent_ends()
        raise Later(ROUND_SECONDS)

    async def _start_over(self, job: Job[Chores], why: str) -> None:
        await self.triage.store.jobs.add(Chores(), delay=ROUND_SECONDS)

    async def _active(self) -> dict[str, str | None] | None:
        """Each active alert's name, by fingerprint. None unless every Alertmanager has answered."""
        try:
            answers = [await each.alerts() for each in self.triage.analyst.diagnoser.alertmanagers]
        except ToolError as error:
            log.warning("alertmanager_not_polled", error=str(error))
            return None
        return {each.fingerprint: each.labels.get("alertname") for one in answers for each in one} if answers else None
