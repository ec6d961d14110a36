"""The tool, the check and the map, from each kind of server; and servers that fail."""

import re
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from aiohttp import web
from opentelemetry.sdk.trace import Event

from engine.scratch import scratch_context
from tests.fakes.jaeger_v3 import CAMEL, SNAKE, FakeJaegerV3
from tests.fakes.tempo import FakeTempo
from tests.fakes.wire import wire_to
from tests.servers.jaeger import jaeger
from tests.support import call_tool, free_port, serving
from tests.tools.traces.shop import ALERTED, FAULT, Recorder, Send, Serve, Visit, opened
from tools.diagnosis.types import Symptom
from tools.traces import sampling, survey
from tools.window import stamp

TROUBLE = {"start": stamp(ALERTED + timedelta(seconds=FAULT - 1)), "end": stamp(ALERTED)}
SOON_AFTER = ALERTED + timedelta(minutes=5)  # however long the tests before these have taken
SYMPTOM = Symptom(ALERTED, {"alertname": "HighLatency", "service": "shop"})


def slow_way_and_some_errors(visit, second):
    if second >= FAULT:
        visit.to_cart.seconds = 0.5
        if second % 60 == 0:
            visit.fail(visit.to_payments, "TLS failed for postgres://shop:hunter2-secret@pay", 502)


SPANS = Recorder().visits(slow_way_and_some_errors, seconds=[*range(-900, -240, 30), *range(-240, 0, 6)]).spans


@pytest.fixture(scope="module")
def real_jaeger(tmp_path_factory):
    with jaeger(tmp_path_factory.mktemp("jaeger"), SPANS) as url:
        yield url


@pytest.fixture(params=["jaeger", "tempo", "v3", "v3 as it was"])
async def source(request):
    """Its settings."""
    if request.param == "jaeger":
        yield {"type": "jaeger", "url": request.getfixturevalue("real_jaeger")}
    elif request.param == "tempo":
        async with serving(FakeTempo(SPANS, tenant="acme").app) as url:
            yield {"type": "tempo", "url": url, "tenant": "acme"}
    else:
        async with serving(FakeJaegerV3(SPANS, CAMEL if request.param == "v3" else SNAKE).app) as url:
            yield {"type": "jaeger", "url": url, "api": "v3"}


@asynccontextmanager
async def with_tempo(tempo, grafana_url=None, **settings):
    async with (
        serving(tempo.app) as url,
        opened({"type": "tempo", "url": url, **settings}, grafana_url=grafana_url) as it,
    ):
        yield it


async def test_the_tool_tells_where_time_and_errors_are(source):
    async with opened(source) as (_, tools, _):
        found = await call_tool(tools, "search_traces", service="shop", **TROUBLE)
        example = await call_tool(tools, "search_traces", trace_id=re.search(r'" in (\w{32})', found.text)[1].upper())
    assert found.text.startswith("A sample of 20 traces of shop")
    assert "Grew most: shop POST /checkout, on the way to cart: " in found.text
    assert re.search(r"waits for cart \(GET /carts/\{id\}\): .* on the way 2(\.\d+)? ms → 5\d\d ms", found.text)
    assert re.search(r"waits for pay.example.com:443 \(POST\): .* in 1 → 1 calls, it sent no spans", found.text)
    assert "shop calling pay.example.com:443 ×2 (before ×0)" in found.text
    assert re.fullmatch(rf"{source['url']}/(trace|api/traces)/[\da-f]{{32}}", found.link)
    assert [line.split("ms ", 1)[1].rsplit(" ", 2)[0] for line in example.text.splitlines()[2:6]] == [
        "shop GET → cart.shop.svc.cluster.local:8080",
        "cart GET /carts/{id}",
        "cart BEGIN → 10.0.0.7:5432",
        "cart SELECT carts → 10.0.0.7:5432",
    ]
    assert "TLS failed" in example.text
    assert "hunter2" not in found.text + example.text


async def test_the_tools_filters_and_what_it_says_of_nothing(source):
    async with opened(source) as (_, tools, _):

        async def search(**arguments):
            return await call_tool(tools, "search_traces", **TROUBLE | arguments)

        assert (await search(service="shop", errors=True)).text.startswith("A sample of 2 traces of shop that match")
        assert "20 traces of shop that match the filter" in (slow := await search(service="shop", min_ms=300)).text
        assert "and 0 from as long before" in slow.text
        for arguments in ({"service": 'shop" || true'}, {"service": "shop", "operation": "GET /none"}):
            nothing = await search(**arguments)
            assert (nothing.status, nothing.text.endswith("These have traces: cart, shop")) == ("empty", True)
        assert (await search()).text == "Name a service. These have traces: cart, shop"
        assert (await search(trace_id="abc")).status == "empty"
        assert (await search(trace_id="../services")).code == "ERR_BAD_ARGUMENTS"


async def test_the_check_the_map_and_a_diagnosis(source):
    async with opened(source) as (diagnoser, _, [traces]):
        with time_machine.travel(SOON_AFTER):
            [check] = await traces.check()
            site, gaps = await diagnoser.site_map(scratch_context())
        found = await diagnoser.diagnose(SYMPTOM, scratch_context())
    assert (check.state, check.detail) == ("ok", "traces of cart and shop")
    assert site.calls == {"shop": {"cart": "traces", "pay.example.com": "traces"}, "cart": {"postgresql": "traces"}}
    assert (site.components["postgresql"].technology, gaps) == ("postgresql", [])
    assert (found.suspects[0].service, found.suspects[0].fault.kind) == ("cart", "network.delay")


async def test_a_busy_service_is_sampled_throughout_and_not_only_at_its_newest(tmp_path):
    spans = Recorder().visits(seconds=[*range(-900, 0, 30), *(n / 5 for n in range(-150, 0))]).spans
    with jaeger(tmp_path, spans) as url:
        async with opened({"type": "jaeger", "url": url}) as (diagnoser, *_):
            seen = await diagnoser.observe(SYMPTOM, scratch_context())
    ages = [seen.at - each.at for call in seen.traces if call.service == "shop" for each in call.requests]
    assert (sum(age < 30 for age in ages), sum(age > 300 for age in ages)) == (3 * survey.TRACES_A_SLICE, 20)


async def test_the_last_seconds_are_left_out_as_their_spans_are_still_coming():
    now = datetime.now(UTC)
    async with with_tempo(FakeTempo(Recorder().visits(alerted=now, seconds=[-60, 0]).spans)) as (_, tools, _):
        found = await call_tool(tools, "search_traces", service="shop", end=stamp(now + timedelta(seconds=1)))
    assert found.text.startswith("A sample of 1 trace of")


async def test_services_beyond_the_limit_are_named_as_not_checked():
    recorder = Recorder()
    for name in "abcdef":
        recorder.serve(Serve(f"app-{name}x", "GET /", 0.01), ALERTED.timestamp() - 10)
    async with with_tempo(FakeTempo(recorder.spans)) as (diagnoser, *_):
        untraced = await diagnoser.observe(Symptom(ALERTED, {"service": "ingress"}), scratch_context())
        of_the_last = await diagnoser.observe(Symptom(ALERTED, {"service": "app-fx"}), scratch_context())
        with time_machine.travel(SOON_AFTER):
            site, _ = await diagnoser.site_map(scratch_context())
    assert "tempo: the traces of app-ex and app-fx were not read" in untraced.gaps
    assert "app-fx" in {call.service for call in of_the_last.traces}
    assert not [gap for gap in of_the_last.gaps if "tempo" in gap]
    assert len(site.components) == 6


async def test_a_trace_that_is_too_large_is_left_out_and_counted(monkeypatch):
    monkeypatch.setattr(sampling, "MAX_TRACE_SPANS", 20)
    visit, recorder = Visit(), Recorder().visits(seconds=[-20])
    visit.shop.parts += [Send("GET", {"peer.service": "stock"}, 0.001)] * 20
    recorder.serve(visit.shop, ALERTED.timestamp() - 10)
    async with with_tempo(FakeTempo(recorder.spans)) as (diagnoser, *_):
        seen = await diagnoser.observe(SYMPTOM, scratch_context())
    assert any(gap.startswith("tempo: traces with too many spans were not read (1)") for gap in seen.gaps)
    assert {len(call.requests) for call in seen.traces} == {1}


async def test_tempo_with_grafana_an_exception_and_a_trace_that_has_expired():
    spans = Recorder().visits(lambda visit, _: setattr(visit.cart, "error", ""), seconds=[-20, -10]).spans
    for span in spans:  # as `record_exception` does
        span._events = [Event("exception", {"exception.type": "KeyError", "exception.message": "'sku'"})]
    (tempo := FakeTempo(spans)).expired.add(spans[0].context.trace_id)
    async with with_tempo(tempo, "https://grafana.test", grafana_uid="t1") as (_, tools, _):
        found = await call_tool(tools, "search_traces", service="cart", **TROUBLE)
    assert "cart GET /carts/{id} ×1 (before ×0): \"KeyError: 'sku'\"" in found.text
    assert found.link.startswith("https://grafana.test/explore?")
    assert f"{spans[-1].context.trace_id:032x}" in found.link


async def checked(**settings):
    async with opened(settings) as (_, _, [traces]):
        [check] = await traces.check()
    return check.state, f"{check.detail} / {check.remedy}"


async def test_the_check_names_what_is_wrong(real_jaeger):
    async with serving(FakeTempo(SPANS, tenant="acme").app) as tempo, serving(FakeJaegerV3(SPANS).app) as v3:
        for settings, state, words in [
            ({"type": "tempo", "url": tempo}, "failed", "HTTP 401: no org id / Set the credentials"),
            ({"type": "tempo", "url": tempo, "tenant": "other"}, "warning", "has no trace of the last hour"),
            ({"type": "tempo", "url": real_jaeger}, "failed", "not JSON.*usually port 3200"),
            ({"type": "jaeger", "url": v3}, "failed", "set `api: v3`"),
            ({"type": "jaeger", "url": f"{real_jaeger}/jaeger"}, "failed", "not JSON"),
            ({"type": "jaeger", "url": f"http://127.0.0.1:{free_port()}"}, "failed", "connection refused"),
        ]:
            found = await checked(**settings)
            assert (found[0], bool(re.search(words, found[1]))) == (state, True), found


@pytest.mark.parametrize(
    ("how", "gap"),
    [("down", "jaeger: "), ("nonsense", "not that of a Jaeger"), ("rate-limited", "429"), ("hung", "within 0.3 s")],
)
async def test_a_server_that_fails_is_a_gap_and_blinds_nothing(real_jaeger, monkeypatch, how, gap):
    monkeypatch.setattr(survey, "SECONDS", 0.3 if how == "hung" else 30)
    async with wire_to(real_jaeger) as wire, opened({"type": "jaeger", "url": wire.url, "timeout": 1}) as opening:
        diagnoser, tools, _ = opening
        wire.fail(how)
        seen = await diagnoser.observe(SYMPTOM, scratch_context())
        asked = await call_tool(tools, "search_traces", trace_id="abc")
    assert gap in seen.gaps[0]
    assert (seen.blind, seen.traces) == (False, [])
    assert (asked.status, "jaeger: " in asked.text) == ("error", True)


async def test_what_came_is_kept_when_some_searches_fail():
    @web.middleware
    async def older_blocks_fail(request, handler):
        if request.path == "/api/search" and int(request.query["end"]) < ALERTED.timestamp() + FAULT - 30:
            raise web.HTTPInternalServerError(text="error querying store")
        return await handler(request)

    (tempo := FakeTempo(SPANS)).app.middlewares.append(older_blocks_fail)
    async with with_tempo(tempo) as (diagnoser, tools, _):
        seen = await diagnoser.observe(SYMPTOM, scratch_context())
        found = await call_tool(tools, "search_traces", service="shop", **TROUBLE)
    assert "tempo: HTTP 500: error querying store" in seen.gaps
    assert {call.service for call in seen.traces} == {"shop", "cart"}
    assert "Part of the time was not read. tempo: HTTP 500" in found.text
