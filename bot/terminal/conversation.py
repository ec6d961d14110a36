"""A session in the terminal: a question in, an answer on the screen. `pulseagent ask` is one turn of it."""

import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Literal

from bot.app import App, open_app
from bot.conversations import answers
from bot.conversations.question import Question
from bot.settings import Settings
from bot.store.files import TooManyFiles
from bot.store.sessions import Session
from bot.terminal.approvals import PERSON, is_waiting, offer
from bot.terminal.keyboard import unless_interrupted
from bot.terminal.live import Trail, watching
from bot.terminal.output import say, show
from bot.terminal.uploads import Upload
from bot.text.cards import Card
from bot.text.errors import Failure
from engine.language import language_of

Ending = Literal["answered", "unanswered", "stopped"]


class Conversation:
    def __init__(self, app: App, session: Session) -> None:
        self.app, self.session, self.language = app, session, session.language
        self._attached: list[str] = []
        self._offered: set[int] = set()

    async def attach(self, upload: Upload) -> str:
        """It goes with the next question."""
        try:
            name = await self.app.store.files(self.session.id).save(*upload)
        except TooManyFiles as error:
            raise Failure(f"{upload.name}: {error}") from None
        self._attached.append(name)
        return name

    @property
    def has_attachments(self) -> bool:
        return bool(self._attached)

    async def ask(self, text: str) -> Ending:
        text = text.encode(errors="replace").decode()  # bytes that were not UTF-8 cannot be stored
        question, self._attached = Question(text, PERSON, tuple(dict.fromkeys(self._attached))), []
        self.language = language_of(text, self.language)
        trail = Trail(self.language)
        with watching(trail):
            card = await unless_interrupted(self._answer(question, trail))
        unanswered = isinstance(card, answers.Unanswered)
        show(card or answers.stopped(trail.text, self.language), stderr=unanswered)
        await self._offer_new_proposals()
        return "stopped" if card is None else "unanswered" if unanswered else "answered"

    async def _answer(self, question: Question, trail: Trail) -> Card:
        await self.app.toolbox.ready()
        session = await self.app.store.sessions.require(self.session.id)  # its language follows the last question
        return await self.app.conversations.answer(session, question, trail)

    async def _offer_new_proposals(self) -> None:
        for ticket in await self.app.store.proposals.of_session(self.session.id):
            if is_waiting(ticket) and ticket.id not in self._offered:
                self._offered.add(ticket.id)
                say("")
                await offer(self.app, ticket, self.language)


@asynccontextmanager
async def open_conversation(settings: Settings) -> AsyncIterator[Conversation]:
    async with open_app(settings) as app:
        session = Session(f"terminal-{secrets.token_hex(8)}", "terminal", language=settings.pulse_language)
        yield Conversation(app, await app.store.sessions.open(session))


async def ask_once(settings: Settings, text: str, uploads: Sequence[Upload]) -> int:
    async with open_conversation(settings) as conversation:
        for upload in uploads:
            await conversation.attach(upload)
        return {"answered": 0, "unanswered": 1, "stopped": 130}[await conversation.ask(text)]
