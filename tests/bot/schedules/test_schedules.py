"""A schedule runs once for each of its times, and posts only news."""

import time
from contextlib import AsyncExitStack
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest
import time_machine

from bot.settings import SettingsError
from bot.settings.schedules import Schedule
from bot.store.outbox import HEAD
from tests.bot.harness import alert, resolved, running_bot, write_outage
from tests.bot.triage.test_threads import write_healthy
from tests.fakes.model import says, tool_names
from tests.support import eventually

HOURLY = {"cron": "0 * * * *"}
HOUR = 3600


@pytest.fixture
def clock():
    with time_machine.travel(datetime(2027, 3, 1, 8, 30, tzinfo=UTC)) as travelling:
        yield travelling


async def tick(*bots):
    """Until the timer has seen the present time, and what it queued is done."""
    store, now = bots[0].store, time.time()
    for bot in bots:
        await bot.app.timer.start()

    async def has_looked():
        return float(await store.switches.get("schedule-time:ours") or 0) // HOUR == now // HOUR

    await eventually(has_looked)
    await bots[0].idle(but=["schedules"])


async def posts(bot):
    sessions = reversed(await bot.store.sessions.recent("web"))
    return [await bot.said(HEAD, session.id) for session in sessions]


async def test_each_time_is_kept_once_across_replicas_and_missed_times_count_as_one(clock):
    config = {"schedules": {"ours": HOURLY | {"run": "digest"}}}
    for hours, posted in ((0, 0), (1, 1), (0, 1), (5, 2)):
        clock.shift(hours * HOUR)
        async with AsyncExitStack() as stack:
            replicas = [await stack.enter_async_context(running_bot(config)) for _ in range(2)]
            await tick(*replicas)
            assert len(await posts(replicas[0])) == posted


async def test_a_checkup_tells_of_a_fault_once_and_again_when_it_returns(clock):
    Path("logs").mkdir()
    async with running_bot({"schedules": {"ours": HOURLY | {"run": "checkup"}}}) as bot:
        await tick(bot)
        told = []
        for is_broken in (True, True, False, True):
            clock.shift(HOUR)
            write_outage() if is_broken else write_healthy("payments", "storefront")
            before = len(await posts(bot))
            await tick(bot)
            told.append(any("connection pool exhausted" in post for post in (await posts(bot))[before:]))
        assert told == [True, False, False, True]


async def test_a_question_is_posted_only_with_news_and_can_change_nothing(clock):
    script = [says("cart is slow."), says("NO_NEWS"), says("cart is slow."), says("cart is down.")]
    async with running_bot({"schedules": {"ours": HOURLY | {"ask": "How is cart?"}}}, script=script) as bot:
        await tick(bot)
        for _ in range(4):
            clock.shift(HOUR)
            await tick(bot)
        assert [post.splitlines()[2] for post in await posts(bot)] == ["cart is slow.", "cart is down."]
        assert "cart is slow." in bot.model.requests[1]["messages"][-1]["content"]
        assert "save_memory" not in tool_names(bot.model.requests[0])


async def test_the_digest_counts_kinds_repeats_times_and_votes(clock):
    Path("logs").mkdir()
    async with running_bot() as bot:
        for vote in ("Right", "Right", "Wrong"):
            clock.shift(HOUR)
            write_outage()
            await bot.post(firing := alert(service="storefront"))
            await bot.press("report:1", vote)
            await bot.idle()
            clock.shift(180)
            await bot.press("head", "I'm on it")
            clock.shift(420)
            await bot.post(resolved(firing))
        said = await bot.command("digest")
        assert "`resource.pool` ×2, no fault named ×1" in said
        assert "**Repeats:** payments `resource.pool` ×2" in said
        assert "HighErrorRate ×3" in said
        assert "**Time to take:** 3 min, the median of 3" in said
        assert "**Time to resolve:** 10 min" in said
        assert "2 of 3 with high confidence" in said
        clock.shift(8 * 24 * HOUR)
        assert "No incidents" in await bot.command("digest")


@pytest.mark.parametrize("nothing_worse", [True, False])
async def test_a_report_that_blames_nobody_calls_a_rule_needless_only_if_all_was_seen_to_be_well(nothing_worse):
    async with running_bot() as bot:
        await bot.post(alert())
        incident = await bot.incident()
        diagnosis = replace(incident.diagnosis, nothing_worse=nothing_worse)
        report = incident.report.model_copy(update={"written_by": "model", "confidence": "high"})
        async with bot.app.triage.lifecycle() as lifecycle:
            await lifecycle.diagnose(incident, diagnosis, report, anew=False)
        assert ("nothing got worse:** HighErrorRate" in await bot.command("digest")) == nothing_worse


def test_a_time_that_summer_time_skips_is_still_kept():
    schedule = Schedule(cron="30 2 * * *", timezone="Europe/Berlin", run="digest")
    night = datetime(2027, 3, 27, 23, tzinfo=UTC).timestamp()
    assert schedule.next_after(night) == night + 2 * HOUR


@pytest.mark.parametrize(
    ("schedule", "why"),
    [
        ({"cron": "daily", "run": "checkup"}, "five fields"),
        ({"cron": "0 25 * * *", "run": "checkup"}, "Bad hour"),
        (HOURLY, "exactly one of run and ask"),
        (HOURLY | {"run": "checkup", "timezone": "Mars/Olympus"}, "timezone"),
        (HOURLY | {"ask": "How is cart?"}, "needs a model"),
    ],
)
async def test_a_schedule_that_cannot_run_is_refused_with_the_reason(schedule, why):
    with pytest.raises(SettingsError, match=f"schedules.ours.*{why}"):
        async with running_bot({"schedules": {"ours": schedule}}) as bot:
            await bot.app.timer.start()
