"""A project on GitLab, through its REST API."""

from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import quote

from pydantic import BaseModel

from tools.commits.forge import NO_REPOSITORY, Forge
from tools.commits.repository import (
    MAX_COMMITS,
    MAX_FILE_BYTES,
    MAX_FILES,
    Comparison,
    Entry,
    FileDiff,
    Lacking,
    bounded,
)
from tools.http import HttpStatusError

MAX_LISTED = 3000  # paths, at a hundred for each request

T = TypeVar("T")


class _Commit(BaseModel):
    id: str
    parent_ids: list[str]
    author_name: str
    authored_date: str
    message: str
    web_url: str | None = None

    @property
    def entry(self) -> Entry:
        return Entry(self.id, tuple(self.parent_ids), self.author_name, self.authored_date, self.message, self.web_url)


class _Tag(BaseModel):
    commit: _Commit


class _Diff(BaseModel):
    new_path: str
    old_path: str
    diff: str = ""
    renamed_file: bool = False

    @property
    def patch(self) -> str | None:
        """One that is over the server's limit is empty, and a binary one is a sentence."""
        return self.diff if "@@ " in self.diff or (self.renamed_file and not self.diff) else None


class _Comparison(BaseModel):
    commits: list[_Commit]  # always all of them, though the diffs may not be
    diffs: list[_Diff]
    web_url: str | None = None


class _File(BaseModel):
    size: int
    content: str


class _Item(BaseModel):
    path: str
    type: str


@dataclass(frozen=True)
class GitLabRepository:
    forge: Forge
    name: str

    async def find(self, ref: str) -> Entry | None:
        found = await self._if_any(_Commit, self._route("commits", ref), stats="false")
        return found.entry if found else None

    async def find_tag(self, name: str) -> Entry | None:
        found = await self._if_any(_Tag, self._route("tags", name))
        return found.commit.entry if found else None

    async def compare(self, base: str, head: str) -> Comparison:
        found = await self.forge.get(_Comparison, self._route("compare"), **{"from": base, "to": head})
        entries = [each.entry for each in found.commits]
        entries = entries[::-1] if entries and entries[-1].id == head else entries  # their order is not documented
        paths = [each.new_path for each in found.diffs]
        return Comparison(entries[:MAX_COMMITS], len(entries[MAX_COMMITS:]), paths, found.web_url)

    async def touching(self, base: str, head: str, path: str) -> list[str]:
        route, span = self._route("commits"), f"{base}..{head}"
        return [each.id for each in await self.forge.pages(list[_Commit], route, MAX_COMMITS, ref_name=span, path=path)]

    async def diff(self, commit: Entry) -> list[FileDiff]:
        found = await self.forge.pages(list[_Diff], f"{self._route('commits', commit.id)}/diff", MAX_FILES)
        return bounded(FileDiff(each.new_path, each.old_path, each.patch) for each in found)

    async def file(self, commit: str, path: str) -> bytes | None:
        found = await self._if_any(_File, self._route("files", path), ref=commit)
        return self.forge.decoded(found.content) if found and found.size <= MAX_FILE_BYTES else None

    async def paths(self, commit: str) -> list[str]:
        found = await self.forge.pages(list[_Item], self._route("tree"), MAX_LISTED, ref=commit, recursive="true")
        return [each.path for each in found if each.type == "blob"]

    async def caveat(self) -> str:
        return ""

    async def _if_any(self, shape: type[T], route: str, **params: str) -> T | None:
        try:
            return await self.forge.get(shape, route, **params)
        except HttpStatusError as error:
            if error.status != 404 or "Not Found" not in error.body:
                raise
            if "Project Not Found" in error.body:  # also for one that is private
                raise Lacking(NO_REPOSITORY.both(name=self.name)) from None
            return None

    def _route(self, kind: str, *names: str) -> str:
        project, *rest = (quote(each, safe="") for each in (self.name, *names))
        return "/".join(["/projects", project, "repository", kind, *rest])
