"""Site three: a bicycle hire written in Ruby and Go, with its own habits of naming."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import ClassVar

from benchmarks.lab import monitoring, programs
from benchmarks.lab.host import Program, call
from benchmarks.lab.load import Visitors
from benchmarks.lab.monitoring import Job, job, probe_job
from benchmarks.lab.programs import mariadb_admin, password, postgres_admin
from benchmarks.lab.site import Site

WALLET_SCHEMA = """
    CREATE TABLE wallets (rider_id int PRIMARY KEY, cents int NOT NULL, frozen boolean NOT NULL DEFAULT false);
    CREATE TABLE top_ups (id serial PRIMARY KEY, rider_id int NOT NULL, cents int, voucher text);
    INSERT INTO wallets SELECT n, 1000000 FROM generate_series(1, 5000) n;
    GRANT SELECT, UPDATE, DELETE ON wallets, top_ups TO wallet_rw;
    GRANT SELECT ON wallets TO analyst;
"""
FLEET_SCHEMA = """
    CREATE TABLE stations (id INT PRIMARY KEY, name VARCHAR(40), bikes INT NOT NULL);
    CREATE TABLE rides (id INT AUTO_INCREMENT PRIMARY KEY, rider_id INT NOT NULL, minutes INT NOT NULL);
    INSERT INTO stations SELECT seq, CONCAT('Station ', seq), 12 FROM seq_1_to_200;
    INSERT INTO rides (rider_id, minutes) SELECT 1 + seq % 50000, 15 FROM seq_1_to_400000;
    CREATE INDEX index_rides_on_rider_id ON rides (rider_id);
    SET GLOBAL slow_query_log_file = '/var/log/mysql/mariadb-slow.log', long_query_time = 0.02, slow_query_log = ON;
"""
APPS = "/srv/apps/velo"
GO_CACHE = "/var/cache/pulseagent-lab"  # outlasts the run: a first build can take minutes on a busy machine
PUBLIC_NAME, FLEET_DB = "api.velo.example", "fleetdb.velo.lan"
STATION, ACCOUNT = "GET /stations/{id}", "GET /riders/{id}/account"
RIDE, HISTORY = "POST /riders/{id}/rides", "GET /riders/{id}/rides"


def wallet_database(role: str) -> str:
    return f"postgresql://{role}:{password(role)}@127.0.0.1:5432/wallet"


def in_postgres(statement: str) -> None:
    with postgres_admin("wallet") as admin:
        admin.execute("SET statement_timeout = '3min'")
        admin.execute(statement)


def in_mariadb(statement: str) -> None:
    with mariadb_admin() as admin, admin.cursor() as cursor:
        cursor.execute(statement)


def _local(*ports: int) -> list[str]:
    return [f"{host}:{port}" for port in ports for host in ("localhost", "127.0.0.1")]


class SiteThree(Site):
    hostname, rules = "velo-prod-01", "three.yml"
    names: ClassVar = {
        "nginx": ["nginx_exporter", PUBLIC_NAME, f"http://{PUBLIC_NAME}/up", *_local(80, 9113)],
        "rentals": ["velo-rentals", "velo_rentals", "rentals_app", "rentals-puma", "puma", *_local(9292)],
        "wallet": ["velo-wallet", "velo_wallet", "walletd", *_local(7070)],
        "receipts": ["receipts-worker", "receipts_worker", "receipts.rb"],
        "redis": ["redis_exporter", "redis-server", *_local(6379, 9121)],
        "postgres": [
            *("postgresql", "pg", "postgres_exporter", f"postgresql-{programs.POSTGRES_PROGRAMS.parent.name}-main"),
            *_local(5432, 9187),
        ],
        "mariadb": [
            *("mysql", "mysqld", "mariadbd", "mysqld_exporter", "mariadb-slow", "fleet", "fleetdb"),
            *(FLEET_DB, f"{FLEET_DB}:3306", f"{FLEET_DB}:9104"),
        ],
        "velo-prod-01": ["node", "node_exporter", "localhost", "127.0.0.1", *_local(9100)],
    }
    group_by: ClassVar = ["alertname", "instance"]
    databases: ClassVar = {
        "POSTGRES_URL": wallet_database("monitor"),
        "MYSQL_URL": f"mysql://monitor:{password('monitor')}@{FLEET_DB}:3306/fleet",
    }
    visitors = Visitors(f"{PUBLIC_NAME}:80", [*[STATION, ACCOUNT, RIDE] * 3, HISTORY])

    def start(self) -> list[Job]:
        host = self.host
        host.name_address(PUBLIC_NAME, "127.0.0.1")
        host.name_address(FLEET_DB, "127.0.3.20")
        programs.postgres(host, "wallet", WALLET_SCHEMA, ["wallet_rw", "analyst"])
        host.log("mysql/mariadb-slow.log", "mysql")
        programs.mariadb(host, FLEET_DB, "fleet", FLEET_SCHEMA, ["rentals"])
        programs.redis(host)
        self._start_apps()
        upstream = "upstream rentals_app { server 127.0.0.1:9292; }"
        programs.nginx(host, "location / { proxy_pass http://rentals_app; proxy_read_timeout 8s; }", upstream)
        return self._start_exporters()

    @contextmanager
    def restarted_with(self, name: str, **environment: str) -> Iterator[None]:
        """This team deploys by stopping a program and starting it again, and goes back in the same way."""
        usual = self.host.programs[name]
        self.restart(name, replace(usual, environment=usual.environment | environment))
        yield
        self.restart(name, usual)

    def restart(self, name: str, program: Program | None = None) -> None:
        self.host.kill(name, signal.SIGTERM)
        self.host.run(name, program or self.host.programs[name])

    def _start_apps(self) -> None:
        host, shared = self.host, {"REDIS_URL": "redis://localhost:6379/0", "RELEASE": "r412"}
        go_settings = ["GO111MODULE=off", "GOPROXY=off", "GOPATH=/usr/share/gocode", f"GOCACHE={GO_CACHE}"]
        call("env", *go_settings, "go", "build", "-o", f"{APPS}/walletd", f"{APPS}/walletd.go")
        settings = {"RELEASE": "v2.8.3", "PG_DSN": f"{wallet_database('wallet_rw')}?sslmode=disable&connect_timeout=2"}
        log = host.log("velo/walletd.log")
        host.run("wallet", Program([f"{APPS}/walletd"], log, ("127.0.0.1", 7070), environment=settings))
        settings = shared | {"DB_HOST": FLEET_DB, "DB_PASSWORD": password("rentals"), "TMPDIR": "/run"}
        settings["WALLET_URL"] = "http://127.0.0.1:7070"
        puma = ["puma", "-e", "production", "-t", "4:32", "-b", "tcp://127.0.0.1:9292", f"{APPS}/rentals.ru"]
        host.run("rentals", Program(puma, host.log("velo/rentals-puma.log"), ("127.0.0.1", 9292), environment=settings))
        log, settings = host.log("velo/receipts_worker.log"), shared | {"QUEUE": "queue:receipts"}
        host.run("receipts", Program([f"{APPS}/receipts.rb"], log, environment=settings))

    def _start_exporters(self) -> list[Job]:
        host, watched = self.host, ["nginx", "puma", "walletd", "receipts.rb", "redis-server", "postgres", "mariadbd"]
        monitoring.exporter(host, "nginx", "localhost:9113", "--nginx.scrape-uri=http://127.0.0.1:8080/stub_status")
        queue = "--check-single-keys=queue:receipts"
        monitoring.exporter(host, "redis", "localhost:9121", "--redis.addr=redis://localhost:6379", queue)
        source = f"{wallet_database('monitor')}?sslmode=disable"
        monitoring.exporter(host, "postgres", "localhost:9187", DATA_SOURCE_NAME=source)
        source = f"monitor:{password('monitor')}@({FLEET_DB}:3306)/"
        monitoring.exporter(host, "mysqld", f"{FLEET_DB}:9104", DATA_SOURCE_NAME=source)
        monitoring.node_exporter(host, "localhost:9100")
        monitoring.process_exporter(host, "localhost:9256", watched, named_by="{{.Comm}}")
        monitoring.blackbox_exporter(host, "localhost:9115")
        ports = {"nginx": 9113, "redis": 9121, "postgres": 9187, "node": 9100, "process": 9256}
        return [
            job("velo-rentals", "localhost:9292", app="rentals", env="prod", team="riders"),
            job("velo-wallet", "localhost:7070", app="wallet", env="prod", team="payments"),
            job("mysqld_exporter", f"{FLEET_DB}:9104", env="prod", team="infra"),
            *(job(f"{kind}_exporter", f"localhost:{port}", env="prod", team="infra") for kind, port in ports.items()),
            probe_job("uptime", "http_2xx", "localhost:9115", f"http://{PUBLIC_NAME}/up"),
        ]
