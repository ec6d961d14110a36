"""Every test here runs on SQLite and on a real PostgreSQL."""

import asyncio
import random
import sys
import time
from contextlib import asynccontextmanager

import asyncpg
import pytest
import time_machine
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from bot.store import worker as worker_module
from bot.store.database import StoreError
from bot.store.files import MAX_FILES, TooManyFiles
from bot.store.jobs import SUSPECT_AFTER, Payload
from bot.store.leases import LeaseLost
from bot.store.retention import prune
from bot.store.sessions import Session
from bot.store.store import open_store
from bot.store.tables import metadata
from bot.store.transcripts import MAX_WAITING, InboxFull
from bot.store.worker import MAX_ATTEMPTS, Handler, Later, Worker
from bot.text.cards import Card, Priority
from engine.backoff import Backoff
from engine.context import Summary
from engine.evidence import Evidence
from engine.messages import Image, Message, ProviderState, ToolCall
from tests.support import ROOT, eventually, running


class Work(Payload):
    kind = "work"
    place: str | None = None
    number: float = 0

    @property
    def lane(self):
        return self.place


class Twin(Payload):
    kind = "twin"


@asynccontextmanager
async def working(store, *handlers, drain=5):
    stopping = asyncio.Event()
    task = asyncio.create_task(Worker(store.jobs, store.leases, handlers).run(stopping, drain))
    try:
        yield
    finally:
        stopping.set()
        await task


async def test_the_migrations_make_exactly_the_tables_that_the_code_uses(store):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection, opts={"compare_type": False}), metadata)

    async with store.transaction() as connection:
        assert await connection.run_sync(differences) == []


async def test_a_store_from_a_newer_release_is_refused(store, url):
    await store.database.write(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StoreError, match="newer PulseAgent"):
        await open_store(url).__aenter__()


async def test_replicas_that_start_together_migrate_once(url):
    async def start(name):
        async with open_store(url) as replica:
            return await replica.jobs.first_time("same")

    assert sorted(await asyncio.gather(start("a"), start("b"))) == [False, True]


async def test_a_transaction_is_all_or_nothing(store):
    async def write_and_fail():
        async with store.transaction():
            await store.jobs.add(Work(), once="key")
            await store.outbox.put("s", "card", Card("Hello"))
            raise RuntimeError

    with pytest.raises(RuntimeError):
        await write_and_fail()
    assert await store.outbox.of_session("s") == []
    assert await store.jobs.add(Work(), once="key")
    assert not await store.jobs.add(Work(), once="key")


async def test_a_transcript_keeps_every_field_and_any_text(store):
    messages = [
        Message("user", "空\0字节", images=(Image("image/png", "aGk="),)),
        Message("assistant", calls=(ToolCall("a", "ping", "{"),), state=ProviderState("kimi", {"reasoning": [1]})),
        Message("tool", "up", call_id="a", evidence_id="E1"),
    ]
    transcript = store.transcript("s")
    for message in messages:
        await transcript.append(message)
    await transcript.save_summary(Summary("first", 1))
    await transcript.save_summary(Summary("second", 2))
    assert await transcript.load() == messages
    assert await transcript.load_summary() == Summary("second", 2)
    assert await store.transcript("s", "triage-1").load() == []

    await transcript.forget()
    assert (await transcript.load(), await transcript.load_summary()) == ([], None)
    assert len(await transcript.entries()) == 3


async def test_background_waits_for_a_question_and_makes_room_for_it(store):
    transcript = store.transcript("s")
    for number in range(MAX_WAITING):
        await transcript.add_waiting(Message("user", f"note {number}"))
    assert await transcript.admit_waiting() == []
    await transcript.add_waiting(Message("user", "why?"), author="Ada")
    admitted = await transcript.admit_waiting()
    assert (admitted[0].text, admitted[-1].text) == ("note 1", "why?")
    assert await transcript.load() == admitted

    for _ in range(MAX_WAITING):
        await transcript.add_waiting(Message("user", "hello?"), author="Ada")
    with pytest.raises(InboxFull):
        await transcript.add_waiting(Message("user", "hello?"), author="Ada")
    await transcript.add_waiting(Message("user", "a note with no room"))
    assert {message.text for message in await transcript.admit_waiting()} == {"hello?"}


async def test_evidence_is_numbered_within_its_session(store):
    await store.sessions.open(Session("other", "web"))
    added = await asyncio.gather(*(store.evidence("s").add(Evidence("", "ping", "db", "ok", "up")) for _ in range(20)))
    assert {each.id for each in added} == {f"E{number}" for number in range(1, 21)}
    assert (await store.evidence("s").get("E7")).text == "up"
    assert await store.evidence("other").get("E7") is None
    assert await store.evidence("s").get("E99999999999999999999") is None


async def test_an_upload_never_replaces_another(store):
    files = store.files("s")
    names = [
        await files.save(name, content) for name, content in [("../a.log", b"1"), ("a.log", b"2"), ("a.log", b"1")]
    ]
    assert names == ["a.log", "a (2).log", "a.log"]
    assert await files.read("a (2).log") == b"2"
    for number in range(MAX_FILES - 2):
        await files.save(str(number), b"")
    with pytest.raises(TooManyFiles):
        await files.save("one more", b"")


async def test_the_outbox_holds_only_the_newest_version_of_a_card(store):
    await store.outbox.put("s", "answer", Card("Think"), Priority.PROGRESS)
    await store.outbox.put("s", "head", Card("Firing"), Priority.HEAD)
    await store.sessions.update("s", thread="1.0")
    draft, head = await store.outbox.sendable()
    await store.outbox.put("s", "answer", Card("Done"))
    for post in (head, draft):
        await store.outbox.mark_sent(post)
    await store.outbox.put("s", "head", Card("Firing"), Priority.HEAD)
    assert [post.card.markdown for post in await store.outbox.sendable()] == ["Done"]


async def test_cards_of_a_session_outside_slack_are_never_due(store):
    await store.sessions.open(Session("page", "web"))
    await store.outbox.put("page", "card", Card("Hello"))
    assert await store.outbox.sendable() == []


async def test_two_replicas_do_each_job_once_and_each_lane_in_order(store, url):
    done, busy = [], set()

    async def work(job):
        lane = int(job.payload.place)
        assert lane not in busy
        busy.add(lane)
        await asyncio.sleep(0.005)
        busy.remove(lane)
        done.append((lane, job.payload.number))

    async with open_store(url) as other, working(store, Handler(Work, work, 4)), working(other, Handler(Work, work, 4)):
        for number in range(60):
            await (store, other)[number % 2].jobs.add(Work(place=f"{number % 5}", number=number))
        await eventually(lambda: len(done) >= 60)
    assert sorted(done, key=lambda each: each[0]) == sorted((number % 5, number) for number in range(60))


async def test_a_dead_workers_job_is_taken_up_again_with_its_progress(store, url):
    seen = []

    async def work(job):
        seen.append((job.payload.number, job.attempts))

    async with open_store(url, lease_seconds=0.5) as doomed:
        await doomed.jobs.add(Work(place="lane", number=1))
        await doomed.jobs.add(Work(place="lane", number=2))
        (job,) = await doomed.jobs.take(Work, 5)
        job.payload.number = 10
        await doomed.jobs.save(job)
    async with working(store, Handler(Work, work, 5)):
        await eventually(lambda: len(seen) == 2)
    assert seen == [(10, 2), (2, 1)]


async def test_work_ends_when_its_lease_cannot_be_renewed(url):
    async def hold_and_lose(store):
        async with store.leases.hold("lane"):
            await asyncio.sleep(3)  # longer than the lease, which is being renewed
            assert await store.jobs.take_lane("lane", None) is None
            await store.database.write(text("UPDATE jobs SET owner = 'another replica'"))
            await asyncio.sleep(30)

    async with open_store(url, lease_seconds=2) as store:
        with pytest.raises(LeaseLost):
            await hold_and_lose(store)
        assert await store.database.value(text("SELECT owner FROM jobs")) == "another replica"


async def test_stop_reaches_a_job_in_another_replica(store, url):
    async with open_store(url) as other, store.leases.hold("s", "s") as job:
        assert await other.jobs.stop("s")
        await asyncio.wait_for(job.stop.wait(), 10)
    assert not await store.jobs.stop("s")


async def test_a_job_that_keeps_failing_is_given_up_aloud(store, monkeypatch):
    monkeypatch.setattr(worker_module, "AFTER_FAILURE", Backoff(0.1, attempts=2))
    steps, told = iter([Later(0), StoreError("away"), KeyError("once"), KeyError("twice")]), []

    async def work(job):
        raise next(steps)

    async def give_up(job, why):
        told.append(why)

    await store.jobs.add(Work(place="lane"))
    async with working(store, Handler(Work, work, give_up=give_up)):
        await eventually(lambda: told)
    assert told == ["KeyError: 'twice'"]
    assert not await store.jobs.any_in("lane")


@pytest.mark.parametrize(("step", "attempts"), [("message", 2), ("payload", 2), ("none", MAX_ATTEMPTS + 1)])
async def test_only_the_cut_offs_since_its_last_stored_step_count_against_a_job(store, step, attempts):
    stepped = asyncio.Event()

    async def work(job):
        job.payload.number += step == "payload"
        await store.jobs.save(job)
        if step == "message":
            await asyncio.create_task(store.transcript("s", "triage-1").append(Message("assistant", "Looking.")))
        stepped.set()
        await asyncio.Event().wait()

    await store.jobs.add(Work())
    await store.database.write(text(f"UPDATE jobs SET attempts = {MAX_ATTEMPTS - 1}"))
    async with working(store, Handler(Work, work), drain=0):
        await stepped.wait()
    assert [job.attempts for job in await store.jobs.take(Work, 1)] == [attempts]


async def test_jobs_that_keep_being_cut_off_take_turns_until_each_has_got_further(store):
    begun, may_step = [], asyncio.Event()

    async def work(job):
        begun.append(job.payload.number)
        await may_step.wait()
        job.payload.number += 10
        await store.jobs.save(job)
        await asyncio.Event().wait()

    await store.jobs.add(Work(number=1), Work(number=2))
    await store.database.write(text(f"UPDATE jobs SET attempts = {SUSPECT_AFTER}"))
    await store.jobs.add(Work(number=3))
    async with working(store, Handler(Work, work, 5), drain=0):
        await eventually(lambda: len(begun) >= 2)
        assert sorted(begun) == [1, 3]
        may_step.set()
        await eventually(lambda: 2 in begun)


async def test_on_the_way_out_short_jobs_finish_and_long_ones_go_back(store):
    started, finished = [], []

    async def work(job):
        started.append(job)
        await asyncio.sleep(job.payload.number)
        finished.append(job.payload)

    for seconds in (0.3, 60):
        await store.jobs.add(Work(number=seconds))
    async with working(store, Handler(Work, work, 2), drain=2):
        await eventually(lambda: len(started) == 2)
    assert finished == [Work(number=0.3)]
    assert [job.payload for job in await store.jobs.take(Work, 5)] == [Work(number=60)]


async def test_retention_deletes_only_what_is_old(store):
    for _ in range(250):
        await store.evidence("s").add(Evidence("", "ping", "db", "ok", "up"))
    await store.files("s").save("old.log", b"")
    for table in ("evidence", "files"):
        await store.database.write(text(f"UPDATE {table} SET at = {time.time() - 3 * 86_400}"))
    await store.evidence("s").add(Evidence("", "ping", "db", "ok", "up"))
    await prune(store.database, days=2)
    assert [each.id for each in await store.evidence("s").all()] == ["E251"]
    assert await store.files("s").names() == []


async def test_on_sqlite_a_killed_process_loses_its_jobs_at_once_and_a_living_one_keeps_them(tmp_path):
    url = f"sqlite:///{tmp_path / 'store.db'}"
    takes_and_waits = f"""
import asyncio
from bot.store.jobs import Payload
from bot.store.store import open_store

class Work(Payload):
    kind = "work"

async def main():
    async with open_store({url!r}, lease_seconds=600) as store:
        await store.jobs.take(Work, 1)
        await asyncio.sleep(600)

asyncio.run(main())
"""
    async with open_store(url) as store:
        await store.jobs.add(Work())
        with running([sys.executable, "-c", takes_and_waits], tmp_path / "log", cwd=ROOT) as owner:
            await eventually(lambda: store.database.value(text("SELECT owner FROM jobs")), 90)
            async with open_store(url) as newcomer:
                assert await newcomer.jobs.take(Work, 1) == []
            owner.kill()
            await eventually(lambda: store.jobs.take(Work, 1))
    assert list((tmp_path / "store.db-owners").iterdir()) == []


async def test_a_job_that_runs_to_the_end_outlives_its_lease_and_is_not_begun_again_beside_itself(url):
    steps = []

    async def work(job):
        steps.append("began")
        await store.database.write(text("UPDATE jobs SET owner = 'nobody', due_at = 0"))
        await asyncio.sleep(1.5)
        steps.append("ended")
        await store.database.write(text("DELETE FROM jobs"))

    async with open_store(url, lease_seconds=0.5) as store, working(store, Handler(Work, work, 2, to_the_end=True)):
        await store.jobs.add(Work())
        await eventually(lambda: len(steps) > 1)
    assert steps == ["began", "ended"]


async def test_a_job_that_is_put_off_keeps_its_lane(store):
    async def work(job):
        raise Later(600)

    await store.jobs.add(Work(place="lane"))
    async with working(store, Handler(Work, work)):
        await eventually(lambda: store.database.value(text(f"SELECT id FROM jobs WHERE due_at > {time.time() + 60}")))
    assert await store.jobs.take_lane("lane", None) is None


async def test_work_that_is_cancelled_at_any_moment_leaves_the_store_whole_and_unlocked(store):
    async def write_pairs():
        while True:
            async with store.transaction(lock="pairs"):
                await store.jobs.add(Work())
                await store.jobs.add(Twin())
            await store.outbox.sendable()

    chance = random.Random(1)
    for _ in range(60):
        writing = asyncio.create_task(write_pairs())
        await asyncio.sleep(chance.uniform(0, 0.03))
        writing.cancel()
        with pytest.raises(asyncio.CancelledError):
            await writing
    async with store.transaction(lock="pairs"):
        await store.jobs.add(Work())
        counts = {each.kind: each.jobs for each in await store.jobs.backlog()}
    assert counts["work"] == counts.get("twin", 0) + 1


async def test_whatever_postgresql_refuses_with_is_a_store_error_that_passes(postgres_server):
    admin = await asyncpg.connect(f"{postgres_server}/postgres")
    await admin.execute("CREATE DATABASE moody")
    moods = {
        "ALLOW_CONNECTIONS false": "ALLOW_CONNECTIONS true",
        "SET default_transaction_read_only = on": "RESET ALL",  # as the old primary is after a failover
    }
    async with open_store(f"{postgres_server}/moody") as store:
        for trouble, cure in moods.items():
            await admin.execute(f"ALTER DATABASE moody {trouble}")
            await admin.execute("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = 'moody'")
            with pytest.raises(StoreError):
                await store.jobs.add(Work())
            await admin.execute(f"ALTER DATABASE moody {cure}")
            assert await store.jobs.add(Work())
    await admin.close()


async def test_nothing_waits_for_a_clock_that_has_stepped_back(store):
    await store.jobs.add(Work(), delay=10)
    await store.outbox.put("s", "card", Card("Hello"))
    async with store.leases.hold("lane"):
        with time_machine.travel(time.time() - 3600):
            assert await store.outbox.sendable() == []
            await eventually(store.outbox.sendable)
            assert (await store.jobs.outlook()).kinds_due == {"work"}  # and not the lease
