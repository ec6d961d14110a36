"""The rules of comparing, each on the smallest case that shows it."""

import math
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.diagnosis.compare.rank import compare
from tools.diagnosis.map.sitemap import MACHINE
from tools.diagnosis.observations import Complaint, Observations, Signal, Step
from tools.logs.record import Level

AT = 1_800_000_000  # 08:00:00 UTC
UNITS = {"errors": "ratio", "latency": "seconds", "cpu": "cores", "memory": "bytes", "traffic": "per second"}
OWN = "http_request_duration_seconds_count"
MESH = "istio_request_duration_milliseconds_count"


def signal(service, kind, before, after=None, *, spells=((-120, math.inf),), end=0, wobble=0.0, **more):
    def value(t):
        level = after if after is not None and any(a <= t < b for a, b in spells) else before
        return level * (1 + wobble * math.sin(t))

    fields = {"metric": OWN if kind == "latency" else kind, "unit": UNITS.get(kind, ""), "query": "q"} | more
    return Signal(service, kind, points=[(AT + t, value(t)) for t in range(-1200, end + 1, 15)], **fields)


def slow(*services, **more):
    return [signal(service, "latency", 0.02, 1, **more) for service in services]


def calm(*services):
    return [signal(service, "latency", 0.02, wobble=0.1) for service in services]


def compared(*signals, calls="", **more):
    seen = Observations(AT, 300, "web", signals=list(signals), **more)
    for call in calls.split():
        seen.map.link(*call.split(">"), "settings")
    return compare(seen)


def names(*signals, **more):
    return [suspect.component for suspect in compared(*signals, **more).suspects]


def verdict(*signals, **more):
    result = compared(*signals, **more)
    return result.suspects[0].component, result.suspects[0].kind, result.confidence


def logs(service, seconds, callee=None):
    lines = Counter(AT + second for second in seconds)
    complaint = Complaint(service, "charge failed", "charge failed", Level.ERROR, per_second=lines, callee=callee)
    return {"complaints": [complaint], "log_spans": {service: (AT - 900, AT)}}


def test_the_cause_is_at_the_bottom_of_the_chain():
    result = compared(*slow("web", "cart", "db"), *calm("ads"), calls="web>cart cart>db web>ads")
    assert [suspect.component for suspect in result.suspects] == ["db", "cart", "web"]
    assert (result.suspects[0].victims, result.affected) == ({"web", "cart"}, {"web", "cart", "db"})
    assert result.suspects[1].kind is None


def test_a_cycle_of_calls_is_no_trouble():
    assert names(*slow("web", "a", "b"), calls="web>a a>b b>a")[-1] == "web"


def test_with_no_calls_known_the_alerting_service_is_more_likely_the_victim():
    assert names(*slow("web", "zebra")) == ["zebra", "web"]


def test_two_equal_suspects_give_low_confidence():
    assert compared(*slow("web", "a", "b"), calls="web>a web>b").confidence == "low"


def test_a_service_that_the_alerting_one_does_not_use_comes_later():
    mild = [signal(service, "latency", 0.02, 0.15) for service in ("web", "cart")]
    assert names(*mild, *slow("reports"), calls="web>cart")[0] == "cart"


def test_a_cpu_hog_is_told_with_its_figures_in_both_languages():
    result = compared(*slow("web", "cart"), signal("cart", "cpu", 0.02, 0.98), calls="web>cart")
    top = result.suspects[0]
    assert (top.kind, top.since, result.confidence) == ("resource.cpu", AT - 120, "high")
    assert top.summary.en == "cart uses 0.98 cores of CPU, up from 0.02 cores since 07:58:00 UTC."
    assert top.summary.zh == "cart 的 CPU 用量从 0.02 cores 升至 0.98 cores（自 07:58:00 UTC 起）。"
    assert [proof.panel.measure for proof in top.proofs] == ["cpu", "latency"]


def test_confidence_is_not_high_without_a_known_path():
    assert verdict(*slow("web", "cart"), signal("cart", "cpu", 0.02, 0.98)) == ("cart", "resource.cpu", "medium")


def test_a_hog_is_named_even_if_its_latency_was_poor_before():
    poor = [signal(service, "latency", 2) for service in ("web", "cart")]
    hog = signal("cart", "cpu", 0.01, 1, unit="ratio")
    assert verdict(*poor, hog, calls="web>cart") == ("cart", "resource.cpu", "medium")


def test_near_a_limit_a_small_rise_counts():
    full = signal("cart", "cpu", 0.6, 1, unit="ratio")
    assert verdict(*slow("web", "cart"), full, calls="web>cart") == ("cart", "resource.cpu", "high")


@pytest.mark.parametrize(("before", "after", "kind"), [(4e8, 1.2e9, "resource.memory"), (8e6, 2e7, "resource.cpu")])
def test_filling_memory_takes_cpu_but_a_few_more_megabytes_are_nothing(before, after, kind):
    hog = [signal("cart", "cpu", 0.02, 0.9), signal("cart", "memory", before, after)]
    assert verdict(*slow("web", "cart"), *hog, calls="web>cart") == ("cart", kind, "high")


def test_time_that_the_caller_sees_and_the_callee_does_not_is_network_delay():
    result = compared(*slow("web"), *calm("cart"), *slow("cart", caller="web"), calls="web>cart")
    top = result.suspects[0]
    assert (top.component, top.kind, result.confidence) == ("cart", "network.delay", "high")
    assert top.summary.en == "cart itself takes 19.7 ms, but web waits 1 s for it, up from 20 ms since 07:58:00 UTC."


def test_what_a_callee_measured_before_it_fell_silent_does_not_clear_it():
    stale = [signal("cart", "latency", 0.02, wobble=0.1, end=-135), signal("cart", "cpu", 0.2, end=-135)]
    top = compared(*slow("web"), *stale, *slow("cart", caller="web"), calls="web>cart", step=15).suspects[0]
    assert (top.component, top.kind) == ("cart", None)


def test_time_lost_in_all_of_one_callers_calls_is_the_callers():
    signals = [*slow("web", "cart"), *calm("a", "b"), *slow("a", "b", caller="cart")]
    assert verdict(*signals, calls="web>cart cart>a cart>b")[:2] == ("cart", "network.delay")


@pytest.mark.parametrize(("metric", "kind", "shown"), [(OWN, "code.slow", True), (MESH, "network.delay", False)])
def test_slow_with_flat_cpu_is_read_by_who_measures(metric, kind, shown):
    result = compared(*slow("web", "cart", metric=metric), signal("cart", "cpu", 0.2), calls="web>cart")
    assert (result.suspects[0].kind, result.suspects[0].shown, result.confidence) == (kind, shown, "high")
    assert ("slow code cannot be ruled out" in result.suspects[0].summary.en) == (metric == MESH)


def test_a_meshs_latency_alone_shows_no_kind():
    assert verdict(*slow("web", "cart", metric=MESH), calls="web>cart") == ("cart", None, "medium")


@pytest.mark.parametrize(("more_calls", "culprit"), [("", "cart"), ("a>db b>db c>db", "db")])
def test_callees_slow_together_point_to_their_caller_unless_they_share_a_slow_dependency(more_calls, culprit):
    everyone = slow("web", "cart", "a", "b", "c", *(["db"] if more_calls else []), metric=MESH)
    assert names(*everyone, calls=f"web>cart cart>a cart>b cart>c {more_calls}")[0] == culprit


def test_errors_with_nothing_beneath_are_its_own():
    failing = [signal(service, "errors", 0, 0.4) for service in ("web", "pay")]
    result = compared(*failing, calls="web>pay", **logs("pay", range(-120, 0)))
    top = result.suspects[0]
    assert (top.component, top.kind, result.confidence) == ("pay", "code.errors", "high")
    assert [proof.text.en for proof in top.proofs] == [
        "pay fails 40% of its requests, up from 0% since 07:58:00 UTC.",
        'pay has logged "charge failed" ×120 since 07:58:00 UTC.',
    ]


def test_errors_beside_great_slowness_are_timeouts():
    signals = [*slow("web", "cart"), signal("cart", "errors", 0, 0.4), signal("cart", "cpu", 0.2)]
    assert verdict(*signals, calls="web>cart") == ("cart", "code.slow", "medium")


def test_a_line_that_blames_a_callee_outweighs_its_writers_errors():
    top = compared(signal("web", "errors", 0, 0.9), **logs("web", range(-60, 0), callee="bank")).suspects[0]
    assert (top.component, top.kind, top.victims) == ("bank", None, {"web"})


@pytest.mark.parametrize("seconds", [range(-900, 0), range(-280, -150)], ids=["all day", "ended"])
def test_an_error_line_that_is_not_news_is_no_clue(seconds):
    assert not names(**logs("web", seconds))


@pytest.mark.parametrize(("stock_errors", "culprit"), [(0, "checkout"), (0.5, "stock")])
def test_a_service_that_stops_making_its_calls_unless_an_earlier_call_fails(stock_errors, culprit):
    traffic = [signal("checkout", "traffic", 5), signal("mail", "traffic", 5, 0)]
    errors = [signal("web", "errors", 0, 0.02), signal("stock", "errors", 0, stock_errors)]
    assert names(*traffic, *errors, calls="web>checkout checkout>mail checkout>stock")[0] == culprit


def test_a_rare_call_that_stops_is_no_clue():
    assert not names(signal("web", "traffic", 50), signal("mail", "traffic", 0.1, 0), calls="web>mail")


def test_a_slow_hop_between_log_lines_is_network_delay():
    def request(at):
        return [Step(at, "web", "calling cart"), Step(at + (1 if at >= AT - 60 else 0.004), "cart", "got it")]

    assert verdict(requests=[request(AT + t) for t in range(-200, 0, 5)])[:2] == ("cart", "network.delay")


def test_a_step_that_no_longer_follows_is_an_error_in_the_code():
    def request(at):
        last = Step(at + 0.01, "pay", "failed", is_error=True) if at >= AT - 60 else Step(at + 0.01, "pay", "charged")
        return [Step(at, "pay", "charging"), last]

    top = compared(requests=[request(AT + t) for t in range(-200, 0, 5)]).suspects[0]
    assert top.kind == "code.errors"
    assert top.summary.en.startswith('pay no longer gets from "charging" to "charged" in 12 of 12 requests')


def test_nobody_is_named_on_a_healthy_site_or_with_no_data():
    assert not names(*calm("web", "cart"), signal("cart", "cpu", 0.3, wobble=0.3), calls="web>cart")
    assert not names()


def test_a_jump_from_nearly_nothing_counts_for_little():
    assert not names(signal("a", "cpu", 0.0001, 0.002), signal("b", "cpu", 0.5), signal("c", "cpu", 0.4))


def test_a_noisy_bystander_is_never_named():
    bystander = [*calm("batch"), signal("batch", "cpu", 0.01, 1)]
    assert not names(*calm("web", "cart"), *bystander, calls="web>cart")
    assert names(*slow("web", "cart"), *bystander, calls="web>cart") == ["cart", "web"]


def test_nobody_is_named_when_the_alerts_own_measure_has_not_moved():
    signals = [*calm("web", "cart"), signal("cart", "cpu", 0.01, 1)]
    assert not names(*signals, calls="web>cart", symptom=calm("web")[0].points)
    assert names(*signals, calls="web>cart", symptom=slow("web")[0].points) == ["cart"]


def test_more_work_for_more_requests_is_no_fault():
    busy = [*calm("web"), signal("web", "cpu", 0.05, 0.9)]
    assert not names(*busy, signal("web", "traffic", 10, 180), calls="web>db")
    assert names(*busy, signal("web", "traffic", 10, 20), calls="web>db") == ["web"]


def test_a_machine_is_left_to_its_inspector():
    seen = Observations(AT, 300, "web", signals=[*slow("web"), signal("host", "cpu", 0.1, 1, unit="fullness")])
    seen.map.add("host", MACHINE)
    assert [suspect.component for suspect in compare(seen).suspects] == ["web"]


@pytest.mark.parametrize(("kind", "before", "after"), [("errors", 0, 0.5), ("latency", 0.02, 1)])
def test_an_earlier_fault_neither_hides_this_one_nor_is_taken_for_it(kind, before, after):
    earlier = (-1000, -500)
    top = compared(signal("web", kind, before, after, spells=[earlier, (-120, 1)])).suspects[0]
    assert (top.component, top.since) == ("web", AT - 120)
    assert not names(signal("web", kind, before, after, spells=[earlier]))


def test_errors_that_come_again_and_again_are_a_habit():
    assert not names(signal("web", "errors", 0, 0.1, spells=[(-1000, -950), (-600, -550), (-60, 1)]))


def test_looking_again_judges_the_later_time_against_the_time_before_the_alert():
    mended = slow("a", spells=[(-120, 600)], end=3000)
    lasting = slow("b", end=3000)
    assert names(*mended, *lasting, later=AT + 3000) == ["b"]


LEVELS = st.sampled_from([0, 1e-9, 0.02, 0.5, 1, 40, 1e12])
SERVICES = st.sampled_from(["web", "a", "b", "c"])
KINDS = st.sampled_from([*UNITS, "disk", "saturation", "down"])


@given(st.dictionaries(st.tuples(SERVICES, KINDS, st.none() | SERVICES), st.tuples(LEVELS, LEVELS)), st.randoms())
def test_any_series_compare_the_same_in_any_order(drawn, random):
    signals = [replace(signal(name, kind, *levels), caller=by) for (name, kind, by), levels in drawn.items()]
    result = compared(*signals, calls="web>a a>b")
    random.shuffle(signals)
    assert compared(*signals, calls="web>a a>b") == result
    for suspect in result.suspects:
        assert 0 < suspect.score < 1
        assert all(suspect.component in text for proof in suspect.proofs for text in (proof.text.en, proof.text.zh))
