"""Troubles that take minutes to arrive, for the checkup to foretell. Each returns when its limit was reached."""

import os
import random
import resource
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psycopg
import redis

from benchmarks.lab.site_one import SiteOne, database_url
from benchmarks.lab.site_two import PUBLIC_NAME, SiteTwo


@dataclass(frozen=True)
class Trouble:
    course: Callable[[Any], float]
    culprit: str
    kind: str
    alert: str


def _unevenly(seconds: float, dice: random.Random) -> None:
    time.sleep(seconds * dice.uniform(0.3, 1.7))


def disk_fills(site: SiteOne) -> float:
    dump, dice = Path("/srv/data/export.dump"), random.Random(1)
    try:
        with dump.open("ab", buffering=0) as file:
            while True:
                file.write(bytes(450_000))
                _unevenly(1, dice)
    except OSError:
        return time.time()
    finally:
        dump.unlink()


def cache_fills(site: SiteOne) -> float:
    dice = random.Random(2)
    with redis.Redis("127.0.0.1", socket_timeout=10) as client:
        try:
            while True:
                for _ in range(50):
                    client.set(f"export:{uuid.uuid4()}", os.urandom(2000))
                _unevenly(1, dice)
        except redis.OutOfMemoryError:
            return time.time()
        finally:
            client.delete(*client.keys("export:*"))


def connections_leak(site: SiteOne) -> float:
    held, dice = [], random.Random(3)
    try:
        while True:
            held.append(psycopg.connect(database_url("reports"), application_name="report-builder", autocommit=True))
            _unevenly(6.5, dice)
    except psycopg.OperationalError:
        return time.time()
    finally:
        for connection in held:
            connection.close()


def memory_leaks(site: SiteTwo) -> float:
    """Under a limit such as systemd's `LimitAS`, until it logs a `MemoryError`."""
    pid, log = site.host.processes["mailer"].pid, site.host.programs["mailer"].output
    limit = int(Path(f"/proc/{pid}/statm").read_text().split()[0]) * resource.getpagesize() + 400_000_000
    resource.prlimit(pid, resource.RLIMIT_AS, (limit, limit))
    with site.flags("mailer", keep_megabytes=0.55):
        while "MemoryError" not in log.read_text():
            time.sleep(0.5)
        reached = time.time()
    site.deploy("mailer")
    return reached


def certificate_runs_out(site: SiteTwo) -> float:
    """Its rule fires with 14 days left, which is in two minutes. Its end is not waited for."""
    return site.install_certificate(PUBLIC_NAME, days=14 + 120 / 86_400).timestamp()


TROUBLES = {
    "one": [
        Trouble(disk_fills, "web-1", "resource.disk", "HostOutOfDiskSpace"),
        Trouble(cache_fills, "redis", "cache.full", "RedisMemoryHigh"),
        Trouble(connections_leak, "postgres", "database.connections", "PostgresqlTooManyConnections"),
    ],
    "two": [
        Trouble(memory_leaks, "mailer", "resource.memory", "ProcessMemoryHigh"),
        Trouble(certificate_runs_out, PUBLIC_NAME, "certificate.expiring", "CertificateExpiresSoon"),
    ],
    "three": [],  # it stays healthy throughout
    "traced": [],
}
