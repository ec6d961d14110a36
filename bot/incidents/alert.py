"""Alerts, as they are kept."""

from dataclasses import dataclass
from typing import NamedTuple

CLOCK_SKEW = 60  # seconds by which a sender's clock may be ahead of ours and still be believed

_SEVERITIES = (
    ("critical", "page", "emergency", "fatal", "disaster", "p0", "p1", "sev0", "sev1"),
    ("error", "high", "major", "p2", "sev2"),
    ("warning", "warn", "medium", "p3", "sev3"),
    ("info", "low", "minor", "none", "p4", "p5"),
)
_UNKNOWN_SEVERITY = 2
# Grafana's reasons for calling an alert resolved without having seen it recover.
_NOT_RECOVERED = ("MissingSeries", "NoData", "Error", "Paused", "Updated", "RuleDeleted")


def urgency(severity: str) -> int:
    """0 is the most severe."""
    return next((rank for rank, names in enumerate(_SEVERITIES) if severity.lower() in names), _UNKNOWN_SEVERITY)


@dataclass(frozen=True)
class Episode:
    """One alert, from when it fires until it resolves."""

    fingerprint: str
    starts_at: float
    incident_id: int | None  # None if we only ever heard of its end
    group_key: str
    name: str
    labels: dict[str, str]
    annotations: dict[str, str]
    generator_url: str
    service: str | None
    node: str | None
    ends_at: float | None
    seen_at: float
    polled: bool = False  # our Alertmanager has listed it, so its absence from that list means something

    @property
    def severity(self) -> str:
        return self.labels.get("severity", "")

    @property
    def is_dated_ahead(self) -> bool:
        """Its dates then tell it from other episodes, but not when it happened."""
        return self.starts_at > self.seen_at + CLOCK_SKEW

    @property
    def began(self) -> float:
        return self.seen_at if self.is_dated_ahead else self.starts_at

    @property
    def lost_sight(self) -> str | None:
        """Why its sender can no longer tell, if that is all that ended it."""
        reason = self.annotations.get("grafana_state_reason", "") if self.ends_at else ""
        return next((each for each in _NOT_RECOVERED if each in reason), None)

    def is_like(self, other: "Episode") -> bool:
        """Whether both come from one rule, for one service."""
        return (self.name, self.service) == (other.name, other.service)


class Tally(NamedTuple):
    """The alerts of one name and service in an incident."""

    name: str
    service: str | None
    firing: int
    total: int


class Census(NamedTuple):
    """All the alerts of an incident, however many there are."""

    tallies: list[Tally]  # those that fire most
    kinds: int
    firing: int
    total: int
    last_end: float | None
