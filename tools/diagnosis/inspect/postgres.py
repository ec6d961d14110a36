"""PostgreSQL, by postgres_exporter, its log, its clients' errors and its own list of sessions."""

from collections.abc import Iterator

from engine.language import Phrase
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect import stores
from tools.diagnosis.inspect.inspector import Inspector, Need
from tools.diagnosis.inspect.look import Look
from tools.diagnosis.map.technology import Technology

_NO_SLOT = r"too many clients|remaining connection slots|too many connections for"
_WAITS = r"still waiting for \w+Lock|lock timeout|deadlock detected|could not obtain lock|LockNotAvailable"
_READ_ONLY = r"read-only transaction|ReadOnlySqlTransaction"
_SLOW = r"duration: [\d.]+ ms|statement timeout"
_SESSIONS = "SELECT * FROM pg_stat_activity"
_WRITABLE = Phrase(
    "Check `default_transaction_read_only` and `pg_is_in_recovery()`. After a failover, point the"
    " clients at the new primary.",
    "检查 `default_transaction_read_only` 和 `pg_is_in_recovery()`；若发生了主从切换，将客户端指向新主库。",
)
_BY = "sum by (job, instance)"


def inspect(look: Look) -> Iterator[Fault]:
    held = look.spells("sessions waiting for a lock", bool, least=2) or look.spells("exclusive locks", bool, least=2)
    yield from stores.lock(look, _WAITS, "SELECT pid, pg_blocking_pids(pid) FROM pg_stat_activity", held)
    yield from stores.connections(look, _NO_SLOT, _SESSIONS)
    yield from stores.read_only(look, _READ_ONLY, _WRITABLE)
    yield from stores.slow_queries(look, _SLOW, look.rises("active sessions", times=3, by=2))
    yield from stores.replication(look, "SELECT * FROM pg_stat_wal_receiver")


INSPECTOR = Inspector(
    each=inspect,
    technology=Technology(
        "postgresql",
        "PostgreSQL",
        names="postgres(?:ql)?|pg(?:sql)?",
        prefixes=("pg_",),
        signs=("pg_up", "pg_settings_port", "pg_stat_database_numbackends"),
        port=5432,
        clients=(
            r"psycopg|asyncpg|postgres|\bpq: |\bpgx\b|pgconn|PSQLException|npgsql|PG::"
            r"|SQLSTATE\[?\s?(?:08006|53300|57P0)"
        ),
        caller_labels=("datname",),
        is_store=True,
    ),
    needs=[
        Need(
            "connections",
            f"{_BY} (pg_stat_database_numbackends{{$mine}}) / {_BY} (pg_settings_max_connections{{$mine}})",
            "fullness",
        ),
        Need("connection limit", f"{_BY} (pg_settings_max_connections{{$mine}})"),
        Need(
            "connections of a client",
            'sum by (job, instance, usename, application_name) (pg_stat_activity_count{$mine,usename!=""})',
        ),
        Need("active sessions", f'{_BY} (pg_stat_activity_count{{$mine,state="active"}})'),
        Need(
            "sessions waiting for a lock",
            f'{_BY} (pg_stat_activity_count{{$mine,wait_event_type="Lock"}}) or 0 * {_BY} (pg_up{{$mine}})',
        ),
        Need("exclusive locks", f'{_BY} (pg_locks_count{{$mine,mode="accessexclusivelock"}})'),
        Need("read-only", "pg_settings_default_transaction_read_only{$mine}"),
        Need("replication lag", "pg_replication_lag_seconds{$mine}", "seconds"),
        Need("replication lag", "pg_replication_lag{$mine}", "seconds"),
    ],
    lines=r"still waiting for|^(?:\S+ LOG: +)?duration: ",
)
