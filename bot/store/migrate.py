"""Brings a store up to this version's format."""

from contextlib import suppress
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from bot.store.database import Database, StoreError
from engine.language import Phrase

MIGRATIONS = Path(__file__).parent / "migrations"

TOO_NEW = Phrase(
    "its format, {found}, is from a newer PulseAgent; this one knows up to {known}",
    "它的格式 {found} 来自更新的 PulseAgent；当前版本最高支持 {known}",
)


def revisions() -> list[str]:
    """Oldest first. A migration's file is named for its revision."""
    return sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


async def migrate(database: Database) -> None:
    if database.is_sqlite:
        with suppress(StoreError):  # of two processes that find a new file, one is refused without a wait
            await database.read(text("SELECT 1"))
    async with database.transaction(lock="migrate") as connection:
        await connection.run_sync(_upgrade)


def _upgrade(connection: Connection) -> None:
    known, found = revisions(), None
    if inspect(connection).has_table("alembic_version"):
        found = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if found == known[-1]:
        return  # as on nearly every start, which is spared importing Alembic
    if found and found not in known:
        raise StoreError(TOO_NEW.both(found=found, known=known[-1]))

    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(settings, "head")
