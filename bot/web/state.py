"""What the handlers of one server share."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from aiohttp import web

from bot.app import App
from bot.text.cards import Person
from bot.web.wire import Refusal
from engine.language import Phrase

VISITOR = Person("web", "web")  # the token says that somebody may be here, and not who

BUSY = Phrase(
    "{most} {what} are already under way. Try again in a moment.", "已有 {most} 个同类请求正在处理，请稍后再试。"
)


@dataclass
class Slots:
    """Bounds how many of one kind of request are served at once. The next is refused, not queued."""

    what: str
    most: int
    taken: int = 0

    @contextmanager
    def take(self) -> Iterator[None]:
        if self.taken >= self.most:
            raise Refusal(503, BUSY, most=self.most, what=self.what)
        self.taken += 1
        try:
            yield
        finally:
            self.taken -= 1


@dataclass(frozen=True)
class Load:
    webhooks: Slots = field(default_factory=lambda: Slots("webhooks", 200))
    answers: Slots = field(default_factory=lambda: Slots("answers", 200))
    uploads: Slots = field(default_factory=lambda: Slots("uploads", 8))
    commands: Slots = field(default_factory=lambda: Slots("commands", 20))
    exports: Slots = field(default_factory=lambda: Slots("exports", 2))
    runs: set[asyncio.Task[object]] = field(default_factory=set)  # each holds one of `answers`


SlackProbe = Callable[[], Awaitable[bool]]

APP = web.AppKey("app", App)
LOAD = web.AppKey("load", Load)
SLACK_IS_CONNECTED: web.AppKey[SlackProbe | None] = web.AppKey("slack_is_connected")
