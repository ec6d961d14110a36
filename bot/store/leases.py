"""Keeps this process's leases alive, and ends the work whose lease it has lost."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import structlog

from bot.store.database import StoreError
from bot.store.jobs import Hold, Job, Jobs
from bot.store.presence import Presence

BEAT_SECONDS = 1  # also how long a `stop` takes to arrive

log = structlog.get_logger()


class LeaseLost(Exception):
    """Another process may now be doing this work, so this one has stopped."""


class Leases:
    def __init__(self, jobs: Jobs, presence: Presence | None) -> None:
        self._jobs = jobs
        self._presence = presence
        self._kept: dict[int, tuple[Job[Any], asyncio.Timeout]] = {}
        self._heart: asyncio.Task[None] | None = None

    async def open(self) -> None:
        if self._presence:
            await self._presence.arrive()
        await self._end_those_of_the_dead()
        self._heart = asyncio.create_task(self._beat())

    @asynccontextmanager
    async def keep(self, job: Job[Any], *, to_the_end: bool = False) -> AsyncIterator[None]:
        """Unless it must run `to_the_end`, the body is cancelled when the lease runs out. Renewals put that off."""
        expiry = asyncio.timeout(None if to_the_end else self._jobs.lease_seconds)
        try:
            async with expiry:
                self._kept[job.id] = job, expiry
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
        while not (job := await self._jobs.take_lane(lane, session_id)):  # noqa: ASYNC110 (it may be another process's)
            await asyncio.sleep(BEAT_SECONDS / 2)
        try:
            async with self.keep(job, to_the_end=to_the_end):
                yield job
        finally:
            with suppress(StoreError):  # then the lease runs out by itself
                await self._jobs.finish(job)

    async def close(self) -> None:
        if self._heart:
            self._heart.cancel()
            await asyncio.wait([self._heart])
        if self._presence:
            await self._presence.leave()

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(min(BEAT_SECONDS, self._jobs.lease_seconds / 5))
            await self._renew()
            await self._end_those_of_the_dead()

    async def _renew(self) -> None:
        ends_at = asyncio.get_running_loop().time() + self._jobs.lease_seconds
        try:
            renewed = await self._jobs.renew(list(self._kept)) if self._kept else {}
        except StoreError as error:
            log.warning("leases_not_renewed", error=str(error))
            return
        for job_id in renewed.keys() & self._kept.keys():
            job, expiry = self._kept[job_id]
            if expiry.when() is not None and not expiry.expired():
                expiry.reschedule(ends_at)
            if renewed[job_id]:
                job.stop.set()

    async def _end_those_of_the_dead(self) -> None:
        if self._presence:
            with suppress(StoreError):  # then they run out by themselves
                await self._presence.bury_the_dead(self._jobs.end_leases_of)
