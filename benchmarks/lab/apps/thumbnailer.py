"""Site one's bystander: nobody calls it, and it always has something to complain of."""

import random

from plain import IN_FLIGHT, make_app
from prometheus_client import Counter
from runtime import flag, listen, run

JOBS = Counter("thumbnailer_jobs", "Pictures handled", ["result"])
app = make_app("thumbnailer")


def resize_some() -> None:
    for _ in range(int(flag("batch", 2))):
        picture = f"uploads/{random.randint(1000, 99999)}.jpg"
        try:
            if random.random() < flag("bad_share", 0.2):
                random.choice([b"\xff\xd8\xff", b"\x89PNG"]).decode()
        except UnicodeDecodeError:
            JOBS.labels("error").inc()
            app.logger.exception("Could not read the caption of %s", picture)
        else:
            JOBS.labels("ok").inc()
            app.logger.info("Resized %s", picture)
        if flag("batch") and random.random() < 0.3:
            app.logger.error("Giving up on %s after 3 attempts", picture)


listen(app, "127.0.0.1", 8003, threads=4)
run(IN_FLIGHT, resize_some)
