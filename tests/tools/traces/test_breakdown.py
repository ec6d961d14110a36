"""From spans to a request's own time and its waits."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.traces.breakdown import calls_in
from tools.traces.conventions import span_of
from tools.traces.digest import digest_trace
from tools.traces.span import Peer, Span


def span(id, parent, service, kind, start, seconds, **more):
    return Span("t", id, parent, service, id, kind, start, seconds, **more)


def read(kind="client", name="GET", failure=None, events=(), **attributes):
    named = {key.replace("__", "."): value for key, value in attributes.items()}
    where = {"trace": "t", "id": "a", "parent": "", "service": "shop", "start": 0, "seconds": 1}
    return span_of(**where, name=name, kind=kind, attributes=named, failure=failure, events=events)


def of_shop(*spans):
    [request] = next(call.requests for call in calls_in([list(spans)]) if call.service == "shop")
    return request.own, [(wait.callee, wait.calls, wait.seconds, wait.way) for wait in request.waits]


ENTRY = span("entry", "", "shop", "server", 0, 10)


def test_of_calls_at_once_the_time_goes_to_the_one_that_ends_last():
    calls = [span(n, "entry", "shop", "client", at, took, peer=Peer(n)) for n, at, took in (("a", 1, 4), ("b", 2, 6))]
    hidden = span("c", "entry", "shop", "client", 3, 1, peer=Peer("c"))
    assert of_shop(ENTRY, *calls, hidden) == (3, [("b", 1, 6, None), ("a", 1, 1, None), ("c", 1, 0, None)])


@pytest.mark.parametrize("skew", [-100, 0, 100])
def test_the_callees_clock_does_not_matter(skew):
    call = span("call", "entry", "shop", "client", 1, 8)
    assert of_shop(ENTRY, call, span("get", "call", "cart", "server", 2 + skew, 5)) == (2, [("cart", 1, 8, 3)])
    assert of_shop(ENTRY, span("get", "entry", "cart", "server", 2 + skew, 5)) == (5, [("cart", 1, 5, 0)])


def test_a_pause_between_two_tries_is_not_time_on_the_way():
    tries = [span(f"try{at}", "wrapper", "shop", "client", at, 1) for at in (0, 8)]
    answers = [Span("t", f"get{at}", f"try{at}", "cart", "get", "server", at, 1) for at in (0, 8)]
    assert of_shop(ENTRY, span("wrapper", "entry", "shop", "client", 0, 9), *tries, *answers) == (
        8,
        [("cart", 2, 2, 0)],
    )


def test_a_span_sent_twice_and_a_drivers_span_within_a_librarys_are_one_call():
    call = span("orm", "entry", "shop", "client", 1, 4, peer=Peer("db"))
    inner = span("driver", "orm", "shop", "client", 2, 2, peer=Peer("db"))
    assert of_shop(ENTRY, call, call, inner) == (6, [("db", 1, 4, None)])


def test_own_time_is_unknown_beside_a_span_whose_parent_is_lost():
    assert of_shop(ENTRY, span("get", "lost", "cart", "server", 2, 5)) == (None, [])


IDS = st.sampled_from("abcdefgh")
KINDS = st.sampled_from(["server", "client", "producer", "consumer", "internal"])
TIMES = st.floats(0, 100)


@given(st.lists(st.builds(span, IDS, IDS | st.just(""), st.sampled_from("xy"), KINDS, TIMES, TIMES), min_size=1))
def test_in_any_tangle_of_spans_the_parts_are_no_more_than_the_whole(spans):
    for request in (each for call in calls_in([spans], peer_name=lambda _: "peer") for each in call.requests):
        waited = sum(wait.seconds for wait in request.waits)
        assert request.own is None or request.own + waited == pytest.approx(request.took, abs=1e-4)
        assert all(0 <= wait.held_on_the_way <= wait.seconds + 1e-5 <= wait.lasted + 1e-4 for wait in request.waits)
    assert digest_trace(spans).text.startswith("Trace t")


def test_a_very_deep_trace_is_read_and_shown_in_few_lines():
    chain = [span(str(n), str(n - 1) if n else "", "shop", "internal", n, 9000 - 2 * n) for n in range(3000)]
    assert of_shop(*chain) == (9000, [])
    assert len(digest_trace(chain).text.splitlines()) == 42


@pytest.mark.parametrize(
    ("attributes", "peer"),
    [
        ({"server__address": "db", "server__port": 6379, "db__system__name": "redis"}, Peer("", "db", 6379, "redis")),
        ({"net__peer__name": "db", "net__peer__port": "3306", "db__system": "mysql"}, Peer("", "db", 3306, "mysql")),
        ({"http__url": "https://me:secret@pay.test/x?y", "net__peer__ip": "10.0.0.1"}, Peer("", "pay.test", 443)),
        ({"peer__service": "cart", "network__peer__address": "10.0.0.1"}, Peer("cart", "10.0.0.1")),
        ({"messaging__system": "kafka", "server__port": "none"}, Peer(system="kafka")),
    ],
)
def test_the_other_end_by_each_convention(attributes, peer):
    assert read(**attributes).peer == peer
    assert read("server", **attributes).peer == Peer()


def test_what_counts_as_an_error():
    assert read(http__status_code=503).error == "HTTP 503"
    assert read("server", http__response__status_code="404").error == ""
    assert read(failure="").error == "failed"
    assert read(events=[{"exception.type": "Handled"}]).error == ""
    assert read(failure="", events=[{"error.kind": "Timeout", "message": "after\n3 s"}]).error == "Timeout: after 3 s"


@pytest.mark.parametrize(
    ("name", "operation"),
    [
        ("GET /v1/users/42?full=1", "GET /v1/users/?"),
        ("GET /orders/3f2b1c9e-77aa-4b7e-9d7c-0a1b2c3d4e5f", "GET /orders/?"),
        ("SELECT * FROM users WHERE email = 'ann@example.com'", "SELECT * FROM users WHERE email = ?"),
    ],
)
def test_ids_and_values_make_no_operation_of_their_own(name, operation):
    assert read(name=name).name == operation
