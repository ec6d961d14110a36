"""An alert that is active now, whichever server reported it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from engine.result import Result
from engine.text import clip, one_line
from tools.prometheus.promql import selector
from tools.window import stamp

MAX_NAMES_SHOWN = 25
MAX_SHOWN_PER_NAME = 3


@dataclass(frozen=True)
class Alert:
    labels: dict[str, str]
    starts_at: datetime
    annotations: dict[str, str] = field(default_factory=dict)
    fingerprint: str = ""  # only Alertmanager gives one
    suppressed: bool = False  # silenced or inhibited
    pending: bool = False  # its condition holds, but not yet for long enough
    silenced_by: tuple[str, ...] = ()  # the ids of its silences

    @property
    def name(self) -> str:
        return self.labels.get("alertname", "unnamed")

    def has(self, labels: Mapping[str, str]) -> bool:
        return labels.items() <= self.labels.items()

    def __str__(self) -> str:
        state = "pending" if self.pending else "firing, silenced or inhibited," if self.suppressed else "firing"
        labels = selector({name: value for name, value in self.labels.items() if name != "alertname"})
        summary = self.annotations.get("summary") or self.annotations.get("description")
        said = f": {clip(one_line(summary), 200)}" if summary else ""
        return f"{clip(self.name + labels, 400)} {state} since {stamp(self.starts_at)}{said}"


def digest_alerts(alerts: Sequence[Alert]) -> Result:
    """A few of each name, oldest first, so that a storm of one alert cannot hide another."""
    if not alerts:
        return Result("No alerts are firing.", status="empty")
    ordered = sorted(alerts, key=lambda alert: (alert.pending, alert.starts_at))
    by_name: dict[str, list[Alert]] = {}
    for alert in ordered:
        by_name.setdefault(alert.name, []).append(alert)
    pending = sum(alert.pending for alert in alerts)
    lines = [f"{len(alerts) - pending} firing, {pending} pending."]
    for name, members in list(by_name.items())[:MAX_NAMES_SHOWN]:
        lines += map(str, members[:MAX_SHOWN_PER_NAME])
        if len(members) > MAX_SHOWN_PER_NAME:
            lines.append(f"… and {len(members) - MAX_SHOWN_PER_NAME} more {clip(name, 100)}")
    if len(by_name) > MAX_NAMES_SHOWN:
        lines.append(f"… and alerts of {len(by_name) - MAX_NAMES_SHOWN} more names: see read_evidence")
    return Result("\n".join(lines), detail="\n".join(map(str, ordered)))
