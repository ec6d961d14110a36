"""memcached, by memcached_exporter and its clients' errors."""

from collections.abc import Iterator

from engine.language import Phrase
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect import caches, stores
from tools.diagnosis.inspect.inspector import Inspector, Need
from tools.diagnosis.inspect.look import Look
from tools.diagnosis.map.technology import Technology

_MAKE_ROOM = Phrase(
    "Find who stores more than before, or give it more memory with `-m`.",
    "查明是谁写入了更多数据，或用 `-m` 增加其内存。",
)


def inspect(look: Look) -> Iterator[Fault]:
    yield from caches.full(look, "out of memory storing", _MAKE_ROOM)
    yield from stores.connections(look, "too many open connections", "stats conns")


INSPECTOR = Inspector(
    each=inspect,
    technology=Technology(
        "memcached",
        "memcached",
        names="memcached?",
        prefixes=("memcached_",),
        signs=("memcached_up",),
        port=11211,
        clients=r"memcache|pylibmc|dalli|out of memory storing object",
        is_store=True,
    ),
    needs=[
        Need("memory in use", "memcached_current_bytes{$mine} / memcached_limit_bytes{$mine}", "fullness"),
        Need("memory limit", "memcached_limit_bytes{$mine}", "bytes"),
        Need("evictions", "rate(memcached_items_evicted_total{$mine}[$span])", "per second"),
        Need("connections", "memcached_current_connections{$mine} / memcached_max_connections{$mine}", "fullness"),
        Need("connection limit", "memcached_max_connections{$mine}"),
    ],
)
