"""The traced site's faults that were written once the rules for traces were fixed. The table is at the end."""

import json
import signal
from collections.abc import Iterator

from benchmarks.lab.cases import Case
from benchmarks.lab.host import call
from benchmarks.lab.site_traced import ADDRESSES, TAX, TracedSite
from benchmarks.lab.site_two import full_name


def payments_outage(site: TracedSite) -> Iterator[None]:
    with site.flags("payments", unavailable_share=0.6):
        yield


def payments_frozen(site: TracedSite) -> Iterator[None]:
    site.host.processes["payments"].send_signal(signal.SIGSTOP)
    yield
    site.host.processes["payments"].send_signal(signal.SIGCONT)


def tax_killed(site: TracedSite) -> Iterator[None]:
    site.host.kill("tax")
    yield
    site.deploy("tax")


def tax_stalls(site: TracedSite) -> Iterator[None]:
    with site.flags("tax", stall_share=0.08, stall_seconds=1.8):
        yield


def packets_to_tax_lost(site: TracedSite) -> Iterator[None]:
    drop = f"ip daddr {ADDRESSES[TAX]} numgen random mod 5 0 drop"
    call("nft", f"table ip lossy {{ chain input {{ type filter hook input priority 0; {drop}; }}; }}")
    yield
    call("nft", "delete table ip lossy")


def stale_tax_host(site: TracedSite) -> Iterator[None]:
    """A restart brings back the name of a machine that tax has left."""
    site.host.name_address(retired := full_name("tax-old"), "127.0.1.42")
    site.deploy("pricing", TAX=retired)
    yield
    site.deploy("pricing")


def one_replica_slow(site: TracedSite) -> Iterator[None]:
    site.deploy("api-3", FLAGS=str(site.host.write("api-3.flags", json.dumps({"extra_seconds": 1.2}))))
    yield
    site.deploy("api-3")


CASES = [
    Case(tax_stalls, "tax", "code.slow", written_last=True),
    Case(payments_outage, "payments", "code.errors", written_last=True),
    # The link has two ends.
    Case(packets_to_tax_lost, "tax", "network.loss", also=(("pricing", "network.loss"),), written_last=True),
    Case(tax_killed, "tax", "process.down", written_last=True),
    Case(one_replica_slow, "api", "code.slow", also=(("api-3", "code.slow"),), written_last=True),
    Case(stale_tax_host, "pricing", "routing.address", written_last=True),
    Case(payments_frozen, "payments", "process.down", written_last=True),
]
