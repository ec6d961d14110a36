"""MySQL and MariaDB."""

import asyncio
import math
import os
import re
import ssl
from collections.abc import AsyncIterator, Set
from contextlib import asynccontextmanager, suppress
from typing import Any
from urllib.parse import unquote, urlsplit

import asyncmy
from asyncmy.constants import CLIENT, CR, FIELD_TYPE
from asyncmy.cursors import SSCursor
from asyncmy.errors import MySQLError

from engine.language import Phrase
from engine.result import ToolError
from tools.database.config import DatabaseConfig
from tools.database.session import GOODBYE_SECONDS, LOCK_ADVICE, MAX_LOCK_WAIT_SECONDS, Account, Routine
from tools.database.statement import Statement
from tools.database.table import MAX_VALUE_LENGTH, Table

MAX_ROW_BYTES = 8_000_000

_SERVER = "CONCAT_WS(':', @@hostname, @@port, @@server_id)"
# Each of these changes what a quote or a backslash means, or brings in a mode that does.
_QUOTING_MODES = {"NO_BACKSLASH_ESCAPES", "ANSI_QUOTES", "ANSI", "DB2", "MAXDB", "MSSQL", "ORACLE", "POSTGRESQL"}
_READING_PRIVILEGES = re.compile(r"USAGE|SELECT|PROCESS|SHOW[ _].*|REPLICATION CLIENT|\w+ MONITOR")
_ERRORS = {
    (1969, 3024, 1028): ("ERR_TIMEOUT", "Ask for less, or see its plan with EXPLAIN."),
    (1205,): ("ERR_TIMEOUT", f"{LOCK_ADVICE} See SHOW FULL PROCESSLIST."),
    (1792,): ("ERR_FORBIDDEN", "This tool only reads. For the plan of a write, EXPLAIN a SELECT with its WHERE."),
    (1044, 1045, 1142, 1143, 1227, 1370, 1698): ("ERR_FORBIDDEN", ""),
    (1040, 1049, 1053, 1129, 1130, 1203, 1226, 2002, 2003, 2006, 2013, 3159): ("ERR_UNAVAILABLE", ""),
    (1046,): ("ERR_BAD_QUERY", "Write schema.table. SHOW DATABASES lists the schemas."),
}

NO_TLS = Phrase("The URL asks for TLS, which the server does not offer.", "URL 要求使用 TLS，但服务器不支持。")


class _Connection(asyncmy.Connection):
    """The driver has no option to refuse several statements at once, nor a row too large to hold."""

    _client_flag: int

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self._client_flag &= ~CLIENT.MULTI_STATEMENTS

    async def _fill_buffer(self, size: int) -> None:
        if size > MAX_ROW_BYTES:
            advice = "Select LEFT(column, 1000) or LENGTH(column)."
            raise ToolError(f"A row is over {MAX_ROW_BYTES // 10**6} MB. {advice}", "ERR_TOO_LARGE")
        await super()._fill_buffer(size)  # type: ignore[misc]


class MySqlSession:
    def __init__(self, connection: Any) -> None:
        self._connection = connection
        self._server = ""
        self._is_running = False  # whether the server may still be working on our statement

    async def restrain(self, seconds: float) -> None:
        [(version, modes, self._server)] = await self._fetch(f"SELECT @@version, @@sql_mode, {_SERVER}")
        limit = (
            f"max_statement_time={seconds:f}" if "MariaDB" in version else f"max_execution_time={seconds * 1000:.0f}"
        )
        modes = ",".join(mode for mode in modes.split(",") if mode not in _QUOTING_MODES)
        lock_wait = math.ceil(min(seconds / 2, MAX_LOCK_WAIT_SECONDS))
        await self._fetch(f"SET NAMES utf8mb4, SESSION {limit}, lock_wait_timeout={lock_wait}, sql_mode='{modes}'")
        # A read-only transaction alone would not do: TRUNCATE commits it and carries on.
        await self._fetch("SET SESSION TRANSACTION READ ONLY")

    async def read(self, statement: Statement, table: Table) -> None:
        cursor = self._connection.cursor(SSCursor)  # never closed, as that would read the remaining rows
        self._is_running = True
        try:
            await cursor.execute(statement.sql)
            table.columns = [column[0] for column in cursor.description or ()]
            types = [column[1] for column in cursor.description or ()]
            while table.columns and (row := await cursor.fetchone()) is not None:
                if not table.add(list(map(_text, row, types))):
                    return
        except MySQLError as error:
            self._is_running = error.args[0] == CR.CR_SERVER_LOST
            raise
        self._is_running = False

    async def routines(self, names: Set[str]) -> list[Routine]:
        listed = ", ".join(map(self._connection.escape, names))
        found = await self._fetch(
            "SELECT routine_name, routine_definition FROM information_schema.routines"
            f" WHERE LOWER(routine_name) IN ({listed}) AND routine_definition IS NOT NULL"
        )
        return [Routine(name, body) for name, body in found]

    async def account(self) -> Account:
        [(version, user)] = await self._fetch("SELECT @@version, CURRENT_USER()")
        privileges = set()
        for (grant,) in await self._fetch("SHOW GRANTS"):
            if granted := re.match(r"GRANT (?!EXECUTE ON `sys`)(.+?) ON ", re.sub(r" \(.*?\)", "", grant)):
                privileges |= {privilege.strip() for privilege in granted[1].split(",")}
        return Account(
            server=f"MariaDB {version.partition('-')[0]}" if "MariaDB" in version else f"MySQL {version}",
            user=user,
            powers=sorted(privilege for privilege in privileges if not _READING_PRIVILEGES.fullmatch(privilege)),
            sees_all_sessions=not privileges.isdisjoint({"PROCESS", "ALL PRIVILEGES"}),
        )

    async def hang_up(self, config: DatabaseConfig) -> None:
        with suppress(MySQLError, OSError, ToolError):  # the server's own time limit remains
            async with asyncio.timeout(GOODBYE_SECONDS):
                if self._is_running:
                    self._connection.close()
                    await self._kill(config)
                await self._connection.ensure_closed()
        self._connection.close()

    async def _kill(self, config: DatabaseConfig) -> None:
        """Closing a connection does not stop its statement; only a second connection can."""
        second = await _open(config)
        try:
            # A load balancer may lead to another server, where our number is someone else's.
            if await MySqlSession(second)._fetch(f"SELECT {_SERVER}") == [[self._server]]:
                await second.query(f"KILL QUERY {self._connection.thread_id():d}")
        finally:
            await second.ensure_closed()

    async def _fetch(self, sql: str) -> list[list[str]]:
        async with self._connection.cursor() as cursor:
            await cursor.execute(sql)
            return [[value.decode(errors="replace") for value in row] for row in await cursor.fetchall()]


@asynccontextmanager
async def connect(config: DatabaseConfig) -> AsyncIterator[MySqlSession]:
    try:
        connection = await _open(config)
        session = MySqlSession(connection)
        try:
            await session.restrain(config.timeout)
            yield session
        finally:
            await asyncio.shield(session.hang_up(config))
    except MySQLError as error:
        raise _explain(error, config) from None


async def _open(config: DatabaseConfig) -> Any:
    url, mode = urlsplit(config.url), config.options.get("ssl-mode", "PREFERRED").upper()

    def connection_with(tls: ssl.SSLContext | None) -> Any:
        return _Connection(
            host=url.hostname,
            port=url.port,
            unix_socket=config.options.get("socket"),
            user=unquote(url.username or ""),
            password=unquote(url.password or "").encode(),
            database=config.database or None,
            ssl=tls,
            allow_public_key_retrieval=True,  # MySQL's default login needs it where there is no TLS
            connect_timeout=config.timeout,
            autocommit=True,  # so that a read takes no row locks, even under SERIALIZABLE
            conv={},  # values stay as the server wrote them
            use_unicode=False,
            program_name="pulseagent",
        )

    if mode != "DISABLED" and "socket" not in config.options:
        connection = connection_with(await asyncio.to_thread(_tls, mode, config.options.get("ssl-ca")))
        try:
            await connection.connect()
            return connection
        except MySQLError:
            if getattr(connection, "server_capabilities", CLIENT.SSL) & CLIENT.SSL:
                raise
            if mode != "PREFERRED" or "ssl-ca" in config.options:
                raise ToolError(NO_TLS.both(), "ERR_UNAVAILABLE") from None
    connection = connection_with(None)
    await connection.connect()
    return connection


def _tls(mode: str, ca_file: str | None) -> ssl.SSLContext:
    verify = mode.startswith("VERIFY") or ca_file
    context = ssl.create_default_context(cafile=ca_file) if verify else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = mode == "VERIFY_IDENTITY"
    context.verify_mode = ssl.CERT_REQUIRED if verify else ssl.CERT_NONE
    return context


def _text(value: bytes | None, column_type: int) -> str | None:
    if value is None:
        return None
    if column_type == FIELD_TYPE.BIT:
        return str(int.from_bytes(value))
    try:
        return value.decode()
    except UnicodeDecodeError:
        return "0x" + value[:MAX_VALUE_LENGTH].hex()


def _explain(error: MySQLError, config: DatabaseConfig) -> ToolError:
    number, message = error.args[0], error.args[-1]
    if isinstance(cause := error.__context__, ConnectionError) and cause.errno:
        url = urlsplit(config.url)
        message = f"{os.strerror(cause.errno).lower()} ({url.hostname}:{url.port or 3306})"
    code, advice = next((known for numbers, known in _ERRORS.items() if number in numbers), ("ERR_BAD_QUERY", ""))
    return ToolError(f"{str(message).rstrip('.')}. {advice}".strip(), code)
