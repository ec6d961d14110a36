"""Events, with the repeats across a workload's pods folded into one."""

from dataclasses import dataclass, replace
from datetime import datetime

from tools.kubernetes.kinds import Json, brief
from tools.kubernetes.objects.pods import service_of
from tools.window import stamp

WARNINGS = "type=Warning"  # a field selector


@dataclass(frozen=True)
class Event:
    namespace: str
    kind: str  # of the object that it is about
    name: str
    is_warning: bool
    reason: str
    message: str
    count: int
    first: datetime
    last: datetime
    container: str = ""

    @property
    def service(self) -> str:
        return service_of(self.kind, self.name)

    def __str__(self) -> str:
        repeats = f" ({self.count} times since {stamp(self.first)})" if self.count > 1 else ""
        return f"{self.reason}: {self.message}{repeats}"


def fold(events: list[Event]) -> list[Event]:
    """One to each service and reason, in the words of the latest. Newest first."""
    folded: dict[tuple[str, str, str], Event] = {}
    for event in sorted(events, key=lambda event: event.last, reverse=True):
        key = (event.namespace, event.service, event.reason)
        latest = folded.get(key, replace(event, count=0))
        folded[key] = replace(latest, count=latest.count + event.count, first=min(latest.first, event.first))
    return list(folded.values())


def read_event(raw: Json) -> Event:
    # Older reporters fill in timestamps and a count; newer ones, such as the scheduler, a time and a series.
    series, about = raw.get("series") or {}, raw["involvedObject"]
    first = raw.get("firstTimestamp") or raw.get("eventTime") or raw["metadata"]["creationTimestamp"]
    return Event(
        namespace=raw["metadata"]["namespace"],
        kind=about.get("kind", ""),
        name=about.get("name", ""),
        is_warning=raw.get("type") == "Warning",
        reason=raw.get("reason", ""),
        message=brief(raw.get("message")),
        count=series.get("count") or raw.get("count") or 1,
        first=datetime.fromisoformat(first),
        last=datetime.fromisoformat(series.get("lastObservedTime") or raw.get("lastTimestamp") or first),
        container=about.get("fieldPath", "").partition("{")[2].removesuffix("}"),
    )
