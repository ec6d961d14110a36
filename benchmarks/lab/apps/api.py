"""Site two's API: events from memcached or MariaDB, prices from pricing, confirmations to RabbitMQ."""

import json
import os
import threading
import time
from functools import cache
from typing import Any

import broker
import pymysql
from flask import abort
from pika.adapters.blocking_connection import BlockingChannel
from pika.exceptions import AMQPError
from prometheus_client import Counter, Histogram
from pymemcache import MemcacheError, PooledClient
from runtime import listen, run, work
from sqlalchemy.pool import QueuePool
from structured import ACTIVE, HOST, JSON, log, make_app, set_up
from tracing import calling, fetch, tracer

PRICING, CACHE, DATABASE = (f"{machine}.prod.internal" for machine in ("pricing-1", "cache-1", "db-1"))
CALLS = Histogram(
    "http_client_request_duration_seconds",
    "Duration of HTTP client requests",
    ["server_address", "server_port", "http_response_status_code"],
)
LOOKUPS = Counter("api_cache_lookups", "Reads of the cache", ["result"])

set_up("api", JSON)
app = make_app("api")
events = PooledClient((CACHE, 11211), connect_timeout=1, timeout=1, no_delay=True)
login = {"user": "api", "password": os.environ["DB_PASSWORD"], "database": "tickets", "bind_address": HOST}
pool = QueuePool(lambda: pymysql.connect(host=DATABASE, read_timeout=10, **login), pool_size=3, timeout=2)
renderer, publishing = threading.Lock(), threading.Lock()


def execute(*statements: tuple[str, list[int]]) -> Any:
    connection = pool.connect()
    try:
        with connection.cursor() as cursor:
            for statement, values in statements:
                with calling(statement.split()[0], DATABASE, 3306, **{"db.system.name": "mariadb"}):
                    cursor.execute(statement, values)
            with calling("COMMIT", DATABASE, 3306, **{"db.system.name": "mariadb"}):
                connection.commit()
            return cursor.fetchone()
    finally:
        connection.close()


def title_of(event: int) -> str:
    query = ("SELECT title FROM events WHERE id = %s", [event])
    try:
        with calling("get", CACHE, 11211, **{"db.system": "memcached"}):
            cached = events.get(f"event:{event}")
        LOOKUPS.labels("hit" if cached else "miss").inc()
        if cached:
            return cached.decode()
        (title,) = execute(query)
        with calling("set", CACHE, 11211, **{"db.system": "memcached"}):
            events.set(f"event:{event}", title, expire=300)
    except (OSError, MemcacheError) as error:
        LOOKUPS.labels("error").inc()
        log.warning("cache read failed", key=f"event:{event}", error=repr(error), exc_info=error)
        (title,) = execute(query)
    return title


def price_of(event: int) -> int:
    began, status, url = time.monotonic(), "", f"http://{PRICING}:8080/prices/{event}"
    try:
        price, status = fetch(url)["price"], 200
        return price
    except OSError as error:
        status = getattr(error, "code", "")
        log.error("upstream request failed", url=url, error=str(error))
        abort(502)
    finally:
        CALLS.labels(PRICING, 8080, status).observe(time.monotonic() - began)


@cache
def channel() -> BlockingChannel:
    return broker.connect().channel()


def publish(message: dict[str, int]) -> None:
    with publishing, calling(f"send {broker.QUEUE}", broker.HOST, 5672, **{"messaging.system": "rabbitmq"}):
        try:
            channel().basic_publish("", broker.QUEUE, json.dumps(message))
        except AMQPError:
            channel.cache_clear()
            raise


@tracer.start_as_current_span("render")
def render(page: dict[str, Any]) -> dict[str, Any]:
    """One page at a time, which is what limits a replica to some 14 requests a second."""
    if not renderer.acquire(timeout=1.5):
        log.warning("too busy, request refused", waited_ms=1500)
        abort(503)
    try:
        time.sleep(0.07)
        return page
    finally:
        renderer.release()


@app.get("/v1/events/<int:event>")
def show(event: int) -> dict[str, Any]:
    work(0.005)
    return render({"title": title_of(event), "price": price_of(event)})


@app.post("/v1/events/<int:event>/bookings")
def book(event: int) -> dict[str, Any]:
    work(0.01)
    price = price_of(event)
    if payments := os.environ.get("PAYMENTS"):
        fetch(f"http://{payments}:8080/charges/{price}")
    execute(
        ("UPDATE events SET seats_left = seats_left - 1 WHERE id = %s", [event]),
        ("INSERT INTO bookings (event_id, price) VALUES (%s, %s)", [event, price]),
    )
    publish({"event": event, "price": price})
    return render({"booked": event})


listen(app, HOST, 8080)
run(ACTIVE)
