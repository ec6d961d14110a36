"""One database: a statement passes each guard, then runs on a connection of its own."""

import asyncio
import importlib
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from engine.language import Phrase
from engine.result import Result, ToolError
from tools.database.activity import Activity, read_activity
from tools.database.config import DatabaseConfig
from tools.database.routines import check_routines
from tools.database.session import Session
from tools.database.shortcuts import expand
from tools.database.statement import Refused, Statement, check
from tools.database.table import Table
from tools.health import NO_ANSWER, Check
from tools.source import source_error

MAX_CONNECTIONS = 4  # a database in trouble has few to spare
GRACE_SECONDS = 2  # lets the server's own limit speak first

_OWN_SETTINGS = {
    "mysql": r"(?:tx|transaction)_read_only|max_(?:statement|execution)_time|lock_wait_timeout|sql_mode|autocommit",
    "postgres": r"transaction_read_only|statement_timeout|lock_timeout",
}
_TRUE_SETTINGS = {"mysql": "SHOW GLOBAL VARIABLES", "postgres": "reset_val in pg_settings"}
_READ_ONLY_GRANT = {
    "mysql": Phrase(
        "GRANT SELECT, SHOW VIEW, PROCESS, REPLICATION CLIENT ON *.* TO pulseagent (see docs/databases.md)",
        "请执行 GRANT SELECT, SHOW VIEW, PROCESS, REPLICATION CLIENT ON *.* TO pulseagent（见 docs/databases.md）",
    ),
    "postgres": Phrase(
        "GRANT pg_read_all_data, pg_monitor TO pulseagent", "请执行 GRANT pg_read_all_data, pg_monitor TO pulseagent"
    ),
}

NOT_CONNECTED = Phrase("cannot connect: {error}", "无法连接：{error}")
CHECK_URL = Phrase("Check the URL's host, port, account and database.", "请检查 URL 中的主机、端口、账号和数据库名。")
SIGNED_IN = Phrase("{server}, as {user}", "{server}，账号 {user}")
CAN_WRITE = Phrase("{user} can write ({powers})", "{user} 有写权限（{powers}）")
ONLY_READ = Phrase(
    "Statements are checked, but an account that only reads is safer: {grant}",
    "语句都会经过检查，但只读账号更安全。{grant}",
)
SEES_NO_SESSIONS = Phrase(
    "{user} cannot see other sessions, so it will miss slow queries and lock waits",
    "{user} 看不到其他会话，因此会漏掉慢查询和锁等待",
)


class Database:
    def __init__(self, name: str, config: DatabaseConfig) -> None:
        self.name = name
        self.config = config
        self._slots = asyncio.Semaphore(MAX_CONNECTIONS)

    async def query(self, sql: str) -> Result:
        dialect = self.config.dialect
        expanded = expand(sql) if dialect == "postgres" else sql
        statement = await asyncio.to_thread(check, expanded, dialect, self.config.database)
        async with self._session() as session:
            table = await self._read(statement, session)
        return replace(await asyncio.to_thread(self._result, sql, table), query=sql.strip())

    async def activity(self) -> Activity:
        """Through the same guards as any statement, on one connection."""
        dialect = self.config.dialect
        async with self._session() as session:

            async def rows(sql: str) -> list[list[str]]:
                return (await self._read(await asyncio.to_thread(check, sql, dialect), session)).rows

            return await read_activity(self.name, dialect, self.config.address, rows)

    async def check(self) -> list[Check]:
        try:
            async with self._session() as session:
                account = await session.account()
        except ToolError as error:
            return [Check.failure(self.name, error, CHECK_URL.both())]
        grant = _READ_ONLY_GRANT[self.config.dialect].both()
        checks = [Check(self.name, "ok", SIGNED_IN.both(server=account.server, user=account.user))]
        if account.powers:
            powers = ", ".join(account.powers[:5]) + ", …" * (len(account.powers) > 5)
            detail = CAN_WRITE.both(user=account.user, powers=powers)
            checks.append(Check(self.name, "warning", detail, ONLY_READ.both(grant=grant)))
        if not account.sees_all_sessions:
            checks.append(Check(self.name, "warning", SEES_NO_SESSIONS.both(user=account.user), grant))
        return checks

    async def close(self) -> None:
        """No connection outlives its statement."""

    @asynccontextmanager
    async def _session(self) -> AsyncIterator[Session]:
        driver = await asyncio.to_thread(importlib.import_module, f"tools.database.{self.config.dialect}")
        try:
            async with (
                self._slots,
                asyncio.timeout(self.config.timeout + GRACE_SECONDS),
                driver.connect(self.config) as session,
            ):
                yield session
        except Refused:
            raise
        except ToolError as error:
            raise source_error(self.name, error, error.code) from None
        except TimeoutError:
            raise source_error(self.name, NO_ANSWER.both(seconds=self.config.timeout), "ERR_TIMEOUT") from None
        except OSError as error:
            raise source_error(self.name, NOT_CONNECTED.both(error=error), "ERR_UNAVAILABLE") from None

    async def _read(self, statement: Statement, session: Session) -> Table:
        table = Table(self.config.max_rows)
        await check_routines(statement.calls, session, self.config.dialect)
        await session.read(statement, table)
        return table

    def _result(self, sql: str, table: Table) -> Result:
        # Otherwise "transaction_read_only: ON" would pass for the cause of an outage.
        dialect = self.config.dialect
        names = " ".join([sql, *(row[0] for row in table.rows if row)]).lower()
        own = sorted(set(re.findall(rf"\b(?:{_OWN_SETTINGS[dialect]})\b", names)))
        if not own or re.search(r"\b(?:global|reset_val)\b", sql, re.IGNORECASE):
            return table.as_result()
        note = f"This tool sets {', '.join(own)} for its own session. For the server's, see {_TRUE_SETTINGS[dialect]}."
        return table.as_result([note])
