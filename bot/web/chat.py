"""Questions over HTTP. Each is answered for as long as its request lasts, so a closed tab leaves no run behind."""

import asyncio
import re
import time
from contextlib import suppress
from dataclasses import replace

from aiohttp import web
from pydantic import BaseModel, ConfigDict

from bot.conversations.answers import Unanswered
from bot.conversations.question import MAX_QUESTION_LENGTH, Question
from bot.store.database import StoreError
from bot.store.sessions import Session
from bot.text.cards import Card
from bot.web.controls import run_as_visitor
from bot.web.events import EventStream
from bot.web.history import keep_exchange, reached_the_model
from bot.web.render import as_html, as_text
from bot.web.sessions import open_session
from bot.web.state import APP, LOAD, VISITOR
from bot.web.waiting_uploads import WaitingUploads
from bot.web.wire import Refusal, as_refusal, read_json, reply
from engine.events import Listener, ignore
from engine.redact import redact
from engine.text import clip, one_line

_ASK = re.compile(r"^/pulse\s+ask\s+", re.I)
_COMMAND = re.compile(r"/pulse(?:\s+(.*))?", re.I | re.S)


class _Asked(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True, coerce_numbers_to_str=True)

    message: str
    session_id: str | None = None


async def stream_answer(request: web.Request) -> web.StreamResponse:
    """`{"message", "session_id"?}`, answered as server-sent events."""
    with request.app[LOAD].answers.take():
        session, text = await _read_question(request)
        stream = EventStream()
        await stream.response.prepare(request)
        run = asyncio.create_task(_answer(request, session, text, stream))
        try:
            with suppress(ConnectionError, TimeoutError):  # the client has left, or has stopped reading
                await stream.send("session", session_id=session.id)
                await stream.follow(run)
                name, fields = await _ending(run)
                await stream.send(name, session_id=session.id, **fields)
        finally:
            run.cancel()
            await asyncio.wait([run])
        return stream.response


async def whole_answer(request: web.Request) -> web.Response:
    """`{"message", "session_id"?}`, answered as one reply: `{"response", "session_id"}`."""
    with request.app[LOAD].answers.take():
        session, text = await _read_question(request)
        card = await _answer(request, session, text, ignore)
    if isinstance(card, Unanswered):
        return reply({"error": await asyncio.to_thread(as_text, card.markdown), "session_id": session.id}, 503)
    return reply({"response": card.markdown, "session_id": session.id} | ({"note": card.status} if card.status else {}))


async def _read_question(request: web.Request) -> tuple[Session, str]:
    asked = await read_json(request, _Asked)
    if len(asked.message) > MAX_QUESTION_LENGTH:
        raise Refusal(413, f"message: is longer than {MAX_QUESTION_LENGTH} characters. Upload it as a file.")
    if not asked.message and not await WaitingUploads(request.app[APP].store, asked.session_id or "").names():
        raise Refusal(400, "message: is empty")
    return await open_session(request, asked.session_id), _ASK.sub("", asked.message)


async def _answer(request: web.Request, session: Session, text: str, listener: Listener) -> Card:
    app, asked_at = request.app[APP], time.time()
    typed, unread = await asyncio.to_thread(redact, text), WaitingUploads(app.store, session.id)
    if command := _COMMAND.fullmatch(text):
        await app.store.sessions.update(session.id, title=session.title or clip(one_line(typed), 80))
        card = Card(await run_as_visitor(request, command[1] or ""))
    else:
        files = await unread.take()
        typed = "\n".join([typed, *(f"📎 {name}" for name in files)]).strip()
        # An incident's session has its Slack channel, and sources that are kept for that channel are not the page's.
        from_the_page = replace(session, channel=None, channel_name=None)
        try:
            card = await app.conversations.answer(from_the_page, Question(text, VISITOR, tuple(files)), listener)
        except BaseException:
            with suppress(StoreError):
                if files and not await reached_the_model(session, asked_at, app.store):
                    await unread.add(files)
            raise
    await keep_exchange(session, typed, card, asked_at, app.store)
    return card


async def _ending(run: asyncio.Task[Card]) -> tuple[str, dict[str, object]]:
    try:
        card = run.result()
    except Exception as error:
        return "error", {"error": str(as_refusal(error))}
    if isinstance(card, Unanswered):
        return "error", {"error": await asyncio.to_thread(as_text, card.markdown)}
    html = await asyncio.to_thread(as_html, card.markdown)
    return "done", {"response": card.markdown, "html": html, "note": card.status}
