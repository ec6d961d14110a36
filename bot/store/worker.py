"""Takes jobs from the queue and runs them."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic

import structlog

from bot.store.database import StoreError
from bot.store.headway import resumed_job
from bot.store.jobs import Hold, Job, Jobs, P
from bot.store.leases import LeaseLost, Leases
from engine.backoff import Backoff

AFTER_FAILURE = Backoff(1, attempts=4)
MAX_ATTEMPTS = 30  # a job that kills its process every time must not do so for ever

log = structlog.get_logger()


class Later(Exception):
    """Raised by a job that has nothing to do yet. It keeps its lane, and runs again after `seconds`."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


async def _nothing(*anything: object) -> None:
    pass


@dataclass(frozen=True)
class Handler(Generic[P]):
    """`run` may be cut off at any point and run again, so it must find out what is already done."""

    shape: type[P]
    run: Callable[[Job[P]], Awaitable[None]]
    slots: int = 1  # each kind has its own, so that people's questions never queue behind a storm
    give_up: Callable[[Job[P], str], Awaitable[None]] | None = None  # tells whoever is waiting
    to_the_end: bool = False  # it goes on when its lease is lost, so it must bear a second run beside it


class Worker:
    def __init__(self, jobs: Jobs, leases: Leases, handlers: Iterable[Handler[Any]]) -> None:
        self._jobs = jobs
        self._leases = leases
        # Taking a dead process's hold frees its lane.
        self._handlers = {each.shape.kind: each for each in (Handler(Hold, _nothing), *handlers)}
        self._running: dict[str, dict[asyncio.Task[None], int]] = defaultdict(dict)  # each with its job's id

    async def run(self, stopping: asyncio.Event, drain_seconds: float) -> None:
        """Work until told to stop. Jobs then get some time to finish, and the rest go back to the queue."""
        told_to_stop = asyncio.create_task(stopping.wait())
        told_to_stop.add_done_callback(self._jobs.bell.ring)
        try:
            while not stopping.is_set():
                nap = self._jobs.bell.listen()
                try:
                    outlook = await self._jobs.outlook()
                    await self._start_jobs(outlook.kinds_due)
                    await nap(outlook.next_due_at - time.time())
                except StoreError as error:
                    log.warning("queue_unavailable", error=str(error))
                    await asyncio.sleep(1)
            if tasks := self._tasks():
                await asyncio.wait(tasks, timeout=drain_seconds)
        finally:
            told_to_stop.cancel()
            for task in (tasks := self._tasks()):
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _start_jobs(self, kinds: set[str]) -> None:
        for kind in kinds & self._handlers.keys():
            running, handler = self._running[kind], self._handlers[kind]
            if (free := handler.slots - len(running)) > 0:
                # After an outage of the store, a job can be due while its last attempt is still here.
                for job in await self._jobs.take(handler.shape, free, but=list(running.values())):
                    task = asyncio.create_task(self._attempt(job, handler), name=f"{kind}-{job.id}")
                    running[task] = job.id
                    task.add_done_callback(running.pop)
                    task.add_done_callback(self._jobs.bell.ring)

    async def _attempt(self, job: Job[P], handler: Handler[P]) -> None:
        resumed_job.set(job.id if job.attempts > 1 else None)
        try:
            async with self._leases.keep(job, to_the_end=handler.to_the_end):
                await self._settle(job, handler)
        except asyncio.CancelledError:
            with suppress(StoreError):
                await self._jobs.put_back(job, 0)
            raise
        except (LeaseLost, StoreError) as error:
            log.warning("job_interrupted", kind=job.shape.kind, job=job.id, error=str(error))  # it falls due again

    async def _settle(self, job: Job[P], handler: Handler[P]) -> None:
        try:
            if job.attempts > MAX_ATTEMPTS:
                raise RuntimeError(f"it was interrupted {MAX_ATTEMPTS} times")
            await handler.run(job)
        except Later as later:
            await self._jobs.put_back(job, later.seconds, attempts=0, keep_lane=True)
        except Exception as error:
            if _is_store_trouble(error):  # no fault of the job's, so it is never given up for it
                log.warning("job_waits_for_store", kind=job.shape.kind, job=job.id, error=str(error))
                await self._jobs.put_back(job, 2, attempts=job.attempts - 1)
            else:
                log.exception("job_failed", kind=job.shape.kind, job=job.id, attempt=job.attempts)
                await self._retry_or_give_up(job, handler, error)
        else:
            await self._jobs.finish(job)

    async def _retry_or_give_up(self, job: Job[P], handler: Handler[P], error: Exception) -> None:
        if not AFTER_FAILURE.is_spent(job.attempts):
            await self._jobs.put_back(job, AFTER_FAILURE.pause(job.attempts), attempts=job.attempts)
        else:
            try:
                await (handler.give_up or _nothing)(job, f"{type(error).__name__}: {error}")
            except StoreError:
                raise  # the job stays, so that they are told once the store is back
            except Exception:
                log.exception("job_given_up_in_silence", kind=job.shape.kind, job=job.id)
            await self._jobs.finish(job)

    def _tasks(self) -> set[asyncio.Task[None]]:
        return set().union(*self._running.values())


def _is_store_trouble(error: Exception) -> bool:
    return isinstance(error, StoreError) or (isinstance(error, ExceptionGroup) and bool(error.subgroup(StoreError)))
