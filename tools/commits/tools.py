"""`read_commit` and `read_code`."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import quote

from engine.redact import redact
from engine.result import Result, ToolError
from engine.text import clip, counted, one_line
from engine.tool import Tool
from tools.commits.codebase import Codebase
from tools.commits.edits import can_run
from tools.commits.frames import frames_in, likeness
from tools.commits.patches import hunks_in, lines_of
from tools.commits.repository import MAX_FILES, Entry, FileDiff, Lacking, inner_path, is_ref
from tools.commits.source import CodeSource
from tools.commits.withholding import is_withheld, redacted_hunk, redacted_lines
from tools.source import over

DIFF_LENGTH = 5000  # of the digest; the evidence holds the rest
LISTED = 25
AROUND = 15  # lines on each side
MARGIN = 100  # more that are redacted with them, as a secret may begin above
LINE_LENGTH = 240
MAX_MANIFESTS = 20  # of one commit: each costs a request

WITHHELD = "withheld, as it may hold secrets"


def code_tools(sources: Sequence[CodeSource]) -> list[Tool]:
    return [over(sources, read_commit), over(sources, read_code)]


async def read_commit(source: CodeSource, service: str, commit: str, path: str | None = None) -> Result:
    """A commit's diff. `commit` may be a version, or `old..new` to list those between."""
    code = _code_of(source, service)
    if len(ends := re.split(r"\.{2,3}|→", commit)) == 2:
        return await _between(code, *await asyncio.gather(_find(code, ends[0]), _find(code, ends[1])))
    entry = await _find(code, commit)
    diffs = await code.memo(code.repository.diff, entry)
    chosen = [each for each in diffs if not path or f"/{_inner(path)}/" in f"/{each.path}/"]
    if path and not chosen:
        changed = ", ".join(each.path for each in diffs[:LISTED])
        return Result(f"{entry.id[:7]} does not change {path}. It changes {changed or 'nothing'}.", "empty")
    checked = await _without_secret_objects(code, entry, chosen)
    return await asyncio.to_thread(_shown, entry, checked, is_cut=len(diffs) >= MAX_FILES)


async def read_code(source: CodeSource, service: str, path: str, line: int = 1, version: str | None = None) -> Result:
    """The lines around a stack frame. Give the `version` or commit that runs."""
    code = _code_of(source, service)
    if frame := next(iter(frames_in(path) or frames_in(f"at {path}")), None):  # models paste the whole frame
        path, line = frame.path, frame.line
    elif numbered := re.fullmatch(r"(.+):(\d{1,9})", path):
        path, line = numbered[1], int(numbered[2])
    entry = await _find(code, version or "HEAD")
    path, content = await _file(code, entry, _inner(path))
    which = entry.id[:7] if version else f"the latest commit, {entry.id[:7]}, which may not be what runs"
    result = await asyncio.to_thread(_around, path, content, line, which)
    page = entry.link and re.fullmatch(r"(.*)/commit/\w+", entry.link)
    return replace(result, link=f"{page[1]}/blob/{entry.id}/{quote(path)}#L{line}" if page else None)


def _code_of(source: CodeSource, service: str) -> Codebase:
    if code := source.code_of(service.strip()):
        return code
    held = f" It holds {', '.join(list(source.config.services)[:LISTED])}." if source.config.services else ""
    raise ToolError(f"{source.name} has no repository for {clip(service, 100)}.{held}", "ERR_NOT_FOUND")


async def _find(code: Codebase, given: str) -> Entry:
    """A version as a deploy spells it, or else any branch or tag."""
    try:
        return await code.commit_of(given := given.strip())
    except Lacking:
        if is_ref(given) and (entry := await code.repository.find(given)):
            return entry
        raise


def _inner(path: str) -> str:
    if inner := inner_path(path):
        return inner
    raise ToolError("`path` must be a file's path, with no .. in it.", "ERR_BAD_ARGUMENTS")


async def _between(code: Codebase, old: Entry, new: Entry) -> Result:
    found = await code.memo(code.repository.compare, old.id, new.id)
    entries = [each for each in found.entries if len(each.parents) < 2]
    if folders := code.holding.folders:
        own = await asyncio.gather(*(code.memo(code.repository.touching, old.id, new.id, each) for each in folders))
        entries = [entry for entry in entries if any(entry.id in each for each in own)]
    where = f" in {', '.join(folders)}" if folders else ""
    more = f", and {found.left_out:,} older ones that are not listed" if found.left_out else ""
    heading = f"{counted(len(entries), 'commit')}{where} from {old.id[:7]} to {new.id[:7]}, the newest first{more}."
    lines = list(map(_line, entries))
    text = "\n".join([heading, *lines[:LISTED], *(["… the rest are in the evidence."] if lines[LISTED:] else [])])
    return Result(text, "ok" if entries else "empty", "\n".join([heading, *lines]), link=found.link)


async def _without_secret_objects(code: Codebase, entry: Entry, diffs: Sequence[FileDiff]) -> list[FileDiff]:
    """A hunk of a manifest need not show that it is a Secret's, so the whole file is looked at."""

    async def checked(diff: FileDiff) -> FileDiff:
        content = await code.repository.file(entry.id, diff.path) or b""
        return replace(diff, is_secret=is_withheld(content=content.decode(errors="replace")))

    manifests = [each for each in diffs if each.patch and each.path.endswith((".yaml", ".yml"))]
    unchecked = [replace(each, patch=None) for each in manifests[MAX_MANIFESTS:]]
    others = [each for each in diffs if each not in manifests]
    return [*others, *await asyncio.gather(*map(checked, manifests[:MAX_MANIFESTS])), *unchecked]


def _line(entry: Entry) -> str:
    said = f"{entry.id[:7]} {entry.date[:10]} {entry.author[:100]}: {entry.subject[:1000]}"
    return clip(one_line(redact(said)), LINE_LENGTH)


def _shown(entry: Entry, diffs: Sequence[FileDiff], *, is_cut: bool) -> Result:
    """Whole files while there is room, what runs before its tests, and the names of the rest."""
    body = clip(redact(entry.message.strip().partition("\n")[2].strip()[:4000]), 600)
    head = [_line(entry), *filter(None, [body]), f"{'At least ' * is_cut}{counted(len(diffs), 'file')} changed."]
    diffs = sorted(diffs, key=lambda diff: (not can_run(diff.path), len(diff.patch or "")))
    parts = list(map(_file_shown, diffs))
    shown, left, room = [], [], DIFF_LENGTH
    for diff, part in zip(diffs, parts, strict=True):
        if len(part) <= room or room > DIFF_LENGTH // 2:
            shown.append(clip(part, room))
            room -= len(shown[-1])
        else:
            left.append(diff.path)
    rest = [f"Not shown, so ask by `path`: {clip(', '.join(left), 600)}"] if left else []
    return Result("\n".join([*head, *shown, *rest]), detail="\n".join([*head, *parts]), link=entry.link)


def _file_shown(diff: FileDiff) -> str:
    title = f"--- {diff.path}" + (f" (was {diff.old_path})" if diff.old_path != diff.path else "")
    if diff.is_secret or is_withheld(diff.path, diff.old_path, content=diff.patch or ""):
        return f"{title}: {WITHHELD}"
    if diff.patch is None:
        return f"{title}: binary, empty or too much to show"
    hunks = map(redacted_hunk, hunks_in(diff.patch))
    lines = (line for hunk in hunks for line in (hunk.header, *map("".join, hunk.lines)))
    return "\n".join([title, *(clip(line, LINE_LENGTH) for line in lines)])


async def _file(code: Codebase, entry: Entry, path: str) -> tuple[str, bytes]:
    """`path` may be as a container has it."""
    if not is_withheld(path) and (content := await code.repository.file(entry.id, path)) is not None:
        return path, content
    if not is_withheld(path):
        path = await asyncio.to_thread(_meant, path, await code.memo(code.repository.paths, entry.id), code)
    if is_withheld(path):
        raise ToolError(f"{path} is {WITHHELD}.", "ERR_FORBIDDEN")
    if (content := await code.repository.file(entry.id, path)) is None:
        raise ToolError(f"{path} is a link, or is over 1 MB.", "ERR_TOO_LARGE")
    return path, content


def _meant(logged: str, paths: Sequence[str], code: Codebase) -> str:
    def rank(path: str) -> tuple[bool, int, bool]:
        is_its_own = f"/{code.service}/" in f"/{path}" or path.startswith(tuple(f"{f}/" for f in code.holding.folders))
        fit = likeness(logged, path, code.service)
        return is_its_own and fit > 0, fit, is_its_own

    name = logged.rpartition("/")[2]
    alike = {path: rank(path) for path in paths if likeness(name, path.rpartition("/")[2], code.service)}
    best = [path for path, its in alike.items() if its == max(alike.values())]
    if len(best) == 1 and (alike[best[0]][1] or name == logged):
        return best[0]
    hint = f" Give one of: {', '.join(best[:LISTED])}." if best else " It may be a library's."
    raise ToolError(f"{logged} is no one file of {code.title}.{hint}", "ERR_NOT_FOUND")


def _around(path: str, content: bytes, line: int, which: str) -> Result:
    text = content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", errors="replace")
    if is_withheld(content=text):
        raise ToolError(f"{path} is {WITHHELD}.", "ERR_FORBIDDEN")
    if "\0" in text:
        raise ToolError(f"{path} is not text.", "ERR_BAD_ARGUMENTS")
    lines = lines_of(text)
    if not 1 <= line <= max(1, len(lines)):
        raise ToolError(f"{path} has {counted(len(lines), 'line')} at {which}.", "ERR_BAD_ARGUMENTS")
    first = max(1, line - AROUND)
    start = max(0, first - 1 - MARGIN)
    safe = redacted_lines(lines[start : first + 2 * AROUND + MARGIN])[first - 1 - start :][: 2 * AROUND + 1]
    numbered = (f"{n}{'>' if n == line else ' '} {clip(each, LINE_LENGTH)}" for n, each in enumerate(safe, first))
    heading = f"{path} at {which}: lines {first} to {first + len(safe) - 1} of {len(lines)}."
    return Result("\n".join([heading, *numbered]))
