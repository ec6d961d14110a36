"""Asks the server for the lines that may match a regular expression. It cannot run one over a whole record."""

import re

from engine.patterns import regex_or_text
from tools.logs.record import Level
from tools.opensearch.dsl import Json, all_of, any_of
from tools.opensearch.mapping import Field, Mapping
from tools.opensearch.severity import severities

MAX_CLAUSES = 200
WORDS_PER_BRANCH = 2
MIN_WORD, MAX_WORD = 3, 40

_PIECE = re.compile(
    r"""(?: \\[pPx]\{[^}]*\} | \\[pP]. | \\x.. | \\\d+ | \\. | \[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\] | . )
        (?P<repeat>(?:[?*+]|\{[\d,]+\})*)""",
    re.VERBOSE | re.DOTALL,
)
_LITERAL = re.compile(r"[a-z0-9]+|[\u4e00-\u9fff]")  # what the standard analyser never splits


def needed_words(pattern: str) -> list[list[str]]:
    """For each branch of the pattern, words that all its matches hold. Groups and classes are passed over."""
    regex = regex_or_text(pattern)
    if r"\Q" in regex:
        return [[]]
    branches, depth = [""], 0
    for piece in _PIECE.finditer(regex):
        sign = piece[0][0]
        depth += (sign == "(") - (sign == ")")
        if sign == "|" and not depth:
            branches.append("")
        else:
            branches[-1] += sign.lower() if not depth and not piece["repeat"] else " "
    words = [
        [word for word in _LITERAL.findall(text) if len(word) >= MIN_WORD or not word.isascii()] for text in branches
    ]
    return [list(branch) for branch in dict.fromkeys(map(tuple, words))]


def may_match(pattern: str, mapping: Mapping) -> Json | None:
    """None if the pattern has no words to go by."""
    fields = [
        field
        for role in ("message", "stack", "exception", "reason", "service", "status", "own")
        for field in mapping.of(role, "text", "keyword", "number")
    ]
    # A record shows its fields as `name=value`, and its level by a name of ours.
    ours = " ".join(
        [*(field.name.lower() for field in mapping.of("own", "text", "keyword", "number")), "status info debug"]
    )
    branches = {
        tuple(sorted({word for word in words if word not in ours}, key=_telling)[:WORDS_PER_BRANCH])
        for words in needed_words(pattern)
    }
    room = MAX_CLAUSES // max(1, sum(map(len, branches)))
    if not all(branches) or room < len(mapping.of("message")):
        return None
    fields = sorted(fields, key=lambda field: field not in mapping.of("message") and "trace" not in field.name.lower())
    return any_of(all_of(*(_holding(word, fields[:room], mapping) for word in words)) for words in sorted(branches))


def _telling(word: str) -> tuple[bool, int, str]:
    """An id says more than a word, and a long word more than a short one."""
    return word.isalpha(), -len(word), word


def _holding(word: str, fields: list[Field], mapping: Mapping) -> Json:
    anywhere = {"value": f"*{word[:MAX_WORD]}*", "case_insensitive": True}
    queries = [field.has({"wildcard": {field.name: anywhere}}) for field in fields if field.kind != "number"]
    if word.isdecimal():
        number = {"query": word, "lenient": True}
        queries += [field.has({"match": {field.name: number}}) for field in fields if field.kind == "number"]
    errors, warnings, _ = severities(mapping)
    by_level = {Level.CRITICAL: errors, Level.ERROR: errors, Level.WARNING: warnings}
    return any_of([*queries, *(query for level, query in by_level.items() if word in level.name.lower())])
