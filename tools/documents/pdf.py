"""A PDF's pages, each read by the means that suits it: pdftotext, pypdf or OCR."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from engine.language import Language, Phrase
from engine.result import ToolError
from tools.documents import children, ocr
from tools.documents.legibility import is_garbled, respace, right_to_left_words, tidy
from tools.documents.pages import Gap, Page, parse_ranges
from tools.documents.programs import MISSING_PACK, installed
from tools.documents.structure import Layout, extract, survey
from tools.documents.view import Document

MAX_PAGES = 1000  # in one call
MAX_SECONDS = 50  # so that what OCR has read is returned before the usual limit on a tool
CAPTION_LENGTH = 300  # a pictured page with less text than this may be a scan with a header stamped on it
PAGE_NUMBER_LENGTH = 12

ENCRYPTED = Phrase(
    "{name} needs a password to open. Upload a copy without one, for example by printing it to PDF.",
    "{name} 需要密码才能打开。请上传没有密码的副本，例如先把它打印成 PDF。",
)
CORRUPT = Phrase(
    "{name} is damaged or cut off. Download or export it again.", "{name} 已损坏或不完整。请重新下载或导出。"
)
NO_PAGES = Phrase("{name} has no pages. Export it again.", "{name} 没有任何页面。请重新导出。")
NO_TABLES = Gap(
    Phrase(
        "its Chinese, Japanese or Korean font needs poppler's data (apt-get install poppler-utils poppler-data).",
        "其中的中日韩字体需要 poppler 及其数据包（apt-get install poppler-utils poppler-data）。",
    ),
    "ERR_MISSING_PROGRAM",
)
DAMAGED = Gap(Phrase("the content is damaged. Export it again.", "内容已损坏，请重新导出。"), "ERR_CORRUPT")


def is_cut_off(content: bytes) -> bool:
    """Parsers patch up half a download, and would show its first pages as if they were all."""
    return content.rfind(b"startxref") <= content.rfind(b"endobj")


async def read_pdf(path: Path, name: str, ranges: str | None, language: Language) -> Document:
    deadline = asyncio.get_running_loop().time() + MAX_SECONDS
    found = await children.call(survey, path)
    if found == "encrypted":
        raise ToolError(ENCRYPTED(language, name=name), "ERR_ENCRYPTED")
    if found == "corrupt":
        raise ToolError(CORRUPT(language, name=name), "ERR_CORRUPT")
    if not found.layouts:
        raise ToolError(NO_PAGES(language, name=name), "ERR_EMPTY")

    numbers = parse_ranges(ranges, len(found.layouts), language)
    layouts = {number: found.layouts[number - 1] for number in numbers[:MAX_PAGES]}
    texts, has_tables = await _text_layer(path, layouts)
    pages, scans = await asyncio.to_thread(_sort_out, texts, layouts, has_tables)
    if scans:
        pages |= {page.number: page for page in await ocr.read_scans(path, scans, deadline)}
    asked_for = [pages.get(number) or Page(number, gap=ocr.LATER) for number in numbers]
    return Document(name, len(found.layouts), asked_for, found.outline)


async def _text_layer(path: Path, layouts: dict[int, Layout]) -> tuple[dict[int, str | None], bool]:
    """Each page's text, and whether poppler had the character tables that the file needs."""
    # Only the order of drawing keeps both the rows of a table and the columns of a page, but it runs words together.
    as_drawn, has_tables = await _pdftotext(path, list(layouts), "-raw")
    as_read, _ = await _pdftotext(path, list(layouts))

    def suits_pypdf(number: int) -> bool:
        fonts = layouts[number].fonts
        if number not in as_drawn or "unmapped" in fonts or ("collection" in fonts and not has_tables):
            return True
        return bool(right_to_left_words(as_drawn[number]))

    doubtful = await asyncio.to_thread(lambda: list(filter(suits_pypdf, layouts)))
    by_pypdf = await children.call(extract, path, doubtful) if doubtful else {}

    def best(number: int) -> str | None:
        model = as_read.get(number, "")
        if number not in by_pypdf:
            return respace(as_drawn[number], model)
        # Right to left, pypdf spells the words well and poppler orders them well. Where they spell alike, take poppler.
        words = right_to_left_words(by_pypdf[number] or "")
        return model if len(words & right_to_left_words(model)) > len(words) / 2 else by_pypdf[number]

    numbers = (as_drawn.keys() - doubtful) | by_pypdf.keys()
    return await asyncio.to_thread(lambda: {number: best(number) for number in numbers}), has_tables


async def _pdftotext(path: Path, numbers: Sequence[int], *options: str) -> tuple[dict[int, str], bool]:
    if not await installed("pdftotext"):
        return {}, False
    first, last = numbers[0], numbers[-1]
    finished = await children.run("pdftotext", *options, "-enc", "UTF-8", "-f", str(first), "-l", str(last), path, "-")
    texts = finished.output.decode(errors="replace").split("\f")[:-1]
    in_step = finished.succeeded and len(texts) == last - first + 1  # a form feed in the text would shift the pages
    return {number: texts[number - first] for number in numbers if in_step}, MISSING_PACK not in finished.errors


def _sort_out(
    texts: dict[int, str | None], layouts: dict[int, Layout], has_tables: bool
) -> tuple[dict[int, Page], dict[Page, float]]:
    """The pages by number, and those of them that need OCR with their size."""
    pages, scans = {}, {}
    for number, text in sorted(texts.items()):
        layout = layouts[number]
        if text is None:
            pages[number] = Page(number, gap=DAMAGED)
        elif "collection" in layout.fonts and not has_tables and "\ufffd" in text:
            pages[number] = Page(number, "" if is_garbled(text) else tidy(text), gap=NO_TABLES)
        else:
            page = pages[number] = Page(number, "" if is_garbled(text) else tidy(text))
            if _may_be_scan(page.text, layout) or (text.strip() and not page.text):
                scans[page] = layout.inches
    return pages, scans


def _may_be_scan(text: str, layout: Layout) -> bool:
    if layout.pictured:
        return len(text) < CAPTION_LENGTH
    return len(text) < PAGE_NUMBER_LENGTH and not layout.blank  # its letters may be drawn as outlines
