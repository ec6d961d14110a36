"""Turns a stored message into a question, with its files and what was said before it."""

import asyncio
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import structlog

from bot.app import App
from bot.commands.thread import command_in
from bot.conversations.answers import failed
from bot.conversations.question import MAX_BACKGROUND_BYTES, MAX_FILES_AT_ONCE, Question
from bot.conversations.service import answer_key
from bot.slack import addressing
from bot.slack.api import Api, Json
from bot.slack.directory import Directory
from bot.slack.downloads import Unfetchable, fetch
from bot.slack.errors import SlackError
from bot.slack.incoming import Incoming, read, with_names
from bot.slack.retries import retry_if_temporary
from bot.store.files import TooManyFiles
from bot.store.jobs import Job, Payload
from bot.store.sessions import Session
from bot.text.cards import Card
from bot.text.markdown import code, literal
from engine.backoff import Backoff
from engine.language import Phrase, language_of
from engine.redact import redact
from engine.text import clip_bytes

THREAD_RETRIES = Backoff(1, growth=1.1, within=10)  # then a question is better answered without its thread
FILE_RETRIES = Backoff(1, growth=1.1, within=30)
MAX_EARLIER = 200
MAX_LINE_BYTES = 6000
DOWNLOADS_AT_ONCE = 2  # each may hold 50 MB

HERE = Phrase(
    "I'm here. Ask me a question or drop a file, or say `help`.",
    "我在。可以直接提问、发送文件，或说 `帮助`。",
)
CATCH_UP = Phrase(
    "(Called you into this thread: help with what it is about.)", "（请你加入此讨论，并就其内容提供帮助。）"
)
NOT_FETCHED = Phrase("I could not fetch {name}: {why}", "无法获取 {name}：{why}")
THREAD_NOT_READ = "(The earlier messages could not be read from Slack.)"

log = structlog.get_logger()


class HandleMessage(Payload):
    kind = "slack-message"
    session: str
    said: Incoming
    addressed: bool

    @property
    def lane(self) -> str:
        return f"intake:{self.session}"


@dataclass(frozen=True)
class Messages:
    app: App
    api: Api
    directory: Directory
    _downloads: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(DOWNLOADS_AT_ONCE))

    async def handle(self, job: Job[HandleMessage]) -> None:
        message = job.payload.said
        session = await self._named(await self.app.store.sessions.require(job.payload.session))
        is_command = addressing.is_command(message)
        earlier = [] if is_command else await self._earlier(session, job)
        heard = await self.app.store.sessions.heard(session.id, [each.ts for each in earlier]) if earlier else set()
        if not (job.payload.addressed or addressing.is_for_bot(message, earlier or [], heard)):
            return
        missed = _missed(session, earlier or [], heard)
        background = THREAD_NOT_READ if earlier is None else await self._background(missed)
        files = await self._fetch_all(session, missed, job)
        text = await with_names(message.text, self.directory)
        if not (text or files):
            if message.files:
                return  # each has a card that says why it failed
            if not missed:
                await self._answer(job, Card(HERE(session.language)))
                return
            text = CATCH_UP(session.language)
        question = Question(text, await self.directory.person(message.author), files, background)
        await self.app.conversations.submit(session, question, message.ts)
        # A command reads nothing, so what was missed stays to be read. But after a reset it is meant to be forgotten.
        if session.thread and earlier is not None and (not is_command or command_in(message.text)[0] == "reset"):
            await self.app.store.sessions.mark_heard(session.id, message.ts)

    async def give_up(self, job: Job[HandleMessage], why: str) -> None:
        session = await self.app.store.sessions.require(job.payload.session)
        await self._answer(job, failed(redact(why), session.language))

    async def _answer(self, job: Job[HandleMessage], card: Card) -> None:
        await self.app.store.outbox.put(job.payload.session, answer_key(job.payload.said.ts), card, is_answer=True)

    async def _named(self, session: Session) -> Session:
        if session.channel_name or not (name := await self.directory.channel_name(session.channel or "")):
            return session
        await self.app.store.sessions.update(session.id, channel_name=name)
        return replace(session, channel_name=name)

    async def _earlier(self, session: Session, job: Job[HandleMessage]) -> list[Incoming] | None:
        """The thread's first message and its latest ones before this, or None if Slack will not give them."""
        if session.thread in (None, ts := job.payload.said.ts):
            return []
        try:
            me = await self.api.identity()
            where: Json = {"channel": session.channel, "ts": session.thread, "latest": ts}
            replies = self.api.items("conversations.replies", "messages", pages=10, **where)
            found = {each["ts"]: each async for each in replies if each["ts"] != ts}
        except SlackError as error:
            retry_if_temporary(error, job, THREAD_RETRIES)
            log.warning("slack_thread_not_read", session=session.id, error=str(error))
            return None
        first, rest = list(found.values())[:1], list(found.values())[1:]
        return await asyncio.to_thread(lambda: [read(each, me.user) for each in first + rest[-MAX_EARLIER:]])

    async def _background(self, missed: Sequence[Incoming]) -> str:
        """The first message, which says what the thread is about, and as many of the latest as fit."""
        lines = (await with_names("\0".join(map(_line, missed)), self.directory)).split("\0")
        first, *rest = (clip_bytes(line, MAX_LINE_BYTES) for line in lines)
        kept, room = deque[str](), MAX_BACKGROUND_BYTES - len(first.encode()) - 100
        while rest and (room := room - len(rest[-1].encode()) - 1) >= 0:
            kept.appendleft(rest.pop())
        return "\n".join([first, *([f"({len(rest)} messages left out)"] if rest else []), *kept])

    async def _fetch_all(self, session: Session, missed: list[Incoming], job: Job[HandleMessage]) -> tuple[str, ...]:
        """Its own files, and then the latest that people shared before, since "that log above" means one of those."""
        message = job.payload.said
        above = [file for each in reversed(missed) if each.is_human for file in each.files]
        language, names = language_of(message.text, session.language), []
        for file in [*message.files, *above[: max(0, MAX_FILES_AT_ONCE - len(message.files))]]:
            try:
                async with self._downloads:
                    names.append(await self.app.store.files(session.id).save(*await fetch(self.api, file)))
            except (Unfetchable, TooManyFiles, SlackError) as error:
                retry_if_temporary(error, job, FILE_RETRIES)
                why = error.why(language) if isinstance(error, Unfetchable) else literal(str(error))
                card = Card(NOT_FETCHED(language, name=code(file["name"] or file["id"]), why=why))
                await self.app.store.outbox.put(session.id, f"file:{file['id']}", card)
        return tuple(dict.fromkeys(names))


def _missed(session: Session, earlier: Sequence[Incoming], heard: set[str]) -> list[Incoming]:
    """What the session's transcript does not have."""
    start = max((position + 1 for position, each in enumerate(earlier) if each.ts in heard), default=0)
    took_over = session.surface == "incident" and bool(earlier) and not earlier[0].is_mine
    is_new_here = not heard and (took_over or (session.surface == "slack" and not session.title))
    return [each for each in earlier[start:] if (is_new_here or not each.is_mine) and (each.text or each.files)]


def _line(message: Incoming) -> str:
    author = f"<@{message.author}>" if message.is_human else "you" if message.is_mine else message.author
    shared = "".join(f" [shared {file['name']}]" for file in message.files)
    return f"{author}: {message.text}{shared}".replace("\0", "")
