"""What a database's sessions are doing just now: who waits for whom, who holds the connections, what runs long."""

import re
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace

from engine.redact import redact
from engine.result import ToolError
from engine.text import clip, one_line
from tools.database.config import Dialect

MAX_STATEMENT_LENGTH = 300

Rows = Callable[[str], Awaitable[list[list[str]]]]

SESSIONS: dict[Dialect, str] = {
    "postgres": """
SELECT pid, coalesce(usename, ''), application_name, coalesce(datname, ''), coalesce(host(client_addr), ''),
    coalesce(state, ''), coalesce(extract(epoch FROM clock_timestamp() - state_change), 0),
    coalesce(extract(epoch FROM clock_timestamp() - xact_start), 0), left(query, 600),
    CASE WHEN wait_event_type = 'Lock' THEN array_to_string(pg_blocking_pids(pid), ',') ELSE '' END,
    coalesce(wait_event_type = 'Lock', false)
FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()
ORDER BY xact_start NULLS LAST""",
    "mysql": """
SELECT id, user, coalesce(db, ''), host, command, coalesce(state, ''), time, left(coalesce(info, ''), 600)
FROM information_schema.processlist
WHERE id <> connection_id() AND command NOT IN ('Daemon', 'Binlog Dump', 'Binlog Dump GTID') AND user <> 'system user'
ORDER BY command = 'Sleep', time DESC""",
}
_POSTGRES_LIMIT = """
SELECT current_setting('max_connections')::int - current_setting('superuser_reserved_connections')::int"""
_MYSQL_LIMIT = "SELECT @@max_connections, version()"
_TRANSACTIONS = """
SELECT trx_mysql_thread_id, timestampdiff(SECOND, trx_started, now()), trx_state FROM information_schema.innodb_trx"""
_ROW_LOCKS = """
SELECT waiting.trx_mysql_thread_id, holding.trx_mysql_thread_id FROM {table} waits
JOIN information_schema.innodb_trx waiting ON waiting.trx_id = waits.requesting_{id}
JOIN information_schema.innodb_trx holding ON holding.trx_id = waits.blocking_{id}"""
_MARIADB_LOCKS = _ROW_LOCKS.format(table="information_schema.innodb_lock_waits", id="trx_id")
_MYSQL_LOCKS = _ROW_LOCKS.format(table="performance_schema.data_lock_waits", id="engine_transaction_id")
_ESCAPED_TEXT, _NUMBER = r"'(?:[^'\\]|\\.|'')*+(?:'|\\?$)", r"(?<![\w$.])\d+(?:\.\d+)?\b"
# The server may have cut the statement short, inside a value. After DO, dollars quote code and not a value.
_LITERALS: dict[Dialect, re.Pattern[str]] = {
    "postgres": re.compile(
        rf"""(?<=\b[eE]){_ESCAPED_TEXT} | '(?:[^']|'')*+(?:'|$) | {_NUMBER}
           | (?<![\w$])(?<!\b(?i:do)\s)\$(?P<tag>[^\W\d]\w*|)\$(?!;?\s*$).*?(?:\$(?P=tag)\$|$)""",
        re.VERBOSE | re.DOTALL,
    ),
    "mysql": re.compile(rf"""{_ESCAPED_TEXT}|"(?:[^"\\]|\\.|"")*+(?:"|\\?$)|{_NUMBER}""", re.DOTALL),
}


@dataclass(frozen=True)
class Connection:
    id: int
    user: str
    application: str
    database: str
    host: str
    state: str
    seconds: float  # in that state
    in_transaction: float  # seconds
    statement: str  # the current or the last one, less its values
    is_running: bool = False
    is_blocked: bool = False
    blocked_by: tuple[int, ...] = ()  # the server does not always say
    client: str = ""  # what the map calls whoever opened it


@dataclass(frozen=True)
class Activity:
    source: str
    dialect: Dialect
    address: str
    at: float
    connections: list[Connection] = field(default_factory=list)
    limit: int = 0  # of connections, for ordinary accounts
    failure: str = ""  # why it could not be asked, which may be the very fault
    component: str = ""  # what the map calls it


async def read_activity(source: str, dialect: Dialect, address: str, rows: Rows) -> Activity:
    connections, limit = await (_postgres if dialect == "postgres" else _mysql)(rows)
    return Activity(source, dialect, address, time.time(), connections, limit)


async def _postgres(rows: Rows) -> tuple[list[Connection], int]:
    return list(map(_backend, await rows(SESSIONS["postgres"]))), int((await rows(_POSTGRES_LIMIT))[0][0])


def _backend(row: list[str]) -> Connection:
    pid, user, application, database, host, state, seconds, in_transaction, statement, blockers, is_blocked = row
    return Connection(
        int(pid),
        user,
        application,
        database,
        host,
        state,
        float(seconds),
        float(in_transaction),
        without_values(statement, "postgres"),
        is_running=state == "active",
        is_blocked=is_blocked == "true",
        blocked_by=tuple(map(int, filter(None, blockers.split(",")))),
    )


async def _mysql(rows: Rows) -> tuple[list[Connection], int]:
    [[limit, version]] = await rows(_MYSQL_LIMIT)
    connections = {
        number: Connection(
            int(number),
            user,
            "",
            database,
            host.rpartition(":")[0] or host,
            state or command,
            float(seconds),
            0,
            without_values(statement, "mysql"),
            is_running=command in ("Query", "Execute"),
            is_blocked=bool(re.match(r"Waiting for .*lock|Waiting for table flush|Table lock", state)),
        )
        for number, user, database, host, command, state, seconds, statement in await rows(SESSIONS["mysql"])
    }
    try:
        for number, age, state in await rows(_TRANSACTIONS):
            if known := connections.get(number):
                blocked = known.is_blocked or state == "LOCK WAIT"
                connections[number] = replace(known, in_transaction=float(age), is_blocked=blocked)
        for waiting, holding in await rows(_MARIADB_LOCKS if "MariaDB" in version else _MYSQL_LOCKS):
            if known := connections.get(waiting):
                connections[waiting] = replace(known, blocked_by=(*known.blocked_by, int(holding)))
    except ToolError as error:  # without the right to see locks, the sessions still tell much
        if error.code != "ERR_FORBIDDEN":
            raise
    return list(connections.values()), int(limit)


def without_values(statement: str, dialect: Dialect) -> str:
    """A statement's values are customers' data, and its repeats differ only in them."""
    return clip(one_line(redact(_LITERALS[dialect].sub("?", statement))), MAX_STATEMENT_LENGTH)
