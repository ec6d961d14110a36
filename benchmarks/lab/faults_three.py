"""What goes wrong on site three, and its false alarms. The table is at the end."""

import random
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import psycopg
import requests

from benchmarks.lab.cases import Case
from benchmarks.lab.host import repeating
from benchmarks.lab.monitoring import added_rule
from benchmarks.lab.programs import password
from benchmarks.lab.site_three import PUBLIC_NAME, SiteThree, in_mariadb, in_postgres, wallet_database


def fleet_database_killed(site: SiteThree) -> Iterator[None]:
    site.host.kill("mariadb")
    yield
    site.host.start("mariadb")


def nil_in_release(site: SiteThree) -> Iterator[None]:
    site.announce("rentals", "Deploy r413")
    with site.restarted_with("rentals", RELEASE="r413"):
        yield
        site.announce("rentals", "Roll back to r412")


def migration_blocked(site: SiteThree) -> Iterator[None]:
    """A transaction is left open, a migration waits for it, and every query waits for the migration."""
    with ThreadPoolExecutor() as background:
        with psycopg.connect(wallet_database("analyst"), application_name="DBeaver", connect_timeout=10) as analyst:
            analyst.execute("SELECT sum(cents) FROM wallets")
            migration = background.submit(in_postgres, "ALTER TABLE wallets ADD COLUMN currency text")
            yield
        migration.result()


def voucher_panic_loop(site: SiteThree) -> Iterator[None]:
    def supervise() -> None:
        if not site.host.is_running("wallet"):
            site.host.start("wallet")

    with repeating(supervise, 3):
        in_postgres("INSERT INTO top_ups (rider_id, voucher) VALUES (17, 'SPRING')")
        yield
        in_postgres("DELETE FROM top_ups")
    site.restart("wallet")


def wallet_pool_leak(site: SiteThree) -> Iterator[None]:
    in_postgres("UPDATE wallets SET frozen = true WHERE rider_id % 4 = 0")
    yield
    in_postgres("UPDATE wallets SET frozen = false WHERE frozen")
    site.restart("wallet")


def stale_wallet_url(site: SiteThree) -> Iterator[None]:
    with site.restarted_with("rentals", WALLET_URL="http://127.0.0.1:7000"):
        yield


def fleet_password_rotated(site: SiteThree) -> Iterator[None]:
    in_mariadb("ALTER USER rentals IDENTIFIED BY 'this-quarters'")
    yield
    in_mariadb(f"ALTER USER rentals IDENTIFIED BY '{password('rentals')}'")


def rides_index_lost(site: SiteThree) -> Iterator[None]:
    in_mariadb("DROP INDEX index_rides_on_rider_id ON fleet.rides")
    yield
    in_mariadb("CREATE INDEX index_rides_on_rider_id ON fleet.rides (rider_id)")


def unbounded_cache(site: SiteThree) -> Iterator[None]:
    site.announce("wallet", "Deploy v2.9.0")
    with site.restarted_with("wallet", RELEASE="v2.9.0"):
        yield
        site.announce("wallet", "Roll back to v2.8.3")


def worker_on_wrong_queue(site: SiteThree) -> Iterator[None]:
    with site.restarted_with("receipts", QUEUE="queue:default"):
        yield


def crawler_on_dead_links(site: SiteThree) -> Iterator[None]:
    def crawl() -> None:
        with suppress(requests.RequestException):
            crawler.get(f"http://{PUBLIC_NAME}/blog/{random.randint(1, 900)}", timeout=5)

    with requests.Session() as crawler, repeating(crawl, 0.3):
        crawler.trust_env, crawler.headers["User-Agent"] = False, "LinkChecker/10.2"
        yield


def fragmentation_rule(site: SiteThree) -> Iterator[None]:
    """The ratio is always high in a Redis that holds little."""
    with added_rule(site.host, "RedisFragmented", "redis_mem_fragmentation_ratio > 1.5", "Redis memory is fragmented"):
        yield


_case = partial(Case, written_last=True)
CASES = [
    _case(nil_in_release, "rentals", "code.errors"),
    _case(migration_blocked, "postgres", "database.lock"),
    _case(crawler_on_dead_links),
    _case(rides_index_lost, "mariadb", "database.slow_query"),
    _case(voucher_panic_loop, "wallet", "process.crashing"),
    _case(worker_on_wrong_queue, "receipts", "queue.backlog"),
    _case(fleet_password_rotated, "rentals", "database.credentials"),
    _case(wallet_pool_leak, "wallet", "resource.pool"),
    _case(fragmentation_rule),
    _case(stale_wallet_url, "rentals", "routing.address"),
    _case(unbounded_cache, "wallet", "resource.memory"),
    _case(fleet_database_killed, "mariadb", "process.down"),
]
