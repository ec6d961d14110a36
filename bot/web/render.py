"""Markdown as HTML that is safe to put in the page: no raw HTML, no images, and only links that a browser opens."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING

from bot.text.cards import Button, Card

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


def as_html(markdown: str) -> str:
    parser = _parser()
    tokens = parser.parse(markdown)
    for token in tokens:
        if alignment := token.attrs.pop("style", None):  # of a table's column. The page's policy forbids `style`
            token.attrs["class"] = str(alignment).removeprefix("text-align:")
        for child in token.children or ():
            if child.type == "link_open":
                child.attrs |= {"target": "_blank", "rel": "noopener noreferrer", "title": child.attrs["href"]}
    return str(parser.renderer.render(tokens, parser.options, {}))


def as_text(markdown: str) -> str:
    """The words without their markup, a line to a block."""
    blocks = (token.children or [token] for token in _parser().parse(markdown) if token.content)
    return "\n".join("".join(piece.content for piece in block).strip() for block in blocks)


def card_view(card: Card, barred: Mapping[str, Sequence[str]] | None = None) -> dict[str, object]:
    """`barred` has the actions that the reader may not press, each with those who may. They get no button."""
    barred = {each.action: barred[each.action] for each in card.buttons if barred and each.action in barred}
    return {
        "text": card.markdown,
        "html": as_html(card.markdown),
        "status": card.status,
        "buttons": [_button_view(each) for each in card.buttons if each.action not in barred],
        "barred": barred,
        "image": card.image,
    }


def _button_view(button: Button) -> dict[str, object]:
    known = {name: getattr(button, name) for name in ("label", "action", "style", "asks")}
    return known | {"opens": button.opens and as_html(button.opens)}


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # a server whose page nobody opens does without it

    class SafeMarkdown(MarkdownIt):
        def validateLink(self, url: str) -> bool:  # noqa: N802
            return url.lower().startswith(("http://", "https://"))

    parser = SafeMarkdown("commonmark", {"html": False, "breaks": True})
    parser.enable(["table", "strikethrough"]).disable("image")
    parser.render("*It* compiles its rules at first use, which two threads must not do at once.")
    return parser
