"""A unified diff of one file, as hunks."""

import re
from dataclasses import dataclass

_HEADER = re.compile(r"@@ -\d+(?:,\d+)? \+(\d+)(?:,\d+)? @@")


@dataclass(frozen=True)
class Hunk:
    header: str
    heading: str  # a line from further up. Out of its place it cannot be redacted, so it is never shown
    start: int  # its first line's number in the new file
    lines: list[tuple[str, str]]  # each with its mark: a space, + or -

    def side(self, mark: str) -> list[str]:
        """As the file read before (-) or after (+)."""
        return [text for each, text in self.lines if each in (" ", mark)]


def hunks_in(patch: str) -> list[Hunk]:
    hunks: list[Hunk] = []
    for line in lines_of(patch):
        if header := _HEADER.match(line):
            hunks.append(Hunk(header[0], line[header.end() + 1 :], int(header[1]), []))
        elif hunks and line[:1] in " +-":
            hunks[-1].lines.append((line[:1] or " ", line[1:]))
    return hunks


def lines_of(text: str) -> list[str]:
    """As git and stack traces count them: `splitlines` also breaks at a form feed."""
    return [line.removesuffix("\r") for line in text.removesuffix("\n").split("\n")] if text else []
