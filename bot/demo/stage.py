"""The demo's terminal: a narrator's lines, and the incident's cards as Slack would get them."""

import asyncio
import sys
from collections.abc import Iterable
from dataclasses import replace

from rich.panel import Panel
from rich.text import Text

from bot.store.outbox import HEAD, Post
from bot.terminal.output import console, harmless, rendered
from bot.text.cards import Priority
from engine.language import Language, Phrase

WIDTH = 100


class Stage:
    def __init__(self, language: Language, *, stderr: bool) -> None:
        self.language = language
        self._console = console(stderr=stderr)
        self._shown: dict[int, str] = {}
        self._last_status = ""

    def narrate(self, phrase: Phrase, **values: object) -> None:
        self._console.print(Text(f"» {phrase(self.language, **values)}", style="cyan"), soft_wrap=True)

    def show(self, posts: Iterable[Post]) -> None:
        """A terminal cannot edit what it has printed, so a card is printed again only when it has real news."""
        for post in posts:
            card, passing = post.card, post.priority == Priority.PROGRESS or "⏳" in post.card.markdown
            before = self._shown.get(post.id, "")
            news = card.markdown.partition("\n")[0] if post.key == HEAD else card.markdown
            if passing := passing or (news == before and "👀" in card.status):
                news = card.status
            if not news or news in (before, self._last_status):
                continue
            if passing:
                self._last_status = news
                self._console.print(Text(f"  {harmless(news)}", style="dim"), soft_wrap=True)
            else:
                self._shown[post.id] = news
                if before and news.startswith(before):  # a verdict, below its proposal
                    card = replace(card, markdown=news.removeprefix(before))
                self._console.print(Panel(rendered(card), border_style="dim", width=min(WIDTH, self._console.width)))

    async def ask(self, phrase: Phrase) -> str:
        """A line from the keyboard. Unlike `input` in a thread, this can be cancelled."""
        self._console.print(Text(phrase(self.language), style="bold cyan"), end="")
        loop, typed = asyncio.get_running_loop(), asyncio.Event()
        loop.add_reader(sys.stdin, typed.set)
        try:
            await typed.wait()
            return sys.stdin.readline()
        finally:
            loop.remove_reader(sys.stdin)
