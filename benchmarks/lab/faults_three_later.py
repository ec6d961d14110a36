"""More of site three's cases, written without sight of the diagnosis. The table is at the end."""

import resource
import shutil
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import psycopg
import redis

from benchmarks.lab.cases import Case
from benchmarks.lab.host import SETTINGS, LabError, Program, call, repeating, wait_until
from benchmarks.lab.monitoring import added_rule
from benchmarks.lab.programs import POSTGRES_PROGRAMS, postgres_admin
from benchmarks.lab.site_three import SiteThree, in_mariadb, in_postgres

POSTGRES_DISK = "/var/lib/postgresql"
DUMP = "mariadb-dump --no-defaults --socket=/run/mysqld/mysqld.sock --user=root"
COUNT_TRIPS = """
    local found = 0
    for station = 1, 200 do found = found + #redis.call('KEYS', 'trip:' .. station .. ':*') end
    return found
"""


@contextmanager
def _released(site: SiteThree, name: str, release: str) -> Iterator[None]:
    usual = site.host.programs[name].environment["RELEASE"]
    site.announce(name, f"Deploy {release}")
    with site.restarted_with(name, RELEASE=release):
        yield
        site.announce(name, f"Roll back to {usual}")


@contextmanager
def _backup(site: SiteThree, pipeline: str) -> Iterator[None]:
    site.host.run("backup", Program(["sh", "-c", pipeline], site.host.console("backup")))
    yield
    site.host.kill("backup")


def _postgres_answers() -> bool:
    with suppress(psycopg.OperationalError), postgres_admin("wallet"):
        return True
    return False


def release_before_migration(site: SiteThree) -> Iterator[None]:
    """The release reads a column that nobody has added yet."""
    with _released(site, "wallet", "v2.10.0"):
        yield


def query_for_each_rider(site: SiteThree) -> Iterator[None]:
    """Each query is quick, and one page now makes thousands."""
    p95 = "histogram_quantile(0.95, sum by (app, instance, le) (rate(http_req_duration_seconds_bucket[15s])))"
    # On a quick machine the page stays just under the site's own threshold.
    with added_rule(site.host, "RentalsSlow", f"{p95} > 0.25", "Riders wait"), _released(site, "rentals", "r414"):
        yield
        site.host.kill("rentals")  # a graceful stop would first finish every page that waits


def journal_files_leak(site: SiteThree) -> Iterator[None]:
    """The limit is low so that it is reached in seconds, where a real one takes hours."""
    with _released(site, "wallet", "v2.9.1"):
        resource.prlimit(site.host.processes["wallet"].pid, resource.RLIMIT_NOFILE, (96, 96))
        yield
    Path("/run/walletd.journal").unlink()


def worker_lacks_gem(site: SiteThree) -> Iterator[None]:
    """Nobody announces the worker's deploys, and nothing starts it again."""
    with site.restarted_with("receipts", RELEASE="r415"):
        yield


def backup_holds_lock(site: SiteThree) -> Iterator[None]:
    """The dump takes the global read lock, and the upload that reads from it stalls."""
    with _backup(site, f"{DUMP} --lock-all-tables fleet | sleep 300"):
        yield


def ride_ids_used_up(_: SiteThree) -> Iterator[None]:
    """The key of `rides` is a signed INT."""
    in_mariadb(f"ALTER TABLE fleet.rides AUTO_INCREMENT = {2**31 - 10}")
    yield
    in_mariadb(f"DELETE FROM fleet.rides WHERE id > {2**30}")
    in_mariadb("ALTER TABLE fleet.rides AUTO_INCREMENT = 1")


def grants_lost_in_rebuild(_: SiteThree) -> Iterator[None]:
    """A table is replaced by a compact copy, and privileges are not copied."""
    in_postgres("""
        LOCK TABLE wallets;
        CREATE TABLE compact (LIKE wallets INCLUDING ALL);
        INSERT INTO compact SELECT * FROM wallets;
        DROP TABLE wallets;
        ALTER TABLE compact RENAME TO wallets;
        ALTER INDEX compact_pkey RENAME TO wallets_pkey;
    """)
    yield
    in_postgres("GRANT SELECT, UPDATE, DELETE ON wallets TO wallet_rw; GRANT SELECT ON wallets TO analyst")


def postgres_setting_typo(site: SiteThree) -> Iterator[None]:
    """It is restarted for a new setting, and refuses the unit's lower case."""
    settings = Path(POSTGRES_DISK, POSTGRES_PROGRAMS.parent.name, "main/postgresql.conf")
    usual = settings.read_text()
    settings.write_text(f"{usual}\nshared_buffers = 256mb\n")
    site.host.kill("postgres", signal.SIGINT)
    site.host.spawn("postgres")
    yield
    settings.write_text(usual)
    site.host.spawn("postgres")
    site.host.await_start("postgres", _postgres_answers)


def abandoned_replication_slot(_: SiteThree) -> Iterator[None]:
    """The slot of a standby that is gone keeps every WAL segment. The page comes before the disk is quite full."""
    watched = Path("/srv/postgresql")  # the node exporter sees only what is mounted under /srv

    def fill_a_segment() -> None:
        if shutil.disk_usage(watched).free > 36 * 2**20:
            in_postgres("UPDATE wallets SET cents = cents WHERE rider_id > 4000; SELECT pg_switch_wal()")

    def reload_after(change: str) -> None:
        in_postgres(f"ALTER SYSTEM {change}")
        in_postgres("SELECT pg_reload_conf()")

    watched.mkdir()
    call("mount", "-o", "remount,size=480m", POSTGRES_DISK)
    call("mount", "--bind", POSTGRES_DISK, watched)
    reload_after("SET max_wal_size = '160MB'")  # without the slot, the same writes would fit
    in_postgres("SELECT pg_create_physical_replication_slot('standby_02', true)")
    with repeating(fill_a_segment, 0.7):
        yield
    in_postgres("SELECT pg_drop_replication_slot('standby_02')")
    in_postgres("CHECKPOINT")
    reload_after("RESET max_wal_size")
    call("mount", "-o", "remount,size=50%", POSTGRES_DISK)
    call("umount", "--lazy", watched)
    watched.rmdir()


def redis_cannot_save(_: SiteThree) -> Iterator[None]:
    """A restore leaves its folder to root. After one failed snapshot, Redis refuses every write."""

    def saved() -> bool:
        with suppress(redis.ResponseError):  # its own retry may be under way
            return bool(client.save())
        return False

    with redis.Redis("127.0.0.1", socket_timeout=10) as client:
        shutil.chown("/var/lib/redis", "root")
        client.bgsave()
        yield
        shutil.chown("/var/lib/redis", "redis")
        if not wait_until(saved, 30):
            raise LabError("Redis still cannot save")


def report_blocks_redis(_: SiteThree) -> Iterator[None]:
    """A report's script runs KEYS once for each station, and Redis serves nobody else meanwhile."""
    trips = [[f"trip:{station}:{number}" for number in range(500)] for station in range(1, 201)]
    with redis.Redis("127.0.0.1", socket_timeout=60, client_name="station-report") as client:
        for keys in trips:
            client.mset(dict.fromkeys(keys, 1))
        with repeating(lambda: client.eval(COUNT_TRIPS, 0), 1):
            yield
        for keys in trips:
            client.delete(*keys)


def rate_limit_for_everyone(site: SiteThree) -> Iterator[None]:
    """A limit that was meant for each visitor is keyed on the site's name."""

    def reload(settings: str) -> None:
        site.host.write("nginx.conf", settings)
        site.host.processes["nginx"].send_signal(signal.SIGHUP)

    usual = (SETTINGS / "nginx.conf").read_text()
    with_zone = usual.replace("http {", "http { limit_req_zone $host zone=per_visitor:1m rate=20r/m;")
    reload(with_zone.replace("proxy_pass", "limit_req zone=per_visitor; proxy_pass"))
    yield
    reload(usual)


def quiet_night(site: SiteThree) -> Iterator[None]:
    few = "sum by (app, instance) (rate(http_requests_total[15s])) < 6"
    with added_rule(site.host, "RentalsTrafficLow", few, "Few requests reach rentals"), site.visitors.times(0.3):
        yield


def backup_fools_forecast(site: SiteThree) -> Iterator[None]:
    """A dump of a few megabytes is copied slowly to an empty disk, and a rule draws a straight line through that."""
    disk = Path("/srv/backups")
    forecast = f'predict_linear(node_filesystem_avail_bytes{{mountpoint="{disk}"}}[30s], 4 * 3600) < 0'
    slowly = f"split --bytes=256k --filter='cat >> {disk}/fleet.sql; sleep 1'"
    disk.mkdir()
    call("mount", "-t", "tmpfs", "-o", "size=1g", "tmpfs", disk)
    rule = added_rule(site.host, "DiskWillFillIn4Hours", forecast, "{{ $labels.mountpoint }} will be full in 4 hours")
    with rule, _backup(site, f"{DUMP} --single-transaction fleet | {slowly}"):
        yield
    call("umount", "--lazy", disk)
    disk.rmdir()


_case = partial(Case, written_last=True)
CASES = [
    # The disk is the machine's, and what fills it is the database's.
    _case(abandoned_replication_slot, "postgres", "resource.disk", also=(("velo-prod-01", "resource.disk"),)),
    _case(query_for_each_rider, "rentals", "code.slow"),
    _case(backup_fools_forecast),
    _case(report_blocks_redis, "redis", "database.slow_query"),
    _case(journal_files_leak, "wallet", "resource.pool"),
    _case(rate_limit_for_everyone, "nginx", "code.errors"),
    _case(backup_holds_lock, "mariadb", "database.lock"),
    # The cause, and the state that it leaves Redis in.
    _case(redis_cannot_save, "redis", "volume.permission", also=(("redis", "database.read_only"),)),
    _case(postgres_setting_typo, "postgres", "process.down"),
    _case(ride_ids_used_up, "mariadb", "code.errors"),
    _case(quiet_night),
    # The one's role is refused, and it is in the other that the grant is missing.
    _case(grants_lost_in_rebuild, "wallet", "database.credentials", also=(("postgres", "database.credentials"),)),
    _case(worker_lacks_gem, "receipts", "process.down"),
    _case(release_before_migration, "wallet", "code.errors"),
]
