"""Log files on this machine, with their rotated copies."""

import asyncio
from collections.abc import AsyncGenerator, Iterator

from engine.context import Context
from engine.language import Phrase, clauses
from engine.result import ToolError
from tools import workers
from tools.health import Check
from tools.logs.config import FilesConfig
from tools.logs.file import Dialect, LogFile
from tools.logs.finding import UNREADABLE, Finding, fault_of, find
from tools.logs.formats import formats_of
from tools.logs.legibility import REMEDY, Legibility
from tools.logs.naming import ServiceFilter, listed
from tools.logs.record import Batch
from tools.source import source_error
from tools.window import Window

MAX_SAMPLED_FILES = 200

CHECK_PATHS = Phrase(
    "Check the paths, and that this user may list their folders.", "请检查路径，并确认当前用户有权列出所在目录。"
)
CHECK_FILES = Phrase(
    "Check `paths`, `timezone` and `encoding`, and that this user may read the files.",
    "请检查 `paths`、`timezone` 和 `encoding`，并确认当前用户有权读取这些文件。",
)
OF_FILE = Phrase("{path}: {said}", "{path}：{said}")
READABLE = Phrase(
    "{readable} of {tried} files readable: {services}", "{tried} 个文件中有 {readable} 个可读：{services}"
)
LATEST_READABLE = Phrase(
    "{readable} of the {tried} last written files readable: {services}",
    "最近写入的 {tried} 个文件中有 {readable} 个可读：{services}",
)


class LogFiles:
    def __init__(self, name: str, config: FilesConfig) -> None:
        self.name = name
        self.config = config
        self._dialect = Dialect(config.timezone, config.encoding, formats_of(config.formats))

    async def read(
        self, window: Window, context: Context, *, service: str | None = None
    ) -> AsyncGenerator[Batch, None]:
        """Every record, one by one. A search asks for far less: see `FileSearch`."""
        batches = self._read(await self.find(service), window, service)
        while batch := await asyncio.to_thread(next, batches, None):
            yield batch

    async def check(self) -> list[Check]:
        return await asyncio.to_thread(self._check)

    async def close(self) -> None:
        """No file stays open between searches."""

    async def find(self, service: str | None) -> Finding:
        """Raises `ToolError` if there is no file."""
        config = self.config
        return self._found(await workers.run(find, config.paths, self._dialect, config.service, service, size=0))

    def _found(self, finding: Finding) -> Finding:
        if not finding.files:
            raise source_error(self.name, clauses(*finding.notes), "ERR_NOT_FOUND")
        return finding

    def _read(self, finding: Finding, window: Window, service: str | None) -> Iterator[Batch]:
        yield Batch([], finding.notes)
        spans = [(window.start.timestamp(), window.end.timestamp())]
        chosen = ServiceFilter(service)
        chosen.meet(*(file.service for file in finding.files))
        files, faults = finding.written_since(window.start.timestamp()), []
        for file in files:
            try:
                for piece in reversed((log := LogFile(file)).pieces(spans)):
                    for batch in log.read(piece, spans):
                        yield Batch(chosen.keep(batch.records), batch.notes if chosen.wants(file.service) else [])
            except UNREADABLE as error:
                faults.append(fault_of(file.path, error))
                if len(faults) == len(files):
                    raise ToolError(f"{self.name}: {faults[0]}", "ERR_UNAVAILABLE") from None
                yield Batch([], faults[-1:], {file.service})
        yield Batch([], chosen.notes())

    def _check(self) -> list[Check]:
        try:
            finding = self._found(find(self.config.paths, self._dialect, self.config.service, None))
        except ToolError as error:
            return [Check.failure(self.name, error, CHECK_PATHS.both())]
        files, notes = sorted(finding.files, key=lambda file: -file.written), finding.notes
        sampled, readable, legibility = files[:MAX_SAMPLED_FILES], 0, Legibility()
        undated = []
        for file in sampled:
            try:
                records, doubts = LogFile(file).sample()
            except UNREADABLE as error:
                notes.append(fault_of(file.path, error))
                continue
            readable, notes = readable + 1, notes + doubts
            legibility.add(records)
            if (own := Legibility().add(records)).is_mostly_undated:
                said = OF_FILE.both(path=file.path, said=own.said()[0])
                undated.append(Check(self.name, "warning", said, REMEDY.both()))
        remedy = CHECK_FILES.both()
        checks = [Check(self.name, "warning" if readable else "failed", note, remedy) for note in notes[:10]]
        if not readable:
            return checks
        services = listed({file.service for file in files})
        phrase = READABLE if files == sampled else LATEST_READABLE
        found = clauses(phrase.both(readable=readable, tried=len(sampled), services=services), *legibility.said())
        return [Check(self.name, "ok", found), *checks, *undated[:10]]
