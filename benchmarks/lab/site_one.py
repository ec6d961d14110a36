"""Site one: a shop on one host, where programs know each other by address."""

from typing import ClassVar

from benchmarks.lab import monitoring, programs
from benchmarks.lab.load import Visitors
from benchmarks.lab.monitoring import Job, job, probe_job
from benchmarks.lab.site import Site

SCHEMA = """
    CREATE TABLE stock (sku int PRIMARY KEY, quantity int NOT NULL);
    CREATE TABLE movements (id serial PRIMARY KEY, sku int NOT NULL, quantity int NOT NULL);
    INSERT INTO stock SELECT n, 100000 FROM generate_series(1, 20000) n;
    INSERT INTO movements (sku, quantity) SELECT 1 + n % 20000, 1 FROM generate_series(1, 400000) n;
    CREATE INDEX movements_sku ON movements (sku);
    GRANT ALL ON stock, movements, movements_id_seq TO inventory, maintenance, reports;
"""
PRODUCT, CHECKOUT, HISTORY = "GET /products/{id}", "POST /checkout/{id}", "GET /history/{id}"


def database_url(role: str, password: str | None = None) -> str:
    return f"postgresql://{role}:{password or programs.password(role)}@127.0.0.1:5432/store"


class SiteOne(Site):
    hostname, rules = "web-1", "one.yml"
    names: ClassVar = {
        "nginx": ["127.0.0.1:80"],
        "shop": ["127.0.0.1:8001"],
        "inventory": ["127.0.0.1:8002"],
        "thumbnailer": ["127.0.0.1:8003"],
        "redis": ["redis-server", "127.0.0.1:6379"],
        "postgres": ["postgresql", f"postgresql-{programs.POSTGRES_PROGRAMS.parent.name}-main", "127.0.0.1:5432"],
        "web-1": ["node", "127.0.0.1", "127.0.0.1:9100", "localhost", "/srv/data"],
    }
    group_by: ClassVar = ["alertname", "job"]
    databases: ClassVar = {"POSTGRES_URL": database_url("monitor")}
    visitors = Visitors("127.0.0.1:80", [*[PRODUCT, PRODUCT, CHECKOUT] * 3, HISTORY])

    def start(self) -> list[Job]:
        host = self.host
        host.add_disk("/srv/data", 128)
        programs.postgres(host, "store", SCHEMA, ["inventory", "maintenance", "reports"])
        programs.redis(host)
        database = database_url("inventory")
        self.run_app("inventory", "inventory", "inventory/inventory.log", VERSION="3.2.0", DATABASE_URL=database)
        self.run_app("shop", "shop", "shop/shop.log", VERSION="1.14.2")
        self.run_app("thumbnailer", "thumbnailer", "thumbnailer/thumbnailer.log", VERSION="0.9.1")
        programs.nginx(host, "location / { proxy_pass http://127.0.0.1:8001; proxy_read_timeout 5s; }")

        monitoring.exporter(host, "nginx", "127.0.0.1:9113", "--nginx.scrape-uri=http://127.0.0.1:8080/stub_status")
        monitoring.exporter(host, "redis", "127.0.0.1:9121", "--redis.addr=redis://127.0.0.1:6379")
        source = f"{database_url('monitor')}?sslmode=disable"
        monitoring.exporter(host, "postgres", "127.0.0.1:9187", DATA_SOURCE_NAME=source)
        monitoring.node_exporter(host, "127.0.0.1:9100")
        monitoring.process_exporter(host, "127.0.0.1:9256", ["nginx", "redis-server", "postgres"])
        monitoring.blackbox_exporter(host, "127.0.0.1:9115")
        ports = {"shop": 8001, "inventory": 8002, "thumbnailer": 8003, "nginx": 9113, "redis": 9121}
        ports |= {"postgres": 9187, "node": 9100, "process": 9256}
        probe = probe_job("blackbox", "http_2xx", "127.0.0.1:9115", "http://127.0.0.1/")
        return [*(job(name, f"127.0.0.1:{port}") for name, port in ports.items()), probe]
