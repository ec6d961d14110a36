"""Site two's cases that were written after the diagnosis, without sight of it. The table is at the end."""

import random
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPException

import pymysql

from benchmarks.lab.cases import Case
from benchmarks.lab.host import LabError, call, repeating, wait_until
from benchmarks.lab.programs import mariadb_admin, password
from benchmarks.lab.site_two import ADDRESSES, PUBLIC_NAME, REPLICAS, SiteTwo, full_name


def _administer(statement: str) -> None:
    with mariadb_admin() as admin:
        admin.cursor().execute(statement)


def _limit_broker_memory(*limit: str) -> None:
    control = ["env", "HOME=/var/lib/rabbitmq", "LANG=C.UTF-8", "/usr/lib/rabbitmq/bin/rabbitmqctl"]
    call(*control, "--node", "rabbit@mq-1", "set_vm_memory_high_watermark", *limit, user="rabbitmq")


def wrong_certificate(site: SiteTwo) -> Iterator[None]:
    site.install_certificate("staging.example.com", days=90)
    yield
    site.install_certificate(PUBLIC_NAME, days=80)


def mariadb_read_only(site: SiteTwo) -> Iterator[None]:
    """As after a failover that was left half done. The bystander has a bad day at the same time."""
    with site.flags("indexer", batch=30, bad_share=0.9):
        _administer("SET GLOBAL read_only = ON")
        yield
        _administer("SET GLOBAL read_only = OFF")


def broker_memory_alarm(site: SiteTwo) -> Iterator[None]:
    """The limit is set below what RabbitMQ holds, so it blocks its publishers."""
    _limit_broker_memory("absolute", "64MB")
    yield
    _limit_broker_memory("0.4")


def packets_lost(site: SiteTwo) -> Iterator[None]:
    """The kernel drops a fifth of the packets on their way to the database's machine."""
    drop = f"ip daddr {ADDRESSES['db-1']} numgen random mod 5 0 drop"
    call("nft", f"table ip lossy {{ chain input {{ type filter hook input priority 0; {drop}; }}; }}")
    yield
    call("nft", "delete table ip lossy")


def name_unresolvable(site: SiteTwo) -> Iterator[None]:
    """pricing runs on, and Prometheus keeps the connection that it has."""
    site.host.forget_name(full_name("pricing-1"))
    yield
    site.host.name_address(full_name("pricing-1"), ADDRESSES["pricing-1"])


def too_many_connections(site: SiteTwo) -> Iterator[None]:
    """billing never closes a connection. Customers notice once a harmless release makes api connect anew."""
    login = {"user": "billing", "password": password("billing"), "database": "tickets"}
    login |= {"ssl_disabled": True}  # preparing TLS for each connection takes long on a busy machine
    refusals = []

    def open_another() -> None:
        try:
            held.enter_context(pymysql.connect(host=full_name("db-1"), read_timeout=10, **login))
        except pymysql.OperationalError as error:
            refusals.append(error)

    with ExitStack() as held, repeating(open_another, 0.05):
        if not wait_until(lambda: refusals, 60):
            raise LabError("MariaDB did not run out of connections")
        site.announce("api", "Deploy 2.32.1")
        for replica in REPLICAS:
            site.release(replica, "2.32.1")
        yield


def crawler_on_old_links(site: SiteTwo) -> Iterator[None]:
    def follow_a_link() -> None:
        crawler = HTTPConnection(PUBLIC_NAME, timeout=10, source_address=("127.0.8.8", 0))
        with suppress(OSError, HTTPException), closing(crawler):
            crawler.request("GET", f"/archive/2019/{random.randint(1, 5000)}.html")
            crawler.getresponse().read()

    with repeating(follow_a_link, 0.4):
        yield


CASES = [
    Case(
        wrong_certificate,
        "haproxy",
        "certificate.invalid",
        also=((PUBLIC_NAME, "certificate.invalid"),),
        written_last=True,
    ),
    Case(mariadb_read_only, "mariadb", "database.read_only", written_last=True),
    Case(broker_memory_alarm, "rabbitmq", "resource.memory", written_last=True),
    Case(crawler_on_old_links, written_last=True),
    # The link has two ends.
    Case(packets_lost, "mariadb", "network.loss", also=(("api", "network.loss"),), written_last=True),
    # The one cannot resolve a name, and it is the other's record that is gone.
    Case(name_unresolvable, "api", "routing.dns", also=(("pricing", "routing.dns"),), written_last=True),
    Case(too_many_connections, "mariadb", "database.connections", written_last=True),
]
