"""What past incidents taught, kept as notes that people can read and edit."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pydantic import BaseModel, ValidationError

from bot.triage.case import Call, spell
from engine.language import Language, Phrase
from engine.memory.note import Note
from engine.memory.notebook import Notebook
from engine.text import clip
from tools.diagnosis.types import Diagnosis

KEY = "incident"  # of a note's frontmatter
MIN_LIKENESS = 0.5  # the share of two signatures that they must have in common
MAX_KEPT = 10  # of each list
OWN_WORDS = "<!-- PulseAgent rewrites what is above this line, from the frontmatter. Write your own notes below. -->"

TITLE = Phrase("{alert} with {suspect} suspected ({mark})", "{alert}，疑似 {suspect}（{mark}）")
ONLY_WARNINGS = Phrase(
    "No confirmed cause or fix: only what not to repeat.", "尚无确认的原因或修复，仅记录应避免的做法。"
)
CAUSE = Phrase("Cause", "原因")
EVIDENCE = Phrase("Evidence", "证据")
FIX = Phrase("Fix that held", "有效的修复")
WARNINGS = Phrase("Warnings, not advice", "警告（并非建议）")
SEEN = Phrase("Seen", "出现记录")


class Lesson(BaseModel):
    suspect: str | None = None  # whom the ranking blamed
    signature: list[str] = []
    service: str | None = None  # whom the confirmed report blamed
    cause: str | None = None  # confirmed by a person, or by a fix that held
    evidence: list[str] = []
    fix: Call | None = None
    failed_fixes: list[Call] = []
    disputed: bool = False  # a person said that the ranking was wrong about this evidence
    warnings: list[str] = []
    links: list[str] = []  # to each time that it happened, oldest first
    times: int = 0
    last_seen: str = ""

    def matches(self, diagnosis: Diagnosis) -> bool:
        return self.suspect == top_suspect(diagnosis) and alike(self.signature, diagnosis.signature)


@dataclass(frozen=True)
class Remembered:
    note: Note
    lesson: Lesson


def top_suspect(diagnosis: Diagnosis) -> str | None:
    return diagnosis.suspects[0].service if diagnosis.suspects else None


def alike(first: Sequence[str], second: Sequence[str]) -> bool:
    """Whether two signatures are of one fault. Many faults raise errors, so it is the log lines that tell."""
    lines = [{part for part in signature if " " in part} for signature in (first, second)]
    ones, others = lines if any(lines) else (set(first), set(second))
    return len(ones & others) >= MIN_LIKENESS * len(ones | others)


async def lessons_for(notebook: Notebook, alert: str) -> list[Remembered]:
    """The most recent first."""
    found = [Remembered(note, lesson) for note in await notebook.for_alert(alert) if (lesson := lesson_in(note))]
    return sorted(found, key=lambda each: each.lesson.last_seen, reverse=True)


def lesson_in(note: Note | None) -> Lesson | None:
    try:
        return Lesson.model_validate(note.extra[KEY]) if note else None
    except (KeyError, ValidationError):
        return None


async def revise_lesson(
    notebook: Notebook, alert: str, diagnosis: Diagnosis, change: Callable[[Lesson], None], language: Language
) -> Note:
    """Apply `change` to the one note about this alert with this evidence, which it begins if there is none."""
    known = next((each for each in await lessons_for(notebook, alert) if each.lesson.matches(diagnosis)), None)
    mark = hashlib.sha256(repr(diagnosis.signature).encode()).hexdigest()[:6]
    suspect = top_suspect(diagnosis)
    title = known.note.title if known else TITLE(language, alert=clip(alert, 60), suspect=suspect or "?", mark=mark)

    def revised(old: Note | None) -> Note:
        lesson = lesson_in(old) or Lesson(suspect=suspect, signature=list(diagnosis.signature))
        change(lesson)
        for kept in (lesson.warnings, lesson.links, lesson.failed_fixes):
            del kept[:-MAX_KEPT]
        own_words = old.body.partition(OWN_WORDS)[2] if old and OWN_WORDS in old.body else old.body if old else ""
        return Note(
            title=title,
            description=clip(lesson.cause or ONLY_WARNINGS(language), 200),
            body=f"{_body(lesson, language)}\n\n{OWN_WORDS}\n\n{own_words.strip()}",
            aliases=(alert,),
            saved_by="PulseAgent",
            source=lesson.links[-1] if lesson.links else None,
            extra={KEY: lesson.model_dump(mode="json", exclude_defaults=True)},
        )

    return await notebook.revise(title, revised)


def _body(lesson: Lesson, language: Language) -> str:
    sections = {
        CAUSE: [lesson.cause] if lesson.cause else [],
        EVIDENCE: lesson.evidence,
        FIX: [spell(lesson.fix)] if lesson.fix else [],
        WARNINGS: lesson.warnings,
        SEEN: lesson.links,
    }
    return "\n\n".join(
        "\n".join([f"## {heading(language)}", *(f"- {line}" for line in lines)])
        for heading, lines in sections.items()
        if lines
    )
