from contextlib import AsyncExitStack

import pytest
from aiohttp import web

from engine.result import ToolError
from engine.scratch import scratch_context
from tests.fakes.loki import FakeLoki
from tests.support import serving
from tests.tools.logs.samples import T0, TRACEBACK, read, window
from tools.logs.config import LokiConfig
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
