"""Splits SQL into tokens at the very places where the server would.

A check is only as good as its idea of where strings and comments end. General SQL parsers differ from the
servers there, and reject much that DBAs type, so these are the servers' own rules and no more.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, cast

from engine.result import ToolError
from engine.text import clip
from tools.database.config import Dialect

Kind = Literal["word", "name", "string", "number", "comment", "symbol"]  # a name is a quoted identifier

_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_LETTER = r"A-Za-z_\x80-\U0010ffff"
_ESCAPED = r"'(?:[^'\\]|\\.|'')*+'"
# In PostgreSQL a string goes on, under the same rules, in a string that follows it on a later line.
_LINE_BREAK = r"(?:[ \t\f]|--[^\n\r]*+)*+[\n\r](?:\s|--[^\n\r]*+)*+"

_RULES = {
    "mysql": rf"""
        (?P<comment> (?:\#|--(?=\s|\Z))[^\n]* | /\*.*?\*/ )
      | (?P<string>  {_ESCAPED} | "(?:[^"\\]|\\.|"")*+" )
      | (?P<name>    `(?:[^`]|``)*+` )
      | (?P<number>  {_NUMBER} )
      | (?P<word>    [{_LETTER}$][{_LETTER}$0-9]* )
      | (?P<symbol>  (?!/\*)[^\s'"`] )
      | \s+""",
    "postgres": rf"""
        (?P<comment> --[^\n\r]* | /\* )
      | (?P<string>  [eE]{_ESCAPED}(?:{_LINE_BREAK}{_ESCAPED})*+ | '(?:[^']|'')*+'
                   | (?P<tag>\$(?:[{_LETTER}][{_LETTER}0-9]*)?\$).*?(?P=tag) )
      | (?P<name>    (?:[uU]&)?"(?:[^"]|"")*+" )
      | (?P<number>  {_NUMBER} )
      | (?P<word>    (?![eE]')[{_LETTER}][{_LETTER}$0-9]* )
      | (?P<symbol>  (?!\$[{_LETTER}$]|[eE]')[^\s'"] )
      | \s+""",
}
_PATTERNS = {dialect: re.compile(rules, re.VERBOSE | re.DOTALL | re.ASCII) for dialect, rules in _RULES.items()}
_COMMENT_EDGE = re.compile(r"/\*|\*/")


class Token(NamedTuple):
    kind: Kind
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def plain(self) -> str:
        """In lower case and, if it is a name, without its quotes."""
        return (self.text[1:-1] if self.kind == "name" else self.text).lower()


def tokenize(sql: str, dialect: Dialect) -> Iterator[Token]:
    position = 0
    while position < len(sql):
        match = _PATTERNS[dialect].match(sql, position)
        end = match and (_end_of_nested_comment(sql, position) if match[0] == "/*" else match.end())
        if not match or not end:
            raise ToolError(f"A quote or comment is never closed: {clip(sql[position:], 60)}", "ERR_BAD_QUERY")
        if match.lastgroup:
            yield Token(cast(Kind, match.lastgroup), sql[position:end], position)
        position = end


def _end_of_nested_comment(sql: str, start: int) -> int | None:
    depth = 0
    for edge in _COMMENT_EDGE.finditer(sql, start):
        depth += 1 if edge[0] == "/*" else -1
        if depth == 0:
            return edge.end()
    return None
