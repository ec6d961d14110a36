"""Turns lines into records. The format is told line by line, since one file often holds several."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import tzinfo
from itertools import chain

from tools.logs import slow_queries
from tools.logs.entry import Details, Entry
from tools.logs.formats import AFTER_A_TIME, FORMATS, Format, read_format
from tools.logs.headers import read_access, read_header, read_later_time
from tools.logs.levels import speaks_of_failure
from tools.logs.record import Level, Record
from tools.logs.structured import read_json, read_logfmt
from tools.logs.tables import with_rows_as_json
from tools.logs.times import Clock
from tools.logs.wrappers import unwrap, without_colours

MAX_RECORD_LENGTH = 64_000
MAX_OPEN_STREAMS = 200
MAX_PAUSE_IN_RECORD = 2  # seconds
MAX_TITLE_LINES = 5
MAX_UNDATED_AT_START = 200

_CRASH = re.compile(
    r"panic: |fatal error: |Exception in thread |thread '.*' panicked at |Unhandled exception|PHP Fatal error"
    r"|\S{1,300}:\d+:in [`'][^']{1,200}': .{1,2000}\([A-Z][\w:]*\)$"  # Ruby's, for what nothing rescued
)
_TRACEBACK = "Traceback (most recent call last)"
_FRAME = '  File "'
_TRACE_LINE = re.compile(
    r"""Traceback\ \(|Caused\ by|During\ handling\ of|The\ above\ exception|created\ by\ |goroutine\ \d
      | \[signal\ |at\ \S | [\w.$]*(?:Error|Exception|Throwable)\b(?::|$) | \w+\.[\w.$]*[A-Z]\w*(?::\ |$)
      | [\w./*()-]+\([^(]*\)$  # a Go frame""",
    re.VERBOSE,
)
_HANDLED_EXCEPTION = re.compile(r"Caused by|[a-z]+\.[\w.$]*Exception\b")

# A record that more lines may join, and whether any line may: where records begin with a time, one with none
# belongs to the record above.
_Open = tuple[Record, bool]


def parse_lines(
    lines: Iterable[str], service: str, zone: tzinfo | None = None, *, written: float | None = None
) -> Iterator[Record]:
    """`service` serves where a line names none, and `zone` (by default this machine's) where a time names none.

    `written` is when the last line was, if not just now: it gives the year to times that have none.
    """
    return parse_file(lines, service, Clock(zone, written))


def parse_file(lines: Iterable[str], service: str, clock: Clock, formats: Sequence[Format] = ()) -> Iterator[Record]:
    """As `parse_lines`, with a source's own formats, and a clock that can be asked afterwards what was unclear."""
    records = parse_entries(unwrap(with_rows_as_json(lines), clock), service, clock, formats)
    return chain(_dated_start(records, clock), records)


def parse_entries(
    entries: Iterable[Entry], service: str, clock: Clock, formats: Sequence[Format] = ()
) -> Iterator[Record]:
    """For lines whose carrier has already given their time, which is trusted over the line's own."""
    streams: dict[str, _Open] = {}
    last_time = None
    for entry in entries:
        text = entry.text = (without_colours(entry.text) if "\x1b" in entry.text else entry.text).rstrip()
        if entry.details:
            yield _whole(entry, entry.details, entry.service or service, clock, formats)
            continue
        if not text:
            continue
        above = streams.get(entry.stream)
        is_frame = above and text[0] == " " and _is_frame(text, above[0])
        begun = None if is_frame else _begin(entry, entry.service or service, clock, formats)
        if begun is None:
            if slow_queries.is_filler(text) or text.startswith("```"):  # a pasted log keeps its fence
                continue
            if above and _continues(*above, text, entry.time or last_time):
                _append(above[0], text)
                continue
            begun = _begin_bare(entry, entry.service or service)
        begun[0].place = entry.place
        if time := entry.time or begun[0].time:
            begun[0].time = last_time = time
        else:
            begun[0].time, begun[0].has_own_time = last_time, False
        if above is None and len(streams) >= MAX_OPEN_STREAMS:
            above = streams.pop(next(iter(streams)))
        if above:
            yield slow_queries.finished(above[0]) if above[0].message[:1] == "#" else above[0]
        streams[entry.stream] = begun
    yield from (slow_queries.finished(record) for record, _ in streams.values())


def record_begun_by(line: str, service: str, clock: Clock, formats: Sequence[Format] = ()) -> tuple[Record, str] | None:
    """The record and its stream, if the line has a time and begins a record whatever stands above it."""
    lines = iter((line, ""))
    entry = next(unwrap(lines, clock), None)
    if entry is None or entry.details or next(lines, None) is None:  # a part of a line waits for the next
        return None
    entry.text = without_colours(entry.text).rstrip()
    if not entry.text or entry.text.startswith("  "):
        return None
    if not (begun := _begin(entry, entry.service or service, clock, formats)):
        return None
    record = begun[0]
    record.time = entry.time or record.time
    return (record, entry.stream) if record.time else None


def _is_frame(text: str, above: Record) -> bool:
    """In an outage most lines are a traceback's, which need not be tried against every format."""
    if not text.startswith("  "):
        return False
    return text.startswith(_FRAME) or text[-1] == "^" or above.message.rpartition("\n")[2].startswith(_FRAME)


def _begin(entry: Entry, service: str, clock: Clock, formats: Sequence[Format]) -> _Open | None:
    if formats and (begun := read_format(formats, entry, service, clock)):
        return begun
    text = entry.text
    if text[0] == "{":
        record = read_json(entry, service, clock)
    elif not (record := read_logfmt(entry, service, clock) if "=" in text and not text[0].isdigit() else None):
        record = read_access(text, service, clock) if '] "' in text else None
    if record:
        return record, False
    record, has_level = read_header(entry, service, clock)
    if record and record.time and has_level:
        return record, True
    if not (record or text[0].strip()):
        return None
    if begun := read_format(AFTER_A_TIME if record and record.time else FORMATS, entry, service, clock):
        return begun
    if not (entry.time or (record and record.time)):
        record = read_later_time(entry, service, clock) or record
    return (record, record.time is not None) if record else None


def _begin_bare(entry: Entry, service: str) -> _Open:
    if entry.text.startswith(slow_queries.OPENING):
        return Record(None, service, Level.WARNING, entry.text), True
    return entry.record(None, service, Level.CRITICAL if _CRASH.match(entry.text) else None, entry.text), False


def _whole(entry: Entry, details: Details, service: str, clock: Clock, formats: Sequence[Format]) -> Record:
    record, _ = (entry.text and _begin(entry, service, clock, formats)) or _begin_bare(entry, service)
    record.time = entry.time or record.time
    record.level = entry.level or (Level.ERROR if details.trace and not record.has_stated_level else record.level)
    record.message = whole = "\n".join(filter(None, (record.message, details.trace)))
    if len(whole) > MAX_RECORD_LENGTH:  # a trace's causes come last
        record.message = f"{whole[: MAX_RECORD_LENGTH // 2]}\n…\n{whole[-MAX_RECORD_LENGTH // 2 :]}"
    record.extra = f"{record.extra} {details.attributes}".strip()[:MAX_RECORD_LENGTH]
    return record


def _continues(record: Record, takes_any_line: bool, text: str, time: float | None) -> bool:
    if len(record.message) > MAX_RECORD_LENGTH or text.startswith(slow_queries.OPENING) or _CRASH.match(text):
        return False
    if time and record.time and time - record.time > MAX_PAUSE_IN_RECORD:
        return False
    if text[0].isspace() or text.rstrip(", ") in ("}", "]"):
        return True
    if record.level < Level.WARNING:
        # A program's dying words must not hide under its last INFO line.
        return takes_any_line and bool(_HANDLED_EXCEPTION.match(text) or not speaks_of_failure(text))
    if takes_any_line or _TRACE_LINE.match(text[:500]):
        return True
    # A Python traceback ends with the exception, whatever that is called.
    return _TRACEBACK in record.message and record.message.rpartition("\n")[2].startswith(" ")


def _append(record: Record, line: str) -> None:
    """Of a very long trace the frames are let go, so that its causes still fit."""
    if len(record.message) < MAX_RECORD_LENGTH // 2 or not line.lstrip().startswith("at "):
        record.message += "\n" + line


def _dated_start(records: Iterator[Record], clock: Clock) -> Iterator[Record]:
    """What comes before a log's first time is given that time, unless it is only a title."""
    undated: list[Record] = []
    for record in records:
        if record.time is not None and not clock.met_unclear_date:
            is_title = sum(early.message.count("\n") + 1 for early in undated) <= MAX_TITLE_LINES
            undated = [early for early in undated if not is_title or early.level > Level.INFO]
            for early in undated:
                early.time = record.time
        undated.append(record)
        if record.time is not None or len(undated) > MAX_UNDATED_AT_START:
            break
    yield from undated
