"""Which Service a variable or a route is named after: `CART_SERVICE_ADDR` and `/api/carts` after `shop-cart`."""

import re
from collections import Counter
from collections.abc import Collection

from tools.kubernetes.wiring import are_alike

_FILLERS = frozenset(
    {"service", "svc", "addr", "address", "host", "hostname", "url", "uri", "endpoint", "server", "api"}
)


class Names:
    def __init__(self, services: Collection[str]) -> None:
        first_words = Counter(name.partition("-")[0] for name in services if "-" in name)
        # A word that most names begin with, such as a Helm release's, tells none from another.
        self._common = {word for word, count in first_words.items() if count > max(2, len(services) / 2)}
        self._services: dict[str, list[str]] = {}
        for name in services:
            self._services.setdefault(self.core(name), []).append(name)

    def core(self, text: str) -> str:
        words = [word for word in re.split(r"[^a-z0-9]+", text.lower()) if word not in _FILLERS]
        words = words[1:] if len(words) > 1 and words[0] in self._common else words
        return re.sub(r"s?(?:services?|svc)?$", "", "".join(words), count=1)

    def are_alike(self, one: str, other: str) -> bool:
        cores = self.core(one), self.core(other)
        return all(cores) and are_alike(*cores)

    def service_called(self, text: str) -> str | None:
        found = self._services.get(core, []) if (core := self.core(text)) else []
        return found[0] if len(found) == 1 else None
