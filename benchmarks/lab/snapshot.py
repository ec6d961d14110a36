"""What the databases are doing at a case's first webhook. A replay cannot ask them, so their answers are kept."""

import asyncio
from dataclasses import asdict, dataclass
from typing import Any

from pydantic import TypeAdapter

from engine.result import ToolError
from tools.database.activity import Activity
from tools.database.config import DatabaseConfig
from tools.database.tools import open_database


def snapshot(databases: dict[str, str]) -> list[dict[str, Any]]:
    """`databases` are the bot's own settings. What this returns is the case's `databases`."""
    return [asyncio.run(_ask(setting.removesuffix("_URL").lower(), url)) for setting, url in databases.items()]


async def _ask(name: str, url: str) -> dict[str, Any]:
    database, asked = open_database(name, DatabaseConfig(type=name, url=url)), {"name": name, "url": url}
    try:
        return asked | {"activity": asdict(await database.activity())}
    except ToolError as error:
        return asked | {"error": str(error)}
    finally:
        await database.close()


@dataclass
class RecordedDatabase:
    answer: dict[str, Any]

    @property
    def name(self) -> str:
        return self.answer["name"]

    @property
    def config(self) -> DatabaseConfig:
        return DatabaseConfig(type=self.name, url=self.answer["url"])

    async def activity(self) -> Activity:
        if "error" in self.answer:
            raise ToolError(self.answer["error"])
        return TypeAdapter(Activity).validate_python(self.answer["activity"])
