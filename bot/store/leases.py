"""Keeps this process's leases alive, and ends the work whose lease it has lost."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import structlog

from bot.store.bells import LONGEST_NAP_SECONDS
from bot.store.database import StoreError
from bot.store.jobs import Hold, Job, Jobs
from bot.store.presence import Presence

BEAT_SECONDS = 5  # a third of a lease
RETRY_SECONDS = 1
MIN_GAP_SECONDS = 0.25  # between two tries for a lane, however busy the queue is

log = structlog.get_logger()


class LeaseLost(Exception):
    """Another process may now be doing this work, so this one has stopped."""


class Leases:
    def __init__(self, jobs: Jobs, presence: Presence | None) -> None:
        self._jobs = jobs
        self._presence = presence
        self._kept: dict[int, tuple[Job[Any], asyncio.Timeout]] = {}
        self._tasks: list[asyncio.Task[None]] = []

    async def open(self) -> None:
        if self._presence:
            await self._presence.arrive()
        await self._end_those_of_the_dead()
        self._tasks = [asyncio.create_task(self._beat()), asyncio.create_task(self._pass_on_stops())]

    @asynccontextmanager
    async def keep(self, job: Job[Any], *, to_the_end: bool = False) -> AsyncIterator[None]:
        """Unless it must run `to_the_end`, the body is cancelled when the lease runs out. Renewals put that off."""
        expiry = asyncio.timeout(None if to_the_end else self._jobs.lease_seconds)
        try:
            async with expiry:
                self._kept[job.id] = job, expiry
                if job.session_id:  # it may have been asked to stop since it was taken
                    self._jobs.stop_bell.ring()
                yield
        except TimeoutError:
            if expiry.expired():
                raise LeaseLost(f"the lease on the {job.shape.kind} job ran out") from None
            raise
        finally:
            del self._kept[job.id]

    @asynccontextmanager
    async def hold(
        self, lane: str, session_id: str | None = None, *, to_the_end: bool = False
    ) -> AsyncIterator[Job[Hold]]:
        """Wait for a lane, and keep it for work that runs here and now instead of through the queue."""
        job = await self._wait_for(lane, session_id)
        try:
            async with self.keep(job, to_the_end=to_the_end):
                yield job
        finally:
            with suppress(StoreError):  # then the lease runs out by itself
                await self._jobs.finish(job)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if self._presence:
            await self._presence.leave()

    async def _wait_for(self, lane: str, session_id: str | None) -> Job[Hold]:
        while True:
            nap, seconds_held = self._jobs.bell.listen(), await self._jobs.held_until(lane) - time.time()
            if seconds_held <= 0 and (job := await self._jobs.take_lane(lane, session_id)):
                return job
            await asyncio.sleep(MIN_GAP_SECONDS)
            await nap(seconds_held - MIN_GAP_SECONDS)

    async def _pass_on_stops(self) -> None:
        while True:
            nap = self._jobs.stop_bell.listen()
            if stoppable := {job.id: job for job, _ in self._kept.values() if job.session_id}:
                with suppress(StoreError):  # the renewals say so
                    for job_id in await self._jobs.asked_to_stop(list(stoppable)):
                        stoppable[job_id].stop.set()
            await nap(LONGEST_NAP_SECONDS)

    async def _beat(self) -> None:
        pause = beat = min(BEAT_SECONDS, self._jobs.lease_seconds / 3)
        while True:
            await asyncio.sleep(pause)
            try:
                await self._renew()
                pause = beat
            except StoreError as error:
                log.warning("leases_not_renewed", error=str(error))
                pause = min(RETRY_SECONDS, beat)
            await self._end_those_of_the_dead()

    async def _renew(self) -> None:
        ends_at = asyncio.get_running_loop().time() + self._jobs.lease_seconds
        renewed = await self._jobs.renew(list(self._kept)) if self._kept else set()
        for job_id in renewed & self._kept.keys():
            _, expiry = self._kept[job_id]
            if expiry.when() is not None and not expiry.expired():
                expiry.reschedule(ends_at)

    async def _end_those_of_the_dead(self) -> None:
        if self._presence:
            with suppress(StoreError):  # then they run out by themselves
                await self._presence.bury_the_dead(self._jobs.end_leases_of)
