"""Follows a run's events, and can say at any moment what it has written and what it is doing."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from bot.store.database import StoreError
from engine.events import Draft, Event, ToolFinished, ToolStarted
from engine.language import Language, Phrase
from engine.text import clip, one_line

REFRESH_SECONDS = 0.7

THINKING = Phrase("Thinking…", "思考中…")
RUNNING = Phrase("Running {calls}…", "正在执行 {calls}…")


@dataclass
class Progress:
    language: Language
    _draft: Draft = field(default_factory=lambda: Draft(""))
    _led_to_calls: bool = False
    _running: dict[tuple[str | None, str], ToolStarted] = field(default_factory=dict)

    def __call__(self, event: Event) -> None:
        match event:
            case Draft():
                self._draft, self._led_to_calls = event, False
            case ToolStarted():
                self._led_to_calls = True
                self._running[event.parent, event.call_id] = event
            case ToolFinished():
                self._running.pop((event.parent, event.call_id), None)

    @property
    def text(self) -> str:
        return self._draft.text

    @property
    def unfinished_text(self) -> str:
        """The text, unless its step is over and the transcript has it."""
        return "" if self._led_to_calls else self.text

    @property
    def activity(self) -> str:
        if not self._running:
            return THINKING(self.language)
        newest = list(self._running.values())[-3:]
        return RUNNING(self.language, calls=", ".join(map(describe_call, newest)))

    @asynccontextmanager
    async def shown_by(self, show: Callable[[], Awaitable[None]]) -> AsyncIterator[None]:
        """Call `show` now and then while things change, and never once the block has ended."""
        done = asyncio.Event()

        async def refresh() -> None:
            shown = self._draft, self.activity
            while not await _is_set_within(done, REFRESH_SECONDS):
                if shown != (shown := (self._draft, self.activity)):
                    with suppress(StoreError):  # progress is not worth failing the run for
                        await show()

        refreshing = asyncio.create_task(refresh())
        try:
            yield
        finally:
            done.set()
            await refreshing


def describe_call(call: ToolStarted) -> str:
    try:
        values = json.loads(call.arguments).values()
    except (ValueError, AttributeError, RecursionError):
        return call.tool
    return f"{call.tool} {clip(one_line(' '.join(map(str, values))), 60)}".strip()


async def _is_set_within(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)
    return event.is_set()
