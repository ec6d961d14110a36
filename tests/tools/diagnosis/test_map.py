"""Names, addresses and calls, learned from what a site already has."""

import pytest

from tests.tools.diagnosis.scenes import Scenes
from tools.diagnosis.diagnoser import Diagnoser
from tools.diagnosis.map.addresses import addresses_in
from tools.diagnosis.map.placing import check_placing
from tools.diagnosis.topics import topic_of

scene = Scenes()


@scene({"postgres": "postgresql", "shop": "service"}, {"shop": {"postgres"}})
def one_database_under_three_names(site):
    site.app("shop", 8001)
    site.gauge("pg_settings_port", site.exporter("postgres", 9187, "pg_up"), 5544)
    site.log("postgresql-15-main", "LOG:  checkpoint starting")
    site.log("shop", "ERROR dial tcp 10.0.0.1:5544: i/o timeout")


@scene({"carts": "redis", "sessions": "redis", "shop": "service"}, {"shop": {"sessions"}})
def two_of_a_kind_are_told_apart_by_their_own_ports(site):
    site.app("shop", 8001)
    for job, exporter, port in (("carts", 9121, "6379"), ("sessions", 9122, "6380")):
        site.gauge("redis_instance_info", site.exporter(job, exporter, "redis_up") | {"tcp_port": port}, 1)
    site.log("shop", "ERROR redis: dial tcp 10.0.0.1:6380: i/o timeout")


@scene({"mysql": "mysql", "shop": "service"}, {"shop": {"mysql"}})
def a_client_library_names_its_server(site):
    site.app("shop", 8001)
    site.exporter("mysqld-exporter", 9104, "mysql_up")
    site.log("shop", "ERROR pymysql.err.OperationalError: (1213, 'Deadlock found')")


@scene({"nginx": "nginx", "shop": "service", "stock": "service"}, {"nginx": {"stock"}})
def a_proxy_names_its_upstream_and_not_its_client(site):
    site.exporter("nginx", 9113, "nginx_up")
    site.app("shop", 8001)
    site.app("stock", 8002)
    where = 'client: 10.0.0.1:8001, upstream: "http://10.0.0.1:8002/a", host: "shop"'
    site.log("nginx", f"[error] 7#7: *9 upstream timed out (110: Connection timed out), {where}")


@scene(dict.fromkeys(("acme-shop", "stock", "stock-worker"), "service"), {})
def a_log_goes_to_the_service_that_it_is_named_after(site):
    site.exporter("acme-shop", 8001)
    site.exporter("stock", 8002)
    for file in ("shop-puma", "stockd", "stock-worker"):
        site.log(file, "INFO served")


@scene({"shop": "service", "stock": "service"}, {})
def a_target_that_died_long_ago_is_still_known(site):
    site.app("shop", 8001)
    site.fault -= 900
    site.gauge("up", {"job": "stock", "instance": "10.0.0.1:8002"}, 1, None)


@scene({"shop": "service", "cron": "service", "10.0.0.9:7000": "service"}, {"shop": {"10.0.0.9:7000"}})
def strays(site):
    site.app("shop", 8001)
    site.log("cron", "INFO tidied up")
    site.log("shop", "ERROR dial tcp 10.0.0.9:7000: connect: connection refused")


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with scene.served(tmp_path_factory.mktemp("prometheus")) as url:
        yield url


@pytest.mark.parametrize("name", scene)
async def test_the_map(name, url, tmp_path):
    site, components, calls, _ = scene[name]
    found = (await site.ask(Diagnoser.observe, url, tmp_path)).map
    assert {name: each.technology for name, each in found.components.items()} == components
    assert {caller: set(callees) for caller, callees in found.calls.items()} == calls


async def test_doctor_is_told_what_could_not_be_placed(url, tmp_path):
    checks = check_placing(await scene["strays"][0].ask(Diagnoser.observe, url, tmp_path))
    assert [check.detail.rpartition(": ")[2] for check in checks[1:]] == ["cron", "10.0.0.9:7000"]


@pytest.mark.parametrize(
    ("line", "address"),
    [
        ("read tcp 10.0.0.5:51234->10.0.0.7:5432: connection reset by peer", "10.0.0.7:5432"),
        ("connect ECONNREFUSED 127.0.0.1:6379", "127.0.0.1:6379"),
        ("HTTPConnectionPool(host='stock', port=8002): Max retries exceeded", "stock:8002"),
        ('connection to server at "db-1" (10.0.0.7), port 5432 failed', "db-1:5432"),
        ("Can't connect to MySQL server on 'db-1' ([Errno 111])", "db-1"),
        ("GET https://user:secret@pay.test/charge failed", "pay.test:443"),
        ("store.go:88: failed at 03:15:07", None),
        ("cache read failed key=user:4121", None),
        ("timed out. For more information, see https://manual.test/e/7", None),
    ],
)
def test_the_address_in_an_error(line, address):
    assert next(map(str, addresses_in(line)), None) == address


@pytest.mark.parametrize(
    ("expression", "name", "topic"),
    [
        ('rate(http_requests_total{code=~"5.."}[5m]) > 1', "Page", "errors"),
        ('rate(http_requests_total{job="disk-service"}[5m]) > 900', "Busy", "traffic"),
        ("rate(http_requests_total[5m]) > 1", "HighErrorRate", "errors"),
        ("pg_up == 0", "Postgresql", "down"),
        ("node_filesystem_avail_bytes < 1e9", "HostFailing", "disk"),
        ('{"jvm.memory.used", "service.name"="disk-api"} > 1e9', "Page", "memory"),
        (None, "SSLCertExpiringSoon", "certificate"),
        (None, "Watchdog", None),
    ],
)
def test_what_an_alert_is_about(expression, name, topic):
    assert topic_of(expression, name) == topic
