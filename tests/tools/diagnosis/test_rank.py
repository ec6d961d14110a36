"""The rules of ranking, each on the smallest case that shows it."""

import math
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.change import Change
from tools.diagnosis.compare.rank import rank
from tools.diagnosis.observations import Observations, Signal

AT = 1_800_000_000
UNITS = {"errors": "ratio", "down": "ratio", "latency": "seconds", "cpu": "cores", "traffic": "per second"}


def signal(service, kind, before, after, *, since=-120):
    points = [(AT + t, (after if t >= since else before) * (1 + 0.03 * math.sin(t))) for t in range(-1200, 121, 15)]
    return Signal(service, kind, kind, UNITS[kind], points)


def ranking(*signals, calls="", service="web", **more):
    pairs = {tuple(call.split(">")) for call in calls.split()}
    return rank(Observations(AT, 300, service, signals=list(signals), calls=pairs, **more))


def names(*signals, **more):
    return [suspect.service for suspect in ranking(*signals, **more).suspects]


def change(service, seconds, kind="deploy"):
    return Change(service, "v2", datetime.fromtimestamp(AT + seconds, UTC), kind)


def slow(*services, **when):
    return [signal(service, "latency", 0.02, 1, **when) for service in services]


def test_the_cause_is_at_the_bottom_of_the_chain():
    assert names(*slow("web", "cart", "db"), calls="web>cart cart>db") == ["db", "cart", "web"]


def test_a_cycle_of_calls_is_no_trouble():
    assert names(*slow("web", "a", "b"), calls="web>a a>b b>a")[-1] == "web"


def test_with_nothing_else_to_go_by_the_earlier_comes_first_with_low_confidence():
    result = ranking(*slow("a", since=-100), *slow("b", since=-200))
    assert ([suspect.service for suspect in result.suspects], result.confidence) == (["b", "a"], "low")


def test_with_no_call_graph_the_alerting_service_is_more_likely_the_victim():
    assert names(*slow("web", "zebra")) == ["zebra", "web"]


def test_what_began_after_the_alert_is_an_effect():
    early = signal("cart", "latency", 0.02, 0.15)
    assert names(early, signal("ads", "latency", 0.02, 5, since=15)) == ["cart", "ads"]


def test_a_jump_from_nearly_nothing_counts_for_little():
    assert not names(signal("a", "cpu", 0.0001, 0.002), signal("b", "cpu", 0.5, 0.5), signal("c", "cpu", 0.4, 0.4))


def test_more_work_for_more_requests_is_no_fault():
    busy = signal("web", "cpu", 0.1, 0.6)
    assert names(busy, signal("web", "traffic", 10, 10)) == ["web"]
    assert not names(busy, signal("web", "traffic", 10, 60))


def test_a_busy_service_whose_requests_go_well_is_not_blamed():
    calm = [signal(service, "latency", 0.02, 0.02) for service in ("web", "batch")]
    assert not names(*calm, signal("batch", "cpu", 0.1, 1))


def test_a_service_that_the_alerting_one_does_not_use_comes_later():
    mild = [signal(service, "latency", 0.02, 0.15) for service in ("web", "cart")]
    assert names(*mild, *slow("reports"), calls="web>cart cron>reports")[0] == "cart"


def test_callees_that_turn_slow_together_point_to_their_caller():
    assert names(*slow("web", "cart", "a", "b", "c"), calls="web>cart cart>a cart>b cart>c")[0] == "cart"


def test_unless_they_share_a_slow_dependency():
    calls = "web>cart cart>a cart>b cart>c a>db b>db c>db"
    assert names(*slow("web", "cart", "a", "b", "c", "db"), calls=calls)[0] == "db"


@pytest.mark.parametrize(("stock_errors", "culprit"), [(0, "checkout"), (0.5, "stock")])
def test_a_service_that_stops_making_its_calls_unless_an_earlier_call_fails(stock_errors, culprit):
    traffic = [signal("checkout", "traffic", 5, 5), signal("mail", "traffic", 5, 0)]
    errors = [signal("web", "errors", 0, 0.02), signal("stock", "errors", 0, stock_errors)]
    assert names(*traffic, *errors, calls="web>checkout checkout>mail checkout>stock")[0] == culprit


def test_a_deploy_alone_is_a_guess_unless_the_alerting_service_needs_it():
    deployed = [change("search", -60)]
    assert (names(changes=deployed), ranking(changes=deployed).confidence) == (["search"], "low")
    assert ranking(changes=deployed, calls="web>search").confidence == "medium"


def test_with_nothing_else_to_blame_a_flood_at_the_alerting_service_is_the_lead():
    flood = signal("web", "traffic", 10, 500)
    result = ranking(flood)
    assert (result.suspects[0].service, result.suspects[0].clues[0].kind, result.confidence) == ("web", "surge", "low")
    assert names(flood, *slow("db")) == ["db"]
    assert not names(signal("ads", "traffic", 10, 500))


def test_a_busy_hour_that_harms_nothing_is_blamed_on_nobody():
    assert not names(signal("web", "traffic", 10, 40))


def test_a_fresh_deploy_outweighs_an_old_one():
    assert names(*slow("a", "b"), changes=[change("a", -3000), change("b", -200)]) == ["b", "a"]


def test_a_service_that_always_restarts_is_no_news():
    assert names(changes=[change("a", -100, "restart")]) == ["a"]
    assert not names(changes=[change("a", seconds, "restart") for seconds in (-700, -400, -100)])


def test_another_alert_breaks_a_tie_only_if_it_is_new():
    assert names(*slow("a", "b", "c"), alerts=[("c", "Slow", AT - 60), ("b", "Slow", AT - 9000)]) == ["c", "a", "b"]


def test_a_machine_is_not_blamed_for_the_service_that_eats_it():
    signals = [*slow("a", "b"), signal("node1", "cpu", 0.1, 4)]
    assert names(*signals, hosts={"node1": {"a", "b"}})[0] == "node1"
    assert names(*signals, signal("a", "cpu", 0.1, 3), hosts={"node1": {"a", "b"}})[0] == "a"


values = st.lists(st.floats(0, 1e12), min_size=1, max_size=30)


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from(list(UNITS)), values), max_size=6), st.randoms())
def test_any_series_rank_the_same_in_any_order(drawn, random):
    signals = [
        Signal(service, kind, kind, UNITS[kind], [(AT + 60 - 30 * n, value) for n, value in enumerate(series)][::-1])
        for service, kind, series in drawn
    ]
    first = ranking(*signals, calls="a>b b>c", service="a")
    random.shuffle(signals)
    totals = {suspect.service: suspect.total for suspect in ranking(*signals, calls="a>b b>c", service="a").suspects}
    assert totals == pytest.approx({suspect.service: suspect.total for suspect in first.suspects})
    assert all(math.isfinite(total) for total in totals.values())
