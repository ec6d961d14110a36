"""Ends a run early: when a person says so, or when its time is up."""

import asyncio
from collections.abc import Awaitable, Coroutine
from typing import Any, TypeVar

from engine.budget import Budget
from engine.model import ModelError

OVERTIME = 0.2  # of the limit, for the answer that a run gives once it has met it
LEAST_OVERTIME_SECONDS = 5

T = TypeVar("T")


async def unless_stopped(stop: asyncio.Event, work: Coroutine[Any, Any, T]) -> T | None:
    """The work's result, or None if `stop` was set first. Either way, the work has ended."""
    if stop.is_set():
        work.close()
        return None
    working, waiting = asyncio.create_task(work), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait([working, waiting], return_when=asyncio.FIRST_COMPLETED)
    finally:
        working.cancel()
        waiting.cancel()
        await asyncio.wait([working, waiting])
    return None if working.cancelled() else working.result()


async def within_time(budget: Budget, run: Awaitable[T]) -> T:
    """A run looks at its limit only between steps. This ends one whose model is too slow to get there."""
    limit = budget.limits.seconds
    deadline = asyncio.timeout(budget.seconds_left() + max(LEAST_OVERTIME_SECONDS, limit * OVERTIME))
    try:
        async with deadline:
            return await run
    except TimeoutError:
        if deadline.expired():
            raise ModelError(f"The model did not finish within the limit of {limit:g} s for one run.") from None
        raise
