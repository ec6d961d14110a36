"""Two real processes on one real PostgreSQL. Slack's events and the webhooks go to each in turn."""

import asyncio
import random

import asyncpg
import pytest

from tests.acceptance.process import pulseagent_run
from tests.acceptance.shift import night_shift
from tests.bot.harness import alert, resolved
from tests.servers.postgres import postgres
from tests.support import eventually


async def storm(shift):
    """One fault as 60 alerts in 12 groups that come all at once, and go all at once."""
    groups = [[alert(f"Fault0x{group}", service="db", pod=f"db-{n}") for n in range(5)] for group in range(12)]
    await asyncio.gather(*(shift.post(*group) for group in groups))
    await eventually(lambda: any("60" in thread[0].shown for thread in shift.slack.threads()), 90)
    await asyncio.gather(*(shift.post(*map(resolved, group)) for group in groups))
    await eventually(lambda: "resolved" in shift.slack.threads()[0][0].shown, 90)


@pytest.mark.timeout(400)
async def test_two_replicas_keep_every_promise_while_the_one_that_sends_is_killed():
    with postgres() as server:
        store = f"{server}/postgres"
        async with night_shift(random.Random(1)) as shift:
            variables = shift.env | {"PULSE_STORE_URL": store}
            async with (
                pulseagent_run(shift.config, **variables, PULSE_DATA_DIR="first") as first,  # and so the sender
                pulseagent_run(**variables, PULSE_DATA_DIR="second") as second,
            ):
                shift.urls = [first.url, second.url]
                busy = asyncio.create_task(shift.keep_busy(2))
                await storm(shift)
                await eventually(lambda: all("tool_call" in each.log.read_text() for each in (first, second)), 90)
                await eventually(lambda: shift.restarts.total() >= 2, 90)

                calls = shift.calls_made
                await eventually(lambda: shift.calls_made > calls + 5)
                first.process.kill()
                await asyncio.to_thread(first.process.wait)
                await asyncio.sleep(0.1)  # its last calls are still arriving
                shift.kills, shift.is_over = 1, True
                await busy

                assert await shift.broken_promises() == []
                assert len(shift.slack.threads()) == 1
                assert not {"chat.postMessage", "chat.update"} & set(shift.slack.rate_limited)
            assert "Traceback" not in first.log.read_text() + second.log.read_text()

        connection = await asyncpg.connect(store)
        assert await connection.fetchval("SELECT sum(deadlocks) FROM pg_stat_database") == 0
        await connection.close()
