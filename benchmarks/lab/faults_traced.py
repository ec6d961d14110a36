"""Faults that lie where only traces reach, or that metrics mistake. The table is at the end."""

from collections.abc import Iterator

from benchmarks.lab.cases import Case
from benchmarks.lab.relay import slow_relay
from benchmarks.lab.site_traced import ADDRESSES, TAX, TracedSite


def payments_slow(site: TracedSite) -> Iterator[None]:
    with site.flags("payments", extra_seconds=0.9):
        yield


def payments_down(site: TracedSite) -> Iterator[None]:
    site.host.kill("payments")
    yield
    site.deploy("payments")


def tax_slow(site: TracedSite) -> Iterator[None]:
    with site.flags("tax", extra_seconds=0.9):
        yield


def tax_lacks_a_rate(site: TracedSite) -> Iterator[None]:
    with site.flags("tax", abroad_share=0.4):
        yield


def way_to_tax_slow(site: TracedSite) -> Iterator[None]:
    detour = "127.0.2.2"
    with slow_relay((detour, 8080), (ADDRESSES[TAX], 8080), 0.45):
        site.host.name_address(TAX, detour)
        yield
        site.host.name_address(TAX, ADDRESSES[TAX])


def slow_middleware(site: TracedSite) -> Iterator[None]:
    """It runs before the service starts the clock of its own histogram."""
    with site.flags("pricing", middleware_seconds=0.9):
        yield


def call_for_each_seat(site: TracedSite) -> Iterator[None]:
    with site.flags("pricing", seats=25):
        yield


CASES = [
    Case(payments_slow, "payments", "code.slow"),
    Case(tax_lacks_a_rate, "tax", "code.errors"),
    Case(slow_middleware, "pricing", "code.slow"),
    Case(payments_down, "payments", "process.down"),
    # The link has two ends.
    Case(way_to_tax_slow, "tax", "network.delay", also=(("pricing", "network.delay"),)),
    Case(call_for_each_seat, "pricing", "code.slow"),
    Case(tax_slow, "tax", "code.slow"),
]
