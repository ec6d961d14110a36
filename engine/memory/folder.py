"""The files of a notebook. Everything here blocks, so `Notebook` calls it from a thread."""

import io
import os
import re
import shutil
import uuid
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from engine.encoding import encoding_of
from engine.language import Phrase
from engine.memory.contents import CONTENTS_FILE
from engine.memory.note import Note, parse
from engine.text import clip_bytes

MAX_NOTE_BYTES = 1_000_000
MAX_STEM_BYTES = 80
WIDEST_CHARACTER = 4  # bytes

Stamp = tuple[int, int, int]  # differs once a file has been edited or replaced

_PACKAGED_STARTER = Path(__file__).parent / "starter"
_CHECKOUT_STARTER = Path(__file__).parents[2] / "memories"

UNREADABLE = Phrase("it cannot be read: {why}", "无法读取：{why}")
TOO_LONG = Phrase("only its first {most:,} characters are read", "只读取了前 {most:,} 个字符")
NOT_TEXT = Phrase(
    "some of it is not text: save it as UTF-8, or set PULSE_ENCODING",
    "部分内容不是文本：请另存为 UTF-8，或设置 PULSE_ENCODING",
)


def begin(folder: Path) -> None:
    """Make the folder from the starter notes, whole or not at all."""
    draft = _draft_of(folder)
    try:
        draft.mkdir(parents=True)
        for note in (_PACKAGED_STARTER if _PACKAGED_STARTER.is_dir() else _CHECKOUT_STARTER).glob("*.md"):
            shutil.copyfile(note, draft / note.name)
        draft.rename(folder)
    except OSError:
        shutil.rmtree(draft, ignore_errors=True)
        if not folder.is_dir():  # else another replica was first
            raise


def files_in(root: Path, within: str = "") -> Iterator[tuple[str, Stamp]]:
    """Every file below `root` that is not hidden. A link counts only if it leads to a file that is inside too."""
    with os.scandir(root / within) as entries:
        for entry in entries:
            if entry.name[0] == ".":
                continue
            try:
                if entry.is_dir(follow_symlinks=False):
                    yield from files_in(root, f"{within}{entry.name}/")
                elif _leads_inside(Path(entry), root) if entry.is_symlink() else entry.is_file():
                    stat = entry.stat()
                    yield within + entry.name, (stat.st_ino, stat.st_ctime_ns, stat.st_size)
            except (FileNotFoundError, PermissionError):
                continue  # just deleted, or a volume's lost+found


def is_note(file: str) -> bool:
    return file.lower().endswith((".md", ".markdown")) and file != CONTENTS_FILE


def read_note(root: Path, file: str, legacy_encoding: str) -> Note:
    try:
        with (root / file).open("rb") as stream:
            content = stream.read(MAX_NOTE_BYTES * WIDEST_CHARACTER + 1)
    except OSError as error:
        return replace(parse(file, ""), problem=UNREADABLE.both(why=error.strerror))
    text = io.TextIOWrapper(io.BytesIO(content), encoding_of(content, legacy_encoding), "replace").read()
    note = parse(file, text[:MAX_NOTE_BYTES])
    if len(text) > MAX_NOTE_BYTES:
        return replace(note, problem=TOO_LONG.both(most=MAX_NOTE_BYTES))
    return replace(note, problem=NOT_TEXT.both()) if "\ufffd" in text else note


def write(path: Path, content: bytes) -> None:
    """A reader sees the old file or the new one, never a part, even after a power cut."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = _draft_of(path)
    try:
        with draft.open("xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def new_file(root: Path, title: str) -> str:
    """A free name made of the title's letters and digits alone, so that no title can choose a path."""
    stem = clip_bytes("-".join(re.findall(r"[^\W_]+", title.lower())), MAX_STEM_BYTES).rstrip("…-") or "note"
    names = (f"{stem}.md" if number == 1 else f"{stem}-{number}.md" for number in count(1))
    return next(name for name in names if name != CONTENTS_FILE.lower() and not os.path.lexists(root / name))


def copy_in(root: Path, source: Path, file: str) -> str | None:
    """Copy a file in, and return where it went, or None if it is here already.

    If its place is taken it goes under a folder named after the source, since its name may be an alert's.
    """
    content = (source / file).read_bytes()
    origin = source.name.lstrip(".") or "imported"
    place, number = file, 0
    while os.path.lexists(root / place):
        if (root / place).is_file() and (root / place).read_bytes() == content:
            return None
        number += 1
        place = f"{origin}/{file}" if number == 1 else f"{origin}-{number}/{file}"
    write(root / place, content)
    return place


def _leads_inside(link: Path, root: Path) -> bool:
    return link.is_file() and link.resolve().is_relative_to(root.resolve())


def _draft_of(path: Path) -> Path:
    return path.with_name(f".draft-{uuid.uuid4().hex}")
