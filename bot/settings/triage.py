"""The `triage` and `routes` blocks of the config file."""

import re
from collections.abc import Mapping, Sequence
from datetime import timedelta

from pydantic import Field, field_validator

from tools.actions.parameters import Duration
from tools.source import Config, Strings


class Route(Config):
    match: dict[str, str] = Field(default_factory=dict)
    """The labels that an alert must have. The first route that matches is taken."""
    channel: str | None = Field(default=None, min_length=1)
    """A Slack channel, by id or `#name`. In YAML, put the `#` in quotes. By default, `SLACK_ALERT_CHANNEL`."""
    notify: Strings = Field(default_factory=list, max_length=10)
    """Slack users or groups, by id, to mention when a thread opens, in a reminder, and when a fix has not held."""
    remind_after: Duration | None = None
    """If nobody has taken a critical incident this long after it opened, say so in its thread, once."""

    @field_validator("notify")
    @classmethod
    def _are_ids(cls, given: list[str]) -> list[str]:
        if wrong := [each for each in given if not re.fullmatch("[UWS][A-Z0-9]{2,30}", each)]:
            raise ValueError(
                f"{wrong[0]} is no Slack id. A user's looks like U012ABCDEF, and a group's like S012ABCDEF"
            )
        return given


class Listen(Config):
    channel: str = Field(min_length=1)
    """A Slack channel that the bot is in, by id or `#name`. In YAML, put the `#` in quotes."""
    bots: Strings = Field(min_length=1)
    """Whose messages start a triage there: each a bot's name, or its bot, app or member id."""
    per_hour: int = Field(default=20, ge=1)
    """Once this many investigations have opened in the channel within an hour, no more start by themselves."""


class TriageConfig(Config):
    ignore: list[str | dict[str, str]] | Strings = Field(default_factory=list)
    """Alerts that open no thread, by name or by labels, besides `Watchdog` and `InfoInhibitor`."""
    listen: list[Listen] = Field(default_factory=list)
    """Other tools' alerts in Slack, such as PagerDuty's or Sentry's, that start a triage by themselves."""
    join_within: Duration = timedelta(minutes=10)
    """Alerts that start this close together, and share a service, a node or a top suspect, share a thread."""
    flap_within: Duration = timedelta(minutes=15)
    """An alert that fires again this soon after it resolved goes back to its thread."""
    threads_per_minute: int = Field(default=10, ge=1)
    """In one channel. Further alerts go into one summary."""
    investigations: int = Field(default=3, ge=1, le=50)
    """How many incidents the model works on at once, in each replica. The most severe go first."""
    tokens_per_incident: int = Field(default=300_000, ge=0)
    """Past it, an incident gets the evidence report."""
    tokens_per_day: int = Field(default=5_000_000, ge=0)
    """For all automatic triage in a UTC day. People's questions do not count."""
    proposals_expire_after: Duration = timedelta(hours=1)
    """How long a proposed action can be approved."""
    fix_works_within: Duration = timedelta(minutes=10)
    """If the alert has not cleared this long after an action, the action did not help."""
    fix_holds_for: Duration = timedelta(minutes=5)
    """How long the alert must then stay clear."""
    silence_for: Duration = timedelta(hours=1)
    """How long the `Silence` button silences an incident's alerts, where an Alertmanager is set."""
    silencers: Strings | None = None
    """Who may press it, as `approvers` are listed. By default, those of your `silence` actions, or else anyone."""

    def ignores(self, labels: Mapping[str, str]) -> bool:
        rules = ({"alertname": rule} if isinstance(rule, str) else rule for rule in (*_ALWAYS_IGNORED, *self.ignore))
        return any(rule and rule.items() <= labels.items() for rule in rules)


_ALWAYS_IGNORED = ("Watchdog", "InfoInhibitor")  # both fire all the time, by design
_NO_ROUTE = Route()


def route_for(labels: Mapping[str, str], routes: Sequence[Route]) -> Route:
    return next((route for route in routes if route.match.items() <= labels.items()), _NO_ROUTE)
