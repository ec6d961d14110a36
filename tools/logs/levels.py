"""How grave a line is: by the level that it names or, failing that, by its words."""

import re

from tools.logs.record import Level

_NAMES = {
    Level.DEBUG: "trace debug dbg trc vrb verbose fine finer finest dbug trce",
    Level.INFO: "info inf information informational notice note log system config success",
    Level.WARNING: "warn warning wrn",
    Level.ERROR: "error err eror erro severe fail",
    Level.CRITICAL: "critical crit fatal fata ftl panic dpanic alert emerg emergency",
}
BY_NAME = {name: level for level, names in _NAMES.items() for name in names.split()}
BY_SYSLOG_SEVERITY = (*[Level.CRITICAL] * 3, Level.ERROR, Level.WARNING, Level.INFO, Level.INFO, Level.DEBUG)
_BY_TENS = (Level.DEBUG, Level.DEBUG, Level.INFO, Level.WARNING, Level.ERROR, Level.CRITICAL)  # pino, bunyan
BY_LETTER = {"D": Level.DEBUG, "I": Level.INFO, "W": Level.WARNING, "E": Level.ERROR, "F": Level.CRITICAL}

FAILURE_WORDS = (
    "error|exception|fatal|panic|traceback|failed|failure|refused|timed out|out of memory|oom-?kill|segfault"
    "|segmentation fault|no space left|错误|异常|失败|超时"
    '|status=5[0-9][0-9]|http/[0-9.]+" 5[0-9][0-9]'
)
_FAILURE = re.compile(
    rf"""(?:{FAILURE_WORDS})(?![a-z_/]|\.[a-z]|["']? ?[=:] ?(?:0(?![\w.])|null|nil|<nil>|none|false|""))"""
)
_DENIALS = ("no ", " 0 ", "without ", "/", "_", "--")  # no error, 0 failed, GET /error, on_failure


def level_named(value: object) -> Level | None:
    """The level that a field holds, as a word or a number."""
    if isinstance(value, str) and not value.isdecimal():
        return BY_NAME.get(value.strip().lower()) or BY_LETTER.get(value)
    number = int(value[:4]) if isinstance(value, str) else value if type(value) is int else 0
    if 0 < number < 8:  # 0 is far more often a verbosity than syslog's emergency
        return BY_SYSLOG_SEVERITY[number]
    if 10 <= number < 70:
        return _BY_TENS[number // 10 - 1]
    if 100 <= number <= 800:  # Monolog, Google Cloud
        return Level(min(number // 100 * 10, Level.CRITICAL))
    return None


def level_of_severity(number: object) -> Level | None:
    """OpenTelemetry's: four numbers each for trace, debug, info, warn, error and fatal."""
    text = str(number)[:30]
    if text.isdecimal():
        return _BY_TENS[(int(text) - 1) // 4] if 0 < int(text) <= 24 else None
    return BY_NAME.get(text.removeprefix("SEVERITY_NUMBER_").rstrip("234").lower())


def level_of_status(status: int) -> Level:
    return Level.ERROR if status >= 500 else Level.WARNING if status >= 400 else Level.INFO


def guess_level(message: str) -> Level:
    return Level.ERROR if speaks_of_failure(message) else Level.INFO


def speaks_of_failure(message: str) -> bool:
    text = " " + message[:300].lower()
    found = _FAILURE.search(text) if _may_speak_of_failure(text) else None
    while found and text.endswith(_DENIALS, 0, found.start()):
        found = _FAILURE.search(text, found.end())
    return found is not None


def _may_speak_of_failure(text: str) -> bool:
    """Several times quicker than the pattern, and true of each of `FAILURE_WORDS`."""
    return (
        ("error" in text or "fa" in text or "exception" in text or "panic" in text or "traceback" in text)
        or ("refused" in text or " out" in text or "oom" in text or "no space" in text)
        or ("status=5" in text or '" 5' in text or not text.isascii())
    )
