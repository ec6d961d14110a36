"""Finds the files that a source's paths mean, with their rotated copies, and whose each is."""

import glob
import lzma
import os
import re
import stat
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path, PurePath

from engine.language import Phrase
from tools.logs.file import DISORDER, Dialect, FoundFile
from tools.logs.lines import NotText
from tools.logs.naming import ROTATION, ServiceFilter, service_of_path, stem_of

MAX_MATCHES = 50_000  # of one pattern

UNREADABLE = (OSError, EOFError, UnicodeError, zlib.error, lzma.LZMAError, NotText)
_ROTATED = re.compile(rf"(.+?){ROTATION}")

NO_MATCH = Phrase("no readable file matches {pattern}", "没有与 {pattern} 匹配的可读文件")
TOO_MANY = Phrase(
    "over {most:,} files match {pattern}, and the rest were not read: narrow it",
    "与 {pattern} 匹配的文件超过 {most:,} 个，其余未读取：请缩小范围",
)
CANNOT_READ = Phrase("cannot read {path}: {reason}", "无法读取 {path}：{reason}")


@dataclass(frozen=True)
class Finding:
    files: list[FoundFile]
    notes: list[str]  # what was not found

    def written_since(self, start: float) -> list[FoundFile]:
        """No other can hold a line of that time or later."""
        return [file for file in self.files if file.written >= start - DISORDER]


def find(patterns: Sequence[str], dialect: Dialect, service: str | None, wanted: str | None) -> Finding:
    """`service` is the source's setting, and `wanted` the one that is searched for."""
    matched: list[str] = []
    notes: list[str] = []
    for pattern in patterns:
        found = sorted(islice(_expand(pattern), MAX_MATCHES + 1))
        matched += found
        if not found or len(found) > MAX_MATCHES:
            notes.append((TOO_MANY if found else NO_MATCH).both(pattern=pattern, most=MAX_MATCHES))
    chosen = ServiceFilter(wanted)
    files: dict[tuple[int, int], FoundFile] = {}  # by inode, since Kubernetes links each log into a second folder
    for path in [*matched, *_rotated_copies(matched)]:
        try:
            status = os.stat(path)  # noqa: PTH116 (making thousands of paths takes longer than asking about them)
        except OSError as error:
            notes.append(fault_of(path, error))
            continue
        if stat.S_ISREG(status.st_mode) and (inode := (status.st_dev, status.st_ino)) not in files:
            its = _service_of(PurePath(path), service, chosen)
            files[inode] = FoundFile(path, its, status.st_size, status.st_mtime, status.st_ino, dialect)
    return Finding(list(files.values()), notes)


def fault_of(path: str, error: Exception) -> str:
    reason = error.strerror.lower() if isinstance(error, OSError) and error.strerror else error
    return CANNOT_READ.both(path=path, reason=reason)


def _service_of(path: PurePath, setting: str | None, chosen: ServiceFilter) -> str:
    """`cart/app.log` is the log of `cart`, but it answers to `app` too."""
    service = setting or service_of_path(path)
    return stem if not chosen.wants(service) and chosen.wants(stem := stem_of(path.name)) else service


def _expand(pattern: str) -> Iterator[str]:
    """Regular files only: opening a pipe would wait for ever."""
    whole = Path(pattern.strip()).expanduser()
    with suppress(PermissionError):
        if whole.is_file():
            yield str(whole.absolute())
            return
        wanted = f"{glob.escape(str(whole))}/*" if whole.is_dir() else str(whole)
        matches = map(Path, glob.iglob(wanted, recursive=True))  # noqa: PTH207 (Path.glob takes no absolute pattern)
        yield from (str(path.absolute()) for path in matches if path.is_file())


def _rotated_copies(paths: list[str]) -> Iterator[str]:
    """`cart.log.1` and `cart.log-20260131.gz` for `cart.log`, and also `cart-2026-01-31.log.gz`."""
    live_in = defaultdict(set)
    for folder, name in map(os.path.split, paths):
        live_in[folder].add(name)
    for folder, live in live_in.items():
        with suppress(OSError):  # a file may be readable in a folder that cannot be listed
            for name in sorted(set(os.listdir(folder)) - live):  # noqa: PTH208
                if not live.isdisjoint(_originals(name)):
                    yield f"{folder}{os.sep}{name}"


def _originals(name: str) -> Iterator[str]:
    rotated = _ROTATED.fullmatch(name)
    yield (unrotated := rotated[1] if rotated else name)
    yield stem_of(name) + PurePath(unrotated).suffix
