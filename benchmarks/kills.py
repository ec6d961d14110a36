"""Kills `pulseagent run` with SIGKILL again and again in the middle of work, and checks that nothing shows for it.

    python -m benchmarks.kills [--kills 200] [--seed 1]

Each life ends a few milliseconds after its Nth call to Slack, the model, the logs or an action, with N and the delay
drawn from the seed. Each is forked from a process that has done the imports, which would otherwise take most of the
time. It exits with 1 if a promise was broken.
"""

import argparse
import asyncio
import json
import multiprocessing
import os
import random
import shutil
import sqlite3
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

from tests.acceptance.shift import night_shift
from tests.support import free_port

AT_ONCE = 3  # conversations, and as many incidents
MOST_CALLS = 30
LONGEST_LIFE_SECONDS = 10
SLACK_SPEED = 30  # so that it repeats an event within seconds, not minutes. The bot keeps to the real rates

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["tests.acceptance.shift", "bot.cli", "bot.server", "bot.slack.surface", "openai"])


def end_with_the_benchmark():
    multiprocessing.parent_process().join()
    os._exit(1)


def run_pulseagent(folder, variables):
    from bot.cli import main

    threading.Thread(target=end_with_the_benchmark, daemon=True).start()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    with Path("log").open("a") as log:
        os.dup2(log.fileno(), sys.stderr.fileno())
    sys.argv = ["pulseagent", "run"]
    main()


@asynccontextmanager
async def one_life(folder, variables):
    process = FORKS.Process(target=run_pulseagent, args=(folder, variables))
    await asyncio.to_thread(process.start)
    try:
        yield
        assert process.is_alive(), f"it ended by itself: see {folder}/log"
    finally:
        process.kill()
        await asyncio.to_thread(process.join)


def work_in_hand(folder, since):
    """The kinds of job that were taken since then and not finished. It reads a copy, and leaves recovery to the bot."""
    with tempfile.TemporaryDirectory() as copy:
        for file in folder.glob("pulseagent.db*"):
            if file.is_file():
                shutil.copy(file, copy)
        with closing(sqlite3.connect(Path(copy, "pulseagent.db"))) as store, suppress(sqlite3.OperationalError):
            taken = "SELECT kind FROM jobs WHERE owner NOT NULL AND due_at > ? AND kind NOT IN ('hold', 'housekeeping')"
            return {kind for (kind,) in store.execute(taken, [since])}
    return set()


async def kill_repeatedly(shift, folder, variables, kills, chance):
    """Returns, for each kill, the kinds of job that it cut off."""
    cut_off = []
    while shift.kills < kills:
        async with one_life(folder, variables):
            last_call, deadline = shift.calls_made + chance.randint(1, MOST_CALLS), time.time() + LONGEST_LIFE_SECONDS
            while shift.calls_made < last_call and time.time() < deadline:
                await asyncio.sleep(0.002)
            await asyncio.sleep(chance.expovariate(1 / 0.03))
        cut_off.append(await asyncio.to_thread(work_in_hand, folder, time.time()))
        await asyncio.sleep(0.05)  # its last calls are still arriving
        shift.kills += 1
    return cut_off


async def main(kills, seed):
    folder, port, started = Path(tempfile.mkdtemp(prefix="pulseagent-kills-")), free_port(), time.monotonic()
    async with night_shift(random.Random(seed), speed=SLACK_SPEED) as shift:
        (folder / "pulseagent.yaml").write_text(json.dumps(shift.config))
        variables = shift.env | {"PULSE_DATA_DIR": str(folder), "PULSE_PORT": str(port)}
        shift.urls = [f"http://127.0.0.1:{port}"]
        busy = asyncio.create_task(shift.keep_busy(AT_ONCE))
        cut_off = await kill_repeatedly(shift, folder, variables, kills, random.Random(seed))
        async with one_life(folder, variables):
            shift.is_over = True
            await busy
            broken = await shift.broken_promises()
    if "Traceback" in (folder / "log").read_text():
        broken.append("the log holds a traceback")

    kinds = Counter(kind for each in cut_off for kind in each)
    unknown = sum("outcome unknown" in message.shown for message in shift.slack.messages)
    print(f"{kills} kills in {time.monotonic() - started:.0f} s, {sum(map(bool, cut_off))} of them during a job")
    print("kills by the job cut off:", ", ".join(f"{kind} {count}" for kind, count in kinds.most_common()))
    print(f"{sum(map(len, shift.conversations))} questions, {len(shift.faults)} alerts")
    print(f"{shift.restarts.total()} actions run, {unknown} reported as outcome unknown")
    print(f"{len(broken)} broken promises", *broken, sep="\n")
    if broken:
        sys.exit(f"The store and the log are in {folder}")
    shutil.rmtree(folder)


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    options.add_argument("--kills", type=int, default=200)
    options.add_argument("--seed", type=int, default=1)
    asyncio.run(main(**vars(options.parse_args())))
