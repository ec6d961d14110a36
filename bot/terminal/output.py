"""Cards and JSON on a terminal or into a pipe."""

import json
import re
from typing import TYPE_CHECKING

from bot.cards import Card

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

# Text from logs and models must not be able to move the cursor or retitle the window.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def harmless(text: str) -> str:
    return _CONTROL.sub("", text)


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2))


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, highlight=False, markup=False, emoji=False)


def rendered(card: Card) -> "RenderableType":
    from rich.console import Group
    from rich.markdown import Markdown
    from rich.text import Text

    status = [Text(harmless(card.status), style="dim")] if card.status else []
    return Group(Markdown(harmless(card.markdown)), *status)
