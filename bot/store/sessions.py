"""Sessions: a Slack thread or direct conversation, a web chat, a terminal."""

import time
from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from sqlalchemy import Select, delete, func, select, update

from bot.store.database import Database
from bot.store.tables import messages, outbox, receipts, sessions
from engine.language import Language

Surface = Literal["slack", "web", "terminal", "incident"]


@dataclass(frozen=True)
class Session:
    id: str
    surface: Surface
    title: str = ""
    channel: str | None = None  # where in Slack its cards go: an id, or a name until the first post
    channel_name: str | None = None
    thread: str | None = None  # None in a direct conversation, and until an incident's head is posted
    link: str | None = None
    language: Language = "en"
    evidence_count: int = 0
    created_at: float = field(default_factory=time.time)
    updated_at: float = field(default_factory=time.time)

    @property
    def places(self) -> frozenset[str]:
        """Each name by which a source's `channels` could mean this one."""
        return frozenset(filter(None, (self.channel, self.channel_name))) or frozenset(
            {"web" if self.surface == "incident" else self.surface}
        )


def posted_in(channels: Collection[str]) -> Select[Any]:
    """The ids of the sessions that have a thread in one of these."""
    return select(sessions.c.id).where(sessions.c.channel.in_(channels), sessions.c.link.is_not(None))


class Sessions:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def open(self, session: Session) -> Session:
        """Create it, or return the one that already has its id."""
        async with self._database.transaction():
            await self._database.write(self._database.upsert(sessions).values(asdict(session)).on_conflict_do_nothing())
            return await self.require(session.id)

    async def get(self, session_id: str) -> Session | None:
        return next(iter(await self._where(select(sessions).where(sessions.c.id == session_id))), None)

    async def require(self, session_id: str) -> Session:
        if session := await self.get(session_id):
            return session
        raise LookupError(f"there is no session {session_id}")

    async def several(self, ids: Collection[str]) -> dict[str, Session]:
        return {session.id: session for session in await self._where(select(sessions).where(sessions.c.id.in_(ids)))}

    async def in_thread(self, channel: str, thread: str) -> Session | None:
        """An incident takes over from a conversation that was there before it."""
        query = select(sessions).where(sessions.c.channel == channel, sessions.c.thread == thread)
        query = query.order_by(sessions.c.surface != "incident", sessions.c.created_at)
        return next(iter(await self._where(query)), None)

    async def recent(self, surface: Surface, limit: int = 50, *, until: float | None = None) -> list[Session]:
        query = select(sessions).where(sessions.c.surface == surface)
        query = query if until is None else query.where(sessions.c.updated_at <= until)
        return await self._where(query.order_by(sessions.c.updated_at.desc()).limit(limit))

    async def revision(self, session_id: str) -> str:
        """Changes whenever the session gains a message, or one of its cards is written."""
        newest = select(func.max(messages.c.id)).filter_by(session_id=session_id).scalar_subquery()
        versions = select(func.sum(outbox.c.version)).filter_by(session_id=session_id).scalar_subquery()
        return "-".join(map(str, (await self._database.read(select(newest, versions)))[0].values()))

    async def update(self, session_id: str, **fields: Any) -> None:
        changed = update(sessions).where(sessions.c.id == session_id)
        moved = fields.keys() & {"channel", "thread"}  # its cards may have waited for that
        await self._database.write(
            changed.values(**fields, updated_at=time.time()), announce="cards" if moved else None
        )

    async def delete(self, session_id: str) -> None:
        await self._database.write(delete(sessions).where(sessions.c.id == session_id))

    async def mark_heard(self, session_id: str, message: str) -> None:
        """This message of its thread was put to the bot, along with all that was said before it."""
        receipt = self._database.upsert(receipts).values(key=f"heard:{session_id}:{message}", at=time.time())
        await self._database.write(receipt.on_conflict_do_nothing())

    async def heard(self, session_id: str, among: Collection[str]) -> set[str]:
        keys = {f"heard:{session_id}:{message}": message for message in among}
        rows = await self._database.read(select(receipts.c.key).where(receipts.c.key.in_(keys)))
        return {keys[row["key"]] for row in rows}

    async def _where(self, query: Select[Any]) -> list[Session]:
        return [Session(**row) for row in await self._database.read(query)]
