"""Real git repositories, which tests write commit by commit and the stand-ins for GitHub and GitLab read."""

import os
import subprocess
from pathlib import Path
from types import SimpleNamespace

from tests.support import need

FIRST_TIME = 1_780_000_000


class Repo:
    """Commits are gathered, and written in one run of git when any is first asked for."""

    def __init__(self, folder):
        need("git", install="apt-get install git")
        self.folder = Path(folder).absolute()
        self._stream, self._count, self._tips = b"", 0, {}
        self.folder.mkdir(parents=True)
        self.git("init", "--initial-branch=main")

    def commit(self, subject, files, *, by="payments team", tag=None, branch="main", merge=None):
        """A file's content is a text, bytes, None to delete it, or a `Path` to link to."""
        self._count += 1
        when = f"{FIRST_TIME + 60 * self._count} +0000"
        parent = self._tips.get(branch) or self._tips.get("main")
        out = f"commit refs/heads/{branch}\nmark :{self._count}\ncommitter {by} <team@example.com> {when}\n".encode()
        out += _data(subject) + (f"from :{parent}\n".encode() if parent else b"")
        out += f"merge :{self._tips[merge]}\n".encode() if merge else b""
        for path, content in files.items():
            if content is None:
                out += f"D {path}\n".encode()
            else:
                is_link = isinstance(content, Path)
                out += f"M {120000 if is_link else 100644} inline {path}\n".encode()
                out += _data(str(content) if is_link else content)
        if tag:
            out += f"tag {tag}\nfrom :{self._count}\ntagger {by} <team@example.com> {when}\n".encode() + _data(tag)
        self._stream += out
        self._tips[branch] = self._count
        return self

    def save(self):
        marks = self.folder / ".git" / "marks"
        stream, self._stream = self._stream, b""
        self.git("fast-import", "--force", f"--import-marks-if-exists={marks}", f"--export-marks={marks}", given=stream)
        return self

    def id_of(self, subject):
        return self.git("log", "--all", "-1", "--format=%H", "--fixed-strings", f"--grep={subject}").decode().strip()

    def git(self, *arguments, given=b"", check=True):
        own = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
        command = ["git", "-C", str(self.folder), *map(str, arguments)]
        return subprocess.run(command, input=given, env=own, capture_output=True, check=check).stdout

    def resolve(self, ref):
        found = self.git("rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}", check=False)
        return found.decode().strip() or None

    def log(self, *arguments):
        """The newest first."""
        fields = self.git("log", "-z", "--format=%H%x00%P%x00%an%x00%aI%x00%B", *arguments).decode().split("\0")
        names = ("id", "parents", "author", "date", "message")
        rows = zip(*[iter(fields)] * len(names), strict=False)
        return [SimpleNamespace(**dict(zip(names, row, strict=True))) for row in rows]

    def changes(self, *span):
        """Of a commit, or with `a...b` of a range: each file's status, old path, path and hunks."""
        command = ("diff", *span) if "..." in span[0] else ("show", "--format=", "--first-parent", *span)
        fields = iter(self.git(*command, "-M", "-z", "--name-status").decode().split("\0")[:-1])
        patches = self.git(*command, "-M").decode(errors="replace").split("\ndiff --git ")
        for status, patch in zip(fields, patches, strict=False):
            old = next(fields)
            hunks = "".join(patch.partition("\n@@ ")[1:]).strip("\n")
            yield status[0], old, next(fields) if status[0] == "R" else old, hunks

    def tree(self, ref):
        """Each path's mode and type."""
        rows = (row.split("\t", 1) for row in self.git("ls-tree", "-r", "-t", "-z", ref).decode().split("\0")[:-1])
        return {path: tuple(facts.split()[:2]) for facts, path in rows}


def _data(content):
    encoded = content if isinstance(content, bytes) else content.encode()
    return b"data %d\n%s\n" % (len(encoded), encoded)
