import asyncio

import pytest

from bot.store.switches import PAUSED
from tests.bot.slack.harness import running_bot
from tests.fakes.model import says
from tests.fakes.slack import ALICE
from tests.support import eventually


def last(command):
    """A busy machine may earn a "Working on it…" first."""
    return command.replies[-1]


async def test_a_command_is_answered_privately_where_the_bot_is_not(slack, bot):
    command = await slack.command("help", channel="#outside")
    await bot.idle(slack)
    assert command.acknowledged
    assert "investigate" in last(command).shown
    assert last(command).only_for == ALICE


async def test_a_public_reply_is_for_the_channel_and_a_held_up_one_does_not_run_again(slack, bot):
    slack.fail("respond", 503, when=lambda body: "paused" in body["text"])
    command = await slack.command("pause")
    await eventually(lambda: bot.store.switches.get(PAUSED))
    await bot.store.switches.clear(PAUSED)
    await bot.idle(slack)
    assert "alice paused me" in last(command).shown
    assert last(command).only_for is None
    assert await bot.store.switches.get(PAUSED) is None


async def test_ask_opens_a_thread_that_takes_follow_ups(slack, bot):
    await slack.command("ask why is *cart* &lt;slow&gt;?")
    await bot.idle(slack)
    [[head, answer]] = slack.threads("#general")
    assert (head.shown, answer.shown) == ("alice asked: why is *cart* <slow>?", "It is the disk.")
    await slack.say("which disk?", thread=head)
    await bot.idle(slack)
    assert len(slack.replies(head)) == 2


async def test_ask_is_answered_through_the_command_where_the_bot_cannot_post(slack):
    finish = asyncio.Event()

    async def script(body):
        if body.get("tools"):
            await finish.wait()
        return says("磁盘已满。" * 600)

    async with running_bot(slack, script) as bot:
        command = await slack.command("ask 为什么这么慢？", channel="#outside")
        await eventually(lambda: command.shown == "思考中…")
        finish.set()
        await bot.idle(slack)
    assert command.shown.count("磁盘已满。") == 600
    assert "/invite" in last(command).shown
    assert (slack.messages, slack.refused) == ([], [])


async def test_ask_without_a_question_shows_how(slack, bot):
    command = await slack.command("ask")
    await bot.idle(slack)
    assert "/pulse ask why" in command.shown


@pytest.mark.parametrize(("typed_in", "opens_in"), [("#general", "#general"), ("#outside", "#alerts")])
async def test_investigate_opens_its_thread_where_the_bot_can_post(slack, bot, typed_in, opens_in):
    command = await slack.command("investigate payments", channel=typed_in)
    [[head, *_]] = await eventually(lambda: slack.threads(opens_in))
    assert "payments" in head.shown
    await eventually(lambda: opens_in in command.shown)
