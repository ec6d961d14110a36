"""What a program's failures to reach another say: about that one, or about its own settings."""

import re
from collections import defaultdict
from collections.abc import Iterator

from engine.language import Phrase
from tools.diagnosis import trends
from tools.diagnosis.advice import advice
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect.crashes import STARTING, crashing
from tools.diagnosis.inspect.inspector import Inspector
from tools.diagnosis.inspect.look import Look, matching
from tools.diagnosis.inspect.pulses import is_alive, pulses
from tools.diagnosis.map.addresses import address_of
from tools.diagnosis.map.mentions import CUT_OFF, NO_RESOLVER, NO_SUCH_HOST, REFUSED, TIMED_OUT
from tools.diagnosis.map.sitemap import SERVICE
from tools.diagnosis.proofs import logged
from tools.diagnosis.trends import Burst
from tools.diagnosis.words import NOTHING, Words, listing, quotable, say, sentences, since

MIN_LINES = 3  # any network drops a connection now and then

REJECTED = (
    r"password authentication failed|access denied for user|WRONGPASS|NOAUTH|invalid (?:username-)?password"
    r"|authentication required|ACCESS_REFUSED|no pg_hba\.conf entry"
    r"|role .* (?:does not exist|is not permitted to log in)"
    r"|no password supplied"
)
_NOT_GRANTED = (
    r"permission denied for (?:table|relation|schema|sequence|view|function|database)|command denied to user|NOPERM"
    r"|must be owner of"
)
_NO_IDS_LEFT = (
    r"nextval: reached maximum value|out of range value for column 'id'|failed to read auto-increment value"
    r"|duplicate entry '(?:2147483647|4294967295|32767|65535)' for key '(?:\w+\.)?PRIMARY'"
)
_NO_SUCH_DATABASE = r"database .* does not exist|unknown database"
_CONNECT_TIMEOUT = (
    r"connect(?:ion|ing)?\W.{0,60}timed? ?out|timed? ?out.{0,30}connecting|ConnectTimeout|dial tcp.*timeout"
)
_RECOVERING = r"database system is in recovery mode|crash of another server process"
_NOT_READY = (
    r"database system is (?:starting up|shutting down|not yet accepting)|Redis is loading|Server shutdown in progress"
)
_ACCOUNT = re.compile(r"""(?:user|role) ['"]([^'"]+)['"]""")

_DATABASE = Words("its database", "其数据库")
_REJECTED = Phrase(
    "{name} has the wrong credentials for {callee}, which turns it away{account}{since}.",
    "{name} 连接 {callee} 的凭据有误，登录被拒绝{account}{since}。",
)
_AS = Phrase(" as {account}", "（账号 {account}）")
_MEND_CREDENTIALS = Phrase(
    "Give {name} the right password for {callee}, or undo the change to the account.",
    "为 {name} 配置 {callee} 的正确密码，或撤销对该账号的变更。",
)
_LACKS_RIGHTS = Phrase(
    '{name} lacks a privilege in {callee}{since}: "{line}".', '{name} 在 {callee} 中缺少权限{since}："{line}"。'
)
_GRANT = Phrase(
    "Grant it to the account of {name}. A table that is made anew loses its grants.",
    "将该权限授予 {name} 的账号。重建的表不会保留原有授权。",
)
_OUT_OF_IDS = Phrase(
    'A table in {title} has run out of ids{since}: "{line}".', '{title} 中有表的 ID 已用尽{since}："{line}"。'
)
_WIDEN = Phrase("Widen that key, to BIGINT. A restart will not help.", "将该主键改为 BIGINT。重启无济于事。")
_NO_DATABASE = Phrase(
    "{name} asks {callee} for a database that does not exist{since}.", "{name} 向 {callee} 请求的数据库不存在{since}。"
)
_ELSEWHERE = Phrase(
    "{name} looks for {callee} at {address}, where nothing answers{since}.",
    "{name} 在 {address} 访问 {callee}，但该地址无响应{since}。",
)
_IS_UP = Phrase("{callee} itself is up{where}.", "{callee} 本身运行正常{where}。")
_ON_PORT = Phrase(", on port {port}", "，端口为 {port}")
_NOWHERE = Phrase("{name} calls {address}, where nothing is{since}.", "{name} 调用的 {address} 不存在{since}。")
_FORSAKEN = Phrase("{name} is up{where}, and gets no more requests.", "{name} 运行正常{where}，但不再收到请求。")
_MEND_ADDRESS = Phrase("Correct that address in the settings of {name}.", "在 {name} 的配置中更正该地址。")
_NO_NAMES = Phrase("{name} cannot resolve host names{since}.", "{name} 无法解析主机名{since}。")
_MEND_RESOLVER = Phrase("Check the DNS servers that {name} is set to use.", "检查 {name} 使用的 DNS 服务器。")
_SEEMS_DOWN = Phrase(
    '{title}, called by {callers}, seems to be down{since}: "{line}".',
    '{callers} 调用的 {title} 似乎已宕机{since}："{line}"。',
)
_HAS_CRASHED = Phrase(
    '{title} has crashed, and turns {callers} away{since}: "{line}".',
    '{title} 已崩溃，拒绝 {callers} 的连接{since}："{line}"。',
)
_IS_RESTARTING = Phrase(
    '{title} is restarting, and turns {callers} away{since}: "{line}".',
    '{title} 正在重启，拒绝 {callers} 的连接{since}："{line}"。',
)
_IS_DOWN = Phrase("{title} is down{since}: it refuses connections{where}.", "{title} 已宕机{since}：{where}拒绝连接。")
_READ_ITS_LOG = Phrase("Read the log of {name} for what ended it.", "查看 {name} 的日志，找出其退出的原因。")
_AT = Phrase(" at {address}", "{address} ")
_LATE = Phrase(
    "{title} is up, but does not answer {callers} in time{since}.", "{title} 在运行，但未能及时响应 {callers}{since}。"
)
_LOST = Phrase(
    "Connections from {callers} to {title} are cut or go unanswered{since}, although it is up and well.",
    "{callers} 到 {title} 的连接被中断或无响应{since}，但它本身运行正常。",
)


def inspect(look: Look) -> Iterator[Fault]:
    technology = look.technology
    if technology and technology.is_store:
        yield from _rejected_accounts(look)
        yield from _not_ready(look)
        yield from _out_of_ids(look)
    else:
        yield from _wrong_settings(look)
    yield from _out_of_reach(look) if pulses(look) else _unwatched(look)


def _wrong_settings(look: Look) -> Iterator[Fault]:
    if burst := look.logs(REJECTED):
        yield _credentials(look, _callee(look, burst), burst)
    if (burst := look.logs(_NOT_GRANTED)) and burst.count >= MIN_LINES:
        line, steps = quotable(burst.complaint.point, 120), [say(_GRANT, name=look.name)]
        summary = say(_LACKS_RIGHTS, name=look.name, callee=_callee(look, burst), since=since(burst.since), line=line)
        yield look.fault("database.credentials", summary, since=burst.since, lines=[burst], steps=steps)
    if burst := look.logs(_NO_SUCH_DATABASE):
        summary = say(_NO_DATABASE, name=look.name, callee=_callee(look, burst), since=since(burst.since))
        yield _misaddressed(look, "database.address", summary, burst)
    if (burst := look.logs(NO_RESOLVER)) and burst.count >= MIN_LINES:
        summary, steps = say(_NO_NAMES, name=look.name, since=since(burst.since)), [say(_MEND_RESOLVER, name=look.name)]
        yield look.fault("routing.dns", summary, since=None, lines=[burst], steps=steps, shown=False)
    by_address = defaultdict(list)
    for complaint in matching(f"{REFUSED}|{NO_SUCH_HOST}", look.log):
        if complaint.callee and complaint.address:
            by_address[complaint.callee, complaint.address].append(complaint)
    for (callee, _), lines in by_address.items():
        if (burst := trends.burst(lines, look.seen)) and burst.count >= MIN_LINES:
            yield from _wrong_address(look, look.site[callee], burst)


def _wrong_address(look: Look, callee: Look, burst: Burst) -> Iterator[Fault]:
    """The callee was up all the while; or it has never been seen, and its caller was just set up anew."""
    address, is_store = address_of(burst.complaint.address), bool(callee.technology and callee.technology.is_store)
    kind, ports = "database.address" if is_store else "routing.address", sorted(callee.component.ports)
    values = {"name": look.name, "address": burst.complaint.address, "since": since(burst.since)}
    unresolved = bool(matching(NO_SUCH_HOST, [burst.complaint]))
    if is_alive(callee, burst.start) and max(burst.complaint.per_second) - burst.start >= 2 * look.seen.step:
        other_port = bool(ports and address and address.port and address.port not in ports)
        up = say(_IS_UP, callee=callee.title, where=_on_port(callee) if other_port else NOTHING)
        summary = sentences(say(_ELSEWHERE, callee=callee.title, **values), up)
        if other_port or unresolved or burst.complaint.address not in callee.component.aliases:
            yield _misaddressed(look, kind, summary, burst, shown=other_port or unresolved)
    elif _is_mistaken(look, callee, burst):
        summary = say(_NOWHERE, **values)
        if forsaken := _forsaken(look, callee):
            summary = sentences(summary, say(_FORSAKEN, name=forsaken.name, where=_on_port(forsaken)))
        yield _misaddressed(look, kind, summary, burst, shown=unresolved or bool(forsaken))


def _on_port(look: Look) -> Words:
    ports = look.component.ports
    return say(_ON_PORT, port=min(ports)) if ports else NOTHING


def _is_mistaken(caller: Look, callee: Look, burst: Burst) -> bool:
    """Nothing was ever seen there, and the caller has just been set up anew or has left its usual callee."""
    is_proxy = bool(caller.technology and caller.technology.is_proxy)
    return _is_only_an_address(callee) and (_was_set_up(caller, burst) or bool(is_proxy and _forsaken(caller, callee)))


def _forsaken(caller: Look, instead: Look) -> Look | None:
    """A service that it called until now, and that is up but gets no more requests."""
    others = (caller.site[name] for name in sorted(caller.site.graph.callees(caller.name) - {instead.name}))
    if instead.technology:  # a failed store keeps a request from getting as far as any service
        return None
    return next((each for each in others if (idle := each.idle()) and is_alive(each, idle[1].points[0][0])), None)


def _is_only_an_address(look: Look) -> bool:
    is_watched = look.component.targets or look.component.machines or any(not each.caller for each in look.signals)
    return not is_watched and look.name not in look.seen.log_spans


def _was_set_up(look: Look, burst: Burst) -> bool:
    times = [change.at.timestamp() for change in look.changes if change.kind != "warning"]
    times += [second for each in matching(STARTING, look.log) for second in each.per_second]
    slack = 3 * look.seen.step + 3
    return burst.since is not None and any(abs(at - burst.since) <= slack for at in times)


def _misaddressed(look: Look, kind: str, summary: Words, burst: Burst, shown: bool = True) -> Fault:
    steps = [say(_MEND_ADDRESS, name=look.name)]
    return look.fault(kind, summary, since=None, lines=[burst], steps=steps, shown=shown)


def _rejected_accounts(store: Look) -> Iterator[Fault]:
    """The server's log names the account, where the client's own says nothing or is not read."""
    if (burst := store.logs(REJECTED)) and (account := _ACCOUNT.search(burst.complaint.example)):
        for client in store.site.of(SERVICE):
            if re.sub(r"[_-](?:user|app|rw|ro)$", "", account[1]) == client.name and not client.logs(REJECTED):
                yield _credentials(client, store.title, burst)


def _not_ready(store: Look) -> Iterator[Fault]:
    """It says so itself, to its clients. Between two crashes it answers its exporter, which then sees nothing."""
    crashed = _said_of(store, _RECOVERING)
    if (bursts := crashed or _said_of(store, _NOT_READY)) and not crashing(store, []):
        kind, phrase = ("process.crashing", _HAS_CRASHED) if crashed else ("process.down", _IS_RESTARTING)
        callers, began = listing(each.complaint.service for each in bursts), _onset(bursts)
        line = quotable(bursts[0].complaint.point, 120)
        summary = say(phrase, title=store.title, callers=callers, since=since(began), line=line)
        yield store.fault(kind, summary, since=began, lines=bursts, steps=[say(_READ_ITS_LOG, name=store.name)])


def _out_of_ids(store: Look) -> Iterator[Fault]:
    if bursts := _said_of(store, _NO_IDS_LEFT):
        began, line = _onset(bursts), quotable(bursts[0].complaint.point, 120)
        summary = say(_OUT_OF_IDS, title=store.title, since=since(began), line=line)
        yield store.fault("code.errors", summary, since=began, lines=bursts, steps=[say(_WIDEN)])


def _credentials(client: Look, callee: Words, burst: Burst) -> Fault:
    found = _ACCOUNT.search(burst.complaint.example)
    account = say(_AS, account=found[1][:60]) if found else NOTHING
    summary = say(_REJECTED, name=client.name, callee=callee, account=account, since=since(burst.since))
    steps = [say(_MEND_CREDENTIALS, name=client.name, callee=callee)]
    return client.fault(
        "database.credentials", summary, since=burst.since, proofs=[logged(burst.complaint, burst.start)], steps=steps
    )


def _unwatched(look: Look) -> Iterator[Fault]:
    """Where nothing watches it, its callers' word is all there is."""
    refused, is_unknown = (
        _said_of(look, REFUSED),
        not (look.signals or look.activity or look.name in look.seen.log_spans),
    )
    bursts = refused or _said_of(look, f"{_CONNECT_TIMEOUT}|{NO_SUCH_HOST}")
    bursts = bursts or (_said_of(look, f"{TIMED_OUT}|{CUT_OFF}") if is_unknown else [])
    if not bursts or (len(bursts) == 1 and _is_mistaken(look.site[bursts[0].complaint.service], look, bursts[0])):
        return
    first, began = bursts[0].complaint, _onset(bursts)
    # An address that it is known by, or a second witness, rules out a mistake in one caller's settings.
    shown = bool(refused) and (len(refused) > 1 or not _is_only_an_address(look))
    summary = say(
        _IS_DOWN if shown else _SEEMS_DOWN,
        title=look.title,
        since=since(began),
        where=say(_AT, address=first.address) if first.address not in ("", look.name) else NOTHING,
        callers=listing(each.complaint.service for each in bursts),
        line=quotable(first.point, 120),
    )
    steps = advice("process.down", look.name)
    yield look.fault("process.down", summary, since=began, lines=bursts, steps=steps, shown=shown)


def _out_of_reach(look: Look) -> Iterator[Fault]:
    """It is up and well, so the way to it is not. A store does not time itself, and may just be slow."""
    cut, is_store = (
        _said_of(look, f"{CUT_OFF}|{_CONNECT_TIMEOUT}|{REFUSED}"),
        look.technology and look.technology.is_store,
    )
    bursts = cut or (_said_of(look, TIMED_OUT) if is_store else [])
    if look.health.suffers or not (began := _onset(bursts)) or not is_alive(look, began):
        return
    if any(each.at.timestamp() >= began - look.seen.step for each in look.changes):
        return
    callers = listing(each.complaint.service for each in bursts)
    kind, phrase = ("network.loss", _LOST) if cut else ("code.slow", _LATE)
    summary = say(phrase, callers=callers, title=look.title, since=since(began))
    yield look.fault(kind, summary, since=began, lines=bursts, steps=advice(kind, look.name), shown=False)


def _said_of(look: Look, pattern: str) -> list[Burst]:
    return [each for each in look.from_callers(pattern) if each.count >= MIN_LINES]


def _onset(bursts: list[Burst]) -> float | None:
    return min(filter(None, (each.since for each in bursts)), default=None)


def _callee(look: Look, burst: Burst) -> Words:
    return look.site[burst.complaint.callee].title if burst.complaint.callee else _DATABASE


INSPECTOR = Inspector(each=inspect)
