"""For how long a job waits out trouble at Slack."""

import time

from bot.slack.errors import SlackError, Unavailable
from bot.store.jobs import Job, P
from bot.store.worker import Later

RETRY_SECONDS = 1


def wait_out(error: SlackError, job: Job[P], seconds: float) -> None:
    """Put the job off, if the trouble may pass and the job is younger than `seconds`. Otherwise it has to go on."""
    age = time.time() - job.created_at
    if isinstance(error, Unavailable) and age < seconds:
        raise Later(max(RETRY_SECONDS, age / 10)) from error
