"""`query_database`."""

from collections.abc import Sequence
from dataclasses import replace

from engine.result import Result
from engine.tool import Tool
from tools.database.config import DatabaseConfig
from tools.database.database import Database
from tools.source import over

__all__ = ["Database", "database_tools", "open_database"]


def open_database(name: str, config: DatabaseConfig) -> Database:
    return Database(name, config)


def database_tools(databases: Sequence[Database]) -> list[Tool]:
    if not databases:
        return []
    tool = over(databases, query_database)
    dialects = ", ".join(f"{database.name} is {database.config.type}" for database in databases)
    return [replace(tool, description=f"{tool.description} {dialects}.")]


async def query_database(source: Database, sql: str) -> Result:
    """Run one read-only SELECT, SHOW, DESCRIBE or EXPLAIN."""
    return await source.query(sql)
