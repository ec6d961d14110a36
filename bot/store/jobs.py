"""The job queue.

Taking a job moves its `due_at` to the end of a lease, which its owner keeps renewing. So a dead owner's job simply
falls due again. Jobs that share a lane run one at a time and in order, across replicas too.
"""

import asyncio
import time
import uuid
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from pydantic import BaseModel
from sqlalchemy import RowMapping, delete, exists, func, insert, select, update

from bot.store.database import NOW, Conflict, Database, StoreError
from bot.store.headway import note_headway
from bot.store.tables import jobs, receipts

LEASE_SECONDS = 15
MAX_QUEUED = 20_000  # of one kind
SUSPECT_AFTER = 5  # cut-offs with no step stored between them

_other = jobs.alias()
_LANE_IS_FREE = ~exists().where(_other.c.held_lane == jobs.c.lane)
_FIRST_IN_LANE = ~exists().where(_other.c.lane == jobs.c.lane, _other.c.id < jobs.c.id)
# A suspect may be what kills the process. So they take turns at their next step, or one would drag all down.
_FIRST_SUSPECT = ~exists().where(
    _other.c.kind == jobs.c.kind, _other.c.id < jobs.c.id, _other.c.attempts >= SUSPECT_AFTER
)
_HAS_ITS_TURN = (jobs.c.attempts < SUSPECT_AFTER) | _FIRST_SUSPECT
_MAY_RUN = (jobs.c.held_lane.is_not(None) | (_LANE_IS_FREE & _FIRST_IN_LANE)) & _HAS_ITS_TURN
_READY, _LATER = (jobs.c.due_at <= NOW) & _MAY_RUN, jobs.c.due_at > NOW
_OUTLOOK = (
    select(jobs.c.kind, func.count().filter(~_LATER).label("due"), func.min(jobs.c.due_at).filter(_LATER).label("next"))
    .where(_LATER | _MAY_RUN)
    .group_by(jobs.c.kind)
)


class QueueFull(StoreError):
    pass


class Payload(BaseModel):
    """What a job is to do, and how far it has got. Its kind and its fields are stored, so their names never change."""

    kind: ClassVar[str]

    @property
    def lane(self) -> str | None:
        return None

    def as_stored(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


class Hold(Payload):
    """Only keeps a lane, for work that is done outside the queue."""

    kind = "hold"


P = TypeVar("P", bound=Payload)


@dataclass(frozen=True)
class Job(Generic[P]):
    id: int
    shape: type[P]
    stored: dict[str, Any]
    attempts: int  # this one included
    created_at: float
    session_id: str | None = None
    stop: asyncio.Event = field(default_factory=asyncio.Event)  # a person has asked it to stop

    @cached_property
    def payload(self) -> P:
        """Read when it is first used, so that a large one can be read in a thread."""
        return self.shape.model_validate(self.stored)


@dataclass(frozen=True)
class Backlog:
    kind: str
    jobs: int
    oldest_due_at: float


class Outlook(NamedTuple):
    kinds_due: set[str]
    next_due_at: float  # of all that are not yet due


class Jobs:
    def __init__(self, database: Database, lease_seconds: float = LEASE_SECONDS) -> None:
        self._database = database
        self.owner = uuid.uuid4().hex
        self.lease_seconds = lease_seconds
        self.bell = database.bells["jobs"]
        self.stop_bell = database.bells["stops"]

    async def add(
        self,
        *payloads: Payload,
        once: str | None = None,
        session_id: str | None = None,
        priority: int = 0,
        delay: float = 0,
    ) -> bool:
        """Queue these, all of one kind, unless the key `once` has been used before. A lower priority goes first."""
        now, kind = time.time(), payloads[0].kind
        async with self._database.transaction():
            if once and not await self.first_time(once):
                return False
            if await self._count(kind) >= MAX_QUEUED:
                raise QueueFull(f"{MAX_QUEUED} jobs of the kind {kind} are already waiting")
            row = {"kind": kind, "session_id": session_id, "priority": priority, "due_at": now + delay}
            rows = [row | {"payload": each.as_stored(), "lane": each.lane, "created_at": now} for each in payloads]
            await self._database.write(insert(jobs), rows, announce="jobs")
        return True

    async def ensure(self, payload: Payload) -> None:
        """Queue the one job of a kind that repeats for ever."""
        async with self._database.transaction(lock=payload.kind):
            if not await self._count(payload.kind):
                await self.add(payload)

    async def first_time(self, key: str) -> bool:
        """True once for each key. Ask inside the transaction that does the thing."""
        receipt = self._database.upsert(receipts).values(key=key, at=time.time()).on_conflict_do_nothing()
        return bool(await self._database.write(receipt.returning(receipts.c.key)))

    async def outlook(self) -> Outlook:
        rows = await self._database.read(_OUTLOOK)
        next_due_at = min((row["next"] for row in rows if row["next"]), default=inf)
        return Outlook({row["kind"] for row in rows if row["due"]}, next_due_at)

    async def take(self, shape: type[P], limit: int, *, but: Collection[int] = ()) -> list[Job[P]]:
        ready = select(jobs.c.id).where(jobs.c.kind == shape.kind, jobs.c.id.not_in(but), _READY)
        chosen = ready.order_by(jobs.c.priority, jobs.c.id).limit(limit).with_for_update(skip_locked=True)
        lease = {"owner": self.owner, "held_lane": jobs.c.lane, "attempts": jobs.c.attempts + 1}
        try:
            async with self._database.transaction():
                ids = [row["id"] for row in await self._database.read(chosen)]
                taken = update(jobs).where(jobs.c.id.in_(ids)).values(**lease, due_at=self._lease_end())
                return _jobs(shape, await self._database.write(taken.returning(jobs)))
        except Conflict:
            return []  # another replica entered one of those lanes in the same instant

    async def take_lane(self, lane: str, session_id: str | None) -> Job[Hold] | None:
        """Hold a lane for work done outside the queue, if it is free."""
        row: dict[str, Any] = {
            "kind": Hold.kind,
            "payload": {},
            "lane": lane,
            "held_lane": lane,
            "session_id": session_id,
        }
        hold = self._database.upsert(jobs).values(
            **row, owner=self.owner, due_at=self._lease_end(), created_at=time.time()
        )
        async with self._database.transaction():
            await self._database.write(delete(jobs).where(jobs.c.kind == Hold.kind, jobs.c.due_at < time.time()))
            taken = await self._database.write(hold.on_conflict_do_nothing().returning(jobs))
        return next(iter(_jobs(Hold, taken)), None)

    async def held_until(self, lane: str) -> float:
        """When the lease on it runs out, unless that is renewed. In the past if it is free."""
        return float(await self._database.value(select(jobs.c.due_at).filter_by(held_lane=lane)) or 0)

    async def renew(self, ids: Collection[int]) -> set[int]:
        """Extend the leases that are still ours, and say which those are."""
        ours = update(jobs).where(jobs.c.owner == self.owner, jobs.c.id.in_(ids))
        rows = await self._database.write(ours.values(due_at=self._lease_end()).returning(jobs.c.id))
        return {row["id"] for row in rows}

    async def asked_to_stop(self, ids: Collection[int]) -> set[int]:
        rows = await self._database.read(select(jobs.c.id).where(jobs.c.stopped, jobs.c.id.in_(ids)))
        return {row["id"] for row in rows}

    async def save(self, job: Job[P]) -> None:
        """Store its payload as it now is, for the attempt that follows if this one is cut off."""
        stored = job.payload.as_stored()
        changed = update(jobs).filter_by(id=job.id).where(jobs.c.payload != stored).values(payload=stored)
        async with self._database.transaction():
            if await self._database.write(changed.returning(jobs.c.id)):
                await note_headway(self._database)

    async def finish(self, job: Job[P]) -> None:
        await self._database.write(delete(jobs).filter_by(id=job.id, owner=self.owner), announce="jobs")

    async def behind(self, job: Job[P], limit: int) -> list[Job[P]]:
        """The next jobs in its lane. Since it holds the lane, it may do their work too, and `absorb` them."""
        lane = select(jobs.c.held_lane).filter_by(id=job.id, owner=self.owner).scalar_subquery()
        query = select(jobs).where(jobs.c.lane == lane, jobs.c.id > job.id)
        return _jobs(job.shape, await self._database.read(query.order_by(jobs.c.id).limit(limit)))

    async def absorb(self, done: Sequence[Job[P]]) -> None:
        await self._database.write(delete(jobs).where(jobs.c.id.in_([job.id for job in done])))

    async def put_back(
        self, job: Job[P], delay: float, *, attempts: int | None = None, keep_lane: bool = False
    ) -> None:
        fields: dict[str, Any] = {"owner": None, "held_lane": jobs.c.held_lane if keep_lane else None}
        fields["attempts"] = jobs.c.attempts if attempts is None else attempts
        ours = update(jobs).filter_by(id=job.id, owner=self.owner)
        await self._database.write(ours.values(**fields, due_at=time.time() + delay), announce="jobs")

    async def end_leases_of(self, dead_owner: str) -> None:
        await self._database.write(update(jobs).filter_by(owner=dead_owner).values(due_at=time.time()), announce="jobs")

    async def stop(self, session_id: str, *, lane: str | None = None) -> bool:
        """Ask the session's jobs, or those in one lane, to stop, wherever they run. False if there are none."""
        asked = update(jobs).filter_by(session_id=session_id).values(stopped=True)
        asked = asked.filter_by(lane=lane) if lane else asked
        return bool(await self._database.write(asked.returning(jobs.c.id), announce="stops"))

    async def in_lanes(self, shape: type[P], lanes: Collection[str | None]) -> list[Job[P]]:
        """Those that are running too, oldest first."""
        query = select(jobs).where(jobs.c.kind == shape.kind, jobs.c.lane.in_(lanes)).order_by(jobs.c.id)
        return _jobs(shape, await self._database.read(query.limit(MAX_QUEUED))) if lanes else []

    async def any_in(self, *lanes: str | None) -> bool:
        return bool(await self._database.value(select(jobs.c.id).where(jobs.c.lane.in_(lanes)).limit(1)))

    async def backlog(self) -> list[Backlog]:
        """The jobs that are due and that nobody is working on."""
        columns = jobs.c.kind, func.count().label("jobs"), func.min(jobs.c.due_at).label("oldest_due_at")
        rows = await self._database.read(select(*columns).where(jobs.c.due_at <= time.time()).group_by(jobs.c.kind))
        return [Backlog(**row) for row in rows]

    async def _count(self, kind: str) -> int:
        return int(await self._database.value(select(func.count()).select_from(jobs).filter_by(kind=kind)))

    def _lease_end(self) -> float:
        return time.time() + self.lease_seconds


def _jobs(shape: type[P], rows: Sequence[RowMapping]) -> list[Job[P]]:
    taken = [Job(r["id"], shape, r["payload"], r["attempts"], r["created_at"], r["session_id"]) for r in rows]
    for job, row in zip(taken, rows, strict=True):
        if row["stopped"]:
            job.stop.set()
    return taken
