"""Two real processes on one real PostgreSQL. Slack's events and the webhooks go to each in turn."""

import asyncio
import random

import asyncpg
import pytest

from bot.conversations.question import Question
from bot.store.incident_search import Search
from bot.text.cards import Press
from tests.acceptance.process import pulseagent_run
from tests.acceptance.shift import night_shift
from tests.bot.harness import ADA, alert, resolved, restart_action, running_bot, write_outage
from tests.fakes.model import calls, says, tool_names
from tests.servers.postgres import postgres
from tests.support import eventually


async def storm(shift):
    """One fault as 60 alerts in 12 groups that come all at once, and go all at once."""
    groups = [[alert(f"Fault0x{group}", service="db", pod=f"db-{n}") for n in range(5)] for group in range(12)]
    await asyncio.gather(*(shift.post(*group) for group in groups))
    await eventually(lambda: any("60" in thread[0].shown for thread in shift.slack.threads()), 90)
    await asyncio.gather(*(shift.post(*map(resolved, group)) for group in groups))
    await eventually(lambda: "resolved" in shift.slack.threads()[0][0].shown, 90)


async def deadlocks_in(store):
    connection = await asyncpg.connect(store)
    count = await connection.fetchval("SELECT sum(deadlocks) FROM pg_stat_database")
    await connection.close()
    return count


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

                so_far = shift.calls_made
                await eventually(lambda: shift.calls_made > so_far + 5)
                first.process.kill()
                await asyncio.to_thread(first.process.wait)
                await asyncio.sleep(0.1)  # its last calls are still arriving
                shift.kills, shift.is_over = 1, True
                await busy

                assert await shift.broken_promises() == []
                assert len(shift.slack.threads()) == 1
                assert not {"chat.postMessage", "chat.update"} & set(shift.slack.rate_limited)
            assert "Traceback" not in first.log.read_text() + second.log.read_text()

        assert await deadlocks_in(store) == 0


async def test_triage_and_people_work_on_the_same_incidents_from_two_replicas_without_a_deadlock():
    def script(body):
        is_first_step = "restart" in tool_names(body) and body["messages"][-1]["role"] != "tool"
        return calls(("restart", {"service": "cart"})) if is_first_step else says("Done.")

    async def flap(bot, service):
        for _ in range(3):
            firing = [alert(name, service=service) for name in ("Errors", "Latency")]
            await bot.post(*firing, group=service, wait=False)
            await asyncio.sleep(chance.uniform(0.5, 1.5))
            await bot.post(*map(resolved, firing), group=service, wait=False)

    async def meddle(bot):
        while not flapping.done():
            for incident in await bot.store.incidents.recent(2, search=Search(state="open")):
                if session := await bot.store.sessions.get(incident.session_id):
                    words = chance.choice(["why?", "why?", "stop", "split Latency", "postmortem"])
                    await bot.app.conversations.submit(session, Question(words, ADA), str(chance.random()))
            for ticket in await bot.store.proposals.waiting(2):
                await bot.app.press(Press(chance.choice(["approve", "reject"]), str(ticket.id), ADA))
            await asyncio.sleep(0.05)

    chance, config = random.Random(1), {"actions": {"restart": restart_action()}}
    write_outage(callers=("storefront", "cart"))
    with postgres() as server:
        options = {"script": script, "PULSE_STORE_URL": f"{server}/postgres"}
        async with running_bot(config, **options) as one, running_bot(config, **options) as other:
            flapping = asyncio.gather(flap(one, "payments"), flap(other, "storefront"), flap(other, "cart"))
            await asyncio.gather(flapping, meddle(one), meddle(other))
            await one.idle()
            assert not await one.store.incidents.is_any_open()
            assert [each for each in await one.store.proposals.waiting() if each.asker is None] == []
        assert await deadlocks_in(f"{server}/postgres") == 0
