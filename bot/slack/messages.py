"""Turns a stored message into a question, with its files and what was said before it."""

import asyncio
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import structlog

from bot.app import App
from bot.conversations.answers import failed
from bot.conversations.question import MAX_BACKGROUND_BYTES, MAX_FILES_AT_ONCE, Question
from bot.conversations.service import answer_key
from bot.slack import tact
from bot.slack.api import Api, Json
from bot.slack.directory import Directory
from bot.slack.errors import SlackError
from bot.slack.patience import wait_out
from bot.slack.said import Said, read, with_names
from bot.slack.uploads import Unfetchable, fetch
from bot.store.files import TooManyFiles
from bot.store.jobs import Job, Payload
from bot.store.sessions import Session
from bot.text.cards import Card
from bot.text.markdown import code, literal
from engine.language import Phrase, language_of
from engine.redact import redact
from engine.text import clip_bytes

REPLIES = "conversations.replies"
THREAD_SECONDS = 10  # after this long, a question is better answered without its thread than not at all
FILE_SECONDS = 30
MAX_EARLIER = 200
MAX_LINE_BYTES = 6000
DOWNLOADS_AT_ONCE = 2  # each may hold 50 MB

HERE = Phrase(
    "I'm here. Ask me a question or drop a file, or see `/pulse help`.",
    "我在。可以直接提问、发送文件，或查看 `/pulse help`。",
)
CATCH_UP = Phrase(
    "(Called you into this thread: help with what it is about.)", "（请你加入此讨论，并就其内容提供帮助。）"
)
NOT_FETCHED = Phrase("I could not fetch {name}: {why}", "无法获取 {name}：{why}")
UNREAD = "(The earlier messages could not be read from Slack.)"

log = structlog.get_logger()


class HandleMessage(Payload):
    kind = "slack-message"
    session: str
    said: Said
    addressed: bool

    @property
    def lane(self) -> str:
        return f"intake:{self.session}"


class Messages:
    def __init__(self, app: App, api: Api, directory: Directory) -> None:
        self._app = app
        self._store = app.store
        self._api = api
        self._directory = directory
        self._downloads = asyncio.Semaphore(DOWNLOADS_AT_ONCE)

    async def handle(self, job: Job[HandleMessage]) -> None:
        said = job.payload.said
        session = await self._named(await self._store.sessions.require(job.payload.session))
        is_command = tact.is_command(said)
        earlier = [] if is_command else await self._earlier(session, said, job)
        heard = await self._store.sessions.heard(session.id, [each.ts for each in earlier]) if earlier else set()
        if not (job.payload.addressed or tact.is_for_bot(said, earlier or [], heard)):
            return
        missed = _missed(session, earlier or [], heard)
        background = UNREAD if earlier is None else await self._background(missed)
        files = await self._fetch_all(session, said, missed, job)
        text = await with_names(said.text, self._directory)
        if not (text or files):
            if said.files:
                return  # each has a card that says why it failed
            if not missed:
                await self._store.outbox.put(
                    session.id, answer_key(said.ts), Card(HERE(session.language)), is_answer=True
                )
                return
            text = CATCH_UP(session.language)
        question = Question(text, await self._directory.person(said.author), files, background)
        await self._app.conversations.submit(session, question, said.ts)
        # A command reads nothing, so what was missed stays to be read. But after a reset it is meant to be forgotten.
        if session.thread and earlier is not None and (not is_command or tact.is_reset(said)):
            await self._store.sessions.mark_heard(session.id, said.ts)

    async def give_up(self, job: Job[HandleMessage], why: str) -> None:
        session = await self._store.sessions.require(job.payload.session)
        card = failed(redact(why), session.language)
        await self._store.outbox.put(session.id, answer_key(job.payload.said.ts), card, is_answer=True)

    async def _named(self, session: Session) -> Session:
        if session.channel_name or not (name := await self._directory.channel_name(session.channel or "")):
            return session
        await self._store.sessions.update(session.id, channel_name=name)
        return replace(session, channel_name=name)

    async def _earlier(self, session: Session, said: Said, job: Job[HandleMessage]) -> list[Said] | None:
        """The thread's first message and its latest ones before this, or None if Slack will not give them."""
        if session.thread in (None, said.ts):
            return []
        try:
            me = await self._api.identity()
            where: Json = {"channel": session.channel, "ts": session.thread, "latest": said.ts}
            found = {each["ts"]: each async for each in self._api.items(REPLIES, "messages", pages=10, **where)}
        except SlackError as error:
            wait_out(error, job, THREAD_SECONDS)
            log.warning("slack_thread_not_read", session=session.id, error=str(error))
            return None
        found.pop(said.ts, None)
        first, rest = list(found.values())[:1], list(found.values())[1:]
        return await asyncio.to_thread(lambda: [read(each, me.user) for each in first + rest[-MAX_EARLIER:]])

    async def _background(self, missed: Sequence[Said]) -> str:
        """The first message, which says what the thread is about, and as many of the latest as fit."""
        lines = (await with_names("\0".join(map(_line, missed)), self._directory)).split("\0")
        first, *rest = (clip_bytes(line, MAX_LINE_BYTES) for line in lines)
        kept, room = deque[str](), MAX_BACKGROUND_BYTES - len(first.encode()) - 100
        while rest and (room := room - len(rest[-1].encode()) - 1) >= 0:
            kept.appendleft(rest.pop())
        return "\n".join([first, *([f"({len(rest)} messages left out)"] if rest else []), *kept])

    async def _fetch_all(
        self, session: Session, said: Said, missed: Sequence[Said], job: Job[HandleMessage]
    ) -> tuple[str, ...]:
        """Its own files, and then the latest that people shared before, since "that log above" means one of those."""
        above = [file for each in reversed(missed) if each.is_human for file in each.files]
        language, names = language_of(said.text, session.language), []
        for file in [*said.files, *above[: max(0, MAX_FILES_AT_ONCE - len(said.files))]]:
            try:
                async with self._downloads:
                    names.append(await self._store.files(session.id).save(*await fetch(self._api, file)))
            except (Unfetchable, TooManyFiles, SlackError) as error:
                if isinstance(error, SlackError):
                    wait_out(error, job, FILE_SECONDS)
                why = error.why(language) if isinstance(error, Unfetchable) else literal(str(error))
                card = Card(NOT_FETCHED(language, name=code(file["name"] or file["id"]), why=why))
                await self._store.outbox.put(session.id, f"file:{file['id']}", card)
        return tuple(dict.fromkeys(names))


def _missed(session: Session, earlier: Sequence[Said], heard: set[str]) -> list[Said]:
    """What the session's transcript does not have."""
    start = max((position + 1 for position, each in enumerate(earlier) if each.ts in heard), default=0)
    is_new_here = not heard and session.surface == "slack" and not session.title
    return [each for each in earlier[start:] if (is_new_here or not each.is_mine) and (each.text or each.files)]


def _line(said: Said) -> str:
    author = f"<@{said.author}>" if said.is_human else "you" if said.is_mine else said.author
    shared = "".join(f" [shared {file['name']}]" for file in said.files)
    return f"{author}: {said.text}{shared}".replace("\0", "")
