"""A level or an HTTP status that a line states, wherever it stands. Either beats a guess from the line's words."""

import re
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from tools.logs.levels import BY_LETTER, BY_NAME, BY_SYSLOG_SEVERITY, level_named, level_of_severity, level_of_status
from tools.logs.record import Level

READ_LENGTH = 1000

_IN_CHINESE = {
    "调试": Level.DEBUG,
    "信息": Level.INFO,
    "警告": Level.WARNING,
    "错误": Level.ERROR,
    "严重": Level.CRITICAL,
}
_LEVELS = BY_NAME | _IN_CHINESE | {"致命": Level.CRITICAL}
_WORD = re.compile(
    "debug|dbg|trace|verbose|inf(?:o(?:rmation(?:al)?)?)?|notice|warn(?:ing)?|wrn|err(?:or)?|severe|crit(?:ical)?"
    '|fatal|panic|emerg(?:ency)?|log(?=[:,"])|调试|信息|警告|错误|严重|致命'
)
_AS_A_VALUE = re.compile(
    r"""(?:(?<![a-z_])(?:log_?)?(?:level|lvl)|severity(?:_?text)?|priority|级别)["']? ?[=:：] ?["']?$"""
)
_FIELD_OPENS = re.compile(r'(?:^|[\[<(【|,;\t]|\] | - |  ) ?"?$')
_FIELD_CLOSES = re.compile(r'"? *(?:[\]>)】|;\t]|$)|"?,(?! [a-z])| - |  ')
_OPENS_A_MESSAGE = re.compile(r"(?:Info|Information|Warn|Warning|Debug) |\w++ (?:Warning|Notice|Info|Debug):")
_IN_PROSE = re.compile(r"(?:^| )(?:to|at|as|is|was|of|the|an?|no|for|from|with|on|and|or|run|running|send|sent) $")
_LETTER = re.compile(r"\[?([DIWEF])(?:\]|! |/\w|\t|  | [A-Z\[]{2})|.{0,80}?(?:[\[|]|  )([DIWEF])[\]| ]")
_STATUS = re.compile(
    r"""(?: (?<![a-z_-])(?<!exit\ )(?:(?:http|response|upstream)[_.-]?)?status(?:[_\ -]?code)?["']?\ ?[=:]\ ?["']?
          | (?:http|response)[_\ -]?code["']?\ ?[=:]\ ?["']?
          | http/[\d.]++"?\ (?:-\ )?
          | \b(?:get|post|put|patch|delete|head|options)[\ ,|]++(?:/|http)[^\s,|]*+[\ ,|]++(?:(?:->|=>|-|responded)\ )?
          | ^completed[ ]
          | \b(?:tcp|none)_[a-z_]*+/  # Squid
        )([1-5]\d\d)(?![\w/%]|\.\d|\ (?:m?s|bytes)\b)""",
    re.VERBOSE,
)
_MAY_HOLD_STATUS = re.compile(r"[1-5](?<![\w.].)\d\d(?![\w/%])")
_STATUSES = {*HTTPStatus, 444, 499, *range(520, 528)}  # with nginx's and Cloudflare's own

_LEVEL_KEY = re.compile(
    r"(?:.*\.)?[@_]?(?:(?:error|log|event|msg|message|syslog)[_-]?)?"
    r"(?:(?:level|lvl|severity|sev|priority)(?:[_-]?(?:name|text|label|str|string|displayname))?|entrytype|type|status|级别|日志级别)"
)
_STATUS_KEY = re.compile(
    r"(?:.*\.)?(?:(?:http|response|resp|res|sc|elb|origin|edgeresponse|upstream)[_-]?)?status(?:[_-]?code)?"
    r"|(?:.*\.)?(?:http|response)[_.-]?code"
)


def level_in_text(text: str) -> Level | None:
    line = text[:READ_LENGTH].partition("\n")[0]
    lower = line.lower()
    if len(lower) != len(line):
        line = lower  # a few letters grow in lower case, and the places must agree
    for word in _WORD.finditer(lower):
        if _stands_as_a_level(line, *word.span()):
            return _LEVELS[word[0]]
    if (line[1:2] in "]!/\t " or "]" in line or "|" in line or "  " in line) and (letter := _LETTER.match(line)):
        return BY_LETTER[letter[1] or letter[2]]
    if _MAY_HOLD_STATUS.search(lower) and (found := _STATUS.search(lower)) and int(found[1]) in _STATUSES:
        return level_of_status(int(found[1]))
    return None


def level_in_fields(fields: Mapping[str, Any]) -> Level | None:
    """Under a rarer name than `level`. A number means something else to each program, so it needs a known name."""
    for key, value in fields.items():
        name = key.lower()
        if name in _BY_NUMBER or key == "PRIORITY":
            level = _by_number(name, value, fields)
        else:
            level = _LEVELS.get(value.strip().lower()) if isinstance(value, str) and len(value) < 20 else None
            level = level if level and _names_the_level(name, value) else None
        if level:
            return level
    return None


def status_in_fields(fields: Mapping[str, Any]) -> int | None:
    for key, value in fields.items():
        code = int(value) if isinstance(value, str) and len(value) == 3 and value.isdecimal() else value
        if type(code) is int and code in _STATUSES and _STATUS_KEY.fullmatch(key.lower()):
            return code
    return None


def level_in_journal(fields: Mapping[str, Any]) -> Level | None:
    priority = fields.get("PRIORITY")
    level = Level.CRITICAL if priority == "0" else level_named(priority)
    # All that a program prints has one priority, or for Docker one for each stream, so it tells nothing.
    if "CONTAINER_NAME" in fields or (level == Level.INFO and fields.get("_TRANSPORT") == "stdout"):
        return None
    return level


_BY_NUMBER = (
    "severity_number",
    "severitynumber",
    "levelno",
    "level_value",
    "syslog.severity",
    "log.syslog.severity.code",
)


def _by_number(name: str, value: object, fields: Mapping[str, Any]) -> Level | None:
    if name == "priority":
        return level_in_journal(fields)
    if name.startswith("severity"):
        return level_of_severity(value)
    if not str(value)[:9].isdecimal():
        return level_named(value)
    number = int(str(value)[:9])
    if "syslog" in name:
        return BY_SYSLOG_SEVERITY[number % 8]
    tens = number // 10 if name == "levelno" else number // 10_000  # Python's; Logback's
    return Level(10 * min(max(tens, 1), 5))


def _names_the_level(key: str, value: str) -> bool:
    """`type` and `status` hold many things: `status: success` is no level, and `type: error` is one."""
    is_general = key.endswith(("type", "status"))
    return bool(_LEVEL_KEY.fullmatch(key) and (not is_general or _WORD.fullmatch(value.strip().lower())))


def _stands_as_a_level(line: str, start: int, end: int) -> bool:
    """Whether this word is a field of its own, and not a part of a sentence."""
    word, before, after = line[start:end], line[:start], line[end:]
    if before[-1:].isalnum() or after[:1].isalnum():
        return False
    if _AS_A_VALUE.search(before[-30:].lower()):
        return True
    if word.isupper() and word != "TRACE" and before[-1:] in ' \t"|:' and after[:1] in ' \t"|:,':
        return not _IN_PROSE.search(before[-10:].lower())
    if word.istitle() and after[:1] in ": " and _OPENS_A_MESSAGE.fullmatch(line, 0, end + 1):
        return True
    if word.islower() and (word == "log" or before.endswith((", ", "; ", "("))):  # a list of words, or a call
        return False
    return bool((before or after) and _FIELD_OPENS.search(before[-4:]) and _FIELD_CLOSES.match(after))
