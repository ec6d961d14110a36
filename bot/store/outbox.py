"""What each message should now say. Work writes here and moves on; Slack's sender catches up."""

import time
from dataclasses import dataclass
from functools import cache
from math import inf
from typing import Any

from sqlalchemy import Select, case, exists, func, select, update

from bot.store.database import NOW, Database
from bot.store.tables import outbox, sessions
from bot.text.cards import Card, Priority

HEAD = "head"  # the key of the card that opens a session's thread
QUEUE_FRONT, MAX_SENDABLE = 10, 1000  # cards looked at in each of a channel's queues, and in all

_OUTLOOK = select(
    exists().where(outbox.c.due_at <= NOW).label("due"),
    select(func.min(outbox.c.due_at)).where(outbox.c.due_at > NOW).scalar_subquery().label("next"),
)


@dataclass(frozen=True)
class Post:
    id: int
    session_id: str
    key: str
    card: Card
    priority: int
    version: int
    due_at: float | None  # None once Slack shows this version, and where it is not for Slack
    delivery: dict[str, Any] | None  # the sender's own record of what it has posted
    created_at: float
    updated_at: float
    is_answer: bool  # a person waits for it, so it has a queue of its own


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.bell = database.bells["cards"]

    async def put(
        self,
        session_id: str,
        key: str,
        card: Card,
        priority: Priority = Priority.FINAL,
        *,
        not_before: float = 0,
        is_answer: bool = False,
    ) -> None:
        """The message with this key should now read so. Saying the same again changes nothing."""
        now = time.time()
        for_slack = select(sessions.c.channel).filter_by(id=session_id).scalar_subquery().is_not(None)
        fields = {"card": card, "priority": priority, "updated_at": now, "is_answer": is_answer}
        due_at = case((for_slack, max(now, not_before)))
        statement = self._database.upsert(outbox).values(
            **fields, session_id=session_id, key=key, version=1, due_at=due_at, created_at=now
        )
        # A card that is already due keeps its place in the queue, however often it is rewritten.
        newer = {"version": outbox.c.version + 1, "due_at": func.coalesce(outbox.c.due_at, statement.excluded.due_at)}
        statement = statement.on_conflict_do_update(
            index_elements=["session_id", "key"],
            set_=fields | newer,
            where=(outbox.c.card != statement.excluded.card) | (outbox.c.priority != statement.excluded.priority),
        )
        await self._database.write(statement, announce="cards")

    async def rename(self, session_id: str, key: str, new_key: str) -> None:
        """Its message stays the same one. Nothing happens if the new key is taken."""
        async with self._database.transaction():
            if not await self.get(session_id, new_key):
                renamed = update(outbox).filter_by(session_id=session_id, key=key).values(key=new_key)
                await self._database.write(renamed, announce="cards")

    async def get(self, session_id: str, key: str) -> Post | None:
        return next(iter(await self._where(select(outbox).filter_by(session_id=session_id, key=key))), None)

    async def numbered(self, post_id: int) -> Post | None:
        return next(iter(await self._where(select(outbox).filter_by(id=post_id))), None)

    async def of_session(self, session_id: str, limit: int = 200) -> list[Post]:
        query = select(outbox).filter_by(session_id=session_id)
        return (await self._where(query.order_by(outbox.c.id.desc()).limit(limit)))[::-1]

    async def sendable(self) -> list[Post]:
        """The due cards of the sessions at the front of each channel's queue, oldest first.

        So a long queue in one channel hides no other. Cards that wait for their thread's head are left out.
        """
        return await self._where(_sendable())

    async def outlook(self) -> tuple[bool, float]:
        """Whether any card is due, and when the next one will be."""
        (row,) = await self._database.read(_OUTLOOK)
        return bool(row["due"]), row["next"] or inf

    async def backlog(self) -> int:
        return int(await self._database.value(select(func.count()).where(outbox.c.due_at.is_not(None))))

    async def note_delivery(self, post: Post, delivery: dict[str, Any]) -> None:
        await self._database.write(update(outbox).filter_by(id=post.id).values(delivery=delivery))

    async def send_again(self, post: Post, delivery: dict[str, Any]) -> bool:
        """With a changed record. False if the card is due or has changed, since the record is then the sender's."""
        if post.due_at is not None:
            return False
        at_rest = update(outbox).filter_by(id=post.id, version=post.version, due_at=None).returning(outbox.c.id)
        again = at_rest.values(delivery=delivery, version=post.version + 1, due_at=time.time())
        return bool(await self._database.write(again, announce="cards"))

    async def mark_sent(self, post: Post) -> None:
        """Slack shows this version. If there is a newer one, it goes to the back of the queue."""
        due_at = case((outbox.c.version != post.version, time.time()))
        await self._database.write(update(outbox).filter_by(id=post.id).values(due_at=due_at))

    async def reschedule(self, session_id: str, key: str, due_at: float) -> None:
        waiting = update(outbox).filter_by(session_id=session_id, key=key).where(outbox.c.due_at.is_not(None))
        await self._database.write(waiting.values(due_at=due_at), announce="cards")

    async def _where(self, query: Select[Any]) -> list[Post]:
        return [Post(**row) for row in await self._database.read(query)]


@cache
def _sendable() -> Select[Any]:
    head = outbox.alias()
    has_head = exists().where(head.c.session_id == sessions.c.id, head.c.key == HEAD)
    is_direct = (sessions.c.surface != "incident") & ~has_head
    can_go = outbox.c.due_at <= NOW, (outbox.c.key == HEAD) | sessions.c.thread.is_not(None) | is_direct
    queue = sessions.c.channel, outbox.c.priority, outbox.c.delivery.is_(None), outbox.c.is_answer
    place = func.row_number().over(partition_by=queue, order_by=outbox.c.due_at).label("place")
    queued = select(outbox.c.session_id, place).join(sessions).where(*can_go).subquery()
    front = select(queued.c.session_id).where(queued.c.place <= QUEUE_FRONT).order_by(queued.c.place)
    due = select(outbox).join(sessions).where(*can_go, outbox.c.session_id.in_(front.limit(MAX_SENDABLE)))
    return due.order_by(outbox.c.id)
