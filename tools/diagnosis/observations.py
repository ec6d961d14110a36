"""All that the sources said, as plain data that survives a trip through JSON. Times are Unix seconds.

It is stored and exported, with the types that it holds. So a new field needs a default, and none may be renamed.
"""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from engine.result import Result
from tools.change import Change
from tools.commits.release import Release
from tools.database.activity import Activity
from tools.diagnosis.map.sitemap import SiteMap
from tools.kubernetes.state import ClusterState
from tools.logs.record import Level
from tools.prometheus.client import Point
from tools.prometheus.graphs import Graphs
from tools.prometheus.promql import Condition
from tools.traces.calls import TracedCall

Measure = Literal["down", "errors", "latency", "cpu", "memory", "disk", "saturation", "traffic"]
Unit = Literal["ratio", "fullness", "seconds", "bytes", "cores", "per second", ""]  # fullness: a share of a capacity


@dataclass(frozen=True)
class Signal:
    """One metric of one service. More is always worse."""

    service: str
    kind: Measure
    metric: str
    unit: Unit
    points: list[Point]  # finite values only
    caller: str | None = None  # set where it measures one caller's requests to the service
    query: str = ""
    source: str = ""


@dataclass(frozen=True)
class Reading:
    """One series that an inspector asked for."""

    component: str
    need: str
    labels: dict[str, str]
    points: list[Point]  # finite values only
    unit: Unit = ""
    query: str = ""
    source: str = ""
    of_exporter: bool = False  # if it describes a process, that is the exporter's


@dataclass
class Complaint:
    """The warnings or errors of one template in one service's log."""

    service: str
    template: str
    example: str
    level: Level
    in_request: bool = False  # the line has a request id
    per_second: Counter[int] = field(default_factory=Counter)
    trace: str = ""  # the whole of the latest record, with its stack trace
    callee: str | None = None  # the component that it says is failing, if that is not its writer
    address: str = ""  # where it looked for that one
    came_before: bool = False  # also in a time that is left out, when the same alert fired
    context: str = ""  # the rest of the latest line, such as an account or a proxy's route

    @property
    def point(self) -> str:
        """The exception, if there is one, and else the line."""
        return self.example.rpartition(" | ")[2] if "\n" in self.trace else self.example

    @property
    def is_notice(self) -> bool:
        """An ordinary line that an inspector asked for."""
        return self.level < Level.WARNING


class Step(NamedTuple):
    """One log line of a request."""

    at: float
    service: str
    opening: str  # its first few words, which tell one step from another
    is_error: bool = False
    took: float | None = None  # the duration that it reports, in seconds


@dataclass(frozen=True)
class Digest:
    """What a tool would say of a whole topic, such as the logs."""

    tool: str
    result: Result


@dataclass(frozen=True)
class Spells:
    """Stretches of time to leave out."""

    spans: tuple[tuple[float, float], ...] = ()

    def __contains__(self, at: float) -> bool:
        return bool(self.spans) and any(start <= at <= end for start, end in self.spans)


@dataclass
class Observations:
    at: float  # when the alert fired, or the time that a person asked about
    lead: float  # how long before that the fault may have begun, going by the alert's rule
    service: str | None = None  # the component that shows the symptom
    labels: dict[str, str] = field(default_factory=dict)  # the alert's
    later: float | None = None  # set where the question is how things stand at this time, and not at the alert's
    symptom: list[Point] = field(default_factory=list)  # what the alert measures
    symptom_history: list[Point] = field(default_factory=list)  # the same, coarsely, over the hours before
    condition: Condition | None = None  # the alert's rule
    step: float = 0  # between two points of a series
    signals: list[Signal] = field(default_factory=list)
    readings: list[Reading] = field(default_factory=list)
    databases: list[Activity] = field(default_factory=list)
    clusters: list[ClusterState] = field(default_factory=list)
    traces: list[TracedCall] = field(default_factory=list)
    releases: list[Release] = field(default_factory=list)  # what the deploys changed
    unread: set[str] = field(default_factory=set)  # components of which a limit left something out
    blind: bool = False  # a whole source could not be read
    map: SiteMap = field(default_factory=SiteMap)
    complaints: list[Complaint] = field(default_factory=list)
    log_spans: dict[str, tuple[float, float]] = field(default_factory=dict)  # each service's first and last line
    requests: list[list[Step]] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    expression: str | None = None  # the alert's PromQL, threshold included
    digests: dict[str, Digest] = field(default_factory=dict)  # by topic
    graphs: dict[str, Graphs] = field(default_factory=dict)  # by source
    gaps: list[str] = field(default_factory=list)  # what could not be read, in the asker's language

    @property
    def now(self) -> float:
        """The moment that is judged. The data may go on a little past it."""
        return self.at if self.later is None else self.later

    def leave_out(self, spells: Spells) -> None:
        """Deploys stay: one that came during the last spell may be the cause of this."""

        def kept(points: list[Point]) -> list[Point]:
            return [point for point in points if point[0] not in spells]

        if spells.spans:
            self.symptom = kept(self.symptom)
            self.signals = [replace(each, points=points) for each in self.signals if (points := kept(each.points))]
            self.changes = [each for each in self.changes if each.kind == "deploy" or each.at.timestamp() not in spells]
