"""Cuts paragraphs into pages that each fit one message."""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate, islice

from bot.slack.paragraphs import Paragraph, Span, joined

PAGE_BYTES = 3500  # an edit's text may hold 4,000 bytes once escaped, the status line included
PARAGRAPH_BYTES = 12  # for the blank line, bullet or number before it
SPAN_BYTES = 6

_ESCAPED_BYTES = {"&": len("&amp;"), "<": len("&lt;\u200b".encode()), ">": len("&gt;")}
_BREAKS = [re.compile(pattern) for pattern in (r"\n", r"[.!?] |[。！？；]", r"[ ，、]")]  # best first


def pages_of(paragraphs: Iterable[Paragraph]) -> Iterator[list[Paragraph]]:
    """A paragraph that fits a page is kept whole. So as a card grows, its earlier pages seldom change."""
    waiting, page, room = deque(paragraphs), list[Paragraph](), PAGE_BYTES
    while waiting:
        paragraph = waiting.popleft()
        sizes = _sizes(paragraph)
        if sizes[-1] <= room:
            page.append(paragraph)
            room -= sizes[-1]
            continue
        if sizes[-1] > PAGE_BYTES and room > PAGE_BYTES / 2:
            first, paragraph = _cut(paragraph, bisect_right(sizes, room))
            page.append(first)
        if paragraph.spans:
            waiting.appendleft(paragraph)
        if page := [each for each in page if each.text.strip()]:
            yield page
        page, room = [], PAGE_BYTES
    if page := [each for each in page if each.text.strip()]:
        yield page


def _sizes(paragraph: Paragraph) -> list[int]:
    """The room needed up to each character, as far as just past one page."""
    return list(islice(accumulate(_costs(paragraph)), PAGE_BYTES + 1))


def _costs(paragraph: Paragraph) -> Iterator[int]:
    overhead = PARAGRAPH_BYTES
    for span in paragraph.spans:
        # An address is not in the text, but counts toward the blocks' own limit, which is three times as large.
        overhead += SPAN_BYTES + len(span.url or "") // 3
        for letter in span.text:
            yield overhead + (_ESCAPED_BYTES.get(letter) or len(letter.encode(errors="replace")))
            overhead = 0


def _cut(paragraph: Paragraph, most: int) -> tuple[Paragraph, Paragraph]:
    text = paragraph.text
    ends = ([found.end() for found in pattern.finditer(text, most // 2, most)] for pattern in _BREAKS)
    end = next((found[-1] for found in ends if found), most)
    first = replace(paragraph, spans=_between(paragraph, 0, end - (text[end - 1] == "\n")))
    is_item = paragraph.kind in ("bullet", "ordered")  # the rest must not get a second bullet
    return first, Paragraph("text" if is_item else paragraph.kind, _between(paragraph, end, len(text)))


def _between(paragraph: Paragraph, start: int, end: int) -> tuple[Span, ...]:
    offsets = accumulate((len(span.text) for span in paragraph.spans), initial=0)
    placed = zip(paragraph.spans, offsets, strict=False)
    return joined([replace(span, text=span.text[max(0, start - at) : max(0, end - at)]) for span, at in placed])
