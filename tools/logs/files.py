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
from engine.result import ToolError
from tools.health import Check
from tools.logs.config import FilesConfig
from tools.logs.file import LogFile
from tools.logs.formats import formats_of
from tools.logs.legibility import REMEDY, Legibility
from tools.logs.lines import NotText
from tools.logs.naming import ROTATION, ServiceFilter, listed, service_of_path, stem_of
from tools.logs.record import Batch
from tools.window import Window

MAX_FILES = 2000
MAX_SAMPLED_FILES = 200

_UNREADABLE = (OSError, EOFError, UnicodeError, zlib.error, lzma.LZMAError, NotText)
_ROTATED = re.compile(rf"(.+?){ROTATION}")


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
        notes = []
        for pattern in self.config.paths:
            found = list(islice(_expand(pattern), 10 * MAX_FILES))
            matched += found
            if not found:
                notes.append(f"no readable file matches {pattern}")
        if not matched:
            raise ToolError(f"{self.name}: {'; '.join(notes)}", "ERR_NOT_FOUND")
        files: dict[tuple[int, int], tuple[float, Path]] = {}
        for path in [*matched, *_rotated_copies(matched)]:
            try:
                status = path.stat()
            except OSError as error:
                notes.append(_fault(path, error))
            else:  # by inode, since Kubernetes links each log into a second folder
                files.setdefault((status.st_dev, status.st_ino), (status.st_mtime, path))
        if len(files) > MAX_FILES:
            notes.append(f"only the {MAX_FILES:,} last written of {len(files):,} files were read")
        return [path for _, path in sorted(files.values(), reverse=True)[:MAX_FILES]], notes

    def _check(self) -> list[Check]:
        try:
            paths, notes = self._find()
        except ToolError as error:
            remedy = "Check the paths, and that this user may list their folders."
            return [Check.failure(self.name, error, remedy)]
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
                undated.append(Check(self.name, "warning", f"{path}: {own}", REMEDY))
        remedy = "Check `paths`, `timezone` and `encoding`, and that this user may read the files."
        checks = [Check(self.name, "warning" if readable else "failed", note, remedy) for note in notes[:10]]
        if not readable:
            return checks
        services = listed({self._service_of(path, ServiceFilter(None)) for path in paths})
        which = f"{len(paths)}" if paths == sampled else f"the {len(sampled)} last written"
        found = "; ".join([f"{readable} of {which} files readable: {services}", *legibility.said()])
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
    return f"cannot read {path}: {reason}"
