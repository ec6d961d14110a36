"""Questions over HTTP. A program's is answered for as long as its request lasts, and the page's to the end."""

import asyncio
import re
import time
from contextlib import ExitStack, suppress
from dataclasses import replace

from aiohttp import web
from pydantic import BaseModel, ConfigDict

from bot.commands.thread import command_in
from bot.conversations.answers import Unanswered
from bot.conversations.question import MAX_QUESTION_LENGTH, Question
from bot.store.database import StoreError
from bot.store.sessions import Session
from bot.text.cards import Card
from bot.web.commands import run_as_visitor
from bot.web.events import EventStream
from bot.web.history import keep_exchange, reached_the_model
from bot.web.render import as_html, as_text, card_view
from bot.web.sessions import open_session, session_in_path
from bot.web.state import APP, LOAD, VISITOR
from bot.web.waiting_uploads import WaitingUploads
from bot.web.wire import Refusal, as_refusal, read_json, reply
from engine.events import Listener, ignore
from engine.language import Phrase
from engine.redact import redact
from engine.text import clip, one_line

_ASK = re.compile(r"^/pulse\s+ask\s+", re.I)
_COMMAND = re.compile(r"/pulse(?:\s+(.*))?", re.I | re.S)

TOO_LONG = Phrase(
    "message: is longer than {most} characters. Upload it as a file.", "消息超过 {most} 个字符，请以文件形式上传。"
)
EMPTY = Phrase("message: is empty", "消息是空的。")
NOT_NOW = Phrase(
    "I am still answering. Send this when I have finished, or stop me first.",
    "我还在回答。请等我答完再发送，或先停止。",
)


class _Asked(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True, coerce_numbers_to_str=True)

    message: str
    session_id: str | None = None


async def stream_answer(request: web.Request) -> web.StreamResponse:
    """`{"message", "session_id"?}`, answered as server-sent events."""
    return await _stream(request, outlasts_request=False)


async def stream_to_page(request: web.Request) -> web.StreamResponse:
    """The same, but the run goes on through a reload or a lost connection."""
    return await _stream(request, outlasts_request=True)


async def whole_answer(request: web.Request) -> web.Response:
    """`{"message", "session_id"?}`, answered as one reply: `{"response", "session_id"}`."""
    with request.app[LOAD].answers.take():
        session, text = await _read_question(request)
        card = await _answer(request, session, text, ignore)
    if isinstance(card, Unanswered):
        return reply({"error": await asyncio.to_thread(as_text, card.markdown), "session_id": session.id}, 503)
    return reply({"response": card.markdown, "session_id": session.id} | ({"note": card.status} if card.status else {}))


async def take_command(request: web.Request) -> web.Response:
    """A command, which waits for no answer and takes no uploads. `kept` says whether the session will show it."""
    session, asked = await session_in_path(request), await read_json(request, _Asked)
    card = await _obey(request, session, asked.message[:MAX_QUESTION_LENGTH], has_files=False)
    if card is None:
        raise Refusal(409, NOT_NOW)
    kept = await _keep_command(request, session, asked.message, card)
    return reply({"kept": kept, **await asyncio.to_thread(card_view, card)})


async def end_runs(server: web.Application) -> None:
    """At shutdown. Each keeps what it has written."""
    runs = list(server[LOAD].runs)
    for run in runs:
        run.cancel()
    await asyncio.gather(*runs, return_exceptions=True)


async def _stream(request: web.Request, *, outlasts_request: bool) -> web.StreamResponse:
    load, stream = request.app[LOAD], EventStream()
    with ExitStack() as until_it_runs:
        until_it_runs.enter_context(load.answers.take())
        session, text = await _read_question(request)
        await stream.response.prepare(request)
        run, slot = asyncio.create_task(_last_event(request, session, text, stream)), until_it_runs.pop_all()
    load.runs.add(run)
    run.add_done_callback(load.runs.discard)
    run.add_done_callback(lambda _: slot.close())
    try:
        with suppress(ConnectionError, TimeoutError):  # the client has left, or has stopped reading
            await stream.send("session", session_id=session.id)
            await stream.follow(run)
            name, fields = run.result()
            await stream.send(name, session_id=session.id, **fields)
    finally:
        if not outlasts_request:
            run.cancel()
            await asyncio.wait([run])
    return stream.response


async def _read_question(request: web.Request) -> tuple[Session, str]:
    asked = await read_json(request, _Asked)
    if len(asked.message) > MAX_QUESTION_LENGTH:
        raise Refusal(413, TOO_LONG, most=MAX_QUESTION_LENGTH)
    if not asked.message and not await WaitingUploads(request.app[APP].store, asked.session_id or "").names():
        raise Refusal(400, EMPTY)
    return await open_session(request, asked.session_id), _ASK.sub("", asked.message)


async def _answer(request: web.Request, session: Session, text: str, listener: Listener) -> Card:
    app, asked_at = request.app[APP], time.time()
    unread = WaitingUploads(app.store, session.id)
    if card := await _obey(request, session, text, has_files=bool(await unread.names())):
        await _keep_command(request, session, text, card)
        return card
    question = Question(text, VISITOR, tuple(await unread.take()))
    try:
        card = await app.conversations.answer(_from_the_page(session), question, listener)
    except BaseException:
        with suppress(StoreError):
            if question.files and not await reached_the_model(session, asked_at, app.store):
                await unread.add(question.files)
        raise
    is_recorded = await reached_the_model(session, asked_at, app.store)
    await keep_exchange(
        session, None if is_recorded else await asyncio.to_thread(redact, question.typed), card, app.store
    )
    return card


async def _obey(request: web.Request, session: Session, text: str, *, has_files: bool) -> Card | None:
    """None if it is not a command. With files, a word such as `postmortem` asks about them."""
    app = request.app[APP]
    if (command := _COMMAND.fullmatch(text)) and not _ASK.match(text):
        title = session.title or clip(one_line(await asyncio.to_thread(redact, text)), 80)
        await app.store.sessions.update(session.id, title=title)
        return Card((await run_as_visitor(request, command[1] or "")).markdown)
    if has_files or not command_in(text)[0]:
        return None
    return await app.conversations.obey(_from_the_page(session), Question(text, VISITOR))


async def _keep_command(request: web.Request, session: Session, text: str, card: Card) -> bool:
    return await keep_exchange(session, await asyncio.to_thread(redact, text), card, request.app[APP].store)


def _from_the_page(session: Session) -> Session:
    """An incident's session has its Slack channel, and sources that are kept for that channel are not the page's."""
    return replace(session, channel=None, channel_name=None)


async def _last_event(
    request: web.Request, session: Session, text: str, listener: Listener
) -> tuple[str, dict[str, object]]:
    try:
        card = await _answer(request, session, text, listener)
    except Exception as error:
        return "error", {"error": as_refusal(error).told_to(request)}
    if isinstance(card, Unanswered):
        return "error", {"error": await asyncio.to_thread(as_text, card.markdown)}
    html = await asyncio.to_thread(as_html, card.markdown)
    return "done", {"response": card.markdown, "html": html, "note": card.status}
