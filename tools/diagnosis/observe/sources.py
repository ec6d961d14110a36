"""The sources that a diagnosis may ask."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, Self

from engine.context import Context
from tools.change import ChangeFeed
from tools.database.activity import Activity
from tools.database.config import DatabaseConfig
from tools.diagnosis.observations import Observations
from tools.diagnosis.observe.enquiry import Enquiry
from tools.logs.record import LogSource
from tools.prometheus.alertmanager import Alertmanager
from tools.prometheus.client import Prometheus
from tools.source import Source, usable


class DatabaseSource(Source, Protocol):
    @property
    def config(self) -> DatabaseConfig: ...

    async def activity(self) -> Activity: ...


class Observer(Source, Protocol):
    """A source that knows by itself what to add, to the observations and to the map. It shows only the present."""

    async def observe(self, seen: Observations, context: Context) -> list[str]:
        """Returns what it could not check. Raises `ToolError` if that is everything."""


class Archive(Source, Protocol):
    """A source that knows by itself what to add, and can be asked about any time."""

    async def look_back(self, seen: Observations, enquiry: Enquiry) -> list[str]:
        """Returns what it could not check. Raises `ToolError` only if the diagnosis is blind for it."""


@dataclass(frozen=True)
class Sources:
    prometheus: Sequence[Prometheus] = ()
    alertmanagers: Sequence[Alertmanager] = ()
    logs: Sequence[LogSource] = ()
    feeds: Sequence[ChangeFeed] = ()
    databases: Sequence[DatabaseSource] = ()
    observers: Sequence[Observer] = ()
    archives: Sequence[Archive] = ()
    follow_ups: Sequence[Archive] = ()  # asked last, about what the others found

    def usable(self, context: Context, labels: Mapping[str, str] | None) -> Self:
        return type(self)(
            usable(self.prometheus, context, labels),
            usable(self.alertmanagers, context, labels),
            usable(self.logs, context, labels),
            [f for f in self.feeds if f.config.open_to(context) and (not labels or f.config.serves(labels))],
            usable(self.databases, context, labels),
            usable(self.observers, context, labels),
            usable(self.archives, context, labels),
            usable(self.follow_ups, context, labels),
        )

    @property
    def names(self) -> frozenset[str]:
        mappers: tuple[Source, ...] = (*self.prometheus, *self.logs, *self.databases, *self.observers, *self.archives)
        return frozenset(each.name for each in mappers)

    @property
    def can_diagnose(self) -> bool:
        return bool(self.prometheus or self.logs or self.observers or self.archives)
