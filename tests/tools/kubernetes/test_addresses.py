"""What is kept of settings: hosts and ports, and no part of a secret."""

import random

import pytest

from tools.kubernetes.objects.addresses import addresses_in_environment
from tools.kubernetes.objects.quantities import quantity
from tools.kubernetes.objects.routes import read_http_route, routes_in_file


def certain(**environment):
    return [str(address) for address in addresses_in_environment(environment) if address.is_certain]


@pytest.mark.parametrize(
    ("environment", "addresses"),
    [
        ({"CART_ADDR": "cart:7070"}, ["cart:7070"]),
        ({"DB_HOST": "db.data", "DB_PORT": "5433"}, ["db.data:5433"]),
        ({"PGHOST": "db", "PGPORT": "5432"}, ["db:5432"]),
        ({"DATABASE_URL": "postgres://app:pw@db:5432/shop"}, ["db:5432"]),
        ({"SPRING_DATASOURCE_URL": "jdbc:mysql://db:3306/shop?ssl=false"}, ["db:3306"]),
        ({"MONGO": "mongodb://app:pw@m-0.m:27017,m-1.m:27017/shop"}, ["m-0.m:27017", "m-1.m:27017"]),
        ({"KAFKA_BROKERS": "k1:9092, k2:9092"}, ["k1:9092", "k2:9092"]),
        ({"PAY": "https://pay.example.test/v1"}, ["pay.example.test:443"]),
        ({"NAME": "cart", "CART_URL": "http://$(NAME):81"}, ["cart:81"]),
        ({"HOST": "0.0.0.0", "LISTEN_ADDR": "web:80", "NO_PROXY": "cart", "MODE": "cart"}, []),
    ],
)
def test_addresses_are_found_as_people_write_them(environment, addresses):
    assert certain(**environment) == addresses


def test_no_part_of_a_password_is_taken_for_a_host():
    chance = random.Random(7)
    forms = ["postgres://zq:{}@db:5432/shop", "redis://:{}@db", "jdbc:mysql://db/shop?password={}", "zq:{}@db:5432"]
    for _ in range(3000):
        password = "".join(chance.choices(["zq", "zq1", "42", *":/@,;#? .="], k=chance.randint(1, 6)))
        found = certain(DB_URL=chance.choice(forms).format(password), DB_PASSWORD=password, API_AUTH=f"zq:{password}")
        assert all(address.partition(":")[0] == "db" for address in found), password


def test_nginx_routes_go_through_their_pools():
    text = """upstream pool { server cart:8080; }
    # location /old { proxy_pass http://gone; }
    server { location ^~ /cart { proxy_pass http://pool; } location / { proxy_pass http://web/; } }"""
    assert [(route.path, str(route.backend)) for route in routes_in_file("nginx.conf", text)] == [
        ("/cart", "cart:8080"),
        ("/", "web:80"),
    ]


def test_kongs_routes_stand_under_their_service():
    text = "services:\n- name: carts\n  url: http://cart:8080\n  routes:\n  - paths: [/carts]"
    assert [(route.path, str(route.backend)) for route in routes_in_file("kong.yml", text)] == [("/carts", "cart:8080")]


def test_an_http_route_leads_to_the_services_that_get_traffic():
    backends = [{"name": "cart", "namespace": "shop", "port": 80}, {"name": "old", "port": 80, "weight": 0}]
    rule = {"matches": [{"path": {"type": "PathPrefix", "value": "/cart"}}], "backendRefs": backends}
    metadata = {"name": "front", "namespace": "edge", "creationTimestamp": "2026-01-01T00:00:00Z"}
    [route] = read_http_route({"metadata": metadata, "spec": {"rules": [rule]}}).routes
    assert (route.path, str(route.backend)) == ("/cart", "cart.shop.svc:80")


@pytest.mark.parametrize("text", ["routes: [http://", "routes: &a [*a, *a, 'http://x']", "routes: {{ http://x }}"])
def test_a_file_that_is_not_what_it_seems_has_no_routes(text):
    assert routes_in_file("routes.yaml", text) == []


@pytest.mark.parametrize(("text", "amount"), [("250m", 0.25), ("1.5Gi", 1.5 * 2**30), ("2k", 2000), ("1e3", 1000)])
def test_quantities(text, amount):
    assert quantity(text) == amount
