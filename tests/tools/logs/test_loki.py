import subprocess
import time
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
from aiohttp import web

from engine.patterns import matcher, regex_or_text
from engine.result import ToolError
from engine.scratch import scratch_context
from tests.fakes.loki import FakeLoki
from tests.support import need, serving
from tests.tools.logs.samples import T0, TRACEBACK, read, window
from tools.logs.config import LokiConfig
from tools.logs.logql import narrowed
from tools.logs.loki import Loki
from tools.logs.record import Level
from tools.logs.search import search


@pytest.fixture
def server():
    return FakeLoki()


@pytest.fixture
async def connect(server):
    async with serving(server.app) as url, AsyncExitStack() as stack:

        def connect(**settings):
            source = Loki("loki", LokiConfig(**{"url": url} | settings))
            stack.push_async_callback(source.close)
            return source

        yield connect


@pytest.mark.parametrize("page_size", [4, 7, 60, 5000])
async def test_paging_loses_and_doubles_nothing(server, connect, page_size):
    for index in range(-3, 63):
        server.push(T0 + index // 3, f"INFO n{index}", service_name=f"s{index % 2}")
    records, notes = await read(connect(page_size=page_size), window(0, 19))
    assert sorted(record.message for record in records) == sorted(f"n{index}" for index in range(60))
    assert notes == []


async def test_more_than_a_page_at_one_time_is_owned_up_to(server, connect):
    server.push(T0, "older", service_name="cart")
    for index in range(9):
        server.push(T0 + 5, f"n{index}", service_name="cart")
    records, [note] = await read(connect(page_size=4))
    assert (records[0].message, len(records)) == ("older", 5)
    assert "share the time 2025-03-04T10:20:35Z" in note


async def test_a_trace_is_joined_across_pages_and_streams(server, connect):
    for index, text in enumerate(["ERROR no total", *TRACEBACK]):
        server.push(T0 + index / 1000, text, service_name="cart", detected_level="unknown" if index else "error")
        server.push(T0 + index / 1000, "INFO tick", service_name="pay")
    [record] = [record for record in (await read(connect(page_size=5)))[0] if record.service == "cart"]
    assert (record.level, record.message) == (Level.ERROR, "\n".join(["no total", *filter(None, TRACEBACK)]))


async def test_past_the_line_limit_errors_and_queries_are_still_found(server, connect):
    server.push(T0 + 1, "ERROR no disk", service_name="cart")
    for at in range(2, 200):
        server.push(T0 + at, f'INFO order "{at}" (paid)', service_name="cart")
    source = connect(page_size=10, max_lines=30)

    records, [note] = await read(source)
    assert records[0].message == "no disk"
    assert len(records) < 50
    assert "only what speaks of a failure was read" in note

    for query in ('ORDER "7" (paid)', 'order "7" (', r"order\s.7\b"):
        found = await search([source], window(), scratch_context(), query=query)
        assert [template.example for template in found.templates] == ['order "7" (paid)']


LINES = ["ERROR db timeout", "error.*timeout", "Error: refused", "timeout (5s)", "连接失败 Échec", "fine"]
PATTERNS = ["error.*timeout", "error.*timeout|error.*refused", "timeout (5s)", "^fine$", "DB TIMEOUT", "échec"]


@pytest.mark.parametrize("pattern", PATTERNS)
async def test_a_query_finds_what_it_would_in_a_file(server, connect, pattern):
    for at, text in enumerate(LINES):
        server.push(T0 + at * 9, text, service_name="cart")
    batches = [batch async for batch in connect().read_matching(pattern, window())]
    assert sum(len(batch.records) for batch in batches) == sum(bool(matcher(pattern)(text)) for text in LINES) > 0


@pytest.mark.parametrize("pattern", PATTERNS)
def test_lokis_own_engine_agrees(pattern):
    installed = Path.home() / ".cache/pulseagent/servers/loki/bin/logcli"
    install = f"micromamba create -p {installed.parents[1]} -c conda-forge loki-logcli"
    logcli = need(str(installed), "logcli", install=install)

    def found(query, lines):
        command = [logcli, "--stdin", "query", "--quiet", "--output=raw", query]
        ran = subprocess.run(command, input="\n".join(lines) + "\n", capture_output=True, encoding="utf-8", check=True)
        return sorted(ran.stdout.splitlines())

    expected = sorted(filter(matcher(pattern), LINES))
    assert found(narrowed("", regex_or_text(pattern))[0], LINES) == expected
    # Each line moves into a label, and leaves one behind that does not match.
    as_metadata = '| label_format exception_message="{{__line__}}" | line_format "-"'
    in_metadata = narrowed(as_metadata, regex_or_text(pattern))[1]
    assert found(in_metadata + ' | line_format "{{.exception_message}}"', LINES) == expected


def push_otel(server, at, body, **metadata):
    server.push(T0 + at, body, service_name="cart", metadata={"observed_timestamp": str(at)} | metadata)


@pytest.mark.parametrize(
    ("body", "metadata", "level"),
    [
        ("no price", {"severity_text": "Error", "detected_level": "unknown"}, Level.ERROR),
        ("no price", {"severity_number": "18"}, Level.ERROR),
        ("no price", {"detected_level": "error"}, Level.ERROR),
        ('{"msg": "no price"}', {"severity_text": "WARN"}, Level.WARNING),
        ("retry failed", {"severity_text": "INFO"}, Level.INFO),
        ("no price", {"exception_type": "KeyError"}, Level.ERROR),
        ("synced, errors=0", {"detected_level": "error"}, Level.INFO),
        ("failed to get user info", {"detected_level": "info"}, Level.ERROR),
    ],
)
async def test_a_level_in_structured_metadata_counts_unless_loki_guessed_it(server, connect, body, metadata, level):
    push_otel(server, 1, body, **metadata)
    [record], _ = await read(connect())
    assert record.level == level


async def test_opentelemetry_records_keep_their_exception_and_are_found_by_it(server, connect):
    stack = "java.sql.SQLException: pool is dry\n\tat shop.Cart.total(Cart.java:9)"
    failure = {"exception_type": "java.sql.SQLException", "exception_message": "pool is dry"}
    for at in range(30):
        push_otel(server, at / 100, "TotalError: cart", severity_text="ERROR", exception_stacktrace=stack, **failure)
    push_otel(server, 2, "the pool is dry again", severity_text="INFO", trace_id="0af765", exception_message="dry")
    for at in range(3, 99):
        push_otel(server, at, "served", severity_text="INFO")

    async def found(query, **settings):
        result = await search([connect(**settings)], window(), scratch_context(), query=query)
        return [(template.level, template.count, template.example) for template in result.templates]

    errors = (Level.ERROR, 30, "TotalError: cart | java.sql.SQLException: pool is dry")
    assert await found("Cart.java") == await found("error") == [errors]
    assert await found("dry") == [errors, (Level.INFO, 1, "the pool is dry again")]
    assert [count for _, count, _ in await found("0af765")] == [1]


async def test_past_the_line_limit_errors_are_found_by_their_metadata(server, connect):
    for at in range(60):
        push_otel(server, at, "priced", severity_text="INFO" if at else "ERROR")
    records, _ = await read(connect(page_size=10, max_lines=20))
    assert (records[0].level, len(records) < 40) == (Level.ERROR, True)


async def test_doctor_tells_how_many_lines_state_a_level(server, connect):
    for at, text in enumerate(["INFO one", "!! two", "three", "four"]):
        server.push(time.time() - 60 + at, text, service_name="cart")
    [check] = await connect(formats=[{"pattern": "(?P<level>!!) ", "levels": {"!!": "error"}}]).check()
    assert check.detail == "logs of cart; of 4 recent lines, 100% have a time and 50% state a level"


async def test_tenants(server, connect):
    server.tenants = True
    for tenant in "abc":
        server.push(T0, f"of {tenant}", tenant=tenant, service_name="cart")
    assert {record.message for record in (await read(connect(tenant="a|c")))[0]} == {"of a", "of c"}
    with pytest.raises(ToolError, match="loki: HTTP 401: no org id"):
        await read(connect())
    [check] = await connect().check()
    assert (check.state, check.remedy) == ("failed", "Set `tenant`, or the credentials.")


async def test_labels_choose_the_streams_and_name_the_service(server, connect):
    for pod, namespace in (("cart-5f6585d649-fnmft", "shop"), ("cart-5f6585d649-zzzzz", "test"), ("pay-0", "shop")):
        server.push(T0, f"in {namespace}", pod=pod, namespace=namespace, level="warn")
    source = connect(service_label="pod", labels={"namespace": "shop"})

    [record], _ = await read(source, service="Cart")
    assert (record.service, record.level, record.message) == ("cart", Level.WARNING, "in shop")

    records, [note] = await read(source, service='x"} or {pod=~".+')
    assert not records
    assert note.startswith("no service is named")


async def test_a_wrong_service_label_never_reads_as_no_errors(server, connect):
    server.push(T0, "ERROR no disk", app="cart")
    assert await read(connect()) == ([], ["no stream in that time has the label service_name; check `service_label`"])
    assert [check.state for check in await connect().check()] == ["warning"]


async def test_lokis_refusal_is_passed_on(connect):
    with pytest.raises(ToolError, match="time range exceeds the limit"):
        await read(connect(), window(-800 * 3600, 0))


async def test_another_server_is_told_from_loki(connect):
    async def answer(request):
        return web.json_response({"data": {"result": [{"metric": {}}]}})

    app = web.Application()
    app.router.add_get("/{path:.*}", answer)
    async with serving(app) as url:
        with pytest.raises(ToolError, match="not Loki's"):
            await read(connect(url=url))


async def test_the_push_url_of_a_shipper_serves_as_the_address(server, connect):
    server.push(T0, "INFO one", service_name="cart")
    records, _ = await read(connect(url=connect().config.url + "/loki/api/v1/push"))
    assert [record.message for record in records] == ["one"]
