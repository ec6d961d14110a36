"""What the reader is shown: a short document whole, and of a long one its outline and its start."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from engine.evidence import MAX_DETAIL_BYTES
from engine.language import Language, Phrase
from engine.result import Result, ToolError
from engine.text import clip, clip_bytes, one_line
from tools.documents.limits import SHOWN_BYTES
from tools.documents.pages import SUBSTANTIAL_LENGTH, Gap, Heading, Page, as_ranges

OUTLINE_BYTES = 2500

TITLE = Phrase("{name}: {count} page(s).", "{name}：共 {count} 页。")
PAGE = Phrase("--- page {number} ---", "--- 第 {number} 页 ---")
OCR_PAGE = Phrase("--- page {number}, by OCR, which can misread ---", "--- 第 {number} 页（OCR 识别，可能有误）---")
NOT_READ = Phrase("Page(s) {pages} not read in full: {reason}", "第 {pages} 页未能完整读取：{reason}")
CANNOT_READ = Phrase("{name} could not be read: {reason}", "无法读取 {name}：{reason}")
BLANK = Phrase("{name} has no text on page(s) {pages}.", "{name} 的第 {pages} 页没有文字。")
OUTLINE = Phrase("Outline, with page numbers:", "目录（含页码）：")
CONTINUES = Phrase(
    'Not shown: page(s) {rest}. Call read_document with pages="{next}", or search this result with read_evidence.',
    '未显示第 {rest} 页。可调用 read_document 并指定 pages="{next}"，或用 read_evidence 搜索本结果。',
)
PAGE_CUT = Phrase("The rest of this page is in read_evidence.", "本页其余内容可用 read_evidence 查看。")
DETAIL_CUT = Phrase(
    "read_evidence holds only the pages before {page}.", "read_evidence 只保存了第 {page} 页之前的内容。"
)


@dataclass(frozen=True)
class Document:
    name: str
    page_count: int
    pages: Sequence[Page]  # those that were asked for
    outline: Sequence[Heading] = ()


def present(document: Document, language: Language) -> Result:
    """Raises `ToolError` rather than pass off the few stray words of an unread document as its text."""
    name, pages = document.name, document.pages
    gaps = [page.gap for page in pages if page.gap]
    if not any(len(page.text) >= (SUBSTANTIAL_LENGTH if page.gap else 1) for page in pages):
        if gaps:
            raise ToolError(CANNOT_READ(language, name=name, reason=gaps[0].reason(language)), gaps[0].code)
        return Result(BLANK(language, name=name, pages=_numbers(pages)), status="empty")

    head = [TITLE(language, name=name, count=document.page_count), *_gap_notes(pages, language)]
    if blank := [page for page in pages if not page.text and not page.gap]:
        head.append(BLANK(language, name=name, pages=_numbers(blank)))
    written = [page for page in pages if page.text]
    blocks = [f"{(OCR_PAGE if page.by_ocr else PAGE)(language, number=page.number)}\n{page.text}" for page in written]
    if _fitting(blocks, SHOWN_BYTES) == len(blocks):
        return Result("\n".join(head + blocks))

    outline = _outline(document, language) if len(pages) == document.page_count > 1 else []
    room = SHOWN_BYTES - sum(len(line.encode()) + 1 for line in outline)
    shown = blocks[: _fitting(blocks, room)] or [f"{clip_bytes(blocks[0], room)}\n{PAGE_CUT(language)}"]
    if rest := written[len(shown) :]:
        following = rest[: max(1, _fitting(blocks[len(shown) :], SHOWN_BYTES))]
        head.append(CONTINUES(language, rest=_numbers(rest), next=_numbers(following)))
    kept = max(1, _fitting(blocks, MAX_DETAIL_BYTES))
    if kept < len(blocks):
        head.append(DETAIL_CUT(language, page=written[kept].number))
    return Result("\n".join(head + outline + shown), detail="\n".join(blocks[:kept]))


def _fitting(blocks: Sequence[str], size: int) -> int:
    """How many of the first blocks fit in `size` bytes."""
    for count, block in enumerate(blocks):
        if (size := size - len(block.encode()) - 1) < 0:
            return count
    return len(blocks)


def _gap_notes(pages: Sequence[Page], language: Language) -> list[str]:
    by_gap: defaultdict[Gap, list[Page]] = defaultdict(list)
    for page in pages:
        if page.gap:
            by_gap[page.gap].append(page)
    return [NOT_READ(language, pages=_numbers(some), reason=gap.reason(language)) for gap, some in by_gap.items()]


def _outline(document: Document, language: Language) -> list[str]:
    """Where it is too long, it loses its deepest levels and then every other line, so that it still spans the whole."""
    headings = list(document.outline or _first_lines(document.pages))
    while True:
        top = min((heading.depth for heading in headings), default=0)
        lines = [f"{'  ' * (h.depth - top)}{clip(one_line(h.title), 70)} … {h.page}" for h in headings]
        if _fitting(lines, OUTLINE_BYTES) == len(lines):
            return [OUTLINE(language), *lines] if lines else []
        deepest = max(heading.depth for heading in headings)
        shallower = [heading for heading in headings if heading.depth < deepest]
        headings = shallower if len(shallower) >= 5 else headings[::2]


def _first_lines(pages: Sequence[Page]) -> list[Heading]:
    """An outline for a document that has none. A line that tops many pages is a running header."""
    tops = {
        page.number: [line for line in page.text.split("\n", 4)[:4] if any(map(str.isalpha, line))] for page in pages
    }
    seen = Counter(line for lines in tops.values() for line in lines)
    titles = {number: next((line for line in lines if seen[line] < 3), None) for number, lines in tops.items()}
    return [Heading(0, title, number) for number, title in titles.items() if title]


def _numbers(pages: Sequence[Page]) -> str:
    return clip(as_ranges(page.number for page in pages), 120)
