"""What goes wrong on site one, and its false alarms. The table is at the end."""

import os
import uuid
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psycopg
import redis

from benchmarks.lab.cases import Case
from benchmarks.lab.host import repeating
from benchmarks.lab.monitoring import added_rule
from benchmarks.lab.programs import postgres_admin
from benchmarks.lab.site_one import SiteOne, database_url

SHOP_LATENCY = 'sum by (job, le) (rate(http_request_duration_seconds_bucket{job="shop"}[15s]))'


def _administer(*statements: str) -> None:
    with postgres_admin("store") as admin:
        for statement in statements:
            admin.execute(statement)


def redis_killed(site: SiteOne) -> Iterator[None]:
    site.host.kill("redis")
    yield
    site.host.start("redis")


def redis_full(site: SiteOne) -> Iterator[None]:
    def store_more() -> None:
        with suppress(redis.OutOfMemoryError):
            for _ in range(100):
                client.set(f"export:{uuid.uuid4()}", os.urandom(2000))

    with redis.Redis("127.0.0.1", socket_timeout=10) as client:
        with repeating(store_more, 0.05):
            yield
        client.delete(*client.keys("export:*"))


def table_locked(site: SiteOne) -> Iterator[None]:
    with psycopg.connect(database_url("maintenance"), application_name="nightly-reindex") as session:
        session.execute("LOCK TABLE stock IN ACCESS EXCLUSIVE MODE")
        yield


def connections_exhausted(site: SiteOne) -> Iterator[None]:
    held = []

    def open_another() -> None:
        with suppress(psycopg.OperationalError):
            held.append(psycopg.connect(database_url("reports"), application_name="report-builder", autocommit=True))
            held[-1].execute("SELECT count(*) FROM stock")

    with repeating(open_another, 0.25):
        yield
    for connection in held:
        connection.close()


def database_read_only(site: SiteOne) -> Iterator[None]:
    _administer("ALTER SYSTEM SET default_transaction_read_only = on", "SELECT pg_reload_conf()")
    yield
    _administer("ALTER SYSTEM RESET default_transaction_read_only", "SELECT pg_reload_conf()")


def index_dropped(site: SiteOne) -> Iterator[None]:
    _administer("DROP INDEX movements_sku")
    yield
    _administer("CREATE INDEX movements_sku ON movements (sku)")


def disk_filling(site: SiteOne) -> Iterator[None]:
    dump = Path("/srv/data/export.dump")

    def write_more() -> None:
        with suppress(OSError), dump.open("ab", buffering=0) as file:
            for _ in range(512):
                file.write(bytes(1024))

    with repeating(write_more, 0.1):
        yield
    dump.unlink()


def inventory_killed(site: SiteOne) -> Iterator[None]:
    site.host.kill("inventory")
    yield
    site.deploy("inventory")


def bad_deploy(site: SiteOne) -> Iterator[None]:
    site.announce("shop", "Deploy 1.15.0")
    site.deploy("shop", VERSION="1.15.0")
    yield
    site.announce("shop", "Roll back 1.15.0")
    site.deploy("shop")


def pool_exhausted(site: SiteOne) -> Iterator[None]:
    with site.flags("inventory", keep_connections=True):
        yield
    site.deploy("inventory")


def wrong_password(site: SiteOne) -> Iterator[None]:
    site.deploy("inventory", DATABASE_URL=database_url("inventory", "last-years"))
    yield
    site.deploy("inventory")


def nginx_killed(site: SiteOne) -> Iterator[None]:
    site.host.kill("nginx")
    yield
    site.host.start("nginx")


def tight_threshold(site: SiteOne) -> Iterator[None]:
    with added_rule(site.host, "ShopSlow", f"histogram_quantile(0.95, {SHOP_LATENCY}) > 0.005", "shop is slow"):
        yield


def shop_sale(site: SiteOne) -> Iterator[None]:
    with site.visitors.times(2.3):
        yield


def harmless_deploy(site: SiteOne) -> Iterator[None]:
    site.announce("inventory", "Deploy 3.2.1")
    site.release("inventory", "3.2.1")
    median = f"histogram_quantile(0.5, {SHOP_LATENCY}) > 0.01"
    with added_rule(site.host, "ShopMedianLatency", median, "The median latency of shop is over its objective"):
        yield


def noisy_thumbnailer(site: SiteOne) -> Iterator[None]:
    mean = 'sum by (job) (rate(http_request_duration_seconds_{}{{job="shop"}}[15s]))'
    rule = added_rule(site.host, "ShopResponseTime", f"{mean.format('sum')} / {mean.format('count')} > 0.01", "Slow")
    with site.flags("thumbnailer", batch=20, bad_share=0.8), rule:
        yield


CASES = [
    Case(redis_killed, "redis", "process.down"),
    Case(table_locked, "postgres", "database.lock"),
    Case(tight_threshold),
    Case(disk_filling, "web-1", "resource.disk"),
    Case(bad_deploy, "shop", "code.errors"),
    Case(redis_full, "redis", "cache.full"),
    Case(shop_sale),
    Case(connections_exhausted, "postgres", "database.connections"),
    Case(inventory_killed, "inventory", "process.down"),
    Case(index_dropped, "postgres", "database.slow_query"),
    Case(harmless_deploy),
    Case(database_read_only, "postgres", "database.read_only"),
    Case(nginx_killed, "nginx", "process.down"),
    Case(pool_exhausted, "inventory", "resource.pool"),
    Case(noisy_thumbnailer),
    Case(wrong_password, "inventory", "database.credentials"),
]
