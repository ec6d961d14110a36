"""The first guard: a statement is sent only if it is one statement, and a read."""

import re
from dataclasses import dataclass
from itertools import dropwhile, pairwise

from engine.result import ToolError
from tools.database.config import Dialect
from tools.database.passwords import reaches_passwords
from tools.database.tokens import Token, tokenize

MAX_LENGTH = 20_000

_QUERIES = {"select", "with", "values", "table"}
_WRITES = {"insert", "update", "delete", "replace", "merge"}
_EXPLAINS = {"explain", "describe", "desc"}
_ANALYZE = {"analyze", "analyse"}
_EXPLAIN_OPTIONS = {*_EXPLAINS, *_ANALYZE, "verbose", "format", "=", "json", "tree", "traditional"}
_LOCKS = re.compile(r"\b(?:for (?:no key )?update|for (?:key )?share|lock in share mode)\b")

_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f\ud800-\udfff]")
_CODE_FENCE = re.compile(r"```(?:\w*sql\b)?(.*)```", re.DOTALL)
_LOOKALIKES = str.maketrans("\u00a0\u3000\ufeff；", "   ;")
_EXECUTED_COMMENT = re.compile(r"/\*M?!", re.IGNORECASE)
_HARMLESS_HINT = re.compile(
    r"/\*\+(?!.*(?:max_\w+_time|set_var|resource_group))(?:[\w\s(),@.#]|`[\w#]+`)*\*/", re.IGNORECASE | re.DOTALL
)

# Functions that a read-only session does not stop. PostgreSQL's catalog tells of the rest of its own.
_UNSAFE_FUNCTIONS = {
    "mysql": {
        "waits or burns time": r"sleep|benchmark|(?:master|source)_(?:pos|gtid)_wait|wait_(?:for|until)_\w*gtid\w*",
        "takes or frees a lock": r"get_lock|release_lock|release_all_locks|service_\w+_locks",
        "reaches the server's files or shell": r"load_file|sys_(?:exec|eval|get|set)",
        "changes the server": r"""nextval|setval|group_replication_(?!get_)\w+|asynchronous_connection_failover_\w+
            |(?:keyring|audit_log|audit_api|version_tokens|spider|mysql_firewall)_\w+|set_firewall_\w+""",
    },
    "postgres": {
        "waits": r"pg_sleep\w*",
        "takes or frees a lock": r"pg_(?:try_)?advisory_\w+",
        "reaches the server's files": r"pg_read_(?:binary_)?file\w*|pg_ls_dir|pg_stat_file|lo_(?:im|ex)port",
        "runs SQL that cannot be checked": r"\w+_to_xml\w*|crosstab\d?|connectby|xpath_table|dblink\w*",
    },
}


class Refused(ToolError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"Not run: {reason}", "ERR_FORBIDDEN")


@dataclass(frozen=True)
class Statement:
    sql: str  # without its terminator
    is_query: bool  # as opposed to SHOW or EXPLAIN
    calls: frozenset[str]  # every name that may be a function


def check(sql: str, dialect: Dialect, schema: str = "") -> Statement:
    """The statement as it is to be sent. Raises `ToolError` if it could do more than read, in that default schema."""
    sql = _tidy(sql, dialect)
    tokens = _one_statement(sql, dialect)
    keywords = _keywords(tokens)
    verb = _verb(keywords)
    sql = sql[: tokens[-1].end]
    if keywords == ["xa", "recover"] or keywords == ["xa", "recover", "convert", "xid"]:
        return Statement(sql, is_query=False, calls=frozenset())
    if verb not in {*_QUERIES, *_EXPLAINS, *_ANALYZE, "show"}:
        raise Refused(f"this tool only reads, with SELECT, SHOW, DESCRIBE or EXPLAIN. This begins {tokens[0].text}.")

    explains = verb in _EXPLAINS | _ANALYZE
    analyzes = explains and any(token.plain in _ANALYZE for token in tokens)
    # ANALYZE TABLE is no query: it rewrites statistics, even in MariaDB's read-only session.
    if analyzes and _verb(_explained(keywords)) not in _QUERIES - ({"table"} if verb in _ANALYZE else set()):
        raise Refused("ANALYZE runs what follows it, so only a SELECT may follow. Plain EXPLAIN runs nothing.")
    if "into" in keywords and not (explains and not analyzes and _WRITES.intersection(keywords)):
        raise Refused("INTO writes to a table, a file or a variable. Leave it out to see the rows.")
    if verb in _QUERIES or analyzes:
        _refuse_locks_and_writes(keywords)
    if reason := reaches_passwords(tokens, dialect, schema):
        raise Refused(reason)

    calls = _calls(tokens, dialect)
    for name in sorted(calls):
        if harm := harm_of(name, dialect):
            raise Refused(f"{name}() {harm}.")
    return Statement(sql, verb in _QUERIES, calls)


def harm_of(function: str, dialect: Dialect) -> str | None:
    harms = _UNSAFE_FUNCTIONS[dialect].items()
    return next((harm for harm, names in harms if re.fullmatch(names, function, re.VERBOSE)), None)


def _tidy(sql: str, dialect: Dialect) -> str:
    """Undoes what a chat or a Chinese keyboard does to SQL, leaving quoted text as it is."""
    if len(sql) > MAX_LENGTH:
        raise ToolError(f"The statement is longer than {MAX_LENGTH} characters.", "ERR_BAD_QUERY")
    if stray := _CONTROL_CHARACTER.search(sql):
        raise ToolError(f"The statement holds the control character U+{ord(stray[0]):04X}.", "ERR_BAD_QUERY")
    sql = fenced[1] if (fenced := _CODE_FENCE.fullmatch(sql.strip())) else sql
    characters = list(sql)
    for token in tokenize(sql, dialect):
        if token.kind == "word":
            characters[token.start : token.end] = token.text.translate(_LOOKALIKES)
    return "".join(characters)


def _one_statement(sql: str, dialect: Dialect) -> list[Token]:
    """Its tokens, less comments and the closing `;` or `\\G`."""
    tokens = []
    for token in tokenize(sql, dialect):
        if token.kind != "comment":
            tokens.append(token)
        elif dialect == "mysql" and _EXECUTED_COMMENT.match(token.text):
            raise Refused("the server runs what is inside /*! … */. Write it without the comment.")
        elif dialect == "mysql" and token.text.startswith("/*+") and not _HARMLESS_HINT.fullmatch(token.text):
            raise Refused("a hint may choose a plan, but may not change a limit or a setting.")

    while tokens and tokens[-1].text == ";":
        tokens.pop()
    if [token.plain for token in tokens[-2:]] == ["\\", "g"]:
        del tokens[-2:]
    if not tokens:
        raise ToolError("The statement is empty.", "ERR_BAD_QUERY")
    if any(token.text == ";" for token in tokens):
        raise Refused("send one statement at a time. Each has a new session, so write schema.table and not USE.")
    if any(token.text == "\\" or token.text[:3].lower() == 'u&"' for token in tokens):
        raise Refused('write plain SQL, with no backslash command and no U&"…" name.')
    return tokens


def _keywords(tokens: list[Token]) -> list[str]:
    """The tokens in lower case, with `?` for each value and each word that can only be a name."""
    keywords = [tokens[0].plain if tokens[0].kind in ("word", "symbol") else "?"]
    for before, token in pairwise(tokens):
        qualified = token.kind == "word" and before.text == "." and before.end == token.start
        alias = before.plain == "as" and before.kind == "word" and token.plain in _WRITES
        keywords.append(token.plain if token.kind in ("word", "symbol") and not qualified and not alias else "?")
    return keywords


def _verb(keywords: list[str]) -> str:
    return next((word for word in keywords if word != "("), "")


def _explained(keywords: list[str]) -> list[str]:
    """What follows EXPLAIN and its options."""
    rest = list(dropwhile(_EXPLAIN_OPTIONS.__contains__, keywords))
    if rest[:1] == ["("] and ")" in rest and _verb(rest) not in _QUERIES:
        return rest[rest.index(")") + 1 :]
    return rest


def _refuse_locks_and_writes(keywords: list[str]) -> None:
    spelt = " ".join(keywords)
    if lock := _LOCKS.search(spelt):
        raise Refused(f"{lock[0].upper()} locks rows. Leave it out.")
    # A write can follow WITH or, in PostgreSQL, stand inside it. An INSERT there has INTO, refused already.
    if write := re.search(r"[()] (update|delete)\b(?! [,)])|\b(next value for)\b", spelt):
        raise Refused(f"{(write[1] or write[2]).upper()} changes data, and this tool only reads.")


def _calls(tokens: list[Token], dialect: Dialect) -> frozenset[str]:
    calls = {token.plain for token, after in pairwise(tokens) if after.text == "(" and token.kind in ("word", "name")}
    if dialect == "postgres":  # where `(5).pg_sleep` means `pg_sleep(5)`
        calls |= {token.plain for before, token in pairwise(tokens) if before.text == "."}
    return frozenset(calls)
