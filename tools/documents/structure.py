"""What pypdf finds in a PDF. These functions run in a child process, and only there is pypdf imported."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic
from typing import Any, Literal

from tools.documents.pages import Heading

EXTRACT_SECONDS = 20
MAX_HEADINGS = 2000
PICTURE_PIXELS = 250_000  # more than a logo has
DRAWING_BYTES = 500  # of content; more than a blank page has

# `collection`: its codes are a standard Chinese, Japanese or Korean set, whose table is in poppler-data.
# `unmapped`: its codes are bare glyph numbers, so that only OCR can tell the letters.
FontKind = Literal["plain", "collection", "unmapped"]

_COLLECTIONS = ("GB1", "CNS1", "Japan1", "Korea1", "KR")
_ENCODINGS_OF_PYPDF = re.compile(r"-UCS2-|Uni(GB|CNS|JIS)-UTF16|GB(pc|K)?-EUC|GBK2K|ETen(ms)?-B5|90ms-RKSJ")


@dataclass
class Layout:
    inches: float = 11.7  # of the longer side
    pixels: int = 0  # in all its images
    content_bytes: int = 0
    fonts: set[FontKind] = field(default_factory=set)

    @property
    def pictured(self) -> bool:
        return self.pixels >= PICTURE_PIXELS

    @property
    def blank(self) -> bool:
        return not self.pixels and self.content_bytes < DRAWING_BYTES


@dataclass(frozen=True)
class Survey:
    layouts: list[Layout]
    outline: list[Heading]


def survey(path: Path) -> Survey | Literal["encrypted", "corrupt"]:
    import pypdf

    try:
        reader = pypdf.PdfReader(path)
        # Many files have only an owner's password, which restricts editing and not reading.
        if reader.is_encrypted and not reader.decrypt(""):
            return "encrypted"
        layouts = [_layout(page) for page in reader.pages]
    except MemoryError:
        raise
    except NotImplementedError:  # a kind of encryption that takes a certificate
        return "encrypted"
    except Exception:  # a damaged file can make pypdf raise anything
        return "corrupt"
    outline: list[Heading] = []
    with suppress(Exception):
        outline = list(_bookmarks(reader, reader.outline, 0))[:MAX_HEADINGS]
    return Survey(layouts, outline)


def extract(path: Path, numbers: Sequence[int]) -> dict[int, str | None]:
    """Each page's text, or None where it is damaged, for as many pages as time allows."""
    import pypdf

    reader, deadline = pypdf.PdfReader(path), monotonic() + EXTRACT_SECONDS
    texts: dict[int, str | None] = {}
    for number in numbers:
        if monotonic() < deadline:
            texts[number] = None
            with suppress(Exception):
                texts[number] = _text(reader.pages[number - 1])
    return texts


def _text(page: Any) -> str:
    """pypdf reads the codes of a font that it cannot decode as if they were letters. Those become U+FFFD."""
    pieces: list[str] = []
    guessed = False

    def note(text: str, _matrix: object, _text_matrix: object, font: Any, _size: object) -> None:
        nonlocal guessed
        if font and _kind(font) != "plain" and not _ENCODINGS_OF_PYPDF.search(str(_entry(font, "/Encoding"))):
            text, guessed = re.sub(r"[^ \n]", "\ufffd", text), True
        pieces.append(text)

    whole: str = page.extract_text(visitor_text=note)
    return "".join(pieces) if guessed else whole


def _layout(page: Any) -> Layout:
    layout = Layout()
    try:
        layout.inches = max(abs(page.mediabox.width), abs(page.mediabox.height), 72) / 72
        contents = _entry(page, "/Contents") or []
        streams = [part.get_object() for part in contents] if isinstance(contents, list) else [contents]
        _note_resources(page, layout, set())
        layout.content_bytes += sum(len(stream.get_data()) for stream in streams)
    except Exception:  # a damaged page should neither cost the others nor pass for a blank one
        layout.content_bytes = DRAWING_BYTES
    return layout


def _note_resources(owner: Any, layout: Layout, seen: set[int]) -> None:
    resources = _entry(owner, "/Resources") or {}
    layout.fonts.update(_kind(font.get_object()) for font in (_entry(resources, "/Font") or {}).values())
    for reference in (_entry(resources, "/XObject") or {}).values():
        item = reference.get_object()
        if _entry(item, "/Subtype") == "/Image":
            layout.pixels += _entry(item, "/Width") * _entry(item, "/Height")
        elif id(item) not in seen:
            seen.add(id(item))
            layout.content_bytes += DRAWING_BYTES
            _note_resources(item, layout, seen)


def _kind(font: Any) -> FontKind:
    if _entry(font, "/Subtype") != "/Type0":
        return "plain"
    if isinstance(_entry(font, "/ToUnicode"), dict) or _entry(font, "/ToUnicode") == "/Identity-H":
        return "plain"
    system = _entry(font["/DescendantFonts"][0].get_object(), "/CIDSystemInfo") or {}
    return "collection" if _entry(system, "/Ordering") in _COLLECTIONS else "unmapped"


def _entry(dictionary: Any, key: str) -> Any:
    value = dictionary.get(key)
    return None if value is None else value.get_object()


def _bookmarks(reader: Any, items: list[Any], depth: int) -> Iterator[Heading]:
    for item in items:
        if isinstance(item, list):
            yield from _bookmarks(reader, item, depth + 1)
        elif (index := reader.get_destination_page_number(item)) is not None:
            yield Heading(depth, str(item.title), index + 1)
