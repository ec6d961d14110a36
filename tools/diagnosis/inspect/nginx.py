"""nginx, by its exporter and its logs. Its 5xx answers and its dead upstreams are read as any service's."""

from collections.abc import Iterator

from engine.language import Phrase
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect.inspector import Inspector, Need
from tools.diagnosis.inspect.look import Look
from tools.diagnosis.map.technology import Technology
from tools.diagnosis.proofs import moved
from tools.diagnosis.words import say, since

_NO_ROOM = Phrase(
    "{title} has no worker connection left{since}, and drops clients.",
    "{title} 的 worker 连接已耗尽{since}，正在丢弃客户端连接。",
)
_RAISE = Phrase(
    "See with `ss -tn` who holds the connections. If they are wanted, raise `worker_connections`.",
    "用 `ss -tn` 查看是谁占用连接；若属正常，提高 `worker_connections`。",
)


def inspect(look: Look) -> Iterator[Fault]:
    lines = list(filter(None, [look.logs("worker_connections are not enough")]))
    dropping = look.spells("dropped connections", lambda rate: rate > 0.1, least=2)[:1]
    if lines or dropping:
        began = lines[0].since if lines else dropping[0][1].since
        summary, proofs = say(_NO_ROOM, title=look.title, since=since(began)), [moved(*each) for each in dropping]
        yield look.fault("resource.pool", summary, since=began, proofs=proofs, lines=lines, steps=[say(_RAISE)])


INSPECTOR = Inspector(
    each=inspect,
    technology=Technology(
        "nginx",
        "nginx",
        names="nginx|openresty",
        prefixes=("nginx_connections", "nginx_up"),
        signs=("nginx_up",),
        is_proxy=True,
    ),
    needs=[
        Need(
            "dropped connections",
            "rate(nginx_connections_accepted{$mine}[$span]) - rate(nginx_connections_handled{$mine}[$span])",
            "per second",
        )
    ],
)
