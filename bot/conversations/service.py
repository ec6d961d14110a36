"""Answers questions: through the queue for Slack, and here and now for the page and the terminal."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from bot.conversations import answers
from bot.conversations.agents import Agents
from bot.conversations.progress import Progress
from bot.conversations.question import MAX_QUESTION_LENGTH, Attachments, Question, as_message, open_attachments
from bot.conversations.stopping import unless_stopped, within_time
from bot.conversations.unfinished import Unfinished, UnfinishedWork, end_run
from bot.store.jobs import Job, Payload
from bot.store.sessions import Session
from bot.store.store import Store
from bot.store.transcripts import MAX_WAITING, InboxFull
from bot.store.worker import Handler, Later
from bot.text.cards import Card, Priority
from engine.backoff import Backoff
from engine.budget import Budget, Limits
from engine.context import Approver, Context
from engine.events import Event, Listener, ignore
from engine.executor import Executor
from engine.language import Phrase, language_of
from engine.loop import close_run
from engine.model import ModelError
from engine.openai_errors import Fault
from engine.redact import redact
from engine.text import clip, one_line

ANSWERS_AT_ONCE = 50
MODEL_TROUBLE = Backoff(2, longest=20, within=300)  # for a queued question, if it is of a kind that passes

TOO_LONG = Phrase(
    "the message is longer than {most} characters. Send it as a file.", "消息超过 {most} 个字符，请以文件形式发送。"
)
TOO_MANY = Phrase("{most} messages are already waiting here.", "这里已有 {most} 条消息在等待。")

_NO_ATTACHMENTS = Attachments({}, {}, ())


ByCode = Callable[[Session, Question, Context], Awaitable[Card | None]]  # None if it has no answer


class Answer(Payload):
    kind = "answer"
    session: str
    card: str
    question: Question
    begun: bool = False
    retries: int = 0
    retry_until: float | None = None

    @property
    def lane(self) -> str:
        return self.session


def answer_key(question_key: str) -> str:
    return f"answer:{question_key}"


@dataclass(frozen=True)
class Conversations:
    store: Store
    agents: Agents
    executor: Executor
    approver: Approver
    command: ByCode
    findings: ByCode  # for when there is no model
    limits: Limits

    @property
    def handler(self) -> Handler[Answer]:
        return Handler(Answer, self._work, ANSWERS_AT_ONCE, self._give_up)

    async def submit(self, session: Session, question: Question, key: str) -> None:
        """Queue a question, once for each `key`. Its answer is the session's card `answer_key(key)`.

        If an answer is being written, the question joins that run's next step and has no card of its own.
        """
        question = await asyncio.to_thread(question.redacted)
        async with self.store.transaction():
            if not await self.store.jobs.first_time(f"question:{session.id}:{key}"):
                return
            session = await self._touch(session, question)
            card = await self._settled_at_once(session, question)
            # Reading files or looking for faults takes a while, so the job does that.
            if card is None and self.agents.base and not question.files:
                card = await self._add(session, question, _NO_ATTACHMENTS)
            if card:
                await self.store.outbox.put(session.id, answer_key(key), card, is_answer=True)
                return
            payload = Answer(session=session.id, card=answer_key(key), question=question)
            await self.store.jobs.add(payload, session_id=session.id)

    async def answer(self, session: Session, question: Question, listener: Listener = ignore) -> Card:
        """Answer here and now. Cancelling it stops the run."""
        question = await asyncio.to_thread(question.redacted)
        session = await self._touch(session, question)
        if card := await self._settled_at_once(session, question):
            return card
        async with self.store.leases.hold(session.id, session.id) as job:
            progress, unfinished = Progress(session.language), UnfinishedWork(self.store.switches, session.id)
            # What waits from Slack must be answered there, by its own job.
            transcript = replace(self.store.transcript(session.id), only_from=question.person.signature)
            context = replace(self._context(session, question, _both(progress, listener)), transcript=transcript)
            await unfinished.recover(transcript, answers.INTERRUPTED(session.language))
            if question.files:
                await unfinished.save(Unfinished(question=question.typed))
            attachments = await self._open(question, context, job.stop)
            try:
                card = await self._without_model(session, question, attachments, context)
                if card := card or await self._add(session, question, attachments):
                    return answers.stopped("", session.language) if job.stop.is_set() else card
                await context.transcript.admit_waiting()
                async with progress.shown_by(lambda: unfinished.save(Unfinished(text=progress.unfinished_text))):
                    return await self._run(session, context, progress, job.stop)
            except ModelError as error:
                return await _failed(error, context, session)
            except asyncio.CancelledError:
                await end_run(context.transcript, progress.unfinished_text, answers.STOPPED(session.language))
                raise
            finally:
                await unfinished.clear()

    async def obey(self, session: Session, question: Question) -> Card | None:
        """Carry out a command, even while an answer is being written. None if it is not one."""
        question = await asyncio.to_thread(question.redacted)
        return await self._settled_at_once(await self._touch(session, question), question)

    async def _work(self, job: Job[Answer]) -> None:
        session = await self.store.sessions.require(job.payload.session)
        progress = Progress(session.language)
        context = self._context(session, job.payload.question, progress)

        async def show() -> None:
            await self._show(job, Card(progress.text, progress.activity), Priority.PROGRESS)

        try:
            async with progress.shown_by(show):
                card = None if job.payload.begun else await self._begin(job, session, context, show)
                if job.payload.begun:
                    card = await self._run(session, context, progress, job.stop)
        except ModelError as error:
            await self._wait_out(error, job, session)
            card = await _failed(error, context, session)
        if card:
            await self._show(job, card)

    async def _show(self, job: Job[Answer], card: Card, priority: Priority = Priority.FINAL) -> None:
        await self.store.outbox.put(job.payload.session, job.payload.card, card, priority, is_answer=True)

    async def _wait_out(self, error: ModelError, job: Job[Answer], session: Session) -> None:
        """Say what is wrong and put the job off, unless waiting will not help or has gone on for long enough."""
        answer, latest = job.payload, time.time() + MODEL_TROUBLE.within
        answer.retry_until, answer.retries = min(answer.retry_until or latest, latest), answer.retries + 1
        if isinstance(error, Fault) and error.passing and (left := answer.retry_until - time.time()) > 0:
            async with self.store.transaction():
                await self._show(job, answers.delayed(str(error), answer.retry_until, session.language))
                await self.store.jobs.save(job)
            raise Later(min(max(MODEL_TROUBLE.pause(answer.retries), error.wait), left))

    async def _begin(
        self, job: Job[Answer], session: Session, context: Context, show: Callable[[], Awaitable[None]]
    ) -> Card | None:
        """Move the question into the transcript, unless an earlier run took it in or there is a card to say why not."""
        question, attachments = job.payload.question, _NO_ATTACHMENTS
        if question.files:
            await show()
            attachments = await self._open(question, context, job.stop)
        card = await self._without_model(session, question, attachments, context)
        async with self.store.transaction():
            if card or (question.files and (card := await self._add(session, question, attachments))):
                return answers.stopped("", session.language) if job.stop.is_set() else card
            if await context.transcript.admit_waiting():
                await show()
                job.payload.begun = True
                await self.store.jobs.save(job)
        return None

    async def _open(self, question: Question, context: Context, stop: asyncio.Event) -> Attachments:
        """A scan can take minutes. If that is stopped, the question keeps its files, unopened."""
        opening = open_attachments(question, self.executor, context, see=bool(self.agents.base))
        return await unless_stopped(stop, opening) or Attachments({}, {}, question.files)

    async def _run(self, session: Session, context: Context, progress: Progress, stop: asyncio.Event) -> Card:
        """Raises `ModelError`, and then leaves the run open."""
        agent = await self.agents.in_channel(session.channel or session.surface)
        if agent is None:
            return answers.without_model(_NO_ATTACHMENTS, session.language)
        outcome = await within_time(context.budget, unless_stopped(stop, agent.run(context)))
        if outcome is None:
            await end_run(context.transcript, progress.unfinished_text, answers.STOPPED(session.language))
            return answers.stopped(progress.unfinished_text, session.language)
        return answers.answered(outcome, session.language)

    async def _give_up(self, job: Job[Answer], why: str) -> None:
        session = await self.store.sessions.require(job.payload.session)
        await self._show(job, answers.failed(redact(why), session.language))
        await close_run(self.store.transcript(session.id), "Failed.")

    async def _without_model(
        self, session: Session, question: Question, attachments: Attachments, context: Context
    ) -> Card | None:
        if self.agents.base:
            return None
        found = None if question.files else await self.findings(session, question, context)
        return found or answers.without_model(attachments, session.language)

    async def _add(self, session: Session, question: Question, attachments: Attachments) -> Card | None:
        """Let it wait for the model's next step, or else give the card that says why it cannot."""
        message, typed = as_message(question, attachments), question.typed
        try:
            await self.store.transcript(session.id).add_waiting(message, author=question.person.signature, typed=typed)
        except InboxFull:
            return answers.failed(TOO_MANY(session.language, most=MAX_WAITING), session.language)
        return None

    async def _touch(self, session: Session, question: Question) -> Session:
        language = language_of(question.text, session.language)
        title = session.title or clip(one_line(question.text or ", ".join(question.files)), 80)
        await self.store.sessions.update(session.id, language=language, title=title)
        # The place stays the caller's: the page asks in an incident's session, but not from its Slack channel.
        stored = await self.store.sessions.require(session.id)
        return replace(stored, channel=session.channel, channel_name=session.channel_name)

    async def _settled_at_once(self, session: Session, question: Question) -> Card | None:
        if len(question.text) > MAX_QUESTION_LENGTH:
            return answers.failed(TOO_LONG(session.language, most=MAX_QUESTION_LENGTH), session.language)
        return await self.command(session, question, self._context(session, question, ignore))

    def _context(self, session: Session, question: Question, listener: Listener) -> Context:
        budget = Budget(self.limits)
        return self.store.context(session, self.approver, asker=question.person.signature, budget=budget, emit=listener)


async def _failed(error: ModelError, context: Context, session: Session) -> Card:
    await close_run(context.transcript, answers.FAILED(session.language, why=error))
    return answers.failed(str(error), session.language)


def _both(first: Listener, second: Listener) -> Listener:
    def tell(event: Event) -> None:
        first(event)
        second(event)

    return tell
