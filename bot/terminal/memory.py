"""`pulseagent memory`: the notes, with no store and no model."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from bot.settings import Settings
from bot.terminal.output import print_json, say
from bot.text.errors import Failure
from bot.toolbox.notes import notebook_of
from engine.language import Language, Phrase, in_language
from engine.memory.note import Note
from engine.memory.notebook import Notebook
from engine.result import ToolError

WIDEST_COLUMN = 40
READING_SECONDS = 3600  # the embedding model stops reading notes when the command ends, so the command waits for it

NO_NOTES = Phrase("There are no notes in {folder}.", "{folder} 中没有笔记。")
NO_MATCH = Phrase("No note is about that.", "没有相关笔记。")
PROBLEM = Phrase("note: {problem}", "注意：{problem}")
IMPORTED = Phrase(
    "{added} added to {folder}, {known} already there, {skipped} skipped.",
    "已向 {folder} 添加 {added} 条，{known} 条已存在，跳过 {skipped} 条。",
)
SKIPPED = Phrase("Skipped {file}: {why}.", "已跳过 {file}：{why}。")
FORGOTTEN = Phrase("Forgot {file}.", "已删除 {file}。")
NO_SUCH_NOTE = Phrase("No note is named {name}.", "没有名为 {name} 的笔记。")
PERHAPS = Phrase("Did you mean {file}?", "是不是 {file}？")


async def list_notes(settings: Settings, *, as_json: bool) -> None:
    async with _open_notebook(settings) as notebook:
        notes = await notebook.all()
    _print(notes, settings.pulse_language, NO_NOTES(settings.pulse_language, folder=notebook.folder), as_json)


async def search_notes(settings: Settings, text: str, *, as_json: bool) -> None:
    async with _open_notebook(settings, READING_SECONDS) as notebook:
        notes = await notebook.search(text)
    _print(notes, settings.pulse_language, NO_MATCH(settings.pulse_language), as_json)


async def import_notes(settings: Settings, folder: Path) -> None:
    language = settings.pulse_language
    async with _open_notebook(settings) as notebook:
        imported = await notebook.import_folder(folder)
        added = set(imported.added)
        notes = [note for note in await notebook.all() if note.file in added]
    _print_lines(notes, language)
    for file, why in imported.skipped.items():
        say(SKIPPED(language, file=file, why=why))
    counts = {"added": len(added), "known": len(imported.already_here), "skipped": len(imported.skipped)}
    say(IMPORTED(language, folder=notebook.folder, **counts))


async def forget_note(settings: Settings, name: str) -> None:
    language = settings.pulse_language
    async with _open_notebook(settings) as notebook:
        if (note := await notebook.forget(name)) is None:
            hints = [PERHAPS(language, file=near.file) for near in await notebook.search(name, 1)]
            raise Failure(" ".join([NO_SUCH_NOTE(language, name=name), *hints]))
    say(FORGOTTEN(language, file=note.file))


@asynccontextmanager
async def _open_notebook(settings: Settings, wait_seconds: float = 0) -> AsyncIterator[Notebook]:
    notebook = notebook_of(settings, wait_seconds)
    try:
        await notebook.start()
        yield notebook
    except ToolError as error:
        raise Failure(str(error)) from None


def _print(notes: Sequence[Note], language: Language, if_none: str, as_json: bool) -> None:
    if as_json:
        print_json([{"file": note.file, "description": note.description} for note in notes])
    elif notes:
        _print_lines(notes, language)
    else:
        say(if_none, stderr=True)


def _print_lines(notes: Sequence[Note], language: Language) -> None:
    width = min(WIDEST_COLUMN, max((len(note.file) for note in notes), default=0))
    for note in notes:
        problem = f" ({PROBLEM(language, problem=in_language(note.problem, language))})" if note.problem else ""
        say(f"{note.file:{width}}  {note.description or note.title}{problem}")
