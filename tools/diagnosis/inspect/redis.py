"""Redis and Valkey, by redis_exporter, their log and their clients' errors."""

from collections.abc import Iterator
from statistics import fmean

from engine.language import Phrase
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect import caches, queues, stores
from tools.diagnosis.inspect.inspector import Inspector, Need
from tools.diagnosis.inspect.look import Look
from tools.diagnosis.map.technology import Technology
from tools.diagnosis.observations import Reading
from tools.diagnosis.proofs import moved
from tools.diagnosis.trends import Spell
from tools.diagnosis.words import amount, say, since

BUSY = 0.3  # of its one thread's time, on one command

_FULL = r"command not allowed when used memory"
_NO_SLOT = r"max number of clients"
_READ_ONLY = r"READONLY|read only replica|MISCONF|NOREPLICAS"
_BLOCKED = r"BUSY Redis is busy|slow script detected"
_MAKE_ROOM = Phrase(
    "Find the large keys with `redis-cli --bigkeys`. Then delete them, raise `maxmemory`, or set an eviction policy.",
    "用 `redis-cli --bigkeys` 找出大 key 并删除，或提高 `maxmemory`，或设置淘汰策略。",
)
_WRITABLE = Phrase(
    "See with `INFO replication` and `INFO persistence` whether it has become a replica or cannot save.",
    "用 `INFO replication` 和 `INFO persistence` 查看它是否变成了副本或无法持久化。",
)
_SLOW = Phrase(
    "{title} spends {share} of its time on {command}{since}, and all else waits.",
    "{title} 有 {share} 的时间在执行 {command}{since}，其他请求都在等待。",
)
_SLOWLOG = Phrase(
    "See with `SLOWLOG GET` who sends the slow commands, and stop them.",
    "用 `SLOWLOG GET` 查看是谁发送了慢命令，并将其停止。",
)


def inspect(look: Look) -> Iterator[Fault]:
    yield from caches.full(look, _FULL, _MAKE_ROOM)
    yield from stores.connections(look, _NO_SLOT, "CLIENT LIST")
    yield from stores.read_only(look, _READ_ONLY, _WRITABLE)
    yield from stores.replication(look, "INFO replication")
    if look.is_asked_about("queue"):  # a list that grows may be anything
        yield from queues.inspect(look)
    if not (busy := look.rises("time in commands", times=3, by=BUSY) or list(_new_commands(look))):
        yield from stores.slow_queries(look, _BLOCKED, [], _SLOWLOG)
    for reading, spell in busy[:1]:
        values = {
            "share": amount(min(1, round(spell.level, 2)), "ratio"),
            "command": reading.labels.get("cmd", "").upper(),
        }
        summary = say(_SLOW, title=look.title, since=since(spell.since), **values)
        yield look.fault(
            "database.slow_query", summary, since=spell.since, proofs=[moved(reading, spell)], steps=[say(_SLOWLOG)]
        )


def _new_commands(look: Look) -> Iterator[tuple[Reading, Spell]]:
    """One that was never sent before has no series until then, and so no past to rise from."""
    for reading in look.readings["time in commands"]:
        points = tuple(each for each in reading.points if each[0] <= look.seen.now)
        is_new = len(points) > 1 and points[0][0] >= look.seen.at - look.seen.lead
        if is_new and fmean(value for _, value in points[-4:]) >= BUSY:
            yield reading, Spell(points, points[0][0], 0)


INSPECTOR = Inspector(
    each=inspect,
    technology=Technology(
        "redis",
        "Redis",
        names="redis|valkey|keydb",
        prefixes=("redis_",),
        signs=("redis_up", "redis_instance_info"),
        port=6379,
        clients=(
            r"redis|jedis|lettuce|valkey|used memory > 'maxmemory'|max number of clients|MISCONF"
            r"|WRONGPASS|NOAUTH|read only replica"
        ),
        is_store=True,
    ),
    needs=[
        Need("memory in use", "redis_memory_used_bytes{$mine} / (redis_memory_max_bytes{$mine} > 0)", "fullness"),
        Need("memory limit", "redis_memory_max_bytes{$mine}", "bytes"),
        Need(
            "refused writes",
            'rate(redis_errors_total{$mine,err="OOM"}[$span]) or ignoring (err) 0 * redis_up{$mine}',
            "per second",
        ),
        Need("evictions", "rate(redis_evicted_keys_total{$mine}[$span])", "per second"),
        Need("connections", "redis_connected_clients{$mine} / redis_config_maxclients{$mine}", "fullness"),
        Need("connection limit", "redis_config_maxclients{$mine}"),
        Need(
            "time in commands",
            'rate(redis_commands_duration_seconds_total{$mine,cmd!~"b[lrz].*|xread.*|wait"}[$span])',
            "ratio",
        ),
        Need("waiting messages", "redis_key_size{$mine}"),
        Need("replicating", "redis_master_link_up{$mine}"),
    ],
)
