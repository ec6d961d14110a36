import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tools.logs.samples import TRACEBACK
from tools.logs.template import recognises, template_of


@pytest.mark.parametrize(
    ("message", "template"),
    [
        ("order 17 took 0.25s from 10.0.0.7:5432", "order <*> took <*> from <*>"),
        ("GET /orders/91 status=502", "GET /orders/<*> status=502"),
        ('"POST /pay HTTP/1.1" 500 812', '"POST /pay HTTP/<*>" 500 <*>'),
        ("mail to ann@example.com for user=ann upstream=smtp", "mail to <*> for user=<*> upstream=smtp"),
        ("missing [1, 2, 3]", "missing [<*>]"),
        ("订单1007处理失败", "订单<*>处理失败"),
        ("connecting with password=opensesame", "connecting with password=[redacted]"),
        ("\n".join(["no total for 7", *TRACEBACK]), "no total for <*> | cart.errors.Unpriced: tea has no price"),
        ("save\nsqlite3.OperationalError: locked", "save | sqlite3.OperationalError: locked"),
    ],
)
def test_templates_are_stored_so_they_must_not_drift(message, template):
    assert template_of(message) == template


@given(st.uuids(), st.integers(0), st.binary(min_size=8, max_size=20), st.ip_addresses(v=4), st.datetimes())
def test_ids_make_no_difference(order, number, trace, address, moment):
    message = f"order {order} try {number} trace={trace.hex()} from {address} at {moment.isoformat()} is late"
    assert template_of(message) == "order <*> try <*> trace=<*> from <*> at <*> is late"


def test_the_cut_of_a_long_line_leaves_no_half_of_a_secret():
    for padding in range(540, 600):
        assert "swo" not in template_of("1" * padding + " mysql://app:swordfishswordfish@db/shop " + "x" * 99)


@pytest.mark.parametrize(
    ("stored", "message"),
    [
        ("+<*> [<*>] ERROR: deadlock detected", "deadlock detected"),
        (", Error CBS Store is locked", "CBS Store is locked"),
        ("CST m=+<*> ERROR order <*> has no price", "order 7 has no price"),
        ("login failed DB_PASSWORD_PROD=letmein", "login failed DB_PASSWORD_PROD=letmein"),
        ("payment failed", "payment failed\nTimeoutError: no answer"),
        (("CET ERROR " + "no room at all " * 20)[:239] + "…", "no room at all " * 20),
    ],
)
def test_what_the_first_release_stored_for_a_line_is_still_recognised(stored, message):
    assert stored != template_of(message)
    assert recognises(stored, template_of(message))


@pytest.mark.parametrize(
    ("stored", "template"),
    [("refund failed", "failed"), ("failed", "failed twice"), ("failed | KeyError", "failed | OSError"), ("x", "")],
)
def test_another_line_is_not(stored, template):
    assert not recognises(stored, template)
