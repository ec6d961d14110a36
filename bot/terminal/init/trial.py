"""Asks about one topic until its answers pass their checks, or are kept in spite of them, or are withdrawn."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.settings import Settings
from bot.terminal.doctor import CHECKING, attempt, show_checks
from bot.terminal.init.dialogue import Dialogue
from bot.terminal.init.draft import Draft
from bot.terminal.live import Waiting, watching
from bot.terminal.output import say
from bot.text.errors import SettingsError
from engine.language import Phrase
from engine.redact import redact
from tools.connections import Connections
from tools.health import Check

AFTER_FAILURE = Phrase("Correct it, keep it as it is, or skip it?", "更正（c）、照样保留（k），还是跳过（s）？")
AFTER_MISTAKE = Phrase("That cannot be saved. Correct it, or skip it?", "这样无法保存。更正（c），还是跳过（s）？")


@dataclass(frozen=True)
class Topic:
    name: str
    ask: Callable[[Dialogue, Draft], Draft]  # given its last answers, to correct
    check: Callable[[Settings], Awaitable[list[Check]]]


def settle(topic: Topic, dialogue: Dialogue) -> Draft:
    say("")
    draft = Draft()
    while True:
        if not (draft := topic.ask(dialogue, draft)):
            return draft
        try:
            settings = draft.settings()
        except SettingsError as error:
            say(redact(str(error)))
            decision = _decide(dialogue, AFTER_MISTAKE, "correct", "skip")
        else:
            with watching(Waiting(CHECKING(dialogue.language))):
                checks = asyncio.run(attempt(topic.name, topic.check(settings), settings.max_tool_timeout))
            show_checks(checks, dialogue.language)
            has_failed = any(check.state == "failed" for check in checks)
            decision = _decide(dialogue, AFTER_FAILURE, "correct", "keep", "skip") if has_failed else "keep"
        if decision != "correct":
            return draft if decision == "keep" else Draft()


def _decide(dialogue: Dialogue, question: Phrase, *decisions: str) -> str:
    choices = {typed: each for each in decisions for typed in (each, each[0])}
    return dialogue.choose(question, choices, "c", offered=[each[0] for each in decisions])


@asynccontextmanager
async def open_sources(settings: Settings) -> AsyncIterator[Connections]:
    sources = Connections()
    try:
        await asyncio.to_thread(sources.open, settings.config.sources)
        yield sources
    finally:
        await sources.close()


async def check_sources(settings: Settings) -> list[Check]:
    async with open_sources(settings) as sources:
        return [check for source in sources.all for check in await source.check()]
