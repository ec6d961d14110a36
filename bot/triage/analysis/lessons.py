"""What past incidents taught, kept as notes that people can read and edit."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from pydantic import BaseModel, ValidationError

from bot.incidents.sameness import is_like, is_sure, kind_of, names_of_culprit, top_suspect
from bot.triage.analysis.case import Call, spell
from engine.language import Language, Phrase
from engine.memory.note import Note
from engine.memory.notebook import Notebook
from engine.text import clip
from tools.diagnosis.types import Diagnosis

KEY = "incident"  # of a note's frontmatter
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
    suspect: str | None = None  # whom code blamed
    kind: str | None = None  # of its fault. Where there is none, the signature stands for it
    signature: list[str] = []
    subjects: list[str] = []  # the services or nodes that the alert was about
    service: str | None = None  # whom the confirmed report blamed
    cause: str | None = None  # confirmed by a person, or by a fix that held
    evidence: list[str] = []
    fix: Call | None = None
    fix_for: dict[str, str] = {}  # the alert's labels that say where that fix was aimed
    failed_fixes: list[Call] = []
    disputed: bool = False  # a person said that code was wrong about this evidence
    warnings: list[str] = []
    links: list[str] = []  # to each time that it happened, oldest first
    times: int = 0
    last_seen: str = ""

    def is_about(self, subject: str) -> bool:
        """One rule, such as KubePodCrashLooping, fires for many services that have nothing in common."""
        return not self.subjects or subject in (*self.subjects, self.suspect)

    def matches(self, diagnosis: Diagnosis, subject: str) -> bool:
        if not diagnosis.suspects:
            return self.suspect is None and self.is_about(subject)
        return self.suspect in names_of_culprit(diagnosis) and is_like(self.kind, self.signature, diagnosis)

    @property
    def holds_for_any_alert(self) -> bool:
        """One fault fires several alerts, in any order. A person's objection was to one alert's report, though."""
        return self.kind is not None and not self.disputed and self.service in (None, self.suspect)

    def fix_at(self, labels: Mapping[str, str]) -> Call | None:
        """Draining web-1 is no fix for the same fault on web-2."""
        return self.fix if all(labels.get(name, value) == value for name, value in self.fix_for.items()) else None


@dataclass(frozen=True)
class Remembered:
    note: Note
    lesson: Lesson


async def lessons_for(notebook: Notebook, alert: str) -> list[Remembered]:
    """The most recent first."""
    return _lessons_in(await notebook.for_alert(alert))


async def matching_lesson(notebook: Notebook, alert: str, subject: str, diagnosis: Diagnosis) -> Remembered | None:
    known = await lessons_for(notebook, alert)
    if is_sure(diagnosis) and kind_of(diagnosis):
        known += [each for each in _lessons_in(await notebook.all()) if each.lesson.holds_for_any_alert]
    return next((each for each in known if each.lesson.matches(diagnosis, subject)), None)


def _lessons_in(notes: list[Note]) -> list[Remembered]:
    found = [Remembered(note, lesson) for note in notes if (lesson := lesson_in(note))]
    return sorted(found, key=lambda each: each.lesson.last_seen, reverse=True)


def lesson_in(note: Note | None) -> Lesson | None:
    try:
        return Lesson.model_validate(note.extra[KEY]) if note else None
    except (KeyError, ValidationError):
        return None


async def revise_lesson(
    notebook: Notebook,
    alert: str,
    subject: str,
    diagnosis: Diagnosis,
    change: Callable[[Lesson], None],
    language: Language,
) -> Note:
    """Apply `change` to the one note about this fault, which it begins if there is none."""
    known = await matching_lesson(notebook, alert, subject, diagnosis)
    suspect, kind = top_suspect(diagnosis), kind_of(diagnosis)
    mark = hashlib.sha256(repr((kind, diagnosis.signature or subject)).encode()).hexdigest()[:6]
    title = known.note.title if known else TITLE(language, alert=clip(alert, 60), suspect=suspect or "?", mark=mark)

    def revised(old: Note | None) -> Note:
        lesson = lesson_in(old) or Lesson(suspect=suspect, signature=list(diagnosis.signature))
        lesson.kind = lesson.kind or kind
        if subject not in lesson.subjects:
            lesson.subjects.append(subject)
        change(lesson)
        for kept in (lesson.subjects, lesson.warnings, lesson.links, lesson.failed_fixes):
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
