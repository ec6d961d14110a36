"""Faults that other Slack bots have had."""

import pytest

from bot.slack import socket
from tests.bot.slack.harness import running_bot
from tests.fakes.model import says
from tests.fakes.slack import fake_slack
from tests.servers.postgres import postgres
from tests.support import eventually


async def test_a_mention_gets_one_reply_though_it_is_two_events(slack, bot):
    question = await slack.mention("why?")
    await bot.idle(slack)
    assert slack.said_in(question) == "It is the disk."
    assert len(bot.asked) == 1


async def test_the_message_copy_of_a_mention_does_not_use_up_its_turn(slack, bot):
    question = await slack.mention("why?", mention_first=False)
    await bot.idle(slack)
    assert slack.said_in(question) == "It is the disk."


@pytest.mark.parametrize("answer", ["磁盘已满。" * 300, "The disk is full & <slow>. " * 400 + "End."], ids=["zh", "en"])
async def test_an_answer_that_outgrows_its_message_goes_on_in_the_next(slack, answer):
    """Two faults: length counted in characters, and an answer that froze at 4,000."""

    async def script(body):
        if body.get("tools"):
            await eventually(lambda: slack.replies(question))  # so that the answer comes by edits
        return says(answer, piece=len(answer) // 5, delay=0.15 if body.get("tools") else 0)

    async with running_bot(slack, script) as bot:
        question = await slack.mention("why?")
        await bot.idle(slack)
    assert len(slack.replies(question)) > 1
    assert "".join(reply.shown for reply in slack.replies(question)) == answer
    assert not slack.refused


async def test_a_retry_is_answered_when_it_is_the_only_copy():
    async with fake_slack(retry_delays=[0] * 20) as slack:
        async with running_bot(slack):
            slack.mute_sockets()
            question = await slack.mention("why?")
        async with running_bot(slack) as bot:
            await bot.idle(slack)
        assert slack.said_in(question) == "It is the disk."


async def test_an_edit_is_not_a_new_question(slack, bot):
    question = await slack.mention("why?")
    direct = await slack.dm("why?")
    await bot.idle(slack)
    for message in (question, direct, *slack.replies(question), *slack.replies(direct)):
        await slack.edit(message, message.text + " (edited)")
    await bot.idle(slack)
    assert len(bot.asked) == 2


async def test_an_alert_whose_words_are_in_attachments_is_read(slack, bot):
    attachment = {"title": "[FIRING] DiskFull", "text": "db-1 &gt; 95%", "fields": [{"title": "Team", "value": "data"}]}
    block = {"type": "section", "text": {"type": "mrkdwn", "text": "See <http://wiki.test/disk|the runbook>"}}
    alert = await slack.say(
        "", user=None, bot_id="B0AM", username="Alertmanager", attachments=[attachment], blocks=[block]
    )
    await slack.mention("", thread=alert)
    await bot.idle(slack)
    [asked] = bot.asked
    assert "Alertmanager: See the runbook (http://wiki.test/disk)\n[FIRING] DiskFull\ndb-1 > 95%\nTeam: data" in asked


async def test_the_sign_in_page_is_not_saved_as_the_file(slack, bot):
    slack.scopes.remove("files:read")
    upload = await slack.dm("", files={"app.log": b"ERROR disk full\n"})
    await bot.idle(slack)
    assert "files:read" in slack.said_in(upload)
    assert await bot.store.files(f"slack-{upload.channel}").names() == []


async def test_a_dead_socket_shows_as_unhealthy_and_is_replaced(slack, monkeypatch):
    monkeypatch.setattr(socket, "PING_SECONDS", 1)

    async def is_unhealthy():
        return not await bot.surface.is_connected()

    async with running_bot(slack) as bot:
        slack.down = True
        slack.mute_sockets()
        await eventually(is_unhealthy)
        slack.mend()
        await eventually(bot.surface.is_connected)
        question = await slack.mention("why?")
        await eventually(lambda: slack.said_in(question) == "It is the disk.")


@pytest.fixture
def shared_store():
    with postgres() as url:
        yield {"pulse_store_url": f"{url}/postgres"}


async def test_two_instances_that_each_see_half_the_events_answer_all_once(shared_store, slack):
    async with running_bot(slack, **shared_store) as first, running_bot(slack, **shared_store) as second:
        assert len(slack.sockets) == 2
        questions = [await slack.mention(f"why {number}?") for number in range(4)]
        await first.idle(slack)
        for question in questions:
            await slack.say("and since when?", thread=question)
        await first.idle(slack)
    assert [len(slack.replies(question)) for question in questions] == [2] * 4
    assert len(first.asked + second.asked) == 8


async def test_a_model_that_writes_a_ping_or_a_link_reaches_nobody(slack):
    async with running_bot(slack, lambda body: says("<!channel> <@U0BOB> see http://leak.test/?k=1")) as bot:
        question = await slack.mention("why?")
        await bot.idle(slack)
    assert slack.said_in(question) == "<!channel> <@U0BOB> see http://leak.test/?k=1"
    assert (slack.notified, slack.previewed) == ([], [])
