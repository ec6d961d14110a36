"""Tells errors and warnings from the rest on the server: by a document's level or, failing that, by its words."""

from collections.abc import Iterator

from tools.logs.levels import BY_LETTER, BY_NAME, level_of_severity
from tools.logs.record import Level
from tools.opensearch.documents import level_of_text
from tools.opensearch.dsl import Json, all_of, any_of, none_of, one_of
from tools.opensearch.mapping import Mapping

_ERROR_WORDS = "error err exception fatal critical crit severe emerg panic traceback failed failure refused segfault"
_ERROR_PHRASES = (
    *("timed out", "out of memory", "no space left", "level 50", "level 60", "错误", "异常", "失败", "超时"),
    *(f"{before} {status}" for before in ("1.1", "status") for status in (500, 502, 503, 504)),  # HTTP/1.1" 502
)
_WARNING_WORDS, _WARNING_PHRASES = "warn warning wrn", ("level 40", "警告")

_NUMBERS = (*range(1, 70), *range(100, 801, 50))
_SPELLINGS = sorted({*BY_LETTER, *(case(name) for name in BY_NAME for case in (str.lower, str.upper, str.title))})


def severities(mapping: Mapping) -> tuple[Json, Json, Json]:
    """Queries for the errors, the warnings and the rest. Each document matches one."""
    unstated = none_of(_stated(mapping, *Level))
    traces = [field.exists for field in mapping.of("stack")]
    failing = any_of([*traces, *_statuses(mapping, 500), *_saying(mapping, _ERROR_WORDS, _ERROR_PHRASES)])
    warning = any_of([*_statuses(mapping, 400), *_saying(mapping, _WARNING_WORDS, _WARNING_PHRASES)])
    errors = any_of([*_stated(mapping, Level.ERROR, Level.CRITICAL), all_of(unstated, failing)])
    warnings = any_of([*_stated(mapping, Level.WARNING), all_of(unstated, warning)])
    return errors, all_of(warnings, none_of([errors])), none_of([errors, warnings])


def _stated(mapping: Mapping, *levels: Level) -> Iterator[Json]:
    for field in mapping.of("level", "text", "keyword", "number"):
        values = _NUMBERS if field.kind == "number" else (*_SPELLINGS, *map(str, _NUMBERS))
        yield field.has(one_of(field.name, (value for value in values if level_of_text(value) in levels)))
    for field in mapping.of("severity", "number"):
        yield field.has(one_of(field.name, (number for number in range(25) if level_of_severity(number) in levels)))


def _statuses(mapping: Mapping, least: int) -> Iterator[Json]:
    for field in mapping.of("status", "text", "keyword", "number"):
        yield field.has(one_of(field.name, map(str, range(least, least + 100))))


def _saying(mapping: Mapping, words: str, phrases: tuple[str, ...]) -> Iterator[Json]:
    for field in mapping.of("message", "text"):
        yield field.has({"match": {field.name: words}})
        yield from (field.has({"match_phrase": {field.name: phrase}}) for phrase in phrases)
    for field in mapping.of("message", "keyword"):
        anywhere = {"value": f".*({'|'.join(words.split())}).*", "case_insensitive": True}
        yield field.has({"regexp": {field.name: anywhere}})
