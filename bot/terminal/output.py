"""Text, cards and JSON: drawn on a terminal, and plain in a pipe."""

import io
import json
import re
import sys
from typing import TYPE_CHECKING

from bot.text.cards import Card

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

# Text from logs and models must not be able to move the cursor, retitle the window or reverse a line.
_UNSEEN = r"\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff"
_CONTROL = re.compile(rf"\x1b\[[0-?]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[\x00-\x08\x0b-\x1f{_UNSEEN}]")


def harmless(text: str) -> str:
    return _CONTROL.sub("", text)


def say(text: str, *, stderr: bool = False) -> None:
    print(harmless(text), file=sys.stderr if stderr else sys.stdout, flush=True)


def print_json(value: object) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # JSON is, whatever the locale
    text = json.dumps(value, ensure_ascii=False, indent=2)
    say(re.sub(f"[{_UNSEEN}]", lambda found: f"\\u{ord(found[0]):04x}", text))


def show(*cards: Card, stderr: bool = False) -> None:
    """A pipe gets the Markdown itself."""
    for number, card in enumerate(cards):
        if number:
            say("", stderr=stderr)
        if (sys.stderr if stderr else sys.stdout).isatty():
            console(stderr=stderr).print(rendered(card))
        else:
            say("\n\n".join(filter(None, (card.markdown.rstrip(), card.status))), stderr=stderr)


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, highlight=False, markup=False, emoji=False)


def rendered(card: Card) -> "RenderableType":
    from rich.console import Group
    from rich.text import Text

    from bot.terminal.prose import Prose

    status = [Text(harmless(card.status), style="dim")] if card.status else []
    return Group(Prose(harmless(card.markdown)), *status)
