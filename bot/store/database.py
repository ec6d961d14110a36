"""Connections and transactions."""

import asyncio
import time
import zlib
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any

from sqlalchemy import Double, Executable, RowMapping, Table, bindparam, event, func, make_url, select
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import DBAPIError, IntegrityError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.store.bells import Bells, Topic
from engine.language import Phrase
from engine.text import one_line

TIME_LIMIT = 20  # seconds, for one transaction and its wait
WAL_BYTES = 16_000_000  # what SQLite's log is cut back to, once a large write has passed through it
READ_ONLY = "25006"  # PostgreSQL's code for a write to a standby

# The time at which a statement runs. A query that runs often is built once with it, since building is most of the cost.
NOW = bindparam("now", callable_=time.time, type_=Double)

SILENT = Phrase("no answer in time", "响应超时")


class StoreError(Exception):
    """The store could not be read or written, so nothing may be acknowledged."""


class Conflict(StoreError):
    """Another writer got there first."""


@dataclass
class _Transaction:
    connection: AsyncConnection
    after_commit: list[Callable[[], None]] = field(default_factory=list)


class Database:
    """A statement joins the transaction that its task has open, or else is one of its own."""

    def __init__(self, url: str) -> None:
        address = make_url(url)
        self.is_sqlite = address.get_backend_name() == "sqlite"
        self.file = Path(address.database).resolve() if self.is_sqlite and address.database else None
        self.bells = Bells()
        self._open: dict[asyncio.Task[Any] | None, _Transaction] = {}
        # SQLite has one writer. Queueing for it here is fair, and its own busy handler is not.
        # All but urgent writers first queue for the right to queue, so an urgent one has at most one ahead of it.
        self._turns = [asyncio.Lock(), asyncio.Lock()] if self.is_sqlite else []
        if self.is_sqlite:
            address = address.set(drivername="sqlite+aiosqlite")
            options: dict[str, Any] = {"connect_args": {"timeout": TIME_LIMIT / 2, "isolation_level": None}}
        else:
            query = {"ssl" if name == "sslmode" else name: value for name, value in address.query.items()}
            address = address.set(drivername="postgresql+asyncpg", query=query)
            # A replica that hangs in a transaction must not keep its locks from the others.
            server = {"idle_in_transaction_session_timeout": f"{TIME_LIMIT}s"}
            options = {"connect_args": {"timeout": TIME_LIMIT / 2, "server_settings": server}, "pool_pre_ping": True}
        self._engine = create_async_engine(address, pool_size=9, max_overflow=0, hide_parameters=True, **options)
        if self.is_sqlite:
            event.listen(self._engine.sync_engine, "connect", _prepare_sqlite)
        else:
            event.listen(self._engine.sync_engine, "handle_error", _reconnect_if_read_only)

    @asynccontextmanager
    async def transaction(self, lock: str | None = None, *, urgent: bool = False) -> AsyncIterator[AsyncConnection]:
        """All or nothing. Transactions that name the same lock run one at a time, across replicas too."""
        task = asyncio.current_task()
        if task in self._open:
            await self._lock(self._open[task].connection, lock)
            yield self._open[task].connection
            return
        async with self._connection(self._turns[1:] if urgent else self._turns) as connection:
            opened = self._open[task] = _Transaction(connection)
            try:
                if self.is_sqlite:
                    await connection.exec_driver_sql("BEGIN IMMEDIATE")
                await self._lock(connection, lock)
                yield connection
                await connection.commit()
            finally:
                del self._open[task]
        for callback in opened.after_commit:
            callback()

    def after_commit(self, callback: Callable[[], None]) -> None:
        self._open[asyncio.current_task()].after_commit.append(callback)

    async def write(
        self, statement: Executable, rows: Sequence[dict[str, Any]] | None = None, *, announce: Topic | None = None
    ) -> Sequence[RowMapping]:
        """Run a statement that changes something, and return what it is `returning`.

        After the commit, whoever waits for the topic to `announce` is woken, in any process.
        """
        async with self.transaction() as connection:
            result = await connection.execute(statement, rows)
            if announce:
                self.after_commit(lambda: self.bells.announce(announce))
            return result.mappings().all() if result.returns_rows else []

    async def read(self, statement: Executable) -> Sequence[RowMapping]:
        opened = self._open.get(asyncio.current_task())
        async with nullcontext(opened.connection) if opened else self._connection(()) as connection:
            return (await connection.execute(statement)).mappings().all()

    async def value(self, statement: Executable) -> Any:
        """The first column of the first row, or None."""
        rows = await self.read(statement)
        return next(iter(rows[0].values())) if rows else None

    def upsert(self, table: Table) -> Any:
        """An INSERT with `on_conflict_…` methods, which the two dialects spell alike but do not share."""
        return import_module(f"sqlalchemy.dialects.{self._engine.dialect.name}").insert(table)

    @asynccontextmanager
    async def turn_to_write(self) -> AsyncIterator[None]:
        """For what SQLite does only outside a transaction."""
        async with self._turns[0], self._turns[1]:
            yield

    @asynccontextmanager
    async def own_connection(self) -> AsyncIterator[Any]:
        """The driver's, outside any transaction and time limit. Nobody else uses it afterwards."""
        async with self._engine.connect() as connection:
            try:
                yield (await connection.get_raw_connection()).driver_connection
            finally:
                await connection.invalidate()

    async def close(self) -> None:
        await self._engine.dispose()

    @asynccontextmanager
    async def _connection(self, turns: Sequence[asyncio.Lock]) -> AsyncIterator[AsyncConnection]:
        try:
            async with asyncio.timeout(TIME_LIMIT), AsyncExitStack() as stack:
                for turn in turns:
                    await stack.enter_async_context(turn)
                yield await stack.enter_async_context(self._engine.connect())
        except IntegrityError as error:
            raise Conflict(one_line(str(error.orig))) from error
        except TimeoutError as error:
            raise StoreError(SILENT.both()) from error
        except (SQLAlchemyError, OSError) as error:
            raise StoreError(one_line(str(error.orig if isinstance(error, DBAPIError) else error))) from error

    async def _lock(self, connection: AsyncConnection, name: str | None) -> None:
        if name and not self.is_sqlite:
            await connection.execute(select(func.pg_advisory_xact_lock(zlib.crc32(name.encode()) >> 1)))


def _reconnect_if_read_only(context: ExceptionContext) -> None:
    """After a failover the pool's connections still lead to the old primary, which answers every ping."""
    if getattr(context.original_exception, "sqlstate", None) == READ_ONLY:
        context.is_disconnect = True


def _prepare_sqlite(connection: Any, record: object) -> None:
    cursor = connection.cursor()
    for pragma in (
        "journal_mode = WAL",
        f"journal_size_limit = {WAL_BYTES}",
        "synchronous = FULL",
        "foreign_keys = ON",
    ):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
