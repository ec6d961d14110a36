"""What a terminal shows while it waits: the calls so far, the answer as it is written, and a spinner."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Protocol

from bot.conversations.progress import Progress, describe_call
from bot.terminal.keyboard import no_echo
from bot.terminal.output import console, harmless, rendered
from bot.text.cards import Card
from engine.events import Event, ToolFinished, ToolStarted
from engine.language import Language

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

FRAMES_PER_SECOND = 10

_MARKS = {"ok": "✓", "empty": "○", "error": "✗"}


class Work(Protocol):
    @property
    def steps(self) -> list[str]: ...
    @property
    def text(self) -> str: ...
    @property
    def activity(self) -> str: ...


class Trail(Progress):
    """Also keeps a line for each finished call, so that a reader can tell what `[E2]` was."""

    def __init__(self, language: Language) -> None:
        super().__init__(language)
        self.steps: list[str] = []
        self._started: dict[str, ToolStarted] = {}

    def __call__(self, event: Event) -> None:
        super().__call__(event)
        match event:
            case ToolStarted(parent=None):
                self._started[event.call_id] = event
            case ToolFinished(parent=None, evidence=evidence):
                call = describe_call(self._started.pop(event.call_id))
                self.steps.append(f"{_MARKS[evidence.status]} {evidence.id} {call} ({event.seconds:.1f} s)")


class Waiting:
    """Work that has nothing to show but its name."""

    def __init__(self, activity: str) -> None:
        self.steps: list[str] = []
        self.text, self.activity = "", activity


@contextmanager
def watching(work: Work) -> Iterator[None]:
    """Rich draws from a thread of its own. Only the steps stay on the screen, and a pipe gets nothing."""
    if not sys.stdout.isatty():
        yield
        return
    from rich.console import Group
    from rich.live import Live
    from rich.spinner import Spinner
    from rich.text import Text

    screen, spinner = console(), Spinner("dots", style="cyan")

    def steps() -> list[Text]:
        return [Text(harmless(step), style="dim", no_wrap=True, overflow="ellipsis") for step in work.steps]

    def frame() -> "RenderableType":
        spinner.update(text=Text(harmless(work.activity), style="dim"))
        return _last_screenful(screen, Group(*steps(), rendered(Card(work.text)), spinner))

    try:
        with (
            no_echo(),
            Live(None, console=screen, get_renderable=frame, transient=True, refresh_per_second=FRAMES_PER_SECOND),
        ):
            yield
    finally:
        if work.steps:
            screen.print(Group(*steps(), Text()))


def _last_screenful(screen: "Console", content: "RenderableType") -> "RenderableType":
    """What has scrolled off the top can no longer be drawn over."""
    from rich.segment import SegmentLines

    return SegmentLines(screen.render_lines(content, pad=False)[-max(1, screen.height - 2) :], new_lines=True)
