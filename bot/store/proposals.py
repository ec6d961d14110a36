"""Proposed changes, and the audit log of what became of them."""

import time
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import ColumnElement, Select, func, insert, select, update

from bot.store.database import NOW, Database
from bot.store.sessions import posted_in
from bot.store.tables import audit, proposals
from engine.context import Proposal

State = Literal["proposed", "approved", "running", "done", "failed", "unknown", "rejected", "expired", "withdrawn"]
Verdict = Literal["held", "did_not_help", "came_back", "cannot_tell"]

IS_WAITING = (proposals.c.state == "proposed") & (proposals.c.expires_at > NOW)


@dataclass(frozen=True)
class Ticket:
    """A proposal on its way from the card to its outcome."""

    id: int
    session_id: str
    proposal: Proposal
    asker: str | None
    state: State
    decided_by: str | None
    outcome: str | None
    verdict: Verdict | None
    created_at: float
    expires_at: float
    ran_at: float | None

    @property
    def call(self) -> tuple[str, dict[str, Any]]:
        return self.proposal.tool, self.proposal.arguments

    @property
    def is_action(self) -> bool:
        """As opposed to a note, which anyone may approve."""
        return self.proposal.plan.approvers is not None

    @property
    def is_under_way(self) -> bool:
        return self.state in ("proposed", "approved", "running") or (self.state == "done" and self.verdict is None)

    @property
    def did_not_fix(self) -> bool:
        return self.verdict in ("did_not_help", "came_back")


@dataclass(frozen=True)
class AuditEntry:
    id: int
    at: float
    event: str
    actor: str
    proposal_id: int | None
    session_id: str | None
    action: str | None
    detail: str


class Proposals:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, session_id: str, proposal: Proposal, asker: str | None, lifetime: float) -> Ticket:
        now = time.time()
        row = {"session_id": session_id, "proposal": proposal, "asker": asker, "state": "proposed"}
        statement = insert(proposals).values(**row, created_at=now, expires_at=now + lifetime)
        return Ticket(**(await self._database.write(statement.returning(proposals)))[0])

    async def get(self, ticket_id: int) -> Ticket | None:
        return next(iter(await self._where(select(proposals).filter_by(id=ticket_id))), None)

    async def of_session(self, session_id: str, limit: int = 100) -> list[Ticket]:
        """The newest, oldest first."""
        query = select(proposals).filter_by(session_id=session_id).order_by(proposals.c.id.desc())
        return (await self._where(query.limit(limit)))[::-1]

    async def waiting(self, limit: int = 100, *, channels: Collection[str] | None = None) -> list[Ticket]:
        """Those that a person can still decide, in any session, or in those with a thread in these channels."""
        return await self._where(select(proposals).where(*_waiting(channels)).order_by(proposals.c.id).limit(limit))

    async def count_waiting(self, *, channels: Collection[str] | None = None) -> int:
        return int(await self._database.value(select(func.count(proposals.c.id)).where(*_waiting(channels))))

    async def overdue(self, limit: int = 100) -> list[Ticket]:
        query = select(proposals).filter_by(state="proposed").where(proposals.c.expires_at <= time.time())
        return await self._where(query.limit(limit))

    async def advance(self, ticket_id: int, was: State, **fields: Any) -> Ticket | None:
        """Change it only if it is still in the state `was`. Of two callers at once, one gets None."""
        changed = update(proposals).filter_by(id=ticket_id, state=was).values(fields).returning(proposals)
        return next((Ticket(**row) for row in await self._database.write(changed)), None)

    async def _where(self, query: Select[Any]) -> list[Ticket]:
        return [Ticket(**row) for row in await self._database.read(query)]


def _waiting(channels: Collection[str] | None) -> list[ColumnElement[bool]]:
    return [IS_WAITING, *([] if channels is None else [proposals.c.session_id.in_(posted_in(channels))])]


class Audit:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(
        self, event: str, actor: str, ticket: Ticket | None = None, detail: str = "", session_id: str | None = None
    ) -> None:
        row: dict[str, Any] = {
            "at": time.time(),
            "event": event,
            "actor": actor,
            "detail": detail,
            "session_id": session_id,
        }
        if ticket:
            row |= {"proposal_id": ticket.id, "session_id": ticket.session_id, "action": ticket.proposal.tool}
        await self._database.write(insert(audit).values(row))

    async def recent(self, limit: int = 100) -> list[AuditEntry]:
        """The newest, oldest first."""
        rows = await self._database.read(select(audit).order_by(audit.c.id.desc()).limit(limit))
        return [AuditEntry(**row) for row in reversed(rows)]

    async def count(self, since: float, **same: str) -> int:
        query = select(func.count()).select_from(audit).filter_by(**same).where(audit.c.at >= since)
        return int(await self._database.value(query))
