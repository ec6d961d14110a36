"""The ways in which a call to Slack fails, and how a person can mend them."""

from engine.language import Phrase

REJECTED_TOKEN = frozenset(
    {"invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive", "not_allowed_token_type"}
)
LET_IT_POST = Phrase(
    "Let the app post there, under the channel's posting permissions.", "请在频道的发言权限中允许该应用发消息。"
)
CLOSED_CHANNEL = {
    "not_in_channel": Phrase("Type `/invite @PulseAgent` in that channel.", "请在该频道输入 `/invite @PulseAgent`。"),
    "channel_not_found": Phrase(
        "Check its name or id, and that it is not archived. Type `/invite @PulseAgent` in it.",
        "请检查频道的名称或 ID，确认它未被归档，并在其中输入 `/invite @PulseAgent`。",
    ),
    "is_archived": Phrase("Unarchive the channel, or choose another.", "请取消归档该频道，或改用其他频道。"),
    "restricted_action": LET_IT_POST,
    "restricted_action_read_only_channel": LET_IT_POST,
    "messages_tab_disabled": Phrase(
        "Turn on the Messages tab, under App Home in the app's settings.",
        "请在应用设置的 App Home 下开启 Messages 标签页。",
    ),
}
ADD_SCOPE = Phrase("Add the scope {scope} to the app, and reinstall it.", "请为应用添加权限 {scope}，然后重新安装。")
SET_APP_TOKEN = Phrase(
    "Set SLACK_APP_TOKEN to an app-level token with connections:write, from Basic Information.",
    "请把 SLACK_APP_TOKEN 设为 Basic Information 中带 connections:write 权限的应用级令牌。",
)
SET_BOT_TOKEN = Phrase(
    "Set SLACK_BOT_TOKEN to the Bot User OAuth Token, from OAuth & Permissions.",
    "请把 SLACK_BOT_TOKEN 设为 OAuth & Permissions 中的 Bot User OAuth Token。",
)
SERVER_TROUBLE = frozenset({"internal_error", "fatal_error", "service_unavailable", "request_timeout"})


class SlackError(Exception):
    def __init__(self, method: str, code: str, needed_scope: str = "") -> None:
        super().__init__(f"{method}: {code}")
        self.method = method
        self.code = code
        self.needed_scope = needed_scope


class Refused(SlackError):
    """Slack said no, and will say so again until something changes."""

    @property
    def is_about_token(self) -> bool:
        return self.code in REJECTED_TOKEN or self.code == "missing_scope"

    @property
    def is_about_content(self) -> bool:
        return not (self.is_about_token or self.code in CLOSED_CHANNEL)

    @property
    def remedy(self) -> str:
        if self.code == "missing_scope":
            return ADD_SCOPE.both(scope=self.needed_scope)
        if self.code not in REJECTED_TOKEN:
            return CLOSED_CHANNEL[self.code].both() if self.code in CLOSED_CHANNEL else ""
        return (SET_APP_TOKEN if self.method == "apps.connections.open" else SET_BOT_TOKEN).both()


class Unavailable(SlackError):
    """Worth trying again. The call did nothing."""


class RateLimited(Unavailable):
    pass


class OutcomeUnknown(Unavailable):
    """Worth trying again, but the call may have taken effect."""
