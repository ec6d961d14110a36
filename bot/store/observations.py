"""What each round of diagnosis saw, compressed. A round whose content is gone keeps its row, which says why."""

import time
from dataclasses import asdict, dataclass
from typing import Literal

from sqlalchemy import ColumnElement, Update, func, select, update

from bot.store.database import Database
from bot.store.tables import observations

MAX_ROUND_BYTES = 4_000_000
MAX_TOTAL_BYTES = 500_000_000

State = Literal["waiting", "kept", "busy", "too large", "failed", "crowded out", "expired"]


@dataclass(frozen=True)
class Place:
    incident_id: int
    round: int
    at: float  # tells it from a later look in the same round


@dataclass(frozen=True)
class Kept:
    at: float
    state: State
    content: bytes | None


@dataclass(frozen=True)
class Rounds:
    database: Database
    most_bytes: int = MAX_TOTAL_BYTES

    async def reserve(self, incident_id: int, turn: int, state: State) -> Place:
        """What the round held goes at once, since it no longer matches the report."""
        place = Place(incident_id, turn, time.time())
        empty = {"at": place.at, "state": state, "size": 0, "content": None}
        row = self.database.upsert(observations).values(asdict(place) | empty)
        await self.database.write(row.on_conflict_do_update(index_elements=["incident_id", "round"], set_=empty))
        return place

    async def fill(self, place: Place, content: bytes) -> None:
        """The oldest make room for it."""
        async with self.database.transaction(lock="observations"):
            await self.database.write(_waiting(place).values(state="kept", size=len(content), content=content))
            newer = func.sum(observations.c.size).over(order_by=observations.c.at.desc())
            totals = select(observations.c.at, newer.label("bytes")).where(observations.c.size > 0).subquery()
            if last := await self.database.value(select(func.max(totals.c.at)).where(totals.c.bytes > self.most_bytes)):
                await self.database.write(emptied(observations.c.at <= last, "crowded out"))

    async def give_up(self, place: Place, why: State) -> None:
        await self.database.write(_waiting(place).values(state=why))

    async def get(self, incident_id: int, turn: int) -> Kept | None:
        query = select(*observations.c["at", "state", "content"]).filter_by(incident_id=incident_id, round=turn)
        return next((Kept(**row) for row in await self.database.read(query)), None)

    async def has(self, incident_id: int, turn: int) -> bool:
        query = select(observations.c.state).filter_by(incident_id=incident_id, round=turn)
        return await self.database.value(query) in ("waiting", "kept")


def emptied(rows: ColumnElement[bool], why: State) -> Update:
    return update(observations).where(rows, observations.c.size > 0).values(state=why, size=0, content=None)


def _waiting(place: Place) -> Update:
    return update(observations).filter_by(**asdict(place), state="waiting")
