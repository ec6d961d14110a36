"""Takes off what Docker, Compose, a CRI runtime, `kubectl logs` or syslog put around a program's line."""

import re
from collections.abc import Iterable, Iterator

from pydantic_core import from_json

from tools.logs import otlp
from tools.logs.entry import Entry
from tools.logs.levels import BY_NAME, BY_SYSLOG_SEVERITY
from tools.logs.times import Clock
from tools.services import service_of_pod

MAX_LINE_LENGTH = 256_000

_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_RFC_3339 = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,9})?(?:Z|[+-]\d\d:?\d\d)"
_WRAPPER = re.compile(
    rf"""(?P<at>{_RFC_3339})\ (?P<stream>stdout|stderr)\ (?P<part>[PF])(?:\ |$)(?P<cri>)
      | (?:<(?P<priority>\d{{1,3}})>)?
        (?: (?P<old>[A-Z][a-z]{{2}}\ [\ \d]?\d\ \d\d:\d\d:\d\d(?:\.\d+)?)|(?P<new>{_RFC_3339}) )
        \ (?P<host>[\w.-]++)\ (?P<tag>[\w./@()-]++)(?P<pid>\[\d+\])?:(?:\ |$)(?P<rfc3164>)
      | <(?P<priority5424>\d{{1,3}})>1\ (?P<time>\S+)\ (?P<origin>\S+)\ (?P<app>\S+)\ \S+\ \S+
        \ (?:-|(?:\[(?:[^\]\\]|\\.)*+\])++)(?:\ \ufeff?|$)(?P<rfc5424>)
      | (?P<stamp>{_RFC_3339})(?:\ |$)(?P<stamped>)""",
    re.VERBOSE,
)
# Tools that merge several programs' output say whose each line is: Compose, `kubectl logs --prefix` and PM2.
_SPEAKER = re.compile(
    rf"""(?:\x1b\[[\d;]*m)*+
        (?: (?P<replica>[a-z][\w.-]{{0,100}})[-_]\d{{1,3}}\ ++\|
          | (?!(?:{"|".join(BY_NAME)})\ )(?P<container>[a-z][\w.-]*+)\ \ ++\|
          | \[pod/(?P<pod>[\w.-]++)/[\w.-]++\]
          | \d++\|(?P<process>[\w.-]++)\ *+\| )
        (?:\x1b\[0m)?(?:\ |$)(?:\x1b\[0m)?""",
    re.VERBOSE,
)


def unwrap(lines: Iterable[str], clock: Clock) -> Iterator[Entry]:
    """One entry to a line, except that the parts of a line which the runtime split are joined again."""
    unfinished: dict[str, Entry] = {}
    for place, line in enumerate(lines):
        line = line.rstrip("\r\n").lstrip("\ufeff\0").replace("\xa0", " ")  # as copied from a web page
        if line.startswith("{"):
            if not line.startswith('{"log":'):
                batch = (
                    otlp.entries_in(line) if line.find('"resource', 1, 12) > 0 and otlp.OPENING.match(line) else None
                )
                yield from (Entry(line, place=place),) if batch is None else batch
                continue
            entry, whole = _docker(line, clock)
        elif ("|" in line or line.startswith("[pod/")) and (speaker := _SPEAKER.match(line)):
            entry, whole = _spoken(speaker, clock), True
        elif line[4:11:6] != "- " and (found := _WRAPPER.match(line)):  # no wrapper dates as `2026-01-31 …`
            entry, whole = _wrapped(found, clock), found["part"] != "P"
        else:
            yield Entry(line, place=place)
            continue
        entry.place = place
        if unfinished and (start := unfinished.pop(entry.stream, None)):
            start.text += entry.text
            entry = start
        if whole or len(entry.text) > MAX_LINE_LENGTH:
            yield entry
        else:
            unfinished[entry.stream] = entry
    yield from unfinished.values()


def without_colours(text: str) -> str:
    return _COLOUR.sub("", text) if "\x1b" in text else text


def _docker(line: str, clock: Clock) -> tuple[Entry, bool]:
    try:
        fields = from_json(line, cache_strings="keys")
        text, time = fields["log"], clock.read(fields["time"])
        stream = "stderr" if fields.get("stream") == "stderr" else "stdout"
        # Docker splits at 16 KiB. A short line with no end was stripped of it by whatever shipped it.
        return Entry(text.rstrip("\r\n"), time, None, None, stream), text.endswith("\n") or len(text) < 4096
    except (ValueError, KeyError, TypeError, AttributeError):
        return Entry(line), True


def _spoken(speaker: re.Match[str], clock: Clock) -> Entry:
    text = speaker.string[speaker.end() :]
    entry = _wrapped(found, clock) if (found := _WRAPPER.match(text)) else Entry(text)
    entry.service = service_of_pod(speaker[speaker.lastindex or 0])
    entry.stream = without_colours(speaker[0]).rstrip(" |")
    return entry


def _wrapped(found: re.Match[str], clock: Clock) -> Entry:
    line, kind = found.string, found.lastgroup
    text = line[found.end() :]
    if kind == "stamped":
        return Entry(text, clock.read(found["stamp"]))
    if kind == "cri":
        return Entry(text, clock.read(found["at"]), None, None, found["stream"])
    if kind == "rfc5424":
        app = None if found["app"] == "-" else found["app"]
        return _syslog(text, clock.read(found["time"]), app, found["priority5424"], f"{found['origin']} {app}")
    # `TIME INFO db: connected` and `TIME payment failed: declined` have the shape of syslog, and are not.
    named_level = found["host"].lower() in BY_NAME or found["tag"].lower() in BY_NAME
    if found["new"] and (named_level or not (found["pid"] or found["priority"] or found["tag"] == "kernel")):
        return Entry(line[found.start("host") :], clock.read(found["new"]))
    if named_level:
        return Entry(line)
    stream = line[found.start("host") : found.end()].rstrip()
    return _syslog(text, clock.read(found["old"] or found["new"]), found["tag"], found["priority"], stream)


def _syslog(text: str, time: float | None, program: str | None, priority: str | None, stream: str) -> Entry:
    level = BY_SYSLOG_SEVERITY[int(priority) % 8] if priority else None
    return Entry(text.replace("#012", "\n").replace("#011", "\t"), time, program, level, stream)
