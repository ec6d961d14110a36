"""Lines of text that begin a record with a time or a level, and the common access log."""

import re

from tools.logs.entry import Entry
from tools.logs.levels import BY_NAME, level_of_status
from tools.logs.record import Record
from tools.logs.stated import level_in_text
from tools.logs.times import STAMP, Clock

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
_ZONE_NAME = r"\ (?!CRIT)[A-Z]{2,3}T(?=\ \[\d)"  # PostgreSQL's, for a zone that we don't know
_THREAD_AND_LOGGER = r"(?:\d+\ ---\ )?(?:\[[^\]\n]{0,100}\]\ ++){1,3}[\w.$\[\]/]++\ ++[:-]\ "
_ORIGIN = rf"(?P<origin>{_THREAD_AND_LOGGER}|\d+\#\d+:\ (?:\*\d+\ )?|/[\w-]++\]\ )?"
_BETWEEN = rf"{_FILLER}{{0,6}}?(?:[\w.@/-]++{_FILLER}{{1,4}}?)??"
_TIME_FIRST = re.compile(
    rf"""(?:[DIWEF],\ )?[\["]?(?P<stamp>{STAMP}(?:{_ZONE_NAME})?)(?:\ \#\d+)?(?:\]|"(?=[,;\t]))?[,;]?[\s|]*+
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
# What may stand before a time that is not first: a thread, a host, a file's name, but no sentence.
_FIELD = r"""(?: \[[^\]\n]{0,100}\] | \([^)\n]{0,60}\) | [A-Z]++\b | [|,:-]
    | [A-Za-z]*+[\d_./@\#-][^\s\[|,:]{0,100}+(?::\d\d:\d\d(?![.,]\d))? )[\ \t|,:-]*+"""
# Few logs need it, and it is slow to compile, so it is left to `re` to do that on first use.
_TIME_LATER = rf"""(?x)(?P<before>(?:{_FIELD}){{0,5}}?(?:[A-Za-z]++[\ \t|,:]++(?:{_FIELD}){{0,3}}?)??)
    (?=\[?{STAMP}\]?[\s|,:-]++\S)"""
_HAS_TIME_OF_DAY = re.compile(r":\d\d:\d\d")
_ACCESS = re.compile(
    r"(?P<client>\S++(?: \S++){2,3}?) \[(?P<stamp>\d\d/\w{3}/\d{4}[^\]]{9,20}|\d{4}-\d\d-[^\]]{11,30})\] "
    r'"(?P<request>[^"]*?)(?: HTTP/[\d.]+)?" (?P<status>[1-5]\d\d)\b(?P<rest>.*)',
    re.DOTALL,
)


def read_header(entry: Entry, service: str, clock: Clock) -> tuple[Record | None, bool]:
    """The record that this line begins, if it starts with a time or a level, and whether its header has the level."""
    found = _TIME_FIRST.match(entry.text) or _LEVEL_FIRST.match(entry.text)
    if found is None and (tag := _TAG.match(entry.text)):
        found = _TIME_FIRST.match(entry.text, tag.end())
    if found is None:
        return None, False
    stamp, before, origin, name = found.group("stamp", "before", "origin", "loud")
    if found.pos:
        before = entry.text[: found.pos] + (before or "")
    message = entry.text[found.end() :]
    name = name or found["bracketed"] or found["quiet"] or found["keyed"]
    extra = f"{before or ''} {origin or ''}".strip(" \t|:-") if before or origin else ""
    time = entry.time or clock.read(stamp) if stamp else None
    if level := name and BY_NAME.get(name.lower()):
        return Record(time, service, level, message, extra), True
    return entry.record(time, service, None, message, extra), False


def read_later_time(entry: Entry, service: str, clock: Clock) -> Record | None:
    """A header whose time comes after other fields. It must state a level, or any date in a message would pass."""
    if not _HAS_TIME_OF_DAY.search(entry.text, 0, 200) or not (found := re.match(_TIME_LATER, entry.text[:400])):
        return None
    before = found["before"]
    record, _ = read_header(Entry(entry.text[found.end() :], level=level_in_text(before)), service, clock)
    if not (before and record and record.time and record.has_stated_level):
        return None
    record.extra = f"{before.strip(' |,:-')} {record.extra}".rstrip()
    return record


def read_access(text: str, service: str, clock: Clock) -> Record | None:
    """The common and combined formats of nginx, Apache and their kin."""
    if not (found := _ACCESS.match(text)):
        return None
    client, stamp, request, status, rest = found.group("client", "stamp", "request", "status", "rest")
    path, mark, query = request.partition("?")
    extra = f"{mark}{query} {client}{rest}".lstrip()
    return Record(clock.read(stamp), service, level_of_status(int(status)), f"{path} status={status}", extra)
