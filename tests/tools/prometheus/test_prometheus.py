"""The metric tools, against real Prometheus."""

import json
from datetime import timedelta

import pytest
from aiohttp import web
from yarl import URL

from tests.servers.prometheus import VICTORIA, prometheus, usual_kind
from tests.support import call_tool, free_port, serving
from tests.tools.diagnosis.history import ALERTED, History
from tools.prometheus.client import Prometheus
from tools.prometheus.config import PrometheusConfig
from tools.prometheus.promql import Condition, condition_of, expression_in, one_of, selector, selectors_in
from tools.prometheus.tools import prometheus_tools
from tools.window import Window

RANGE = {"start": (ALERTED - timedelta(minutes=20)).isoformat(), "end": ALERTED.isoformat()}
ONLY_PROMETHEUS = pytest.mark.skipif(usual_kind() == VICTORIA, reason="VictoriaMetrics returns no NaN and no string")
ODD = 'a.b|"c"\\ 支付\n'


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    history = History()
    for number in range(200):
        history.gauge("queue_depth", {"job": "mq", "queue": f"q{number}"}, 10, 900 if number == 137 else 10, noise=0.1)
        history.gauge(f"filler_{number}", {"job": "mq"}, None, 1)
    history.gauge("odd", {"name": ODD}, 1)
    history.gauge("odd", {"name": ODD.replace(".", "x")}, 2)
    history.gauge("vanishing", {}, 5, None)
    with prometheus(
        tmp_path_factory.mktemp("server"), history=str(history), flags=["--query.lookback-delta=30s"]
    ) as url:
        yield url


@pytest.fixture
async def source(url):
    source = Prometheus("metrics", PrometheusConfig(url=url, link_url="https://metrics.test/prom"))
    yield source
    await source.close()


async def query(source, **arguments):
    return await call_tool(prometheus_tools([source], []), "query_prometheus", **arguments)


async def test_the_one_series_that_changed_leads_the_digest(source):
    evidence = await query(source, query="queue_depth", **RANGE)
    heading, first, *rest = evidence.text.splitlines()
    assert heading.startswith("200 series")
    assert first.startswith('{queue="q137"} before 10')
    assert "changed at 2026-03-02T03:13:00Z" in first
    assert not any("changed at" in line for line in rest)
    assert rest[-1].startswith("… and 180 more")
    assert evidence.detail.count("{queue=") == 200
    assert evidence.link.startswith("https://metrics.test/prom/graph?")
    assert expression_in(evidence.link) == evidence.query == "queue_depth"


@pytest.mark.parametrize(
    ("expression", "when", "said"),
    [
        ("vanishing", RANGE, "last 5; no data after 2026-03-02T03:13"),
        ("filler_1", RANGE, "no data before 2026-03-02T03:13:00Z"),
        pytest.param("vector(0) / 0", RANGE, "has no finite value: it is nan", marks=ONLY_PROMETHEUS),
        ("queue_depth", {"end": RANGE["end"]}, 'largest first.\nqueue_depth{job="mq",queue="q137"}'),
        ('queue_depth{queue="q137"}[10m]', {"end": RANGE["end"]}, "changed at 2026-03-02T03:13:00Z"),
        ("6 * 7", {}, "{} 42"),
        pytest.param('"hello"', {}, "hello", marks=ONLY_PROMETHEUS),
        ("vector(1)", {"start": "400d"}, "typically 1"),
    ],
)
async def test_each_shape_of_answer(source, expression, when, said):
    evidence = await query(source, query=expression, **when)
    assert evidence.status == "ok"
    assert said in evidence.text


async def test_nothing_is_a_finding_and_a_bad_query_says_why(source):
    assert (await query(source, query="no_such_metric")).status == "empty"
    bad = await query(source, query="no_such_function(queue_depth)")
    assert bad.code == "ERR_BAD_QUERY"
    assert bad.text.startswith("metrics: ")
    assert "no_such_function" in bad.text


async def test_a_labels_value_never_becomes_syntax(source):
    for expression in (selector({"name": ODD}, metric="odd"), selector({}, one_of("name", [ODD]), metric="odd")):
        for written in (
            expression,
            condition_of(f"{expression} > 0").measure,
            *selectors_in(f"rate({expression}[1m])"),
        ):
            [series] = (await source.query(written, ALERTED)).series
            assert series.labels["name"] == ODD


async def test_list_metrics_narrows_from_prefixes_to_labels(source):
    tools, at = prometheus_tools([source], []), ALERTED.isoformat()
    assert "filler_*(200) odd queue_depth vanishing" in (await call_tool(tools, "list_metrics", at=at)).text
    assert (
        "queue_depth\n  job: mq\n  queue: q0, " in (await call_tool(tools, "list_metrics", pattern="QUEUE", at=at)).text
    )
    assert (await call_tool(tools, "list_metrics", pattern="nope(", at=at)).status == "empty"


async def test_a_store_that_does_not_answer_never_reads_as_no_data(tmp_path):
    config = {"remote_read": [{"url": f"http://127.0.0.1:{free_port()}/read", "read_recent": True}]}
    with prometheus(tmp_path, config) as url:
        source = Prometheus("metrics", PrometheusConfig(url=url))
        evidence, [check] = await query(source, query="up"), await source.check()
        await source.close()
    assert (evidence.status, check.state) == ("error", "warning")
    assert "connection refused" in evidence.text


async def test_a_path_and_headers_are_kept_and_another_kind_of_server_is_named_as_such():
    async def other(request):
        return web.json_response({"tenant": request.headers["X-Scope-OrgID"]})

    app = web.Application()
    app.router.add_post("/prometheus/api/v1/query", other)
    async with serving(app) as url:
        source = Prometheus("mimir", PrometheusConfig(url=f"{url}/prometheus/", headers={"X-Scope-OrgID": "prod"}))
        evidence, [check] = await query(source, query="up"), await source.check()
        await source.close()
    assert (evidence.code, check.state) == ("ERR_BAD_RESPONSE", "failed")


def test_a_rules_expression_is_found_in_a_link_to_victoriametrics():
    assert expression_in("http://metrics.test/vmui/#/?g0.expr=a+%2B+b%7Bc%3D%22%26%22%7D") == 'a + b{c="&"}'


def test_links_hide_credentials_and_open_in_grafana_where_it_is_known():
    window = Window(ALERTED - timedelta(hours=1), ALERTED)
    config = PrometheusConfig(url="https://me:secret@metrics.test", grafana_uid="prom")
    assert Prometheus("a", config).link("up", window).startswith("https://metrics.test/graph?")
    pane = json.loads(URL(Prometheus("a", config).link("up", window, "https://grafana.test")).query["panes"])["a"]
    assert (pane["datasource"], pane["queries"][0]["expr"], pane["range"]["to"]) == ("prom", "up", "1772421300000")


@pytest.mark.parametrize(
    ("expression", "condition"),
    [
        ('(rate(a{b="c"}[5m]) > 0.5) and on () d', Condition('rate(a{b="c"}[5m])', ">", 0.5, timedelta(minutes=5))),
        ('10 >= a{b="c"}', Condition('a{b="c"}', "<=", 10)),
        ('a{b="c"} > limit', Condition('a{b="c"}', ">")),
        ('a{b=~`5\\d+`} > 1  # it\'s "bad"', Condition("a{b=~`5\\d+`}", ">", 1)),
        ('sum by ("a.b") ({"c.d","e.f"="0"}) > 1', Condition('sum by ("a.b")({__name__="c.d","e.f"="0"})', ">", 1)),
        ('a{b="c"} / on ("d.e") f{g="h"} > 1', Condition('a{b="c"} / on ("d.e") f{g="h"}', ">", 1)),
        ('sum by (a.b) (c.d{e.f="g"}) > 1.5', Condition('sum by (a.b)(c.d{e.f="g"})', ">", 1.5)),
        ('__7__{__0__="__1__"} > 1', Condition('__7__{__0__="__1__"}', ">", 1)),
        ("absent(up)", Condition("absent(up)")),
        ("not PromQL (", Condition("not PromQL (")),
    ],
)
def test_a_rule_is_split_into_its_measure_and_its_threshold(expression, condition):
    assert condition_of(expression) == condition
