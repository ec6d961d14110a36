"""Puts other people's text into Markdown so that it stays text."""

import re
from urllib.parse import quote

from engine.text import one_line

# An underscore inside a word means nothing to Markdown, and names such as http_requests_total are full of them.
_MARKUP = re.compile(r"[\\`*\[\]<~|]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|^[#>+=-]")
_NUMBERED = re.compile(r"^(\d+)([.)] )")
_CODE_SPAN = re.compile(r"(?<!`)`([^`]+)`(?!`)")
_BACKTICKS = re.compile("`+")


def literal(text: str) -> str:
    """One line that shows exactly these characters."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", one_line(text)))


def prose(text: str) -> str:
    """As `literal`, but what is `in backticks` stays code."""
    pieces = _CODE_SPAN.split(one_line(text))
    escaped = (f"`{piece}`" if odd % 2 else _MARKUP.sub(r"\\\g<0>", piece) for odd, piece in enumerate(pieces))
    return _NUMBERED.sub(r"\1\\\2", "".join(escaped))


def code(text: str) -> str:
    line = one_line(text)
    fence = _fence(line, 1)
    return f"{fence} {line} {fence}" if "`" in line or not line else f"{fence}{line}{fence}"


def code_block(text: str) -> str:
    fence = _fence(text, 3)
    return f"{fence}\n{text.rstrip()}\n{fence}"


def link(label: str, url: str | None) -> str:
    """The label alone, unless the address is one that a browser would simply open."""
    if not url or not url.lower().startswith(("http://", "https://")):
        return literal(label)
    return f"[{literal(label)}]({quote(url, safe='%/:?#@!$&+,;=')})"


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in _BACKTICKS.findall(text))])
