"""Reads Markdown into a flat run of styled paragraphs, which is all that Slack's rich text can hold."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

MAX_INDENT = 5
MAX_NESTING = 20
MAX_URL_LENGTH = 3000
MAX_TABLE_WIDTH = 72  # a wider grid wraps into nonsense in a thread's pane, so its rows become a list


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        """Whatever is not a web address stays as it was written, such as `[E1](payments)`."""
        return bool(_BARE_URL.match(url))


# Without references, a line such as "[E2]: timeout" is shown and not taken for a link's definition.
_PARSER = _Parser("js-default", {"maxNesting": MAX_NESTING}).disable("reference")
_CODE_SPAN = re.compile(r"`[^`]+`")
_PIPE = re.compile(r"(?<!\\)\|")
_STYLES = {"strong": "bold", "em": "italic", "s": "strike"}
_BARE_URL = re.compile(r"(https?://[^\W_][!#-&*-;=?-Z_a-z~]*(?<![.,;:!?*]))", re.ASCII)
# CommonMark leaves **原因：**磁盘已满 as it is, for want of a space that Chinese does not have.
_CRAMPED_BOLD = re.compile(r"\*\*([^*\s][^*\n]{0,200}[^*\s])\*\*")
_WIDE = re.compile(r"[\u3000-\u9fff\uff00-\uffef]")

Kind = Literal["text", "quote", "code", "bullet", "ordered"]


@dataclass(frozen=True)
class Span:
    text: str
    styles: frozenset[str] = frozenset()
    url: str | None = None

    def styled(self, style: str) -> "Span":
        return replace(self, styles=self.styles | {style})


@dataclass(frozen=True)
class Paragraph:
    kind: Kind
    spans: tuple[Span, ...]
    indent: int = 0
    number: int = 1  # of an ordered item

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


def paragraphs_of(markdown: str) -> list[Paragraph]:
    tokens = _parse(markdown)
    if any(token.level >= MAX_NESTING - 1 for token in tokens):  # the parser has dropped whatever was deeper
        return as_written(markdown)
    try:
        return [found for found in _blocks(SyntaxTreeNode(tokens).children, "text", 0) if found.text.strip()]
    except RecursionError:  # emphasis has no such limit
        return as_written(markdown)


def as_written(markdown: str) -> list[Paragraph]:
    return [Paragraph("text", (Span(markdown),))] if markdown.strip() else []


def _parse(markdown: str) -> list[Token]:
    """In a table, the bar in `code=~"5..|429"` would end the cell, and the row would lose its last one."""
    tokens = _PARSER.parse(markdown)
    rows = [token.map[0] for token in tokens if token.type == "tr_open" and token.map]
    lines = re.split(r"\r\n?|\n", markdown)
    for row in rows:
        lines[row] = _CODE_SPAN.sub(lambda code: _PIPE.sub(r"\\|", code[0]), lines[row])
    return _PARSER.parse("\n".join(lines)) if rows else tokens


def _blocks(nodes: Sequence[SyntaxTreeNode], kind: Kind, depth: int) -> Iterator[Paragraph]:
    for node in nodes:
        match node.type:
            case "paragraph":
                yield Paragraph(kind, _spans(node))
            case "heading":
                yield Paragraph(kind, tuple(span.styled("bold") for span in _spans(node)))
            case "fence" | "code_block":
                yield Paragraph("code", (Span(node.content.rstrip("\n")),))
            case "blockquote":
                yield from _blocks(node.children, "quote", depth)
            case "bullet_list" | "ordered_list":
                yield from _items(node, depth)
            case "table":
                yield from _table(
                    [[_spans(cell) for cell in row.children] for part in node.children for row in part.children]
                )
            case "hr":
                yield Paragraph(kind, (Span("─" * 12),))


def _items(node: SyntaxTreeNode, depth: int) -> Iterator[Paragraph]:
    kind: Kind = "ordered" if node.type == "ordered_list" else "bullet"
    for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
        rest = list(_blocks(item.children, "text", depth + 1))
        spans: tuple[Span, ...] = ()
        while rest and rest[0].kind == "text":
            spans += (Span("\n"),) * bool(spans) + rest.pop(0).spans
        yield Paragraph(
            kind if spans else "text", spans or (Span(item.info + item.markup),), min(depth, MAX_INDENT), number
        )
        yield from rest


def _table(rows: list[list[tuple[Span, ...]]]) -> Iterator[Paragraph]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    if sum(widths) + 2 * len(widths) > MAX_TABLE_WIDTH and len(rows) > 1:
        for row in rows[1:]:
            spans: list[Span] = []
            for heading, cell in zip(rows[0], row, strict=True):
                spans += [*(span.styled("bold") for span in heading), Span(": " if heading else ""), *cell, Span("\n")]
            yield Paragraph("bullet", tuple(spans[:-1]))
        return
    grid: list[Span] = []
    rule: list[tuple[Span, ...]] = [(Span("-" * width),) for width in widths]
    for row in [rows[0], rule, *rows[1:]]:
        for cell, width in zip(row, widths, strict=True):
            grid += [*(Span(span.text, url=span.url) for span in cell), Span(" " * (width - _width(cell) + 2))]
        grid[-1] = Span("\n")
    yield Paragraph("code", joined(grid[:-1]))


def _width(cell: Sequence[Span]) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for span in cell for letter in span.text)


def _spans(node: SyntaxTreeNode) -> tuple[Span, ...]:
    return joined([span for inline in node.children for span in _inline(inline, Span(""), inline.content)])


def _inline(parent: SyntaxTreeNode, look: Span, source: str) -> Iterator[Span]:
    for node in parent.children:
        match node.type:
            case "text" | "text_special":
                yield from _words(replace(look, text=node.content), source)
            case "code_inline":
                yield replace(look, text=node.content).styled("code")
            case "softbreak" | "hardbreak":
                yield Span("\n")
            case "link" | "image":  # an image becomes a link, because Slack would fetch it
                yield from _link(node, look, source)
            case _:
                yield from _inline(node, look.styled(_STYLES[node.type]), source)


def _link(node: SyntaxTreeNode, look: Span, source: str) -> Iterator[Span]:
    url, title = str(node.attrs.get("href") or node.attrs.get("src") or ""), node.attrs.get("title")
    if not url:  # as in `handlers[0]()`
        yield replace(look, text="![" if node.type == "image" else "[")
        yield from _inline(node, look, source)
        yield replace(look, text=f']("{title}")' if title else "]()")
        return
    linked = replace(look, url=url) if _can_open(url) else look
    yield from _inline(node, linked, source) if node.children else [replace(linked, text=url)]
    yield replace(look, text=f" ({title})" if title else "")


def _words(span: Span, source: str) -> Iterator[Span]:
    cramped = _WIDE.search(span.text) and "\\*" not in source
    for is_bold, words in _alternating(_CRAMPED_BOLD.split(span.text) if cramped else [span.text]):
        for is_url, piece in _alternating([words] if span.url else _BARE_URL.split(words)):
            found = replace(span, text=piece, url=piece if is_url and _can_open(piece) else span.url)
            yield found.styled("bold") if is_bold else found


def _alternating(pieces: list[str]) -> Iterator[tuple[bool, str]]:
    return ((bool(index % 2), piece) for index, piece in enumerate(pieces))


def _can_open(url: str) -> bool:
    return bool(_BARE_URL.match(url)) and len(url) <= MAX_URL_LENGTH


def joined(spans: Sequence[Span]) -> tuple[Span, ...]:
    """The same text in as few spans as can be, none of them empty."""
    runs = groupby((span for span in spans if span.text), lambda span: (span.styles, span.url))
    return tuple(Span("".join(span.text for span in run), *look) for look, run in runs)
