"""What a program's failures to reach another say: about that one, or about its own settings."""

import re
from collections import defaultdict
from collections.abc import Iterator

from engine.language import Phrase
from tools.diagnosis import trends
from tools.diagnosis.advice import advice
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect.inspector import Inspector
from tools.diagnosis.inspect.look import Look, matching
from tools.diagnosis.inspect.process import STARTING, is_alive, pulses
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
_NO_SUCH_DATABASE = r"database .* does not exist|unknown database"
_CONNECT_TIMEOUT = (
    r"connect(?:ion|ing)?\W.{0,60}timed? ?out|timed? ?out.{0,30}connecting|ConnectTimeout|dial tcp.*timeout"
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
_MEND_ADDRESS = Phrase("Correct that address in the settings of {name}.", "在 {name} 的配置中更正该地址。")
_NO_NAMES = Phrase("{name} cannot resolve host names{since}.", "{name} 无法解析主机名{since}。")
_MEND_RESOLVER = Phrase("Check the DNS servers that {name} is set to use.", "检查 {name} 使用的 DNS 服务器。")
_SEEMS_DOWN = Phrase(
    '{title}, called by {callers}, seems to be down{since}: "{line}".',
    '{callers} 调用的 {title} 似乎已宕机{since}："{line}"。',
)
_IS_DOWN = Phrase("{title} is down{since}: it refuses connections{where}.", "{title} 已宕机{since}：{where}拒绝连接。")
_AT = Phrase(" at {address}", "{address} ")
_LOST = Phrase(
    "Connections from {callers} to {title} are cut or go unanswered{since}, although it is up and well.",
    "{callers} 到 {title} 的连接被中断或无响应{since}，但它本身运行正常。",
)


def inspect(look: Look) -> Iterator[Fault]:
    technology = look.technology
    if technology and technology.is_store:
        yield from _rejected_accounts(look)
    else:
        yield from _wrong_settings(look)
    yield from _unreachable(look)


def _wrong_settings(look: Look) -> Iterator[Fault]:
    if burst := look.logs(REJECTED):
        yield _credentials(look, _callee(look, burst), burst)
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
        up = say(_IS_UP, callee=callee.title, where=say(_ON_PORT, port=ports[0]) if other_port else NOTHING)
        summary = sentences(say(_ELSEWHERE, callee=callee.title, **values), up)
        if other_port or unresolved or burst.complaint.address not in callee.component.aliases:
            yield _misaddressed(look, kind, summary, burst, shown=other_port or unresolved)
    elif _is_only_an_address(callee) and (_was_set_up(look, burst) or _passes_to_others(look, callee, burst)):
        yield _misaddressed(look, kind, say(_NOWHERE, **values), burst, shown=unresolved and _was_set_up(look, burst))


def _is_only_an_address(look: Look) -> bool:
    return not (
        look.component.targets
        or (look.signals and any(not each.caller for each in look.signals))
        or look.name in look.seen.log_spans
        or look.component.machines
    )


def _was_set_up(look: Look, burst: Burst) -> bool:
    times = [change.at.timestamp() for change in look.changes if change.kind != "warning"]
    times += [second for each in matching(STARTING, look.log) for second in each.per_second]
    slack = 3 * look.seen.step + 3
    return burst.since is not None and any(abs(at - burst.since) <= slack for at in times)


def _passes_to_others(look: Look, callee: Look, burst: Burst) -> bool:
    """It is a proxy, and the services that it is known to stand in front of are up."""
    others = [look.site[name] for name in look.site.graph.callees(look.name) - {callee.name}]
    is_proxy = bool(look.technology and look.technology.is_proxy)
    return is_proxy and bool(others) and all(is_alive(each, burst.start) for each in others)


def _misaddressed(look: Look, kind: str, summary: Words, burst: Burst, shown: bool = True) -> Fault:
    steps = [say(_MEND_ADDRESS, name=look.name)]
    return look.fault(kind, summary, since=None, lines=[burst], steps=steps, shown=shown)


def _rejected_accounts(store: Look) -> Iterator[Fault]:
    """The server's log names the account, where the client's own says nothing or is not read."""
    if (burst := store.logs(REJECTED)) and (account := _ACCOUNT.search(burst.complaint.example)):
        for client in store.site.of(SERVICE):
            if re.sub(r"[_-](?:user|app|rw|ro)$", "", account[1]) == client.name and not client.logs(REJECTED):
                yield _credentials(client, store.title, burst)


def _credentials(client: Look, callee: Words, burst: Burst) -> Fault:
    found = _ACCOUNT.search(burst.complaint.example)
    account = say(_AS, account=found[1][:60]) if found else NOTHING
    summary = say(_REJECTED, name=client.name, callee=callee, account=account, since=since(burst.since))
    steps = [say(_MEND_CREDENTIALS, name=client.name, callee=callee)]
    return client.fault(
        "database.credentials", summary, since=burst.since, proofs=[logged(burst.complaint, burst.start)], steps=steps
    )


def _unreachable(look: Look) -> Iterator[Fault]:
    """Where nothing watches it, its callers' word is all there is. Where it is well, the way to it is not."""

    def from_callers(pattern: str) -> list[Burst]:
        found = look.complaints(pattern)
        return [each for each in found if each.complaint.service != look.name and each.count >= MIN_LINES]

    if not pulses(look):
        refused = from_callers(REFUSED)
        if not (bursts := refused or from_callers(f"{_CONNECT_TIMEOUT}|{NO_SUCH_HOST}")) and not look.signals:
            bursts = (
                from_callers(f"{TIMED_OUT}|{CUT_OFF}")
                if look.name not in look.seen.log_spans and not look.activity
                else []
            )
        if bursts:
            address, began = (
                bursts[0].complaint.address,
                min(filter(None, (each.since for each in bursts)), default=None),
            )
            # An address that it is known by, or a second witness, rules out a mistake in one caller's settings.
            shown = bool(refused) and (len(refused) > 1 or not _is_only_an_address(look))
            where = say(_AT, address=address) if address and address != look.name else NOTHING
            callers, line = listing(each.complaint.service for each in bursts), quotable(bursts[0].complaint.point, 120)
            values = {"title": look.title, "since": since(began), "where": where, "callers": callers, "line": line}
            summary = say(_IS_DOWN if shown else _SEEMS_DOWN, **values)
            yield look.fault(
                "process.down", summary, since=began, lines=bursts, steps=advice("process.down", look.name), shown=shown
            )
    elif (bursts := from_callers(f"{CUT_OFF}|{_CONNECT_TIMEOUT}|{REFUSED}")) and not look.health.suffers:
        began = min(filter(None, (each.since for each in bursts)), default=None)
        if (
            began
            and is_alive(look, began)
            and not any(each.at.timestamp() >= began - look.seen.step for each in look.changes)
        ):
            callers = listing(each.complaint.service for each in bursts)
            summary = say(_LOST, callers=callers, title=look.title, since=since(began))
            yield look.fault(
                "network.loss", summary, since=began, lines=bursts, steps=advice("network.loss", look.name), shown=False
            )


def _callee(look: Look, burst: Burst) -> Words:
    return look.site[burst.complaint.callee].title if burst.complaint.callee else _DATABASE


INSPECTOR = Inspector(each=inspect)
