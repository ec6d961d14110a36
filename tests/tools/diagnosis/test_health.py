from hypothesis import given
from hypothesis import strategies as st

from tools.diagnosis.health import health_of, worth_following
from tools.diagnosis.observations import Observations, Signal

SEEN = Observations(at=600, lead=180, step=60)
USUAL = [0.1] * 11


def health(failing, seconds=USUAL):
    signals = [
        Signal("cart", kind, kind, unit, list(zip(range(0, 601, 60), values, strict=True)))
        for kind, unit, values in (("errors", "ratio", failing), ("latency", "seconds", seconds))
    ]
    return health_of(signals, SEEN)


def test_a_callee_that_was_always_broken_and_now_fails_less_is_followed_beside_a_slow_one():
    callees = {
        "flaky": health([0.5] * 5 + [0.3] * 6),
        "slow": health([0] * 11, [0.1] * 8 + [2] * 3),
        "well": health([0] * 11),
    }
    assert callees["flaky"].failures == 0
    assert worth_following(callees) == ["flaky", "slow"]


SERIES = st.lists(st.sampled_from([0, 0.01, 0.3, 0.5, 1]), min_size=11, max_size=11)


@given(st.lists(st.tuples(SERIES, SERIES), max_size=4))
def test_the_worst_callee_is_always_followed(series):
    callees = {str(number): health(*its) for number, its in enumerate(series)}
    followed = worth_following(callees)
    for harm in (lambda name: callees[name].delay, lambda name: callees[name].failures):
        assert max(map(harm, followed), default=0) == max(map(harm, callees), default=0)
