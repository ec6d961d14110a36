import pytest

from bot.slack.views import modal, view_blocks
from bot.store.outbox import HEAD
from bot.text.cards import Button, Card
from tests.bot.slack.harness import running_bot
from tests.fakes import slack_rules as rules
from tests.fakes.slack import BOB
from tests.support import eventually

DETAILS = Button("Details", "details", "", opens="**Evidence**\n\n- the disk is full <!channel>")


async def posted(slack, bot, *buttons):
    session = await bot.incident()
    await bot.put(session, HEAD, Card("Firing"))
    await bot.put(session, "report:1", Card("Report", buttons=buttons))
    await bot.sent()
    return slack.messages[-1]


def in_modals(slack):
    return [rules.shown("", view["blocks"]) for view in slack.modals]


async def test_either_replica_opens_the_modal_before_it_acknowledges(slack, bot):
    report = await posted(slack, bot, DETAILS, Button("Runbook", "note-0", "", opens="Free some space."))
    assert all(node["value"].isdecimal() for node in rules.nodes(report.blocks) if node.get("type") == "button")
    async with running_bot(slack):
        await eventually(lambda: len(slack.sockets) == 2)
        for label in ("Details", "Details", "Runbook"):  # Slack takes the sockets in turn
            assert await slack.press(report, label)
    assert in_modals(slack) == [*["Evidence\n• the disk is full <!channel>"] * 2, "Free some space."]
    assert not slack.private


@pytest.mark.parametrize("words", ["磁盘已满。" * 100_000, "a **b** " * 50_000], ids=["chinese", "styled"])
def test_a_long_text_and_title_are_cut_to_what_a_modal_holds(words):
    rules.check_view(view := modal("📄 What to do when the disk is full", view_blocks(words, "en"), "en"))
    assert rules.shown("", view["blocks"]).endswith("left out.")


@pytest.mark.parametrize("how", ["expired_trigger_id", "hang"])
async def test_what_a_modal_could_not_show_is_told_privately(slack, bot, how):
    report = await posted(slack, bot, DETAILS)
    slack.fail("views.open", how)
    assert await slack.press(report, "Details", user=BOB)
    [reply] = await eventually(lambda: slack.private)
    assert (reply.only_for, reply.thread, "the disk is full" in reply.shown) == (BOB, report.thread, True)


async def test_a_question_that_could_not_be_put_is_not_taken_as_answered(slack, bot):
    report = await posted(slack, bot, Button("Wrong", "wrong", "1:1", asks="What was it?"))
    slack.fail("views.open", "expired_trigger_id")
    await slack.press(report, "Wrong")
    assert "Press the button again" in (await eventually(lambda: slack.private))[0].shown


async def test_a_cards_id_opens_nothing_from_another_channel(slack, bot):
    report = await posted(slack, bot, DETAILS)
    await slack.press(await slack.say("a copy", blocks=report.blocks), "Details")
    assert "no longer" in (await eventually(lambda: slack.private))[0].shown
    assert not slack.modals
