"""Finding and counting incidents, on SQLite and on a real PostgreSQL."""

import json
import uuid
from datetime import datetime
from urllib.parse import urlencode

import asyncpg
import pytest
from alembic import command, config
from sqlalchemy import text

from bot.store.database import Database
from bot.store.migrate import MIGRATIONS
from tests.bot.web.harness import restart_by, running_site
from tests.servers.postgres import postgres

MARCH_4 = datetime.fromisoformat("2026-03-04T05:00:00Z").timestamp()
DAY = 86_400


@pytest.fixture(scope="module")
def postgres_server():
    with postgres() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgresql"])
async def store(request, tmp_path):
    if request.param == "sqlite":
        return {"PULSE_STORE_URL": f"sqlite:///{tmp_path}/store.db"}
    server, name = request.getfixturevalue("postgres_server"), f"store_{uuid.uuid4().hex}"
    connection = await asyncpg.connect(f"{server}/postgres")
    await connection.execute(f"CREATE DATABASE {name}")
    await connection.close()
    return {"PULSE_STORE_URL": f"{server}/{name}"}


async def titles(site, **query):
    return [each["title"] for each in await site.get(f"/api/incidents?{urlencode(query)}")]


async def test_words_and_filters_reach_past_the_first_page(store):
    async with running_site(work=False, **store) as site:
        await site.seed("DiskFull", "orders", at=MARCH_4, annotations={"summary": "磁盘已用 95%"}, owner="Émile")
        await site.seed("Slow_Query", "orders-db", at=MARCH_4 + DAY, annotations={"summary": r'At "C:\data" (a+b)'})
        await site.seed("SlowXQuery", "billing", at=MARCH_4 + 2 * DAY, annotations={"summary": "进程 950"}, over=False)
        await site.seed("支付超时", "支付", at=MARCH_4 + 3 * DAY, kind="split")
        for _ in range(55):
            await site.seed()
        assert set(await titles(site)) == {"Filler"}

        expected = {
            (("q", "diskFULL"),): ["DiskFull"],
            (("q", "磁盘"),): ["DiskFull"],
            (("q", "超时"),): ["支付超时"],
            (("q", "émile"),): ["DiskFull"],
            (("q", "95%"),): ["DiskFull"],
            (("q", "%"),): ["DiskFull"],
            (("q", "w_q"),): ["Slow_Query"],
            (("q", r'"C:\data" (a+b)'),): ["Slow_Query"],
            (("q", "db"),): ["Slow_Query"],  # and not 进, which JSON writes as \u8fdb
            (("q", "summary"),): [],  # the name of an annotation
            (("q", "slow billing"),): ["SlowXQuery"],
            (("q", "#2"),): ["Slow_Query"],
            (("q", "a\0b"),): [],
            (("service", "orders"),): ["DiskFull"],
            (("service", "支付"),): ["支付超时"],
            (("service", "%"),): [],
            (("fault", "%"),): [],
            (("kind", "split"),): ["支付超时"],
            (("state", "firing"),): ["SlowXQuery"],
            (("state", "resolved"), ("q", "slow")): ["Slow_Query"],
            (("since", "2026-03-05"), ("until", "2026-03-06")): ["SlowXQuery", "Slow_Query"],
            (("until", "2026-03-05T13:00:00+08:00"),): ["DiskFull"],
            (("q", "slow"), ("limit", "1"), ("before", "3"), ("service", "")): ["Slow_Query"],
        }
        assert {query: await titles(site, **dict(query)) for query in expected} == expected
        (row,) = await site.get("/api/incidents?service=orders")
        assert (row["services"], row["owner"], row["started_at"]) == (["orders"], "Émile", "2026-03-04T05:00:00Z")
        assert set((await site.get("/ui/filters"))["services"]) == {"billing", "filler", "orders", "orders-db", "支付"}


async def test_a_cause_is_found_until_it_is_called_wrong_and_old_open_ones_count(store):
    async with running_site(restart_by("web"), logs=True, **store) as site:
        incident = await site.outage()
        await site.seed("Taken", over=False, severity="critical", owner="Ada")
        await site.seed("Untaken", over=False, severity="critical")
        for number in range(60):
            await site.seed(over=number > 8)
        standing = await site.get("/ui/open")
        assert (standing["firing"], standing["open"]) == (12, 12)
        assert [each["title"] for each in standing["incidents"][:4]] == ["HighErrorRate", "Untaken", "Taken", "Filler"]
        assert "and 4 more that are open" in await site.bot.command("incidents")

        kind = incident.report.kind
        assert (await site.get("/ui/filters"))["faults"] == [kind]
        by_cause = {"service": "payments"}, {"fault": kind}, {"fault": kind.split(".")[0]}, {"q": "pool exhausted"}
        for query in (*by_cause, {"state": "waiting"}):
            assert await titles(site, **query) == ["HighErrorRate"], query

        await site.press(incident, "report:1", "wrong", answer="缓存坏了")
        for query in by_cause:
            assert await titles(site, **query) == [], query
        (row,) = await site.get("/api/incidents?q=缓存&service=storefront")
        assert (row["summary"], row["blames"], row["fault"]) == (None, None, None)
        assert (row["feedback"], row["disputed"], row["correction"]) == ("wrong", True, "缓存坏了")
        assert (await site.get("/api/incidents/1"))["report"]["service"] == "payments"
        overview = (await site.get("/ui/status"))["incidents"]
        assert "payments" not in overview
        assert "its report was called wrong" in overview
        assert "agreed with 0 of the 1" in overview


async def test_an_upgrade_makes_old_reports_searchable_unless_they_were_called_wrong(store):
    suspect = {"service": "db", "score": 1, "evidence": [], "fault": {"kind": "database.lock", "summary": "锁"}}
    report = {"summary": "表被锁住\0", "cause": "", "confidence": "high", "written_by": "evidence", "service": "db"}
    report |= {"suspects": [suspect], "claims": [], "next_steps": []}
    session = (
        "INSERT INTO sessions (id, surface, title, language, evidence_count, created_at, updated_at)"
        " VALUES (:name, 'incident', '', 'en', 0, 1, 1)"
    )
    incident = (
        "INSERT INTO incidents (session_id, kind, title, severity, route, labels, generator_url, started_at, opened_at,"
        " active_at, round, unseen, report, feedback, fixed, tokens)"
        " VALUES (:name, 'alert', :name, '', '', '{}', '', 1, 1, 1, 1, '{}', :report, :name, FALSE, 0)"
    )

    def as_released(connection):
        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(settings, "0001")
        for statement in (session, incident):
            connection.execute(text(statement), [{"name": v, "report": json.dumps(report)} for v in ("right", "wrong")])

    database = Database(store["PULSE_STORE_URL"])
    async with database.transaction() as connection:
        await connection.run_sync(as_released)
    await database.close()
    async with running_site(work=False, **store) as site:
        assert await titles(site) == ["wrong", "right"]
        for query in ({"q": "锁住"}, {"service": "db"}, {"fault": "database"}):
            assert await titles(site, **query) == ["right"]


async def test_a_bad_filter_is_named():
    async with running_site(work=False) as site:
        for query, why in {
            "state=sleeping": "state: must be one of open, over, firing",
            "kind=big": "kind: must be one of alert, asked, split, flood",
            "since=yesterday": "since: must be a date or an RFC 3339 time",
            "until=2026-02-30": "until: must be a date",
            "q=a+b+c+d+e+f+g+h+i": "q: must be at most 8 words",
            f"service={'a' * 501}": "service: must be at most 500 characters",
        }.items():
            status, body = await site.call("GET", f"/api/incidents?{query}")
            assert (status, body["error"][: len(why)]) == (400, why)
