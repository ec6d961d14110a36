"""A session's messages, and those that wait to join them."""

import time
from dataclasses import dataclass

from sqlalchemy import delete, func, insert, select, update

from bot.store.database import Database
from bot.store.headway import note_headway
from bot.store.tables import inbox, messages, summaries
from engine.context import Summary
from engine.messages import Message

CONVERSATION = ""  # the strand that people talk in. Each investigation has one of its own beside it
MAX_WAITING = 100


class InboxFull(Exception):
    pass


@dataclass(frozen=True)
class Entry:
    """A stored message, with what a surface needs to show it again."""

    message: Message
    author: str | None
    typed: str | None  # a person's own words, without what was added for the model
    at: float


@dataclass(frozen=True)
class StoredTranscript:
    database: Database
    session_id: str
    strand: str = CONVERSATION
    only_from: str | None = None  # the one author whose waiting messages it admits

    async def load(self) -> list[Message]:
        query = select(messages.c.message).filter_by(**self._key, forgotten=False).order_by(messages.c.id)
        return [row["message"] for row in await self.database.read(query)]

    async def entries(self, limit: int = 500) -> list[Entry]:
        """The newest, oldest first. Those that `reset` made the model forget are among them."""
        query = select(*messages.c["message", "author", "typed", "at"]).filter_by(**self._key)
        rows = await self.database.read(query.order_by(messages.c.id.desc()).limit(limit))
        return [Entry(**row) for row in reversed(rows)]

    async def append(self, message: Message) -> None:
        async with self.database.transaction():
            await self.database.write(insert(messages).values(**self._key, message=message, at=time.time()))
            await note_headway(self.database)

    async def add_waiting(self, message: Message, *, author: str | None = None, typed: str | None = None) -> None:
        """With no author it is background, which waits for the next question and starts nothing."""
        mine = inbox.c.session_id == self.session_id
        async with self.database.transaction():
            if await self.database.value(select(func.count()).where(mine)) >= MAX_WAITING:
                oldest = select(func.min(inbox.c.id)).where(mine, inbox.c.author.is_(None)).scalar_subquery()
                if not await self.database.write(delete(inbox).where(inbox.c.id == oldest).returning(inbox.c.id)):
                    if author is None:
                        return  # the work that it tells of must not fail for it
                    raise InboxFull
            row = {"session_id": self.session_id, "message": message, "author": author, "typed": typed}
            await self.database.write(insert(inbox).values(**row, at=time.time()))

    async def admit_waiting(self) -> list[Message]:
        mine = inbox.c.session_id == self.session_id
        if self.only_from:
            mine &= inbox.c.author.is_(None) | (inbox.c.author == self.only_from)
        asked = select(inbox.c.id).where(mine, inbox.c.author.is_not(None)).limit(1)
        if self.strand != CONVERSATION or not await self.database.value(asked):
            return []
        async with self.database.transaction():
            taken = sorted(await self.database.write(delete(inbox).where(mine).returning(inbox)), key=lambda r: r["id"])
            rows = [{name: row[name] for name in ("message", "author", "typed", "at")} | self._key for row in taken]
            if rows:
                await self.database.write(insert(messages), rows)
        return [row["message"] for row in taken]

    async def load_summary(self) -> Summary | None:
        summary: Summary | None = await self.database.value(select(summaries.c.summary).filter_by(**self._key))
        return summary

    async def save_summary(self, summary: Summary) -> None:
        statement = self.database.upsert(summaries).values(**self._key, summary=summary)
        await self.database.write(statement.on_conflict_do_update(index_elements=self._key, set_={"summary": summary}))

    async def forget(self) -> None:
        """The model starts afresh. The messages stay, for people to read."""
        async with self.database.transaction():
            await self.database.write(update(messages).filter_by(**self._key).values(forgotten=True))
            await self.database.write(delete(summaries).filter_by(**self._key))

    @property
    def _key(self) -> dict[str, str]:
        return {"session_id": self.session_id, "strand": self.strand}
