"""Due times are by the wall clock, which replicas share. When it steps back, nothing may wait for it to catch up."""

import asyncio
import time

from sqlalchemy import update

from bot.store.database import Database
from bot.store.outage import until_stored
from bot.store.tables import jobs, outbox

LOOK_SECONDS = 1
LEAST_STEP_SECONDS = 2


async def follow_clock_steps(database: Database, lease_seconds: float) -> None:
    lead = time.time() - time.monotonic()
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        step_back = lead - (lead := time.time() - time.monotonic())
        if step_back > LEAST_STEP_SECONDS:
            await until_stored(lambda: bring_forward(database, 0, lease_seconds))
        if abs(step_back) > LEAST_STEP_SECONDS:
            database.bells.ring_all()  # naps are timed by the other clock


async def bring_forward(database: Database, seconds: float, lease_seconds: float) -> None:
    """Let nothing wait for longer than this, but for a lease. Any job may run early: it puts itself off again."""
    now, leased = time.time(), jobs.c.owner.is_not(None)
    async with database.transaction():
        for statement, latest in (
            (update(jobs).where(leased), now + lease_seconds),
            (update(jobs).where(~leased), now + seconds),
            (update(outbox), now + seconds),
        ):
            await database.write(statement.where(statement.table.c.due_at > latest).values(due_at=latest))
