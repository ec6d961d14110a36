"""Another team's service, which pricing calls. It sends spans, but nobody scrapes it or reads its log."""

import random

from runtime import flag, listen, run, work
from structured import ACTIVE, HOST, JSON, make_app, set_up

RATES = {"EU": 0.2}

set_up("tax", JSON)
app = make_app("tax")


@app.get("/rates/<int:event>")
def rate(event: int) -> dict[str, float]:
    work(0.025)
    return {"rate": RATES["UK" if random.random() < flag("abroad_share") else "EU"]}


listen(app, HOST, 8080)
run(ACTIVE)
