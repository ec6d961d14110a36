"""Logs saved as JSON that is not one object to a line: an array, or objects that were pretty-printed."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress

_REMARK = r"(?:```|#|//|\$ )[^\r\n]*+\s*+"  # a fence, a title, or the command that wrote it
_OPENING = re.compile(rf"\s*+(?:{_REMARK}){{0,5}}(?=\[\s*\{{|\{{[ \t]*[\r\n])")
_BETWEEN_ITEMS = re.compile(r"[\s,\[\]`]*+(?=\{|\Z)")


def is_export(start: str) -> bool:
    return _OPENING.match(start) is not None


def lines_of(text: str) -> Iterator[str]:
    """An export's items, one to a line, and then whatever is left as it stands."""
    end, decoder = 0, json.JSONDecoder()
    if opening := _OPENING.match(text):
        end = opening.end()
        with suppress(ValueError, RecursionError):
            while gap := _BETWEEN_ITEMS.match(text, end):
                if gap.end() == len(text):
                    return
                item, end = decoder.raw_decode(text, gap.end())
                yield json.dumps(item, ensure_ascii=False)
    yield from io.StringIO(text[end:], newline=None)
