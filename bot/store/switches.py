"""Small shared facts: whether the bot is paused, a channel's persona, the day's tokens."""

from datetime import UTC, datetime

from sqlalchemy import delete, select

from bot.store.database import Database
from bot.store.tables import spending, switches

PAUSED = "paused"  # holds the name of whoever paused the bot


class Switches:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, name: str) -> str | None:
        value: str | None = await self._database.value(select(switches.c.value).filter_by(name=name))
        return value

    async def set(self, name: str, value: str) -> None:
        statement = self._database.upsert(switches).values(name=name, value=value)
        await self._database.write(statement.on_conflict_do_update(index_elements=["name"], set_={"value": value}))

    async def clear(self, prefix: str) -> None:
        await self._database.write(delete(switches).where(switches.c.name.startswith(prefix, autoescape=True)))


class Spending:
    """Tokens that automatic triage has used, by UTC day."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def today(self) -> int:
        return int(await self._database.value(select(spending.c.tokens).filter_by(day=_today())) or 0)

    async def add(self, tokens: int) -> None:
        statement = self._database.upsert(spending).values(day=_today(), tokens=tokens)
        more = {"tokens": spending.c.tokens + tokens}
        await self._database.write(statement.on_conflict_do_update(index_elements=["day"], set_=more))


def _today() -> str:
    return datetime.now(UTC).date().isoformat()
