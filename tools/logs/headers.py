"""Lines of text that begin a record: with a time, a level, or a layout of their own."""

import re

from engine.text import one_line
from tools.logs.levels import BY_LETTER, BY_NAME, guess_level, level_of_status
from tools.logs.record import Level, Record
from tools.logs.times import STAMP, Clock
from tools.logs.wrappers import Entry

_ANY_NAME = "|".join(BY_NAME)
_LOUD_NAME = "|".join(name.upper() for name in BY_NAME if name not in ("alert", "config", "note", "success", "system"))
_LEVEL = rf"""(?:
    (?P<loud>{_LOUD_NAME})(?=[\s:|,\[]|/[\w-]++\]|$)
  | [\[<(]\ ?(?:\w+:)?(?P<bracketed>(?i:{_ANY_NAME}))\ *[\]>)]
  | (?:level=|\w++\.(?=[A-Z]+:))(?P<keyed>(?i:{_ANY_NAME}))\b
)"""
# In lower case it must come first and be set off, or "error reading file" would lose a word.
_QUIET_LEVEL = r"(?P<quiet>(?i:trace|debug|dbug|info|notice|warn|warning|error|fail|crit|critical|fatal|d?panic))"
_SET_OFF = r"(?=\t|:\ |\ +[|\[-]|\ \ )"
_RDS_SESSION = r":[^\s\[]{0,200}+\[\d++\]:"
_FILLER = rf"(?:{_RDS_SESSION}|[\s|:-]++|\[[^\]\n]{{0,100}}\]|\#?\d++\b|\{{[\w-]*+\}})"
_ZONE_NAME = r"\ (?!CRIT)[A-Z]{2,3}T(?=\ \[\d)"  # PostgreSQL's. Such names are ambiguous, so `timezone` decides
_THREAD_AND_LOGGER = r"(?:\d+\ ---\ )?(?:\[[^\]\n]{0,100}\]\ ++){1,3}[\w.$\[\]/]++\ ++[:-]\ "
_ORIGIN = rf"(?P<origin>{_THREAD_AND_LOGGER}|\d+\#\d+:\ (?:\*\d+\ )?|/[\w-]++\]\ )?"
_BETWEEN = rf"{_FILLER}{{0,6}}?(?:[\w.@/-]++{_FILLER}{{1,4}}?)??"
_TIME_FIRST = re.compile(
    rf"""(?:[DIWEF],\ )?\[?(?P<stamp>{STAMP})(?:\ \#\d+|{_ZONE_NAME})?\]?[\s|]*+
        (?:(?:(?P<before>{_BETWEEN}){_LEVEL}|{_QUIET_LEVEL}{_SET_OFF})[\s|:,-]*+{_ORIGIN}|[:-]\ )?""",
    re.VERBOSE,
)
_LEAD = r"\ ?(?:[|-]\ |\[[^\]\n]{0,100}\]\ ++|\d++\ ){0,3}?(?:[a-z][\w.-]*+\ ++(?:[|-]\ )?)??"
_LEVEL_FIRST = re.compile(
    rf"""(?!Error:\ |panic:\ )(?:(?P<before>{_LEAD}){_LEVEL}|{_QUIET_LEVEL}{_SET_OFF})
        [\s|:,-]*+(?:\[?(?P<stamp>{STAMP})\]?[\s|:-]*+)?{_ORIGIN}""",
    re.VERBOSE,
)
_TAG = re.compile(r"\[[A-Za-z][\w.-]*+\] (?:\d++ ++- )?")
_ACCESS = re.compile(
    r"(?P<client>\S++(?: \S++){2,3}?) \[(?P<stamp>\d\d/\w{3}/\d{4}[^\]]{9,20}|\d{4}-\d\d-[^\]]{11,30})\] "
    r'"(?P<request>[^"]*?)(?: HTTP/[\d.]+)?" (?P<status>[1-5]\d\d)\b(?P<rest>.*)',
    re.DOTALL,
)
_STATUS = r"(?P<status>[1-5]\d\d)"
_QUOTED_REQUEST = r'"(?P<request>[A-Z]++ [^"]*?)(?: HTTP/[\d.]+)?"'
_HAPROXY = rf"(?P<client>\S++) \[(?P<stamp>[^\]]{{20,24}})\] (?P<route>\S++ \S++ [-+\d/]++) {_STATUS}(?P<rest> [^\"]*+)"
_ALB = rf"(?:https?|h2|grpcs|wss?) (?P<stamp>\d{{4}}-\S++) (?P<client>(?:\S++ ){{6}}){_STATUS}(?P<rest> [^\"]*+)"
_GIN = rf"\[GIN\] (?P<stamp>[\d/]{{10}} - [\d:]{{8}}) \| {_STATUS} \|(?P<rest>[^|]*+)\| *+(?P<client>\S++) \| ++"
_OTHER_ACCESS = [re.compile(layout + _QUOTED_REQUEST) for layout in (_HAPROXY, _ALB)]
_OTHER_ACCESS += [re.compile(_GIN + r'(?P<request>[A-Z]++ ++"[^"]*+)"')]
_KLOG = re.compile(r"([IWEF])(\d{4}(?:\d{4})? \d\d:\d\d:\d\d\.\d+) +(\d+ \S+)\] ?(.*)", re.DOTALL)
_REDIS = re.compile(r"\d+:(?:[CMSX] (\d\d? \w{3} \d{4} [\d:.]+) ([.*#-])|signal-handler \((\d+)\)) (.*)", re.DOTALL)
_REDIS_MARKS = {"#": Level.WARNING, ".": Level.DEBUG}


def read_header(entry: Entry, service: str, clock: Clock) -> Record | None:
    """The record that this line begins, if it starts with a time or a level."""
    found = _TIME_FIRST.match(entry.text) or _LEVEL_FIRST.match(entry.text)
    if found is None and (tag := _TAG.match(entry.text)):
        found = _TIME_FIRST.match(entry.text, tag.end())
    if found is None:
        return None
    stamp, before, origin = found.group("stamp", "before", "origin")
    before = entry.text[: found.start()] + (before or "")
    message = entry.text[found.end() :]
    name = found["loud"] or found["bracketed"] or found["quiet"] or found["keyed"]
    level = (name and BY_NAME.get(name.lower())) or entry.level or guess_level(message)
    extra = f"{before} {origin or ''}".strip(" \t|:-") if before or origin else ""
    return Record(entry.time or clock.read(stamp) if stamp else None, service, level, message, extra)


def read_access(text: str, service: str, clock: Clock) -> Record | None:
    """The common and combined formats of nginx, Apache and their kin."""
    return _request(found, service, clock) if (found := _ACCESS.match(text)) else None


def read_other_access(text: str, service: str, clock: Clock) -> Record | None:
    """The layouts of HAProxy, AWS's load balancer and Gin."""
    found = next(filter(None, (layout.match(text) for layout in _OTHER_ACCESS)), None)
    if found is None:
        return None
    record = _request(found, service, clock)
    record.message = one_line(record.message.replace('"', ""))
    record.extra = one_line(f"{record.extra} {found.groupdict().get('route', '')} {text[found.end() :]}")
    return record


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


def _request(found: re.Match[str], service: str, clock: Clock) -> Record:
    client, stamp, request, status, rest = found.group("client", "stamp", "request", "status", "rest")
    path, mark, query = request.partition("?")
    extra = f"{mark}{query} {client}{rest}".lstrip()
    return Record(clock.read(stamp), service, level_of_status(int(status)), f"{path} status={status}", extra)
