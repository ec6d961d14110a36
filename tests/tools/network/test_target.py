from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.network.target import Target


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" DB.Example.COM. ", "db.example.com"),
        ("db.example.com:5432", "db.example.com:5432"),
        ("`10.0.0.5:5432`,", "10.0.0.5:5432"),
        ("10.0.0.5。", "10.0.0.5"),
        ("HTTPS://Example.com:8443/a b?x=1#top", "https://example.com:8443/a%20b?x=1"),
        ("mysql://root:hunter2@db/orders", "mysql://db/orders"),
        ("deploy@bastion", "bastion"),
        ("2001:DB8::1", "[2001:db8::1]"),
        ("[2001:db8::1]:443", "[2001:db8::1]:443"),
        ("::ffff:10.0.0.5", "10.0.0.5"),
        ("例子。测试", "xn--fsqu00a.xn--0zwm56d"),
        ("ｗｅｂ．ｔｅｓｔ：８０", "web.test:80"),
        ("my_service:80", "my_service:80"),
        ("<http://example.com|example.com>", "example.com"),
        ("<http://example.com:9090|example.com:9090>", "example.com:9090"),
        ("<https://example.com/?a=1&amp;b=2>", "https://example.com/?a=1&b=2"),
        ("<https://example.com/health|the health page>", "https://example.com/health"),
        ("<tel:10.20.30.40|10.20.30.40>", "10.20.30.40"),
    ],
)
def test_targets_are_taken_as_people_type_them(typed, meant):
    assert str(Target.parse(typed)) == meant


@pytest.mark.parametrize(
    "typed",
    [
        *("", "two words", "a;reboot", "$(id)", "-f", "a..b", "host:port", "host:70000", "host:0", "http://", "[]@"),
        *("x" * 64, "a." * 130 + "b", "10.0.0.256", "2130706433", "0x7f000001", "127.1", "0177.0.0.1", "::1%a b"),
    ],
)
def test_what_is_no_host_is_refused(typed):
    with pytest.raises(ValueError):  # noqa: PT011
        Target.parse(typed)


@given(st.text() | st.text("ab1.:/[]@%<>|\r\n 例").map("http://a".__add__))
def test_any_text_is_refused_or_is_safe_in_a_request(text):
    with suppress(ValueError):
        target = Target.parse(text)
        assert all("!" <= character <= "~" for character in target.authority + target.path)
