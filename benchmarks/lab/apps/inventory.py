"""Site one's inventory: reads PostgreSQL through a pool, and opens a connection for each write."""

import os
from typing import Any

import psycopg
from plain import IN_FLIGHT, make_app
from prometheus_client import Gauge
from runtime import flag, listen, run, work
from sqlalchemy import create_engine, text

DATABASE_URL = os.environ["DATABASE_URL"]
POOL_SIZE = 10
MOVEMENTS = """SELECT s.sku, (SELECT sum(m.quantity) FROM movements m WHERE m.sku = s.sku) AS moved
FROM stock s WHERE s.sku BETWEEN :sku AND :sku + 39"""

app = make_app("inventory")
engine = create_engine(
    DATABASE_URL.replace("postgresql:", "postgresql+psycopg:"),
    pool_size=POOL_SIZE,
    max_overflow=0,
    pool_timeout=2,
    pool_pre_ping=True,
)
Gauge("db_pool_connections_in_use", "Connections lent out").set_function(engine.pool.checkedout)
Gauge("db_pool_connections_max", "The most connections that the pool lends").set(POOL_SIZE)
unreturned = []


@app.get("/stock/<int:sku>")
def stock(sku: int) -> dict[str, Any]:
    work(0.006)
    with engine.connect() as connection:
        return {"quantity": connection.scalar(text("SELECT quantity FROM stock WHERE sku = :sku"), {"sku": sku})}


@app.get("/movements/<int:sku>")
def movements(sku: int) -> dict[str, Any]:
    work(0.006)
    if flag("keep_connections"):
        unreturned.append(engine.connect())
    with engine.connect() as connection:
        return {"moved": [row.moved for row in connection.execute(text(MOVEMENTS), {"sku": sku})]}


@app.post("/reserve/<int:sku>")
def reserve(sku: int) -> dict[str, Any]:
    work(0.008)
    with psycopg.connect(DATABASE_URL, connect_timeout=3, options="-c statement_timeout=5s") as connection:
        connection.execute("UPDATE stock SET quantity = quantity - 1 WHERE sku = %s", [sku])
        connection.execute("INSERT INTO movements (sku, quantity) VALUES (%s, -1)", [sku])
    return {"price": 5 + sku % 40, "tax_rate": 0.2}


listen(app, "127.0.0.1", 8002, threads=100)
run(IN_FLIGHT)
