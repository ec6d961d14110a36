"""A recording as it is stored. A worker process imports this, so it knows nothing of the store."""

import gzip

from bot.triage.replay.recording import Recording
from bot.triage.replay.redaction import redacted
from bot.triage.replay.writing import written


def packed(recording: Recording) -> bytes:
    """Raises `TooLarge`."""
    return gzip.compress(written(redacted(recording)), compresslevel=6)


def points_in(recording: Recording) -> int:
    """Series are nearly all of a large one."""
    return sum(len(reading.points) for reading in recording.observations.readings)
