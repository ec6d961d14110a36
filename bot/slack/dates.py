"""Finds our own UTC times in a paragraph, so that Slack can show each in its reader's zone."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.slack.paragraphs import Paragraph, Span, joined
from bot.text.times import moment

DAY = 86_400

_CLOCK = r"\d\d:\d\d:\d\d"
_UTC = r" UTC(?![\w+]|-\d)"
_UNTIL_UTC = rf"(?= ?(?:[-–—~→至到]|to|and) ?{_CLOCK}{_UTC})"  # both ends of a range, or they would be in two zones
_DAY = rf"(?P<day>\d{{4}}-\d\d-\d\d)(?: (?=\d\d:\d\d(?::\d\d)?{_UTC})|(?P<is_stamp>T)(?={_CLOCK}Z\b))"
_NO_DAY = rf"(?<![\d日] )(?={_CLOCK})"  # after "March 4", the day would stay in one zone and the time move to another
_TIME = re.compile(
    rf"(?<![\w:./=])(?:{_DAY}|{_NO_DAY})(?P<clock>\d\d:\d\d(?P<seconds>:\d\d)?)(?(is_stamp)Z|(?:{_UTC}|{_UNTIL_UTC}))",
    re.ASCII,
)
_QUOTE_MARK = re.compile(r'(?P<opens>[“「]|(?<![^\s=(\[{])"(?=\S))|(?P<either>")|[”」]')


@dataclass(frozen=True)
class Date:
    span: Span  # as it was written
    timestamp: int
    format: str


def with_dates(paragraph: Paragraph, near: float) -> Iterator[Span | Date]:
    """A time with no date is the one closest to `near`. Code and quotations are someone's exact words, and stay."""
    spans = joined(paragraph.spans)
    if paragraph.kind in ("code", "quote"):
        yield from spans
        return
    depth = 0
    for span in spans:
        if span.url or "code" in span.styles:
            yield span
            continue
        done = seen = 0
        for found in _TIME.finditer(span.text):
            depth, seen = _depth_after(span.text, seen, found.start(), depth), found.start()
            if not depth and (date := _date(found, span, near)):
                yield from joined([Span(span.text[done : found.start()], span.styles)])
                yield date
                done = found.end()
        depth = _depth_after(span.text, seen, len(span.text), depth)
        yield from joined([Span(span.text[done:], span.styles)])


def _depth_after(text: str, start: int, end: int, depth: int) -> int:
    """How many quotations are open. A quoted log line often has quotes of its own."""
    for mark in _QUOTE_MARK.finditer(text, start):
        if mark.start() >= end:
            break
        opens = (mark["opens"] and (mark[0] != '"' or mark.start() or not depth)) or (mark["either"] and not depth)
        depth = depth + 1 if opens else max(0, depth - 1)
    return depth


def _date(found: re.Match[str], span: Span, near: float) -> Date | None:
    with suppress(ValueError):  # it only looks like a time
        day, clock = found["day"] or moment(near).date(), "{time_secs}" if found["seconds"] else "{time}"
        at = int(datetime.fromisoformat(f"{day} {found['clock']}").replace(tzinfo=UTC).timestamp())
        written = Span(found[0], span.styles)
        if not found["day"]:
            return Date(written, at + round((near - at) / DAY) * DAY, clock)
        if 0 < at < 2**31:
            return Date(written, at, f"{{date_short_pretty}} {clock}")
    return None
