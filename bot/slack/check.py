"""Slack's lines in `pulseagent doctor`. They post nothing."""

from collections.abc import Awaitable
from contextlib import aclosing

from bot.settings import Settings
from bot.slack.api import Api, Identity
from bot.slack.directory import Directory
from bot.slack.errors import RateLimited, Refused, SlackError
from bot.slack.pace import Pace
from tools.health import Check

NEEDED_SCOPES = ("app_mentions:read", "channels:history", "channels:read", "chat:write", "commands")
USEFUL_SCOPES = {
    "files:read": "read uploads",
    "files:write": "share charts",
    "groups:history": "follow threads in private channels",
    "groups:read": "recognise private channels",
    "im:history": "hear direct messages",
    "im:read": "open threads from /pulse in a direct message",
    "usergroups:read": "take approvals from user groups",
    "users:read": "call people by name",
}
NEWER_SCOPES = ("mpim:history", "mpim:read")  # a bot's token shows nothing else of which manifest made its app
NEWER = "the app works; the newer manifest would add group DMs, the Home tab and the Investigate shortcut"
UPDATE = "If you want them, paste deploy/slack-manifest.yaml under App Manifest, and reinstall the app."
UNREACHABLE = "Check the network, HTTPS_PROXY and SLACK_API_URL."
BUSY = "Run doctor again in a minute. A channel given by its id needs no search."
MAX_WAIT_SECONDS = 10


async def check_slack(settings: Settings) -> list[Check]:
    if not settings.slack_bot_token:
        return []
    async with aclosing(Api(settings, Pace())) as api:
        app_token = await _check("Slack app token", api.call("apps.connections.open"), "opens Socket Mode connections")
        try:
            me = await api.identity()
        except SlackError as error:
            return [_failed("Slack bot token", error), app_token]
        checks = [Check("Slack bot token", "ok", f"@{me.name} in {me.team}"), app_token, _scopes(me)]
        if not me.scopes.issuperset(NEWER_SCOPES):
            checks.append(Check("Slack manifest", "ok", NEWER, UPDATE))
        directory = Directory(api)
        routed = [
            *(each.channel for each in settings.config.routes),
            *(each.channel for each in settings.config.triage.listen),
        ]
        for channel in dict.fromkeys(filter(None, [settings.slack_alert_channel, *routed])):
            checks.append(await _check(f"Slack channel {channel}", _enter(directory, channel), "the bot is in it"))
    if not settings.slack_alert_channel:
        remedy = "Set SLACK_ALERT_CHANNEL to a channel that the bot is in."
        checks.append(Check("Slack channel", "warning", "alerts without a route open no thread", remedy))
    return checks


def _scopes(me: Identity) -> Check:
    missing = [scope for scope in (*NEEDED_SCOPES, *USEFUL_SCOPES) if scope not in me.scopes]
    if not missing:
        return Check("Slack scopes", "ok", "all granted")
    remedy = f"Add {', '.join(missing)} under OAuth & Permissions, and reinstall the app."
    if needed := [scope for scope in missing if scope in NEEDED_SCOPES]:
        return Check("Slack scopes", "failed", f"the bot cannot work without {', '.join(needed)}", remedy)
    return Check("Slack scopes", "warning", f"the bot cannot {'; '.join(USEFUL_SCOPES[s] for s in missing)}", remedy)


async def _enter(directory: Directory, channel: str) -> None:
    if await directory.channel_id(channel, MAX_WAIT_SECONDS) == channel:  # a name is found only if it is open
        await directory.require_open(channel)


async def _check(name: str, trial: Awaitable[object], success: str) -> Check:
    try:
        await trial
    except SlackError as error:
        return _failed(name, error)
    return Check(name, "ok", success)


def _failed(name: str, error: SlackError) -> Check:
    if isinstance(error, RateLimited):
        return Check(name, "warning", "not checked, because Slack is limiting calls", BUSY)
    return Check(name, "failed", error.code, error.remedy if isinstance(error, Refused) else UNREACHABLE)
