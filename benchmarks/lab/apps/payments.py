"""Another company's service, which api calls. Nothing of it is seen."""

import random

from flask import abort
from runtime import flag, listen, run, work
from structured import ACTIVE, HOST, JSON, make_app, set_up

set_up("payments", JSON)
app = make_app("payments")


@app.get("/charges/<int:price>")
def charge(price: int) -> dict[str, int]:
    work(0.02)
    if random.random() < flag("unavailable_share"):
        abort(503)
    return {"charged": price}


listen(app, HOST, 8080)
run(ACTIVE)
