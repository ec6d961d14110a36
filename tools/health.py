"""One line of `pulseagent doctor`."""

from dataclasses import dataclass
from typing import Literal, Self


@dataclass(frozen=True)
class Check:
    name: str
    state: Literal["ok", "warning", "failed"]
    detail: str
    remedy: str = ""  # how to mend it

    @classmethod
    def failure(cls, name: str, error: Exception, remedy: str) -> Self:
        """A source's errors begin with its name, which the line already has."""
        return cls(name, "failed", str(error).removeprefix(f"{name}: "), remedy)
