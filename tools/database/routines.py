"""The second guard: what a statement's functions would do that a read-only transaction lets them."""

import re
from collections.abc import Set

from tools.database.config import Dialect
from tools.database.passwords import POSTGRES_TABLES
from tools.database.session import Session
from tools.database.statement import Refused, harm_of

MAX_DEPTH = 10

# Bodies are searched as plain text, strings and all: MySQL shows them with their quoting undone.
_UNSAFE_BODY = {
    "mysql": r"kill|(?:out|dump)file|(?:set|,)[\s@]+(?:global|persist\w*)|authentication_string|for\s+update"
    r"|(?:tx|transaction)_read_only|read\s+write|max_statement_time",
    "postgres": "|".join([r"execute|copy\s[^;]*\b(?:to|from)|lock\s+table|checkpoint", *POSTGRES_TABLES]),
}
_CALL = re.compile(r"""(\w+)["`]?\s*\(|\bcall\s+(?:[\w`]+\.)?`?(\w+)""")


async def check_routines(calls: Set[str], session: Session, dialect: Dialect) -> None:
    """Follow the calls through the bodies of stored functions, and raise `Refused` at the first harm."""
    seen = set(calls)
    for _ in range(MAX_DEPTH):
        if not calls:
            return
        inner: set[str] = set()
        for routine in await session.routines(calls):
            if routine.body is None:
                raise Refused(f"{routine.name}() may change the server, and this tool only reads.")
            inner |= _calls_in(routine.name, routine.body.lower(), dialect)
        calls = inner - seen
        seen |= inner
    raise Refused(f"its stored functions call each other more than {MAX_DEPTH} deep, too deep to check.")


def _calls_in(name: str, body: str, dialect: Dialect) -> set[str]:
    if unsafe := re.search(rf"(?:\b|(?=,))(?:{_UNSAFE_BODY[dialect]})\b", body):
        raise Refused(f"the stored function {name}() uses {unsafe[0][:40].upper()}, which is more than a plain read.")
    calls = {function or procedure for function, procedure in _CALL.findall(body)}
    for called in sorted(calls):
        if harm := harm_of(called, dialect):
            raise Refused(f"the stored function {name}() calls {called}(), which {harm}.")
    return calls
