import asyncio

from sqlalchemy import text

from bot.conversations import service
from bot.conversations.answers import Unanswered
from bot.conversations.question import MAX_QUESTION_LENGTH, Question
from bot.store.sessions import Session
from bot.store.worker import MAX_ATTEMPTS
from engine.backoff import Backoff
from tests.bot.harness import ADA, BOB, running_bot
from tests.fakes.model import calls, fails, says, stalls
from tests.support import eventually

PNG = b"\x89PNG\r\n\x1a\n" + bytes(20)


async def submit(bot, text, key, person=ADA, **fields):
    session = await bot.store.sessions.open(Session("s", "slack"))
    await bot.app.conversations.submit(session, Question(text, person, **fields), key)


async def ask(bot, text, **fields):
    session = await bot.store.sessions.open(Session("s", "web"))
    return await bot.app.conversations.answer(session, Question(text, ADA, **fields))


def gated(*replies):
    """A script whose first reply waits for the event."""
    release, rest = asyncio.Event(), iter(replies)

    async def script(body):
        await release.wait()
        return next(rest)

    return release, script


async def test_a_question_is_answered_once_and_keeps_no_secret():
    async with running_bot(script=[says("Rotate it.")]) as bot:
        for _ in range(2):
            await submit(bot, "is password=hunter2222 weak?", "1")
        await bot.says("answer:1", "Rotate it.", "s")
        await bot.idle()
        assert "hunter" not in str(bot.model.requests) + str(await bot.store.transcript("s").entries())
        assert len(bot.model.requests) == 1


async def test_a_message_during_a_tool_step_joins_the_run():
    release, script = gated(calls(("recall_memory", {"query": "slow"})), says("Both noted."))
    async with running_bot(script=script) as bot:
        await submit(bot, "why is it slow?", "1")
        await eventually(lambda: bot.model.requests)
        await submit(bot, "only in eu-west", "2", BOB)
        release.set()
        await bot.idle()
        assert list(await bot.cards("s")) == ["answer:1"]
        assert bot.model.requests[1]["messages"][-1]["content"].endswith("Bob: only in eu-west")


async def test_a_slack_question_is_not_swallowed_by_a_run_on_the_page():
    release, script = gated(calls(("recall_memory", {"query": "slow"})), says("For the page."), says("For Slack."))
    async with running_bot(script=script) as bot:
        on_the_page = asyncio.create_task(ask(bot, "why is it slow?"))
        await eventually(lambda: bot.model.requests)
        await submit(bot, "who is on call?", "1", BOB)
        release.set()
        assert (await on_the_page).markdown == "For the page."
        await bot.says("answer:1", "For Slack.", "s")
        assert "on call" not in str(bot.model.requests[1]["messages"][1:])


async def test_a_message_during_the_last_step_gets_an_answer_of_its_own():
    release, script = gated(says("First."), says("Second."))
    async with running_bot(script=script) as bot:
        await submit(bot, "one?", "1")
        await eventually(lambda: bot.model.requests)
        await submit(bot, "two?", "2")
        release.set()
        await bot.idle()
        assert [card.markdown for card in (await bot.cards("s")).values()] == ["First.", "Second."]


async def test_stop_keeps_what_was_written_and_reset_waits_for_it():
    async with running_bot(script=[stalls("So far, so"), says("Hello.")]) as bot:
        await submit(bot, "tell me everything", "1")
        await bot.says("answer:1", "So far, so", "s")
        await submit(bot, "reset", "2")
        assert "still answering" in await bot.said("answer:2", "s")
        await submit(bot, "Stop!", "3")
        assert await bot.says("answer:1", "Stopped.", "s") == "So far, so\nStopped."
        await bot.idle()

        assert "2 messages" in (await ask(bot, "context")).markdown
        await ask(bot, "reset")
        await ask(bot, "hello")
        assert "everything" not in str(bot.model.requests[-1])


async def test_an_answer_that_was_cut_off_is_finished_in_the_same_card():
    async with running_bot(script=[calls(("recall_memory", {"query": "slow"})), stalls()]) as bot:
        await submit(bot, "why is it slow?", "1")
        await eventually(lambda: len(bot.model.requests) == 2)
    async with running_bot(script=[says("A cold cache.")]) as bot:
        await bot.idle()
        assert {key: card.markdown for key, card in (await bot.cards("s")).items()} == {"answer:1": "A cold cache."}
        assert [each["role"] for each in bot.model.requests[0]["messages"]] == ["system", "user", "assistant", "tool"]


async def test_a_limit_is_named_in_the_askers_language():
    script = [calls(("recall_memory", {"query": "慢"})), says("还不清楚。")]
    async with running_bot({"limits": {"steps": 1}}, script=script) as bot:
        card = await ask(bot, "为什么这么慢？")
    assert (card.markdown, card.status) == ("还不清楚。", "已达到步数上限，回答可能不完整。")


async def test_a_failing_model_is_said_so_and_the_next_question_works():
    async with running_bot(script=[fails(401, "Incorrect API key."), says("Back.")]) as bot:
        assert isinstance(await ask(bot, "hello?"), Unanswered)
        assert (await ask(bot, "and now?")).markdown == "Back."
        assert "Send it as a file" in (await ask(bot, "x" * (MAX_QUESTION_LENGTH + 1))).markdown


async def test_a_question_that_waits_for_the_model_can_be_stopped():
    async with running_bot(script=[fails(503)]) as bot:
        await submit(bot, "why?", "1")
        await bot.says("answer:1", "I will keep trying", "s")
        await submit(bot, "stop", "2")
        await bot.says("answer:1", "Stopped.", "s")


async def test_a_question_does_not_wait_for_the_model_for_ever(monkeypatch):
    monkeypatch.setattr(service, "MODEL_TROUBLE", Backoff(2, within=1))
    async with running_bot(script=[fails(503)]) as bot:
        await submit(bot, "why?", "1")
        await bot.idle()
        card = (await bot.cards("s"))["answer:1"]
        assert (card.markdown.startswith("I could not answer"), card.status) == (True, "")
        assert len(bot.model.requests) == 6  # two rounds of three attempts


async def test_uploads_are_read_before_the_model_is_asked_and_images_are_shown_to_it():
    async with running_bot(script=[says("The disk.")]) as bot:
        await bot.store.sessions.open(Session("s", "slack"))
        await bot.store.files("s").save("notes.txt", b"The disk fills on Sundays.")
        await bot.store.files("s").save("graph.png", PNG)
        await submit(bot, "", "1", files=("notes.txt", "graph.png"))
        await bot.says("answer:1", "The disk.", "s")
        sent = str(bot.model.requests[0]["messages"][-1])
    assert "fills on Sundays" in sent
    assert "data:image/png;base64," in sent


async def test_with_no_model_a_file_is_still_read_and_a_question_is_told_what_to_set():
    async with running_bot() as bot:
        assert "OPENAI_API_KEY" in (await ask(bot, "why?")).markdown
        await bot.store.files("s").save("notes.txt", b"The disk fills on Sundays.")
        assert "fills on Sundays" in (await ask(bot, "", files=("notes.txt",))).markdown


async def test_a_note_waits_for_a_yes_from_anyone_present_and_records_who_asked():
    note = {"title": "Sunday disks", "description": "They fill.", "body": "Prune the backups."}
    async with running_bot(script=[calls(("save_memory", note)), says("Proposed.")]) as bot:
        await ask(bot, "remember that")
        assert await bot.app.toolbox.notebook.all() == []
        await bot.press("proposal:1", "Approve", BOB, "s")
        (saved,) = await eventually(bot.app.toolbox.notebook.all)
    assert (saved.title, saved.saved_by) == ("Sunday disks", "Ada (UADA)")


async def test_an_answer_that_is_often_cut_off_is_not_given_up_while_it_gets_further():
    async with running_bot(script=[calls(("search_memory", {"query": "disks"})), stalls()]) as bot:
        session = await bot.store.sessions.open(Session("s", "web"))
        async with bot.store.transaction():
            await bot.app.conversations.submit(session, Question("Why?", ADA), "1")
            await bot.store.database.write(text(f"UPDATE jobs SET attempts = {MAX_ATTEMPTS - 1}"))
        await eventually(lambda: len(bot.model.requests) == 2)
        assert await bot.store.database.value(text("SELECT attempts FROM jobs")) == 1
