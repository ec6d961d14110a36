"""Keeps passwords and their hashes out of results."""

import re
from collections.abc import Sequence
from itertools import pairwise

from engine.redact import MASK, is_secret
from engine.secret_names import names_a_secret
from tools.database.config import Dialect
from tools.database.tokens import Token

POSTGRES_TABLES = {"pg_authid", "pg_shadow", "pg_user_mapping", "pg_user_mappings", "user_mapping_options"}
_MYSQL_TABLES = {"user", "global_priv", "password_history", "servers", "slave_master_info"}
_MYSQL_COLUMNS = {"authentication_string", "password", "priv", "user_attributes", "user_password", "options"}

_SERVERS_OWN_SECRETS = ("authentication_string", "priv", "user_attributes")
_NAME_COLUMN = re.compile(r"(?:\w+_)?(?:name|key|setting|variable|param(?:eter)?)", re.IGNORECASE)
_VALUE_COLUMN = re.compile(r"(?:\w+_)?(?:value|val|setting)", re.IGNORECASE)
_HASH = re.compile(
    r"""\*[0-9A-F]{40}\b | \bmd5[0-9a-f]{32}\b | SCRAM-SHA-256\$[\w:$+/=]+ | \$A\$\w{3}\$(?s:.{63})
      | \$(?:2[abxy]|argon2\w+|[56])\$[\w$./+=,]{20,} | \bpbkdf2_sha\d+\$[\w$./+=]+""",
    re.VERBOSE,
)
# In grants, the process list and the binary log, each plugin has a hash of its own shape.
_IDENTIFIED = re.compile(r"""(\b(?:PASSWORD|USING|AS)[ ])(?:'(?:[^'\\]|\\.|'')*+'|0x[0-9A-F]+)""", re.DOTALL)


def reaches_passwords(tokens: Sequence[Token], dialect: Dialect, schema: str) -> str | None:
    """Why this statement could show the server's own password hashes in a form that `mask` would miss."""
    names = [token.plain for token in tokens if token.kind in ("word", "name")]
    if dialect == "postgres":
        found = POSTGRES_TABLES.intersection(names)
        return f"{min(found)} holds passwords. pg_roles and pg_foreign_server tell the rest." if found else None

    pairs = [(before.plain, after.plain) for before, after in pairwise(tokens)]
    tables = {after for before, after in pairs if before == "." or schema == "mysql"}
    if "mysql" not in (schema, *names) or _MYSQL_TABLES.isdisjoint(tables):
        return None
    # Through a subquery, a union or PROCEDURE ANALYSE, `*` and TABLE bring a column out under another name.
    every_column = any(after in ("*", "table") and before not in ("(", "create") for before, after in pairs)
    nested = names.count("select") > 1 or not {"union", "with", "procedure"}.isdisjoint(names)
    if _MYSQL_COLUMNS.intersection(names) or ("(", "table") in pairs or (every_column and nested):
        return "this could show password hashes. Name the other columns that you want, such as user, host and plugin."
    return None


def mask(columns: Sequence[str], row: Sequence[str | None]) -> list[str | None]:
    """In a table of settings, it is the cell before a value that names it."""
    names = list(columns)
    for place, (before, column) in enumerate(pairwise(columns)):
        if _VALUE_COLUMN.fullmatch(column) and _NAME_COLUMN.fullmatch(before) and names_a_secret(row[place] or ""):
            names[place + 1] = row[place] or ""
    return [value and _masked(name, value) for name, value in zip(names, row, strict=True)]


def _masked(name: str, value: str) -> str:
    if is_secret(name, value) or name.lower() in _SERVERS_OWN_SECRETS:
        return MASK
    if "IDENTIFIED " in value:
        value = _IDENTIFIED.sub(rf"\1'{MASK}'", value)
    return _HASH.sub(MASK, value)
