"""Pages, and the ranges by which people name them."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from engine.language import Language, Phrase
from engine.result import ToolError
from engine.text import clip

SUBSTANTIAL_LENGTH = 40  # less than this on a page that was not read is a page number or a stamp

BAD_RANGE = Phrase(
    "{text!r} is not a page range. Write it like 3, 2-5 or 1,4,7-9.",
    "{text!r} 不是有效的页码范围。请写成 3、2-5 或 1,4,7-9。",
)
NO_SUCH_PAGE = Phrase(
    "There is no page {page}: the pages are 1 to {count}.", "没有第 {page} 页：页码范围是 1 到 {count}。"
)

_RANGE = re.compile(r"(\d{1,9})(?:(-)(\d{0,9}))?")


@dataclass(frozen=True)
class Gap:
    """Why a page, or part of it, was not read."""

    reason: Phrase
    code: str


@dataclass(frozen=True)
class Page:
    number: int
    text: str = ""
    by_ocr: bool = False
    gap: Gap | None = None


@dataclass(frozen=True)
class Heading:
    depth: int
    title: str
    page: int


def parse_ranges(text: str | None, count: int, language: Language) -> list[int]:
    """`1,4-6` or `7-`. With no text, every page. A range may run past the end, but not begin there."""
    spelt = re.sub(r"\s*[-–—~至到]\s*", "-", unicodedata.normalize("NFKC", text or "").strip().lower())
    if spelt in ("", "all"):
        return list(range(1, count + 1))
    numbers: set[int] = set()
    for part in re.split(r"[\s,;、]+", spelt.strip(",")):
        match = _RANGE.fullmatch(part)
        if not match or (match[3] and int(match[3]) < int(match[1])):
            raise ToolError(BAD_RANGE(language, text=clip(text or "", 60)), "ERR_BAD_ARGUMENTS")
        first = int(match[1])
        if not 1 <= first <= count:
            raise ToolError(NO_SUCH_PAGE(language, page=first, count=count), "ERR_BAD_ARGUMENTS")
        last = int(match[3] or count) if match[2] else first
        numbers.update(range(first, min(last, count) + 1))
    return sorted(numbers)


def as_ranges(numbers: Iterable[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
