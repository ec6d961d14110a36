"""MySQL and MariaDB, by mysqld_exporter, their logs, their clients' errors and their own list of sessions."""

from collections.abc import Iterator

from engine.language import Phrase
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect import stores
from tools.diagnosis.inspect.inspector import Inspector, Need
from tools.diagnosis.inspect.look import Look
from tools.diagnosis.map.technology import Technology

_NO_SLOT = r"too many connections|max_user_connections"
_WAITS = r"lock wait timeout|deadlock found|waiting for table (?:metadata|level) lock"
_READ_ONLY = r"--(?:super-)?read-only option|READ ONLY transaction"
_SLOW = r"^slow query|max_statement_time exceeded|maximum statement execution time"
_SESSIONS = "SHOW FULL PROCESSLIST"
_WRITABLE = Phrase(
    "Check `SELECT @@read_only`. After a failover, point the clients at the new primary.",
    "检查 `SELECT @@read_only`；若发生了主从切换，将客户端指向新主库。",
)


def inspect(look: Look) -> Iterator[Fault]:
    yield from stores.lock(look, _WAITS, _SESSIONS, look.spells("row lock waits", bool, least=2))
    yield from stores.connections(look, _NO_SLOT, _SESSIONS)
    yield from stores.read_only(look, _READ_ONLY, _WRITABLE)
    more = look.rises("slow queries", times=4, by=0.3) or look.rises("running threads", times=3, by=3)
    yield from stores.slow_queries(look, _SLOW, more)
    yield from stores.replication(look, "SHOW REPLICA STATUS")


INSPECTOR = Inspector(
    each=inspect,
    technology=Technology(
        "mysql",
        "MySQL",
        names="mysqld?|mariadbd?|percona",
        prefixes=("mysql_",),
        signs=("mysql_up", "mysql_global_variables_port"),
        port=3306,
        clients=(
            r"mysql|mariadb|asyncmy|Communications link failure|\b(?:Error |\()(?:1040|1045|1049"
            r"|1205|1213|1290|200[236]|2013)\b[,: ]"
        ),
        is_store=True,
    ),
    needs=[
        Need(
            "connections",
            "mysql_global_status_threads_connected{$mine} / mysql_global_variables_max_connections{$mine}",
            "fullness",
        ),
        Need("connection limit", "mysql_global_variables_max_connections{$mine}"),
        Need("running threads", "mysql_global_status_threads_running{$mine}"),
        Need("row lock waits", "mysql_global_status_innodb_row_lock_current_waits{$mine}"),
        Need("slow queries", "rate(mysql_global_status_slow_queries{$mine}[$span])", "per second"),
        Need("read-only", "mysql_global_variables_read_only{$mine}"),
        Need("replication lag", "mysql_slave_status_seconds_behind_master{$mine}", "seconds"),
        Need("replication lag", "mysql_slave_status_seconds_behind_source{$mine}", "seconds"),
        Need("replicating", "mysql_slave_status_slave_sql_running{$mine} * mysql_slave_status_slave_io_running{$mine}"),
        Need(
            "replicating",
            "mysql_slave_status_replica_sql_running{$mine} * mysql_slave_status_replica_io_running{$mine}",
        ),
    ],
)
