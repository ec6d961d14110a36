"""Turns lines into records. The format is told line by line, since one file often holds several."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import tzinfo
from itertools import chain

from tools.logs import slow_queries
from tools.logs.headers import guess_level, read_access, read_header, read_klog, read_redis
from tools.logs.levels import speaks_of_failure
from tools.logs.record import Level, Record
from tools.logs.structured import read_json, read_logfmt
from tools.logs.times import Clock
from tools.logs.wrappers import Entry, unwrap

MAX_RECORD_LENGTH = 64_000
MAX_OPEN_STREAMS = 200
MAX_PAUSE_IN_RECORD = 2  # seconds
MAX_TITLE_LINES = 5
MAX_UNDATED_AT_START = 200

_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_CRASH = re.compile(r"panic: |fatal error: |Exception in thread |thread '.*' panicked at |Unhandled exception")
_TRACEBACK = "Traceback (most recent call last)"
_TRACE_LINE = re.compile(
    r"""\s|Traceback\ \(|Caused\ by|During\ handling\ of|The\ above\ exception|goroutine\ \d|created\ by\ |\[signal\ |at\ \S
      | [\w.$]*(?:Error|Exception|Throwable)\b(?::|$)|\w+\.[\w.$]*[A-Z]\w*(?::\ |$)|[\w./*()-]+\(.*\)$|[}\]],?$""",
    re.VERBOSE,
)


@dataclass(slots=True)
class _Open:
    """A record that more lines may join."""

    record: Record
    takes_any_line: bool  # where records begin with a time, a line with none belongs to the one above


def parse_lines(
    lines: Iterable[str], service: str, zone: tzinfo | None = None, *, written: float | None = None
) -> Iterator[Record]:
    """`service` serves where a line names none, and `zone` (by default this machine's) where a time names none.

    `written` is when the last line was, if not just now: it gives the year to times that have none.
    """
    clock = Clock(zone, written)
    return _date_the_start(parse_entries(unwrap(lines, clock), service, clock))


def parse_entries(entries: Iterable[Entry], service: str, clock: Clock) -> Iterator[Record]:
    """For lines whose carrier has already given their time, which is trusted over the line's own."""
    streams: dict[str, _Open] = {}
    last_time = None
    for entry in entries:
        text = _COLOUR.sub("", entry.text) if "\x1b" in entry.text else entry.text
        if not text or text.isspace():
            continue
        above = streams.get(entry.stream)
        begun = _begin(text, entry.service or service, entry.level, clock)
        if begun is None:
            if slow_queries.is_filler(text):
                continue
            if above and _continues(above, text, entry):
                # Of a very long trace the causes are kept, and the frames let go.
                if len(above.record.message) < MAX_RECORD_LENGTH // 2 or not text.lstrip().startswith("at "):
                    above.record.message += "\n" + text
                continue
            begun = _begin_bare(text, entry.service or service, entry.level)
        record = begun.record
        record.time = last_time = entry.time or record.time or last_time
        if above:
            yield _finish(above)
        elif len(streams) >= MAX_OPEN_STREAMS:
            yield _finish(streams.pop(next(iter(streams))))
        streams[entry.stream] = begun
    yield from map(_finish, streams.values())


def _begin(text: str, service: str, level: Level | None, clock: Clock) -> _Open | None:
    if text[0] == "{":
        record = read_json(text, service, clock)
        return record and _Open(record, False)
    if record := read_header(text, service, clock, level):
        return _Open(record, record.time is not None or text[0].isdigit())
    if record := read_logfmt(text, service, clock) or read_access(text, service, clock):
        return _Open(record, False)
    record = read_klog(text, service, clock) or read_redis(text, service, clock)
    return record and _Open(record, True)


def _begin_bare(text: str, service: str, level: Level | None) -> _Open:
    if text.startswith(slow_queries.OPENING):
        return _Open(Record(None, service, Level.WARNING, text), True)
    level = Level.CRITICAL if _CRASH.match(text) else level or guess_level(text)
    return _Open(Record(None, service, level, text), False)


def _continues(above: _Open, text: str, entry: Entry) -> bool:
    record = above.record
    if len(record.message) > MAX_RECORD_LENGTH or text.startswith(slow_queries.OPENING) or _CRASH.match(text):
        return False
    if entry.time and record.time and entry.time - record.time > MAX_PAUSE_IN_RECORD:
        return False
    if text[0].isspace():
        return True
    if record.level < Level.WARNING and speaks_of_failure(text):
        return False  # a program's dying words must not hide under its last INFO line
    if above.takes_any_line or _TRACE_LINE.match(text):
        return record.level >= Level.WARNING or (above.takes_any_line and text[0] != "{") or text[0] in "}]"
    # A Python traceback ends with the exception, whatever that is called.
    return _TRACEBACK in record.message and record.message.rpartition("\n")[2].startswith(" ")


def _finish(ended: _Open) -> Record:
    if ended.record.message.startswith(slow_queries.OPENING):
        slow_queries.finish(ended.record)
    return ended.record


def _date_the_start(records: Iterator[Record]) -> Iterator[Record]:
    """What comes before a log's first time is given that time, unless it is only a title."""
    undated: list[Record] = []
    for record in records:
        if record.time is not None:
            is_title = sum(early.message.count("\n") + 1 for early in undated) <= MAX_TITLE_LINES
            undated = [early for early in undated if not is_title or early.level > Level.INFO]
            for early in undated:
                early.time = record.time
        undated.append(record)
        if record.time is not None or len(undated) > MAX_UNDATED_AT_START:
            break
    yield from chain(undated, records)
