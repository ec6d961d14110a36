"""The state of the queues, read from the store for each scrape."""

import asyncio
import time

from prometheus_client import Gauge

from bot.store.database import StoreError
from bot.store.store import Store

STORE_SECONDS = 2  # well inside a scrape's 5

QUEUE_DEPTH = Gauge("pulseagent_queue_depth", "Jobs that are due and not yet taken.", ["kind"])
QUEUE_AGE = Gauge("pulseagent_queue_age_seconds", "How long the oldest of them has waited.", ["kind"])
OUTBOX_BACKLOG = Gauge("pulseagent_outbox_backlog", "Messages that Slack does not show yet.")
TASKS = Gauge("pulseagent_tasks", "Tasks on the event loop.")
STORE_UP = Gauge("pulseagent_store_up", "Whether the store answered during this scrape.")

_kinds_seen: set[str] = set()
_readings: dict[Store, asyncio.Task[bool]] = {}


async def refresh(store: Store) -> None:
    """Read the gauges from the store. If it fails or is slow they become unknown, and the scrape goes on."""
    TASKS.set(len(asyncio.all_tasks()))
    if store not in _readings:  # scrapes share one reading, so that they never use up the store's connections
        _readings[store] = asyncio.create_task(_read(store))
        _readings[store].add_done_callback(lambda _: _readings.pop(store))
    done, _ = await asyncio.wait([_readings[store]], timeout=STORE_SECONDS)
    STORE_UP.set(answered := any(reading.result() for reading in done))
    if not answered:
        QUEUE_DEPTH.clear()
        QUEUE_AGE.clear()
        OUTBOX_BACKLOG.set(float("nan"))


async def _read(store: Store) -> bool:
    try:
        waiting, unsent = {each.kind: each for each in await store.jobs.backlog()}, await store.outbox.backlog()
    except StoreError:
        return False
    _kinds_seen.update(waiting)
    for kind in _kinds_seen:
        backlog = waiting.get(kind)
        QUEUE_DEPTH.labels(kind).set(backlog.jobs if backlog else 0)
        QUEUE_AGE.labels(kind).set(max(0, time.time() - backlog.oldest_due_at) if backlog else 0)
    OUTBOX_BACKLOG.set(unsent)
    return True
