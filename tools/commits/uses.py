"""What the code in a stack trace reads and calls. A bad value is often made in one place, and fails in another."""

import re
from collections.abc import Iterator, Sequence

from tools.commits.frames import MAX_LINE_LENGTH, Frame
from tools.commits.functions import functions_in, own_function
from tools.commits.patches import Hunk
from tools.commits.release import Function, Use

LINES_ABOVE = 15
MAX_PARTS = 4  # of a logged path, counted from its end

_QUOTED = r"""(["']).*?\1"""
_JVM_ROOTS = {".java": "src/main/java", ".kt": "src/main/kotlin", ".scala": "src/main/scala"}


def uses_at(frame: Frame, lines: Sequence[str], functions: Sequence[Function]) -> Iterator[Use]:
    """The names on its line, and the calls in its function that lead up to it."""
    own = own_function([each for each in functions if each.first <= frame.line <= each.last])
    first = max(own.first + 1, frame.line - LINES_ABOVE) if own else frame.line
    for line in lines[first - 1 : frame.line]:
        yield from (Use(name, frame.path, frame.line, True) for name in re.findall(r"(\w+)\(", line[:MAX_LINE_LENGTH]))
    code = re.sub(_QUOTED, _unless_prose, lines[frame.line - 1][:MAX_LINE_LENGTH])
    for name in re.findall(r"[A-Za-z_]\w*(?:[.-]\w+)*", code):
        yield from (Use(each, frame.path, frame.line) for each in {name, name.rpartition(".")[2]})


def _unless_prose(quoted: re.Match[str]) -> str:
    return "" if " " in quoted[0] and "{" not in quoted[0] else quoted[0]


def functions_changed(hunk: Hunk, places: Sequence[int]) -> set[str]:
    """As far as the hunk and its heading show them. `places` count from 0 in its new side."""
    functions = functions_in([hunk.heading, *hunk.side("+")])
    around = ([each for each in functions if each.first <= place + 2 <= each.last] for place in places)
    return {own.name for each in around if (own := own_function(each)) and own.name}


def likely_paths(logged: str, folders: Sequence[str]) -> list[str]:
    """Where a file may be that no commit has changed, the likeliest first."""
    parts = [part for part in logged.split("/") if part not in ("", ".", "..")]
    if root := _JVM_ROOTS.get(logged[logged.rfind(".") :]):
        ends = [f"{root}/{logged}"]
    else:
        ends = ["/".join(parts[start:]) for start in range(max(0, len(parts) - MAX_PARTS), len(parts))]
    return [f"{folder}/{end}".lstrip("/") for folder in folders[:1] or [""] for end in ends]
