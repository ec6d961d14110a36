"""Log files on this machine, with their rotated copies."""

import asyncio
import glob
import lzma
import re
import zlib
from collections.abc import AsyncGenerator, Iterator
from itertools import islice
from pathlib import Path

from engine.context import Context
from engine.language import Phrase, clauses
from engine.result import ToolError
from tools.health import Check
from tools.logs.config import FilesConfig
from tools.logs.file import LogFile
from tools.logs.formats import formats_of
from tools.logs.legibility import REMEDY, Legibility
from tools.logs.lines import NotText
from tools.logs.naming import ROTATION, ServiceFilter, listed, service_of_path, stem_of
from tools.logs.record import Batch
from tools.source import source_error
from tools.window import Window

MAX_FILES = 2000
MAX_SAMPLED_FILES = 200

_UNREADABLE = (OSError, EOFError, UnicodeError, zlib.error, lzma.LZMAError, NotText)
_ROTATED = re.compile(rf"(.+?){ROTATION}")

NO_MATCH = Phrase("no readable file matches {pattern}", "没有与 {pattern} 匹配的可读文件")
TOO_MANY = Phrase(
    "only the {read:,} last written of {found:,} files were read", "共 {found:,} 个文件，只读取了最近写入的 {read:,} 个"
)
UNREADABLE = Phrase("cannot read {path}: {reason}", "无法读取 {path}：{reason}")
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
        self._formats = formats_of(config.formats)

    async def read(
        self, window: Window, context: Context, *, service: str | None = None
    ) -> AsyncGenerator[Batch, None]:
        batches = self._read(window, service)
        while batch := await asyncio.to_thread(next, batches, None):
            yield batch

    async def check(self) -> list[Check]:
        return await asyncio.to_thread(self._check)

    async def close(self) -> None:
        """No file stays open between searches."""

    def _read(self, window: Window, service: str | None) -> Iterator[Batch]:
        paths, notes = self._find()
        yield Batch([], notes)
        chosen = ServiceFilter(service)
        services = {path: self._service_of(path, chosen) for path in paths}
        chosen.meet(*services.values())
        faults = []
        # Any file may hold lines that name the service, but its own come first in case time runs out.
        for path in sorted(paths, key=lambda path: not chosen.wants(services[path])):
            try:
                for batch in LogFile(path, services[path], self.config, self._formats).read(window):
                    yield Batch(chosen.keep(batch.records), batch.notes if chosen.wants(services[path]) else [])
            except _UNREADABLE as error:
                faults.append(_fault(path, error))
                if len(faults) == len(paths):
                    raise ToolError(f"{self.name}: {faults[0]}", "ERR_UNAVAILABLE") from None
                yield Batch([], faults[-1:])
        yield Batch([], chosen.notes())

    def _find(self) -> tuple[list[Path], list[str]]:
        """The files, last written first, and what was not found."""
        matched: list[Path] = []
        notes: list[str] = []
        for pattern in self.config.paths:
            found = list(islice(_expand(pattern), 10 * MAX_FILES))
            matched += found
            if not found:
                notes.append(NO_MATCH.both(pattern=pattern))
        if not matched:
            raise source_error(self.name, clauses(*notes), "ERR_NOT_FOUND")
        files: dict[tuple[int, int], tuple[float, Path]] = {}
        for path in [*matched, *_rotated_copies(matched)]:
            try:
                status = path.stat()
            except OSError as error:
                notes.append(_fault(path, error))
            else:  # by inode, since Kubernetes links each log into a second folder
                files.setdefault((status.st_dev, status.st_ino), (status.st_mtime, path))
        if len(files) > MAX_FILES:
            notes.append(TOO_MANY.both(read=MAX_FILES, found=len(files)))
        return [path for _, path in sorted(files.values(), reverse=True)[:MAX_FILES]], notes

    def _check(self) -> list[Check]:
        try:
            paths, notes = self._find()
        except ToolError as error:
            return [Check.failure(self.name, error, CHECK_PATHS.both())]
        sampled, readable, legibility = paths[:MAX_SAMPLED_FILES], 0, Legibility()
        undated = []
        for path in sampled:
            try:
                records, doubts = LogFile(path, "", self.config, self._formats).sample()
            except _UNREADABLE as error:
                notes.append(_fault(path, error))
                continue
            readable, notes = readable + 1, notes + doubts
            legibility.add(records)
            if (own := Legibility().add(records)).is_mostly_undated:
                undated.append(Check(self.name, "warning", OF_FILE.both(path=path, said=own.said()[0]), REMEDY.both()))
        remedy = CHECK_FILES.both()
        checks = [Check(self.name, "warning" if readable else "failed", note, remedy) for note in notes[:10]]
        if not readable:
            return checks
        services = listed({self._service_of(path, ServiceFilter(None)) for path in paths})
        phrase = READABLE if paths == sampled else LATEST_READABLE
        found = clauses(phrase.both(readable=readable, tried=len(sampled), services=services), *legibility.said())
        return [Check(self.name, "ok", found), *checks, *undated[:10]]

    def _service_of(self, path: Path, chosen: ServiceFilter) -> str:
        """`cart/app.log` is the log of `cart`, but it answers to `app` too."""
        service, stem = self.config.service or service_of_path(path), stem_of(path.name)
        return stem if chosen.wants(stem) and not chosen.wants(service) else service


def _expand(pattern: str) -> Iterator[Path]:
    """Regular files only: opening a pipe would wait for ever."""
    whole = Path(pattern.strip()).expanduser()
    try:
        if whole.is_file():
            yield whole.absolute()
            return
        wanted = f"{glob.escape(str(whole))}/*" if whole.is_dir() else str(whole)
        matches = map(Path, glob.iglob(wanted, recursive=True))  # noqa: PTH207 (Path.glob takes no absolute pattern)
        yield from (path.absolute() for path in matches if path.is_file())
    except PermissionError:
        return


def _rotated_copies(paths: list[Path]) -> Iterator[Path]:
    """`cart.log.1` and `cart.log-20260131.gz` for `cart.log`, and also `cart-2026-01-31.log.gz`."""
    live = set(paths)
    for folder in {path.parent for path in paths}:
        for path in folder.glob("*"):
            if path not in live and not live.isdisjoint(map(folder.joinpath, _originals(path.name))) and path.is_file():
                yield path


def _originals(name: str) -> list[str]:
    rotated = _ROTATED.fullmatch(name)
    unrotated = Path(rotated[1] if rotated else name)
    return [unrotated.name, stem_of(name) + unrotated.suffix]


def _fault(path: Path, error: Exception) -> str:
    reason = error.strerror.lower() if isinstance(error, OSError) and error.strerror else error
    return UNREADABLE.both(path=path, reason=reason)
