"""Where traces contradict what metrics suggest, and where they only agree."""

import pytest

from engine.scratch import scratch_context
from tests.fakes.tempo import FakeTempo
from tests.support import serving
from tests.tools.diagnosis.history import ALERTED
from tests.tools.diagnosis.scenes import FAULT, LATENCY, Scenes
from tests.tools.traces.shop import Recorder, opened

scene = Scenes()


def slow_shop(site, *, cart=0.02, waits_for_cart=0.022, shop_cores=0.1, **more):
    site.service("shop", seconds=0.6, cores=shop_cores)
    site.service("cart", seconds=cart, **more)
    labels = {"job": "shop", "instance": "shop:8080", "server_address": "cart"}
    site.histogram("http_client_request_duration_seconds", labels, 0.022, waits_for_cart)
    site.alert("Slow", LATENCY, job="shop")


def slow_payments(visit):
    visit.to_payments.seconds = 0.55


def slow_cart(visit):
    visit.cart.own = 0.55


def slow_way(visit):
    visit.to_cart.seconds = 0.55


@scene(slow_payments, "shop code.slow", "pay.example.com code.slow")
def a_dependency_that_nobody_monitors(site):
    slow_shop(site)


@scene(slow_payments, "shop resource.cpu", "pay.example.com code.slow")
def a_caller_that_uses_a_little_more_cpu_while_it_waits(site):
    slow_shop(site, shop_cores=0.35)


@scene(slow_cart, "cart network.delay", "cart code.slow")
def time_that_the_services_own_histogram_leaves_out(site):
    slow_shop(site, waits_for_cart=0.57)


@scene(slow_way, "cart code.slow", "cart network.delay")
def a_histogram_that_includes_the_network(site):
    slow_shop(site, cart=0.57, waits_for_cart=0.57)


@scene(slow_cart, "cart resource.cpu", "cart resource.cpu")
def metrics_know_why_it_is_slow(site):
    slow_shop(site, cart=0.57, waits_for_cart=0.57, cores=0.98)


@scene(lambda visit: None, "cart code.slow", "cart code.slow")
def the_sample_misses_it(site):
    slow_shop(site, cart=0.57, waits_for_cart=0.57)


@pytest.fixture(scope="module")
def prometheus(tmp_path_factory):
    with scene.served(tmp_path_factory.mktemp("prometheus")) as url:
        yield {"type": "prometheus", "url": url}


@pytest.mark.parametrize("name", scene)
async def test_without_traces_and_with_them(prometheus, name):
    site, change, without, with_them, _ = scene[name]
    seconds = [*range(-600, FAULT, 20), *range(FAULT, 0, 8)]
    recorder = Recorder().visits(lambda visit, at: at >= FAULT and change(visit), alerted=ALERTED, seconds=seconds)

    async def blamed(*sources):
        async with opened(*sources) as (diagnoser, *_):
            first = (await diagnoser.diagnose(site.symptom, scratch_context())).suspects[0]
        return f"{first.service} {first.fault.kind}"

    async with serving(FakeTempo(recorder.spans).app) as url:
        assert await blamed(prometheus) == without
        assert await blamed(prometheus, {"type": "tempo", "url": url}) == with_them
