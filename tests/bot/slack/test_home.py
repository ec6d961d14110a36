from tests.bot.slack.test_buttons import proposal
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
