"""A local clone, read through git's plumbing. Nothing is written or fetched, and its config runs no program."""

import asyncio
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby, zip_longest
from pathlib import Path
from subprocess import DEVNULL, PIPE

from engine.language import Phrase
from engine.text import clip, one_line
from tools.commits.repository import MAX_COMMITS, MAX_FILE_BYTES, Comparison, Entry, FileDiff, Lacking, bounded
from tools.health import NO_ANSWER
from tools.source import source_error

SECONDS = 20
MAX_OUTPUT_BYTES = 8_000_000

NO_GIT = Phrase("cannot run git: {why}", "无法运行 git：{why}")
NO_CLONE = Phrase("{folder} is not a git repository, or may not be read", "{folder} 不是 git 仓库，或无权读取")
SHALLOW = Phrase(
    "the clone is shallow: run git fetch --unshallow --tags in it",
    "这是浅克隆：请在其中运行 git fetch --unshallow --tags",
)
NOT_FETCHED = Phrase(
    "the clone may be behind: run git fetch --tags in it", "克隆可能已过期：请在其中运行 git fetch --tags"
)
PARTIAL = Phrase(
    "the clone is partial, and lacks these files: clone it without --filter",
    "这是部分克隆，缺少这些文件：请去掉 --filter 重新克隆",
)

# No secret of ours, no config but the clone's, and no way to reach a remote for a missing object.
_ENVIRONMENT = {
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_LITERAL_PATHSPECS": "1",
    "LC_ALL": "C",
}
_OPTIONS = ("--no-pager", "-c", "core.fsmonitor=false", "-c", f"core.hooksPath={os.devnull}")
_LOG = ("rev-list", "--encoding=UTF-8", "--format=%x00%H%x00%P%x00%an%x00%aI%x00%B%x00")
_DIFF = ("diff-tree", "-r", "-z", "--no-commit-id", "--no-ext-diff", "--no-textconv", "--no-color")


@dataclass(frozen=True)
class Clone:
    source: str
    folder: Path
    link_url: str | None
    turns: asyncio.Semaphore  # shared by a source's clones

    async def find(self, ref: str) -> Entry | None:
        found = await self._git("rev-parse", "--verify", "--quiet", f"{ref}^{{commit}}", may_fail=True)
        return (await self._log("--max-count=1", found.decode().strip()))[0] if found else None

    async def find_tag(self, name: str) -> Entry | None:
        return await self.find(f"refs/tags/{name}")

    async def compare(self, base: str, head: str) -> Comparison:
        span = f"{base}..{head}"
        entries, count, names, page = await asyncio.gather(
            self._log(f"--max-count={MAX_COMMITS}", "--date-order", span),
            self._git("rev-list", "--count", span, "--"),
            self._git(*_DIFF, "--name-only", base, head, "--"),
            self._page(),
        )
        await self._require_parents(entries)
        link = f"{page}/compare/{base}...{head}" if page and "bitbucket" not in page else None
        return Comparison(entries, int(count) - len(entries), _fields(names)[:-1], link)

    async def touching(self, base: str, head: str, path: str) -> list[str]:
        options = ("--full-history", "--no-merges", f"--max-count={MAX_COMMITS}")
        return (await self._git("rev-list", *options, f"{base}..{head}", "--", path)).decode().split()

    async def diff(self, commit: Entry) -> list[FileDiff]:
        await self._require_parents([commit])
        output = await self._git(*_DIFF, "--root", "-M", "--raw", "--patch", *commit.parents[:1], commit.id, "--")
        return await asyncio.to_thread(_file_diffs, output)

    async def file(self, commit: str, path: str) -> bytes | None:
        listed = (await self._git("ls-tree", "--long", "--full-tree", "-z", commit, "--", path)).split(maxsplit=4)
        if not listed or not listed[0].startswith(b"100") or (listed[3].isdigit() and int(listed[3]) > MAX_FILE_BYTES):
            return None  # a folder, a link and a submodule have other modes
        return await self._git("cat-file", "blob", listed[2].decode())

    async def paths(self, commit: str) -> list[str]:
        return _fields(await self._git("ls-tree", "-r", "-z", "--name-only", "--full-tree", commit))[:-1]

    async def caveat(self) -> str:
        return (SHALLOW if await self.is_shallow() else NOT_FETCHED).both()

    async def is_shallow(self) -> bool:
        return await self._git("rev-parse", "--is-shallow-repository") == b"true\n"

    async def _require_parents(self, entries: list[Entry]) -> None:
        """Where a shallow clone ends, a commit seems to add every file."""
        if not all(each.parents for each in entries) and await self.is_shallow():
            raise Lacking(SHALLOW.both())

    async def _log(self, *options: str) -> list[Entry]:
        output, page = await asyncio.gather(self._git(*_LOG, *options, "--"), self._page())
        route = page and f"{page}/{'commits' if 'bitbucket' in page else 'commit'}"
        fields = _fields(output)
        rows = (fields[start : start + 5] for start in range(1, len(fields) - 5, 6))
        return [
            Entry(commit, tuple(parents.split()), author, date, message, route and f"{route}/{commit}")
            for commit, parents, author, date, message in rows
        ]

    async def _page(self) -> str | None:
        """What the routes to its commits begin with, and never a password of its origin's."""
        origin = self.link_url or (await self._git("config", "--get", "remote.origin.url", may_fail=True)).decode()
        web = re.fullmatch(r"(https?://)(?:[^/]*@)?(.+?)(?:\.git)?/?", origin.strip())
        ssh = re.fullmatch(r"(?:ssh://)?[\w.-]+@([\w.-]+)(?::\d+/|[:/])(.+?)(?:\.git)?/?", origin.strip())
        page = f"{web[1]}{web[2]}" if web else ssh and f"https://{ssh[1]}/{ssh[2]}"
        return f"{page}/-" if page and "gitlab" in page.split("/")[2] else page

    async def _git(self, *arguments: str, may_fail: bool = False) -> bytes:
        """Its output, up to a bound. With `may_fail`, a quiet "no" is empty output."""
        try:
            async with asyncio.timeout(SECONDS), self.turns:
                status, output, said = await _run(self.folder, arguments)
        except TimeoutError:
            raise source_error(self.source, NO_ANSWER.both(seconds=SECONDS), "ERR_TIMEOUT") from None
        except OSError as error:
            raise source_error(self.source, NO_GIT.both(why=error.strerror), "ERR_UNAVAILABLE") from None
        if not status or (may_fail and status == 1):
            return output
        if "not a git repository" in said:
            raise Lacking(NO_CLONE.both(folder=self.folder))
        if "promisor" in said or "lazy fetching" in said:
            raise Lacking(PARTIAL.both())
        raise source_error(self.source, clip(one_line(said), 250), "ERR_UNAVAILABLE")


async def _run(folder: Path, arguments: tuple[str, ...]) -> tuple[int, bytes, str]:
    # Naming the folder keeps git from looking above it, and lets it read a clone that another user owns.
    inner = folder / ".git"
    git_dir = inner if await asyncio.to_thread(os.path.exists, inner) else folder
    process = await asyncio.create_subprocess_exec(
        *("git", f"--git-dir={git_dir}", *_OPTIONS, *arguments),
        stdin=DEVNULL,
        stdout=PIPE,
        stderr=PIPE,
        cwd="/",
        env=_ENVIRONMENT | {"PATH": os.environ.get("PATH", os.defpath)},
    )
    assert process.stdout
    assert process.stderr
    try:
        return 0, await process.stdout.readexactly(MAX_OUTPUT_BYTES), ""
    except asyncio.IncompleteReadError as whole:
        said = (await process.stderr.read(10_000)).decode(errors="replace")
        return await process.wait(), whole.partial, said
    finally:
        if process.returncode is None:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()


def _fields(output: bytes) -> list[str]:
    return output.decode(errors="replace").split("\0")


def _file_diffs(output: bytes) -> list[FileDiff]:
    """The list of files comes first, and then their patches in the same order."""
    listing, _, patches = output.decode(errors="replace").partition("\0\0")
    names = re.findall(r":[\d a-f]+ (?:[RC]\d*\0([^\0]+)|[A-Z]\d*)\0([^\0]+)", listing)
    sections = re.split(r"^diff --git ", patches, flags=re.MULTILINE)[1:]
    # A file that became a link has two.
    texts = [list(alike)[-1] for _, alike in groupby(sections, key=lambda section: section.partition("\n")[0])]
    whole = texts[:-1] if len(output) == MAX_OUTPUT_BYTES else texts
    return bounded(
        FileDiff(path, old or path, _hunks(text)) for (old, path), text in zip_longest(names, whole[: len(names)])
    )


def _hunks(section: str | None) -> str | None:
    if section is None or re.search(r"^Binary files ", section, re.MULTILINE):
        return None
    return "".join(section.partition("\n@@ ")[1:]).removeprefix("\n")
