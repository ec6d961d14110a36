"""Reads what one deploy changed. It may be cut off at any point, and then has what it had read."""

import asyncio
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from engine.redact import redact
from engine.text import clip, one_line
from tools.commits.codebase import Codebase
from tools.commits.edits import TracedFile, can_run, edit_of
from tools.commits.frames import Frame, is_built, likeness, stem_of
from tools.commits.patches import lines_of
from tools.commits.release import Commit, Edit, Release, Use
from tools.commits.repository import Entry, FileDiff, inner_path
from tools.commits.settings import is_config
from tools.commits.uses import likely_paths, uses_at

MAX_READ = 30  # commits: each costs a request
FEW = 12  # of more, the likeliest are read first
MAX_FOLLOWED = 6  # files whose history is asked for, to know which those are
MAX_PATHS = 5000
MAX_TRACED = 8  # files
MAX_STUDIED = 4  # frames, whose code is searched for what it uses
MAX_EDITS = 12  # of one commit

_HOLDS_SERVICES = r"(?:(?:services|apps|packages|projects|cmd|src)/)?"


@dataclass(frozen=True)
class Clues:
    frames: Sequence[Frame]
    terms: Collection[str]
    neighbours: Collection[str]  # the site's other services

    @cached_property
    def stems(self) -> set[str]:
        return {stem_of(frame.path) for frame in self.frames}


@dataclass
class Reading:
    code: Codebase
    clues: Clues
    release: Release  # as far as it has been read
    _paths: list[str] = field(default_factory=list)  # changed files that are named as a frame's is
    _traced: dict[str, TracedFile | None] = field(default_factory=dict)
    _uses: list[Use] = field(default_factory=list)
    _foreign: tuple[str, ...] = ()  # other services' folders

    async def run(self, before: str, after: str) -> None:
        code, ask = self.code, self.code.memo
        base, head = (each.id for each in await asyncio.gather(code.commit_of(before), code.commit_of(after)))
        comparison = await ask(code.repository.compare, base, head)
        entries = [each for each in comparison.entries if len(each.parents) < 2]
        folders = code.holding.folders or self._guess_folders(comparison.paths[:MAX_PATHS])
        paths = list(filter(self._is_its_own, comparison.paths[:MAX_PATHS]))
        self._paths = [path for path in paths if stem_of(path) in self.clues.stems]

        async def touching(paths: Sequence[str]) -> set[str]:
            found = await asyncio.gather(*(ask(code.repository.touching, base, head, each) for each in paths))
            return {commit for each in found for commit in each}

        if code.holding.folders:
            own = await touching(folders)
            entries = [each for each in entries if each.id in own]
        total = len(entries) + (0 if code.holding.folders else comparison.left_out)
        chosen = entries  # in the order of reading, which time may cut short
        if len(entries) > FEW:
            traced = [path for path in self._paths if self._frames_in(path)][:MAX_FOLLOWED]
            configs = [path for path in paths if is_config(path) and can_run(path)][: MAX_FOLLOWED - len(traced)]
            likely = await asyncio.gather(*map(touching, (traced, configs, folders)))
            chosen = sorted(entries, key=lambda entry: [entry.id not in each for each in likely])[:MAX_READ]
        commits = tuple(_commit(each) for each in entries if each in chosen)
        self.release = replace(self.release, commit=head, commits=commits, total=total, link=comparison.link)
        if entries:
            found = await asyncio.gather(*(self._uses_at(each, folders) for each in self.clues.frames[:MAX_STUDIED]))
            self._uses = [use for each in found for use in each]
        for outcome in await asyncio.gather(*map(self._read, chosen), return_exceptions=True):
            if isinstance(outcome, BaseException):
                raise outcome

    def _guess_folders(self, paths: Sequence[str]) -> list[str]:
        """Where a folder is named for the service, those beside it that are named for others are not its code."""
        own = (re.match(f"({_HOLDS_SERVICES}){re.escape(self.code.service)}/", path) for path in paths)
        if not self.code.is_shared or not (found := next(filter(None, own), None)):
            return []
        self._foreign = tuple(f"{found[1]}{name}/" for name in self.clues.neighbours)
        return [found[0].rstrip("/")]

    def _is_its_own(self, path: str) -> bool:
        folders = self.code.holding.folders
        is_inside = not folders or any(f"{path}/".startswith(f"{each}/") for each in folders)
        return is_inside and not path.startswith(self._foreign)

    async def _uses_at(self, frame: Frame, folders: Sequence[str]) -> list[Use]:
        changed = [path for path in self._paths if can_run(path) and frame in self._frames_in(path)]
        paths = [path for path in changed[:1] or likely_paths(frame.path, folders) if inner_path(path) == path]
        for path, file in zip(paths, await asyncio.gather(*map(self._traced_file, paths)), strict=True):
            if file and frame in file.frames and not is_built(frame.path, path):
                return await asyncio.to_thread(_uses_in, file, frame)
        return []

    async def _read(self, entry: Entry) -> None:
        diffs = await self.code.memo(self.code.repository.diff, entry)
        own = [each for each in diffs if self._is_its_own(each.path)]
        running = [each for each in own if can_run(each.path)]
        files = await asyncio.gather(*(self._traced_file(each.path) for each in running))
        edits = await asyncio.to_thread(self._edits, running, files)
        commits = [replace(each, edits=edits) if each.id == entry.id else each for each in self.release.commits]
        if diffs and not own:
            commits = [each for each in commits if each.id != entry.id]
        dropped = len(self.release.commits) - len(commits)
        self.release = replace(self.release, commits=tuple(commits), total=self.release.total - dropped)

    def _edits(self, diffs: Sequence[FileDiff], files: Sequence[TracedFile | None]) -> tuple[Edit, ...]:
        edits = (edit_of(diff, file, self.clues.terms, self._uses) for diff, file in zip(diffs, files, strict=True))
        telling = sorted(
            filter(None, edits), key=lambda each: (not each.logged_as, not (each.terms or each.uses), not each.settings)
        )
        return tuple(telling[:MAX_EDITS])

    def _frames_in(self, path: str) -> list[Frame]:
        """Those that no other changed file fits better."""

        def fit(frame: Frame, path: str) -> int:
            folder = next((each for each in self.code.holding.folders if path.startswith(f"{each}/")), "")
            names = {path, path.removeprefix(f"{folder}/")}
            return max(likeness(frame.path, name, self.code.service) for name in names)

        if stem_of(path) not in self.clues.stems:
            return []
        fitting = (frame for frame in self.clues.frames if fit(frame, path))
        return [each for each in fitting if all(fit(each, other) <= fit(each, path) for other in self._paths)]

    async def _traced_file(self, path: str) -> TracedFile | None:
        is_full = sum(map(bool, self._traced.values())) >= MAX_TRACED
        if not (frames := self._frames_in(path)) or (is_full and path not in self._traced):
            return None
        self._traced.setdefault(path, None)
        content = await self.code.memo(self.code.repository.file, self.release.commit, path)
        if content is not None and not self._traced[path]:
            lines = lines_of(text := content.decode("utf-8-sig", errors="replace"))
            # A file of that name with no such line or function is another one.
            if frames := [
                f for f in frames if (0 < f.line <= len(lines) or is_built(f.path, path)) and f.function in text
            ]:
                self._traced[path] = TracedFile(lines, frames)
        return self._traced[path]


def _uses_in(file: TracedFile, frame: Frame) -> list[Use]:
    return sorted(set(uses_at(frame, file.lines, file.functions)), key=lambda use: (use.symbol, use.is_call))


def _commit(entry: Entry) -> Commit:
    reverted = re.search(r"This reverts commit ([\da-f]{40,64})", entry.message)
    subject, author = (one_line(redact(text[:2000])) for text in (entry.subject, entry.author))
    return Commit(entry.id, clip(subject, 120), clip(author, 60), entry.link, reverted[1] if reverted else "")
