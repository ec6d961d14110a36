"""Site two's pricing service. It reloads its exchange rates from a file."""

import json
import os
from pathlib import Path

from runtime import flag, listen, run, work
from structured import ACTIVE, HOST, JSON, make_app, set_up
from tracing import fetch

RATES = Path("/srv/rates.json")

set_up("pricing", JSON)
app = make_app("pricing")
rates = {"EUR": 1.0}


@app.get("/prices/<int:event>")
def price(event: int) -> dict[str, int]:
    work(0.015)
    if tax := os.environ.get("TAX"):
        for _ in range(int(flag("seats", 1))):
            fetch(f"http://{tax}:8080/rates/{event}")
    return {"price": round((20 + event % 60) * rates["EUR"])}


def reload_rates() -> None:
    if RATES.exists():
        rates.update(json.loads(RATES.read_text()))


listen(app, HOST, 8080)
run(ACTIVE, reload_rates, every=3)
