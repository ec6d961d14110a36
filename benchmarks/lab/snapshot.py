"""What the databases are doing at a case's first webhook. A replay cannot ask them, so it is kept."""

from typing import Any
from urllib.parse import urlsplit

import psycopg
import pymysql
from psycopg.rows import dict_row

from benchmarks.lab.programs import postgres_admin


def snapshot(databases: dict[str, str]) -> dict[str, Any]:
    """`databases` are the bot's own settings. What this returns is the case's `databases`."""
    readers = {"POSTGRES_URL": _postgres, "MYSQL_URL": _mariadb}
    return {setting: readers[setting](url) for setting, url in databases.items()}


def _postgres(url: str) -> dict[str, Any]:
    try:
        connection, refused = psycopg.connect(url, connect_timeout=5), None
    except psycopg.OperationalError as error:  # the bot would get this, and no rows
        connection, refused = postgres_admin("postgres"), str(error)
    with connection, connection.cursor(row_factory=dict_row) as cursor:
        cursor.execute("SELECT *, pg_blocking_pids(pid) FROM pg_stat_activity WHERE pid <> pg_backend_pid()")
        return {"monitor_refused": refused, "pg_stat_activity": cursor.fetchall()}


def _mariadb(url: str) -> dict[str, Any]:
    parts, tables = urlsplit(url), {}
    connection = pymysql.connect(host=parts.hostname, user=parts.username, password=parts.password, read_timeout=5)
    with connection, connection.cursor(pymysql.cursors.DictCursor) as cursor:
        for table in ("PROCESSLIST", "INNODB_TRX", "INNODB_LOCK_WAITS", "INNODB_LOCKS"):
            cursor.execute(f"SELECT * FROM information_schema.{table}")
            tables[table] = cursor.fetchall()
    return tables
