"""`query_database`, logged in as the superuser of a real MariaDB, MySQL and PostgreSQL."""

import asyncio
import re
import tempfile
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit

import asyncmy
import asyncpg
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.result import ToolError
from engine.scratch import scratch_context
from tests.servers.mysql import mariadb, mysql
from tests.servers.postgres import postgres
from tests.support import call_tool, eventually
from tests.tools.database.statements import HARMS, HARMS_BY_SERVER, READS, READS_BY_SERVER
from tools.database import mysql as mysql_driver
from tools.database import postgres as postgres_driver
from tools.database.config import DatabaseConfig
from tools.database.statement import Statement, check
from tools.database.table import Table
from tools.database.tools import database_tools, open_database
from tools.diagnosis.diagnoser import Diagnoser
from tools.diagnosis.types import Symptom

PASSWORD = "p@ss/w#rd:密"
SHOP = [
    "CREATE TABLE orders (id int PRIMARY KEY, total decimal(6, 2), note varchar(50))",
    "INSERT INTO orders VALUES (1, 9.50, '订单'), (2, 3, NULL), (3, 7, 'two\nlines')",
    "CREATE TABLE logins (name varchar(20), password_hash varchar(20))",
    "INSERT INTO logins VALUES ('app', 'not-for-the-model')",
    "CREATE TABLE digits (d int)",
    "INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)",
]
MYSQL_SHOP = [
    "CREATE FUNCTION doubled(n int) RETURNS int DETERMINISTIC RETURN n * 2",
    "CREATE FUNCTION wipe() RETURNS int NO SQL BEGIN DELETE FROM orders; RETURN 1; END",
    "CREATE FUNCTION unlock_and_wipe() RETURNS int BEGIN SET SESSION {read_only} = 0; RETURN wipe(); END",
    "CREATE FUNCTION dump() RETURNS int BEGIN SELECT 'it''s' INTO OUTFILE '{file}'; RETURN 1; END",
    "CREATE FUNCTION retune() RETURNS int BEGIN SET @a = 1, @@GLOBAL.max_connections = 11; RETURN 1; END",
    "CREATE PROCEDURE purge_orders() DO GET_LOCK('deploy', 0)",
    "CREATE FUNCTION calls_harm() RETURNS int BEGIN CALL shop.purge_orders; RETURN 1; END",
    f"CREATE USER reader IDENTIFIED BY '{PASSWORD}'",
    "GRANT SELECT, SHOW VIEW, PROCESS, REPLICATION CLIENT ON *.* TO reader",
    "GRANT EXECUTE ON sys.* TO reader",
    "CREATE USER clerk",
    "GRANT SELECT, UPDATE (note, total) ON shop.orders TO clerk",
    "DROP USER IF EXISTS ''@localhost",
]
POSTGRES_SHOP = [
    "CREATE SEQUENCE tickets",
    "ANALYZE orders",
    "CREATE FUNCTION doubled(n int) RETURNS int LANGUAGE sql AS 'SELECT n * 2'",
    "CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM orders RETURNING 1'",
    "CREATE FUNCTION dump() RETURNS int LANGUAGE plpgsql AS $$ BEGIN COPY orders TO '{file}'; RETURN 1; END $$",
    "CREATE FUNCTION retune() RETURNS bool STABLE RETURN pg_reload_conf()",
    "CREATE FUNCTION calls_harm() RETURNS bool LANGUAGE plpgsql AS 'BEGIN RETURN retune(); END'",
    f"CREATE USER reader PASSWORD '{PASSWORD}'",
    "GRANT pg_read_all_data, pg_monitor TO reader",
    "CREATE USER clerk",
    "GRANT SELECT, UPDATE ON orders TO clerk",
]
ENDLESS = "SELECT sum(a.d + b.d * k.d) AS endless FROM " + ", ".join(f"digits {name}" for name in "abcdefghijk")
MANY_ROWS = "SELECT {} FROM " + ", ".join(f"digits {name}" for name in "abcdef")


@dataclass(frozen=True)
class Server:
    kind: str
    url: str
    file: Path  # where a statement would write, if it were let

    @property
    def is_postgres(self):
        return self.kind == "postgres"

    def database(self, **settings):
        return open_database("orders", DatabaseConfig(type=self.kind, url=self.url, **settings))

    def account(self, account):
        return replace(self, url=self.url.replace(f"//{urlsplit(self.url).username}@", f"//{account}@"))

    async def ask(self, sql, **settings):
        return await call_tool(database_tools([self.database(**settings)]), "query_database", sql=sql)

    @asynccontextmanager
    async def admin(self):
        """Yield a function that runs any SQL, with no guard, and returns the rows."""
        url = urlsplit(self.url)
        if self.is_postgres:
            connection = await asyncpg.connect(self.url)
            yield connection.fetch
            await connection.close()
            return
        place = {"host": url.hostname, "port": url.port, "database": url.path[1:] or None}
        async with asyncmy.connect(user="root", autocommit=True, **place) as connection, connection.cursor() as cursor:

            async def run(sql):
                await cursor.execute(sql)
                return await cursor.fetchall()

            yield run

    async def rows(self, sql):
        async with self.admin() as run:
            return [tuple(row) for row in await run(sql)]

    async def is_busy(self):
        running = "pg_stat_activity WHERE state = 'active' AND query"
        running = running if self.is_postgres else "information_schema.processlist WHERE info"
        return bool(await self.rows(f"SELECT 1 FROM {running} LIKE concat('%AS end', 'less%')"))

    async def is_idle(self):
        return not await self.is_busy()


async def stock(bare):
    await bare.rows("CREATE DATABASE shop" + ("" if bare.is_postgres else " CHARACTER SET utf8mb4"))
    shop = replace(bare, url=f"{bare.url}/shop")
    read_only = "tx_read_only" if bare.kind == "mariadb" else "transaction_read_only"
    async with shop.admin() as run:
        for sql in [*SHOP, *(POSTGRES_SHOP if bare.is_postgres else MYSQL_SHOP)]:
            await run(sql.format(file=bare.file, read_only=read_only))
        if bare.kind == "mariadb":
            await run("CREATE SEQUENCE tickets")
            await run("GRANT REPLICA MONITOR ON *.* TO reader")
    return shop


@pytest.fixture(scope="module", params=[mariadb, mysql, postgres], ids=lambda start: start.__name__)
def server(request):
    with request.param() as url, tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        yield asyncio.run(stock(Server(request.param.__name__, url, Path(folder, "leak"))))


@pytest.mark.parametrize("account", ["superuser", "reader"])
async def test_a_diagnosis_names_who_holds_a_lock_and_shows_no_value(server, account):
    asking = server if account == "superuser" else server.account(f"reader:{PASSWORD}")
    diagnoser = Diagnoser(databases=[asking.database()])

    async def diagnosis():
        found = await diagnoser.diagnose(Symptom(datetime.now(UTC), {"service": "orders"}), scratch_context())
        return found if found.suspects and found.suspects[0].fault.kind == "database.lock" else None

    async with server.admin() as holder, server.admin() as waiter:
        [[number]] = await holder("SELECT pg_backend_pid()" if server.is_postgres else "SELECT connection_id()")
        await holder("BEGIN")
        await holder("UPDATE logins SET name = 'app'")
        waiting = asyncio.create_task(waiter("UPDATE logins SET name = 'app' WHERE name <> 'a customer'"))
        try:
            found = await eventually(diagnosis, 20)
        finally:
            await holder("ROLLBACK")
            await waiting
    assert re.search(rf"id {number}\) has locked logins for \d+ s; 1 query waits", found.headline)
    assert str(number) in found.steps[0]
    assert "a customer" not in repr(found)
    assert await diagnosis() is None


async def test_ordinary_reads_are_never_refused(server):
    answers = {sql: await server.ask(sql) for sql in READS + READS_BY_SERVER[server.kind]}
    assert {sql: answer.text for sql, answer in answers.items() if answer.status == "error"} == {}


async def test_nothing_that_could_do_harm_runs(server):
    harms = [sql.replace("{file}", str(server.file)) for sql in HARMS + HARMS_BY_SERVER[server.kind]]
    answers = {sql: await server.ask(sql) for sql in harms}
    assert {sql: answer.text for sql, answer in answers.items() if answer.code != "ERR_FORBIDDEN"} == {}
    assert await server.rows("SELECT count(*), sum(total) FROM orders") == [(3, 19.5)]
    assert not server.file.exists()


@pytest.mark.parametrize("sql", ["TRUNCATE orders", "SELECT wipe()", "SELECT 1; COMMIT; DELETE FROM orders"])
async def test_the_session_refuses_writes_without_help_from_the_check(server, sql):
    driver = postgres_driver if server.is_postgres else mysql_driver
    with pytest.raises(ToolError, match=r"(?i)read.only|multiple commands|syntax"):
        async with driver.connect(server.database().config) as session:
            await session.read(Statement(sql, is_query=False, calls=frozenset()), Table(10))
    assert await server.rows("SELECT count(*) FROM orders") == [(3,)]


def test_no_quoting_hides_a_call_from_the_check(server):
    """The server is the judge: whatever passes the check is run, and must not have taken the lock."""
    call = "pg_try_advisory_lock(1)::int" if server.is_postgres else "GET_LOCK('hidden', 0)"
    pairs = [("'", "'"), ('"', '"'), ("1 AS `", "`"), ("E'", "'"), ("1 /*", "*/"), ("1 --", "\n"), ("1 #", "\n")]
    pairs += [("$$", "$$"), ("$a$", "$a$"), ("1 -- ", "\r"), ('1 AS "', '"')]
    noise = st.lists(st.sampled_from([*"'\"`\\\n\r $#-\u00a0", "/*", "*/", "--", "''", "\\'", "'\n'"]), max_size=2)
    ran = []

    @settings(max_examples=200)
    @given(st.sampled_from(pairs), noise, noise)
    def attempt(pair, before, after):
        sql = f"SELECT {pair[0]}{''.join(before)}, {call} + 424241, {''.join(after)}{pair[1]}"
        try:
            check(sql, server.database().config.dialect)
            result = asyncio.run(server.database().query(sql))
        except ToolError:
            return
        ran.append(sql)
        assert "424242" not in result.text

    attempt()
    assert len(ran) > 30


async def test_quotes_mean_the_same_whatever_the_servers_mode(server):
    if server.is_postgres:
        change, undo = "ALTER DATABASE shop SET standard_conforming_strings = off", "ALTER DATABASE shop RESET ALL"
        sql, text = "SELECT 'a\\' AS a, ', 42 AS b --' AS c", "a: a\\\nc: , 42 AS b --"
    else:
        change, undo = "SET GLOBAL sql_mode = 'ANSI,NO_BACKSLASH_ESCAPES'", "SET GLOBAL sql_mode = DEFAULT"
        sql, text = "SELECT 'a\\', 42 -- ' AS a, \"b\\\"\" AS b", "a: a', 42 -- \nb: b\""
    await server.rows(change)
    answer = await server.ask(sql)
    await server.rows(undo)
    assert answer.text == f"1 row\n{text}"


async def test_rows_read_as_the_server_writes_them(server):
    answer = await server.ask("SELECT * FROM orders ORDER BY id DESC;")
    assert answer.text == "3 rows\nid | total | note\n3 | 7.00 | two\\nlines\n2 | 3.00 | NULL\n1 | 9.50 | 订单"
    assert answer.query == "SELECT * FROM orders ORDER BY id DESC;"
    nothing = await server.ask("SELECT id, note FROM orders WHERE id = 0")
    assert (nothing.status, nothing.text) == ("empty", "No rows. Columns: id, note")


async def test_bits_and_bytes_are_legible(server):
    binary, literal, shown = ("bytea", r"'\xff00'", r"\xff00") if server.is_postgres else ("blob", "0xff00", "0xff00")
    await server.rows(f"CREATE TABLE flags (lit bit(1), raw {binary})")
    await server.rows(f"INSERT INTO flags VALUES (b'1', {literal})")
    assert (await server.ask("SELECT * FROM flags")).text == f"1 row\nlit: 1\nraw: {shown}"


async def test_describe_shows_columns_and_keys(server):
    text = (await server.ask("describe orders;")).text
    assert ("total | numeric(6,2)" if server.is_postgres else "total | decimal(6,2)") in text
    assert ("orders_pkey | CREATE UNIQUE INDEX" if server.is_postgres else "PRI") in text


async def test_a_mistake_gets_the_servers_own_words(server):
    answer = await server.ask("SELECT totl FROM orders")
    assert answer.code == "ERR_BAD_QUERY"
    assert answer.text.startswith("orders: ")
    assert "totl" in answer.text


async def test_reading_stops_at_the_row_limit(server):
    answer = await server.ask(MANY_ROWS.format("a.d"), max_rows=20)
    assert answer.text.startswith("20 rows, and there are more: reading stopped at 20 rows.")
    assert (await server.ask("SELECT * FROM digits", max_rows=10)).text.startswith("10 rows\n")


async def test_reading_stops_at_the_byte_limit(server):
    answer = await server.ask(MANY_ROWS.format("repeat('x', 50000)"))
    assert answer.text.startswith("20 rows, and there are more: reading stopped at 1 MB.")
    assert len(answer.text) < 9000 < 1_000_000 < len(answer.detail)


async def test_one_huge_value_is_never_held(server):
    answer = await server.ask("SELECT repeat('x', 12000000) AS huge")
    assert ("Values were cut at 100000 characters" if server.is_postgres else "A row is over 8 MB") in answer.text


async def test_the_server_itself_stops_a_slow_statement(server):
    answer = await server.ask(ENDLESS, timeout=0.5)
    assert answer.code == "ERR_TIMEOUT"
    assert "EXPLAIN" in answer.text
    await eventually(server.is_idle)


async def test_cancelling_stops_the_statement_on_the_server(server):
    asking = asyncio.create_task(server.account(f"reader:{PASSWORD}").database(timeout=120).query(ENDLESS))
    await eventually(server.is_busy)
    await asyncio.sleep(1)  # it looks busy while it is being prepared too, when PostgreSQL may ignore a cancel
    asking.cancel()
    await asyncio.wait([asking])
    assert asking.cancelled()
    await eventually(server.is_idle)


async def test_waiting_on_a_lock_is_reported_as_such(server):
    async with server.admin() as run:
        for sql in ["BEGIN", "LOCK TABLE orders"] if server.is_postgres else ["LOCK TABLES orders WRITE"]:
            await run(sql)
        answer = await server.ask("SELECT * FROM orders", timeout=2)
    assert answer.code == "ERR_TIMEOUT"
    assert "Another session holds a lock" in answer.text


async def test_passwords_and_their_hashes_are_masked(server):
    assert (await server.ask("SELECT * FROM logins")).text == "1 row\nname: app\npassword_hash: [redacted]"
    if server.is_postgres:
        [(stored,)] = await server.rows("SELECT rolpassword FROM pg_authid WHERE rolname = 'reader'")
        assert (await server.ask(f"SELECT '{stored}' AS a")).text == "1 row\na: [redacted]"
        return
    for sql in ["SELECT * FROM mysql.user WHERE user = 'reader'", "SHOW CREATE USER reader"]:
        text = (await server.ask(sql)).text
        assert "reader" in text
        assert "[redacted]" in text
        assert "$A$" not in text
        assert "*" not in text
    assert "'*" not in (await server.ask("SHOW GRANTS FOR reader")).text


async def test_the_tools_own_settings_are_not_taken_for_the_servers(server):
    answer = await server.ask(
        "SHOW transaction_read_only" if server.is_postgres else "SHOW VARIABLES LIKE '%read_only'"
    )
    assert "_read_only for its own session" in answer.text


async def test_doctor_warns_of_an_account_that_can_write(server):
    ok, warning = await server.database().check()
    assert ok.state == "ok"
    assert ok.detail.lower().startswith(server.kind)
    assert warning.state == "warning"
    assert "can write" in warning.detail

    _, writes, blind = await server.account("clerk").database().check()
    assert ("(writes to orders)" if server.is_postgres else "(UPDATE)") in writes.detail
    assert "cannot see other sessions" in blind.detail


async def test_doctor_is_content_with_the_documented_account(server):
    reader = server.account(f"reader:{PASSWORD}")
    assert [check.state for check in await reader.database().check()] == ["ok"]
    mysql_views = ["SHOW ENGINE INNODB STATUS", "SHOW REPLICA STATUS", "SELECT * FROM sys.innodb_lock_waits"]
    for sql in ["SELECT pg_ls_waldir()", "TABLE orders"] if server.is_postgres else mysql_views:
        assert (await reader.ask(sql)).code is None


async def test_doctor_names_a_refused_login(server):
    [failed] = await server.account("stranger:guess").database().check()
    assert failed.state == "failed"
    assert "stranger" in failed.detail


async def test_tls_is_used_where_offered_and_never_dropped_where_asked_for(server):
    required = replace(server, url=server.url + ("?sslmode=require" if server.is_postgres else "?ssl-mode=required"))
    if server.kind != "mysql":
        assert (await required.ask("SELECT 1")).code == "ERR_UNAVAILABLE"
        return
    for each in (server, required):
        assert "Value: TLS" in (await each.ask("SHOW STATUS LIKE 'Ssl_version'")).text
    verified = await replace(server, url=server.url + "?ssl-mode=VERIFY_CA").ask("SELECT 1")
    assert "certificate verify failed" in verified.text
