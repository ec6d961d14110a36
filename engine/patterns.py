"""Patterns written by a person or a model. RE2 runs in linear time, so none of them can hang a search."""

from collections.abc import Callable

import re2

from engine.result import ToolError

MAX_PATTERN_LENGTH = 1000


def matcher(pattern: str) -> Callable[[str], object]:
    """A case-insensitive search for a regular expression, or for the very text if it is not one."""
    if len(pattern) > MAX_PATTERN_LENGTH:
        raise ToolError(f"The pattern is longer than {MAX_PATTERN_LENGTH} characters.", "ERR_BAD_ARGUMENTS")
    options = re2.Options()
    options.case_sensitive = False
    options.log_errors = False
    literal = re2.escape(pattern)
    try:
        # People paste lines such as `timeout (5s)`, which are valid patterns that don't match themselves.
        compiled = re2.compile(f"{literal}|{pattern}", options)
    except re2.error:
        compiled = re2.compile(literal, options)
    search: Callable[[str], object] = compiled.search
    return search
