"""MEMORY.md, the table of contents. People write in it too, so it is mended line by line and never made anew."""

import re
from collections.abc import Mapping
from posixpath import normpath
from urllib.parse import quote, unquote

from engine.memory.note import DESCRIPTION_LENGTH, Note
from engine.text import clip

CONTENTS_FILE = "MEMORY.md"

_LINK = re.compile(r"(?<!\\)\]\(<?([^()<>#]+)")


def mend(contents: str, before: Mapping[str, Note], after: Mapping[str, Note]) -> str:
    """Bring the lines of changed notes up to date, and add one for each note that nothing links to."""
    lines = []
    for line in contents.splitlines() or ["# Memory", ""]:
        files = _linked(line)
        file = files[0] if len(files) == 1 else ""
        if file in after and file in before and line == _entry(before[file]):
            lines.append(_entry(after[file]))
        elif file in after or not _is_entry(line, file):
            lines.append(line)
    listed = {file for line in lines for file in _linked(line)}
    lines += [_entry(note) for file, note in sorted(after.items()) if file not in listed]
    return "\n".join(lines) + "\n"


def _entry(note: Note) -> str:
    target = re.sub(r"[^\w/.-]", lambda unsafe: quote(unsafe[0], errors="surrogateescape"), note.file)
    link = f"- [{_escape(note.title)}]({target})"
    return f"{link}: {_escape(clip(note.description, DESCRIPTION_LENGTH))}" if note.description else link


def _is_entry(line: str, file: str) -> bool:
    """Whether a line stands for a note in this folder, and so should go when that note has."""
    is_ours = file.lower().endswith((".md", ".markdown")) and "://" not in file and not file.startswith(("/", "../"))
    return is_ours and line.lstrip().startswith(("- [", "* ["))


def _linked(line: str) -> list[str]:
    targets = (unquote(target, errors="surrogateescape") for target in _LINK.findall(line))
    return [target if "://" in target else normpath(target) for target in targets]


def _escape(text: str) -> str:
    return re.sub(r"[\\\[\]<]", r"\\\g<0>", text)
