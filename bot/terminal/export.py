"""`pulseagent export`: an incident from the store, as a file."""

import asyncio
import gzip
import sys
from pathlib import Path

from bot.settings import Settings
from bot.store.database import StoreError
from bot.store.store import open_store
from bot.terminal.output import say
from bot.terminal.replay import plugin_inspectors
from bot.text.errors import Failure
from bot.triage.replay.exporting import export
from bot.triage.replay.reading import Refused
from engine.language import Phrase

NO_STORE = Phrase(
    "There is no store at {path}. Run this with the server's settings.", "{path} 处没有存储。请使用服务器的配置运行。"
)
STORE_FAILED = Phrase("The store cannot be read: {why}", "无法读取存储：{why}")
NO_INCIDENT = Phrase("There is no incident {id}.", "没有事件 {id}。")
NOT_EXPORTED = Phrase("Incident {id} cannot be exported. {why}", "无法导出事件 {id}。{why}")
NOT_WRITTEN = Phrase("{path} cannot be written: {why}", "无法写入 {path}：{why}")
WROTE = Phrase("Wrote {path}, {size:,} kB. {holds}", "已写入 {path}，{size:,} kB。{holds}")


async def export_to(settings: Settings, number: int, path: Path, turn: int | None, *, replace_names: bool) -> None:
    language = settings.pulse_language
    if not settings.pulse_store_url and not await asyncio.to_thread(settings.store_file.exists):
        raise Failure(NO_STORE(language, path=settings.store_file))
    plugins = await asyncio.to_thread(plugin_inspectors, settings) if replace_names else []
    try:
        async with open_store(settings.store_url) as store:
            if (incident := await store.incidents.get(number)) is None:
                raise Failure(NO_INCIDENT(language, id=number))
            exported = await export(store, incident, turn, replace_names=replace_names, plugins=plugins)
    except StoreError as error:
        raise Failure(STORE_FAILED(language, why=error)) from None
    except Refused as refusal:
        raise Failure(NOT_EXPORTED(language, id=number, why=refusal.told_in(language))) from None
    try:
        size = await asyncio.to_thread(_write, path, exported.content)
    except OSError as error:
        raise Failure(NOT_WRITTEN(language, path=path, why=error.strerror)) from None
    say(WROTE(language, path=path, size=max(1, size // 1000), holds=exported.holds), stderr=True)


def _write(path: Path, content: bytes) -> int:
    if path == Path("-"):
        return sys.stdout.buffer.write(content)
    return path.write_bytes(gzip.compress(content, mtime=0) if path.suffix == ".gz" else content)
