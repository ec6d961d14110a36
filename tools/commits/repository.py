"""The few things that are asked of a repository, wherever it is. Every failure is a `ToolError`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Protocol

from engine.result import ToolError

MAX_COMMITS = 500  # of one comparison
MAX_FILES = 300  # of one commit
MAX_PATCH_LENGTH, MAX_DIFF_LENGTH = 40_000, 200_000  # of one file, and of one commit
MAX_FILE_BYTES = 1_000_000

_REF = re.compile(r"(?!.*(?:\.\.|//|/\.))\w[\w./@+-]{0,199}", re.ASCII)


class Lacking(ToolError):
    """The source answers, but does not have what was asked for."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "ERR_NOT_FOUND")


@dataclass(frozen=True)
class Entry:
    """A commit, as a log lists it."""

    id: str
    parents: tuple[str, ...]
    author: str
    date: str
    message: str
    link: str | None

    @property
    def subject(self) -> str:
        return self.message.strip().partition("\n")[0]


@dataclass(frozen=True)
class FileDiff:
    path: str
    old_path: str
    patch: str | None  # None if it is binary or too large
    is_secret: bool = False  # by more of the file than its patch shows


@dataclass(frozen=True)
class Comparison:
    entries: list[Entry]  # the newest first
    left_out: int  # older ones
    paths: list[str]  # those that differ, or the first few hundred
    link: str | None


class Repository(Protocol):
    """Callers pass only what `is_ref` and `inner_path` accept, and commits by their whole ids."""

    async def find(self, ref: str) -> Entry | None:
        """A commit by its id, or a branch's or a tag's."""

    async def find_tag(self, name: str) -> Entry | None: ...

    async def compare(self, base: str, head: str) -> Comparison:
        """What `head` has and `base` lacks."""

    async def touching(self, base: str, head: str, path: str) -> list[str]:
        """The ids of those that change a file or a folder. There may be older ones among them."""

    async def diff(self, commit: Entry) -> list[FileDiff]:
        """Against its first parent."""

    async def file(self, commit: str, path: str) -> bytes | None:
        """None unless it is a file of at most `MAX_FILE_BYTES`."""

    async def paths(self, commit: str) -> list[str]:
        """Of all its files, or of as many as can be listed quickly."""

    async def caveat(self) -> str:
        """Why it may lack a version that exists, if there is such a reason."""


def is_ref(text: str) -> bool:
    """Nothing that git would take for an option, a range or a search, or a server for another route."""
    return bool(_REF.fullmatch(text))


def inner_path(text: str) -> str | None:
    parts = [part for part in text.strip().replace("\\", "/").split("/") if part not in ("", ".")]
    return "/".join(parts) if parts and ".." not in parts and text.isprintable() and len(text) <= 500 else None


def bounded(diffs: Iterable[FileDiff]) -> list[FileDiff]:
    """Where room is short, the longest patches go: they are mostly generated."""
    kept, room = list(diffs)[:MAX_FILES], MAX_DIFF_LENGTH
    for place in sorted(range(len(kept)), key=lambda place: len(kept[place].patch or "")):
        length = len(kept[place].patch or "")
        if length > min(room, MAX_PATCH_LENGTH):
            kept[place] = replace(kept[place], patch=None)
        else:
            room -= length
    return kept
