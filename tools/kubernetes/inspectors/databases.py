"""What a workload's errors say of its database: that it logs in or calls wrongly, or that the database is at fault."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from engine.language import Phrase
from tools.diagnosis.faults import Fault, Proof
from tools.diagnosis.words import Words, listing, say
from tools.kubernetes.inspectors.callers import unresolved
from tools.kubernetes.inspectors.policies import blocked
from tools.kubernetes.inspectors.scene import UNREACHABLE, Finding, Scene
from tools.kubernetes.inspectors.services import fault_in
from tools.kubernetes.objects.workloads import Workload
from tools.kubernetes.technologies import DATABASES, technology_of
from tools.kubernetes.wiring import likeliest_store

_CLIENTS = {
    "mysql": re.compile(r"mysql|mariadb|communications link failure|Access denied for user|Error 10[04]\d\b", re.I),
    "postgresql": re.compile(
        r"postgres|psycopg|asyncpg|npgsql|\bpq:|\bpgx|PG::|:5432\b|authentication failed for user", re.I
    ),
    "mongodb": re.compile(r"mongo|:27017\b", re.I),
    "redis": re.compile(r"redis|WRONGPASS|NOAUTH|:6379\b", re.I),
}
_ANY_CLIENT = re.compile(r"jdbc|hikari|SQL\w*Exception|SQLSTATE|sqlalchemy", re.IGNORECASE)
_BAD_LOGIN = re.compile(
    r"Access denied for user|password authentication failed|WRONGPASS|NOAUTH |Login failed for user|ORA-01017"
    r"|mongo.*(?:authentication failed|bad auth|exception authenticating)|role \S+ does not exist",
    re.IGNORECASE,
)
_NO_SUCH_DATABASE = re.compile(r"Unknown database '|database \S+ does not exist", re.IGNORECASE)
FULL = re.compile(
    r"too many (?:connections|clients)|connection slots are reserved|max_user_connections|max number of clients", re.I
)
_READ_ONLY = re.compile(
    r"read-only option|in a read-only transaction|READONLY You can't write|NotWritablePrimary", re.I
)

_MATTERS = re.compile("|".join(each.pattern for each in (_BAD_LOGIN, _NO_SUCH_DATABASE, FULL, _READ_ONLY)), re.I)

_SECRET = Phrase("the Secret {secrets}", "Secret {secrets}")
_CREDENTIALS = Finding(
    "database.credentials",
    Phrase(
        "{name} cannot log in to {database}: its user or password is refused.",
        "{name} 无法登录 {database}：用户名或密码被拒绝。",
    ),
    Phrase(
        "Correct the user and password in {settings}, then restart {name}.",
        "更正 {settings} 中的用户名和密码，然后重启 {name}。",
    ),
    " env|volumes",
)
_CORRECT = Phrase(
    "Check the host, port and database in {settings}{hint}, then restart {name}.",
    "检查 {settings} 中的主机、端口和库名{hint}，然后重启 {name}。",
)
_ADDRESS = Finding(
    "database.address",
    Phrase(
        "{name} cannot connect to its database although {database} is up, so its address for it is probably wrong.",
        "{database} 运行正常，但 {name} 连不上数据库，很可能是其配置的地址有误。",
    ),
    _CORRECT,
    " env|volumes| args$",
)
_DATABASE_NAME = Finding(
    "database.address",
    Phrase("{name} asks {database} for a database that is not there.", "{name} 向 {database} 请求的库不存在。"),
    _CORRECT,
    _ADDRESS.parts,
)
_PORTS = Phrase(" ({database} is at {address})", "（{database} 位于 {address}）")
_SERVERS = {
    FULL: Finding(
        "database.connections",
        Phrase(
            "{name} has no connections left, and turns away {clients}.", "{name} 的连接数已耗尽，拒绝了 {clients}。"
        ),
        Phrase(
            "See who holds the connections to {name}; raise its limit, or shrink their pools.",
            "查看是谁占用了 {name} 的连接；提高其上限，或缩小客户端的连接池。",
        ),
    ),
    _READ_ONLY: Finding(
        "database.read_only",
        Phrase(
            "{name} is read-only, so the writes of {clients} fail.", "{name} 处于只读状态，{clients} 的写入因此失败。"
        ),
        Phrase(
            "Make the primary of {name} writable, and check that its Service leads to the primary.",
            "将 {name} 的主库恢复为可写，并确认其 Service 指向主库。",
        ),
    ),
}


def speaks_of_database(text: str) -> bool:
    is_of_one = _ANY_CLIENT.search(text) or any(client.search(text) for client in _CLIENTS.values())
    return bool(is_of_one and any(words.search(text) for words in (UNREACHABLE, _BAD_LOGIN, FULL)))


def inspect(scene: Scene) -> Iterator[Fault]:
    refused: dict[tuple[str, re.Pattern[str]], list[tuple[Workload, Proof]]] = defaultdict(list)
    for workload in scene.state.workloads:
        said = "\n".join(text for text, _ in scene.said_by(workload))
        if technology_of(workload) in _CLIENTS:
            if proof := scene.proof_of(workload, FULL) or _own_probe_refused(scene, workload):
                refused[workload.component, FULL].append((workload, proof))
        elif _MATTERS.search(said) or (said and scene.failing(workload)):
            database = _database_of(scene, workload, said)
            for words in _SERVERS:
                if database and (proof := scene.proof_of(workload, words)):
                    refused[database.component, words].append((workload, proof))
            if fault := _of_client(scene, workload, database, said):
                yield fault
    for (name, words), witnesses in refused.items():
        clients = [workload.component for workload, _ in witnesses if workload.component != name]
        finding = _SERVERS[words](clients=listing(clients) or Words("its clients", "其客户端"))
        since = min(filter(None, (_began(scene, workload, words) for workload, _ in witnesses)), default=None)
        proofs = [proof for _, proof in sorted(witnesses, key=lambda each: each[0].component != name)[:3]]
        yield scene.fault(name, finding, since, proofs, victims=clients)


def _own_probe_refused(scene: Scene, database: Workload) -> Proof | None:
    for pod in scene.failing(database):
        for event in database.events_of(pod, "Unhealthy")[:2]:
            if FULL.search(event.message):
                return scene.quote(f"pod {pod.name}", event.message)
    return None


def _database_of(scene: Scene, client: Workload, said: str) -> Workload | None:
    spoken_of = [technology for technology, words in _CLIENTS.items() if words.search(said)] or list(DATABASES)
    stores = [workload for workload in scene.state.workloads if technology_of(workload) in spoken_of]
    called = [store for store in stores if store.component in scene.seen.map.calls.get(client.component, ())]
    named = [store for store in stores if re.search(rf"\b{re.escape(store.name)}(?:-\w+)?[:./]", said)]
    return likeliest_store(client, called or named)


def _began(scene: Scene, workload: Workload, words: re.Pattern[str]) -> datetime | None:
    failing = scene.failing(workload)
    return scene.onset(workload, failing) if failing else scene.first_said(workload, words)


def _of_client(scene: Scene, client: Workload, database: Workload | None, said: str) -> Fault | None:
    secrets = list(dict.fromkeys(each.name for each in client.spec.references if each.kind == "secret"))
    values = {
        "database": database.component if database else Words("its database", "其数据库"),
        "settings": say(_SECRET, secrets=listing(secrets)) if secrets else Words("its settings", "其配置"),
        "hint": _where_is(scene, database),
    }
    pods = scene.failing(client)
    for words, finding in ((_BAD_LOGIN, _CREDENTIALS), (_NO_SUCH_DATABASE, _DATABASE_NAME)):
        if proof := scene.proof_of(client, words):
            since = _began(scene, client, words)
            return scene.fault_of(client, finding(shown=True, **values), pods or client.live_pods, proof, since=since)
    if not database or not pods or FULL.search(said) or not speaks_of_database(said) or unresolved(scene, client):
        return None
    if not _is_reachable(scene, client, database) or technology_of(database) not in DATABASES:
        return None
    proof = scene.proof_of(client, UNREACHABLE)
    return scene.fault_of(client, _ADDRESS(shown=_serves_others(scene, client, database), **values), pods, proof)


def _is_reachable(scene: Scene, client: Workload, database: Workload) -> bool:
    """Whether it was up when the client last tried, and nothing that can be seen stands between the two."""
    tries = [each.last_end.began for _, each in client.pod_containers if each.last_end and each.last_end.began]
    tried = max(tries, default=scene.state.at)
    was_up = database.wanted and all(
        pod.ready and (pod.ready_changed or pod.created) <= tried for pod in database.live_pods
    )
    services = [each for each in scene.home(database).services.values() if database.component in each.components]
    calls = [call for call in scene.calls if (call.caller, call.callee) == (client.component, database.component)]
    is_cut_off = any((fault := fault_in(scene, each)) and fault.harmful for each in services) or any(
        blocked(scene, call) for call in calls
    )
    return bool(was_up and database.ready and services and not is_cut_off)


def _serves_others(scene: Scene, client: Workload, database: Workload) -> bool:
    others = [
        scene.state.by_component.get(name) for name in scene.callers(database.component) if name != client.component
    ]
    return bool(others) and all(other.ready for other in others if other and other.wanted)


def _where_is(scene: Scene, database: Workload | None) -> Words | str:
    services = scene.home(database).services.values() if database else ()
    places = [
        f"{s.name}:{s.ports[0].number}"
        for s in services
        if database and database.component in s.backends and s.ports and s.ports[0].number
    ]
    return say(_PORTS, database=database.component, address=listing(places)) if database and places else ""
