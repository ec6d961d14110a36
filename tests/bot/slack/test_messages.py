import asyncio

import pytest
from sqlalchemy import select, text
from yarl import URL

from bot.cards import Card
from bot.slack.uploads import may_have_token
from bot.store.outbox import HEAD
from bot.store.tables import jobs, receipts, sessions
from tests.fakes.slack import BOB, BOT_USER
from tests.support import eventually
from tools.documents.limits import MAX_FILE_BYTES


async def test_a_mention_opens_a_session_and_reaches_the_model_as_typed(slack, bot):
    question = await slack.mention(f"is <http://db.test|db.test> &lt; 5 ms, as <@{BOB}> says?")
    await bot.idle(slack)
    assert "alice: is db.test < 5 ms, as @bob says?" in bot.asked[0]
    session = await bot.store.sessions.in_thread(question.channel, question.ts)
    assert session.channel_name == "#general"
    assert session.link.endswith(question.ts.replace(".", ""))


async def test_a_reply_right_behind_a_mention_is_not_missed(slack, bot):
    await slack.say("I mean on cart", thread=await slack.mention("why is it slow?"))
    await bot.idle(slack)
    assert "I mean on cart" in str(bot.prompts)


async def test_a_direct_conversation_has_no_thread_and_one_history(slack, bot):
    first = await slack.dm("my service is cart")
    await bot.idle(slack)
    await slack.dm("why is it slow?")
    await bot.idle(slack)
    assert [len(thread) for thread in slack.threads(first.channel)] == [1] * 4
    assert "my service is cart" in str(bot.prompts[-1])


async def test_nothing_is_stored_of_talk_that_is_none_of_ours(slack, bot):
    await slack.say("lunch?", thread=await slack.say("hello all"), user=BOB)
    await slack.say(f"<@{BOT_USER}> loop", user="U0OTHER", bot_id="B0OTHER")
    await slack.settled()
    assert [await bot.store.database.read(select(table)) for table in (receipts, sessions)] == [[], []]


async def test_a_message_is_stored_redacted_before_it_is_acknowledged(slack, bot):
    async with bot.store.leases.hold("intake:slack-D0DMU0ALICE"):  # so that the job stays in the queue
        await slack.dm("try pg://app:<mailto:hunter2@db.test|hunter2@db.test>/orders")
        await slack.settled()
        [job] = await bot.store.database.read(select(jobs).filter_by(kind="slack-message"))
    assert job["payload"]["said"]["text"] == "try pg://app:[redacted]@db.test/orders"


async def test_a_message_that_cannot_be_stored_is_left_for_slack_to_send_again(slack, bot):
    await bot.store.database.write(text("ALTER TABLE receipts RENAME TO away"))
    question = await slack.dm("why?")
    await asyncio.sleep(1)
    assert slack.unacknowledged == 1
    await bot.store.database.write(text("ALTER TABLE away RENAME TO receipts"))
    await bot.idle(slack)
    assert slack.said_in(question) == "It is the disk."


async def test_it_stays_out_of_an_incident_threads_talk_and_then_catches_up(slack, bot):
    await bot.put(await bot.incident(), HEAD, Card("Firing"))
    await bot.sent()
    [[head]] = slack.threads()
    await slack.say("what broke?", thread=head)
    await bot.idle(slack)
    await slack.say(f"<@{BOB}> did you deploy?", thread=head)
    await slack.say("v42, at two", thread=head, user=BOB)
    await bot.idle(slack)
    assert len(bot.asked) == 1
    await slack.mention("could that be it?", thread=head)
    await bot.idle(slack)
    assert "instructions):\n@alice: @bob did you deploy?\n@bob: v42, at two\n\n" in bot.asked[1]
    assert len(slack.replies(head)) == 2


async def test_of_a_long_thread_it_reads_the_start_and_the_end(slack, bot):
    root = await slack.say("checkout is down")
    for number in range(130):
        await slack.say(f"note {number} " + "x" * 300, thread=root, user=BOB)
    await slack.mention("summarise", thread=root)
    await bot.idle(slack)
    [asked] = bot.asked
    assert all(part in asked for part in ("checkout is down", "messages left out", "note 129 "))


async def test_a_question_is_answered_when_its_thread_and_names_cannot_be_read(slack, bot):
    slack.scopes -= {"channels:history", "channels:read", "users:read"}
    question = await slack.mention("why?", thread=await slack.say("checkout is down"))
    await bot.idle(slack)
    assert slack.said_in(question) == "It is the disk."
    assert "could not be read" in bot.asked[0]


async def test_a_bare_mention_is_greeted_and_commands_need_no_mention(slack, bot):
    hello = await slack.mention("")
    await slack.say("stop", thread=hello, user=BOB)
    await bot.idle(slack)
    greeting, stopped = slack.replies(hello)
    assert "/pulse help" in greeting.shown
    assert stopped.shown == "I am not doing anything here."
    assert not bot.asked


async def test_files_are_fetched_and_each_failure_has_a_card(slack, bot):
    hidden = slack.add_file("connect.log", b"ERROR pool exhausted\n")
    files = [
        slack.add_file("page.html", b"<html>502</html>"),
        {"id": hidden["id"], "file_access": "check_file_info"},
        slack.add_file("core.dump", b"", size=MAX_FILE_BYTES + 1),
        slack.add_file("plan", b"", is_external=True),
    ]
    slack.fail("download", 503)
    upload = await slack.dm("", files=files)
    await bot.idle(slack)
    assert await bot.store.files(f"slack-{upload.channel}").names() == ["page.html", "connect.log"]
    too_large, external, answer = (reply.shown for reply in slack.replies(upload))
    assert too_large.startswith("I could not fetch core.dump: it is over 50 MB")
    assert external.startswith("I could not fetch plan")
    assert answer == "It is the disk."
    assert "pool exhausted" in bot.asked[0]


async def test_a_file_shared_earlier_in_the_thread_is_read(slack, bot):
    root = await slack.say("look at this", user=BOB, files={"app.log": b"ERROR pool exhausted\n"})
    await slack.mention("what is wrong in that log?", thread=root)
    await bot.idle(slack)
    assert "pool exhausted" in bot.asked[0]


@pytest.mark.parametrize(
    ("url", "allowed"),
    [
        ("https://files.slack.com/files-pri/T1-F1/a.log", True),
        ("http://files.slack.com/a.log", False),
        ("https://files.slack.com.example.test/a.log", False),
        ("https://files.slack.com@example.test/a.log", False),
        ("", False),
    ],
)
def test_the_token_goes_only_to_slack(url, allowed):
    assert may_have_token(URL(url), URL("https://slack.com/api/")) == allowed


@pytest.mark.parametrize("trouble", ["refresh_sockets", "cut_sockets"])
async def test_it_reconnects(slack, bot, trouble):
    [old] = slack.sockets
    await getattr(slack, trouble)()
    await eventually(lambda: len(slack.sockets) == 1 and slack.sockets[0] is not old)
    question = await slack.mention("why?")
    await bot.idle(slack)
    assert slack.said_in(question) == "It is the disk."
