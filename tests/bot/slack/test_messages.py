import asyncio
from contextlib import aclosing

import pytest
from sqlalchemy import select, text
from yarl import URL

from bot.slack.api import Api
from bot.slack.downloads import Unfetchable, fetch, may_have_token
from bot.slack.incoming import read
from bot.slack.pace import Pace
from bot.store.outbox import HEAD
from bot.store.tables import jobs, receipts, sessions
from bot.text.cards import Card
from tests.bot.slack.harness import settings_for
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
    assert "say help" in greeting.shown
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


@pytest.mark.parametrize("grid", [False, True])
async def test_redirects_are_followed_and_another_host_gets_no_token(slack, grid):
    slack.grid = grid
    async with aclosing(Api(settings_for(slack), Pace())) as api:
        for name in ("app.log", "review.pdf"):
            assert await fetch(api, slack.add_file(name, b"the content")) == (name, b"the content")
    assert ["Authorization" in headers for headers in slack.cdn_headers] == [False]


@pytest.mark.parametrize("location", ["", "ftp://127.0.0.1/a.log", "http://[", "http://me:pw@127.0.0.1:1/"])
async def test_a_redirect_that_leads_nowhere_blames_no_scope(slack, location):
    file = slack.add_file("app.log", b"the content")
    slack.redirects[file["id"]] = location  # an empty one leads back to the same address
    async with aclosing(Api(settings_for(slack), Pace())) as api:
        with pytest.raises(Unfetchable) as raised:
            await fetch(api, file)
    assert "redirects" in raised.value.why("en")


async def test_a_redirect_to_sign_in_does_blame_the_scope(slack):
    slack.grid, slack.scopes = True, slack.scopes - {"files:read"}
    async with aclosing(Api(settings_for(slack), Pace())) as api:
        with pytest.raises(Unfetchable) as raised:
            await fetch(api, slack.add_file("app.log", b"the content"))
    assert "files:read" in raised.value.why("en")


def rich(*elements):
    return {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": list(elements)}]}


def raw(text):
    return {"type": "raw_text", "text": text}


TABLE = {
    "type": "table",
    "rows": [
        [rich({"type": "text", "text": "pod", "style": {"bold": True}}), raw("restarts"), raw("owner")],
        [raw("<none>"), {"type": "raw_number", "value": 0}, rich({"type": "user", "user_id": BOB})],
        [raw("web-2"), raw("0"), None],
    ],
}


@pytest.mark.parametrize(
    "pasted",
    [
        {"attachments": [{"fallback": "[no preview available]", "blocks": [TABLE]}]},
        {"blocks": [rich({"type": "text", "text": "which?"}), TABLE]},
    ],
)
def test_a_pasted_table_keeps_its_rows_and_every_cell(pasted):
    preview = {"from_url": "https://example.test", "text": "A stranger's page"}
    message = {"ts": "1.0", "user": BOB, "text": "which?", **pasted}
    message["attachments"] = [*message.get("attachments", []), preview]
    assert read(message, BOT_USER).text == f"which?\npod | restarts | owner\n<none> | 0 | <@{BOB}>\nweb-2 | 0 |"


async def test_all_that_a_forwarded_message_carries_reaches_the_model(slack, bot):
    original = {
        "blocks": [rich({"type": "text", "text": "see the log"}), TABLE],
        "attachments": [{"title": "DiskFull", "fields": [{"title": "mount", "value": "/var"}]}],
    }
    forwarded = {"is_share": True, "from_url": f"{slack.url}/archives/C1/p1", "author_name": "Grafana"}
    forwarded |= {"text": "see the *log*", "message_blocks": [{"message": original}]}
    forwarded["files"] = [slack.add_file("app.log", b"ERROR pool exhausted\n")]
    await slack.dm("", attachments=[forwarded])
    await bot.idle(slack)
    [asked] = bot.asked
    assert all(part in asked for part in ("from Grafana", "web-2 | 0", "mount: /var", "pool exhausted"))
    assert asked.count("see the") == 1


async def test_a_file_shared_earlier_in_the_thread_is_read(slack, bot):
    root = await slack.say("look at this", user=BOB, files={"app.log": b"ERROR pool exhausted\n"})
    await slack.mention("what is wrong in that log?", thread=root)
    await bot.idle(slack)
    assert "pool exhausted" in bot.asked[0]


@pytest.mark.parametrize(
    ("url", "allowed"),
    [
        ("https://files.slack.com/files-pri/T1-F1/a.log", True),
        ("https://files-origin.slack.com/files-pri/T1-F1/a.log", True),
        ("https://slack-files.com/files-pri-safe/T1-F1/a.pdf", True),
        ("https://notslack.com/a.log", False),
        ("https://files.slack.com:8443/a.log", False),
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


async def test_in_a_group_dm_it_answers_a_mention_and_the_follow_up_and_no_more(slack, bot):
    group = slack.add_channel("mpdm-alice--bob-1", kind="mpim")
    await slack.say("is it slow for you?", channel=group)
    question = await slack.mention("why is it slow?", channel=group)
    await bot.idle(slack)
    await slack.say("since when?", thread=question)
    await bot.idle(slack)
    assert [len(thread) for thread in slack.threads(group)] == [1, 4]
    assert not slack.refused


async def test_thread_words_need_no_mention_even_while_people_talk_to_each_other(slack, bot):
    await slack.command("investigate payments")
    await eventually(lambda: any("Right" in each.buttons for each in slack.messages))
    head = slack.threads("#general")[0][0]
    await slack.command("pause")
    await slack.say(f"<@{BOB}> can you check?", thread=head)
    await bot.idle(slack)
    for word, reply in {"help": "look again", "resume": "resumed me", "Look again.": "I am looking again"}.items():
        said = await slack.say(word, thread=head)
        await bot.idle(slack)
        assert reply in slack.said_in(said)
