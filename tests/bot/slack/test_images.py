import math

import pytest

from bot.store.outbox import HEAD
from bot.text.cards import Card
from tests.support import eventually

PNG = b"\x89PNG chart"


async def charted(bot):
    session = await bot.incident()
    name = await bot.store.files(session).save("latency.png", PNG)
    await bot.put(session, HEAD, Card("Firing"))
    await bot.put(session, "report:1", Card("First", image=name))
    return session, name


def thread(slack):
    return [(each.files or each.shown, len(each.pictures)) for thread in slack.threads() for each in thread]


@pytest.mark.parametrize("lost", [None, "files.completeUploadExternal", "chat.update", "upload"])
async def test_the_image_is_inside_its_message_and_stays_through_edits(slack, bot, lost):
    slack.fail(lost, "drop", after=True)
    session, name = await charted(bot)
    await eventually(lambda: thread(slack)[1:] == [("First", 1)])
    await bot.put(session, "report:1", Card("Second", image=name))
    await bot.idle(slack)
    assert thread(slack) == [("Firing", 0), ("Second", 1)]
    assert slack.files[slack.messages[1].pictures[0]][1] == PNG


async def test_a_file_that_is_not_ready_is_tried_again_and_holds_up_no_words(slack, bot):
    slack.scan_seconds = math.inf
    session, name = await charted(bot)
    await eventually(lambda: ("chat.update", "invalid_blocks") in slack.refused)
    slack.scan_seconds = 0
    await bot.put(session, "report:1", Card("**Second**", image=name))
    await bot.idle(slack)
    assert thread(slack) == [("Firing", 0), ("Second", 1)]


async def test_an_image_that_slack_will_not_show_is_shared_in_the_thread_once(slack, bot):
    slack.scan_seconds = math.inf
    slack.fail("files.completeUploadExternal", "drop", after=True, when=lambda body: "channel_id" in body)
    session, name = await charted(bot)
    await eventually(lambda: len(slack.messages) == 3)
    await bot.put(session, "report:1", Card("**Second**", image=name))
    await bot.idle(slack)
    assert thread(slack) == [("Firing", 0), ("Second", 0), ([name], 0)]


async def test_no_message_waits_for_an_upload(slack, bot):
    slack.fail("upload", "hang", times=math.inf)
    session, name = await charted(bot)
    await eventually(lambda: slack.count("files.getUploadURLExternal"))
    await bot.put(session, "report:1", Card("Second", image=name))
    await bot.put(session, "proposal:1", Card("Restart?"))
    await bot.sent()
    assert thread(slack) == [("Firing", 0), ("Second", 0), ("Restart?", 0)]
    assert slack.count("files.getUploadURLExternal") == 1  # which still hangs


async def test_a_card_is_shown_though_its_image_is_refused(slack, bot):
    slack.scopes.remove("files:write")
    await charted(bot)
    await bot.sent()
    await bot.idle(slack)
    assert thread(slack) == [("Firing", 0), ("First", 0)]


async def test_a_file_that_the_release_had_sent_is_shared_and_not_sent_again(slack, bot):
    session, file = await bot.thread(await slack.say("Firing", channel="#alerts")), slack.add_file("chart.png", PNG)
    async with bot.store.transaction():
        await bot.put(session, "evidence:1", Card("Evidence", image="chart.png"))
        await bot.store.outbox.note_delivery(await bot.store.outbox.get(session, "evidence:1"), {"upload": file["id"]})
    await eventually(lambda: len(slack.messages) == 3)
    assert (thread(slack), len(slack.files)) == ([("Firing", 0), ("Evidence", 0), (["chart.png"], 0)], 1)
