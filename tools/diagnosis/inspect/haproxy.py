"""HAProxy, by its own metrics or haproxy_exporter's, and its log."""

from collections.abc import Iterator

from engine.language import Phrase
from tools.diagnosis.advice import advice
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect.inspector import Inspector, Need
from tools.diagnosis.inspect.look import Look
from tools.diagnosis.inspect.pulses import pulses
from tools.diagnosis.map.technology import Technology
from tools.diagnosis.observations import Reading
from tools.diagnosis.proofs import moved
from tools.diagnosis.words import Words, listing, say, since

_OUT = Phrase(
    "{name} fails the health check of {title} on {dead} of its {count} servers{since}: {servers}.",
    "{name} 的 {count} 个服务器中有 {dead} 个未通过 {title} 的健康检查{since}：{servers}。",
)
_QUEUED = Phrase(
    "{title} holds {count} requests back{since}: {backend} is at its limit of connections.",
    "{title} 有 {count} 个请求在排队{since}：{backend} 的连接数已达上限。",
)
_FULL = Phrase(
    "{title} is at its limit of connections on {frontend}{since}.", "{title} 在 {frontend} 上的连接数已达上限{since}。"
)
_RAISE = Phrase(
    "See what holds the connections. If the servers can take more, raise `maxconn`.",
    "查看是什么占用了连接；若服务器尚有余量，提高 `maxconn`。",
)


def inspect(look: Look) -> Iterator[Fault]:
    yield from _servers_out(look)
    for reading, spell in look.spells("queued requests", lambda count: count >= 1, least=2)[:1]:
        summary = say(
            _QUEUED, title=look.title, count=f"{spell.last:.0f}", backend=_pool(reading), since=since(spell.since)
        )
        yield look.fault(
            "resource.pool", summary, since=spell.since, proofs=[moved(reading, spell)], steps=[say(_RAISE)]
        )
    for reading, spell in look.spells("sessions", lambda share: share >= 0.95, least=2)[:1]:
        summary = say(_FULL, title=look.title, frontend=_pool(reading), since=since(spell.since))
        yield look.fault(
            "resource.pool", summary, since=spell.since, proofs=[moved(reading, spell)], steps=[say(_RAISE)]
        )


def _servers_out(look: Look) -> Iterator[Fault]:
    """The fault is the servers', and where they are watched themselves that says more."""
    out = look.spells("server up", lambda up: not up)
    for pool in sorted({_pool(reading) for reading, _ in out}):
        dead = [(reading, spell) for reading, spell in out if _pool(reading) == pool]
        servers = [reading.labels.get("server", "") for reading, _ in dead]
        callees = (look.site[name] for name in sorted(look.site.graph.callees(look.name)))
        behind = next(
            (each for each in callees if {pool, *servers} & {each.name, *each.component.aliases}), look.site[pool]
        )
        began = min(filter(None, (spell.since for _, spell in dead)), default=None)
        count = sum(_pool(reading) == pool for reading in look.readings["server up"])
        summary = say(
            _OUT,
            name=behind.name,
            title=look.title,
            dead=len(dead),
            count=count,
            servers=listing(servers),
            since=since(began),
        )
        proofs = [
            moved(reading, spell, Words(server, server))
            for (reading, spell), server in zip(dead[:2], servers, strict=False)
        ]
        steps = advice("process.down", behind.name)
        yield behind.fault(
            "process.down",
            summary,
            since=began,
            proofs=proofs,
            steps=steps,
            victims=[look.name],
            shown=not pulses(behind),
        )


def _pool(reading: Reading) -> str:
    return next((reading.labels[label] for label in ("proxy", "backend", "frontend") if label in reading.labels), "")


INSPECTOR = Inspector(
    each=inspect,
    technology=Technology(
        "haproxy",
        "HAProxy",
        names="haproxy",
        prefixes=("haproxy_",),
        signs=("haproxy_up", "haproxy_process_start_time_seconds", "haproxy_server_current_sessions"),
        signals=("haproxy_frontend_http_responses_total",),
        callee_labels=("server", "proxy", "backend"),
        is_proxy=True,
    ),
    needs=[
        Need("server up", '1 - haproxy_server_status{$mine,state="DOWN"}'),
        Need("server up", 'haproxy_server_status{$mine,state=""}'),  # before 2.4: one series, whose 0 is down
        Need("server up", "haproxy_server_up{$mine}"),
        Need("queued requests", "haproxy_backend_current_queue{$mine}"),
        Need(
            "sessions",
            "haproxy_frontend_current_sessions{$mine} / (haproxy_frontend_limit_sessions{$mine} > 0)",
            "fullness",
        ),
    ],
)
