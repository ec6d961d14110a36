"""Which encoding a file is in."""

import codecs
from typing import Annotated

from pydantic import AfterValidator

CHINESE = "gb18030"  # which includes GBK and GB 2312

# Offered every encoding that it knows, the library takes UTF-8 with one damaged byte for some other.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


def encoding_of(content: bytes, legacy: str = CHINESE) -> str:
    """One of Unicode's, or `legacy`. For what fits none it is UTF-8, in which the bad bytes show as such."""
    import chardet  # slow to import, and most commands read no such file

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
        encoding_of(b"", name)
        return codecs.lookup(name).name
    except (ValueError, LookupError):
        raise ValueError("is no known encoding. Write one such as gbk, big5, shift_jis, cp1252 or utf-8") from None


Encoding = Annotated[str, AfterValidator(_known)]
