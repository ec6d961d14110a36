"""MySQL and PostgreSQL as sources."""

from tools.connections import Connections, Driver
from tools.database.config import DatabaseConfig
from tools.database.database import Database
from tools.database.tools import database_tools, open_database


def _open(name: str, config: DatabaseConfig, connections: Connections) -> Database:
    connections.databases.append(database := open_database(name, config))
    return database


DRIVER = Driver(_open, lambda databases, _: database_tools(databases))
