"""`/pulse`. Replies go through the command's `response_url`, which works in channels that the bot is not in."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, replace

import structlog

from bot.app import App
from bot.commands.pulse import Caller, Reply
from bot.conversations.progress import THINKING
from bot.conversations.question import Question
from bot.conversations.service import answer_key
from bot.slack.api import Api
from bot.slack.blocks import Message, render
from bot.slack.directory import Directory
from bot.slack.ephemeral import URL_RETRIES, URL_SECONDS, send_to
from bot.slack.errors import SlackError
from bot.slack.incoming import with_names
from bot.slack.retries import retry_if_temporary
from bot.store.database import StoreError
from bot.store.jobs import Job, Payload
from bot.store.outbox import HEAD
from bot.store.sessions import Session
from bot.store.worker import Later
from bot.text.cards import Card, Priority
from bot.text.markdown import literal
from engine.language import Language, Phrase, language_of
from engine.redact import redact

MAX_REPLIES = 4  # of a response_url's five uses, one is for saying that the bot is at work
SLOW_SECONDS = 2
POLL_SECONDS = 0.5

ASK_WHAT = Phrase(
    "Put your question after it: `/pulse ask why is checkout slow?`",
    "请在后面写上问题：`/pulse ask 结算为什么变慢了？`",
)
ASKED = Phrase("**{name}** asked: {question}", "**{name}** 问：{question}")
WORKING = Phrase("Working on it…", "正在处理…")
NO_THREAD = Phrase(
    "For follow-ups and approvals, /invite me to this channel or send me a direct message.",
    "如需追问或审批，请用 /invite 邀请我加入此频道，或私信我。",
)
FAILED = Phrase("That command failed: {why}", "命令执行失败：{why}")

log = structlog.get_logger()


@dataclass(frozen=True)
class Command:
    text: str
    user: str
    channel: str
    channel_name: str
    response_url: str


@dataclass(frozen=True)
class Asked:
    in_thread: bool


class HandleCommand(Payload):
    """What is done is noted here, so that a command is not run again only because its reply was held up."""

    kind = "slack-command"
    typed: Command
    reply: Reply | None = None
    asked: Asked | None = None
    said_at_work: bool = False
    sent: int = 0  # messages of the reply


@dataclass(frozen=True)
class Slash:
    app: App
    api: Api
    directory: Directory

    async def handle(self, job: Job[HandleCommand]) -> None:
        if not (job.payload.reply or job.payload.asked):
            await self._run(job)
        try:
            if reply := job.payload.reply:
                await self._respond(job, Card(reply.markdown), public=reply.public)
            elif job.payload.asked and not job.payload.asked.in_thread:
                await self._relay_answer(job)
        except SlackError as error:
            retry_if_temporary(error, job, URL_RETRIES)
            log.warning("slack_command_not_answered", error=str(error))

    async def give_up(self, job: Job[HandleCommand], why: str) -> None:
        await self._respond(job, Card(FAILED(self._language(job), why=literal(redact(why)))))

    async def _run(self, job: Job[HandleCommand]) -> None:
        typed = job.payload.typed
        caller, text = await asyncio.gather(self._caller(typed), with_names(typed.text, self.directory))
        match text.split(maxsplit=1):
            case [word, question] if word.lower() == "ask":
                await self._ask(job, caller, question)
                return
            case [word] if word.lower() == "ask":
                reply = Reply(ASK_WHAT(self._language(job)), public=False)
            case _:
                noting = asyncio.create_task(self._say_if_slow(job))
                try:
                    reply = await self.app.commands.run(text, caller)
                finally:
                    noting.cancel()
                    await asyncio.wait([noting])
        job.payload.reply = reply
        await self.app.store.jobs.save(job)

    async def _caller(self, typed: Command) -> Caller:
        can_post = False
        with suppress(SlackError):
            await self.directory.require_open(typed.channel)
            can_post = True
        name: str | None = f"#{typed.channel_name}"
        if typed.channel_name in ("privategroup", "directmessage"):  # Slack's stand-ins for a name
            name = await self.directory.channel_name(typed.channel)
        person = await self.directory.person(typed.user)
        return Caller(person, channel=typed.channel, channel_name=name, can_post=can_post)

    async def _ask(self, job: Job[HandleCommand], caller: Caller, text: str) -> None:
        store, language = self.app.store, self._language(job)
        channel = caller.channel if caller.can_post else None
        new = Session(_session_id(job), "slack", channel=channel, channel_name=caller.channel_name)
        async with store.transaction():
            session = await store.sessions.open(replace(new, language=language))
            head = Card(ASKED(language, name=literal(caller.person.name), question=literal(text)))
            await store.outbox.put(session.id, HEAD, head, Priority.HEAD)
            await self.app.conversations.submit(session, Question(text, caller.person), "ask")
            job.payload.asked = Asked(caller.can_post)
            await store.jobs.save(job)

    async def _relay_answer(self, job: Job[HandleCommand]) -> None:
        cards = {post.key: post for post in await self.app.store.outbox.of_session(_session_id(job))}
        answer, age, language = cards.get(answer_key("ask")), time.time() - job.created_at, self._language(job)
        if answer and answer.priority != Priority.PROGRESS:
            status = f"{answer.card.status} {NO_THREAD(language)}"
            await self._respond(job, Card(f"{cards[HEAD].card.markdown}\n\n{answer.card.markdown}", status))
        elif age < URL_SECONDS:
            if age > SLOW_SECONDS:
                await self._say_once(job, THINKING(language))
            raise Later(POLL_SECONDS)

    async def _say_if_slow(self, job: Job[HandleCommand]) -> None:
        await asyncio.sleep(SLOW_SECONDS)
        with suppress(SlackError, StoreError):
            await self._say_once(job, WORKING(self._language(job)))

    async def _say_once(self, job: Job[HandleCommand], status: str) -> None:
        if not job.payload.said_at_work:
            job.payload.said_at_work = True
            await self.app.store.jobs.save(job)
            await self._send(job, render(Card("", status), self._language(job))[0], public=False)

    async def _respond(self, job: Job[HandleCommand], card: Card, *, public: bool = False) -> None:
        messages = await asyncio.to_thread(render, card, self._language(job), most=MAX_REPLIES)
        for number in range(job.payload.sent, len(messages)):
            await self._send(job, messages[number], public=public)
            job.payload.sent = number + 1
            await self.app.store.jobs.save(job)

    async def _send(self, job: Job[HandleCommand], message: Message, *, public: bool) -> None:
        await send_to(self.api, job.payload.typed.response_url, message, public=public)

    def _language(self, job: Job[HandleCommand]) -> Language:
        return language_of(job.payload.typed.text.partition(" ")[2], self.app.settings.pulse_language)


def _session_id(job: Job[HandleCommand]) -> str:
    return f"slack-ask-{job.id}"
