"""Queues each schedule's run when its time has come: once, whatever the replicas and restarts."""

import time
from collections.abc import Mapping
from dataclasses import dataclass

from bot.schedules.runs import Run
from bot.settings.schedules import Schedule
from bot.store.jobs import Job, Payload
from bot.store.store import Store
from bot.store.worker import Handler, Later
from bot.text.errors import SettingsError

LONGEST_WAIT = 60  # so that a clock that jumps ahead, or a machine that sleeps, costs no more


class Tick(Payload):
    kind = "schedules"


@dataclass(frozen=True)
class Timer:
    store: Store
    schedules: Mapping[str, Schedule]
    has_model: bool

    @property
    def handler(self) -> Handler[Tick]:
        return Handler(Tick, self._tick)

    async def start(self) -> None:
        if not self.has_model and (name := next((name for name, each in self.schedules.items() if each.ask), None)):
            raise SettingsError(f"schedules.{name}.ask: needs a model. Set OPENAI_API_KEY, or OPENAI_BASE_URL")
        if self.schedules:
            await self.store.jobs.ensure(Tick())

    async def _tick(self, job: Job[Tick]) -> None:
        if self.schedules:
            next_time = min([await self._queue_if_due(name, schedule) for name, schedule in self.schedules.items()])
            raise Later(min(LONGEST_WAIT, next_time - time.time()))

    async def _queue_if_due(self, name: str, schedule: Schedule) -> float:
        """Times that were missed count as one. Returns the next."""
        switch, run, now = f"schedule-time:{name}", Run(name=name), time.time()
        async with self.store.transaction(lock=switch):
            last = await self.store.switches.get(switch)
            if last and (due := schedule.next_after(float(last))) > now:
                return due
            await self.store.switches.set(switch, str(now))
            if last and not await self.store.jobs.any_in(run.lane):
                await self.store.jobs.add(run)
        return schedule.next_after(now)
