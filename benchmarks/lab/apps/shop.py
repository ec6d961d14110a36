"""Site one's shop: sessions in Redis, stock from inventory, receipts on the data disk."""

import json
import random
import uuid
from pathlib import Path
from typing import Any

import redis
import requests
from plain import IN_FLIGHT, make_app
from redis.backoff import NoBackoff
from redis.retry import Retry
from runtime import VERSION, listen, run, work

INVENTORY = "http://127.0.0.1:8002"
RECEIPTS = Path("/srv/data/receipts")
TAX_KEY = "vat_rate" if VERSION == "1.15.0" else "tax_rate"  # that release renamed it on this side only

app = make_app("shop")
sessions = redis.Redis("127.0.0.1", 6379, socket_timeout=2, retry=Retry(NoBackoff(), 1))


def ask_inventory(method: str, path: str) -> dict[str, Any]:
    response = requests.request(method, INVENTORY + path, timeout=3)
    response.raise_for_status()
    return response.json()


@app.get("/")
def home() -> dict[str, Any]:
    work(0.005)
    return {"featured": [1, 2, 3]}


@app.get("/products/<int:sku>")
def product(sku: int) -> dict[str, Any]:
    in_cart = sessions.exists(f"cart:{sku}")
    work(0.012)
    return ask_inventory("GET", f"/stock/{sku}") | {"in_cart": in_cart}


@app.get("/history/<int:sku>")
def history(sku: int) -> dict[str, Any]:
    work(0.01)
    return ask_inventory("GET", f"/movements/{sku}")


@app.post("/checkout/<int:sku>")
def checkout(sku: int) -> dict[str, Any]:
    order = uuid.uuid4().hex
    sessions.set(f"cart:{sku}", order, ex=600)
    item = ask_inventory("POST", f"/reserve/{sku}")
    work(0.02)
    receipt = {"order": order, "total": round(item["price"] * (1 + item[TAX_KEY]), 2)}
    sessions.set(f"order:{order}", json.dumps(receipt), ex=3600)
    (RECEIPTS / f"{order}.json").write_text(json.dumps(receipt))
    if random.random() < 0.02:
        app.logger.warning("Coupon SPRING%d has expired, order %s is charged in full", random.randint(10, 30), order)
    return receipt


RECEIPTS.mkdir(exist_ok=True)
listen(app, "127.0.0.1", 8001)
run(IN_FLIGHT)
