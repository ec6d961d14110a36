"""Layouts that the general reading of a header does not cover, as a table. A source's `formats` go before them."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from engine.text import one_line
from tools.logs.entry import Entry
from tools.logs.levels import BY_LETTER, level_named, level_of_status
from tools.logs.record import Level, Record
from tools.logs.times import Clock

if TYPE_CHECKING:
    from tools.logs.config import FormatConfig


@dataclass(frozen=True, slots=True)
class Format:
    """The pattern's named groups give a record's parts. A group of any other name is only searched."""

    match: Callable[[str], Any]
    time_format: str | None = None
    levels: Mapping[str, Level] = field(default_factory=dict)
    clue: str = ""  # a line without it is not tried

    def read(self, found: re.Match[str], entry: Entry, service: str, clock: Clock) -> Record:
        parts = found.groupdict("")
        stamp, named, status = parts.pop("time", ""), parts.pop("service", ""), parts.pop("status", "")[:3]
        word, request, said = parts.pop("level", ""), parts.pop("request", ""), parts.pop("message", "")
        rest, extra = entry.text[found.end() :], " ".join(parts.values())
        level = self.levels.get(word) or level_named(word)
        if request:
            path, mark, query = request.partition("?")
            message, extra = one_line(path.replace('"', "")), one_line(f"{mark}{query} {extra} {rest}")
        else:
            message = said + rest
        if status.isdecimal():
            message, level = f"{message} status={status}", level or level_of_status(int(status))
        time = entry.time or self._time(stamp, clock) if stamp else None
        return entry.record(time, named[:100].strip() or service, level, message, extra)

    def _time(self, stamp: str, clock: Clock) -> float | None:
        return clock.read_as(stamp, self.time_format) if self.time_format else clock.read(stamp)


def formats_of(configured: Iterable["FormatConfig"]) -> list[Format]:
    return [
        Format(
            each.compiled().match,
            each.time_format,
            {word: Level[name.upper()] for word, name in each.levels.items()},
        )
        for each in configured
    ]


def read_format(formats: Iterable[Format], entry: Entry, service: str, clock: Clock) -> tuple[Record, bool] | None:
    """The record by the first format that fits, and whether it may go on over further lines, as no request does."""
    text = entry.text
    for layout in formats:
        if layout.clue in text and (found := layout.match(text)):
            record = layout.read(found, entry, service, clock)
            return record, record.time is not None and " status=" not in record.message[-11:]
    return None


def _row(clue: str, pattern: str, **settings: Any) -> Format:
    return Format(re.compile(pattern, re.DOTALL).match, clue=clue, **settings)


_STATUS = r"(?P<status>[1-5]\d\d)"
_REQUEST = r'"(?P<request>[A-Z]++ [^"]*?)(?: HTTP/[\d.]+)?"'
_CELL = r'(?:"(?:[^"]|"")*+"|[^",]*+),'
_NAMED = r"(?P<level>TRACE|DEBUG|INFO|WARN|ERROR|FATAL)"
_REDIS_MARKS = {"#": Level.WARNING, ".": Level.DEBUG, "*": Level.INFO, "-": Level.INFO}

# These begin with a time that the general reading knows, and have their level or status far behind it.
_AFTER_A_TIME = {
    "IIS, without its header": _row(
        " /",
        r"(?P<time>\d{4}-\d\d-\d\d [\d:]{8}) (?P<server>\S++) (?P<request>[A-Z]++ /\S*+) (?P<client>(?:\S++ ){5,6})"
        rf"{_STATUS}(?= \d++ \d++ \d++$)",
    ),
    "PostgreSQL's csvlog": _row(
        ',"',
        rf"(?P<time>\d{{4}}-[^,]{{15,40}}),(?P<session>(?:{_CELL}){{10}})(?P<level>[A-Z]{{3,7}})\d?,(?P<code>\w{{5}}),"
        r'"(?P<message>(?:[^"]|"")*+)(?:"(?P<details>.*))?',
    ),
}
_OTHERS = {
    "klog, glog": _row(
        "]",
        r"(?P<level>[IWEF])(?P<time>\d{4}(?:\d{4})? \d\d:\d\d:\d\d\.\d+) +(?P<origin>\d+ \S+)\] ?",
        levels=BY_LETTER,
    ),
    "Redis": _row(":", r"\d+:[CMSX] (?P<time>\d\d? \w{3} \d{4} [\d:.]+) (?P<level>[.*#-]) ", levels=_REDIS_MARKS),
    "Redis, at a signal": _row(":signal", r"\d+:signal-handler \((?P<time>\d+)\) "),
    "HAProxy": _row(
        '"',
        rf'(?P<client>\S++) \[(?P<time>[^\]]{{20,24}})\] (?P<route>\S++ \S++ [-+\d/]++) {_STATUS}(?P<sizes> [^"]*+)'
        + _REQUEST,
    ),
    "AWS's load balancer": _row(
        '"',
        rf'(?:https?|h2|grpcs|wss?) (?P<time>\d{{4}}-\S++) (?P<client>(?:\S++ ){{6}}){_STATUS}(?P<sizes> [^"]*+)'
        + _REQUEST,
    ),
    "Gin": _row(
        "[GIN]",
        rf"\[GIN\] (?P<time>[\d/]{{10}} - [\d:]{{8}}) \| {_STATUS} \|(?P<took>[^|]*+)\| *+(?P<client>\S++) \| ++"
        r'(?P<request>[A-Z]++ ++"[^"]*+)"',
    ),
    "Hadoop, HDFS": _row(" ", rf"(?P<time>\d{{6}} \d{{6}}) (?P<thread>\d++) {_NAMED} ", time_format="%y%m%d %H%M%S"),
    "Tornado, Jupyter": _row("[", r"\[(?P<level>[DIWE]) (?P<time>[\d-]{6,10} [\d:.]{8,15}) (?P<origin>[^\]]*+)\] "),
    "A letter for the level": _row(" ", r"(?P<level>[DIWEF]) \[?(?P<time>\d{4}-\d\d-\d\d[T ][\d:.,]{8,18}Z?)\]? "),
    "Go Ethereum": _row("|", rf"{_NAMED} ?\[(?P<time>\d\d-\d\d\|[\d:.]{{12}})\] ", time_format="%m-%d|%H:%M:%S.%f"),
    "Android": _row(
        "-",
        r"(?P<time>\d\d-\d\d [\d:.]{12}) ++(?P<thread>\d++ ++\d++) (?P<level>[VDIWEF]) ",
        levels={"V": Level.DEBUG},
    ),
}
AFTER_A_TIME = tuple(_AFTER_A_TIME.values())
FORMATS = tuple(_OTHERS.values())
