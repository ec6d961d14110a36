"""What an inspector is."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect.look import Look
from tools.diagnosis.map.technology import Technology
from tools.diagnosis.observations import Observations, Unit


@dataclass(frozen=True)
class Need:
    """Series to read. In `query`, `$mine` keeps to the components near the alert, and `$span` is a range for rates.

    The answer must keep `job` and `instance`. Needs may share a name, where exporters differ.
    """

    name: str
    query: str
    unit: Unit = ""


@dataclass(frozen=True)
class Inspector:
    inspect: Callable[[Observations], Iterable[Fault]] | None = None  # of the site as a whole
    each: Callable[[Look], Iterable[Fault]] | None = None  # of each component of its technology, or of any
    technology: Technology | None = None  # the one that it teaches the map to recognise
    needs: Sequence[Need] | Callable[[Collection[str]], Iterable[Need]] = ()  # or a function of the metrics' names
    lines: str = ""  # a pattern for lines that it wants although they are not warnings or errors
    name: str = ""  # under "not checked". By default, its module's
