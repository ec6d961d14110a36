"""Whom an error line speaks of."""

import re
from collections.abc import Callable, Collection

from tools.diagnosis.map.graph import Call
from tools.diagnosis.observations import Complaint

_NAME = re.compile(r"[A-Za-z][\w-]*(?:\.[A-Za-z][\w-]*)*")
# A service may be called `user` or `order`, so a name alone is not yet a call.
_BEFORE_CALLEE = re.compile(
    r"(?:\b(?:to|from|call|calling|called|reach|dial tcp|lookup|upstream|service|host|peer|target|dependency)"
    r"""["']?[ =:]+["']?|//|调用|请求|连接)$""",
    re.IGNORECASE,
)
_AFTER_CALLEE = re.compile(
    r"""["']?(?::\d{2,5}\b| (?:service|returned|responded|timed out|call|request|is (?:down|un)|unavailable))"""
)
_PORT = re.compile(r":\d{2,5}\b")
_UNREACHABLE = re.compile(r"refused|timed? ?out|unreachable|no route|no such host|connection reset", re.IGNORECASE)
_SOURCE_FILE = re.compile(r"\.(?:go|py|java|js|ts|rb|rs|cs|php|cc?|cpp|kt|scala)$")


def callee_of(
    complaint: Complaint, services: Collection[str], calls: set[Call], canonical: Callable[[str], str]
) -> str | None:
    line, caller = complaint.example, complaint.service
    for word in _NAME.finditer(line):
        before, after = line[: word.start()], line[word.end() :]
        name = canonical(word[0])
        if name == caller or ((name, caller) in calls and (caller, name) not in calls):
            continue
        if name in services:
            if (caller, name) in calls or _BEFORE_CALLEE.search(before) or _AFTER_CALLEE.match(after):
                return name
        # A database that nobody monitors is known only by the address that its clients cannot reach.
        elif _PORT.match(after) and _UNREACHABLE.search(line) and name != "localhost" and not _SOURCE_FILE.search(name):
            return name
    return None
