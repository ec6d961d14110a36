"""Slack's lines in `pulseagent doctor`. They post nothing."""

from collections.abc import Awaitable
from contextlib import aclosing

from bot.settings import Settings
from bot.slack.api import Api, Identity
from bot.slack.directory import Directory
from bot.slack.errors import RateLimited, Refused, SlackError
from bot.slack.pace import Pace
from engine.language import Phrase, clauses
from tools.health import Check

NEEDED_SCOPES = ("app_mentions:read", "channels:history", "channels:read", "chat:write", "commands")
USEFUL_SCOPES = {
    "files:read": Phrase("read uploads", "读取上传的文件"),
    "files:write": Phrase("share charts", "分享图表"),
    "groups:history": Phrase("follow threads in private channels", "跟进私有频道中的消息串"),
    "groups:read": Phrase("recognise private channels", "识别私有频道"),
    "im:history": Phrase("hear direct messages", "接收私信"),
    "im:read": Phrase("open threads from /pulse in a direct message", "在私信中通过 /pulse 开启消息串"),
    "usergroups:read": Phrase("take approvals from user groups", "接受用户组的审批"),
    "users:read": Phrase("call people by name", "用名字称呼大家"),
}
NEWER_SCOPES = ("mpim:history", "mpim:read")  # a bot's token shows nothing else of which manifest made its app
MAX_WAIT_SECONDS = 10

APP_TOKEN = Phrase("Slack app token", "Slack 应用令牌")
CONNECTS = Phrase("opens Socket Mode connections", "可以建立 Socket Mode 连接")
BOT_TOKEN = Phrase("Slack bot token", "Slack 机器人令牌")
WHO = Phrase("@{name} in {team}", "{team} 中的 @{name}")
SCOPES = Phrase("Slack scopes", "Slack 权限")
GRANTED = Phrase("all granted", "已全部授予")
NEEDS = Phrase("the bot cannot work without {scopes}", "缺少 {scopes}，机器人无法工作")
CANNOT = Phrase("the bot cannot {what}", "机器人无法：{what}")
ADD_SCOPES = Phrase(
    "Add {scopes} under OAuth & Permissions, and reinstall the app.",
    "请在 OAuth & Permissions 下添加 {scopes}，然后重新安装应用。",
)
MANIFEST = Phrase("Slack manifest", "Slack 应用清单")
NEWER = Phrase(
    "the app works; the newer manifest would add group DMs, the Home tab and the Investigate shortcut",
    "应用可以正常工作；新版清单会增加群组私信、Home 标签页和 Investigate 快捷方式",
)
UPDATE = Phrase(
    "If you want them, paste deploy/slack-manifest.yaml under App Manifest, and reinstall the app.",
    "如果需要，请把 deploy/slack-manifest.yaml 粘贴到 App Manifest 下，然后重新安装应用。",
)
CHANNEL = Phrase("Slack channel {channel}", "Slack 频道 {channel}")
IS_IN = Phrase("the bot is in it", "机器人已在其中")
ALERT_CHANNEL = Phrase("Slack channel", "Slack 频道")
NO_THREAD = Phrase("alerts without a route open no thread", "没有匹配路由的告警不会开启消息串")
SET_CHANNEL = Phrase(
    "Set SLACK_ALERT_CHANNEL to a channel that the bot is in.", "请把 SLACK_ALERT_CHANNEL 设为机器人所在的频道。"
)
UNREACHABLE = Phrase("Check the network, HTTPS_PROXY and SLACK_API_URL.", "请检查网络、HTTPS_PROXY 和 SLACK_API_URL。")
LIMITED = Phrase("not checked, because Slack is limiting calls", "Slack 正在限流，未能检查")
BUSY = Phrase(
    "Run doctor again in a minute. A channel given by its id needs no search.",
    "请一分钟后再运行 doctor。用 ID 指定的频道无需查找。",
)


async def check_slack(settings: Settings) -> list[Check]:
    if not settings.slack_bot_token:
        return []
    async with aclosing(Api(settings, Pace())) as api:
        app_token = await _check(APP_TOKEN.both(), api.call("apps.connections.open"), CONNECTS.both())
        try:
            me = await api.identity()
        except SlackError as error:
            return [_failed(BOT_TOKEN.both(), error), app_token]
        checks = [Check(BOT_TOKEN.both(), "ok", WHO.both(name=me.name, team=me.team)), app_token, _scopes(me)]
        if not me.scopes.issuperset(NEWER_SCOPES):
            checks.append(Check(MANIFEST.both(), "ok", NEWER.both(), UPDATE.both()))
        directory = Directory(api)
        routed = [
            *(each.channel for each in settings.config.routes),
            *(each.channel for each in settings.config.triage.listen),
        ]
        for channel in dict.fromkeys(filter(None, [settings.slack_alert_channel, *routed])):
            checks.append(await _check(CHANNEL.both(channel=channel), _enter(directory, channel), IS_IN.both()))
    if not settings.slack_alert_channel:
        checks.append(Check(ALERT_CHANNEL.both(), "warning", NO_THREAD.both(), SET_CHANNEL.both()))
    return checks


def _scopes(me: Identity) -> Check:
    missing = [scope for scope in (*NEEDED_SCOPES, *USEFUL_SCOPES) if scope not in me.scopes]
    if not missing:
        return Check(SCOPES.both(), "ok", GRANTED.both())
    remedy = ADD_SCOPES.both(scopes=", ".join(missing))
    if needed := [scope for scope in missing if scope in NEEDED_SCOPES]:
        return Check(SCOPES.both(), "failed", NEEDS.both(scopes=", ".join(needed)), remedy)
    lost = clauses(*(USEFUL_SCOPES[scope].both() for scope in missing))
    return Check(SCOPES.both(), "warning", CANNOT.both(what=lost), remedy)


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
        return Check(name, "warning", LIMITED.both(), BUSY.both())
    return Check(name, "failed", error.code, error.remedy if isinstance(error, Refused) else UNREACHABLE.both())
