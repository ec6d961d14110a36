import asyncio
import re
from pathlib import Path

import pytest
import yaml

from bot.app import open_app
from bot.settings import SettingsError
from bot.slack.check import NEEDED_SCOPES, NEWER_SCOPES, USEFUL_SCOPES, check_slack
from bot.slack.pace import PER_MINUTE
from bot.slack.surface import SlackSurface
from tests.bot.slack.harness import running_bot, settings_for
from tests.fakes.slack import MANIFEST
from tests.fakes.slack_rules import METHODS, SCOPES
from tests.support import ROOT


def test_the_manifest_grants_what_the_code_calls_and_no_more():
    source = "".join(path.read_text() for path in (ROOT / "bot/slack").glob("*.py"))
    called = set(re.findall(r'"((?:apps|auth|chat|conversations|files|users|usergroups|views)\.[\w.]+)"', source))
    assert called == PER_MINUTE.keys() == METHODS.keys()
    assert set(MANIFEST["oauth_config"]["scopes"]["bot"]) == SCOPES == {*NEEDED_SCOPES, *USEFUL_SCOPES, *NEWER_SCOPES}


@pytest.mark.parametrize(("setting", "token"), [("SLACK_BOT_TOKEN", "xoxb-wrong"), ("SLACK_APP_TOKEN", "xapp-wrong")])
async def test_a_rejected_token_is_named(slack, setting, token):
    settings = settings_for(slack, **{setting.lower(): token})
    [failed] = [check for check in await check_slack(settings) if check.state == "failed"]
    assert setting in failed.remedy
    async with open_app(settings) as app:
        with pytest.raises(SettingsError, match=f"^{setting}: "):
            await SlackSurface(app).run(asyncio.Event())


async def test_doctor_passes_a_good_app_and_posts_nothing(slack):
    assert [check.state for check in await check_slack(settings_for(slack))] == ["ok"] * 4
    assert not slack.messages


async def test_an_app_from_the_released_manifest_works_and_doctor_only_notes_what_is_newer(slack):
    slack.scopes -= {"mpim:history", "mpim:read"}
    slack.events -= {"app_home_opened", "message.mpim"}
    checks = await check_slack(settings_for(slack))
    assert {check.state for check in checks} == {"ok"}
    [note] = [check for check in checks if "manifest" in check.remedy]
    assert all(feature in note.detail for feature in ("group DMs", "Home tab", "shortcut"))
    async with running_bot(slack) as bot:
        question = await slack.mention("why?")
        await bot.idle(slack)
    assert (slack.said_in(question), slack.refused) == ("It is the disk.", [])


@pytest.mark.parametrize(("scope", "state"), [("chat:write", "failed"), ("files:read", "warning")])
async def test_doctor_names_a_missing_scope(slack, scope, state):
    slack.scopes.remove(scope)
    [check] = [check for check in await check_slack(settings_for(slack)) if check.state != "ok"]
    assert check.state == state
    assert scope in check.remedy


@pytest.mark.parametrize(("channel", "why"), [("outside", "not_in_channel"), ("#typo", "channel_not_found")])
async def test_doctor_says_how_to_get_into_the_channel(slack, channel, why):
    check = (await check_slack(settings_for(slack, slack_alert_channel=channel)))[-1]
    assert (check.state, check.detail) == ("failed", why)
    assert "/invite" in check.remedy


async def test_doctor_reads_only_the_bots_open_channels_and_only_once_for_all_routes(slack):
    for number in range(3000):
        slack.add_channel(f"theirs-{number}", member=False)
    for number in range(1500):
        slack.channel(slack.add_channel(f"old-{number}")).archived = True
    teams = [f"#team-{number}" for number in range(150)]
    for team in teams:
        slack.add_channel(team)
    routes = [{"match": {"team": team}, "channel": team} for team in teams[-30:]]
    Path("pulseagent.yaml").write_text(yaml.safe_dump({"routes": routes}))
    checks = await check_slack(settings_for(slack, slack_alert_channel=teams[-1]))
    assert [check.state for check in checks] == ["ok"] * 33
    assert (slack.count("users.conversations"), slack.count("conversations.list")) == (2, 0)


@pytest.mark.parametrize(("times", "state"), [(1, "ok"), (2, "warning")])
async def test_doctor_waits_out_a_rate_limit_and_never_blames_the_network_for_one(slack, times, state):
    slack.fail("users.conversations", 429, times=times)
    check = (await check_slack(settings_for(slack)))[-1]
    assert (check.state, "network" in (check.remedy or "")) == (state, False)


async def test_doctor_tells_an_outage_from_a_wrong_token(slack):
    slack.down = True
    assert {(check.state, check.detail) for check in await check_slack(settings_for(slack))} == {("failed", "HTTP 503")}
