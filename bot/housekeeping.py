"""What must be done now and then, by one replica at a time."""

import time
from dataclasses import dataclass

from bot.approvals.ledger import Ledger
from bot.store.jobs import Job
from bot.store.retention import DAY, prune
from bot.store.store import Store
from bot.store.worker import Handler, Later
from bot.triage.reconcile import Reconciler

ROUND_SECONDS = 10
PRUNE_SECONDS = 3600


@dataclass(frozen=True)
class Housekeeping:
    store: Store
    ledger: Ledger
    reconciler: Reconciler
    retention_days: float

    @property
    def handlers(self) -> dict[str, Handler]:
        return {"housekeeping": Handler(self._work, give_up=self._start_over)}

    async def start(self) -> None:
        await self.store.jobs.ensure("housekeeping")

    async def _work(self, job: Job) -> None:
        await self.ledger.expire_overdue()
        if time.time() - job.payload.get("pruned_at", 0) > min(PRUNE_SECONDS, self.retention_days * DAY / 10):
            await prune(self.store.database, self.retention_days)
            await self.store.jobs.save(job, pruned_at=time.time())
        await self.reconciler.run()
        raise Later(ROUND_SECONDS)

    async def _start_over(self, job: Job, why: str) -> None:
        await self.store.jobs.add("housekeeping", {}, delay=ROUND_SECONDS)
