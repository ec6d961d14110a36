from datetime import UTC, datetime, timedelta

import pytest

from engine.result import ToolError
from engine.scratch import scratch_context
from tests.fakes.cls import REGION, TOPIC, TOPIC_ID, fake_cls
from tests.support import call_tool
from tests.tools.mcp.hubs import hub_of
from tools.logs.record import Level
from tools.logs.search import log_tools
from tools.mcp.cls import ClsLogs
from tools.mcp.config import ClsConfig
from tools.window import Window

START = datetime.now(UTC).replace(microsecond=0) - timedelta(minutes=20)
WINDOW = Window(START, START + timedelta(seconds=1000))


@pytest.fixture
async def cls():
    async with fake_cls() as cls:
        yield cls


@pytest.fixture
async def hub(cls):
    async with hub_of(cls={"baseUrl": cls.url, "allow": ["SearchLog"]}) as hub:
        yield hub


def source(hub, **settings):
    return ClsLogs("tencent", ClsConfig(**{"region": REGION, "topics": TOPIC} | settings), hub)


def at(seconds):
    return START + timedelta(seconds=seconds)


def fill(cls, count):
    for number in range(count):
        cls.log(at(1000 * number / count), {"service": "cart", "level": "info", "msg": f"request {number} served"})


async def read(logs, service=None):
    batches = [batch async for batch in logs.read(WINDOW, scratch_context(), service=service)]
    return [record for b in batches for record in b.records], " ".join(note for b in batches for note in b.notes)


async def test_whole_lines_and_split_fields_both_become_records(cls, hub):
    pod = {"__TAG__": {"pod_name": "pay-5f6585d649-fnmft"}}
    cls.log(at(-1), {"__CONTENT__": "too early"})
    cls.log(at(0), {"service": "cart", "level": "warn", "msg": "库存不足"})
    cls.log(at(5), pod | {"__CONTENT__": "2026-01-31 11:00:05 ERROR charge failed"})
    cls.log(at(5), pod | {"__CONTENT__": "\tat Ledger.post(Ledger.java:7)"})
    cls.log(at(1000), {"__CONTENT__": "the last"})
    records, notes = await read(source(hub))
    assert sorted((r.time - START.timestamp(), r.service, r.level, r.message) for r in records) == [
        (0, "cart", Level.WARNING, "库存不足"),
        (5, "pay", Level.ERROR, "charge failed\n\tat Ledger.post(Ledger.java:7)"),
        (1000, TOPIC, Level.INFO, "the last"),
    ]
    assert (notes, len(cls.searches)) == ("", 1)
    assert [record.service for record in (await read(source(hub), "PAY"))[0]] == ["pay"]


async def test_cls_filters_by_service_and_a_name_stays_text(cls, hub):
    for name, env in (("cart", "prod"), ("cart", "test"), ("pay", "prod")):
        cls.log(at(1), {"__TAG__": {"container_name": name}, "env": env, "msg": "hello"})
    logs = source(hub, topics=TOPIC_ID, service_field="__TAG__.container_name", query="env:prod")
    assert [record.message for record in (await read(logs, "cart"))[0]] == ["hello env=prod"]
    assert (await read(logs, 'x" OR env:"test'))[0] == []
    assert cls.searches[-1]["Query"] == r'(env:prod) AND (__TAG__.container_name:"x\" OR env:\"test")'


async def test_paging_reads_each_record_once_even_in_a_burst(cls, hub):
    fill(cls, 1500)
    for number in range(2200):
        cls.log(at(500), {"msg": f"burst {number}"})
    records, notes = await read(source(hub))
    assert (len(records), len({record.message for record in records}), notes) == (3700, 3700, "")


async def test_a_busy_topic_is_sampled_throughout_and_searched_for_what_matters(cls, hub):
    fill(cls, 9000)
    cls.log(at(1), {"service": "cart", "level": "error", "msg": "pool exhausted"})
    cls.log(at(2), {"service": "cart", "level": "info", "msg": "order 77 refunded"})
    logs = source(hub, max_records=3000)
    records, notes = await read(logs)
    assert "only a sample" in notes
    assert {(record.time - START.timestamp()) // 334 for record in records} == {0, 1, 2}
    assert [record.message for record in records if record.level == Level.ERROR] == ["pool exhausted"]
    found = await call_tool(log_tools([logs]), "search_logs", query="refunded", start=START.isoformat())
    assert "order 77 refunded" in found.text

    cls.has_full_text_index = False
    records, notes = await read(logs)
    assert (len(records) > 2900, "full-text index is not enabled" in notes) == (True, True)


async def test_answers_that_max_length_cuts_lose_nothing(cls, hub):
    fill(cls, 300)
    cls.max_length = 3000
    records, notes = await read(source(hub))
    assert (len({record.message for record in records}), len(records), notes) == (300, 300, "")
    assert (await source(hub).check())[0].detail == "the server cuts its answers"
    cls.max_length = 100
    with pytest.raises(ToolError, match="remove MAX_LENGTH"):
        await read(source(hub))


@pytest.mark.parametrize(
    ("settings", "detail"),
    [
        ({}, "shop has recent logs"),
        ({"query": "service:nobody"}, "shop has no logs in the last hour"),
        ({"service_field": "svc"}, "shop has no field svc"),
        ({"topics": "shoq"}, "ap-guangzhou has no topic shoq"),
        ({"region": "ap-nowhere"}, "Error: [InvalidParameterValue] the region is wrong"),
        ({"server": "tencent"}, "mcpServers has no server 'tencent', or it is disabled"),
        ({"query": "* | SELECT count(*)"}, "query may not hold SQL"),
    ],
)
async def test_doctor_says_what_is_wrong(cls, hub, settings, detail):
    fill(cls, 3)
    [check] = await source(hub, **settings).check()
    assert detail in check.detail
    assert (check.state == "ok") == (not settings)


async def test_the_model_may_use_only_what_is_allowed_by_name(cls, hub):
    fill(cls, 3)
    assert {tool.name: tool.changes for tool in hub.tools()} == {
        "cls__SearchLog": False,
        "cls__DescribeIndex": True,
        "cls__GetTopicInfoByName": True,
    }
    span = {"From": round(START.timestamp() * 1000), "To": round(at(1).timestamp() * 1000)}
    found = await call_tool(hub.tools(), "cls__SearchLog", Region=REGION, TopicId=TOPIC_ID, Query="*", **span)
    assert "request 0 served" in found.text
