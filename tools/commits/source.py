"""Repositories as a source: what the deploys near an alert changed."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from engine.language import Language, Phrase, in_language
from engine.result import ToolError
from tools.change import Change
from tools.commits.codebase import Codebase
from tools.commits.config import CodeConfig
from tools.commits.frames import frames_in
from tools.commits.hosts import Host
from tools.commits.memo import Memo
from tools.commits.reading import Clues, Reading
from tools.commits.release import Release
from tools.commits.repository import Lacking
from tools.commits.terms import terms_in
from tools.commits.versions import short
from tools.diagnosis.map.sitemap import SERVICE
from tools.diagnosis.observations import Complaint, Observations
from tools.diagnosis.observe.enquiry import Enquiry
from tools.health import Check

MAX_SERVICES = 3
MAX_DEPLOYS = 2  # of each: CI and the program itself may both tell of one
MAX_LINES = 200  # of logs, taken for clues
MAX_FRAMES = 100
MAX_CHECKED = 20

LATE = Phrase(
    "{source}: the commits of {service} were not all read within {seconds:g} s",
    "{source}：未能在 {seconds:g} 秒内读完 {service} 的提交",
)
NO_BEFORE = Phrase("the version before {version} is not known", "{version} 之前的版本未知")
READABLE = Phrase("{repository} can be read; its last commit is of {date}", "可以读取 {repository}；最新提交于 {date}")
EMPTY = Phrase("{repository} has no commit", "{repository} 中没有提交")


class CodeSource:
    def __init__(self, name: str, config: CodeConfig, host: Host) -> None:
        self.name = name
        self.config = config
        self._host = host
        self._open = lru_cache(maxsize=256)(host.open)  # the memo knows a repository by its identity
        self._memo = Memo()

    def code_of(self, service: str) -> Codebase | None:
        if not (holding := self.config.holding(service)) or not (location := holding.repository):
            return None
        repository, title = self._open(location, service), self._host.title(location)
        return Codebase(service, title, repository, holding, self.config.is_shared(service), self._memo)

    async def look_back(self, seen: Observations, enquiry: Enquiry) -> list[str]:
        """It never raises: commits explain a fault, and none is found or missed for want of them."""
        deploys = self._deploys(seen, enquiry)
        read = await asyncio.gather(*(self._read(*each, seen, enquiry.context.language) for each in deploys))
        seen.releases += [release for release, _ in read if release.commit or release.problem]
        return list(dict.fromkeys(gap for _, gap in read if gap))

    async def check(self) -> list[Check]:
        services = list(self.config.services) or ([] if self.config.is_per_service else ["any"])
        distinct = {code.holding.repository: code for code in map(self.code_of, services) if code}
        if not distinct:
            return [await self._host.check_all(self.config.repository or "")]
        return list(await asyncio.gather(*map(self._check, list(distinct.values())[:MAX_CHECKED])))

    async def close(self) -> None:
        await self._memo.close()
        await self._host.close()

    def _deploys(self, seen: Observations, enquiry: Enquiry) -> Iterator[tuple[Codebase, Change]]:
        """Of the services nearest to the alert; and of those as near, the latest deployed."""
        known_as = {enquiry.directory.resolve(name): name for name in self.config.services}
        found: dict[str, dict[tuple[str, str], Change]] = {}
        for change in sorted(seen.changes, key=lambda change: change.at, reverse=True):
            is_past = change.at.timestamp() <= seen.now + seen.step
            if change.kind == "deploy" and is_past and change.after not in ("", change.before):
                versions = found.setdefault(enquiry.directory.resolve(change.service), {})
                versions.setdefault((change.before, change.after), change)
        codes = ((self.code_of(known_as.get(name, name)), name) for name in enquiry.nearness.nearest_first(found))
        for code, name in [(code, name) for code, name in codes if code][:MAX_SERVICES]:
            whole_first = sorted(found[name].values(), key=lambda change: not change.before)
            yield from ((code, replace(change, service=name)) for change in whole_first[:MAX_DEPLOYS])

    async def _read(
        self, code: Codebase, deploy: Change, seen: Observations, language: Language
    ) -> tuple[Release, str]:
        """With its gap. That a version is missing is none yet: it matters only if that deploy is blamed."""
        release = Release(deploy.service, deploy.at, code.title, short(deploy.before), short(deploy.after))
        reading = Reading(code, await asyncio.to_thread(_clues, seen, deploy.service), release)
        try:
            if not deploy.before:
                raise Lacking(NO_BEFORE.both(version=release.after))
            await asyncio.wait_for(reading.run(deploy.before, deploy.after), self.config.wait)
        except Lacking as lack:
            return replace(reading.release, problem=f"{self.name}: {in_language(lack, language)}"), ""
        except ToolError as error:
            return reading.release, in_language(error, language)
        except TimeoutError:
            return reading.release, LATE(language, source=self.name, service=deploy.service, seconds=self.config.wait)
        return reading.release, ""

    async def _check(self, code: Codebase) -> Check:
        try:
            if not (latest := await code.repository.find("HEAD")):
                return Check(self.name, "warning", EMPTY.both(repository=code.title))
            if weakness := await self._host.weakness(code.repository):
                return Check(self.name, "warning", weakness)
        except ToolError as error:
            return Check.failure(self.name, error, self._host.remedy)
        return Check(self.name, "ok", READABLE.both(repository=code.title, date=latest.date[:10]))


def _clues(seen: Observations, service: str) -> Clues:
    """All that might bear on it. Which errors are new, and which fault is the cause, is not known yet."""

    def rank(line: Complaint) -> tuple[bool, int]:
        return line.service != service, -min(line.per_second, default=0)

    lines = sorted(seen.complaints, key=rank)[:MAX_LINES]
    frames = [frame for line in lines if line.service == service for frame in frames_in(line.trace)]
    workloads = (each for cluster in seen.clusters for each in cluster.workloads if each.component == service)
    texts = [
        *(line.example for line in lines),
        *(line for workload in workloads for last in workload.last_words.values() for line in last),
        *(each.statement for database in seen.databases for each in database.connections[:MAX_LINES]),
    ]
    neighbours = {each.name for each in seen.map.of(SERVICE)} - {service}
    return Clues(list(dict.fromkeys(frames))[:MAX_FRAMES], {term for t in texts for term in terms_in(t)}, neighbours)
