"""Where a file's functions begin and end, going by indentation, which nearly all code keeps to."""

import re
from collections.abc import Sequence

from tools.commits.frames import MAX_LINE_LENGTH
from tools.commits.release import Function

LONG = 60  # lines: a function this long mostly holds others, such as routes

_NAMED = (
    r"(?:[a-z]+(?:\(\w+\))? )*(?:def|func|function\*?|fn|fun) (?:\([^)]*\) ?|self\.)?(\w+[?!=]?)",
    r"(?:[a-z]+ )*(?:\w+\.)*(\w+)(?:: [^=]+)? ?[=:] ?(?:async )?(?:function\b|(?:\([^)]*\)[^=]*|\w+ ?)=>)",
    # A method in a language with braces, which only its shape tells from a call.
    r"(?!(?:return|new|throw|else|await|yield|go|defer|case|if|for|while|switch|match)\b)(?:[\w<>\[\],.?@]+ )*"
    r"(?!(?:if|for|foreach|while|switch|catch|try|using|lock|synchronized|function|func)\b)"
    r"(\w+)\((?:[^()]|\([^()]*\))*\)[^;=()]*\{$",
    r"(?:(?:public|private|protected|internal|static) )+(?:[\w<>\[\],.?]+ )*(\w+)\([^;]*$",
)
_NAMELESS = r".*(?:[=-]> ?\{|\bfunc(?:tion)? ?\(.*\{| do(?: \|[^|]*\|)?)$"
_GOES_ON = r"[)\]{}]|(?:rescue|ensure|else|throws)\b"  # at its own depth, these are still part of a function


def functions_in(lines: Sequence[str]) -> list[Function]:
    """Those inside another come before it."""
    found: list[Function] = []
    open_ones: list[tuple[str, int, int]] = []  # a name, a first line and a depth
    last = 0
    for number, line in enumerate([*lines, "the end"], 1):
        if not (text := line.strip()[:MAX_LINE_LENGTH]) or is_comment(text):
            continue
        while open_ones and depth_of(line) + bool(re.match(_GOES_ON, text)) <= open_ones[-1][2]:
            name, first, _ = open_ones.pop()
            found.append(Function(name, first, last))
        if named := next(filter(None, (re.match(pattern, text) for pattern in _NAMED)), None):
            open_ones.append((named[1], number, depth_of(line)))
        elif re.match(_NAMELESS, text):
            open_ones.append(("", number, depth_of(line)))
        last = number
    return found


def own_function(around: Sequence[Function]) -> Function | None:
    """Of those around a line, the one that people would say it is in: a loop's block is not."""
    named = next((each for each in around if each.name), None)
    return named if named and named.last - named.first < LONG else next(iter(around), None)


def is_comment(line: str) -> bool:
    return bool(re.match(r"\s*(?:$|#|//|/\*|\*(?: |/|$)|-- |<!--)", line))


def depth_of(line: str) -> int:
    return len(line.expandtabs()) - len(line.expandtabs().lstrip())
