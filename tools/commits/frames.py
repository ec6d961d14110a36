"""The frames of a stack trace, and which file of a repository each one means."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from posixpath import splitext

MAX_FRAMES = 40
MAX_LINE_LENGTH = 400

_PYTHON = r'\s*(?:\| +)?File "(?P<path>[^"]+)", line (?P<line>\d+)(?:, in (?P<function>\S+))?'
_JVM = r"\s*at (?:\S*/)?(?P<owner>[\w$.]+)\.(?P<function>[\w$<>-]+)\((?P<path>[\w$-]+\.\w+):(?P<line>\d+)\)"
_OTHERS = (
    r"\s*at (?P<function>[^\s(]+)\(.*\) in (?P<path>.+):line (?P<line>\d+)",  # .NET
    r"\s*at (?:(?:async |new )?(?P<function>[^\s(]+)(?: \[as \S+\])? \(|async )?"
    r"(?P<path>[^\s()]+\.[a-z]+):(?P<line>\d+):\d+",  # Node
    r"(?:.*?[\s\[\"])??(?P<path>[^\s:\[\"]+\.\w+):(?P<line>\d+):in [`'](?P<function>[^']+)'",  # Ruby
    r"#\d+ (?P<path>\S+\.php)\((?P<line>\d+)\)",
    r"(?:PHP )?.* in (?P<path>/\S+\.php)(?::| on line )(?P<line>\d+)",
    r"\s+(?:at )?(?P<path>\S+\.(?:go|rs)):(?P<line>\d+)",  # its function is on the line above
)
_LIBRARY = (
    r"(?:^|/)(?:site-packages|dist-packages|node_modules|vendor|gems|pkg/mod|\.cargo|rustc|lib/ruby|lib/python[\d.]+)/"
    r"|^(?:node:|internal/.*\.js$|<|/usr/(?:local|lib)/go[^/]*/|runtime/|net/http/)|@v\d+\.\d+"
    r"|^(?:javax?|jakarta|jdk|sun|kotlinx?|scala|reactor|io/(?:netty|grpc)|org/(?:springframework|apache|hibernate))/"
)
# Folders that a build or an image adds or drops, and that so say nothing of which file is meant.
_PLAIN_FOLDERS = frozenset(
    ("", ".", "app", "src", "lib", "dist", "build", "out", "main", "java", "kotlin", "scala", "code", "srv", "opt")
) | frozenset(("server", "backend", "service", "source", "workspace", "current", "www", "html", "task"))
_BUILT_FROM = {".js": (".ts", ".tsx", ".jsx"), ".mjs": (".mts",), ".cjs": (".cts",)}


@dataclass(frozen=True)
class Frame:
    path: str
    line: int
    function: str = ""


def frames_in(trace: str) -> list[Frame]:
    """The program's own, starting from where the first of its chain of errors was raised."""
    chain: list[list[Frame]] = [[]]
    is_python = False
    for line in (each[:MAX_LINE_LENGTH] for each in trace.splitlines()):
        if line.lstrip().startswith(("Caused by", "Traceback (", "[cause]")):
            chain.append([])
        elif line.startswith("goroutine ") and chain[-1]:  # the first is the one that failed
            break
        elif found := re.match(_PYTHON, line):
            is_python = True
            chain[-1].insert(0, _frame(found, found["path"]))
        else:
            chain[-1] += _other_frame(line)
    frames = (frame for error in (chain if is_python else reversed(chain)) for frame in error)
    return [each for each in dict.fromkeys(frames) if not _is_library(each.path)][:MAX_FRAMES]


def likeness(logged: str, path: str, service: str) -> int:
    """How many parts at their ends the two paths share. 0 if they cannot be one file."""
    ours, theirs = splitext(path)[1], splitext(logged)[1]
    if stem_of(path) != stem_of(logged) or ours not in (theirs, *_BUILT_FROM.get(theirs, ())):
        return 0
    here, there = path.split("/")[:-1], logged.split("/")[:-1]
    shared = 1
    while here and there and here[-1] == there[-1]:
        here, there, shared = here[:-1], there[:-1], shared + 1
    is_top_here, is_top_there = (not each or each[-1] in {*_PLAIN_FOLDERS, service} for each in (here, there))
    is_in_a_package = there[-2:-1] == ["app"] and not is_top_there  # as `orders` is in /app/orders/views.py
    return shared if (is_top_here and not is_in_a_package) or (is_top_there and shared > 1) else 0


def stem_of(path: str) -> str:
    return splitext(path.rpartition("/")[2])[0]


def is_built(logged: str, path: str) -> bool:
    """Then the trace's line numbers are not the source's."""
    return splitext(logged)[1] != splitext(path)[1]


def _other_frame(line: str) -> Iterator[Frame]:
    if found := re.match(_JVM, line):
        yield _frame(found, "/".join([*found["owner"].split(".")[:-1], found["path"]]))
    elif found := next(filter(None, (re.match(pattern, line) for pattern in _OTHERS)), None):
        yield _frame(found, found["path"])


def _frame(found: re.Match[str], path: str) -> Frame:
    path = re.sub(r"^(?:file|webpack)://", "", path).replace("\\", "/")
    return Frame(path, int(found["line"][:9]), _own_name(found.groupdict().get("function") or ""))


def _own_name(function: str) -> str:
    """`total` for `Cart.total`, `block in Cart#total` and `lambda$total$0`. Empty for `<module>` and the like."""
    name = re.split(r"[ .#]", re.sub(r"^lambda\$|\$.*", "", function))[-1]
    return name if re.fullmatch(r"\w+[?!=]?", name) and "<" not in function else ""


def _is_library(path: str) -> bool:
    return bool(re.search(_LIBRARY, path))
