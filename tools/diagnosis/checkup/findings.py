"""What a checkup comes to. Its sentences are in both languages, and are redacted."""

from dataclasses import dataclass
from datetime import datetime

from tools.diagnosis.words import Words


@dataclass(frozen=True)
class Present:
    """A fault, with all that it accounts for folded into it."""

    key: str  # the same from run to run, for the same trouble
    service: str
    kind: str  # one of `kinds.KINDS`
    summary: Words
    step: Words  # the first thing to do
    affected: tuple[str, ...] = ()


@dataclass(frozen=True)
class Ahead:
    """Something that will run out, if it goes on as it has."""

    key: str
    service: str
    kind: str
    summary: Words
    step: Words
    due: datetime
    is_urgent: bool
    query: str = ""  # the PromQL that shows it


@dataclass(frozen=True)
class BlindSpot:
    key: str
    service: str  # or `metrics`, `logs` or `machines`, where all of those are unseen
    what: Words
    how: Words  # what to do, and where `paste` goes
    paste: str  # a whole YAML document


@dataclass(frozen=True)
class Checkup:
    at: datetime
    faults: tuple[Present, ...] = ()  # the gravest first
    ahead: tuple[Ahead, ...] = ()  # the soonest first
    blind_spots: tuple[BlindSpot, ...] = ()
    not_checked: tuple[str, ...] = ()  # in the language of whoever asked
    components: int = 0  # on the map
    history: float = 0  # how many seconds of the past the forecasts had
