"""The rules as pure functions. Nothing here opens a socket."""

from ipaddress import ip_address

import pytest
from pydantic import ValidationError

from tools.network.config import NetworkConfig
from tools.network.rules import DENIED, NOT_ONE_HOST, RESERVED, Rules
from tools.network.target import parse_host


def rules(**settings):
    return Rules.of(NetworkConfig(**settings))


@pytest.mark.parametrize(
    ("address", "refusal"),
    [
        *((address, None) for address in ("10.1.2.3", "192.168.0.1", "127.0.0.1", "::1", "fd12::1", "203.0.113.9")),
        *((address, RESERVED) for address in ("169.254.169.254", "169.254.0.23", "fe80::1", "fd00:ec2::254")),
        *((address, RESERVED) for address in ("100.100.100.200", "168.63.129.16", "192.0.0.192", "fe80::1%eth0")),
        *((address, RESERVED) for address in ("::ffff:169.254.169.254", "64:ff9b::a9fe:a9fe", "2002:a9fe:a9fe::")),
        *((address, NOT_ONE_HOST) for address in ("0.0.0.0", "::", "224.0.0.1", "255.255.255.255", "ff02::1")),
    ],
)
def test_defaults(address, refusal):
    assert rules().refuse_address(ip_address(address)) is refusal


@pytest.mark.parametrize(
    ("settings", "address", "refusal"),
    [
        ({"allow": "169.254.20.10"}, "169.254.20.10", None),
        ({"allow": "169.254.20.10"}, "169.254.169.254", RESERVED),
        ({"allow": "169.254.0.0/16"}, "169.254.1.1", None),
        ({"allow": "0.0.0.0/0"}, "169.254.169.254", RESERVED),
        ({"allow": "100.64.0.0/10"}, "100.100.100.200", RESERVED),
        ({"deny": "0.0.0.0/0", "allow": "10.0.0.0/8"}, "10.0.0.1", None),
        ({"deny": "0.0.0.0/0", "allow": "10.0.0.0/8"}, "203.0.113.9", DENIED),
        ({"deny": "10.9.0.0/16", "allow": "10.0.0.0/8"}, "10.9.0.1", DENIED),
        ({"deny": "10.0.0.1", "allow": "10.0.0.1"}, "10.0.0.1", DENIED),
        ({"deny": "10.0.0.0/8"}, "::ffff:10.0.0.1", DENIED),
    ],
)
def test_the_narrowest_entry_decides(settings, address, refusal):
    assert rules(**settings).refuse_address(ip_address(address)) is refusal


def test_a_domain_covers_the_names_under_it():
    denying = rules(deny="*.Example.com", allow="status.example.com")
    names = ["example.com", "a.b.example.com", "status.example.com", "notexample.com"]
    assert [denying.refuse_name(name) for name in names] == [DENIED, DENIED, None, None]


def test_an_allowed_name_lifts_deny_but_opens_no_reserved_address():
    strict = rules(deny="0.0.0.0/0", allow="example.com")
    assert strict.refuse_address(ip_address("203.0.113.9"), "www.example.com") is None
    assert strict.refuse_address(ip_address("203.0.113.9"), "example.org") is DENIED
    assert strict.refuse_address(ip_address("169.254.169.254"), "www.example.com") is RESERVED


def test_what_is_internal():
    ours = rules(internal=["corp.example.com", "198.51.100.0/24"])
    inside = ["db", "cart.shop.svc", "cart.shop.svc.cluster.local", "a.corp.example.com", "10.0.0.1", "198.51.100.7"]
    outside = ["example.com", "internal.example.org", "xcorp.example.com", "cart.prod", "203.0.113.9", "2001:db8::1"]
    assert [host for host in inside + outside if ours.is_internal(parse_host(host))] == inside


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"deny": "10.0.0.0/40"}, "range such as"),
        ({"internal": "https://example.com"}, "not a domain"),
        ({"resolvers": "dns.example.com"}, "not an address"),
        ({"public_address_url": "example.com"}, "http://"),
    ],
)
def test_bad_settings_say_what_is_wanted(settings, advice):
    with pytest.raises(ValidationError, match=advice):
        NetworkConfig(**settings)
