"""What a bot with nothing to do costs, and how soon it answers once it is asked.

    python -m benchmarks.idle [--seconds 60] [--questions 10] [--tree PATH]

The real process, connected to the stand-in for Slack, with an instant model. `--tree` runs the code of another
checkout, to compare. Of two replicas, the questions reach each in turn, and only one sends.
"""

import argparse
import asyncio
import contextlib
import random
import statistics
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.alerts import instant_model, seconds_until, settings_for
from tests.acceptance.process import pulseagent_run
from tests.fakes.model import fake_model
from tests.fakes.slack import fake_slack
from tests.servers.postgres import postgres
from tests.support import ROOT, eventually

SETTLING_SECONDS = 10
SETUPS = {"SQLite": (False, 1), "PostgreSQL": (True, 1), "PostgreSQL, two replicas": (True, 2)}


def cpu_seconds(server):
    process = psutil.Process(server.process.pid)
    return sum(sum(each.cpu_times()[:4]) for each in (process, *process.children(recursive=True)))


async def seconds_to_answer(slack):
    asked = time.monotonic()
    question = await slack.mention("are you there?", channel="#alerts")
    return await seconds_until(lambda: "Still here." in slack.said_in(question), asked)


async def measure(on_postgres, replicas, seconds, questions, tree):
    async with contextlib.AsyncExitStack() as stack:
        slack = await stack.enter_async_context(fake_slack())
        model = await stack.enter_async_context(fake_model(instant_model))
        variables = settings_for(slack, model) | {"PYTHONPATH": tree}
        if on_postgres:
            variables["PULSE_STORE_URL"] = f"{stack.enter_context(postgres())}/postgres"
        servers = [await stack.enter_async_context(pulseagent_run({}, **variables)) for _ in range(replicas)]
        await eventually(lambda: all("slack_connected" in each.log.read_text() for each in servers))
        await asyncio.sleep(SETTLING_SECONDS)

        before = [cpu_seconds(each) for each in servers]
        await asyncio.sleep(seconds)
        shares = [(cpu_seconds(each) - used) / seconds for each, used in zip(servers, before, strict=True)]

        waits, chance = [], random.Random(1)
        for _ in range(questions):
            waits.append(await seconds_to_answer(slack) * 1000)
            await asyncio.sleep(chance.uniform(1.5, 2.5))  # past Slack's rate, and out of step with any timer
    idle = " and ".join(f"{share:.2%}" for share in shares)
    return f"{idle} of a core; first answer {waits[0]:.0f} ms, median {statistics.median(waits):.0f} ms"


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    options.add_argument("--seconds", type=float, default=60)
    options.add_argument("--questions", type=int, default=10)
    options.add_argument("--tree", type=lambda path: Path(path).resolve(), default=ROOT)
    given = vars(options.parse_args())
    for name, setup in SETUPS.items():
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), contextlib.redirect_stdout(None):
            result = asyncio.run(measure(*setup, **given))
        print(f"{name}: {result}", flush=True)
