"""Puts a job off while Slack is in trouble."""

import time
from itertools import accumulate, count

from bot.slack.errors import Unavailable
from bot.store.jobs import Job, P
from bot.store.worker import Later
from engine.backoff import Backoff


def retry_if_temporary(error: Exception, job: Job[P], backoff: Backoff) -> None:
    """Returns if the error will not pass or the job has waited long enough, and the job then has to go on."""
    age = time.time() - job.created_at
    if isinstance(error, Unavailable) and not backoff.is_spent(0, age):
        # A job that is put off keeps no count, so its age says how many pauses it has had.
        failures = next(n for n, waited in enumerate(accumulate(map(backoff.pause, count(1))), 1) if waited > age)
        raise Later(backoff.pause(failures)) from error
