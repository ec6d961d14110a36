"""What a deploy changed in the code, as far as ranking needs it. It is stored and exported, so it holds no code."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Function:
    name: str  # empty where it has none
    first: int
    last: int


@dataclass(frozen=True)
class Use:
    """A function or a setting that the code at a frame uses."""

    symbol: str
    logged_as: str
    line: int
    is_call: bool = False


@dataclass(frozen=True)
class Edit:
    """What one commit did to one file. Lines are counted as in the version that was deployed."""

    path: str
    logged_as: tuple[str, ...] = ()  # its paths in stack traces. Only such a file has `lines` and `functions`
    lines: tuple[int, ...] = ()  # those that the commit wrote, and that a trace passes through
    functions: tuple[Function, ...] = ()
    settings: tuple[str, ...] = ()  # the keys whose values it changed
    terms: tuple[str, ...] = ()  # names in its changed lines that some error has too
    uses: tuple[Use, ...] = ()  # of the functions and settings that it changed


@dataclass(frozen=True)
class Commit:
    id: str
    subject: str
    author: str
    link: str | None = None
    reverts: str = ""  # another commit's id
    edits: tuple[Edit, ...] | None = None  # None if its diff was not read


@dataclass(frozen=True)
class Release:
    service: str
    at: datetime
    repository: str = ""
    before: str = ""  # the versions, in a few characters
    after: str = ""
    commit: str = ""  # the one that `after` stands for
    commits: tuple[Commit, ...] = ()  # the newest first, and no merges
    total: int = 0  # of which those may be only some
    link: str | None = None
    problem: str = ""  # why there are none, in the asker's language
