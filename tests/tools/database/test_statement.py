"""The statement check and the settings, with no server."""

import asyncio
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from engine.result import ToolError
from engine.scratch import scratch_context
from tests.support import ROOT, call_tool, free_port
from tools.database.config import DatabaseConfig
from tools.database.statement import check
from tools.database.tools import database_tools, open_database

dialects = st.sampled_from(["mysql", "postgres"])
gaps = st.sampled_from([" ", "\n", "\t", "\r\n", "/**/", " /* ; ' */ ", " -- it's\n"])
alarming = st.lists(st.sampled_from([*"'\"`;\\\n#$%订", "--", "/*!", "*/", "DROP TABLE t", "sleep(1)", " INTO "]))


@given(dialects, alarming)
def test_no_string_makes_a_read_look_like_harm(dialect, pieces):
    text = "".join(pieces).replace("'", "''")
    sql = "SELECT * FROM t WHERE a = '{}'".format(text.replace("\\", "\\\\") if dialect == "mysql" else text)
    assert check(f"{sql};", dialect).sql == sql


@given(
    dialects,
    st.sampled_from(
        [
            "DELETE FROM t",
            "SELECT 1 ; DROP TABLE t",
            "SELECT a FROM t FOR UPDATE",
            "( SELECT a FROM t FOR SHARE )",
            "SELECT a INTO b FROM t",
            "WITH a AS ( SELECT 1 ) UPDATE t SET a = 1",
            "EXPLAIN ANALYZE INSERT t VALUES ( 1 )",
        ]
    ),
    st.data(),
)
def test_no_spacing_or_case_makes_harm_look_like_a_read(dialect, sql, data):
    cases = st.sampled_from([str.lower, str.upper, str.title])
    disguised = "".join(data.draw(gaps) + data.draw(cases)(word) for word in sql.split())
    with pytest.raises(ToolError, match="Not run"):
        check(disguised, dialect)


@given(dialects, st.text(st.characters(exclude_characters="\u00a0\u3000\ufeff；")) | alarming.map("".join))
def test_any_text_is_either_refused_or_sent_unchanged(dialect, text):
    try:
        sent = check(f"SELECT {text}", dialect).sql
    except ToolError:
        return
    assert f"SELECT {text}".startswith(sent)


@pytest.mark.parametrize(
    ("sql", "says"),
    [
        (" -- nothing\n;", "empty"),
        ("SELECT 'oops", "never closed: 'oops"),
        ("SELECT 1 /* oops", "never closed: /\\* oops"),
        ("SELECT 1\0", "U\\+0000"),
        ("SELECT " + "1," * 10_000, "longer than 20000"),
        ("USE shop; SELECT 1", "write schema.table"),
    ],
    ids=lambda value: value[:20],
)
@pytest.mark.parametrize("dialect", ["mysql", "postgres"])
def test_bad_input_is_told_why(dialect, sql, says):
    with pytest.raises(ToolError, match=says):
        check(sql, dialect)


def test_pasted_sql_is_tidied_outside_its_quotes_only():
    assert check("\ufeffSELECT\u00a0'a\u00a0；'；", "mysql").sql == " SELECT 'a\u00a0；'"


def test_a_table_named_user_holds_hashes_only_in_the_mysql_schema():
    sql = "SELECT length(password) FROM user"
    assert check(sql, "mysql", "shop").sql == sql
    with pytest.raises(ToolError, match="password hashes"):
        check(sql, "mysql", "mysql")


@pytest.mark.parametrize(
    ("kind", "typed", "meant"),
    [
        ("mariadb", " mariadb://app@db/shop\n", "mysql://app@db/shop"),
        ("mysql", "mysql+pymysql://app:a@b#/c@db/s?charset=utf8", "mysql://app:a%40b%23%2Fc@db/s?charset=utf8"),
        ("mysql", "mysql://app:a%40b@[::1]:3307", "mysql://app:a%40b@[::1]:3307"),
        ("postgres", "postgres://app@a:1,b:2/shop?sslmode=require", "postgresql://app@a:1,b:2/shop?sslmode=require"),
        ("postgresql", "jdbc:postgresql://db/shop", "postgresql://db/shop"),
    ],
)
def test_urls_are_taken_as_applications_have_them(kind, typed, meant):
    assert DatabaseConfig(type=kind, url=typed).url == meant


@pytest.mark.parametrize(
    ("url", "says"),
    [
        ("app:hunter2@tcp(db:3306)/shop", "starts with mysql://"),
        ("postgres://app:hunter2@db", "the type is mysql"),
        ("mysql://app:hunter2@db:port", "not a number"),
        ("mysql://app:hunter2@db?useSSL=true", "unknown option useSSL"),
        ("mysql://app:hunter2@db?ssl-mode=yes", "one of DISABLED"),
    ],
)
def test_a_bad_url_is_explained_and_not_repeated(url, says):
    with pytest.raises(ValidationError, match=says) as caught:
        DatabaseConfig(type="mysql", url=url)
    assert "hunter2" not in str(caught.value)


def database_at(port, kind, name="orders", **settings):
    return open_database(name, DatabaseConfig(type=kind, url=f"{kind}://app@127.0.0.1:{port}/shop", **settings))


@pytest.mark.parametrize("kind", ["mysql", "postgres"])
async def test_a_server_that_is_down(kind):
    answer = await call_tool(database_tools([database_at(free_port(), kind)]), "query_database", sql="SELECT 1")
    assert answer.code == "ERR_UNAVAILABLE"
    assert answer.text.startswith("orders: connection refused")


@pytest.mark.parametrize("kind", ["mysql", "postgres"])
async def test_a_server_that_says_nothing(kind):
    held = []
    async with await asyncio.start_server(lambda _, writer: held.append(writer), "127.0.0.1", 0) as silent:
        [failed] = await database_at(silent.sockets[0].getsockname()[1], kind, timeout=0.1).check()
        held[0].close()
    assert (failed.state, failed.detail) == ("failed", "no answer within 0.1 s")


async def test_a_source_is_kept_to_its_channels():
    port = free_port()
    tools = database_tools([database_at(port, "mysql", channels="#db"), database_at(port, "postgres", "wiki")])
    assert tools[0].description.endswith("orders is mysql, wiki is postgres.")
    for channel, code in [("#general", "ERR_FORBIDDEN"), ("#db", "ERR_UNAVAILABLE")]:
        context = scratch_context(channel=frozenset({channel}))
        assert (await call_tool(tools, "query_database", context, source="orders", sql="SELECT 1")).code == code


def test_no_driver_is_imported_before_it_is_used():
    script = "import sys, tools.database.tools, tools.kubernetes.tools"
    script += "; print({'asyncmy', 'asyncpg', 'kr8s'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "set()\n"
