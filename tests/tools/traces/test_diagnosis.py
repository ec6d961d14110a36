"""From traces in a real Jaeger to a diagnosis. Each scene has an hour of its own."""

from datetime import timedelta

import pytest
from opentelemetry.trace import SpanKind

from engine.scratch import scratch_context
from tests.fakes.tempo import FakeTempo
from tests.servers.jaeger import jaeger
from tests.support import serving
from tests.tools.traces.shop import ALERTED, CART, DATABASE, FAULT, Recorder, Send, Serve, opened
from tools.diagnosis.types import Symptom
from tools.traces import survey

REFUSED = "ConnectionRefusedError: [Errno 111] Connection refused"
SCENES = {}


def scene(culprit, kind=None, confidence=None, says="", alert="HighLatency", since=FAULT, until=0):
    def add(change):
        def in_its_time(visit, second):
            if since <= second < until:
                change(visit, second)

        alerted = ALERTED - timedelta(hours=len(SCENES))
        SCENES[change.__name__] = (in_its_time, alerted, alert, (culprit, kind, confidence), says)

    return add


@scene("cart", "code.slow", "high", 'in none of its calls, but in "price items". shop is slow.')
def own_time(visit, second):
    visit.cart.parts.append(Serve("cart", "price items", 0.5, kind=SpanKind.INTERNAL))


@scene("cart", "network.delay", "high", "Time is lost on the way to cart")
def slow_way(visit, second):
    visit.to_cart.seconds = 0.5


@scene("cart", "network.delay", "high")
def slow_way_with_some_of_the_callees_spans_missing(visit, second):
    visit.to_cart.seconds, visit.to_cart.callee = 0.5, visit.cart if second % 24 else None


@scene("cart", "network.delay", "medium", "Lost packets would look the same. That is so in 7 of 20")
def only_some_are_slow_on_the_way(visit, second):
    visit.to_cart.seconds = 0.5 if second % 18 == 6 else 0.002


@scene("cart", "code.slow", "high")
def own_time_with_a_wrong_clock(visit, second):
    visit.cart.own, visit.cart.skew = 0.5, -3


@scene("cart", "network.delay", "high")
def slow_way_with_a_wrong_clock(visit, second):
    visit.to_cart.seconds, visit.cart.skew = 0.5, 3


@scene("shop", "network.delay", "medium", "its calls to cart and pay.example.com have all turned slow")
def every_way_out_is_slow(visit, second):
    visit.to_cart.seconds, visit.to_payments.seconds = 0.5, 0.4


@scene("pay.example.com", "code.slow", "medium", "It sends no spans, so either it or the way to it is to blame.")
def slow_third_party(visit, second):
    visit.to_payments.seconds = 0.8


@scene("pay.example.com", "code.slow", "medium")
def the_longer_of_two_calls_at_once(visit, second):
    visit.shop.parts, visit.to_payments.seconds, visit.cart.own = [visit.shop.parts], 0.8, 0.02


@scene("cart", "network.delay", "high", "shop waits 5", since=-900)
def calls_that_used_to_end_before_another(visit, second):
    visit.shop.parts, visit.to_payments.seconds = [[*[visit.to_cart] * 3, visit.to_payments]], 0.1
    visit.to_cart.seconds = 0.5 if second >= FAULT else 0.002


@scene("postgresql", "database.slow_query", "medium", "for SELECT carts")
def one_slow_statement(visit, second):
    visit.query.seconds = 0.6


@scene("postgresql", "code.slow", "medium", "either it or the way to it")
def each_statement_is_slow_now_and_then(visit, second):
    visit.cart.parts[second % 18 == 0].seconds = 0.3


@scene("cart", "code.slow", "high", "It makes 42 calls to postgresql for one request, up from 2.")
def a_query_for_each_item(visit, second):
    visit.cart.parts += [Send(f"SELECT item {item}", DATABASE, 0.004) for item in range(40)]


@scene("cart", "code.slow", "high", "Only cart-2 is.")
def one_slow_replica(visit, second):
    if second % 12:
        visit.cart.own, visit.cart.resource = 0.5, {"host.name": "cart-2"}


@scene("cart", "code.slow", "high")
def the_span_of_the_call_is_lost(visit, second):
    visit.cart.own, visit.to_cart.is_lost = 0.5, second % 18 == 0


@scene("shop", "code.slow", "medium", "Spans are missing")
def no_call_has_its_span(visit, second):
    visit.to_cart.seconds, visit.to_cart.is_lost = 0.5, True


@scene("cart", "code.slow", "high", since=-700)
def after_another_fault(visit, second):
    if second < -500:
        visit.to_payments.seconds = 2
    elif second >= FAULT:
        visit.cart.own = 0.5


@scene("cart", "network.delay", "high", since=-290)
def soon_after_another_fault_of_the_same_service(visit, second):
    if second < -130:
        visit.cart.own = 0.5
    elif second >= -50:
        visit.to_cart.seconds = 0.5


@scene("cart", "code.errors", "high", "\"KeyError: 'sku'\". The error begins there", alert="HighErrorRate")
def an_exception_two_down(visit, second):
    if second % 18 == 0:
        visit.cart.error = "KeyError: 'sku'"
        visit.fail(visit.to_cart, "", 500)


@scene("cart", "code.errors", "high", alert="HighErrorRate", since=-900)
def failing_all_along(visit, second):
    visit.cart.error = "KeyError: 'sku'"
    visit.fail(visit.to_cart, "", 500)


@scene("shop", "code.errors", "high", "ZeroDivisionError", alert="HighErrorRate", since=-900)
def beside_a_call_that_has_always_failed_harmlessly(visit, second):
    visit.shop.parts.append(Send("get", {"db.system": "redis"}, 0.001, error="redis: nil"))
    visit.shop.error = "ZeroDivisionError: division by zero" if second >= -60 else None


@scene("pay.example.com", "code.errors", "medium", '"HTTP 503"', alert="HighErrorRate")
def third_party_fails(visit, second):
    visit.fail(visit.to_payments, "", 503)


@scene("shop", "code.errors", "medium", '"HTTP 401". Its calls to pay.example.com fail.', alert="HighErrorRate")
def third_party_turns_it_down(visit, second):
    visit.fail(visit.to_payments, "", 401)


@scene("cart", "process.down", "high", "it refuses the connections of shop", alert="HighErrorRate")
def nothing_listens(visit, second):
    visit.to_cart.callee = None
    visit.fail(visit.to_cart, REFUSED)


@scene("cart", "network.loss", "medium", "are lost on the way", alert="HighErrorRate")
def some_calls_never_arrive(visit, second):
    if second % 12:
        visit.to_cart.callee, visit.to_cart.seconds = None, 1
        visit.fail(visit.to_cart, "ConnectTimeout: timed out")


@scene("cart", "code.slow", "high", alert="HighErrorRate")
def the_caller_gives_up_on_a_slow_callee(visit, second):
    visit.cart.own = 2
    visit.fail(visit.to_cart, "ReadTimeout: timed out")


@scene("shop", "routing.address", "medium", "cart.shop.svc.cluster.local:8081", alert="HighErrorRate")
def wrong_port(visit, second):
    visit.to_cart.callee, visit.to_cart.peer = None, CART | {"server.port": 8081}
    visit.fail(visit.to_cart, REFUSED)


@scene("shop", "routing.dns", "medium", alert="HighErrorRate")
def name_is_gone(visit, second):
    visit.fail(visit.to_payments, "gaierror: Name or service not known")


@scene(None)
def healthy(visit, second):
    pass


@scene(None, since=-900)
def always_slow_for_some(visit, second):
    visit.cart.own = 0.5 if second % 24 == 0 else 0.01


@scene(None, since=-60, until=-40)
def one_pause(visit, second):
    visit.cart.own = 3


@scene(None, since=-290, until=-100)
def it_has_ended(visit, second):
    visit.cart.own = 0.5


@scene(None)
def a_slow_consumer_and_a_call_that_nobody_awaits(visit, second):
    mailer = Serve("mailer", "process orders", 5, kind=SpanKind.CONSUMER)
    visit.shop.parts.append(Send("send orders", {"messaging.system": "kafka"}, 0.001, mailer, kind=SpanKind.PRODUCER))
    visit.shop.parts.append(Send("POST", {"peer.service": "analytics"}, 4, is_awaited=False))


@scene(None)
def staging_is_slow(visit, second):
    visit.cart.own, visit.shop.resource = 0.5, {"deployment.environment.name": "staging"}


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    recorder = Recorder()
    for change, alerted, *_ in SCENES.values():
        recorder.visits(change, alerted=alerted, seconds=[*range(-900, -300, 18), *range(-300, 0, 6)])
    with jaeger(tmp_path_factory.mktemp("jaeger"), recorder.spans) as url:
        yield url


async def diagnosed(url, name, labels=None, language="en"):
    _, alerted, alert, *_ = SCENES[name]
    labels = {"alertname": alert, "service": "shop", "env": "production"} if labels is None else labels
    async with opened({"type": "jaeger", "url": url}) as (diagnoser, *_):
        return await diagnoser.diagnose(Symptom(alerted, labels), scratch_context(language=language))


@pytest.mark.parametrize("name", SCENES)
async def test_traces_alone_place_the_fault(url, name):
    *_, expected, says = SCENES[name]
    found = await diagnosed(url, name)
    first = found.suspects[0] if found.suspects else None
    assert ((first.service, first.fault.kind, found.confidence) if first else (None,) * 3) == expected, found.headline
    assert says in found.headline


async def test_the_report_has_the_path_the_onset_a_chart_and_an_example(url):
    found = await diagnosed(url, "one_slow_statement")
    assert found.path == ("shop", "cart", "postgresql")
    assert found.technology == "postgresql"
    assert found.onset == SCENES["one_slow_statement"][1] + timedelta(seconds=FAULT)
    assert found.chart.panels[0].title == "shop: POST /checkout"
    assert "in 20 of 20 sampled requests, such as trace " in found.suspects[0].findings[0].text
    assert not [gap for gap in found.not_checked if "jaeger" in gap]
    cited = next(each for each in found.evidence if each.tool == "search_traces")
    assert cited.link.removeprefix(f"{url}/trace/") in found.suspects[0].findings[0].text


async def test_traces_that_show_no_fault_are_evidence_too(url):
    assert [each.summary for each in (await diagnosed(url, "healthy")).evidence] == [
        "Inspected 4 components by 0 series and 84 traces; 0 findings."
    ]


async def test_a_question_about_no_service_finds_it_too(url):
    found = await diagnosed(url, "slow_way", labels={})
    assert (found.suspects[0].service, found.suspects[0].fault.kind) == ("cart", "network.delay")


async def test_the_callers_of_a_service_that_is_gone_are_asked(url):
    found = await diagnosed(url, "nothing_listens", {"alertname": "ServiceDown", "service": "cart"})
    assert found.headline.startswith("cart is down since")


def fails(visit):
    visit.cart.error = "KeyError: 'sku'"
    visit.fail(visit.to_cart, "", 500)


@pytest.mark.parametrize(
    ("change", "since", "says"),
    [
        (fails, FAULT, "cart fails a few requests to GET /carts/{id} since"),
        (lambda visit: setattr(visit.cart, "own", 2), FAULT, "none of its calls. That is so in a few requests."),
        (fails, -900, "I can't tell"),
    ],
)
async def test_what_is_too_rare_for_a_fair_sample_is_searched_for(monkeypatch, change, since, says):
    monkeypatch.setattr(survey, "TRACES_A_SLICE", 2)
    recorder = Recorder().visits(seconds=range(-900, 0, 15))  # which Tempo comes upon first
    recorder.visits(lambda visit, _: change(visit), seconds=range(since + 1, 0, 8))
    async with serving(FakeTempo(recorder.spans).app) as url, opened({"type": "tempo", "url": url}) as (diagnoser, *_):
        found = await diagnoser.diagnose(Symptom(ALERTED, {"service": "shop"}), scratch_context())
    assert says in found.headline


async def test_in_chinese(url):
    assert '不在任何对外调用中，而在 "price items" 中' in (await diagnosed(url, "own_time", language="zh")).headline
