from dataclasses import dataclass


@dataclass(frozen=True)
class Release:
    service: str
