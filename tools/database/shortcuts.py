"""PostgreSQL's server has no DESCRIBE or `\\d`, but people and models ask for them all the same."""

import re

_COLUMNS = """
    SELECT attname AS name, format_type(atttypid, atttypmod) || CASE WHEN attnotnull THEN ' not null' ELSE '' END
        || coalesce(' default ' || pg_get_expr(adbin, adrelid), '') AS definition
    FROM (SELECT * FROM pg_attribute LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
          WHERE attrelid = '{0}'::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum) columns
    UNION ALL SELECT indexrelid::regclass::text, pg_get_indexdef(indexrelid)
        || CASE WHEN indisvalid THEN '' ELSE ' INVALID' END FROM pg_index WHERE indrelid = '{0}'::regclass
    UNION ALL SELECT conname, pg_get_constraintdef(oid) FROM pg_constraint
        WHERE conrelid = '{0}'::regclass AND contype IN ('c', 'f')"""
_TABLES = """
    SELECT table_schema, table_name, table_type FROM information_schema.tables
    WHERE table_schema NOT IN ('pg_catalog', 'information_schema') ORDER BY 1, 2"""
_SESSIONS = """
    SELECT pid, usename, datname, state, wait_event, pg_blocking_pids(pid) AS blocked_by,
        now() - xact_start AS in_transaction, query
    FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid() ORDER BY xact_start"""

_SHORTCUTS = {
    r"""(?:describe|desc|\\d\+?|show columns from) ([\w."]+)""": _COLUMNS,
    r"show (?:full )?tables|\\dt?\+?": _TABLES,
    r"show databases|\\l\+?": "SELECT datname FROM pg_database WHERE NOT datistemplate ORDER BY 1",
    r"show schemas|\\dn\+?": "SELECT schema_name FROM information_schema.schemata ORDER BY 1",
    r"show (?:full )?processlist": _SESSIONS,
}


def expand(sql: str) -> str:
    spelt = " ".join(sql.split()).rstrip("; ")
    for shortcut, query in _SHORTCUTS.items():
        if match := re.fullmatch(shortcut, spelt, re.IGNORECASE):
            return query.format(*match.groups())
    return sql
