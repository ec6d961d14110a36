"""A span, whichever server kept it."""

from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["server", "client", "producer", "consumer", "internal"]


@dataclass(frozen=True)
class Peer:
    """What a client's span says of the other end."""

    name: str = ""
    host: str = ""
    port: int | None = None
    system: str = ""  # of a database or a broker, such as `postgresql`

    @property
    def address(self) -> str:
        return f"{self.host}:{self.port}" if self.host and self.port else self.host

    def __str__(self) -> str:
        return self.name or self.address or self.system


@dataclass(frozen=True)
class Span:
    trace: str
    id: str
    parent: str  # empty for a root
    service: str
    name: str
    kind: Kind
    start: float  # Unix seconds, by the clock of its own machine
    seconds: float
    error: str = ""  # set if it failed
    status: int | None = None  # HTTP's
    peer: Peer = Peer()
    instance: str = ""
    place: dict[str, str] = field(default_factory=dict)  # by the labels that an alert would have: `namespace`

    @property
    def end(self) -> float:
        return self.start + self.seconds


Trace = list[Span]
