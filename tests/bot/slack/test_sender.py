import asyncio
import math
import time

import pytest
from prometheus_client import REGISTRY
from structlog.testing import capture_logs

from bot.store.outbox import HEAD
from bot.text.cards import Button, Card, Priority
from tests.bot.slack.harness import running_bot
from tests.fakes.model import says
from tests.fakes.slack import fake_slack
from tests.support import eventually


def shown(slack, channel="#alerts"):
    return [[message.shown for message in thread] for thread in slack.threads(channel)]


async def test_cards_wait_for_their_head_and_keep_their_order(slack, bot):
    session = await bot.incident()
    await bot.put(session, "looking", Card("", "Looking…"), Priority.PROGRESS)
    await bot.put(session, HEAD, Card("**Firing**"), Priority.HEAD, not_before=time.time() + 0.5)
    await bot.put(session, "report", Card("Report"))
    await bot.put(session, "fix", Card("Fix", buttons=(Button("Approve", "approve", "1"),)), Priority.APPROVAL)
    await bot.sent()
    assert shown(slack) == [["Firing", "Looking…", "Report", "Fix"]]
    head, *_, fix = slack.threads()[0]
    assert fix.buttons == ["Approve"]
    stored = await bot.store.sessions.require(session)
    assert (stored.channel, stored.channel_name, stored.thread) == (head.channel, "#alerts", head.ts)
    assert stored.link == f"{slack.url}/archives/{head.channel}/p{head.ts.replace('.', '')}"


async def test_a_backlog_goes_by_priority_but_an_answer_does_not_wait_for_a_storm(slack, bot):
    question = await slack.say("why?", channel="#alerts")
    async with bot.store.transaction():
        await bot.put(await bot.thread(question), "note", Card("note"))
        await bot.put(
            await bot.thread(await slack.say("fix?", channel="#alerts")), "fix", Card("fix"), Priority.APPROVAL
        )
        for number in range(3):
            await bot.put(
                await bot.incident(f"i{number}", question.channel), HEAD, Card(f"head {number}"), Priority.HEAD
            )
        asked = await bot.thread(await slack.say("and?", channel="#alerts"))
        await bot.put(asked, "answer:1", Card("answer"), is_answer=True)
    await bot.sent()
    said = [message.shown for message in slack.messages if message.from_bot]
    assert said == ["head 0", "answer", "head 1", "head 2", "fix", "note"]


async def test_stale_versions_are_skipped_but_never_the_last(slack, bot):
    session = await bot.incident()
    await bot.put(session, HEAD, Card("0"))
    await bot.sent()
    slack.fail("chat.update", 429)
    counted = REGISTRY.get_sample_value("pulseagent_slack_rate_limited_total", {"method": "chat.update"}) or 0
    started = time.monotonic()
    for version in range(1, 31):
        await bot.put(session, HEAD, Card(str(version)))
    await bot.sent()
    assert shown(slack) == [["30"]]
    assert slack.count("chat.update") < 30
    assert time.monotonic() - started >= 1  # its Retry-After
    assert REGISTRY.get_sample_value("pulseagent_slack_rate_limited_total", {"method": "chat.update"}) == counted + 1


async def test_a_card_grows_and_shrinks(slack, bot):
    session = await bot.incident()
    for text, messages in (("short", 1), ("磁盘已满。" * 600, 3), ("short again", 1)):
        await bot.put(session, HEAD, Card(text))
        await bot.sent()
        [thread] = shown(slack)
        assert ("".join(thread), len(thread)) == (text, messages)


@pytest.mark.parametrize(("how", "after"), [("drop", True), ("drop", False), (500, True), ("nonsense", True)])
async def test_a_post_whose_fate_is_unknown_appears_once(slack, bot, how, after):
    session = await bot.incident()
    slack.fail("chat.postMessage", how, after=after, when=lambda body: "thread_ts" not in body)
    slack.fail("chat.postMessage", how, after=after, when=lambda body: "thread_ts" in body)
    await bot.put(session, HEAD, Card("Firing"))
    await bot.put(session, "report", Card("Report"))
    await bot.sent()
    assert shown(slack) == [["Firing", "Report"]]


async def test_a_post_is_not_repeated_by_the_process_after_one_that_never_recorded_it(slack):
    slack.fail("chat.postMessage", "hang", after=True)
    async with running_bot(slack) as bot:
        session = await bot.incident()
        await bot.put(session, HEAD, Card("Firing"))
        await eventually(slack.threads)
        await bot.put(session, HEAD, Card("Resolved"))
    for number in range(120):  # more than a page of history
        await slack.say(f"chatter {number}", channel="#alerts", user=None, bot_id="B0OTHER")
    async with running_bot(slack) as bot:
        await bot.sent()
    assert [message.shown for message in slack.messages if message.from_bot] == ["Resolved"]


async def test_an_edit_whose_fate_is_unknown_can_be_taken_back(slack, bot):
    session = await bot.incident()
    await bot.put(session, HEAD, Card("Firing"))
    await bot.sent()
    slack.fail("chat.update", 500, after=True, times=math.inf, when=lambda body: body["text"] == "Resolved")
    await bot.put(session, HEAD, Card("Resolved"))
    await eventually(lambda: shown(slack) == [["Resolved"]])
    await bot.put(session, HEAD, Card("Firing"))
    await bot.sent()
    assert shown(slack) == [["Firing"]]


async def test_a_refused_card_is_tried_as_bare_text_and_then_blocks_nothing(slack, bot):
    slack.fail("chat.postMessage", "invalid_blocks", times=math.inf, when=lambda body: "poison" in body["text"])
    slack.fail("chat.postMessage", "invalid_blocks", times=math.inf, when=lambda body: body["text"] == "Firing")
    session = await bot.incident()
    for key, text in ((HEAD, "**Firing**"), ("bad", "poison"), ("report", "Report")):
        await bot.put(session, key, Card(text))
    await bot.sent()
    assert shown(slack) == [["**Firing**", "Slack refused this message. My log says why.", "Report"]]
    await bot.put(session, "bad", Card("**mended**"))
    await bot.sent()
    assert shown(slack)[0][1] == "mended"


async def test_a_card_whose_record_is_unreadable_blocks_nothing(slack, bot):
    session = await bot.thread(await slack.say("why?", channel="#alerts"))
    async with bot.store.transaction():
        await bot.put(session, "bad", Card("Bad"))
        await bot.store.outbox.note_delivery(await bot.store.outbox.get(session, "bad"), {"messages": 7})
        await bot.put(session, "good", Card("Good"))
    await bot.sent()
    assert shown(slack) == [["why?", "Good"]]


async def test_a_closed_channel_blocks_no_other_and_catches_up_once_mended(slack, bot):
    questions = [await slack.say("why?", channel="#outside") for _ in range(15)]
    with capture_logs() as logs:
        for question in questions:
            await bot.put(await bot.thread(question), "answer:1", Card("Because."), is_answer=True)
        await bot.put(await bot.incident(), HEAD, Card("Firing"))
        await eventually(lambda: slack.threads() and any("/invite" in entry.get("remedy", "") for entry in logs))
    slack.channel("#outside").member = True
    await bot.sent()
    assert shown(slack, "#outside") == [["why?", "Because."]] * 15


async def test_an_alert_routed_to_a_closed_channel_goes_to_the_alert_channel(slack, bot):
    await bot.put(await bot.incident(channel="#no-such-channel"), HEAD, Card("Firing"))
    await bot.sent()
    assert shown(slack) == [["Firing"]]
    assert (await bot.store.sessions.require("incident")).channel_name == "#alerts"


async def test_a_deleted_reply_is_said_again_when_it_changes(slack, bot):
    session = await bot.incident()
    await bot.put(session, HEAD, Card("Firing"))
    await bot.put(session, "report", Card("Draft"))
    await bot.sent()
    slack.messages.pop()
    await bot.put(session, "report", Card("Report"))
    await bot.sent()
    assert shown(slack) == [["Firing", "Report"]]


async def test_it_starts_without_slack_and_catches_up(slack):
    slack.down = True
    async with running_bot(slack, connected=False) as bot:
        await bot.put(await bot.incident(), HEAD, Card("Firing"))
        await asyncio.sleep(0.3)
        assert not await bot.surface.is_connected()
        slack.mend()
        await bot.sent()
        await eventually(bot.surface.is_connected)
    assert shown(slack) == [["Firing"]]


async def test_what_is_due_at_a_stop_is_still_sent(slack):
    async with running_bot(slack) as bot:
        await bot.put(await bot.incident(), HEAD, Card("Firing"))
        await bot.sent()
        await bot.put("incident", "report", Card("Report"))
    assert shown(slack) == [["Firing", "Report"]]


async def test_a_slow_answer_streams_into_one_message(slack):
    finish = asyncio.Event()

    async def script(body):
        if body.get("tools"):
            await finish.wait()
        return says("It is the disk.")

    async with running_bot(slack, script) as bot:
        question = await slack.mention("why?")
        await eventually(lambda: slack.said_in(question) == "Thinking…")
        finish.set()
        await bot.idle(slack)
    assert slack.said_in(question) == "It is the disk."


async def test_placeholders_are_posted_only_while_their_edits_are_affordable():
    async with fake_slack() as slack, running_bot(slack, speed=1) as bot:
        questions = [await slack.say("why?", channel=slack.add_channel(f"team{number}")) for number in range(30)]
        sessions = [await bot.thread(question) for question in questions]
        for session in sessions:
            await bot.put(session, "answer:1", Card("", "Thinking…"), Priority.PROGRESS, is_answer=True)
        await eventually(lambda: slack.count("chat.postMessage") >= 10)
        async with bot.store.transaction():  # or each edit that is paid off meanwhile affords another placeholder
            for session in sessions:
                await bot.put(session, "answer:1", Card("Because."), is_answer=True)
        await bot.sent()
        assert [slack.said_in(question) for question in questions] == ["Because."] * 30
        assert slack.count("chat.update") < 20
        assert not slack.rate_limited


async def test_only_a_cards_mentions_notify_and_a_heads_notification_is_its_first_line(slack, bot):
    card = Card("🔴 **Disk full**\n\n<@U0ALICE> <!channel>", "Nobody has it yet.", mentions=("U0BOB", "S0SRE"))
    await bot.put(await bot.incident(), HEAD, card)
    await bot.sent()
    assert (slack.messages[0].text, slack.notified) == ("🔴 Disk full", ["U0BOB", "S0SRE"])
    slack.notified.clear()
