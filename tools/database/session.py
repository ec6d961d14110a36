"""What a driver offers: one read-only connection, used for one statement and then closed."""

from collections.abc import Set
from dataclasses import dataclass
from typing import Protocol

from tools.database.statement import Statement
from tools.database.table import Table

MAX_LOCK_WAIT_SECONDS = 5
GOODBYE_SECONDS = 3
LOCK_ADVICE = "Another session holds a lock on what this reads, which may be the very fault."


@dataclass(frozen=True)
class Routine:
    name: str
    body: str | None  # None for compiled code that is not known to be harmless


@dataclass(frozen=True)
class Account:
    server: str
    user: str
    powers: list[str]  # what it may do beyond reading
    sees_all_sessions: bool


class Session(Protocol):
    async def read(self, statement: Statement, table: Table) -> None:
        """Add rows to the table until they end or it is full."""

    async def routines(self, names: Set[str]) -> list[Routine]:
        """The functions of these names that need a closer look."""

    async def account(self) -> Account: ...
