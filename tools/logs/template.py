"""What a message has in common with its repeats: its words, less the numbers, ids and names."""

import re
from functools import lru_cache

from engine.redact import redact
from engine.text import clip, one_line

VARIABLE = "<*>"
MAX_TEMPLATE_LENGTH = 240
MAX_READ_LENGTH = 600
COMPARED_LENGTH = 80

# The first pass runs on every line, so it is one pattern that starts at a digit, which `re` finds quickly.
# It leaves few enough shapes for the careful second pass to be cached. An HTTP status is not a variable.
_STATUS = r"""\d\d\b(?:(?<=status[=\ ][1-5]..)|(?<=HTTP\ [1-5]..)|(?<=HTTP/1\.."\ [1-5]..))"""
_FROM_A_DIGIT = re.compile(
    rf"[0-9](?<![0-9].)(?!{_STATUS})[0-9A-Za-z]*+(?:[-.:][0-9a-f]++(?![g-zA-Z]))*+", re.VERBOSE | re.ASCII
)
_CUT_WORD = re.compile(r'(?<=[\s,"])[^\s,"]*+$')
_VARIABLES = re.compile(
    r"""(?<![\w.+-])[\w.+-]++@[\w-]++\.[\w.]++                              # an email address
      | (?<![\w\0-])(?=[\w-]*+\0)[\w\0-]++                                  # a word with a digit in it
      | \b[a-f]{8,}\b
      | \b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\b""",
    re.VERBOSE | re.ASCII,
)
_IDENTITY = re.compile(
    r"""((?:user|username|customer|account|session|email|login|\bid|_id|(?-i:Id))=)[^\s,;&]+""", re.I
)
_RUN = re.compile(r"<\*>(?:[ ,.:/+]{0,2}<\*>)+")
# Of a zone, numbers, a thread and a level. Any other word belongs to the message.
_UNREAD_HEADER = re.compile(
    r"(?:\[[^\]]*+\]|[^\w\[]|\d|m=|[A-Z]{3,8}\b|Error\b|Warning\b|[A-Z][a-z]++/\w++|\w++@\w++)*+", re.ASCII
)
_EXCEPTION = re.compile(
    r"^(?:Caused by: )?((?:[\w$.]*(?:Error|Exception|Throwable)|(?:[\w$]+\.)+[A-Z][\w$]*)(?:: .*)?)$", re.MULTILINE
)


def template_of(message: str) -> str:
    """Depends on the message alone, so templates can be stored and compared. It holds no secret."""
    if "\n" not in message and len(message) <= MAX_READ_LENGTH:  # nearly all
        return _mask(_FROM_A_DIGIT.sub("\0", message))
    first, cause = gist(message)
    if not cause:
        return _template_of_line(first)
    kind, colon, said = cause.partition(": ")
    if not _EXCEPTION.match(kind):
        return f"{_template_of_line(first)} | {_template_of_line(cause)}"
    return f"{_template_of_line(first)} | {kind[-100:]}{colon}{_template_of_line(said)}"


def recognises(stored: str, template: str) -> bool:
    """Whether a stored template is of the same line, though an earlier release made it.

    That one may have hidden less, left a header that it could not read at the front, or not seen the exception.
    """
    if stored == template:
        return True
    stored, template = _tidy(stored).removesuffix("…"), template if " | " in stored else template.partition(" | ")[0]
    start = stored.find(template[:COMPARED_LENGTH]) if template else -1
    if start < 0:
        return False
    header, rest = stored[:start], stored[start:]
    agrees = rest == template or (len(stored) >= MAX_TEMPLATE_LENGTH - 1 and template.startswith(rest))
    return agrees and _UNREAD_HEADER.fullmatch(header) is not None


def gist(message: str) -> tuple[str, str]:
    """A message's first line and, if a stack trace follows, the last exception in it."""
    first, _, rest = message.partition("\n")
    causes = _EXCEPTION.findall(rest)
    if not causes and first.rstrip().endswith(":"):
        return first, next((line for line in reversed(rest.splitlines()) if line[:1].strip()), "")
    return first, causes[-1] if causes else ""


def _template_of_line(line: str) -> str:
    if len(line) > MAX_READ_LENGTH:
        line = _CUT_WORD.sub("", line[:MAX_READ_LENGTH])  # half a secret would not be recognised
    return _mask(_FROM_A_DIGIT.sub("\0", line))


@lru_cache(maxsize=8192)
def _mask(shape: str) -> str:
    return _tidy(_RUN.sub(VARIABLE, _IDENTITY.sub(rf"\1{VARIABLE}", _VARIABLES.sub(VARIABLE, shape))))


@lru_cache(maxsize=4096)
def _tidy(masked: str) -> str:
    return clip(one_line(redact(masked)), MAX_TEMPLATE_LENGTH)
