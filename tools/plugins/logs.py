"""A plugin's log source, in the log search's own terms."""

import asyncio
from collections.abc import AsyncGenerator, Iterator
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from engine.context import Context
from engine.language import Phrase
from engine.redact import redact
from engine.result import ToolError
from engine.text import counted
from pulseagent.api import LogLine, LogQuery
from tools.health import Check
from tools.logs.entry import Entry
from tools.logs.levels import level_named
from tools.logs.naming import ServiceFilter
from tools.logs.record import Batch, Record, batched
from tools.plugins.config import PluginLogsConfig
from tools.plugins.guard import Guard, plain
from tools.window import Window

SECONDS = 10
MAX_LINES = 100_000
MAX_CHARACTERS = 20_000_000
MAX_LINE_LENGTH = 20_000
CHECKED_MINUTES = 5

CHECK_PLUGIN = Phrase("Check its settings, and the plugin {plugin}.", "请检查它的设置和插件 {plugin}。")
RECENT_LINES = Phrase("{lines} in the last {minutes} minutes", "最近 {minutes} 分钟有 {n:,} 行日志")


class PluginLogs:
    def __init__(self, name: str, config: PluginLogsConfig) -> None:
        self.name = name
        self.config = config
        self._guard = Guard(most_stuck=4)

    async def read(
        self, window: Window, context: Context, *, service: str | None = None
    ) -> AsyncGenerator[Batch, None]:
        """What came before a failure is given first."""
        records, error = await self._collect(LogQuery(window.start, window.end, service))
        chosen = ServiceFilter(service)
        for some in batched(records):
            yield Batch(chosen.keep(some))
        if error:
            raise error
        yield Batch([], chosen.notes())

    async def check(self) -> list[Check]:
        now = datetime.now(UTC)
        records, error = await self._collect(LogQuery(now - timedelta(minutes=CHECKED_MINUTES), now))
        if error:
            return [Check.failure(self.name, error, CHECK_PLUGIN.both(plugin=self.config.type))]
        detail = RECENT_LINES.both(lines=counted(len(records), "line"), n=len(records), minutes=CHECKED_MINUTES)
        return [Check(self.name, "ok", detail)]

    async def close(self) -> None:
        """Each read opens and closes what it needs."""

    async def _collect(self, query: LogQuery) -> tuple[list[Record], ToolError | None]:
        return await asyncio.to_thread(self._guard.collect, lambda: self._records(query), SECONDS)

    def _records(self, query: LogQuery) -> Iterator[Record]:
        characters = 0
        for count, line in enumerate(self.config.function(query, **self.config.own_settings), 1):
            record = _record(line)
            characters += len(record.message)
            if count > MAX_LINES or characters > MAX_CHARACTERS:
                raise ToolError(f"only its first {count - 1:,} lines were read; ask for less time", "ERR_TOO_LARGE")
            if query.start <= line.time <= query.end:
                yield record


def _record(line: object) -> Record:
    if not isinstance(line, LogLine):
        raise ToolError(f"it gave a {type(line).__name__}, and not a LogLine")
    if not isinstance(line.time, datetime) or line.time.utcoffset() is None:
        raise ToolError("a line's time must be a datetime with a zone")
    if not isinstance(line.service, str) or not isinstance(line.text, str):
        raise ToolError("a line's service and text must be strings")
    text = line.text
    if len(text) > MAX_LINE_LENGTH:  # the cut comes after redaction, to halve no secret
        text = redact(text[: 2 * MAX_LINE_LENGTH])[:MAX_LINE_LENGTH]
    return Entry(text).record(line.time.timestamp(), _service(line.service[:1000]), level_named(line.level), text)


@lru_cache(maxsize=1000)
def _service(name: str) -> str:
    return plain(name, 100)
