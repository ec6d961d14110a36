"""One fault has one thread and two have two, also when that only turns out later."""

import asyncio
import time

import pytest
from sqlalchemy import select

from bot.store.payloads import Review
from bot.store.tables import receipts
from bot.triage.stages.review import REVIEWS_PER_MINUTE
from tests.bot.harness import alert, iso, resolved, restart_action, running_bot, write_log, write_outage
from tests.bot.triage.test_reports import report
from tests.fakes.model import stalls
from tests.support import eventually

SLACK = {
    "SLACK_BOT_TOKEN": "xoxb-test",
    "SLACK_APP_TOKEN": "xapp-test",
    "SLACK_API_URL": "http://127.0.0.1:9",
    "SLACK_ALERT_CHANNEL": "#alerts",
}
RESTART = {"actions": {"restart": restart_action()}}


@pytest.fixture(autouse=True)
def logs():
    write_healthy("storefront", "mobile", "payments", "cart")


def write_healthy(*services):
    lines = [f"{iso(time.time() - ago)} INFO served request {ago} in 12 ms" for ago in range(600, 2, -1)]
    for service in services:
        write_log(service, lines)


async def culprits(bot):
    return [(each.report.service, bool(each.resolved_at)) for each in await bot.incidents()]


async def test_an_alert_that_joins_with_nothing_new_adds_no_message():
    write_outage()
    async with running_bot() as bot:
        await bot.post(alert(service="storefront"))
        before = await bot.cards()
        await bot.post(alert("AlsoFailing", service="storefront"))
        assert await bot.cards() | {"head": None} == before | {"head": None}
        assert "2 of 2 alerts firing" in await bot.said("head")


async def test_an_alert_that_joins_brings_a_look_at_what_has_happened_since():
    async with running_bot(RESTART) as bot:
        await bot.post(alert(service="storefront", at=time.time() - 70))
        assert await culprits(bot) == [(None, False)]
        write_outage()
        await bot.post(alert("AlsoFailing", service="storefront"))
        assert await culprits(bot) == [("payments", False)]
        assert "Out of date" in await bot.said("report:1")
        assert "payments\n```" in await bot.said("proposal:1")


async def test_a_look_that_is_only_surer_edits_the_report():
    write_outage(callers=())
    async with running_bot() as bot:
        await bot.post(alert(service="storefront"))
        assert "confidence medium" in await bot.said("report:1")
        write_outage()
        await bot.post(alert("AlsoFailing", service="storefront"))
        assert list(await bot.cards()) == ["head", "report:1"]
        assert "confidence high" in await bot.said("report:1")


async def test_a_look_that_finds_another_fault_withdraws_the_fix_for_the_first():
    write_outage()
    async with running_bot(RESTART) as bot:
        await bot.post(alert(service="storefront"))
        write_healthy("payments")
        write_outage("cart", "the basket table is corrupt")
        await bot.post(alert("AlsoFailing", service="storefront"))
        assert await culprits(bot) == [("cart", False)]
        assert "blamed something else" in await bot.said("proposal:1")
        assert "cart\n```" in await bot.said("proposal:2")


async def test_a_look_does_not_wait_for_the_model():
    async with running_bot(script=lambda body: stalls()) as bot:
        await bot.post(alert(service="storefront"), wait=False)
        await eventually(lambda: bot.model.requests)
        write_outage()
        await bot.post(alert("AlsoFailing", service="storefront"), wait=False)
        await bot.says("report:2", "payments")


async def test_two_threads_become_one_when_a_later_look_finds_their_fault():
    async with running_bot() as bot:
        await bot.post(alert("StorefrontErrors", service="storefront"))
        await bot.post(alert("MobileErrors", service="mobile"))
        first, second = await bot.incidents()
        write_outage(callers=("storefront", "mobile"))
        await bot.post(alert("AlsoFailing", service="storefront"))
        assert await culprits(bot) == [("payments", False)]
        assert "3 of 3 alerts firing" in await bot.said("head", first)
        assert "it is the same fault" in await bot.said("head", second)


async def test_a_thread_that_blamed_a_victim_takes_in_the_alert_of_the_cause():
    write_outage("storefront", "could not render the page", callers=())
    async with running_bot(**SLACK) as bot:
        await bot.post(alert("StorefrontErrors", service="storefront"))
        assert await culprits(bot) == [("storefront", False)]
        write_outage()
        await bot.post(alert("PaymentsErrors", service="payments"))
        assert await culprits(bot) == [("payments", False)]
        assert [post.key for post in await bot.store.outbox.sendable()] == ["head"]


async def test_an_alert_that_joined_by_its_node_leaves_with_its_own_fault():
    write_outage()
    write_outage("cart", "the basket table is corrupt", callers=("mobile",))
    async with running_bot() as bot:
        await bot.post(alert("StorefrontErrors", service="storefront", node="web-1"))
        await bot.post(alert("MobileErrors", service="mobile", node="web-1"))
        assert await culprits(bot) == [("payments", False), ("cart", False)]
        assert "MobileErrors" not in await bot.said("head", (await bot.incidents())[0])


@pytest.mark.parametrize(
    ("culprit", "error"), [("cart", "the basket table is corrupt"), ("payments", "the card vault is sealed")]
)
async def test_the_same_alert_for_a_new_fault_gets_a_new_thread(culprit, error):
    write_outage(error="the ledger rejected the entry")
    async with running_bot() as bot:
        await bot.post(firing := alert(service="storefront"))
        await bot.post(resolved(firing))
        first = await bot.incident()
        before = await bot.cards(first)
        write_healthy("payments")
        write_outage(culprit, error)
        await bot.post(alert(service="storefront"))
        assert await culprits(bot) == [("payments", True), (culprit, False)]
        assert error in await bot.opens("report:1")
        assert await bot.cards(first) == before


async def test_the_same_fault_goes_back_to_its_thread_by_any_of_its_alerts():
    write_outage()
    async with running_bot(script=report) as bot:
        alerts = [alert(service="storefront"), alert("AlsoFailing", service="storefront")]
        for each in (*alerts, *map(resolved, alerts)):
            await bot.post(each)
        await bot.post(alert("AlsoFailing", service="storefront"))
        assert await culprits(bot) == [("payments", False)]
        assert "AlsoFailing storefront is firing again" in await bot.said("again:1")
        assert len(bot.model.requests) == 1


async def test_a_fault_that_comes_back_has_its_report_edited_to_the_new_figures():
    write_outage(at=(earlier := time.time() - 20))
    async with running_bot() as bot:
        await bot.post(firing := alert(service="storefront", at=earlier))
        await bot.post(resolved(firing, earlier + 1))
        before = await bot.said("report:1")
        write_outage()
        await bot.post(alert(service="storefront"))
        assert list(await bot.cards()) == ["head", "report:1", "again:1"]
        assert await bot.said("report:1") != before


async def test_alerts_that_keep_joining_get_few_looks_and_one_waiting_job():
    async with running_bot() as bot:
        started = time.time()
        await bot.post(alert(service="storefront"))
        for number in range(3 * REVIEWS_PER_MINUTE):
            await bot.post(alert(f"Rule{number}", service="storefront"), wait=False)
            await bot.idle(but=["review", "chart"])
            await asyncio.sleep(0.1)
        lane = await bot.store.jobs.in_lanes(Review, [f"review:{(await bot.incident()).id}"])
        assert sum(not job.payload.begun for job in lane) <= 1
        looks = await bot.store.database.read(select(receipts).where(receipts.c.key.startswith("review:")))
        assert 0 < len(looks) <= REVIEWS_PER_MINUTE * (time.time() // 60 - started // 60 + 1)


async def test_an_alert_that_ends_before_its_diagnosis_still_joins_its_fault():
    write_outage(callers=("storefront", "mobile"))
    async with running_bot() as bot:
        await bot.post(alert(service="storefront"))
    async with running_bot(work=False) as bot:
        await bot.post(brief := alert("MobileErrors", service="mobile"), wait=False)
        await bot.post(resolved(brief), wait=False)
        group, *_ = bot.app.handlers
        for _ in range(2):
            for job in await bot.store.jobs.take(group.shape, 1):
                await group.run(job)
        assert [each.phase for each in await bot.incidents()] == ["reported", "resolved"]
    async with running_bot() as bot:
        await bot.idle()
        assert await culprits(bot) == [("payments", False)]
