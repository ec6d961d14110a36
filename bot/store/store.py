"""The store's parts, on one database."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from bot.store.changes import Changes
from bot.store.clock_steps import follow_clock_steps
from bot.store.database import Database
from bot.store.episodes import Episodes
from bot.store.evidence import StoredEvidence
from bot.store.files import StoredFiles
from bot.store.incidents import Incidents
from bot.store.jobs import LEASE_SECONDS, Jobs
from bot.store.leases import Leases
from bot.store.migrate import migrate
from bot.store.observations import Rounds
from bot.store.outbox import Outbox
from bot.store.presence import Presence
from bot.store.proposals import Audit, Proposals
from bot.store.relay import Relay
from bot.store.sessions import Session, Sessions
from bot.store.switches import Spending, Switches
from bot.store.transcripts import CONVERSATION, StoredTranscript
from engine.context import Approver, Context


class Store:
    def __init__(self, database: Database, lease_seconds: float) -> None:
        self.database = database
        self.transaction = database.transaction
        self.sessions = Sessions(database)
        self.outbox = Outbox(database)
        self.jobs = Jobs(database, lease_seconds)
        # PostgreSQL has no such sign of death: a living process loses its session's locks with its connection.
        presence = Presence(Path(f"{database.file}-owners"), self.jobs.owner) if database.file else None
        self.leases = Leases(self.jobs, presence)
        self.relay = Relay(database, presence)
        self.incidents = Incidents(database)
        self.episodes = Episodes(database)
        self.observations = Rounds(database)
        self.proposals = Proposals(database)
        self.audit = Audit(database)
        self.changes = Changes(database)
        self.switches = Switches(database)
        self.spending = Spending(database)

    def transcript(self, session_id: str, strand: str = CONVERSATION) -> StoredTranscript:
        return StoredTranscript(self.database, session_id, strand)

    def evidence(self, session_id: str) -> StoredEvidence:
        return StoredEvidence(self.database, session_id)

    def files(self, session_id: str) -> StoredFiles:
        return StoredFiles(self.database, session_id)

    def context(self, session: Session, approver: Approver, strand: str = CONVERSATION, **fields: Any) -> Context:
        """For a run that keeps all that it does in this session."""
        parts = self.transcript(session.id, strand), self.evidence(session.id), self.files(session.id)
        known: dict[str, Any] = {"channel": session.places, "link": session.link, "language": session.language}
        return Context(session.id, *parts, approver, **known | fields)


@asynccontextmanager
async def open_store(url: str, *, lease_seconds: float = LEASE_SECONDS) -> AsyncIterator[Store]:
    store = Store(Database(url), lease_seconds)
    following = asyncio.create_task(follow_clock_steps(store.database, lease_seconds))
    try:
        await migrate(store.database)
        await store.leases.open()
        async with store.relay.running():
            yield store
    finally:
        following.cancel()
        await asyncio.wait([following])
        await store.leases.close()
        await store.database.close()
