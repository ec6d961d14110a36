"""What each service does on a good day.

storefront ─┬─ checkout ─┬─ payments
            └────────────┴─ inventory ── cache
"""

import asyncio
import random
import sys
import traceback
from contextlib import closing
from importlib import import_module

from bot.demo.services.service import CALL_SECONDS, Failure, Service, Work, why

DECLINED_SHARE = 0.08
FOREIGN_SHARE = 0.1  # of orders: only these name their currency


async def show_product(storefront: Service, sku: str) -> int:
    return await storefront.call("inventory", "GET", f"/stock/{sku}")


async def place_order(storefront: Service, sku: str) -> int:
    return await storefront.call("checkout", "POST", f"/checkouts/{sku}")


async def check_out(checkout: Service, sku: str) -> int:
    await checkout.query()
    await checkout.call("inventory", "POST", f"/reservations/{sku}")
    return await checkout.call("payments", "POST", f"/charges/{sku}")


async def charge(payments: Service, sku: str) -> int:
    order = {"sku": sku, "cents": 1999} | ({"currency_code": "usd"} if random.random() < FOREIGN_SHARE else {})
    try:
        import_module("payments.charges").charge_for(order)  # the release's own code, from `history`
    except Exception as error:
        raise Failure(500, "unhandled exception in the request handler", stack=_trace_of(error)) from None
    await payments.query()
    if random.random() < DECLINED_SHARE:
        payments.log("warn", "card declined", reason="insufficient_funds")
        return 402
    return 200


async def count_stock(inventory: Service, sku: str) -> int:
    address = inventory.addresses["cache"]
    try:
        async with asyncio.timeout(CALL_SECONDS):
            reader, writer = await asyncio.open_connection(*address.split(":"))
            with closing(writer):
                await reader.read()
    except OSError as error:
        raise Failure(503, f"cannot read the stock cache: dial tcp {address}: {why(error)}") from None
    await inventory.query()
    return 200


def _trace_of(error: Exception) -> str:
    """From the release's own code on, with the paths that a container would give it."""
    below = error.__traceback__ and error.__traceback__.tb_next
    return "".join(traceback.format_exception(type(error), error, below)).replace(sys.path[0], "/app")


ROUTES: dict[str, list[tuple[str, str, Work]]] = {
    "storefront": [("GET", "/products/{sku}", show_product), ("POST", "/orders/{sku}", place_order)],
    "checkout": [("POST", "/checkouts/{sku}", check_out)],
    "payments": [("POST", "/charges/{sku}", charge)],
    "inventory": [("GET", "/stock/{sku}", count_stock), ("POST", "/reservations/{sku}", count_stock)],
}

# Every real service has a complaint that it makes all day, and that everyone has learnt to ignore.
GRUMBLES = {
    "storefront": ("error", "open static/apple-touch-icon.png: no such file or directory"),
    "checkout": ("error", "failed to export traces: context deadline exceeded"),
    "payments": ("warn", "the setting retry.legacy_backoff is deprecated"),
    "inventory": ("error", "supplier feed: skipped a row with no barcode"),
}
