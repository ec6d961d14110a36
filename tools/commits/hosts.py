"""Where a source's repositories are: in folders here, on GitHub, or on GitLab."""

import asyncio
import glob
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

from engine.language import Phrase
from engine.result import ToolError
from tools.commits.clone import SHALLOW, Clone
from tools.commits.config import SERVICE, GitConfig, GitHubConfig, GitLabConfig
from tools.commits.forge import Forge
from tools.commits.github import GitHubRepository
from tools.commits.gitlab import GitLabRepository
from tools.commits.repository import Repository
from tools.health import Check

PROCESSES = 4

CLONES = Phrase("clones that fit {pattern}: {count}", "符合 {pattern} 的克隆：{count} 个")
ANSWERS = Phrase(
    "it answers. Name `services` to have their repositories tried too", "可以连接。填写 `services` 后还会检查各自的仓库"
)
CHECK_CLONE = Phrase(
    "Install git, and check that `repository` is a clone which this user may read.",
    "请安装 git，并确认 `repository` 是当前用户可读的克隆。",
)
CHECK_GITHUB = Phrase(
    "Check `url`, `repository`, and that `token` has read access to Contents.",
    "请检查 `url`、`repository`，并确认 `token` 有 Contents 的读权限。",
)
CHECK_GITLAB = Phrase(
    "Check `url`, `repository`, and that `token` has the scope read_api.",
    "请检查 `url`、`repository`，并确认 `token` 有 read_api 权限。",
)


class Host(Protocol):
    @property
    def remedy(self) -> str: ...

    def open(self, location: str, service: str) -> Repository: ...

    def title(self, location: str) -> str: ...

    async def weakness(self, repository: Repository) -> str:
        """What `doctor` should warn of, if anything."""

    async def check_all(self, pattern: str) -> Check:
        """For repositories that are known only by a pattern."""

    async def close(self) -> None: ...


class Folders:
    remedy = CHECK_CLONE.both()

    def __init__(self, name: str, config: GitConfig) -> None:
        self._name, self._link_url = name, config.link_url
        self._turns = asyncio.Semaphore(PROCESSES)

    def open(self, location: str, service: str) -> Repository:
        link_url = self._link_url and self._link_url.replace(SERVICE, service)
        return Clone(self._name, _folder(location), link_url, self._turns)

    def title(self, location: str) -> str:
        folder = _folder(location)
        return folder.name.removesuffix(".git") or folder.parent.name

    async def weakness(self, repository: Repository) -> str:
        return caveat if (caveat := await repository.caveat()) == SHALLOW.both() else ""

    async def check_all(self, pattern: str) -> Check:
        found = await asyncio.to_thread(_clones, pattern)
        said = CLONES.both(pattern=pattern, count=len(found))
        if not found:
            return Check(self._name, "failed", said, self.remedy)
        try:
            await self.open(str(found[0]), "").find("HEAD")
        except ToolError as error:
            return Check.failure(self._name, error, self.remedy)
        return Check(self._name, "ok", said)

    async def close(self) -> None:
        """Each question has its own process."""


class Server:
    def __init__(self, name: str, config: GitHubConfig | GitLabConfig) -> None:
        self._name, self._forge = name, Forge(name, config.api)
        self._repository: Callable[[Forge, str], Repository]
        if isinstance(config, GitHubConfig):
            self._repository, self._greeting, self.remedy = GitHubRepository, "/meta", CHECK_GITHUB.both()
        else:
            self._repository, self._greeting, self.remedy = GitLabRepository, "/version", CHECK_GITLAB.both()

    def open(self, location: str, service: str) -> Repository:
        return self._repository(self._forge, location.removesuffix(".git"))

    def title(self, location: str) -> str:
        return location

    async def weakness(self, repository: Repository) -> str:
        return ""

    async def check_all(self, pattern: str) -> Check:
        try:
            await self._forge.get(dict[str, Any], self._greeting)
        except ToolError as error:
            return Check.failure(self._name, error, self.remedy)
        return Check(self._name, "ok", ANSWERS.both())

    async def close(self) -> None:
        await self._forge.close()


def _clones(pattern: str) -> list[Path]:
    wanted = glob.escape(str(_folder(pattern))).replace(SERVICE, "*").lstrip("/")
    return sorted({each.parent for mark in (".git", "HEAD") for each in Path("/").glob(f"{wanted}/{mark}")})


def _folder(location: str) -> Path:
    return Path(location).expanduser().absolute()
