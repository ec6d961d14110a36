"""Lines of text that begin a record: with a time, a level, or a layout of their own."""

import re

from tools.logs.levels import BY_NAME, level_of_status, speaks_of_failure
from tools.logs.record import Level, Record
from tools.logs.times import STAMP, Clock

_NAME = "|".join(sorted(BY_NAME, key=len, reverse=True))
# A level in lower case must be set off, or "error reading file" would lose its first word.
_LEVEL = rf"""(?:
    (?P<upper>{_NAME.upper()})(?=[\s:|,\[]|$)
  | [\[<(]\ ?(?:\w+:)?(?P<bracketed>(?i:{_NAME}))\ *[\]>)]
  | (?P<lower>(?i:{_NAME}))(?=\t|:\ |\ +[|\[-]|\ \ )
  | (?:level=|\w+\.(?=[A-Z]+:))(?P<keyed>(?i:{_NAME}))\b
)"""
_FILLER = r"(?:[\s|:-]++|\[[^\]\n]{0,100}\]|\#?\d++\b)"
_THREAD_AND_LOGGER = r"(?:\d+\ ---\ )?(?:\[[^\]\n]{0,100}\]\ ++){1,3}[\w.$\[\]/]++\ ++[:-]\ "
_ORIGIN = rf"(?P<origin>{_THREAD_AND_LOGGER}|\d+\#\d+:\ (?:\*\d+\ )?)?"
_TIME_FIRST = re.compile(
    rf"""(?:[DIWEF],\ )?\[?(?P<stamp>{STAMP})(?:\ \#\d+)?\]?[\s|]*+
        (?:(?P<before>{_FILLER}{{0,6}}?(?:[\w.@/-]++{_FILLER}{{1,4}}?)??){_LEVEL}[\s|:,-]*+{_ORIGIN}|[:-]\ )?""",
    re.VERBOSE,
)
_LEVEL_FIRST = re.compile(
    rf"""(?P<before>\[[^\]\n]{{0,100}}\]\ |\ )??{_LEVEL}[\s|:,-]*+(?:\[?(?P<stamp>{STAMP})\]?[\s|:-]*+)?{_ORIGIN}""",
    re.VERBOSE,
)
_ACCESS = re.compile(
    r'(\S++(?: \S++){2,3}?) \[(\d\d/\w{3}/\d{4}[^\]]{9,20})\] "([^"]*?)(?: HTTP/[\d.]+)?" ([1-5]\d\d)\b(.*)', re.DOTALL
)
_KLOG = re.compile(r"([IWEF])(\d{4} \d\d:\d\d:\d\d\.\d+) +(\d+ \S+)\] ?(.*)", re.DOTALL)
_REDIS = re.compile(r"\d+:(?:[CMSX] (\d\d? \w{3} \d{4} [\d:.]+) ([.*#-])|signal-handler \((\d+)\)) (.*)", re.DOTALL)
_MARKS = {"W": Level.WARNING, "E": Level.ERROR, "F": Level.CRITICAL, "#": Level.WARNING, ".": Level.DEBUG}


def read_header(text: str, service: str, clock: Clock, level: Level | None) -> Record | None:
    """The record that this line begins, if it has a header. `level` serves where the line names none."""
    found = _TIME_FIRST.match(text) or _LEVEL_FIRST.match(text)
    if found is None:
        return None
    stamp, before, origin = found.group("stamp", "before", "origin")
    message = text[found.end() :]
    if name := found["upper"] or found["bracketed"] or found["lower"] or found["keyed"]:
        level = BY_NAME.get(name.casefold(), Level.INFO)
    extra = f"{before or ''} {origin or ''}".strip(" \t|:-") if before or origin else ""
    time = clock.read(stamp) if stamp else None
    return Record(time, service, level or guess_level(message), message, extra)


def guess_level(message: str) -> Level:
    return Level.ERROR if speaks_of_failure(message) else Level.INFO


def read_access(text: str, service: str, clock: Clock) -> Record | None:
    """The common and combined formats of nginx, Apache and their kin."""
    if not (found := _ACCESS.match(text)):
        return None
    client, stamp, request, status, rest = found.groups()
    path, mark, query = request.partition("?")
    extra = f"{mark}{query} {client}{rest}".lstrip()
    return Record(clock.read(stamp), service, level_of_status(int(status)), f"{path} status={status}", extra)


def read_klog(text: str, service: str, clock: Clock) -> Record | None:
    if not (found := _KLOG.match(text)):
        return None
    mark, stamp, origin, message = found.groups()
    return Record(clock.read(stamp), service, _MARKS.get(mark, Level.INFO), message, origin)


def read_redis(text: str, service: str, clock: Clock) -> Record | None:
    if not (found := _REDIS.match(text)):
        return None
    stamp, mark, epoch, message = found.groups()
    return Record(clock.read(stamp or epoch), service, _MARKS.get(mark, Level.INFO), message)
