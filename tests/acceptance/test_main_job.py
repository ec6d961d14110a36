"""The real process, with real Prometheus and Alertmanager, the shop, and stand-ins for Slack and the model."""

import re
from contextlib import AsyncExitStack, asynccontextmanager
from types import SimpleNamespace

from bot.demo.history import BAD_RELEASE
from bot.demo.monitoring import monitor
from bot.demo.scenarios import SCENARIOS, SERVICES
from bot.demo.shop import Shop
from tests.acceptance.process import pulseagent_run
from tests.fakes import slack_rules as rules
from tests.fakes.model import calls, fake_model, says, tool_names
from tests.fakes.slack import ALICE, BOB, fake_slack
from tests.support import eventually, free_port, need

HEALTHY_SECONDS = 12


@asynccontextmanager
async def watched_shop(folder, **variables):
    need("prometheus", install="apt-get install prometheus")
    need("alertmanager", "prometheus-alertmanager", install="apt-get install prometheus-alertmanager")
    need("git", install="apt-get install git")
    port = free_port()
    async with AsyncExitStack() as stack:
        slack = await stack.enter_async_context(fake_slack())
        shop = await stack.enter_async_context(Shop(folder / "shop"))
        watch = await stack.enter_async_context(monitor(shop, folder / "watch", f"http://127.0.0.1:{port}/api/alerts"))
        restart = {
            "description": "Restart one service",
            "http": {"url": f"{shop.control_url}/services/{{service}}/restart"},
            "parameters": {"service": {"choices": list(SERVICES)}},
            "when": {"arguments": {"service": "{suspect}"}},
            "approvers": [ALICE],
        }
        config = {"actions": {"restart": restart}, "triage": {"fix_works_within": "20s", "fix_holds_for": "5s"}}
        config["sources"] = {"code": {"type": "git", "repository": str(shop.repository), "wait": 15}}
        sources = {"PROMETHEUS_URL": watch.prometheus_url, "ALERTMANAGER_URL": watch.alertmanager_url}
        variables |= sources | slack.env | {"LOG_FILES": shop.log_glob}
        server = await stack.enter_async_context(pulseagent_run(config, port=port, **variables))

        async def break_it(scenario):
            """Returns the head of the thread that opens."""
            await watch.warm_up(HEALTHY_SECONDS)
            before = len(slack.threads())
            await shop.inject(SCENARIOS[scenario])
            return (await eventually(lambda: slack.threads()[before:], 60))[0][0]

        async def reply_with(head, words):
            return (await eventually(lambda: [each for each in slack.replies(head) if words in each.shown], 60))[-1]

        yield SimpleNamespace(slack=slack, shop=shop, server=server, break_it=break_it, reply_with=reply_with)
        assert (slack.notified, slack.previewed, slack.refused) == ([], [], [])
        assert "Traceback" not in server.log.read_text()


def investigator(body):
    """Looks at the top suspect's log, and quotes it. It knows nothing but what it is sent."""
    if "submit_report" not in tool_names(body):
        return says(f"It is {re.findall(r'([a-z]+) is failing', str(body['messages']))[0]}.")
    suspect, last = re.search(r"\n1\. ([\w-]+)", body["messages"][1]["content"])[1], body["messages"][-1]
    if last["role"] != "tool":
        return calls(("search_logs", {"service": suspect, "start": "2m"}))
    line = next(line for line in last["content"].splitlines() if "ERROR" in line and "expired" in line)
    claim = {
        "text": f'{suspect} logs "{re.search(r"[a-z ]*expired", line)[0].strip()}"',
        "evidence": [last["content"][:5]],
    }
    words = f"{suspect} is failing."
    report = {"summary": words, "cause": words, "service": suspect, "confidence": "high", "next_steps": ["Restart it."]}
    return calls(("submit_report", report | {"claims": [claim]}))


async def test_an_alert_opens_a_thread_that_finds_the_cause_answers_and_resolves(tmp_path):
    async with (
        fake_model(investigator) as model,
        watched_shop(tmp_path, OPENAI_BASE_URL=model.url, OPENAI_MODEL=model.name) as world,
    ):
        head = await world.break_it("errors")
        assert "HighErrorRate" in head.shown

        report = await world.reply_with(head, "payments is failing.")
        assert "confidence high" in report.shown
        await world.reply_with(head, 'payments logs "session has expired"')

        question = await world.slack.say("which service is it?", thread=head)
        await eventually(lambda: "It is payments." in world.slack.said_in(question))

        await world.shop.heal()
        await eventually(lambda: "resolved" in head.shown, 60)
        await world.reply_with(head, "Withdrawn")
        assert len(world.slack.threads()) == 1
        assert model.refused == []


async def test_with_the_model_down_the_fix_is_approved_holds_and_is_remembered(tmp_path):
    nobody = f"http://127.0.0.1:{free_port()}/v1"
    async with watched_shop(tmp_path, OPENAI_BASE_URL=nobody, OPENAI_MODEL="any") as world:
        head = await world.break_it("errors")
        report = await world.reply_with(head, "the model failed")
        assert re.match(r"payments fails .*session has expired", report.shown)
        await world.reply_with(head, "session has expired")
        question = await world.slack.say("why?", thread=head)
        await eventually(lambda: "I could not answer" in world.slack.said_in(question))

        card = await world.reply_with(head, "/services/payments/restart")
        await world.slack.press(card, "Approve", user=BOB)
        await world.slack.press(card, "Approve", user=ALICE)
        await world.reply_with(head, "The fix held")
        await eventually(lambda: "resolved" in head.shown)
        assert "Approved by" in card.shown
        assert ALICE in card.shown
        # From alert to verdict, besides the question and its answer.
        [answer] = [each for each in world.slack.replies(head) if "I could not answer" in each.shown]
        assert [each for each in world.slack.thread(head) if each not in (question, answer)] == [head, report, card]
        await eventually(lambda: report.pictures)
        assert re.fullmatch(r"✅ It resolved after .*: payments .*", head.text)
        assert re.fullmatch(r"payments .*", report.text)
        await world.slack.press(report, "Details")
        assert "Looked at" in rules.shown("", world.slack.modals[0]["blocks"])

        again = await world.break_it("errors")
        await world.reply_with(again, "This has happened before")
        await world.reply_with(again, "no model was asked")
        await world.reply_with(again, "It fixed the same fault last time")
        assert len(world.slack.threads()) == 2


async def test_a_fix_that_does_not_help_is_said_so_and_not_offered_again(tmp_path):
    async with watched_shop(tmp_path) as world:
        head = await world.break_it("bad-deploy")
        await world.slack.press(await world.reply_with(head, "/services/payments/restart"), "Approve", user=ALICE)
        await world.reply_with(head, "The fix did not help")
        report = await world.reply_with(head, "was tried, and did not fix it")
        assert "Roll back the deploy of payments" in report.shown
        assert "Charge in the order's own currency (payments team): it wrote line 15" in report.shown
        assert BAD_RELEASE in head.shown
        assert sum("/restart" in reply.shown for reply in world.slack.replies(head)) == 1
