"""Which encoding a file is in."""

import codecs
from typing import Annotated, Any

from pydantic_core import CoreSchema, core_schema

CHINESE = "gb18030"  # which includes GBK and GB 2312

# Offered every encoding that it knows, the library takes UTF-8 with one damaged byte for some other.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


def encoding_of(content: bytes, legacy: str = CHINESE) -> str:
    """One of Unicode's, or `legacy`. For what fits none it is UTF-8, in which the bad bytes show as such."""
    if _is_utf_8(content):
        return "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"
    return _guess(content, legacy)


def _is_utf_8(content: bytes) -> bool:
    """It may be cut inside its last character. UTF-16 of plain English is valid UTF-8 too, but for its zeros."""
    try:
        text, length = codecs.utf_8_decode(content, "strict", False)
    except UnicodeDecodeError:
        return False
    return "\0" not in text and (length == len(content) or not text.isascii())


def _guess(content: bytes, legacy: str) -> str:
    import chardet  # it takes 30 MiB, and nearly every file is UTF-8

    found = chardet.detect(
        content,
        max_bytes=len(content) or 1,
        include_encodings=(*_UNICODE, legacy),
        no_match_encoding="utf-8",
        compat_names=False,
    )["encoding"]
    return "utf-8" if found in (None, "ascii") else str(found)


def _known(name: str) -> str:
    try:
        if (known := codecs.lookup(name).name) not in (*_UNICODE, CHINESE):
            _guess(b"", name)
        return known
    except (ValueError, LookupError):
        raise ValueError("is no known encoding. Write one such as gbk, big5, shift_jis, cp1252 or utf-8") from None


class _Known:
    """Pydantic's `AfterValidator`, without the import that would double a log worker's memory."""

    def __get_pydantic_core_schema__(self, source: type, handler: Any) -> CoreSchema:
        return core_schema.no_info_after_validator_function(_known, handler(source))


Encoding = Annotated[str, _Known()]
