"""The tools' messages here are written in the style of each, not recorded."""

import json
import time
from pathlib import Path

import pytest

from bot.commands.notice import Notice
from bot.slack.incoming import read
from tests.bot.harness import write_outage
from tests.bot.slack.harness import running_bot
from tests.fakes.slack import BOB, BOT_USER
from tests.fakes.slack_workspace import BOT_ID
from tests.support import eventually


def section(text, *fields):
    more = {"fields": [{"type": "mrkdwn", "text": field} for field in fields]} if fields else {}
    return {"type": "section", "text": {"type": "mrkdwn", "text": text}, **more}


def datadog(state="Triggered"):
    title = f"[P1] {state}: Error rate is high on storefront's checkout"
    tags = {"title": "Tags", "value": "env:prod, service:payments"}
    link = "https://app.datadoghq.test/monitors/7"
    return {"attachments": [{"title": title, "title_link": link, "text": "5xx is 38%", "fields": [tags]}]}


def pagerduty(mark=":red_circle:", state="Triggered"):
    heading = section(f"{mark} *<https://acme.pagerduty.test/incidents/Q1|Checkout is failing>*")
    about = section("*Urgency:* High", "*Service:*\n<https://acme.pagerduty.test/s/P1|payments>", f"*Status:* {state}")
    buttons = {"type": "actions", "elements": [{"type": "button", "text": {"type": "plain_text", "text": "Resolve"}}]}
    return {"attachments": [{"blocks": [heading, about, buttons]}]}


def cloudwatch(mark=":rotating_light:", state="ALARM"):
    heading = f"*<https://console.aws.test/a|{mark} CloudWatch Alarm | prod-payments-5xx | eu-west-1>*"
    return {"attachments": [{"blocks": [section(heading), section("Threshold Crossed", f"*Alarm State*\n{state}")]}]}


def sentry(text="[payments] gaierror: the name could not be resolved"):
    heading = section(":red_circle: <https://acme.sentry.test/issues/1|*gaierror*>")
    return {"text": text, "blocks": [heading, {"type": "context", "elements": [section("State: *New*")["text"]]}]}


def notice(message):
    return Notice(read({"ts": "1.0", "bot_id": "B1"} | message, BOT_USER).text, "a bot", 1)


@pytest.mark.parametrize(
    ("message", "title"),
    [
        (datadog(), "[P1] Triggered: Error rate is high on storefront's checkout"),
        (pagerduty(), "Checkout is failing"),
        (cloudwatch(), "CloudWatch Alarm | prod-payments-5xx | eu-west-1"),
        (sentry(), "[payments] gaierror: the name could not be resolved"),
        ({"text": "Triggered: probe\nStatus: OK was expected"}, "Triggered: probe"),
        ({"text": "Recovery time is over 5 min\nOld State: OK"}, "Recovery time is over 5 min"),
        ({"text": "Closed connections are rising"}, "Closed connections are rising"),
    ],
)
def test_an_alert_has_a_title_and_is_no_all_clear(message, title):
    assert (notice(message).title, notice(message).is_all_clear) == (title, False)


@pytest.mark.parametrize(
    "message",
    [
        datadog("Recovered"),
        pagerduty(":large_green_circle:"),
        pagerduty(state="Resolved"),
        cloudwatch(":white_check_mark:"),
        cloudwatch(state="OK"),
        sentry("Resolved: payments' error rate"),
        sentry("Issue <https://acme.sentry.test/1|PAYMENTS-1> marked as resolved by Ada"),
        {"text": 'OK: "payments-5xx" in EU (Ireland)'},
        {"text": "[RESOLVED] HighErrorRate"},
        {"text": "【已恢复】payments 错误率过高"},
    ],
)
def test_a_recovery_is_an_all_clear(message):
    assert notice(message).is_all_clear


def listening(slack, channel="#alerts", **more):
    write_outage()
    rule = {"channel": channel, "bots": ["datadog", "B0PAGERDUTY", "CloudWatch", "Sentry", BOT_ID], **more}
    Path("pulseagent.yaml").write_text(json.dumps({"triage": {"listen": [rule]}}))
    return running_bot(slack, log_files="logs/*.log")


async def report_under(slack, message):
    return (await eventually(lambda: [each for each in slack.thread(message) if "Right" in each.buttons]))[0]


async def test_each_tools_alert_is_triaged_in_its_own_thread_with_its_words_as_evidence(slack):
    tools = {"Datadog": datadog(), "PagerDuty": pagerduty(), "CloudWatch": cloudwatch(), "Sentry": sentry()}
    async with listening(slack) as bot:
        posts = [await slack.bot_says(name, **message) for name, message in tools.items()]
        for post in posts:
            assert "connection pool exhausted" in (await report_under(slack, post)).shown
        await bot.idle(slack)
        incidents = (await bot.store.incidents.recent())[::-1]
    assert [(each.labels, each.started_at) for each in incidents] == [
        ({"service": "payments"}, pytest.approx(float(post.ts), abs=0.01)) for post in posts
    ]
    assert [len(thread) for thread in slack.threads()] == [3] * 4
    assert any("by Datadog" in str(body["messages"]) and "5xx is 38%" in str(body["messages"]) for body in bot.prompts)


async def test_what_starts_nothing(slack):
    async with listening(slack) as bot:
        recovery = await slack.bot_says("Datadog", **datadog("Recovered"))
        await slack.edit(recovery, "Triggered: payments is down")
        await slack.bot_says("Datadog", "payments is down", thread=recovery)
        await slack.bot_says("Datadog", "payments is down", channel="#general")
        await slack.bot_says("GitHub", "payments is down")
        await slack.say("payments is down", channel="#alerts", username="Datadog")
        await slack.say("payments is down", channel="#alerts", user=None, bot_id=BOT_ID)
        await bot.idle(slack)
        await slack.command("pause")
        await bot.idle(slack)
        paged = await slack.bot_says("Datadog", **datadog())
        await bot.idle(slack)
        assert await bot.store.incidents.recent() == []
        await slack.shortcut(paged)  # a person may, even in a pause
        await report_under(slack, paged)


async def test_a_flood_is_bounded_and_a_repeated_event_counts_once(slack):
    async with listening(slack, slack.channel("alerts").id, per_hour=2) as bot:
        first = await slack.bot_says("Sentry", **sentry())
        slack.emit(first.wire() | {"channel": first.channel, "channel_type": "channel"})
        for _ in range(5):
            await slack.bot_says("Sentry", **sentry())
        await bot.idle(slack)
    assert [len(thread) > 1 for thread in slack.threads()] == [True] * 2 + [False] * 4


async def test_the_shortcut_looks_at_the_time_of_the_message(slack):
    write_outage(at=(then := time.time() - 3 * 3600))
    message = await slack.say("checkout on storefront is broken")
    message.ts = f"{then:.6f}"
    async with running_bot(slack, log_files="logs/*.log"):
        asked = await slack.shortcut(message, user=BOB)
        assert "connection pool exhausted" in (await report_under(slack, message)).shown
    assert [(reply.only_for, "incident 1" in reply.shown) for reply in asked.replies] == [(BOB, True)]


async def test_a_thread_gets_one_incident_which_takes_over_the_conversation(slack, bot):
    question = await slack.mention("why is it slow?")
    await bot.idle(slack)
    remark = await slack.say(f"<@{BOB}> payments is down too", thread=question)
    asked = [await slack.shortcut(each) for each in (remark, question, slack.replies(question)[0])]
    await report_under(slack, question)
    await bot.idle(slack)
    assert sum("already has incident 1" in each.shown for each in asked[:2]) == 1
    assert "my own" in asked[2].shown
    assert len(await bot.store.incidents.recent()) == 1

    await slack.mention("which disk did you mean?", thread=question)
    await bot.idle(slack)
    assert "you: It is the disk." in bot.asked[-1]
    said = await slack.say("postmortem", thread=question)
    await bot.idle(slack)
    assert "Timeline" in slack.said_in(said)


async def test_where_it_cannot_post_only_a_public_channels_words_go_to_the_alert_channel(slack, bot):
    public = await slack.say("cart is down", channel="#outside")
    private = await slack.say("payroll is down", channel=slack.add_channel("hr", kind="groups", member=False))
    first, again, refused = [await slack.shortcut(each) for each in (public, public, private)]
    await bot.idle(slack)
    [[head, *_]] = slack.threads()
    assert "cart is down" in head.shown
    assert any(public.ts.replace(".", "") in link for link in head.links)
    assert sorted("in #alerts" in each.shown for each in (first, again)) == [False, True]
    assert "Add me to this channel" in refused.shown
