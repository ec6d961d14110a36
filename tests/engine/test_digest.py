import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.digest import digest, gist

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
)


def pods():
    listed = [{"name": f"cart-{n}", "phase": "Running", "restarts": n % 7} for n in range(3000)]
    listed[1700] |= {"phase": "Pending", "reason": "CrashLoopBackOff", "restarts": 88}
    return listed


def test_a_text_that_fits_is_kept_whole():
    assert digest("one\n\ntwo") == "one\n\ntwo"


def test_one_error_among_many_lines_shows_and_the_rest_is_counted():
    lines = [f"03:00:{n % 60:02} INFO served order {n} in {n % 90}ms" for n in range(20_000)]
    lines.insert(12_345, "03:00:45 ERROR pool exhausted")
    assert digest("\n".join(lines)).splitlines()[1:] == [
        "20,000× 03:00:00 INFO served order 0 in 0ms",
        "03:00:45 ERROR pool exhausted",
    ]


@pytest.mark.parametrize("text", [json.dumps(pods(), indent=2), "\r\n".join(map(json.dumps, pods())) + "\r\n"])
def test_json_is_told_by_path_with_its_odd_values(text):
    told = digest(text)
    assert "[].phase: 2,999× Running | Pending" in told
    assert "[].reason: CrashLoopBackOff" in told
    assert "[].restarts: 3,000 numbers, 0 to 88" in told


def test_json_that_fits_without_its_spaces_loses_nothing():
    assert json.loads(digest(json.dumps(pods()[:30], indent=8))) == pods()[:30]


def test_prose_keeps_both_ends_and_its_trouble_and_says_what_is_missing():
    words = ["north", "south", "east", "west", "red", "green", "blue", "grey"]
    lines = [f"The {a} gate faces the {b} wall by the {c} tower." for a in words for b in words for c in words]
    lines[300] = "数据库连接失败"
    told = digest("\n".join(lines))
    assert all(line in told for line in (lines[0], lines[300], lines[-1]))
    assert told.endswith("more left out)")


def test_trouble_deep_inside_one_long_line_shows():
    assert "connection refused by db" in digest("fine " * 5000 + "connection refused by db" + " fine" * 5000)


@pytest.mark.parametrize("text", ["[" * 100_000, "[" * 900 + "1" * 3000 + "]" * 900, "a" * 500_000, " " * 5000])
def test_odd_texts_fit_too(text):
    assert 0 < len(digest(text).encode()) <= 2000


@given(st.text() | JSON.map(json.dumps), st.integers(1, 40), st.integers(10, 600))
def test_a_digest_never_passes_its_size(text, copies, size):
    long = "\n".join([text] * copies)
    assert len(digest(long, size).encode(errors="replace")) <= size
    assert len(gist(long, size).encode()) <= size


def test_a_gist_is_the_heading_and_the_first_trouble():
    assert gist("9 pods\n" + "cart is ready\n" * 8 + "db was OOMKilled", 60) == "9 pods db was OOMKilled"
