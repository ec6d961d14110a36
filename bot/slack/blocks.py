"""A card as Slack messages.

They are rich text, in which words are data and never markup. So nothing that a card says can mention anyone, and
nothing depends on how Slack reads Markdown.
"""

import hashlib
import html
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, islice

from bot.slack.api import Json
from bot.slack.pages import PAGE_BYTES, pages_of
from bot.slack.paragraphs import Paragraph, Span, as_written, joined, paragraphs_of
from bot.text.cards import Button, Card
from engine.language import Language, Phrase
from engine.text import clip, clip_bytes, one_line

MAX_MESSAGES = 40  # for one card
MAX_TEXT_BYTES = 4000
MAX_BUTTONS = 25

CUT = Phrase("This is too long for Slack, so the rest is left out.", "内容过长，其余部分未能在 Slack 中显示。")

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


def render(card: Card, language: Language, *, most: int = MAX_MESSAGES, plain: bool = False) -> list[Message]:
    """The status and the buttons go on the last message. `plain` shows the Markdown as it was written."""
    markdown = card.markdown[: most * PAGE_BYTES]
    pages = list(islice(pages_of(as_written(markdown) if plain else paragraphs_of(markdown)), most + 1))
    is_cut = len(pages) > most or markdown != card.markdown
    status = clip(one_line(f"{CUT(language) if is_cut else ''} {card.status}"), 500)
    if not (pages or status or card.buttons):
        return []
    *earlier, last = pages[:most] or [[]]
    return [*map(_message, earlier), _message(last, status, card.buttons)]


def _message(page: Sequence[Paragraph], status: str = "", buttons: Sequence[Button] = ()) -> Message:
    blocks: list[Json] = []
    if page:
        blocks.append({"type": "rich_text", "elements": list(_rich_text(page))})
    if status:
        blocks.append({"type": "context", "elements": [plain_text(status)]})
    if buttons:
        blocks.append({"type": "actions", "elements": list(map(_button, range(MAX_BUTTONS), buttons))})
    words = "\n".join(filter(None, [*map(_line, page), status])) or " / ".join(button.label for button in buttons)
    return Message(clip_bytes(html.escape(_defused(words), quote=False), MAX_TEXT_BYTES), blocks)


def _line(paragraph: Paragraph) -> str:
    return {"bullet": "• ", "ordered": f"{paragraph.number}. "}.get(paragraph.kind, "") + paragraph.text


def _rich_text(page: Sequence[Paragraph]) -> Iterator[Json]:
    for (kind, indent, _), numbered in groupby(enumerate(page), lambda pair: _run_of(*pair)):
        run = [paragraph for _, paragraph in numbered]
        if kind in ("bullet", "ordered"):
            items = [_part("section", item.spans) for item in run]
            start = {"offset": run[0].number - 1} if kind == "ordered" and run[0].number > 1 else {}
            yield {"type": "rich_text_list", "style": kind, "indent": indent, **start, "elements": items}
        elif kind == "code":
            yield from (_part("preformatted", paragraph.spans) for paragraph in run)
        else:
            spans = [span for paragraph in run for span in (Span("\n\n"), *paragraph.spans)]
            yield _part("quote" if kind == "quote" else "section", spans[1:])


def _run_of(position: int, paragraph: Paragraph) -> tuple[str, int, int]:
    """Neighbours for which this is the same share one element. Items of one list count up together."""
    return paragraph.kind, paragraph.indent, paragraph.number - position if paragraph.kind == "ordered" else 0


def _part(kind: str, spans: Sequence[Span]) -> Json:
    return {"type": f"rich_text_{kind}", "elements": list(map(_element, joined(spans)))}


def _element(span: Span) -> Json:
    element: Json = {"type": "link", "url": span.url} if span.url else {"type": "text"}
    style = {"style": dict.fromkeys(sorted(span.styles), True)} if span.styles else {}
    return element | {"text": _defused(span.text)} | style


def _button(position: int, button: Button) -> Json:
    # The question travels with the button: a modal must open within 3 s, on whichever replica hears the press.
    action_id = clip(f"{button.action}|{position}|{button.asks}", 255)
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
