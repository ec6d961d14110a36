"""Whom an error line speaks of: by an address, by the client library that failed, or by name."""

import re

from tools.diagnosis.map.addresses import Address, addresses_in
from tools.diagnosis.map.directory import Directory
from tools.diagnosis.map.sitemap import ENDPOINT, MACHINE, SERVICE
from tools.diagnosis.map.technology import Technology
from tools.diagnosis.observations import Complaint

LAST_LINES = 6  # of a trace: the exception and the frames nearest to it

REFUSED = (
    r"connection refused|ECONNREFUSED|ConnectionRefused|connect call failed"
    r"|no route to host|(?:host|network) is unreach"
    r"|can(?:no|')t connect|could not connect|failed to connect|failed to establish|no live upstreams|连接被拒绝"
)
TIMED_OUT = r"timed? ?out|deadline ?exceeded|ETIMEDOUT|超时"
CUT_OFF = r"connection reset|reset by peer|ECONNRESET|broken pipe|closed (?:the )?connection|connection (?:was )?"
CUT_OFF += r"(?:closed|aborted|lost)|lost connection|gone away|disconnected|unexpected (?:EOF|close)"
NO_SUCH_HOST = r"no such host|name or service not known|could not translate host|ENOTFOUND|UnknownHost"
NO_SUCH_HOST += r"|nodename nor servname|no address associated|failed to resolve|could not be resolved"
NO_RESOLVER = r"temporary failure in name resolution|EAI_AGAIN|server misbehaving"
UNREACHABLE = re.compile("|".join((REFUSED, TIMED_OUT, CUT_OFF, NO_SUCH_HOST, NO_RESOLVER)), re.IGNORECASE)

_NAME = re.compile(r"[A-Za-z][\w-]*(?:\.[A-Za-z][\w-]*)*")
# A service may be called `user` or `order`, so a name alone is not yet a call.
_BEFORE_CALLEE = re.compile(
    r"(?:\b(?:to|from|call|calling|called|reach|dial tcp|lookup|upstream|service|host|peer|target|dependency|backend)"
    r"""["']?[ =:]+["']?|//|调用|请求|连接)$""",
    re.IGNORECASE,
)
_AFTER_CALLEE = re.compile(
    r"""["']?(?::\d{2,5}\b| (?:service|returned|responded|answered|timed out|call|request"
    r"|is (?:down|un)|unavailable))"""
)
_HAPROXY_SERVER = re.compile(r"(?:Server | \S+ )([\w.-]+)/([\w.<>-]+) (?:is |[-+\d]+/)")


def attribute(complaint: Complaint, directory: Directory) -> None:
    """Set whom it names, and put that call on the map."""
    site, writer = directory.site, complaint.service
    own = directory.technology_of(writer)
    if complaint.is_notice or (own and not own.is_proxy):  # a database's lines name its clients
        return
    said = "\n".join([complaint.example, *complaint.trace.splitlines()[-LAST_LINES:]])
    library = next((t for t in directory.technologies if t.clients and re.search(t.clients, said, re.I)), None)
    addresses = list(addresses_in(said))
    listeners = ((address, directory.at(address, library.name if library else None)) for address in addresses)
    address, callee = next(((a, c) for a, c in listeners if c and c != writer), (None, None))
    address = address or next((each for each in addresses if directory.at(each) != writer), None)
    callee = callee or _of_technology(library, address, writer, directory) or _named(complaint, directory)
    if not callee and UNREACHABLE.search(said):
        callee = _unmonitored(library, address, directory)
    if callee and callee != writer:
        complaint.callee, complaint.address = callee, str(address or "")
        site.link(writer, callee, "its error lines")


def _of_technology(
    library: Technology | None, address: Address | None, writer: str, directory: Directory
) -> str | None:
    technology = library or directory.technology_at(address)
    if not technology:
        return None
    used = [
        each.name for each in directory.site.of(technology.name) if each.name in directory.site.calls.get(writer, ())
    ]
    return used[0] if len(used) == 1 else directory.sole(technology.name)


def _named(complaint: Complaint, directory: Directory) -> str | None:
    site, line, writer = directory.site, complaint.example, complaint.service
    if directory.technology_of(writer) and (server := _HAPROXY_SERVER.search(f"{line} {complaint.context}")):
        return next(filter(None, map(directory.guess, server.groups())), None)
    for word in _NAME.finditer(line):
        name = directory.find(word[0])
        if not name or name == writer or site.add(name).technology in (MACHINE, ENDPOINT):
            continue
        if name in site.calls.get(writer, ()):
            return name
        before, after = line[: word.start()], line[word.end() :]
        if writer not in site.calls.get(name, ()) and (_BEFORE_CALLEE.search(before) or _AFTER_CALLEE.match(after)):
            return name
    return None


def _unmonitored(library: Technology | None, address: Address | None, directory: Directory) -> str | None:
    """What nobody monitors is known only by the address that its clients cannot reach."""
    technology = library or directory.technology_at(address)
    if address and address.is_named:
        name = directory.naming.canonical(address.host)
    elif technology and not directory.site.of(technology.name):
        name = technology.name
    elif address and address.port:
        name = str(address)
    else:
        return None
    return directory.site.add(name, technology.name if technology else SERVICE, str(address or "")).name
