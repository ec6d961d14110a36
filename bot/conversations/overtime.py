"""A run looks at its limit on time only between steps. This ends one whose model is too slow to get there."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from engine.budget import Budget
from engine.model import ModelError

OVERTIME = 0.2  # of the limit, for the answer that a run gives once it has met it
LEAST_OVERTIME_SECONDS = 5

T = TypeVar("T")


async def within_time(budget: Budget, run: Awaitable[T]) -> T:
    limit = budget.limits.seconds
    deadline = asyncio.timeout(budget.seconds_left() + max(LEAST_OVERTIME_SECONDS, limit * OVERTIME))
    try:
        async with deadline:
            return await run
    except TimeoutError:
        if deadline.expired():
            raise ModelError(f"The model did not finish within the limit of {limit:g} s for one run.") from None
        raise
