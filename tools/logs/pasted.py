"""Text that a person uploaded or piped, which may or may not be a log."""

import re
from datetime import UTC
from itertools import islice

from tools.logs.exports import lines_of
from tools.logs.parse import parse_lines

SAMPLE_LINES = 200

_TABLE_HEADER = re.compile(r"[^\d,;\t{]+(?:[,;\t][^\s,;:][^,;:\t]*)+")
_UNDATED_LOG_LINE = re.compile(
    r"""(?:\[?[\d:.,/\ ]{8,30}\]?\ (?:\[[^\]]*\]\ )?)?\[?(?:DEBUG|INFO|WARN|ERROR|FATAL)
      | \s+(?:at\ \S+\ ?[(:]|File\ ")|Traceback\ \(
      | \#\ (?:User@Host|Query_time):|SET\ timestamp=|level=|\{.{0,200}"(?:level|severity)":""",
    re.VERBOSE,
)


def looks_like_log(text: str) -> bool:
    """Whether a fair share of its first lines have a time or a level, or belong to a stack trace."""
    lines = [line.rstrip()[:20_000] for line in islice(filter(str.strip, lines_of(text)), SAMPLE_LINES)]
    if lines and _TABLE_HEADER.fullmatch(lines[0]):
        return False
    dated = sum(record.time is not None for line in lines for record in parse_lines([line], "", UTC))
    return dated + sum(bool(_UNDATED_LOG_LINE.match(line)) for line in lines) >= max(2, len(lines) / 5)
