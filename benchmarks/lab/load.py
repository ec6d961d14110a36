"""A site's visitors, who keep arriving however slow it is."""

import itertools
import random
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPConnection, HTTPException

USUAL_RATE = 10
MOST_WAITING = 400
SLOW_SECONDS = 0.5
BROWSER = {"User-Agent": "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0"}


class Visitors:
    def __init__(self, address: str, visits: list[str]) -> None:
        """`visits` are made in turn. Each is a method and a path, in which `{id}` becomes a number."""
        self._address, self._visits, self._rate = address, visits, float(USUAL_RATE)
        self._room = threading.Semaphore(MOST_WAITING)
        self.tally = Counter(well=0, slow=0, failed=0)

    def start(self) -> None:
        threading.Thread(target=self._arrive, daemon=True).start()

    @contextmanager
    def times(self, factor: float) -> Iterator[None]:
        self._rate = USUAL_RATE * factor
        yield
        self._rate = USUAL_RATE

    def _arrive(self) -> None:
        for visit in itertools.cycle(self._visits):
            time.sleep(random.uniform(0.5, 1.5) / self._rate)
            if self._room.acquire(blocking=False):
                request = visit.format(id=random.randint(1, 200)).split()
                threading.Thread(target=self._visit, args=request, daemon=True).start()

    def _visit(self, method: str, path: str) -> None:
        visitor = (f"127.0.9.{random.randint(2, 250)}", 0)
        connection = HTTPConnection(self._address, timeout=10, source_address=visitor)
        began, went = time.monotonic(), "failed"
        with suppress(OSError, HTTPException):
            connection.request(method, path, headers=BROWSER)
            response = connection.getresponse()
            response.read()
            if response.status < 500:
                went = "slow" if time.monotonic() - began > SLOW_SECONDS else "well"
        self.tally[went] += 1
        connection.close()
        self._room.release()
