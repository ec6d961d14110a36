"""What an SQL database's own list of sessions shows, whichever database it is."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from engine.language import Phrase
from tools.database.activity import SESSIONS, Activity, Connection
from tools.diagnosis.faults import Fault, Proof
from tools.diagnosis.inspect.look import Look
from tools.diagnosis.trends import Burst
from tools.diagnosis.words import NOTHING, Words, duration, quotable, say

MIN_HELD = 2  # seconds: a busy database always has a few sessions waiting for a moment
SLOW = 0.25  # seconds
MAX_LISTED = 40

_TABLE = re.compile(
    r"""\b(?:from|update|into|join|lock tables?|lock|table)\s+(?:only\s+)?["`]?([\w.]+)""", re.IGNORECASE
)
_UPKEEP = re.compile(r"(?:auto)?vacuum|analyze|start_replication|copy |create index concurrently|listen", re.IGNORECASE)

_A_TABLE = Words("a table", "某张表")
_LOCKED = Phrase(
    "{title}: {holder} has locked {table} for {length}; {waiting}.",
    "{title}：{holder} 锁住 {table} 已 {length}；{waiting}。",
)
_WAITS = Phrase(
    "{title}: {waiting} for a lock on {table}, for up to {length}.",
    "{title}：{waiting}（{table} 上的锁），最长已 {length}。",
)
_ONE_WAITS = Words("1 query waits", "1 个查询在等待")
_MANY_WAIT = Phrase("{count} queries wait", "{count} 个查询在等待")
_SESSION = Phrase("{who} ({id} {number})", "{who}（{id} {number}）")
_HOLDER = Phrase(
    '{holder} is {state}, and last sent "{statement}"', '{holder} 的状态为 {state}，最后的语句是 "{statement}"'
)
_IDLE_HOLDER = Phrase(
    "{holder} is {state}, in a transaction that began {length} ago", "{holder} 的状态为 {state}，事务已开始 {length}"
)
_BLOCKED = Phrase('{waiting}, such as "{statement}"', '{waiting}，例如 "{statement}"')
_END = Phrase("End that session with `{sql}`, which rolls back its work.", "用 `{sql}` 结束该会话，其事务将回滚。")
_FIND_HOLDER = Phrase(
    "Find the session that holds the lock: it is idle, and older than those that wait.",
    "找出持锁的会话：它处于空闲状态，且早于等待者。",
)
HOLDS = Phrase("{who} holds {count} of them{idle}.", "{who} 占用其中 {count} 个{idle}。")
_IDLE = Phrase(", {count} idle", "，{count} 个空闲")
_COUNTED = Phrase("{name}: {count} connections; {holds}", "{name}：共 {count} 个连接；{holds}")
_SLOW = Phrase(
    '{title}: a query from {who} is slow, {count} running for up to {length}: "{statement}".',
    '{title}：来自 {who} 的查询很慢，{count} 个正在执行，最长已 {length}："{statement}"。',
)
_RUNNING = Phrase('{name} runs ×{count}: "{statement}"', '{name}：{count} 个会话正在执行 "{statement}"')
EXPLAIN_IT = Phrase(
    "Run EXPLAIN on that query, and look for a missing index or stale statistics.",
    "对该查询执行 EXPLAIN，检查是否缺少索引或统计信息过期。",
)
_WAYS = {"postgres": ("pid", "SELECT pg_terminate_backend({})"), "mysql": ("id", "KILL {}")}


def lock(look: Look, lines: Sequence[Burst], began: float | None) -> Iterator[Fault]:
    """`began` is what the metrics say, if anything."""
    activity = look.activity
    if not activity or not (waiting := [each for each in activity.connections if each.is_blocked]):
        return
    holder, longest = _holder(activity, waiting), max(each.seconds for each in waiting)
    held = max(holder.in_transaction, holder.seconds) if holder else longest
    if held < MIN_HELD and not lines:
        return
    count = _ONE_WAITS if len(waiting) == 1 else say(_MANY_WAIT, count=len(waiting))
    tables = Counter(found[1] for each in waiting if (found := _TABLE.search(each.statement)))
    values = {
        "title": look.title,
        "waiting": count,
        "length": duration(held),
        "table": tables.most_common(1)[0][0] if tables else _A_TABLE,
    }
    proofs = [_proof(say(_BLOCKED, waiting=count, statement=quotable(waiting[0].statement)), activity, waiting)]
    if holder:
        word, ending = _WAYS[activity.dialect]
        who = say(_SESSION, who=_who(holder), id=word, number=holder.id)
        about = say(
            _HOLDER if holder.statement else _IDLE_HOLDER,
            holder=who,
            state=holder.state,
            statement=quotable(holder.statement),
            length=values["length"],
        )
        summary, step = say(_LOCKED, holder=who, **values), say(_END, sql=ending.format(holder.id))
        proofs.insert(0, _proof(about, activity, [holder]))
    else:
        summary, step = say(_WAITS, **values), say(_FIND_HOLDER)
    clients = {each.client for each in waiting if each.client}
    since = min(activity.at - held, began or activity.at) if holder else began
    yield look.fault(
        "database.lock",
        summary,
        since=since,
        proofs=proofs,
        lines=lines,
        steps=[step],
        victims=clients,
        undated=since is None,
    )


def main_client(look: Look) -> tuple[str, Words, list[Proof]] | None:
    """Who holds the most connections, in a sentence."""
    if not look.activity or not (connections := look.activity.connections):
        return None
    [(who, count)] = Counter(map(_who, connections)).most_common(1)
    idle = sum(not each.is_running for each in connections if _who(each) == who)
    holds = say(HOLDS, who=who, count=count, idle=say(_IDLE, count=idle) if idle else NOTHING)
    return (
        who,
        holds,
        [_proof(say(_COUNTED, name=look.name, count=len(connections), holds=holds), look.activity, connections)],
    )


def slow_query(look: Look, lines: Sequence[Burst]) -> Iterator[Fault]:
    """One long statement from somebody's own tool is a report being run, and no fault until more shows."""
    if not (activity := look.activity):
        return
    running = [
        each
        for each in activity.connections
        if each.is_running and not each.is_blocked and not _UPKEEP.match(each.statement)
    ]
    if not (slow := [each for each in running if each.seconds >= SLOW and each.statement]):
        return
    worst = max(
        slow,
        key=lambda each: (bool(each.client), sum(other.statement == each.statement for other in running), each.seconds),
    )
    alike = [each for each in running if each.statement == worst.statement]
    statement, longest = quotable(worst.statement, 120), max(each.seconds for each in alike)
    clients = {each.client for each in alike if each.client}
    yield look.fault(
        "database.slow_query",
        say(
            _SLOW,
            title=look.title,
            who=_who(worst),
            count=len(alike),
            length=Words(f"{longest:.1f} s", f"{longest:.1f} 秒"),
            statement=statement,
        ),
        since=None,
        proofs=[
            _proof(
                say(_RUNNING, name=look.name, count=len(alike), statement=quotable(worst.statement)), activity, alike
            )
        ],
        lines=lines,
        steps=[say(EXPLAIN_IT), say(_END, sql=_WAYS[activity.dialect][1].format(worst.id))],
        victims=clients,
        harmful=bool(clients or lines) or len(alike) > 1,
        shown=len(alike) > 1 or bool(lines) or (bool(clients) and longest >= 1),
        undated=not any(each.since for each in lines),
    )


def _holder(activity: Activity, waiting: Sequence[Connection]) -> Connection | None:
    """The head of the chain. Where the server names none, the one open transaction that is older than every wait."""
    free = {each.id: each for each in activity.connections if not each.is_blocked}
    if blockers := Counter(number for each in waiting for number in each.blocked_by if number in free):
        return free[blockers.most_common(1)[0][0]]
    longest = max(each.seconds for each in waiting)
    older = [
        each for each in free.values() if max(each.in_transaction, each.seconds * each.is_running) >= max(longest, 1)
    ]
    return older[0] if len(older) == 1 else None


def _who(connection: Connection) -> str:
    return quotable(connection.application or connection.user, 60)


def _proof(text: Words, activity: Activity, connections: Sequence[Connection]) -> Proof:
    rows = (
        f"{c.id} | {c.user} | {c.application} | {c.host} | {c.state} | {c.seconds:.1f} s | {c.statement}"
        for c in connections[:MAX_LISTED]
    )
    return Proof(text, "query_database", SESSIONS[activity.dialect].strip(), "\n".join(rows), activity.source)
