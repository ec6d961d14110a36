from dataclasses import dataclass


@dataclass(frozen=True)
class TracedCall:
    caller: str | None
    callee: str
