"""How a technology is recognised. Each is declared in its inspector's file."""

import re
from dataclasses import dataclass

# What packagers and people put around a program's name: `postgresql-15-main`, `redis-server`, `rabbit@host`.
_TRIMMINGS = r"(?:[-_.](?:server|main|master|primary|replica|slave|slow|bin|err|[\d.]+)|\d+)*(?:@.*)?"


@dataclass(frozen=True)
class Technology:
    name: str
    title: str  # as its makers write it
    names: str = ""  # a pattern for what its jobs, log files and hosts are called
    prefixes: tuple[str, ...] = ()  # of its metrics, which are read only where its inspector needs them
    signs: tuple[str, ...] = ()  # metrics, of few series each, that show a target to be this
    signals: tuple[str, ...] = ()  # those of its metrics that count requests as any service's do
    port: int | None = None  # its usual one
    clients: str = ""  # a pattern for what its client libraries say when they fail
    caller_labels: tuple[str, ...] = ()  # on its signs: labels that may name who uses it
    callee_labels: tuple[str, ...] = ()  # and whom it passes requests to
    is_store: bool = False  # a database, a cache or a broker
    is_proxy: bool = False

    def is_called(self, name: str) -> bool:
        return bool(self.names and re.fullmatch(f"(?:{self.names}){_TRIMMINGS}", name, re.IGNORECASE))
