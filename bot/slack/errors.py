"""The ways in which a call to Slack fails, and how a person can mend them."""

REJECTED_TOKEN = frozenset(
    {"invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive", "not_allowed_token_type"}
)
CLOSED_CHANNEL = {
    "not_in_channel": "Type `/invite @PulseAgent` in that channel.",
    "channel_not_found": "Check its name or id, and that it is not archived. Type `/invite @PulseAgent` in it.",
    "is_archived": "Unarchive the channel, or choose another.",
    "restricted_action": "Let the app post there, under the channel's posting permissions.",
    "restricted_action_read_only_channel": "Let the app post there, under the channel's posting permissions.",
    "messages_tab_disabled": "Turn on the Messages tab, under App Home in the app's settings.",
}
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
            return f"Add the scope {self.needed_scope} to the app, and reinstall it."
        if self.code not in REJECTED_TOKEN:
            return CLOSED_CHANNEL.get(self.code, "")
        if self.method == "apps.connections.open":
            return "Set SLACK_APP_TOKEN to an app-level token with connections:write, from Basic Information."
        return "Set SLACK_BOT_TOKEN to the Bot User OAuth Token, from OAuth & Permissions."


class Unavailable(SlackError):
    """Worth trying again. The call did nothing."""


class RateLimited(Unavailable):
    pass


class OutcomeUnknown(Unavailable):
    """Worth trying again, but the call may have taken effect."""
