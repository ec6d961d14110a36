"""A folder of notes that people, git and other replicas may change at any moment."""

import asyncio
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import filelock
import structlog

from engine.encoding import CHINESE
from engine.language import Phrase
from engine.memory import contents, folder
from engine.memory.embeddings import Embeddings
from engine.memory.folder import Stamp
from engine.memory.note import Note, render
from engine.memory.search import Cosines, Index
from engine.result import ToolError
from engine.text import one_line

LOCK_FILE = ".pulseagent.lock"
LOCK_SECONDS = 30
# Looking at every file is most of a search's time, so a large folder is looked at no more than once a second.
MANY_NOTES, LOOK_SECONDS = 1000, 1

log = structlog.get_logger(__name__)

LOCKED = Phrase("Another process has held the notes for {seconds} s.", "另一个进程已占用笔记 {seconds} 秒。")
UNUSABLE = Phrase("The notes cannot be read or written: {error}.", "无法读写笔记：{error}。")


@dataclass
class Imported:
    added: list[str] = field(default_factory=list)  # the notes' files in the notebook
    already_here: list[str] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)  # each file, and why


class Notebook:
    """Each call looks at the folder, and reads again only what has changed. Failures are `ToolError`s."""

    def __init__(self, folder: Path, encoding: str = CHINESE, embeddings: Embeddings | None = None) -> None:
        self.folder = folder.expanduser().absolute()
        self._encoding = encoding  # of notes that are not Unicode
        self._stamps: dict[str, Stamp] = {}
        self._notes: dict[str, Note] = {}  # replaced, never changed, so that a thread can keep reading one
        self._looked = 0.0
        self._index, self._embeddings = Index(), embeddings
        self._loading = threading.Lock()

    async def start(self) -> None:
        """Begin a folder that doesn't exist yet from the starter notes."""
        await asyncio.to_thread(self._start)

    async def all(self) -> list[Note]:
        return list((await asyncio.to_thread(self._load)).values())

    async def get(self, name: str) -> Note | None:
        """The note with this file, title or file name, in that order."""
        return next(iter(await asyncio.to_thread(self._named, name)), None)

    async def titled(self, title: str) -> Note | None:
        """The note that saving one with this title would update."""
        return await asyncio.to_thread(self._titled, title)

    async def for_alert(self, alert_name: str) -> list[Note]:
        """The notes that have the alert's name as one of theirs, however it is spaced or cased."""
        return await asyncio.to_thread(self._for_alert, alert_name)

    async def search(self, query: str, limit: int = 5, *, loose: bool = False) -> list[Note]:
        """The notes that are about the query, best first. With `loose`, the nearest, even if none is."""
        if not query.strip():
            return []
        notes = await asyncio.to_thread(self._load)
        closeness = await self._embeddings.closeness(notes, query) if self._embeddings else None
        return await asyncio.to_thread(self._search, notes, query, limit, loose, closeness)

    async def save(self, note: Note) -> Note:
        """Write a note, and return it as it now reads.

        One that came from this notebook replaces its own file. A new one with the title of an old one
        updates that, and keeps its aliases and further frontmatter.
        """
        return await asyncio.to_thread(self._save, note)

    async def revise(self, title: str, change: Callable[[Note | None], Note]) -> Note:
        """Read a note and save what `change` makes of it, with no other replica's write in between."""
        return await asyncio.to_thread(self._revise, title, change)

    async def forget(self, name: str) -> Note | None:
        """Delete a note and return it, or None if there is none of that name."""
        return await asyncio.to_thread(self._forget, name)

    async def import_folder(self, path: Path) -> Imported:
        """Copy in a folder's notes as they are, subfolders included. Nothing here is overwritten."""
        return await asyncio.to_thread(self._import, path)

    def _start(self) -> None:
        with _explained():
            if not self.folder.exists():
                folder.begin(self.folder)

    def _load(self, *, exact: bool = False) -> dict[str, Note]:
        with self._loading, _explained():
            if not exact and len(self._notes) > MANY_NOTES and time.monotonic() - self._looked < LOOK_SECONDS:
                return self._notes
            files = folder.files_in(self.folder) if self.folder.exists() else ()
            stamps = {file: stamp for file, stamp in files if folder.is_note(file)}
            if stamps != self._stamps:
                changed = (file for file, stamp in stamps.items() if self._stamps.get(file) != stamp)
                fresh = {file: folder.read_note(self.folder, file, self._encoding) for file in changed}
                if faults := [f"{file}: {note.problem}" for file, note in fresh.items() if note.problem]:
                    log.warning("notes_loaded_with_problems", count=len(faults), first=faults[:5])
                self._notes = {file: fresh.get(file) or self._notes[file] for file in sorted(stamps)}
                self._stamps = stamps
            self._looked = time.monotonic()
            return self._notes

    def _named(self, name: str) -> list[Note]:
        notes, wanted = self._load(), _plain(name)
        if name in notes:
            return [notes[name]]
        return (
            [note for file, note in notes.items() if wanted in (_plain(file), _plain(file.rpartition(".")[0]))]
            or [note for note in notes.values() if _plain(note.title) == wanted]
            or [note for file, note in notes.items() if wanted in (_plain(note.stem), _plain(Path(file).name))]
        )

    def _titled(self, title: str) -> Note | None:
        wanted = _plain(title)
        return next((note for note in self._load().values() if _plain(note.title) == wanted), None)

    def _for_alert(self, alert_name: str) -> list[Note]:
        wanted = _letters(alert_name)
        notes = self._load().values() if wanted else ()
        return [note for note in notes if wanted in map(_letters, note.names)]

    def _search(
        self, notes: dict[str, Note], query: str, limit: int, loose: bool, closeness: Cosines | None
    ) -> list[Note]:
        with self._loading:
            self._index.follow(notes)
            return self._index.search(query, limit, loose=loose, closeness=closeness)

    def _save(self, note: Note) -> Note:
        with self._changing():
            return self._write(note)

    def _revise(self, title: str, change: Callable[[Note | None], Note]) -> Note:
        with self._changing():
            return self._write(change(self._titled(title)))

    def _write(self, note: Note) -> Note:
        note = note.redacted()
        if not note.title.strip():
            raise ToolError("A note needs a title.", "ERR_BAD_ARGUMENTS")
        if note.file not in self._notes:
            old = self._titled(note.title) or Note(file=folder.new_file(self.folder, note.title), title="")
            aliases = tuple(dict.fromkeys((*old.aliases, *note.aliases)))
            note = replace(note, file=old.file, aliases=aliases, extra=old.extra | note.extra)
        content = render(note).encode(errors="replace")
        if len(content) > folder.MAX_NOTE_BYTES:
            raise ToolError(f"A note may hold {folder.MAX_NOTE_BYTES:,} bytes at most.", "ERR_TOO_LARGE")
        folder.write(self.folder / note.file, content)
        return folder.read_note(self.folder, note.file, self._encoding)

    def _forget(self, name: str) -> Note | None:
        with self._changing():
            notes = self._named(name)
            if len(notes) > 1:
                files = ", ".join(note.file for note in notes[:10])
                raise ToolError(f"Several notes are named {name!r}. Give one's file: {files}.", "ERR_BAD_ARGUMENTS")
            for note in notes:
                (self.folder / note.file).unlink()
        return next(iter(notes), None)

    def _import(self, path: Path) -> Imported:
        source, imported = path.expanduser().resolve(), Imported()
        if not source.is_dir():
            raise ToolError(f"{path} is not a folder.", "ERR_NOT_FOUND")
        with self._changing():
            for file, (_, _, size) in sorted(folder.files_in(source)):
                if (source / file).is_relative_to(self.folder.resolve()):
                    imported.skipped[file] = "it is inside the memory folder"
                elif not folder.is_note(file):
                    imported.skipped[file] = "it is not a Markdown note"
                elif size > folder.MAX_NOTE_BYTES:
                    imported.skipped[file] = f"it is over {folder.MAX_NOTE_BYTES:,} bytes"
                elif place := folder.copy_in(self.folder, source, file):
                    imported.added.append(place)
                else:
                    imported.already_here.append(file)
        return imported

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Hold off other writers, and bring MEMORY.md up to date afterwards."""
        self._start()
        with _explained(), filelock.FileLock(self.folder / LOCK_FILE, timeout=LOCK_SECONDS):
            before = self._load(exact=True)
            yield
            path = self.folder / contents.CONTENTS_FILE
            text = path.read_text("utf-8-sig", "surrogateescape") if path.exists() else ""
            if (mended := contents.mend(text, before, self._load(exact=True))) != text:
                folder.write(path, mended.encode(errors="surrogateescape"))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except filelock.Timeout:
        raise ToolError(LOCKED.both(seconds=LOCK_SECONDS), "ERR_TIMEOUT") from None
    except OSError as error:
        raise ToolError(UNUSABLE.both(error=error), "ERR_UNAVAILABLE") from None


def _plain(name: str) -> str:
    return one_line(name).casefold()


def _letters(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold()
