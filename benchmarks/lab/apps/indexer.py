"""Site two's bystander: it reads partners' feeds, many of which are broken. Nobody calls it."""

import random
from xml.etree import ElementTree

from prometheus_client import Counter
from runtime import flag, run
from structured import ACTIVE, LOGFMT, log, set_up

FEEDS = Counter("indexer_feeds", "Feeds read")
FAILURES = Counter("indexer_feed_errors", "Feeds that could not be read")


def read_feeds() -> None:
    for _ in range(int(flag("batch", 2))):
        partner = f"partner-{random.randint(1, 400)}"
        broken = ["<feed><item></feed>", *(["", "<feed>&nbsp;</feed>"] if flag("batch") else [])]
        FEEDS.inc()
        try:
            ElementTree.fromstring(random.choice(broken) if random.random() < flag("bad_share", 0.2) else "<feed/>")
        except ElementTree.ParseError as error:
            FAILURES.inc()
            log.error("feed rejected", partner=partner, error=str(error))
        else:
            log.info("feed indexed", partner=partner)


set_up("indexer", LOGFMT)
run(ACTIVE, read_feeds)
