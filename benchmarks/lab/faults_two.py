"""What goes wrong on site two, and its false alarms. The table is at the end."""

from collections.abc import Iterator
from pathlib import Path

import pymysql

from benchmarks.lab.cases import Case
from benchmarks.lab.host import repeating
from benchmarks.lab.monitoring import added_rule
from benchmarks.lab.programs import password
from benchmarks.lab.relay import slow_relay
from benchmarks.lab.site_two import ADDRESSES, PUBLIC_NAME, REPLICAS, SiteTwo, full_name


def replica_killed(site: SiteTwo) -> Iterator[None]:
    site.host.kill("api-2")
    yield
    site.deploy("api-2")


def crash_loop(site: SiteTwo) -> Iterator[None]:
    rates = Path("/srv/rates.json")
    rates.write_text('{"EUR": 1.0, "USD": 1.0')
    with repeating(lambda: site.host.is_running("pricing") or site.host.spawn("pricing"), 2.5):
        yield
    rates.unlink()
    site.deploy("pricing")


def slow_code(site: SiteTwo) -> Iterator[None]:
    with site.flags("api", extra_seconds=0.9):
        yield


def cpu_burn(site: SiteTwo) -> Iterator[None]:
    with site.flags("pricing", cpu_seconds=0.1):
        yield


def memory_leak(site: SiteTwo) -> Iterator[None]:
    with site.flags("mailer", keep_megabytes=3.5):
        yield
    site.deploy("mailer")


def slow_tail(site: SiteTwo) -> Iterator[None]:
    with site.flags("pricing", stall_share=0.05, stall_seconds=1.8):
        yield


def memcached_killed(site: SiteTwo) -> Iterator[None]:
    site.host.kill("memcached")
    yield
    site.host.start("memcached")


def rows_locked(site: SiteTwo) -> Iterator[None]:
    login = {"user": "billing", "password": password("billing"), "database": "tickets"}
    with pymysql.connect(host=full_name("db-1"), read_timeout=30, **login) as session:
        session.cursor().execute("UPDATE events SET seats_left = seats_left + 10")
        yield
        session.rollback()


def consumer_stuck(site: SiteTwo) -> Iterator[None]:
    with site.flags("mailer", stuck=True):
        yield


def certificate_expiring(site: SiteTwo) -> Iterator[None]:
    site.install_certificate(PUBLIC_NAME, days=3)
    yield
    site.install_certificate(PUBLIC_NAME, days=80)


def network_delay(site: SiteTwo) -> Iterator[None]:
    name, usual, detour = full_name("pricing-1"), ADDRESSES["pricing-1"], "127.0.2.1"
    with slow_relay((detour, 8080), (usual, 8080), 0.45), slow_relay((detour, 9464), (usual, 9464), 0):
        site.host.name_address(name, detour)
        yield
        site.host.name_address(name, usual)


def traffic_surge(site: SiteTwo) -> Iterator[None]:
    with site.visitors.times(6):
        yield


def ticket_sale(site: SiteTwo) -> Iterator[None]:
    with site.visitors.times(2.4):
        yield


def rolling_deploy(site: SiteTwo) -> Iterator[None]:
    for replica in REPLICAS:
        site.release(replica, "2.32.0")
    young = 'time() - process_start_time_seconds{service="api"} < 60'
    with added_rule(site.host, "ServiceRestarted", young, "{{ $labels.instance }} has restarted"):
        yield


def noisy_indexer(site: SiteTwo) -> Iterator[None]:
    slow = 'haproxy_backend_response_time_average_seconds{proxy="api"} > 0.02'
    rule = added_rule(site.host, "HAProxyBackendSlow", slow, "Backend {{ $labels.proxy }} is slow")
    with site.flags("indexer", batch=30, bad_share=0.9), rule:
        yield


def few_consumers(site: SiteTwo) -> Iterator[None]:
    few = "rabbitmq_queue_consumers < 2"  # the queue has only ever had one
    with added_rule(site.host, "RabbitmqFewConsumers", few, "{{ $labels.queue }} has few consumers"):
        yield


CASES = [
    Case(replica_killed, "api", "process.down", also=(("api-2", "process.down"),)),
    Case(rows_locked, "mariadb", "database.lock"),
    Case(ticket_sale),
    # The broker does its job; it is the worker that somebody must see to.
    Case(consumer_stuck, "mailer", "queue.backlog", also=(("mailer", "code.slow"),)),
    Case(slow_tail, "pricing", "code.slow"),
    Case(memcached_killed, "memcached", "process.down"),
    Case(noisy_indexer),
    Case(crash_loop, "pricing", "process.crashing"),
    Case(certificate_expiring, "haproxy", "certificate.expiring", also=((PUBLIC_NAME, "certificate.expiring"),)),
    Case(slow_code, "api", "code.slow"),
    Case(few_consumers),
    Case(memory_leak, "mailer", "resource.memory"),
    # The link has two ends.
    Case(network_delay, "pricing", "network.delay", also=(("api", "network.delay"),)),
    Case(rolling_deploy),
    Case(cpu_burn, "pricing", "resource.cpu"),
    # It arrives at the one, and overwhelms the other.
    Case(traffic_surge, "api", "traffic.surge", also=(("haproxy", "traffic.surge"),)),
]
