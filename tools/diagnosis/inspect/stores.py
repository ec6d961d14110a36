"""Faults that databases and caches have in common. Each technology says which needs and lines show them."""

from collections.abc import Iterator, Sequence

from engine.language import Phrase
from tools.diagnosis.faults import Fault, Proof
from tools.diagnosis.inspect import sessions
from tools.diagnosis.inspect.look import Look
from tools.diagnosis.observations import Reading
from tools.diagnosis.proofs import moved
from tools.diagnosis.trends import Burst, Spell
from tools.diagnosis.words import NOTHING, Words, duration, quotable, say, sentences, since

CROWDED = 0.9
LAGGING = 30  # seconds
MIN_LINES = 3

_CONNECTIONS = Phrase(
    "{title} has {used} of its {limit} connections in use{since}{refusing}.",
    "{title} 的 {limit} 个连接已用 {used} 个{since}{refusing}。",
)
_REFUSING = Words(", and refuses more", "，正在拒绝新连接")
_NO_CONNECTIONS = Phrase(
    "{title} has no connection left{since}, and refuses new ones.", "{title} 的连接已耗尽{since}，正在拒绝新连接。"
)
_CLOSE = Phrase(
    "Stop {who} or have it close its connections. Raising the limit only buys time.",
    "停止 {who} 或让其关闭连接；提高上限只能争取时间。",
)
_FIND_CLIENT = Phrase(
    "Find the client that holds them, with `{command}`, and have it close them.",
    "用 `{command}` 找出占用连接的客户端，并让其关闭连接。",
)
_READ_ONLY = Phrase("{title} is read-only{since}, and refuses writes.", "{title} 处于只读状态{since}，拒绝写入。")
_LAG = Phrase(
    "{title}: the replica at {instance} is {length} behind{since}.",
    "{title}：{instance} 上的副本落后 {length}{since}。",
)
_STOPPED = Phrase(
    "{title}: the replica at {instance} has stopped replicating{since}.",
    "{title}：{instance} 上的副本已停止复制{since}。",
)
_CATCH_UP = Phrase(
    "See with `{command}` on the replica what holds it back. Keep fresh reads off it meanwhile.",
    "在副本上用 `{command}` 查看阻塞原因；期间避免从其读取最新数据。",
)
_LOCKED = Phrase("{title}: queries wait for a lock{since}.", "{title}：有查询在等待锁{since}。")
_FIND_HOLDER = Phrase(
    "Find who holds it with `{command}`. With the database as a source, I would name it.",
    "用 `{command}` 查找持锁者；将该数据库配置为数据源后可直接给出。",
)
_SLOW = Phrase('{title}: queries are slow{since}: "{line}".', '{title}：查询变慢{since}："{line}"。')
_MORE_SLOW = Phrase("{title}: queries are slow{since}.", "{title}：查询变慢{since}。")


def connections(look: Look, refusals: str, command: str) -> Iterator[Fault]:
    """By the need `connections`, a share of `connection limit`; by its own list; or by its refusals."""
    bar, lines, activity = 0.6 if look.is_asked_about("pool") else CROWDED, look.complaints(refusals), look.activity
    crowded = look.spells("connections", lambda share: share >= bar)[:1]
    limit = look.latest("connection limit", crowded[0][0]) if crowded else None
    used = crowded[0][1].last * limit if limit else 0
    if activity and activity.limit and len(activity.connections) >= bar * activity.limit:
        used, limit = max(used, len(activity.connections)), limit or activity.limit
    if not lines and not used:
        return
    began = min(filter(None, [*(spell.since for _, spell in crowded), *(each.since for each in lines)]), default=None)
    who, holds, proofs = sessions.main_client(look) or _main_client(look)
    values = {"title": look.title, "since": since(began), "refusing": _REFUSING if lines else NOTHING}
    summary = (
        say(_CONNECTIONS, used=f"{used:.0f}", limit=f"{limit:.0f}", **values)
        if limit
        else say(_NO_CONNECTIONS, **values)
    )
    yield look.fault(
        "database.connections",
        sentences(summary, holds),
        since=began,
        proofs=[*proofs, *(moved(*each) for each in crowded)],
        lines=lines,
        steps=[say(_CLOSE, who=who) if who else say(_FIND_CLIENT, command=command)],
        harmful=bool(lines) or used >= 0.95 * (limit or 0),
        undated=began is None and not crowded and not lines,
    )


def _main_client(look: Look) -> tuple[str, Words, list[Proof]]:
    """A database that is full turns us away too. Its exporter got in earlier, and may have counted by client."""
    for reading, spell in look.spells("connections of a client", bool)[:1]:
        who = quotable(reading.labels.get("application_name") or reading.labels.get("usename", ""), 60)
        return who, say(sessions.HOLDS, who=who, count=f"{spell.last:.0f}", idle=""), [moved(reading, spell)]
    return "", NOTHING, []


def read_only(look: Look, refusals: str, step: Phrase) -> Iterator[Fault]:
    """A replica always is, so the need `read-only` counts only if it has just become so."""
    lines, turned = look.complaints(refusals), [each for each in look.spells("read-only", bool) if each[1].since][:1]
    if lines or turned:
        began = min(
            filter(None, [*(spell.since for _, spell in turned), *(each.since for each in lines)]), default=None
        )
        summary, proofs = say(_READ_ONLY, title=look.title, since=since(began)), [moved(*each) for each in turned]
        yield look.fault(
            "database.read_only",
            summary,
            since=began,
            proofs=proofs,
            lines=lines,
            steps=[say(step)],
            shown=bool(lines) or look.seen.service == look.name,
        )


def replication(look: Look, command: str) -> Iterator[Fault]:
    """By the needs `replicating` and `replication lag`. Old data fails no request."""
    stopped = look.spells("replicating", lambda running: not running)
    bar = 2 if look.is_asked_about("replication") else LAGGING
    for reading, spell in (stopped or look.spells("replication lag", lambda seconds: seconds >= bar))[:1]:
        values = {
            "instance": reading.labels.get("instance", ""),
            "length": duration(spell.last),
            "since": since(spell.since),
        }
        summary, steps = (
            say(_STOPPED if stopped else _LAG, title=look.title, **values),
            [say(_CATCH_UP, command=command)],
        )
        yield look.fault(
            "database.replication_lag",
            summary,
            since=spell.since,
            proofs=[moved(reading, spell)],
            steps=steps,
            harmful=False,
        )


def lock(look: Look, waits: str, command: str, held: Sequence[tuple[Reading, Spell]]) -> Iterator[Fault]:
    """`held` is what the metrics show of it. The database's own list says more, where it could be asked."""
    lines = [each for each in look.complaints(waits) if each.since]
    began = min(filter(None, (spell.since for _, spell in held)), default=None)
    if found := list(sessions.lock(look, lines, began)):
        yield from found
    elif began or _enough(lines):
        began = min(filter(None, (began, *(each.since for each in lines))), default=None)
        summary, steps = say(_LOCKED, title=look.title, since=since(began)), [say(_FIND_HOLDER, command=command)]
        proofs = [moved(*each) for each in held[:1]]
        yield look.fault(
            "database.lock",
            summary,
            since=began,
            proofs=proofs,
            lines=lines,
            steps=steps,
            shown=bool(lines) or look.is_asked_about("lock"),
        )


def slow_queries(
    look: Look, pattern: str, more: Sequence[tuple[Reading, Spell]], step: Phrase = sessions.EXPLAIN_IT
) -> Iterator[Fault]:
    """`more` is what the metrics show of it."""
    lines = sorted(
        (each for each in look.complaints(pattern) if each.since), key=lambda b: b.complaint.service != look.name
    )
    found = list(sessions.slow_query(look, lines if _enough(lines) else []))
    began = min(filter(None, [*(spell.since for _, spell in more), *(each.since for each in lines)]), default=None)
    if (not found or not found[0].shown) and (_enough(lines) or more):
        line = lines and quotable(lines[0].complaint.point, 140)
        summary = say(_SLOW if line else _MORE_SLOW, title=look.title, since=since(began), line=line)
        proofs = [moved(*each) for each in more[:1]]
        clients = {name for fault in found for name in fault.victims}
        yield look.fault(
            "database.slow_query",
            summary,
            since=began,
            proofs=proofs,
            lines=lines,
            steps=[say(step)],
            shown=_enough(lines),
            victims=clients,
        )
    else:
        yield from found


def _enough(lines: Sequence[Burst]) -> bool:
    return sum(each.count for each in lines) >= MIN_LINES
