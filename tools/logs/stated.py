"""A level or an HTTP status that a line states, wherever it stands. Either beats a guess from the line's words."""

import re
from collections.abc import Mapping
from functools import lru_cache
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
_MAY_HOLD_STATUS = re.compile(r"[1-5](?<![\w.].)\d\d(?![\w/%]|\.\d)")
_STATUSES = {*HTTPStatus, 444, 499, *range(520, 528)}  # with nginx's and Cloudflare's own

_BY_NUMBER = (
    "severity_number",
    "severitynumber",
    "levelno",
    "level_value",
    "syslog.severity",
    "log.syslog.severity.code",
)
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
    if _may_name_a_level(lower):
        line = line if len(lower) == len(line) else lower  # a few letters grow in lower case
        for word in _WORD.finditer(lower):
            if _stands_as_a_level(line, *word.span()):
                return _LEVELS[word[0]]
    if (line[1:2] in "]!/\t " or "]" in line or "|" in line or "  " in line) and (letter := _LETTER.match(line)):
        return BY_LETTER[letter[1] or letter[2]]
    may_hold_status = ("/" in line or "status" in lower or "co" in lower) and _MAY_HOLD_STATUS.search(lower)
    if may_hold_status and (found := _STATUS.search(lower)) and int(found[1]) in _STATUSES:
        return level_of_status(int(found[1]))
    return None


def level_in_fields(fields: Mapping[str, Any]) -> Level | None:
    """Under a rarer name than `level`. A number means something else to each program, so it needs a known name."""
    for key in _keys_of_levels(tuple(fields)):
        name, value = key.lower(), fields[key]
        if name in _BY_NUMBER or key == "PRIORITY":
            level = _by_number(name, value, fields)
        else:
            word = value.strip().lower() if isinstance(value, str) else ""
            # `type` and `status` hold many things: `status: success` is no level, and `type: error` is one.
            level = _LEVELS.get(word) if not name.endswith(("type", "status")) or _WORD.fullmatch(word) else None
        if level:
            return level
    return None


def status_in_fields(fields: Mapping[str, Any]) -> int | None:
    codes = (str(fields[key]).partition(" ")[0] for key in _keys_of_statuses(tuple(fields)))
    return next((int(code) for code in codes if len(code) == 3 and code.isdecimal() and int(code) in _STATUSES), None)


def level_in_journal(fields: Mapping[str, Any]) -> Level | None:
    priority = fields.get("PRIORITY")
    level = Level.CRITICAL if priority == "0" else level_named(priority)
    # All that a program prints has one priority, or for Docker one for each stream, so it tells nothing.
    if "CONTAINER_NAME" in fields or (level == Level.INFO and fields.get("_TRANSPORT") == "stdout"):
        return None
    return level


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


@lru_cache(maxsize=64)
def _keys_of_levels(keys: tuple[str, ...]) -> list[str]:
    return [key for key in keys if key.lower() in _BY_NUMBER or _LEVEL_KEY.fullmatch(key.lower())]


@lru_cache(maxsize=64)
def _keys_of_statuses(keys: tuple[str, ...]) -> list[str]:
    return [key for key in keys if _STATUS_KEY.fullmatch(key.lower())]


def _may_name_a_level(text: str) -> bool:
    """Several times quicker than `_WORD`, which most lines need not meet."""
    return (
        ("inf" in text or "err" in text or "warn" in text or "debug" in text or "log" in text or "trace" in text)
        or ("wrn" in text or "dbg" in text or "ver" in text or "notice" in text or "crit" in text or "fatal" in text)
        or ("panic" in text or "emerg" in text or not text.isascii())
    )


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
