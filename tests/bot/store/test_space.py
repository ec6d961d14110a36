"""An SQLite store gives the disk back."""

import os
import resource
import shutil
import sqlite3
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from sqlalchemy import text
from structlog.testing import capture_logs

from bot.store import space
from bot.store.database import WAL_BYTES
from bot.store.retention import DAY, prune
from bot.store.sessions import Session
from bot.store.store import open_store
from tests.bot.harness import running_bot
from tests.released.record import CONFIG
from tests.released.test_released import STORE, raw, release  # noqa: F401 (a fixture)
from tests.support import eventually

MB = 10**6
KEPT = os.urandom(MB)


@pytest.fixture
async def store():
    """With 20 MB of uploads that have expired, and behind them one that has not."""
    Path("data").mkdir(exist_ok=True)
    async with open_store(f"sqlite:///{STORE}") as opened:
        await opened.sessions.open(Session("s", "web"))
        for number in range(10):
            await opened.files("s").save(f"old-{number}", bytes(2 * MB))
        await opened.database.write(text(f"UPDATE files SET at = {time.time() - 40 * DAY}"))
        await opened.files("s").save("kept", KEPT)
        yield opened


def size(ending=""):
    return Path(STORE + ending).stat().st_size


async def is_whole(store):
    return raw("PRAGMA integrity_check") == ["ok"] and await store.files("s").read("kept") == KEPT


@contextmanager
def no_file_beyond(most):
    """Writes fail as on a full disk."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (most, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.usefixtures("release")
async def test_the_bot_shrinks_a_store_that_a_release_made(store):
    raw("PRAGMA wal_checkpoint")
    assert (raw("PRAGMA auto_vacuum"), size() > 20 * MB) == ([0], True)
    audit = raw("SELECT detail FROM audit")
    await store.database.write(text("DELETE FROM jobs"))
    async with running_bot(CONFIG, script=[]) as bot:
        await bot.app.housekeeping.start()
        await eventually(lambda: size() < 3 * MB)
    assert await is_whole(store)
    assert raw("SELECT detail FROM audit")[: len(audit)] == audit


async def test_pruning_that_is_out_of_time_goes_on_where_it_was(store):
    await space.make_shrinkable(store.database)
    assert not await prune(store.database, 30, seconds=0)
    assert len(await store.files("s").names()) == 10
    assert await prune(store.database, 30, seconds=600)
    assert size() < 2 * MB


async def test_shrinking_waits_for_a_backup_instead_of_growing_the_log(store):
    await space.make_shrinkable(store.database)
    with closing(sqlite3.connect(STORE, isolation_level=None)) as backup:
        backup.executescript("BEGIN; SELECT count(*) FROM files")
        await store.files("s").save("large", bytes(10 * MB))
        assert not await prune(store.database, 30, seconds=600)
        assert raw("PRAGMA freelist_count")[0] > 4000
    assert await prune(store.database, 30, seconds=600)
    assert size() < 12 * MB


async def test_the_log_does_not_stay_as_large_as_the_largest_write(store):
    await store.files("s").save("large", bytes(2 * WAL_BYTES))
    assert size("-wal") > 2 * WAL_BYTES
    await store.switches.set("any", "write")
    assert size("-wal") <= WAL_BYTES


async def test_without_room_it_is_not_rebuilt_until_there_is(store, monkeypatch):
    with monkeypatch.context() as patch, capture_logs() as said:
        patch.setattr(space, "SPARE_BYTES", 2 * shutil.disk_usage(".").free)
        await space.make_shrinkable(store.database)
    assert "MB of free disk" in said[0]["error"]
    assert await prune(store.database, 30, seconds=600)
    assert size() > 20 * MB
    await space.make_shrinkable(store.database)
    assert size() < 2 * MB


@pytest.mark.parametrize("trouble", ["the disk fills", "it takes too long"])
async def test_a_rebuild_that_fails_changes_nothing_and_does_not_hold_up_the_next_start(store, monkeypatch, trouble):
    with monkeypatch.context() as patch, capture_logs() as said:
        if trouble == "it takes too long":
            patch.setattr(space, "REBUILD_SECONDS", 0)
        raw("PRAGMA wal_checkpoint(TRUNCATE)")
        with no_file_beyond(5 * MB if trouble == "the disk fills" else 1000 * MB):
            await space.make_shrinkable(store.database)
    assert "VACUUM" in said[-1]["remedy"]
    await space.make_shrinkable(store.database)
    assert raw("PRAGMA auto_vacuum") == [0]
    assert await is_whole(store)
