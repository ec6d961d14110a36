"""Lets the model read the team's notes, and offer to write one."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.context import Context, Plan
from engine.language import Phrase
from engine.memory.note import Note
from engine.memory.notebook import Notebook
from engine.memory.recall import recall
from engine.model import Model
from engine.result import Result, ToolError
from engine.text import clip_bytes, one_line
from engine.tool import Arguments, Tool, from_function

SHOWN_BYTES = 12_000  # shared by the notes of one result
MAX_BODY_LENGTH = 2500  # so that a card can show all of it

_SAVE = Phrase("Save a note: {title}", "保存笔记：{title}")
_REPLACES = Phrase("The present text of {file} is lost.", "{file} 的现有内容将被覆盖。")
_FORGET = Phrase("pulseagent memory forget NAME deletes it.", "可用 pulseagent memory forget NAME 删除。")


def memory_tools(notebook: Notebook, small_model: Model | None) -> list[Tool]:
    async def recall_memory(context: Context, query: str) -> Result:
        """Find the team's runbooks and past incidents by symptom or alert name."""
        notes = await recall(notebook, query, small_model, budget=context.budget)
        return recalled(notes, query)

    async def save_memory(
        context: Context,
        title: Annotated[str, Field(max_length=120)],
        description: Annotated[str, Field(max_length=200)],
        body: Annotated[str, Field(max_length=MAX_BODY_LENGTH)],
    ) -> str:
        """Save a lasting note for the team, once a person agrees. An existing title is overwritten."""
        note = _note(title, description, body)
        saved = await notebook.save(replace(note, saved_by=context.asker, source=context.link or context.session_id))
        return f"Saved as {saved.file}."

    async def plan(arguments: Arguments, context: Context) -> Plan:
        note, language = _note(**arguments), context.language
        title, text = _SAVE(language, title=note.title), f"{note.title}\n{note.description}\n\n{note.body}"
        if old := await notebook.titled(note.title):
            return Plan(title, f"{old.file}\n{text}", risk=_REPLACES(language, file=old.file), approvers=None)
        return Plan(title, text, undo=_FORGET(language), approvers=None)

    saving = replace(from_function(save_memory, plan=plan), offered=lambda context: context.asker is not None)
    return [from_function(recall_memory), saving]


def recalled(notes: list[Note], query: str) -> Result:
    """Notes as evidence. A long one is cut, and can be paged into."""
    if not notes:
        return Result("No note is about that.", status="empty", query=query)
    heading = f"Notes: {', '.join(note.file for note in notes)}"
    whole = [_shown(note) for note in notes]
    share = max(SHOWN_BYTES // len(notes), 200)
    cut = [
        clip_bytes(_shown(note.opened_at(query)), share) if len(text.encode(errors="replace")) > share else text
        for note, text in zip(notes, whole, strict=True)
    ]
    if cut == whole:
        return Result("\n\n".join([heading, *whole]), query=query)
    return Result("\n\n".join([heading, *cut, "read_evidence has the rest."]), detail="\n\n".join(whole), query=query)


def _note(title: str, description: str, body: str) -> Note:
    if not title.strip() or not body.strip():
        raise ToolError("A note needs a title and a body.", "ERR_BAD_ARGUMENTS")
    return Note(title=one_line(title), description=one_line(description), body=body).redacted()


def _shown(note: Note) -> str:
    origin = [f"Saved by {note.saved_by}." if note.saved_by else "", f"From {note.source}" if note.source else ""]
    lines = [f"=== {note.file}: {note.title}", " ".join(filter(None, origin)), note.description, note.body]
    return "\n".join(filter(None, lines))
