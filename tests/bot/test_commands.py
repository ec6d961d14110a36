import pytest

from bot.commands.pulse import USAGE
from bot.conversations.question import Question
from bot.store.sessions import Session
from tests.bot.harness import ADA, alert, running_bot, write_outage
from tests.fakes.model import says
from tests.support import free_port


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("incidnets", "Did you mean `incidents`"),
        ("why is it slow", "begin with `ask`"),
        ("ping", "Usage: /pulse `ping HOST"),
        ("ping 127.0.0.1 1000", "Bad arguments"),
        ("PING 127.0.0.1 1", "127.0.0.1"),
        ("alerts", "Set `PROMETHEUS_URL`"),
        ("incidents", "No incidents"),
        ("memory", "No note"),
    ],
)
async def test_what_people_type(typed, reply):
    async with running_bot(script=[]) as bot:
        assert reply in await bot.command(typed)
        assert bot.model.requests == []


@pytest.mark.parametrize("language", ["en", "zh"])
async def test_help_lists_every_command(language):
    async with running_bot(PULSE_LANGUAGE=language) as bot:
        listed = await bot.command("")
    assert all(f"`{word}" in listed for word in USAGE)
    assert listed.isascii() == (language == "en")


async def test_investigate_opens_a_triage_with_no_alert():
    write_outage()
    async with running_bot() as bot:
        assert "Invite me" in await bot.command("investigate storefront", can_post=False)
        assert "incident 1" in await bot.command("investigate storefront")
        await bot.idle()
        assert "Investigating: storefront" in await bot.said("head")
        assert (await bot.incident()).report.service == "payments"


async def test_incidents_and_status_say_how_things_stand():
    async with running_bot(PROMETHEUS_URL=f"http://127.0.0.1:{free_port()}") as bot:
        await bot.post(alert("Noisy", instance="a:1"), alert("Noisy", instance="b:1"))
        await bot.post(alert("Rare", service="cart"))
        assert "- Noisy ×2\n- Rare ×1" in await bot.command("incidents")
        status = await bot.command("status")
    assert "2 open incidents" in status
    assert "❌ prometheus" in status


async def test_a_persona_is_chosen_for_one_channel():
    async with running_bot({"personas": {"pirate": "Say arr."}}, script=lambda body: says("Aye.")) as bot:
        assert "`pirate`" in await bot.command("persona nobody")
        await bot.command("persona Pirate")
        for channel in ("C1", "C2"):
            session = await bot.store.sessions.open(Session(channel, "slack", channel=channel))
            await bot.app.conversations.answer(session, Question("hello", ADA))
        assert ["Say arr." in body["messages"][0]["content"] for body in bot.model.requests] == [True, False]
