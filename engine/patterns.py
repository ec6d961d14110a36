"""Patterns written by a person or a model. RE2 runs in linear time, so none of them can hang a search."""

from collections.abc import Callable
from typing import Any

import re2

from engine.result import ToolError

MAX_PATTERN_LENGTH = 1000


def matcher(pattern: str) -> Callable[[str], object]:
    """A case-insensitive search for a regular expression, or for the very text if it is not one."""
    search: Callable[[str], object] = _compile(regex_or_text(pattern)).search
    return search


def regex_or_text(pattern: str) -> str:
    """What `matcher` looks for, as a regular expression that a server with RE2's syntax can run too."""
    if len(pattern) > MAX_PATTERN_LENGTH:
        raise ToolError(f"The pattern is longer than {MAX_PATTERN_LENGTH} characters.", "ERR_BAD_ARGUMENTS")
    literal: str = re2.escape(pattern)
    # People paste lines such as `timeout (5s)`, which are valid patterns that don't match themselves.
    either = pattern if literal == pattern else f"{literal}|{pattern}"
    try:
        _compile(either)
    except re2.error:
        return literal
    return either


def _compile(regex: str) -> Any:
    options = re2.Options()
    options.case_sensitive = False
    options.log_errors = False
    options.never_capture = True  # nobody reads the groups, and tracking hundreds takes longer than the search
    return re2.compile(regex, options)
