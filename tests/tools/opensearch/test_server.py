"""Against a real OpenSearch. They are in one file so that it is started once."""

import asyncio
import itertools
import json
import ssl
import subprocess
import time
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager

import aiohttp
import pytest
from aiohttp import web

import tools.http
from engine.language import in_language
from engine.scratch import scratch_context
from tests.servers.opensearch import ask, opensearch, store
from tests.support import call_tool, eventually, free_port, need, serving
from tests.tools.logs.samples import T0, TRACEBACK, files, line, read, window, write
from tests.tools.opensearch.shippers import OF_LINES, OF_RECORDS, at, ecs, filebeat, fluent_bit
from tools.connections import Connections
from tools.logs.record import Level
from tools.logs.search import log_tools, search
from tools.opensearch.config import OpenSearchConfig
from tools.opensearch.source import OpenSearch
from tools.registry import VARIABLES, source_config

KEYWORDS = {"dynamic_templates": [{"all": {"match_mapping_type": "string", "mapping": {"type": "keyword"}}}]}
ONLY_TEXT = {"dynamic_templates": [{"all": {"match_mapping_type": "string", "mapping": {"type": "text"}}}]}
AS_ECS = KEYWORDS | {"properties": {"message": {"type": "match_only_text"}, "@timestamp": {"type": "date_nanos"}}}

_NUMBERS = itertools.count()


@pytest.fixture(scope="module")
def url():
    with opensearch() as url:
        yield url


class Site:
    """The indices of one test."""

    def __init__(self, url, stack):
        self.url, self.prefix, self._stack = url, f"shop{next(_NUMBERS)}", stack
        self.indices = []

    def store(self, documents, mappings=None, *, placed=True, **settings):
        self.indices.append(index := f"{self.prefix}-{len(self.indices)}")
        settings |= {} if placed else {"routing.allocation.require._name": "nowhere"}
        body = {"settings": {"number_of_replicas": 0} | settings, "mappings": mappings or {}}
        ask(self.url, "PUT", f"/{index}?wait_for_active_shards={1 if placed else 0}", body)
        if documents:
            store(self.url, index, documents)
        return index

    def source(self, **settings):
        source = OpenSearch("os", OpenSearchConfig(**{"url": self.url, "index": f"{self.prefix}-*"} | settings))
        self._stack.push_async_callback(source.close)
        return source

    async def search(self, query=None, service=None, **settings):
        return await search([self.source(**settings)], window(), scratch_context(), query=query, service=service)


@pytest.fixture
async def site(url):
    async with AsyncExitStack() as stack:
        yield (site := Site(url, stack))
    for index in site.indices:
        ask(url, "DELETE", f"/{index}")


@contextmanager
def cluster_settings(url, settings):
    ask(url, "PUT", "/_cluster/settings", {"transient": settings})
    try:
        yield
    finally:
        ask(url, "PUT", "/_cluster/settings", {"transient": dict.fromkeys(settings)})


def relay_to(url, change):
    """In front of the server. `change(request, reply)` may alter an answer, or give another."""

    async def relay(request):
        body = await request.json() if request.can_read_body else None
        async with aiohttp.request(request.method, url + request.raw_path, json=body) as response:
            reply = await response.json()
        return await change(request, reply) or web.json_response(reply, status=response.status)

    app = web.Application()
    app.router.add_route("*", "/{path:.*}", relay)
    return app


def said(records):
    return sorted((each.service, each.level, each.message) for each in records)


def chatter(shipper, service, count, start=0, end=600):
    seconds = (start + (end - start) * index / count for index in range(count))
    return [shipper(second, service, line(second, f"order {int(second * 7)} accepted")) for second in seconds]


LINES = [
    line(0, "order 1 accepted"),
    json.dumps({"level": "error", "msg": "charge failed", "order": 5, "stack": "Error: declined\n    at pay (a.js:1)"}),
    json.dumps({"level": 40, "msg": "slow", "service": "pay"}),
    'level=warn msg="retrying soon" attempt=2 errors=0',
    '10.0.0.1 - - [04/Mar/2025:10:20:30 +0000] "GET /cart HTTP/1.1" 502 17',
    line(0, "no total", "ERROR"),
    *TRACEBACK,
    line(0, "支付失败：余额不足", "WARNING"),
]


@pytest.mark.parametrize("page_size", [3, 2500])
@pytest.mark.parametrize("shipper", OF_LINES)
async def test_lines_give_the_records_that_they_give_in_a_file(site, tmp_path, shipper, page_size):
    site.store([shipper(index // 4 / 1000, "cart", text, index) for index, text in enumerate(LINES)])
    records, notes = await read(site.source(page_size=page_size))
    expected, _ = await read(files(write(tmp_path / "cart.log", LINES)))
    assert (said(records), notes) == (said(expected), [])
    assert len(records) == 7


@pytest.mark.parametrize("shipper", [filebeat, fluent_bit])
async def test_a_trace_of_one_millisecond_is_put_in_order_across_shards(site, shipper):
    lines = [line(0, "no total", "ERROR"), *filter(None, TRACEBACK)]
    site.store([shipper(1, "cart", text, index) for index, text in enumerate(lines)][::-1], number_of_shards=3)
    [record], _ = await read(site.source(page_size=4))
    assert record.message == "\n".join(["no total", *lines[1:]])


async def test_what_a_shipper_joined_or_took_apart_reads_as_in_a_file(site, tmp_path):
    fields = {
        "level": "error",
        "msg": "charge failed",
        "orderId": 5,
        "trace_id": "ab12",
        "error": {"type": "Declined", "stack_trace": "Error: no\n  at pay"},
    }
    written, joined = json.dumps(fields), "\n".join([line(0, "no total", "ERROR"), *TRACEBACK])
    merged, kept = (fluent_bit(1, "cart", text) | fields for text in (None, written))
    site.store([merged, kept, fluent_bit(9, "cart", joined), fluent_bit(20, "cart", joined) | {"level": "error"}])
    records, _ = await read(site.source())
    expected, _ = await read(files(write(tmp_path / "cart.log", [joined, written, written, joined])))
    assert said(records) == said(expected)
    assert [record.extra for record in records[:2]] == ["trace_id=ab12"] * 2


async def test_a_shippers_own_error_is_not_the_programs(site):
    site.store([filebeat(1, "cart", "listening") | {"error": {"type": "json", "message": "Error decoding JSON"}}])
    assert said((await read(site.source()))[0]) == [("cart", Level.INFO, "listening")]


@pytest.mark.parametrize("mappings", [None, KEYWORDS, ONLY_TEXT])
async def test_every_shape_is_read_and_counted_under_one_pattern(site, mappings):
    stack = "\n".join(TRACEBACK[:4])
    for shipper in OF_RECORDS:
        name = shipper.__name__
        grave = [shipper(300.5, name, "no total", "error", stack), shipper(301.5, name, "cache is cold", "warn")]
        site.store([*(shipper(second, name, "order accepted") for second in range(600)), *grave], mappings)
    for limit in (30_000, 600):
        records, notes = await read(site.source(max_lines=limit))
        assert said(each for each in records if each.level > Level.INFO) == [
            (name, *record)
            for name in sorted(shipper.__name__ for shipper in OF_RECORDS)
            for record in ((Level.WARNING, "cache is cold"), (Level.ERROR, f"no total\n{stack}"))
        ]
        assert (len(records) == 6 * 602) == (limit == 30_000) == (not notes)
    assert "all 5/5/3,010" in notes[0]  # Data Prepper's have another time field, and are counted apart


async def test_a_field_may_have_another_type_in_each_index(site):
    site.store([ecs(second, "cart", "order accepted") for second in range(400)], AS_ECS)
    site.store([*(ecs(second, "pay", "card charged") for second in range(400)), ecs(7, "pay", "gone", "fatal")])
    site.store([{"@timestamp": at(9), "service": "mail", "level": level, "msg": "sent"} for level in (30, 50)])
    site.store([{"@timestamp": at(9), "service": "ads", "level": "WARN", "message": "late", "log": "WARN late"}])
    found = await site.search(max_lines=200)
    assert found.failures == []
    assert "all 2/1/804, pay 1/0/401, mail 1/0/2, ads 0/1/1, cart 0/0/400" in found.notes[0]
    assert {each.service for each in found.templates if each.level > Level.INFO} == {"pay", "mail", "ads"}


async def test_fields_of_ones_own_and_a_filter(site):
    document = {
        "when": at(1),
        "who": {"unit": "cart"},
        "how": "E",
        "what": "no room",
        "why": "Full: sda",
        "env": "prod",
    }
    site.store([document, document | {"env": "prod-eu"}, document | {"env": "test"}])
    fields = {"time": "when", "service": "who.unit.keyword", "level": "how", "message": "what", "stack": "why"}
    records, _ = await read(site.source(fields=fields, where={"env": "prod"}))
    assert said(records) == [("cart", Level.ERROR, "no room env=prod\nFull: sda")]
    assert "searchable field enw, which `where`" in (await site.search(fields=fields, where={"enw": "x"})).failures[0]


async def test_paging_loses_and_doubles_nothing_past_ten_thousand_at_one_time(site):
    site.store([ecs(5, "cart", f"n{index}") for index in range(12_600)], number_of_shards=2)
    site.store([ecs(index // 40 - 1, "cart", f"m{index}") for index in range(480)], AS_ECS)
    for index in site.indices:  # an id is unique only within its index
        ask(site.url, "PUT", f"/{index}/_doc/twin?refresh=true", ecs(5, "cart", index))
    records, notes = await read(site.source(), window(0, 9))
    expected = [*(f"n{index}" for index in range(12_600)), *(f"m{index}" for index in range(40, 440)), *site.indices]
    assert (Counter(record.message for record in records), notes) == (Counter(expected), [])


async def test_pages_shrink_to_fit_an_answer(site, monkeypatch):
    monkeypatch.setattr(tools.http, "MAX_BODY_BYTES", 50_000)
    site.store([ecs(index, "cart", f"{index} {'x' * 2000}") for index in range(100)])
    assert len((await read(site.source()))[0]) == 100


async def test_a_reading_that_is_cancelled_leaves_nothing_open(site):
    site.store([each for name in ("cart", "pay", "mail", "ads") for each in chatter(fluent_bit, name, 500)])
    sampling, held = asyncio.Event(), set()

    async def hold(request, reply):
        if "slices" in reply.get("aggregations", ()):
            sampling.set()
            held.add(task := asyncio.current_task())
            task.add_done_callback(held.discard)
            await asyncio.Future()

    async with serving(relay_to(site.url, hold)) as url:
        reading = asyncio.create_task(read(site.source(url=url, max_lines=400)))
        await sampling.wait()
        reading.cancel()
        await asyncio.wait([reading, *held], timeout=20)
        assert reading.cancelled()
        assert not held
    await eventually(lambda: ask(site.url, "GET", "/_stats/search")["_all"]["total"]["search"]["open_contexts"] == 0)


async def test_no_crowd_hides_the_one_error(site):
    storm = [fluent_bit(index / 10, "ads", line(0, f"cache miss for key {index}", "ERROR")) for index in range(6000)]
    lookalikes = [fluent_bit(index / 5, "cart", f"level=info msg=synced error=nil n={index}") for index in range(3000)]
    trace = [line(0, "no total", "ERROR"), *TRACEBACK]
    rare = [
        *(fluent_bit(123.456, "cart", text, index) for index, text in enumerate(trace)),
        fluent_bit(234.567, "ads", line(0, "disk is read-only", "ERROR")),
        fluent_bit(345.678, "cart", "WARNING:root:pool nearly spent"),
        fluent_bit(456.789, "cart", line(0, "configuration reloaded")),
        fluent_bit(567.891, "mail", line(0, "started")),
    ]
    site.store([*storm, *lookalikes, *chatter(fluent_bit, "cart", 9000), *rare], number_of_shards=2)
    records, notes = await read(site.source(max_lines=1500))
    messages = Counter(record.message for record in records)
    whole = "\n".join(["no total", *filter(None, TRACEBACK)])
    for message in (whole, "disk is read-only", "root:pool nearly spent", "configuration reloaded", "started"):
        assert messages[message] == 1
    assert sum(record.service == "ads" for record in records) == 6001
    accepted = [record.time - T0 for record in records if record.message.endswith("accepted")]
    assert len(accepted) < 500
    assert {int(second // 60) for second in accepted} == set(range(10))
    assert max(accepted) > 599.9  # or it would seem to have fallen silent
    assert "ads 6,001/0/6,001" in notes[0]
    assert "errors or warnings of ads, cart were sampled" in notes[1]


async def test_a_storm_of_traces_that_were_shipped_line_by_line(site):
    frames = [f'  File "/app/{name}.py", line 9, in {name}' for name in ("web", "route", "cart", "price", "stock")]
    causes = ["KeyError: 'tea'"] * 500 + ["shop.Unpriced: no price"] * 300
    causes[250] = "OSError: disk is read-only"
    documents = chatter(fluent_bit, "cart", 2000)
    for index, cause in enumerate(causes):
        trace = [line(0, f"no total for order {index}", "ERROR"), TRACEBACK[0], *frames, cause]
        documents += [fluent_bit(0.15 + index * 0.6, "cart", text, place) for place, text in enumerate(trace)]
    site.store(documents)
    records, _ = await read(site.source(max_lines=2000))
    told = [record.message.split("\n") for record in records if not record.message.endswith("accepted")]
    ended = [lines for lines in told if lines[-1] in causes]  # where one cause gives way to another, none is lent
    assert all(lines[1:] == [TRACEBACK[0], *frames, causes[int(lines[0].split()[-1])]] for lines in ended)
    assert all(lines[0].startswith("no total") for lines in told)
    counts = Counter(lines[-1] for lines in ended)
    assert counts.pop(causes[250]) == 1
    assert counts == pytest.approx({causes[0]: 500, causes[-1]: 300}, rel=0.15)


async def test_many_loud_services_each_show_their_error(site):
    names = [f"shop{index}" for index in range(30)]
    errors = [ecs(77, name, "no room", "error") for name in names]
    site.store([*errors, *(ecs(second * 3, name, "order accepted") for name in names for second in range(200))])
    found = await site.search(max_lines=2000)
    assert {each.service for each in found.templates if each.level == Level.ERROR} == set(names)
    assert "all errors and warnings were read" in found.notes[1]


async def test_sampling_neither_fakes_an_onset_nor_hides_one(site):
    steady = [ecs(index / 3, "ads", f"cache miss for key {index}", "error") for index in range(-10_800, 900)]
    burst = [ecs(200 + index / 1000, "pay", f"card {index} was declined", "error") for index in range(4000)]
    always_rare = [ecs(second + 0.1, "ads", "feed is late", "error") for second in (-1234, 123)]
    site.store([*steady, *burst, *always_rare, ecs(-9, "pay", "started")])
    source = site.source(max_lines=1000)
    found = await search([source], window(0, 300), scratch_context(), baseline=window(-3600, 0))
    miss, declined, late = (next(t for t in found.templates if word in t.example) for word in ("miss", "card", "feed"))
    assert (miss.count, miss.before) == pytest.approx((900, 10_800), rel=0.02)
    assert found.unread == {"ads", "pay"}
    assert (late.count, late.before, late.is_new) == (1, 1, False)
    assert (declined.count, declined.is_new) == (pytest.approx(4000, rel=0.02), True)
    assert (declined.first - T0, declined.last - T0) == pytest.approx((200, 204), abs=0.01)


QUERIES = [
    "keyerror",
    "Key.*tea",
    "unpriced OR declined",
    "timeout (5s)",
    r"ord-\d+7f",
    "ERROR",
    "余额",
    "a/b:c*",
    "pay",
]
QUERIES += ['"}} AND x:*', "colou?r", "(?i)(sku|item) missing", "[", "503", "4bf92f35"]


@pytest.mark.parametrize("mappings", [None, AS_ECS])
async def test_a_query_means_what_it_means_for_files(site, tmp_path, mappings):
    told = [
        *("KeyError: 'tea'", "cart.errors.Unpriced", "Card DECLINED", "timeout (5s)", "took ORD-1237f", "余额不足"),
        *("path a/b:c*", 'got "}} AND x:*', "bad color", "bad colour", "SKU missing", "list [1]"),
    ]
    rows = [{"level": "info", "message": text} for text in told]
    rows += [{"level": "error", "message": "no room"}, {"level": "info", "message": "sent", "service": "pay"}]
    rows += [{"level": "info", "message": "served", "status": 503, "trace_id": "4bf92f3577b34da6"}]
    rows += [{"level": "info", "message": f"order {index} accepted"} for index in range(1000)]
    rows = [{"@timestamp": at(index * 37 % 600), "service": "cart"} | row for index, row in enumerate(rows)]
    site.store(rows, mappings)
    in_a_file = files(write(tmp_path / "cart.log", map(json.dumps, sorted(rows, key=lambda row: row["@timestamp"]))))
    for query in QUERIES:
        expected = (await search([in_a_file], window(), scratch_context(), query=query)).templates
        assert expected, query
        for limit in (30_000, 300):
            assert (await site.search(query, max_lines=limit)).templates == expected, (query, limit)


async def test_a_query_finds_one_of_a_common_kind_beyond_the_limit(site):
    site.store([ecs(index / 5, "cart", f"order A{index}x accepted") for index in range(3000)])
    found = await site.search("a1777X", max_lines=100)
    assert [each.example for each in found.templates] == ["order A1777x accepted"]
    assert found.notes == ["os: of 3,000 lines, only the 1 that hold the query's words were searched"]


async def test_one_service_is_read_whole_beside_a_loud_one(site):
    own = fluent_bit(5, "sidecar", json.dumps({"service": "cart", "msg": "relayed"}))
    site.store([*chatter(fluent_bit, "cart-worker", 500), *chatter(fluent_bit, "cart", 20), own])
    records, notes = await read(site.source(max_lines=100), service="Cart")
    assert ([record.service for record in records], notes) == (["cart"] * 21, [])
    site.store([filebeat(5, "messages", "Mar  4 10:20:35 web-1 sshd[7]: session opened")])
    assert said((await read(site.source(), service="sshd"))[0]) == [("sshd", Level.INFO, "session opened")]
    _, [note] = await read(site.source(), service="kart")
    assert note.startswith("no service is named kart; the nearest are cart")


def assert_not_checked(found, why):
    assert found.result.status == "error"
    assert why in found.failures[0]


async def test_a_missing_index_is_not_checked(site):
    assert_not_checked(await site.search(), f"no index matches {site.prefix}-*")
    index = site.store([ecs(1, "cart", "fine")])
    assert_not_checked(await site.search(index=[index, "gone"]), "no index matches gone")
    assert_not_checked(await site.search(index=[index, "gone-*"]), "no index matches gone-*")
    assert (await site.search(index=[f"{site.prefix}-*", "-gone-*", "-gone"])).failures == []
    assert_not_checked(await site.search(index=[]), "no index matches logs*,filebeat*")


@pytest.mark.parametrize("document", [{"at": at(1)}, {"@timestamp": "last Tuesday"}])
async def test_an_index_with_no_time_is_not_checked(site, document):
    undated = site.store([document | {"message": "ERROR no room"}])
    assert_not_checked(await site.search(), "no time field is mapped as a date")
    site.store([ecs(1, "cart", "fine")])
    site.store([])
    found = await site.search()
    assert [each.example for each in found.templates] == ["fine"]
    assert (
        f"NOT CHECKED: os: only part was searched: no time field is mapped as a date in {undated}" in found.result.text
    )
    assert (await site.search(index=f"{site.prefix}-*,-{undated}")).failures == []


async def test_a_lost_shard_is_not_checked(site):
    site.store([ecs(1, "cart", "fine")])
    site.store([], placed=False)
    assert_not_checked(await site.search("no room"), "1 of 2 shards did not answer")


async def test_a_skipped_cluster_is_not_checked(site):
    index = site.store([ecs(1, "cart", "fine")])
    far = {"cluster.remote.far.seeds": [f"127.0.0.1:{free_port()}"], "cluster.remote.far.skip_unavailable": True}
    with cluster_settings(site.url, far):
        assert_not_checked(await site.search("no room", index=[index, "far:logs"]), "1 of 2 clusters did not answer")


async def test_a_server_out_of_memory_is_not_checked(site):
    site.store(chatter(ecs, "cart", 200))
    with cluster_settings(site.url, {"network.breaker.inflight_requests.limit": "300b"}):
        assert_not_checked(await site.search(), "too busy to search (HTTP 429)")


@pytest.mark.parametrize(
    ("part", "why"),
    [
        ({"timed_out": True}, "ran out of time on the server"),
        ({"terminated_early": True}, "ended the search early"),
        ({"_shards": {"total": 5, "successful": 4, "skipped": 2, "failed": 0}}, "1 of 5 shards"),
        ({"_clusters": {"total": 2, "successful": 1, "skipped": 0, "partial": 1, "failed": 0}}, "1 of 2 clusters"),
    ],
)
async def test_one_partial_page_is_not_checked(site, part, why):
    site.store([ecs(second, "cart", f"n{second}") for second in range(9)])

    async def spoil(request, reply):
        if '"n4"' in json.dumps(reply):
            reply.update(part)

    async with serving(relay_to(site.url, spoil)) as url:
        assert_not_checked(await site.search("no room", url=url, page_size=3), why)


@pytest.mark.parametrize(
    ("settings", "header"),
    [
        ({"username": "bot", "password": "p@ss:wörd"}, "Basic Ym90OnBAc3M6d8O2cmQ="),
        ({"api_key": "aWQ6a2V5"}, "ApiKey aWQ6a2V5"),
        ({"api_key": "id:key"}, "ApiKey aWQ6a2V5"),
        ({"api_key": " ApiKey aWQ6a2V5\n"}, "ApiKey aWQ6a2V5"),
    ],
)
async def test_credentials(site, settings, header):
    site.store([ecs(1, "cart", "fine")])

    async def guard(request, reply):
        refusal = {"error": {"root_cause": [{"type": "security_exception", "reason": "missing credentials"}]}}
        return None if request.headers.get("Authorization") == header else web.json_response(refusal, status=401)

    async with serving(relay_to(site.url, guard)) as url:
        assert len((await read(site.source(url=url, **settings)))[0]) == 1
        [check] = await site.source(url=url).check()
    assert (check.state, check.detail) == ("failed", "HTTP 401: missing credentials")
    assert "`api_key`" in check.remedy


@asynccontextmanager
async def serving_tls(app, folder):
    certificate, key = folder / "ca.pem", folder / "key.pem"
    command = [need("openssl", install="apt-get install openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes"]
    command += ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    await asyncio.to_thread(subprocess.run, command, check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, key)
    await (runner := web.AppRunner(app)).setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=context).start()
        yield f"https://127.0.0.1:{runner.addresses[0][1]}", certificate
    finally:
        await runner.cleanup()


async def test_a_private_authority(site, tmp_path):
    site.store([ecs(1, "cart", "fine")])
    async with serving_tls(relay_to(site.url, lambda *_: asyncio.sleep(0)), tmp_path) as (url, authority):
        assert len((await read(site.source(url=url, ca_file=authority)))[0]) == 1
        assert_not_checked(await site.search(url=url), "its certificate is not trusted")


async def test_the_check_says_what_it_understood(site):
    async def check(**settings):
        [found] = await site.source(**settings).check()
        return found

    assert ((await check()).state, (await check()).remedy) == ("failed", "Set `index` to those that hold your logs.")
    site.store([ecs(0, "cart", "old")])
    assert (await check()).detail == f"{site.prefix}-* has no line of the last hour"
    now = time.time() - T0 - 60
    site.store([fluent_bit(now, "cart", line(0, "fine")), fluent_bit(now, "pay", "fine")])
    found = await check()
    assert (found.state, found.detail.partition(";")[0]) == ("ok", "2 lines in the last hour, of cart, pay")
    assert "50% state a level" in found.detail
    assert "最近一小时有 2 行日志" in in_language(found.detail, "zh")
    assert "searchable field unti" in (await check(fields={"service": "unti"})).detail
    site.store([{"@timestamp": at(now), "unit": "mail", "words": "sent"}] * 5)
    assert "no known field for the message" in (await check()).detail
    assert "no known field for the service" in (await check(fields={"message": "words"})).detail
    assert (await check(fields={"message": "words", "service": "unit"})).state == "ok"


async def test_the_variable_alone_finds_a_data_stream(site):
    ask(
        site.url,
        "PUT",
        "/_index_template/shop",
        {"index_patterns": ["logs-shop-*"], "data_stream": {}, "priority": 500},
    )
    store(site.url, "logs-shop-prod", [ecs(1, "cart", "no room", "error")])
    connections = Connections()
    connections.open({"os": source_config({"type": "opensearch"} | VARIABLES["opensearch"].settings(site.url))})
    try:
        evidence = await call_tool(log_tools(connections.logs), "search_logs", start=at(0), end=at(60))
    finally:
        await connections.close()
        ask(site.url, "DELETE", "/_data_stream/logs-shop-prod")
    assert "ERROR cart ×1 10:20:31: no room" in evidence.text
