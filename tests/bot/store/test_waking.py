"""Work begins because it was stored. The safety look is put off here, so that it cannot hide a lost ring."""

import asyncio
import time

import asyncpg
import pytest
import time_machine
from sqlalchemy import Engine, event, text

from bot.store import bells, relay
from bot.store.store import open_store
from bot.store.worker import Handler, Later
from tests.bot.store.test_store import Work, working
from tests.support import eventually

on_postgresql = pytest.mark.parametrize("url", ["postgresql"], indirect=True)


@pytest.fixture(autouse=True)
def no_safety_look(monkeypatch):
    monkeypatch.setattr(bells, "LONGEST_NAP_SECONDS", 600)
    monkeypatch.setattr("bot.store.leases.LONGEST_NAP_SECONDS", 600)
    monkeypatch.setattr(relay, "RECONNECT_SECONDS", 0.3)


@pytest.fixture
async def done(store):
    """The numbers of the jobs that a worker, by now asleep, goes on to do."""
    numbers = []

    async def work(job):
        numbers.append(job.payload.number)

    async with working(store, Handler(Work, work)):
        await asyncio.sleep(relay.GLANCE_SECONDS * 1.5)
        yield numbers


async def test_an_idle_worker_asks_nothing_and_wakes_when_a_job_falls_due(store, done):
    asked = []

    def note(connection, statement, *more):
        asked.append(statement)

    event.listen(Engine, "before_execute", note)
    await asyncio.sleep(1)
    event.remove(Engine, "before_execute", note)
    assert len(asked) <= 1  # on a slow machine, its first look may be late
    await store.jobs.add(Work(number=1), delay=1)
    await eventually(lambda: done == [1])


async def test_a_job_from_a_process_that_ends_at_once_is_noticed(url, done):
    async with open_store(url) as command:
        await command.jobs.add(Work(number=1))
    await eventually(lambda: done == [1])


async def test_a_job_that_one_process_hands_back_is_taken_by_another(store, url):
    seen = []

    async def work(job):
        seen.append(job.attempts)

    async with open_store(url, lease_seconds=600) as leaving:
        await leaving.jobs.add(Work())
        (job,) = await leaving.jobs.take(Work, 1)
        async with working(store, Handler(Work, work)):
            await asyncio.sleep(0.2)
            await leaving.jobs.put_back(job, 0)
            await eventually(lambda: seen == [2])


async def test_a_lane_and_a_stop_pass_between_processes(store, url):
    async def wait_and_be_stopped():
        async with store.leases.hold("s", "s") as job:
            holds.set()
            await job.stop.wait()

    holds = asyncio.Event()
    async with open_store(url, lease_seconds=600) as other:
        async with other.leases.hold("s"):
            waiting = asyncio.create_task(wait_and_be_stopped())
            await asyncio.sleep(0.3)
            assert not holds.is_set()
        await eventually(holds.is_set)
        await other.jobs.stop("s")
        await eventually(waiting.done)


async def test_a_clock_that_jumps_ahead_ends_a_nap(store):
    runs = []

    async def work(job):
        runs.append(job)
        raise Later(3600)

    await store.jobs.add(Work())
    async with working(store, Handler(Work, work)):
        await eventually(lambda: runs)
        await asyncio.sleep(relay.GLANCE_SECONDS * 1.5)
        with time_machine.travel(time.time() + 3601):
            await eventually(lambda: len(runs) == 2)


@on_postgresql
async def test_nothing_is_missed_while_the_connection_that_listens_is_away_or_afterwards(url, done):
    admin = await asyncpg.connect(url)
    ours = "datname = current_database() AND query LIKE 'NOTIFY%'"
    assert await admin.fetchval(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {ours}")
    await admin.close()
    async with open_store(url) as other:
        await other.jobs.add(Work(number=1))
        await eventually(lambda: done == [1])
        await asyncio.sleep(0.5)
        await other.jobs.add(Work(number=2))
        await eventually(lambda: done == [1, 2])


@on_postgresql
async def test_a_job_that_nobody_announces_is_found_by_the_safety_look(store, done, monkeypatch):
    monkeypatch.setattr(bells, "LONGEST_NAP_SECONDS", 0.5)
    await store.jobs.add(Work(number=1), delay=600)
    await asyncio.sleep(0.2)
    await store.database.write(text("UPDATE jobs SET due_at = 0"))
    await eventually(lambda: done == [1])
