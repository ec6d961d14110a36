"""Whether a large SQLite store gives the disk back, and what webhooks notice of that.

    python -m benchmarks.retention [--megabytes 1500] [--kills 3]

It fills a store as a release would leave it, with half of it deleted but not given back, and starts the real process
on it. Then half of the rest expires, while a webhook arrives every 0.1 s. `--kills` first cuts off both, that often.
"""

import argparse
import asyncio
import contextlib
import random
import sqlite3
import statistics
import tempfile
import time
from pathlib import Path

from bot.store.retention import DAY
from tests.acceptance.process import PULSEAGENT, environment, pulseagent_run
from tests.bot.harness import alert, webhook
from tests.support import ROOT, eventually, free_port, running

STORE = Path("data/pulseagent.db")
ROW_BYTES = 2000, 5000, 20_000, 100_000, 500_000, 2_000_000


def sql(statement, *values):
    with contextlib.closing(sqlite3.connect(STORE, timeout=60)) as store, store:
        return store.execute(statement, values).fetchall()


def megabytes():
    return sum(file.stat().st_size for file in STORE.parent.glob("pulseagent.db*")) / 1e6


def fill(size):
    STORE.parent.mkdir()
    chance, number = random.Random(1), 1000
    with contextlib.closing(sqlite3.connect(STORE)) as store:
        store.executescript((ROOT / "tests/released/0002/store.sql").read_text("utf-8"))
        (session,) = store.execute("SELECT id FROM sessions").fetchone()
        columns = "session_id, number, tool, query, status, text, detail, at"
        add = f"INSERT INTO evidence ({columns}) VALUES (?, ?, 'search_logs', '', 'ok', '', hex(randomblob(?)), ?)"
        while size > 0:
            (length,) = chance.choices(ROW_BYTES, weights=(30, 30, 20, 15, 4, 1))
            store.execute(add, (session, number := number + 1, length // 2, time.time()))
            size -= length
        store.execute("DELETE FROM evidence WHERE number % 2 = 0 OR number <= 1000")
        store.execute("DELETE FROM jobs")
        store.commit()


def kept():
    return sql("SELECT count(*), sum(length(detail)) FROM evidence WHERE number % 4 = 1 AND session_id IN "
               "(SELECT session_id FROM evidence WHERE number = 1001)")  # fmt: skip


async def kill_during(is_under_way, kills):
    for life in range(kills):
        sql("DELETE FROM switches WHERE name = 'rebuild-tried'")
        sql("DELETE FROM jobs WHERE kind = 'housekeeping'")
        log, variables = Path(f"{is_under_way.__name__}-{life}.log"), environment(PULSE_PORT=free_port())
        with running([*PULSEAGENT, "run"], log, env=variables | {"PULSE_DATA_DIR": "data"}) as process:
            await eventually(lambda log=log: is_under_way(log.read_text()), 120)
            await asyncio.sleep(0.5 * 2**life)
            process.kill()
            await asyncio.to_thread(process.wait)


def rebuilding(log):
    return "store_rebuilding" in log or serving(log)


def serving(log):
    return '"ready"' in log


async def acknowledgements(server, is_over):
    waits, largest_log, firing = [], 0, webhook(alert())
    while not is_over():
        sent = time.monotonic()
        assert await server.post("/api/alerts", firing) == 200
        waits.append((time.monotonic() - sent) * 1000)
        largest_log = max(largest_log, Path(f"{STORE}-wal").stat().st_size)
        await asyncio.sleep(0.1)
    p99 = statistics.quantiles(waits, n=100, method="inclusive")[98]
    figures = f"median {statistics.median(waits):.0f} ms, p99 {p99:.0f} ms, slowest {max(waits):.0f} ms"
    return f"{len(waits)} webhooks: {figures}; the log at most {largest_log / 1e6:.0f} MB"


async def main(size, kills, results):
    fill(size * 10**6)
    before = kept()
    results.append(f"as the release left it: {megabytes():.0f} MB")
    await kill_during(rebuilding, kills)
    sql("DELETE FROM switches WHERE name = 'rebuild-tried'")
    for start in ("first", "second"):
        began = time.monotonic()
        async with pulseagent_run({}, PULSE_DATA_DIR="data") as server:
            results.append(f"{start} start: ready in {time.monotonic() - began:.1f} s, {megabytes():.0f} MB")

    sql("UPDATE evidence SET at = ? WHERE number % 4 = 3", time.time() - 40 * DAY)
    await kill_during(serving, kills)
    sql("DELETE FROM jobs WHERE kind = 'housekeeping'")
    async with pulseagent_run({}, PULSE_DATA_DIR="data") as server:
        began, pruned = time.monotonic(), "SELECT 1 FROM jobs WHERE payload LIKE '%pruned_at%'"
        during = await acknowledgements(server, lambda: time.monotonic() > began + 1 and sql(pruned))
        results.append(f"half expired: {megabytes():.0f} MB after {time.monotonic() - began:.0f} s. {during}")
        until = time.monotonic() + 15
        results.append(f"with nothing to prune: {await acknowledgements(server, lambda: time.monotonic() > until)}")
    assert (sql("PRAGMA integrity_check"), kept()) == ([("ok",)], before)
    results.append("the store is sound, and holds all that had not expired")


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    options.add_argument("--megabytes", type=int, default=1500)
    options.add_argument("--kills", type=int, default=0)
    given, lines = options.parse_args(), []
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), contextlib.redirect_stdout(None):
        asyncio.run(main(given.megabytes, given.kills, lines))
    print(*lines, sep="\n")
