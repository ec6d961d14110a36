import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.store.changes import Changes
from bot.store.database import Database
from engine.scratch import scratch_context
from tools.change import Change
from tools.window import Window


async def test_a_posted_change_takes_the_version_before_from_the_last_that_had_one(store):
    now = datetime.now(UTC)
    posted = [
        Change("cart", "Deployed", now - timedelta(days=9), after="a"),
        Change("cart", "Turned a flag on", now - timedelta(days=2)),
        Change("search", "Deployed v7", now - timedelta(minutes=9)),
        Change("cart", "Deployed", now - timedelta(minutes=8), after="b"),
        Change("cart", "Deployed 1.2.3", now - timedelta(minutes=7)),
        Change("cart", "Deployed 1.2.4", now - timedelta(minutes=6), before="x", after="y"),
    ]
    for change in posted:
        await store.changes.add(change)
    found = await store.changes.changes(Window(now - timedelta(hours=1), now), scratch_context())
    assert [(each.before, each.after) for each in found] == [("", "v7"), ("a", "b"), ("b", "1.2.3"), ("x", "y")]


async def test_a_store_that_the_server_has_not_upgraded_yet_is_read_as_it_is(tmp_path):
    released = Path(__file__).parents[2] / "released/0002/store.sql"
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript(released.read_text("utf-8"))
        service, at = old.execute("SELECT service, at FROM changes").fetchone()
    database, then = Database(f"sqlite:///{tmp_path}/old.db"), datetime.fromtimestamp(at, UTC)
    found = await Changes(database).changes(
        Window(then - timedelta(hours=1), then + timedelta(seconds=1)), scratch_context()
    )
    await database.close()
    assert service in {change.service for change in found}
