"""A repository on GitHub, through its REST API."""

import math
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from pydantic import BaseModel

from tools.commits.forge import NO_REPOSITORY, PER_PAGE, Forge
from tools.commits.repository import MAX_COMMITS, Comparison, Entry, FileDiff, Lacking, bounded
from tools.http import HttpStatusError


class _Signature(BaseModel):
    name: str = ""
    date: str = ""


class _Details(BaseModel):
    message: str
    author: _Signature | None = None


class _Parent(BaseModel):
    sha: str


class _File(BaseModel):
    filename: str
    previous_filename: str = ""
    patch: str | None = None
    status: str = ""
    changes: int = 0


class _Commit(BaseModel):
    sha: str
    html_url: str
    commit: _Details
    parents: list[_Parent]
    files: list[_File] = []

    @property
    def entry(self) -> Entry:
        by, parents = self.commit.author or _Signature(), tuple(each.sha for each in self.parents)
        return Entry(self.sha, parents, by.name, by.date, self.commit.message, self.html_url)


class _Comparison(BaseModel):
    html_url: str
    total_commits: int
    commits: list[_Commit]  # the oldest first
    files: list[_File] = []


class _Item(BaseModel):
    path: str
    type: str
    encoding: str = ""
    content: str = ""


class _Tree(BaseModel):
    tree: list[_Item]


@dataclass(frozen=True)
class GitHubRepository:
    forge: Forge
    name: str

    async def find(self, ref: str) -> Entry | None:
        try:
            return (await self.forge.get(_Commit, self._route("commits", ref), per_page=1)).entry
        except HttpStatusError as error:
            if error.status == 404:  # also for one that is private
                raise Lacking(NO_REPOSITORY.both(name=self.name)) from None
            if error.status in (409, 422):  # it is empty, or has no such commit
                return None
            raise

    async def find_tag(self, name: str) -> Entry | None:
        return await self.find(f"tags/{name}")

    async def compare(self, base: str, head: str) -> Comparison:
        """Unpaged, it gives the newest 250 commits. Pages begin with the oldest."""
        route = self._route("compare", f"{base}...{head}")
        whole = await self.forge.get(_Comparison, route)
        commits = whole.commits
        if whole.total_commits > len(commits):
            last, commits = math.ceil(whole.total_commits / PER_PAGE), []
            for page in range(max(1, last - MAX_COMMITS // PER_PAGE + 1), last + 1):
                commits += (await self.forge.get(_Comparison, route, per_page=PER_PAGE, page=page)).commits
        entries, paths = [each.entry for each in reversed(commits)], [each.filename for each in whole.files]
        return Comparison(entries, whole.total_commits - len(entries), paths, whole.html_url)

    async def touching(self, base: str, head: str, path: str) -> list[str]:
        """It takes no range, so this is the path's latest history."""
        found = await self.forge.pages(list[_Parent], self._route("commits"), PER_PAGE, sha=head, path=path)
        return [each.sha for each in found]

    async def diff(self, commit: Entry) -> list[FileDiff]:
        files = (await self.forge.get(_Commit, self._route("commits", commit.id))).files  # the first 300
        return bounded(FileDiff(each.filename, each.previous_filename or each.filename, _patch(each)) for each in files)

    async def file(self, commit: str, path: str) -> bytes | None:
        try:
            found: Any = await self.forge.get(_Item | list[_Item], self._route("contents", path), ref=commit)  # type: ignore[arg-type]
        except HttpStatusError as error:
            if error.status == 404 or "too_large" in error.body:
                return None
            raise
        # It answers for a link with the file that this leads to, which may be one to withhold.
        is_file = isinstance(found, _Item) and (found.type, found.path, found.encoding) == ("file", path, "base64")
        return self.forge.decoded(found.content) if is_file else None

    async def paths(self, commit: str) -> list[str]:
        found = await self.forge.get(_Tree, self._route("git/trees", commit), recursive=1)
        return [each.path for each in found.tree if each.type == "blob"]

    async def caveat(self) -> str:
        return ""

    def _route(self, *parts: str) -> str:
        return quote("/".join(["/repos", self.name, *parts]))


def _patch(file: _File) -> str | None:
    return "" if file.status == "renamed" and not file.changes else file.patch
