"""Markdown as a modal, or as the blocks of the Home tab."""

import json
import time

from bot.slack.api import Json
from bot.slack.blocks import CUT, footnote, plain_text, rich_text
from bot.slack.pages import PAGE_BYTES, pages_of
from bot.slack.paragraphs import paragraphs_of
from engine.language import Language, Phrase
from engine.text import clip

MAX_PAGES = 20  # what can be laid out well within the 3 s in which a modal must open
MAX_VIEW_BYTES = 200_000  # Slack takes 250 kB
MAX_TITLE_LENGTH = 24

CLOSE = Phrase("Close", "关闭")


def view_blocks(markdown: str, language: Language, near: float | None = None) -> list[Json]:
    kept, near = markdown[: MAX_PAGES * PAGE_BYTES], near or time.time()
    blocks: list[Json] = []
    is_cut, size = kept != markdown, 0
    for page in pages_of(paragraphs_of(kept)):
        block = rich_text(page, near)
        if (size := size + len(json.dumps(block))) > MAX_VIEW_BYTES or len(blocks) == MAX_PAGES:
            is_cut = True
            break
        blocks.append(block)
    return [*blocks, footnote(CUT(language), near)] if is_cut else blocks


def modal(title: str, blocks: list[Json], language: Language) -> Json:
    # Slack counts in UTF-16, where an emoji is two.
    room = MAX_TITLE_LENGTH - sum(ord(letter) > 0xFFFF or letter == "<" for letter in title[:MAX_TITLE_LENGTH])
    heading = plain_text(clip(title, max(room, MAX_TITLE_LENGTH // 2)))
    return {"type": "modal", "title": heading, "close": plain_text(CLOSE(language)), "blocks": blocks}
