"""Stores each round's observations once its report is out, one round at a time."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import structlog

from bot.store.database import StoreError
from bot.store.observations import MAX_ROUND_BYTES, Place, Rounds
from bot.triage.replay.packing import packed, points_in
from bot.triage.replay.recording import Recording
from bot.triage.replay.replaying import plugins_among
from bot.triage.replay.writing import TooLarge
from tools import workers
from tools.diagnosis.inspect.inspector import Inspector
from tools.diagnosis.observations import Observations

MAX_WAITING = 32
REPORT_FIRST_SECONDS = 1  # so that it takes no time from the sending of the report
CLOSING_SECONDS = 5
POINTS_WORTH_A_WORKER = 25_000  # fewer take under 40 ms, a tenth of what a worker's imports do

log = structlog.get_logger()


class Keeper:
    def __init__(self, rounds: Rounds) -> None:
        self._rounds = rounds
        self._tasks: set[asyncio.Task[None]] = set()
        self._turn, self._closing = asyncio.Lock(), asyncio.Event()

    async def keep(self, incident_id: int, turn: int, recording: Recording) -> None:
        """In the transaction that stores the report. It only takes the place, which is filled after the commit."""
        has_room = len(self._tasks) < MAX_WAITING
        place = await self._rounds.reserve(incident_id, turn, "waiting" if has_room else "busy")
        if has_room:
            self._rounds.database.after_commit(lambda: self._begin(place, recording))

    async def close(self) -> None:
        self._closing.set()
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*self._tasks), CLOSING_SECONDS)

    def _begin(self, place: Place, recording: Recording) -> None:
        self._tasks.add(task := asyncio.create_task(self._fill(place, recording), name="observations"))
        task.add_done_callback(self._tasks.discard)

    async def _fill(self, place: Place, recording: Recording) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._closing.wait(), REPORT_FIRST_SECONDS)
        try:
            async with self._turn:
                await self._rounds.fill(place, await _packed_aside(recording))
        except TooLarge:
            with suppress(StoreError):
                await self._rounds.give_up(place, "too large")
        except Exception:
            log.exception("observations_not_kept", incident=place.incident_id)
            with suppress(StoreError):
                await self._rounds.give_up(place, "failed")


async def _packed_aside(recording: Recording) -> bytes:
    """Raises `TooLarge`."""
    is_small = points_in(recording) < POINTS_WORTH_A_WORKER
    content = await (asyncio.to_thread(packed, recording) if is_small else workers.run(packed, recording))
    if len(content) > MAX_ROUND_BYTES:
        raise TooLarge
    return content


def plugins_at_work(inspectors: Sequence[Inspector], seen: Observations) -> list[str]:
    """The names of plugins' inspectors that had series to look at."""
    read = {reading.need for reading in seen.readings}
    return [
        each.name
        for each in plugins_among(inspectors)
        if not callable(each.needs) and any(need.name in read for need in each.needs)
    ]
