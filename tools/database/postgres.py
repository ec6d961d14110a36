"""PostgreSQL."""

import asyncio
import os
import re
from collections.abc import AsyncIterator, Set
from contextlib import asynccontextmanager, suppress
from typing import Any

import asyncpg

from engine.language import Phrase
from engine.result import ToolError
from tools.database.config import DatabaseConfig
from tools.database.session import GOODBYE_SECONDS, LOCK_ADVICE, MAX_LOCK_WAIT_SECONDS, Account, Routine
from tools.database.statement import Statement
from tools.database.table import MAX_VALUE_LENGTH, Table

ROWS_AT_ONCE = 25

# Whatever can change the server is marked volatile. So are these, which only look.
_VOLATILE_READERS = re.compile(
    r"""random\w* | gen_random_\w+ | uuid_generate_\w+ | uuidv\d | array_(?:shuffle|sample) | clock_timestamp
      | timeofday | current_query | currval | lastval | pg_sequence_last_value | pg_\w+_size | pg_is_\w+
      | pg_current_(?:wal_\w+|logfile) | pg_last_\w+ | pg_get_\w+ | pg_stat_get_\w+ | pg_show_\w+ | pg_control_\w+
      | pg_\w*blocking_pids | pg_lock_status | pg_prepared_xact | pg_partition_\w+ | pg_ls_\w+dir | pg_jit_available
      | pg_xact_(?:status|commit_\w+) | txid_status | pg_notification_queue_usage | pg_\w+_actual_version
      | pg_replication_origin_progress | pg_stat_statements(?:_info)? | pg_buffercache_(?:pages|summary|usage_counts)
      | pgstat(?:tuple\w*|\w*index) | pg_relpages | pg_freespace | pg_visibility\w* | aurora_\w+_status""",
    re.VERBOSE,
)
_ROUTINES = """
    SELECT proname, CASE WHEN stored THEN pg_get_functiondef(oid) END
    FROM (
        SELECT p.*, lanname IN ('sql', 'plpgsql') AND pronamespace <> 'pg_catalog'::regnamespace AS stored
        FROM pg_proc p JOIN pg_language l ON l.oid = prolang
        WHERE lower(proname) = ANY($1) AND prorettype <> 'trigger'::regtype
            AND NOT 'internal'::regtype::oid = ANY(proargtypes)
    ) named
    WHERE stored OR provolatile = 'v'"""
_ACCOUNT = """
    SELECT current_setting('server_version'), current_user, pg_has_role('pg_read_all_stats', 'USAGE'),
        array_remove(ARRAY[
            CASE WHEN rolsuper THEN 'SUPERUSER' END,
            CASE WHEN rolcreaterole THEN 'CREATEROLE' END,
            CASE WHEN rolcreatedb THEN 'CREATEDB' END,
            CASE WHEN pg_has_role('pg_signal_backend', 'MEMBER') THEN 'pg_signal_backend' END,
            CASE WHEN pg_has_role('pg_write_server_files', 'MEMBER') THEN 'pg_write_server_files' END,
            CASE WHEN pg_has_role('pg_execute_server_program', 'MEMBER') THEN 'pg_execute_server_program' END,
            (SELECT 'writes to ' || min(oid::regclass::text) FROM pg_class
             WHERE relkind IN ('r', 'p') AND has_table_privilege(oid, 'INSERT, UPDATE, DELETE, TRUNCATE'))
        ], NULL)
    FROM pg_roles WHERE rolname = current_user"""
_ERRORS = {  # by the start of the SQLSTATE
    ("57014",): ("ERR_TIMEOUT", "Ask for less, or see its plan with EXPLAIN."),
    ("55P03",): ("ERR_TIMEOUT", f"{LOCK_ADVICE} See pg_locks and pg_stat_activity."),
    ("25006",): ("ERR_FORBIDDEN", "This tool only reads."),
    ("28", "42501"): ("ERR_FORBIDDEN", ""),
    ("08", "3D", "53", "57P"): ("ERR_UNAVAILABLE", ""),
}

WRONG_URL = Phrase("the URL is wrong: {error}", "URL 有误：{error}")


class PostgresSession:
    def __init__(self, connection: Any) -> None:
        self._connection = connection

    async def restrain(self, seconds: float) -> None:
        # All within the transaction, so that nothing lingers on a pooler's connection.
        await self._connection.execute(
            "BEGIN READ ONLY; SET LOCAL standard_conforming_strings = on;"
            f" SET LOCAL statement_timeout = {seconds * 1000:.0f};"
            f" SET LOCAL lock_timeout = {min(seconds / 2, MAX_LOCK_WAIT_SECONDS) * 1000:.0f}"
        )

    async def read(self, statement: Statement, table: Table) -> None:
        # Without this the driver cannot even name the columns of pg_stats.
        await self._connection.set_builtin_type_codec("anyarray", schema="pg_catalog", codec_name="text")
        prepared = await self._connection.prepare(statement.sql, name="")  # the server prepares only one statement
        table.columns = [column.name for column in prepared.get_attributes()]
        if statement.is_query and table.columns:
            prepared = await self._connection.prepare(_as_bounded_text(statement.sql, len(table.columns)), name="")
        async for row in prepared.cursor(prefetch=ROWS_AT_ONCE):
            if not table.add(list(row)):
                return

    async def routines(self, names: Set[str]) -> list[Routine]:
        found = await self._connection.fetch(_ROUTINES, list(names))
        return [Routine(name, body) for name, body in found if body or not _VOLATILE_READERS.fullmatch(name)]

    async def account(self) -> Account:
        version, user, sees_all_sessions, powers = await self._connection.fetchrow(_ACCOUNT)
        powers = ["SUPERUSER"] if "SUPERUSER" in powers else powers
        return Account(f"PostgreSQL {version.split()[0]}", user, powers, sees_all_sessions)


@asynccontextmanager
async def connect(config: DatabaseConfig) -> AsyncIterator[PostgresSession]:
    try:
        connection = await asyncpg.connect(
            config.url,
            timeout=config.timeout,
            statement_cache_size=0,
            server_settings={"application_name": "pulseagent"},
        )
        try:
            session = PostgresSession(connection)
            await session.restrain(config.timeout)
            yield session
        finally:
            # This sends the cancel for a statement that still runs, and the server then rolls back.
            with suppress(OSError, asyncpg.PostgresError, asyncpg.InterfaceError):
                await asyncio.shield(connection.close(timeout=GOODBYE_SECONDS))
    except asyncpg.PostgresError as error:
        known = (known for states, known in _ERRORS.items() if error.sqlstate.startswith(states))
        code, advice = next(known, ("ERR_BAD_QUERY", error.hint or ""))
        raise ToolError(f"{error.args[0].rstrip('.')}. {advice}".strip(), code) from None
    except asyncpg.ClientConfigurationError as error:
        raise ToolError(WRONG_URL.both(error=error), "ERR_UNAVAILABLE") from None
    except asyncpg.InterfaceError as error:
        raise ToolError(error.args[0], "ERR_BAD_QUERY") from None
    except ConnectionError as error:
        raise ToolError(os.strerror(error.errno).lower() if error.errno else str(error), "ERR_UNAVAILABLE") from None


def _as_bounded_text(sql: str, width: int) -> str:
    """Has the server write each value as psql would show it, and cut a huge one before it is sent."""
    names = [f"c{number}" for number in range(width)]
    values = ", ".join(f"left({name}::text, {MAX_VALUE_LENGTH + 1})" for name in names)
    return f"SELECT {values} FROM ({sql}) AS asked({', '.join(names)})"
