"""A card as Slack messages.

They are rich text, in which words are data and never markup. So only a card's `mentions` can mention anyone, and
nothing depends on how Slack reads Markdown.
"""

import hashlib
import html
import json
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, islice

from bot.slack.api import Json
from bot.slack.dates import Date, with_dates
from bot.slack.pages import PAGE_BYTES, pages_of
from bot.slack.paragraphs import Paragraph, Span, as_written, joined, paragraphs_of
from bot.text.cards import Button, Card
from engine.language import Language, Phrase
from engine.text import clip, clip_bytes, one_line

MAX_MESSAGES = 40  # for one card
MAX_TEXT_BYTES = 4000
MAX_BUTTONS = 25

CUT = Phrase("This is too long for Slack, so the rest is left out.", "内容过长，其余部分未能在 Slack 中显示。")
CHART = Phrase("Chart", "图表")

OPENS = "open:"  # before the action of a button that only shows something
NO_PREVIEWS = {"unfurl_links": False, "unfurl_media": False}

_MENTION = re.compile(r"<(?=@\w|![a-z]+[>|^])")


@dataclass(frozen=True)
class Message:
    text: str  # for notifications and screen readers
    blocks: list[Json]

    @property
    def fields(self) -> Json:
        return {"text": self.text, "blocks": self.blocks, "parse": "none"}

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(self.fields).encode()).hexdigest()[:16]


def render(
    card: Card,
    language: Language,
    *,
    most: int = MAX_MESSAGES,
    plain: bool = False,
    near: float | None = None,
    file: str | None = None,
) -> list[Message]:
    """Mentions go on the first message; the image's `file`, the status and the buttons on the last.

    `plain` shows the Markdown as it was written. `near` is when the card was, for times that have no date.
    """
    markdown, near = card.markdown[: most * PAGE_BYTES], near or time.time()
    pages = list(islice(pages_of(as_written(markdown) if plain else paragraphs_of(markdown)), most + 1))
    is_cut = len(pages) > most or markdown != card.markdown
    status = clip(one_line(f"{CUT(language) if is_cut else ''} {card.status}"), 500)
    if not (pages or status or card.buttons):
        return []
    pages, dated = pages[:most] or [[]], None if plain else near
    blocks = [[rich_text(page, dated)] if page else [] for page in pages]
    lines = [list(map(_line, page)) for page in pages]
    if card.mentions:
        blocks[0].append(_mentions(card.mentions))
    if file:
        blocks[-1].append({"type": "image", "slack_file": {"id": file}, "alt_text": CHART(language)})
    if status:
        blocks[-1].append(footnote(status, dated))
        lines[-1].append(status)
    if card.buttons:
        blocks[-1].append({"type": "actions", "elements": list(map(_button, range(MAX_BUTTONS), card.buttons))})
    texts = ["\n".join(each) or " / ".join(button.label for button in card.buttons) for each in lines]
    escaped = (clip_bytes(html.escape(_defused(text), quote=False), MAX_TEXT_BYTES) for text in texts)
    return list(map(Message, escaped, blocks))


def headlined(message: Message) -> Message:
    """A notification has room for one line."""
    return replace(message, text=message.text.strip().partition("\n")[0])


def rich_text(page: Sequence[Paragraph], near: float | None) -> Json:
    """Without `near`, times stay as they were written."""
    return {"type": "rich_text", "elements": list(_parts(page, near))}


def footnote(status: str, near: float | None) -> Json:
    """A context block can hold a date only in mrkdwn, where the words around it would be markup."""
    line = Paragraph("text", (Span(status).styled("italic"),))
    if near and any(isinstance(piece, Date) for piece in with_dates(line, near)):
        return rich_text([line], near)
    return {"type": "context", "elements": [plain_text(status)]}


def _mentions(ids: Sequence[str]) -> Json:
    elements: list[Json] = []
    for each in ids:
        kind = "usergroup" if each.startswith("S") else "user"
        elements += [{"type": kind, f"{kind}_id": each}, {"type": "text", "text": " "}]
    return {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": elements[:-1]}]}


def _line(paragraph: Paragraph) -> str:
    return {"bullet": "• ", "ordered": f"{paragraph.number}. "}.get(paragraph.kind, "") + paragraph.text


def _parts(page: Sequence[Paragraph], near: float | None) -> Iterator[Json]:
    for (kind, indent, _), numbered in groupby(enumerate(page), lambda pair: _run_of(*pair)):
        run = [paragraph for _, paragraph in numbered]
        pieces = [list(with_dates(each, near) if near else each.spans) for each in run]
        if kind in ("bullet", "ordered"):
            items = [_part("section", item) for item in pieces]
            start = {"offset": run[0].number - 1} if kind == "ordered" and run[0].number > 1 else {}
            yield {"type": "rich_text_list", "style": kind, "indent": indent, **start, "elements": items}
        elif kind == "code":
            yield from (_part("preformatted", each) for each in pieces)
        else:
            apart = [piece for each in pieces for piece in (Span("\n\n"), *each)]
            yield _part("quote" if kind == "quote" else "section", apart[1:])


def _run_of(position: int, paragraph: Paragraph) -> tuple[str, int, int]:
    """Neighbours for which this is the same share one element. Items of one list count up together."""
    return paragraph.kind, paragraph.indent, paragraph.number - position if paragraph.kind == "ordered" else 0


def _part(kind: str, pieces: Sequence[Span | Date]) -> Json:
    elements: list[Json] = []
    for _, run in groupby(pieces, type):
        alike = list(run)
        elements += map(_element, joined([each for each in alike if isinstance(each, Span)]))
        elements += (_date(each) for each in alike if isinstance(each, Date))
    return {"type": f"rich_text_{kind}", "elements": elements}


def _element(span: Span) -> Json:
    element: Json = {"type": "link", "url": span.url} if span.url else {"type": "text"}
    return element | {"text": _defused(span.text)} | _style(span)


def _date(date: Date) -> Json:
    element = {"type": "date", "timestamp": date.timestamp, "format": date.format, "fallback": date.span.text}
    return element | _style(date.span)


def _style(span: Span) -> Json:
    return {"style": dict.fromkeys(sorted(span.styles), True)} if span.styles else {}


def _button(position: int, button: Button) -> Json:
    # The question travels with the button: a modal must open within 3 s, on whichever replica hears the press.
    action_id = clip(f"{OPENS if button.opens else ''}{button.action}|{position}|{button.asks}", 255)
    element = {"type": "button", "text": plain_text(clip(button.label, 74)), "action_id": action_id}
    style = {"style": button.style} if button.style != "plain" else {}
    return element | style | ({"value": button.value} if button.value else {})


def action_and_question(action_id: str) -> tuple[str, str]:
    action, _, rest = action_id.partition("|")
    return action, rest.partition("|")[2]


def plain_text(text: str) -> Json:
    return {"type": "plain_text", "text": _defused(text), "emoji": False}


def _defused(text: str) -> str:
    """Slack does not promise to leave `<!channel>` alone even in plain words, so it gets an invisible break."""
    return _MENTION.sub("<\u200b", text).encode(errors="replace").decode()
