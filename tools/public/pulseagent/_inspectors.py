"""What a plugin's inspector is given, and what it gives back."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import takewhile

MAX_METRICS = 12

_METRIC_NAME = re.compile(r"[A-Za-z_:][A-Za-z0-9_:]*")


@dataclass(frozen=True)
class Series:
    labels: Mapping[str, str]
    points: Sequence[tuple[float, float]]
    """Unix seconds and a value, oldest first, up to the moment in question. Never empty."""

    @property
    def last(self) -> float:
        return self.points[-1][1]

    def since(self, is_bad: Callable[[float], bool]) -> float | None:
        """When it turned bad and stayed so. None if its last value is good."""
        bad = list(takewhile(lambda point: is_bad(point[1]), reversed(self.points)))
        return bad[-1][0] if bad else None


Metrics = Mapping[str, Sequence[Series]]
"""One service's series, under the name of each metric that the inspector asked for."""


@dataclass(frozen=True)
class Fault:
    kind: str
    summary: str
    """One sentence with the figures, fit to be the first line of a report."""
    steps: Sequence[str] = ()
    _: KW_ONLY
    since: float | None = None
    evidence: Sequence[Series] = ()


Inspect = Callable[[str, Metrics], Iterable[Fault]]


@dataclass(frozen=True)
class DeclaredInspector:
    function: Inspect
    gauges: tuple[str, ...]
    counters: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.function.__name__

    def __call__(self, service: str, metrics: Metrics) -> Iterable[Fault]:
        return self.function(service, metrics)


def inspector(*, gauges: Sequence[str] = (), counters: Sequence[str] = ()) -> Callable[[Inspect], Inspect]:
    """Has each diagnosis call the function for every service with one of these metrics. Counters come as rates."""
    names = [*gauges, *counters]
    if isinstance(gauges, str) or isinstance(counters, str) or not 0 < len(set(names)) == len(names) <= MAX_METRICS:
        raise TypeError(f"gauges and counters must be lists, with 1 to {MAX_METRICS} different metrics between them")
    if wrong := [name for name in names if not _METRIC_NAME.fullmatch(name)]:
        raise TypeError(f"{wrong[0]} is not a metric's name. Give the name alone, with no labels or functions")

    def declare(function: Inspect) -> Inspect:
        if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
            raise TypeError(f"{function.__name__} cannot be an inspector: it must not be async")
        return DeclaredInspector(function, tuple(gauges), tuple(counters))

    return declare
