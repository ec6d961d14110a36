"""Site two: a ticket office with replicas, where programs know each other by host name."""

from datetime import datetime
from typing import ClassVar

from benchmarks.lab import certificates, monitoring, programs
from benchmarks.lab.host import LabError
from benchmarks.lab.load import Visitors
from benchmarks.lab.monitoring import Job, job, probe_job
from benchmarks.lab.site import Site

SCHEMA = """
    CREATE TABLE events (id INT PRIMARY KEY, title VARCHAR(80), seats_left INT NOT NULL);
    CREATE TABLE bookings (id INT AUTO_INCREMENT PRIMARY KEY, event_id INT NOT NULL, price INT NOT NULL);
    INSERT INTO events SELECT seq, CONCAT('Concert ', seq), 100000 FROM seq_1_to_200;
"""
REPLICAS = ["api-1", "api-2", "api-3"]
MACHINES = ["lb-1", *REPLICAS, "pricing-1", "cache-1", "db-1", "mq-1", "mailer-1", "indexer-1", "metal-1"]
ADDRESSES = {machine: f"127.0.1.{number}" for number, machine in enumerate(MACHINES, 11)}
PUBLIC_NAME = "tickets.example.com"
EVENT, BOOKING = "GET /v1/events/{id}", "POST /v1/events/{id}/bookings"


def full_name(machine: str) -> str:
    return f"{machine}.prod.internal"


def _known_as(machine: str, *ports: int) -> list[str]:
    return [machine, full_name(machine), *(f"{full_name(machine)}:{port}" for port in ports)]


class SiteTwo(Site):
    hostname, rules = "metal-1", "two.yml"
    names: ClassVar = {
        "haproxy": ["edge", *_known_as("lb-1", 8404)],
        PUBLIC_NAME: [f"https://{PUBLIC_NAME}", f"https://{PUBLIC_NAME}/healthz", f"{PUBLIC_NAME}:443"],
        "api": [],
        **{replica: _known_as(replica, 8080, 9464) for replica in REPLICAS},
        "pricing": _known_as("pricing-1", 8080, 9464),
        "mailer": _known_as("mailer-1", 9464),
        "indexer": _known_as("indexer-1", 9464),
        "memcached": _known_as("cache-1", 11211),
        "mariadb": ["mysql", "mysqld", "tickets-db", *_known_as("db-1", 3306)],
        "rabbitmq": ["broker", "rabbit", "rabbit@mq-1", *_known_as("mq-1", 5672, 15692)],
        "metal-1": _known_as("metal-1", 9100),
    }
    group_by: ClassVar = ["alertname", "service"]
    databases: ClassVar = {
        "MYSQL_URL": f"mysql://monitor:{programs.password('monitor')}@{full_name('db-1')}:3306/tickets"
    }
    visitors = Visitors(f"{PUBLIC_NAME}:80", [*[EVENT, EVENT, BOOKING] * 3, EVENT])

    def start(self) -> list[Job]:
        for machine, address in ADDRESSES.items():
            self.host.name_address(full_name(machine), address)
        self.host.name_address(PUBLIC_NAME, ADDRESSES["lb-1"])
        self._start_services()
        self._start_exporters()
        return _jobs()

    def install_certificate(self, name: str, days: float) -> datetime:
        """HAProxy serves a new certificate for `name` in the place of its own, with no restart. Returns its end."""
        until = certificates.in_days(days)
        own, new = certificates.path(PUBLIC_NAME), certificates.issue(name, until)
        programs.tell_haproxy(f"set ssl cert {own} <<\n{new.read_text()}")
        if "Success" not in (answer := programs.tell_haproxy(f"commit ssl cert {own}")):
            raise LabError(f"HAProxy refused the certificate: {answer}")
        return until

    def _start_services(self) -> None:
        host = self.host
        programs.rabbitmq(host, full_name("mq-1"), "tickets")
        programs.mariadb(host, full_name("db-1"), "tickets", SCHEMA, ["api", "billing"])
        programs.memcached(host, full_name("cache-1"))
        shared = {"DB_PASSWORD": programs.password("api"), "MQ_PASSWORD": programs.password("tickets")}
        for app, version in {"pricing": "5.3.1", "mailer": "1.8.0", "indexer": "0.4.7"}.items():
            self.run_app(app, app, f"apps/{app}.log", HOST=full_name(f"{app}-1"), VERSION=version, **shared)
        for replica in REPLICAS:
            self.run_app(replica, "api", f"apps/{replica}.log", HOST=full_name(replica), VERSION="2.31.0", **shared)
        certificates.make_authority()
        servers = "\n".join(f"server {replica} {full_name(replica)}:8080 check" for replica in REPLICAS)
        proxies = f"""
            frontend www
                bind {PUBLIC_NAME}:80
                bind {PUBLIC_NAME}:443 ssl crt {certificates.issue(PUBLIC_NAME, certificates.in_days(80))}
                default_backend api
            backend api
                balance roundrobin
                option httpchk GET /healthz
                {servers}"""
        programs.haproxy(host, full_name("lb-1"), proxies)

    def _start_exporters(self) -> None:
        host, database, metal = self.host, full_name("db-1"), full_name("metal-1")
        source = f"monitor:{programs.password('monitor')}@({database}:3306)/"
        monitoring.exporter(host, "mysqld", f"{database}:9104", DATA_SOURCE_NAME=source)
        monitoring.node_exporter(host, f"{metal}:9100")
        monitoring.process_exporter(host, f"{metal}:9256", ["haproxy", "memcached", "mariadbd", "beam.smp"])
        monitoring.blackbox_exporter(host, f"{metal}:9115", certificates.AUTHORITY)


def _jobs() -> list[Job]:
    metal = full_name("metal-1")
    apps = {"api": REPLICAS} | {app: [f"{app}-1"] for app in ("pricing", "mailer", "indexer")}
    targets = [
        {"targets": [f"{full_name(machine)}:9464" for machine in machines], "labels": {"service": app}}
        for app, machines in apps.items()
    ]
    return [
        {"job_name": "apps", "static_configs": targets},
        job("haproxy-metrics", f"{full_name('lb-1')}:8404", service="edge"),
        job("mysqld-exporter", f"{full_name('db-1')}:9104", service="tickets-db"),
        job("rabbitmq-prometheus", f"{full_name('mq-1')}:15692", service="broker"),
        job("node-exporter", f"{metal}:9100"),
        job("process-exporter", f"{metal}:9256"),
        probe_job("blackbox-https", "http_2xx", f"{metal}:9115", f"https://{PUBLIC_NAME}/healthz"),
        # Debian has no exporter for memcached.
        probe_job("blackbox-tcp", "tcp_connect", f"{metal}:9115", f"{full_name('cache-1')}:11211"),
    ]
