"""A job is given up once it has been cut off too often, but only the cut-offs since its last stored step count."""

from contextvars import ContextVar

from sqlalchemy import update

from bot.store.database import Database
from bot.store.tables import jobs

# The job that this task works for, if it has been begun before.
resumed_job: ContextVar[int | None] = ContextVar("resumed_job", default=None)


async def note_headway(database: Database) -> None:
    """Call it in the transaction that stores a step."""
    if job_id := resumed_job.get():
        await database.write(update(jobs).filter_by(id=job_id).values(attempts=1), announce="jobs")
