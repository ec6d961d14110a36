"""One fault is one thread."""

import asyncio
import time

import time_machine

from bot.conversations.question import Question
from bot.store.sessions import Session
from tests.bot.harness import ADA, alert, running_bot, write_outage
from tests.fakes.model import calls, says, tool_names
from tests.support import eventually

REPORT = (
    "submit_report",
    {"summary": "Unclear.", "cause": "Unclear.", "confidence": "low", "claims": [], "next_steps": []},
)


async def titles(bot):
    return [each.title for each in await bot.incidents()]


async def test_200_alerts_in_20_groups_on_one_service_get_one_thread_and_one_investigation():
    groups = [[alert(f"Rule{group}", service="cart", pod=f"cart-{pod}") for pod in range(10)] for group in range(20)]
    async with running_bot(script=lambda body: calls(REPORT)) as bot:
        await asyncio.gather(*(bot.post(*group, wait=False) for group in groups))
        await bot.idle()
        assert len(await bot.incidents()) == 1
        assert "200 of 200 alerts firing" in await bot.said("head")
        assert len(bot.model.requests) == 1


async def test_a_shared_node_joins_and_a_shared_cluster_or_namespace_does_not():
    everywhere = {"cluster": "prod", "namespace": "shop"}
    async with running_bot() as bot:
        await bot.post(alert("NodeDown", job="node", instance="worker-1:9100", **everywhere))
        await bot.post(alert("CartDown", service="cart", node="worker-1", **everywhere))
        await bot.post(alert("SearchSlow", service="search", node="worker-2", **everywhere))
        await bot.post(alert("CartStaging", service="cart", cluster="staging"))
        with time_machine.travel(time.time() + 3600):
            await bot.post(alert("CartMuchLater", service="cart", **everywhere))
        assert await titles(bot) == ["NodeDown", "SearchSlow", "CartStaging", "CartMuchLater"]


async def test_unrelated_services_keep_their_threads_even_in_one_group():
    relayed = {"job": "kube-state-metrics", "instance": "10.1.0.7:8080", "namespace": "shop"}
    async with running_bot() as bot:
        await bot.post(*(alert("CrashLoop", pod=f"{name}-5f6585d649-fnmft", **relayed) for name in ("cart", "search")))
        assert len(await bot.incidents()) == 2


async def test_alerts_with_one_top_suspect_share_a_thread_though_they_arrive_at_once():
    write_outage(callers=("storefront", "mobile"))
    slack = {"SLACK_BOT_TOKEN": "xoxb-test", "SLACK_APP_TOKEN": "xapp-test", "SLACK_API_URL": "http://127.0.0.1:9"}
    async with running_bot(SLACK_ALERT_CHANNEL="#alerts", **slack) as bot:
        await bot.post(alert("StorefrontErrors", service="storefront"), wait=False)
        await bot.post(alert("MobileErrors", service="mobile"))
        await bot.post(alert("PaymentsErrors", service="payments"))
        assert await titles(bot) == ["StorefrontErrors"]
        assert "3 of 3 alerts firing" in await bot.said("head")
        assert [post.key for post in await bot.store.outbox.sendable()] == ["head"]


async def test_routes_choose_the_channel_and_threads_do_not_cross_it():
    routes = [{"match": {"team": "payments"}, "channel": "#payments"}]
    async with running_bot({"routes": routes}, SLACK_ALERT_CHANNEL="#alerts") as bot:
        await bot.post(alert("One", service="cart", team="payments"), alert("Two", service="cart"))
        assert [each.route for each in await bot.incidents()] == ["#payments", "#alerts"]


async def test_a_flood_gets_one_summary_from_which_a_person_can_split_an_alert():
    async with running_bot({"triage": {"threads_per_minute": 3}}) as bot:
        await bot.post(*(alert("Down", service=f"service{number}") for number in range(40)))
        assert [each.kind for each in await bot.incidents()] == ["alert"] * 3 + ["flood"]
        flood = await bot.incident()
        assert "37 of 37 alerts firing" in await bot.said("head")

        session = await bot.store.sessions.require(flood.session_id)
        assert "There are: Down" in (await bot.app.conversations.answer(session, Question("split what", ADA))).markdown
        await bot.app.conversations.answer(session, Question("split Service7", ADA))
        await bot.idle()
        assert "36 of 36 alerts firing" in await bot.said("head", flood)
        assert "service7" in await bot.said("head")
        assert (await bot.incident()).report


async def test_the_most_severe_is_investigated_first_and_questions_do_not_wait():
    release = asyncio.Event()

    async def script(body):
        if "submit_report" not in tool_names(body):
            return says("Here.")
        await release.wait()
        return calls(REPORT)

    async with running_bot({"triage": {"investigations": 1}}, script=script) as bot:
        await bot.post(alert("First", service="a"), wait=False)
        await eventually(lambda: bot.model.requests)
        for name, severity in (("Minor", "info"), ("Major", "critical")):
            await bot.post(alert(name, service=name, severity=severity), wait=False)
        await bot.idle(but=["explain"])
        await bot.app.conversations.submit(
            await bot.store.sessions.open(Session("s", "slack")), Question("Hello?", ADA), "1"
        )
        await bot.says("answer:1", "Here.", "s")
        release.set()
        await bot.idle()
        assert [body["messages"][1]["content"].split()[1] for body in bot.model.requests[2:]] == ["Major", "Minor"]


async def test_past_the_days_budget_threads_get_the_evidence_report():
    async with running_bot({"triage": {"tokens_per_day": 100}}, script=lambda body: calls(REPORT)) as bot:
        await bot.post(alert("First", service="a"))
        await bot.post(alert("Second", service="b"))
        assert [each.report.written_by for each in await bot.incidents()] == ["model", "evidence"]
        assert "the token budget is spent" in await bot.said("report:1")
