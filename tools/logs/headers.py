"""Lines of text that begin a record: with a time, a level, or a layout of their own."""

import re

from tools.logs.levels import BY_LETTER, BY_NAME, guess_level, level_of_status
from tools.logs.record import Level, Record
from tools.logs.times import STAMP, Clock
from tools.logs.wrappers import Entry

_ANY_NAME = "|".join(BY_NAME)
_LOUD_NAME = "|".join(name.upper() for name in BY_NAME if name not in ("alert", "config", "note", "success", "system"))
_LEVEL = rf"""(?:
    (?P<loud>{_LOUD_NAME})(?=[\s:|,\[]|$)
  | [\[<(]\ ?(?:\w+:)?(?P<bracketed>(?i:{_ANY_NAME}))\ *[\]>)]
  | (?:level=|\w++\.(?=[A-Z]+:))(?P<keyed>(?i:{_ANY_NAME}))\b
)"""
# In lower case it must come first and be set off, or "error reading file" would lose a word.
_QUIET_LEVEL = r"(?P<quiet>(?i:trace|debug|dbug|info|notice|warn|warning|error|fail|crit|critical|fatal|d?panic))"
_SET_OFF = r"(?=\t|:\ |\ +[|\[-]|\ \ )"
_FILLER = r"(?:[\s|:-]++|\[[^\]\n]{0,100}\]|\#?\d++\b)"
_THREAD_AND_LOGGER = r"(?:\d+\ ---\ )?(?:\[[^\]\n]{0,100}\]\ ++){1,3}[\w.$\[\]/]++\ ++[:-]\ "
_ORIGIN = rf"(?P<origin>{_THREAD_AND_LOGGER}|\d+\#\d+:\ (?:\*\d+\ )?)?"
_BETWEEN = rf"{_FILLER}{{0,6}}?(?:[\w.@/-]++{_FILLER}{{1,4}}?)??"
_TIME_FIRST = re.compile(
    rf"""(?:[DIWEF],\ )?\[?(?P<stamp>{STAMP})(?:\ \#\d+)?\]?[\s|]*+
        (?:(?:(?P<before>{_BETWEEN}){_LEVEL}|{_QUIET_LEVEL}{_SET_OFF})[\s|:,-]*+{_ORIGIN}|[:-]\ )?""",
    re.VERBOSE,
)
_LEAD = r"\ ?(?:[|-]\ |\[[^\]\n]{0,100}\]\ ++|\d++\ ){0,3}?(?:[a-z][\w.-]*+\ ++(?:[|-]\ )?)??"
_LEVEL_FIRST = re.compile(
    rf"""(?!Error:\ |panic:\ )(?:(?P<before>{_LEAD}){_LEVEL}|{_QUIET_LEVEL}{_SET_OFF})
        [\s|:,-]*+(?:\[?(?P<stamp>{STAMP})\]?[\s|:-]*+)?{_ORIGIN}""",
    re.VERBOSE,
)
_ACCESS = re.compile(
    r'(\S++(?: \S++){2,3}?) \[(\d\d/\w{3}/\d{4}[^\]]{9,20})\] "([^"]*?)(?: HTTP/[\d.]+)?" ([1-5]\d\d)\b(.*)', re.DOTALL
)
_KLOG = re.compile(r"([IWEF])(\d{4} \d\d:\d\d:\d\d\.\d+) +(\d+ \S+)\] ?(.*)", re.DOTALL)
_REDIS = re.compile(r"\d+:(?:[CMSX] (\d\d? \w{3} \d{4} [\d:.]+) ([.*#-])|signal-handler \((\d+)\)) (.*)", re.DOTALL)
_REDIS_MARKS = {"#": Level.WARNING, ".": Level.DEBUG}


def read_header(entry: Entry, service: str, clock: Clock) -> Record | None:
    """The record that this line begins, if it starts with a time or a level."""
    found = _TIME_FIRST.match(entry.text) or _LEVEL_FIRST.match(entry.text)
    if found is None:
        return None
    stamp, before, origin = found.group("stamp", "before", "origin")
    message = entry.text[found.end() :]
    name = found["loud"] or found["bracketed"] or found["quiet"] or found["keyed"]
    level = (name and BY_NAME.get(name.lower())) or entry.level or guess_level(message)
    extra = f"{before or ''} {origin or ''}".strip(" \t|:-") if before or origin else ""
    return Record(entry.time or clock.read(stamp) if stamp else None, service, level, message, extra)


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
    return Record(clock.read(stamp), service, BY_LETTER[mark], message, origin)


def read_redis(text: str, service: str, clock: Clock) -> Record | None:
    if not (found := _REDIS.match(text)):
        return None
    stamp, mark, epoch, message = found.groups()
    return Record(clock.read(stamp or epoch), service, _REDIS_MARKS.get(mark, Level.INFO), message)
