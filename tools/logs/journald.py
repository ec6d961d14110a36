"""The systemd journal, read through `journalctl`."""

import asyncio
import math
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from subprocess import DEVNULL, PIPE

from engine.context import Context
from engine.language import Phrase, clauses
from engine.result import ToolError
from engine.text import clip, one_line
from tools import workers
from tools.health import Check
from tools.logs.config import JournaldConfig
from tools.logs.entry import Entry
from tools.logs.formats import formats_of
from tools.logs.journal_entries import NotItsJson, records_in
from tools.logs.legibility import SAMPLE_LINES, Legibility
from tools.logs.naming import ServiceFilter
from tools.logs.record import Batch, Record
from tools.source import source_error
from tools.window import Window

BATCH_BYTES = 1_000_000
MAX_ENTRY_BYTES = 8_000_000
SILENCE_LIMIT = 20  # seconds

_FIELDS = "MESSAGE,PRIORITY,SYSLOG_IDENTIFIER,CONTAINER_NAME,UNIT,_SYSTEMD_UNIT,_COMM,_PID,_TRANSPORT"
_JSON = ("--output=json", f"--output-fields={_FIELDS}", "--all")

GRANT = Phrase(
    "Install journalctl, and add this user to the group systemd-journal.",
    "请安装 journalctl，并把当前用户加入 systemd-journal 组。",
)
NO_ENTRIES = Phrase("the journal has no entries", "journal 中没有记录")
CHECK_UNITS = Phrase("Check `units` and `directory`.", "请检查 `units` 和 `directory`。")
READABLE = Phrase("the journal can be read", "可以读取 journal")
CANNOT_RUN = Phrase("cannot run journalctl: {why}", "无法运行 journalctl：{why}")
SILENT = Phrase("journalctl was silent for {seconds} s", "journalctl 在 {seconds} 秒内没有输出")
TOO_LARGE = Phrase("an entry is over {size} MB", "有一条记录超过 {size} MB")
ENDED = Phrase("journalctl ended with {status}", "journalctl 以状态 {status} 退出")
NOT_JSON = Phrase("journalctl's output is not its JSON", "journalctl 的输出不是预期的 JSON")


class Journald:
    def __init__(self, name: str, config: JournaldConfig) -> None:
        self.name = name
        self.config = config
        self._formats = formats_of(config.formats)

    async def read(
        self, window: Window, context: Context, *, service: str | None = None
    ) -> AsyncGenerator[Batch, None]:
        span = [f"--since=@{math.floor(window.start.timestamp())}", f"--until=@{math.ceil(window.end.timestamp())}"]
        start, end, chosen = window.start.timestamp(), window.end.timestamp(), ServiceFilter(service)

        def wanted(records: list[Record]) -> list[Record]:
            return chosen.keep([record for record in records if start <= (record.time or 0) <= end])

        held: list[Entry] = []
        notes = await self._warnings()
        async with aclosing(self._journalctl([*_JSON, *span], notes)) as chunks:
            async for chunk in chunks:
                records, held = await self._parse(held, chunk, is_last=False)
                yield Batch(wanted(records))
        records, _ = await self._parse(held, b"", is_last=True)
        yield Batch(wanted(records), notes + chosen.notes())

    async def check(self) -> list[Check]:
        try:
            notes = await self._warnings()
            found = [chunk async for chunk in self._journalctl([*_JSON, f"--lines={SAMPLE_LINES}"], notes)]
            records, _ = await self._parse([], b"".join(found), is_last=True)
        except ToolError as error:
            return [Check.failure(self.name, error, GRANT.both())]
        if notes:
            return [Check(self.name, "warning", notes[0], GRANT.both())]
        if not found:
            return [Check(self.name, "warning", NO_ENTRIES.both(), CHECK_UNITS.both())]
        return [Check(self.name, "ok", clauses(READABLE.both(), *Legibility().add(records).said()))]

    async def close(self) -> None:
        """Each search has its own process."""

    async def _warnings(self) -> list[str]:
        """When writing JSON, journalctl keeps quiet about a journal that is missing or that it may not read."""
        notes: list[str] = []
        async for _ in self._journalctl(["--lines=0"], notes):
            pass
        return notes

    async def _journalctl(self, options: list[str], notes: list[str]) -> AsyncGenerator[bytes, None]:
        """Its output, in chunks of whole lines. What it warns of is added to `notes`."""
        options = [*options, *(f"--unit={unit}" for unit in self.config.units)]
        options += [f"--directory={self.config.directory}"] if self.config.directory else []
        command = ["journalctl", "--no-pager", *options]
        try:
            process = await asyncio.create_subprocess_exec(
                *command, stdin=DEVNULL, stdout=PIPE, stderr=PIPE, limit=MAX_ENTRY_BYTES
            )
        except OSError as error:
            raise source_error(self.name, CANNOT_RUN.both(why=error.strerror), "ERR_UNAVAILABLE") from None
        assert process.stdout
        assert process.stderr
        try:
            while True:
                async with asyncio.timeout(SILENCE_LIMIT):
                    if not (chunk := await process.stdout.read(BATCH_BYTES)):
                        said = clip(one_line((await process.stderr.read(10_000)).decode(errors="replace")), 250)
                        await process.wait()
                        break
                    chunk += b"" if chunk.endswith(b"\n") else await process.stdout.readline()
                yield chunk
        except TimeoutError:
            raise source_error(self.name, SILENT.both(seconds=SILENCE_LIMIT), "ERR_TIMEOUT") from None
        except ValueError:
            raise source_error(self.name, TOO_LARGE.both(size=MAX_ENTRY_BYTES // 10**6), "ERR_TOO_LARGE") from None
        finally:
            if process.returncode is None:
                with suppress(ProcessLookupError):
                    process.kill()
                await process.communicate()
        if process.returncode or "No journal files" in said:
            raise source_error(self.name, said or ENDED.both(status=process.returncode), "ERR_UNAVAILABLE")
        notes += [said] if said else []

    async def _parse(self, held: list[Entry], chunk: bytes, is_last: bool) -> tuple[list[Record], list[Entry]]:
        try:
            return await workers.run(records_in, held, chunk, is_last, self._formats, size=len(chunk))
        except NotItsJson:
            raise source_error(self.name, NOT_JSON.both(), "ERR_BAD_RESPONSE") from None
