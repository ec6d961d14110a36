from sqlalchemy import insert, select

from bot.commands.overview import incidents_overview
from bot.store.tables import incidents, sessions
from tests.bot.slack.test_buttons import proposal
from tests.bot.store.test_counts import add_incident
from tests.fakes.slack import ALICE, BOB


async def test_home_shows_each_person_only_what_they_could_open(slack, bot):
    slack.users["U0GUEST"], slack.guests = "guest", {"U0GUEST"}
    places = {
        "open-one": "#general",
        "private-one": slack.add_channel("secret", kind="groups", people=(ALICE, "U0GUEST")),
        "direct-one": slack.add_channel("dm-alice", kind="im", people=(ALICE,)),
        "group-one": slack.add_channel("mpdm-alice--carol-1", kind="mpim", people=(ALICE,)),
    }
    assert "Nothing is open" in await slack.open_home()
    for title, channel in places.items():
        await slack.command(f"investigate {title}", channel=channel)
    await bot.idle(slack)
    await slack.press(slack.threads("#general")[0][0], "I'm on it", user=BOB)
    await bot.idle(slack)

    async def seen_by(user):
        home = await slack.open_home(user)
        return [title for title in places if title in home]

    assert await seen_by(ALICE) == list(places)
    assert await seen_by(BOB) == ["open-one"]
    assert await seen_by("U0GUEST") == ["private-one"]
    assert "Investigating: open-one\n👤 bob is on it. #general" in slack.homes[BOB]


async def test_home_shows_nothing_of_a_channel_that_it_cannot_check(slack, bot):
    await slack.command("investigate private-one", channel=slack.add_channel("secret", kind="groups"))
    await bot.idle(slack)
    slack.fail("conversations.members", 503)
    home = await slack.open_home()
    assert ("private-one" in home, "may be missing" in home) == (False, True)


async def test_home_lists_a_proposal_until_it_is_decided(slack, tmp_path):
    async with proposal(slack, tmp_path, ALICE) as (bot, card):
        assert "Waiting for approval\n• Restart cart" in await slack.open_home()
        await slack.press(card, "Reject")
        await bot.idle(slack)
        assert "Restart cart" not in await slack.open_home()


async def test_home_and_the_commands_count_past_a_thousand_and_list_the_oldest_if_it_is_the_worst(slack, bot):
    channel = slack.add_channel("busy")
    await add_incident(bot.store, "the-worst", channel, severity="critical")
    database = bot.store.database
    (session,), (incident,) = await database.read(select(sessions)), await database.read(select(incidents))
    numbers, lesser = range(2, 1102), dict(incident, title="lesser", severity="warning")
    await database.write(insert(sessions), [dict(session, id=str(n)) for n in numbers])
    await database.write(insert(incidents), [dict(lesser, id=n, session_id=str(n)) for n in numbers])
    home = await slack.open_home()
    assert ("the-worst" in home, "and 1076 more" in home) == (True, True)
    said = await incidents_overview(bot.store, bot.app.triage.threads, "en")
    assert "and 1093 more that are open" in said
