"""One service's code: its repository, and the commits that its versions stand for."""

import re
from dataclasses import dataclass

from engine.language import Phrase, clauses
from tools.commits.config import Holding
from tools.commits.memo import Memo
from tools.commits.repository import Entry, Lacking, Repository, is_ref
from tools.commits.versions import hashes_in, label_of, short, tags_for

MOVING = Phrase("the version {version} names no one commit", "版本 {version} 无法对应到某个提交")
NO_SUCH = Phrase("{repository} has no commit or tag for {version}", "{repository} 中没有与 {version} 对应的提交或标签")


@dataclass(frozen=True)
class Codebase:
    service: str
    title: str  # the repository's name
    repository: Repository
    holding: Holding
    is_shared: bool
    memo: Memo

    async def commit_of(self, version: str) -> Entry:
        """Never a branch's: that has moved on since it was deployed. Raises `Lacking`."""
        label = label_of(version)
        if found := self.holding.version_pattern and re.search(self.holding.version_pattern, label):
            label = found[1] or ""
        if not re.search(r"\d", label) and not hashes_in(label):
            raise Lacking(MOVING.both(version=short(version)))
        tags = tags_for(label, self.service, is_shared=bool(self.holding.folders))
        tags = [self.holding.tag.replace("{version}", label)] if self.holding.tag else tags
        guesses = [(self.repository.find, each) for each in hashes_in(label)]
        for find, name in [*guesses, *((self.repository.find_tag, each) for each in tags)]:
            if is_ref(name) and (entry := await self.memo(find, name)):
                return entry
        missing = NO_SUCH.both(repository=self.title, version=short(version))
        raise Lacking(clauses(missing, *filter(None, [await self.repository.caveat()])))
