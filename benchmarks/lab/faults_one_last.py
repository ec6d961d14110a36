"""Site one's cases that were written after the diagnosis, without sight of it. The table is at the end."""

import itertools
import os
import shutil
import signal
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psycopg

from benchmarks.lab.cases import Case
from benchmarks.lab.host import SETTINGS, repeating
from benchmarks.lab.monitoring import added_rule
from benchmarks.lab.site_one import SiteOne, database_url


@contextmanager
def _nginx_mistake(site: SiteOne, right: str, wrong: str) -> Iterator[None]:
    def reload(settings: str) -> None:
        site.host.write("nginx.conf", settings)
        site.host.processes["nginx"].send_signal(signal.SIGHUP)

    usual = (SETTINGS / "nginx.conf").read_text()
    reload(usual.replace(right, wrong))
    yield
    reload(usual)


def postgres_crashing(site: SiteOne) -> Iterator[None]:
    """When one backend dies of a signal, PostgreSQL ends every session and recovers."""

    def crash_a_backend() -> None:
        with suppress(psycopg.OperationalError), psycopg.connect(database_url("reports"), connect_timeout=3) as session:
            os.kill(session.info.backend_pid, signal.SIGSEGV)

    with repeating(crash_a_backend, 0.6):
        yield


def nginx_wrong_port(site: SiteOne) -> Iterator[None]:
    with _nginx_mistake(site, "127.0.0.1:8001", "127.0.0.1:8010"):
        yield


def inodes_exhausted(site: SiteOne) -> Iterator[None]:
    """Empty files use up the disk's inodes, and leave nearly all of its bytes free."""
    locks, numbers = Path("/srv/data/locks"), itertools.count()

    def leave_more() -> None:
        with suppress(OSError):
            for number in itertools.islice(numbers, 300):
                (locks / f"{number}.lock").touch()

    locks.mkdir()
    with repeating(leave_more, 0.1):
        yield
    shutil.rmtree(locks)


def redis_frozen(site: SiteOne) -> Iterator[None]:
    """Its port stays open. A harmless release of its caller comes just before, and stays."""
    site.announce("shop", "Deploy 1.14.3")
    site.release("shop", "1.14.3")
    time.sleep(10)
    site.host.processes["redis"].send_signal(signal.SIGSTOP)
    yield
    site.host.processes["redis"].send_signal(signal.SIGCONT)


def nginx_limit_too_low(site: SiteOne) -> Iterator[None]:
    """`worker_connections` loses a digit, and some slow uploads then hold them all."""

    def begin_an_upload() -> None:
        with suppress(OSError):
            upload = uploads.enter_context(socket.create_connection(("127.0.0.1", 80), timeout=2))
            upload.sendall(b"POST /uploads HTTP/1.1\r\nHost: web-1\r\nContent-Length: 500000\r\n\r\n")

    mistake = _nginx_mistake(site, "worker_connections 768", "worker_connections 76")
    with mistake, ExitStack() as uploads, repeating(begin_an_upload, 0.2):
        yield


def wrong_database_port(site: SiteOne) -> Iterator[None]:
    """The port is that of a connection pooler, which this site does not have."""
    site.announce("inventory", "Update the settings")
    site.deploy("inventory", DATABASE_URL=database_url("inventory").replace(":5432/", ":6432/"))
    yield
    site.announce("inventory", "Roll back the settings")
    site.deploy("inventory")


def nightly_export(site: SiteOne) -> Iterator[None]:
    def read_movements() -> None:
        session.execute("SELECT sku % 100, sum(quantity) FROM movements GROUP BY 1")

    rows = 'rate(pg_stat_database_tup_returned{datname="store"}[15s]) > 50000'
    with (
        psycopg.connect(database_url("reports"), application_name="nightly-export", autocommit=True) as session,
        added_rule(site.host, "PostgresqlManyRowsRead", rows, "{{ $value | humanize }} rows a second are read"),
        repeating(read_movements, 2),
    ):
        yield


CASES = [
    Case(postgres_crashing, "postgres", "process.crashing", written_last=True),
    # The same mistake, seen from the gateway and from the service behind it.
    Case(
        nginx_wrong_port,
        "nginx",
        "routing.address",
        also=(("shop", "routing.gateway"), ("nginx", "routing.gateway")),
        written_last=True,
    ),
    Case(inodes_exhausted, "web-1", "resource.disk", written_last=True),
    Case(nightly_export, written_last=True),
    Case(redis_frozen, "redis", "process.down", written_last=True),
    Case(nginx_limit_too_low, "nginx", "resource.pool", written_last=True),
    # The address where nothing is happens to be a database's.
    Case(
        wrong_database_port,
        "inventory",
        "database.address",
        also=(("inventory", "routing.address"),),
        written_last=True,
    ),
]
