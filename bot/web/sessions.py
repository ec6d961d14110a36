"""The sessions that HTTP can reach: its own chats and incidents' threads, and never Slack's or a terminal's."""

import asyncio
import re
import uuid
from dataclasses import asdict

from aiohttp import web

from bot.conversations.unfinished import Unfinished, UnfinishedWork
from bot.store.sessions import Session
from bot.web.history import Item, thread_of
from bot.web.state import APP
from bot.web.waiting_uploads import WaitingUploads
from bot.web.wire import Refusal, language_asked, reply, rfc3339
from engine.language import Phrase

CHATS_LISTED = 100

_CHOSEN_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,99}")
_NOT_OURS = ("slack-", "terminal-")  # even if unused so far: a thread's id can be known before its session exists

NO_SUCH = Phrase("There is no such conversation.", "没有这个对话。")
BAD_ID = Phrase(
    "session_id: must be up to 100 letters, digits and _.-, and begin with a letter or digit",
    "session_id：最多 100 个字母、数字或 _.-，且须以字母或数字开头",
)
BAD_PLACE = Phrase("until: must be a number", "until：必须是数字")
NOT_A_CHAT = Phrase("An incident's thread cannot be deleted.", "事件的对话不能删除。")
STILL_RUNNING = Phrase(
    "Something is still running in this chat. Stop it, or wait.", "此对话中仍有任务在运行，请先停止或稍候。"
)
NO_EVIDENCE = Phrase(
    "There is no such evidence. It may be older than PULSE_RETENTION_DAYS.",
    "没有这条证据，它可能已超过 PULSE_RETENTION_DAYS 的保留期。",
)
NO_PICTURE = Phrase(
    "There is no such picture. It may be older than PULSE_RETENTION_DAYS.",
    "没有这张图片，它可能已超过 PULSE_RETENTION_DAYS 的保留期。",
)


def is_reachable(session: Session) -> bool:
    return session.surface in ("web", "incident")


async def session_in_path(request: web.Request) -> Session:
    session = await request.app[APP].store.sessions.get(request.match_info["id"])
    if session is None or not is_reachable(session):
        raise Refusal(404, NO_SUCH)
    return session


async def open_session(request: web.Request, session_id: str | None) -> Session:
    """The one that the caller names, which is begun if it is new."""
    app = request.app[APP]
    if session_id and not _CHOSEN_ID.fullmatch(session_id):
        raise Refusal(400, BAD_ID)
    if session_id and session_id.startswith(_NOT_OURS):
        raise Refusal(404, NO_SUCH)
    language = language_asked(request, app.settings.pulse_language)
    session = await app.store.sessions.open(Session(session_id or f"web-{uuid.uuid4().hex}", "web", language=language))
    if not is_reachable(session):
        raise Refusal(404, NO_SUCH)
    return session


async def list_chats(request: web.Request) -> web.Response:
    """The newest web chats. If there are more, the last has `older`, and `?until=` that gives the next page."""
    try:
        until = float(request.query["until"]) if "until" in request.query else None
    except ValueError:
        raise Refusal(400, BAD_PLACE) from None
    chats = await request.app[APP].store.sessions.recent("web", CHATS_LISTED + 1, until=until)
    listed: list[Item] = [
        {"id": chat.id, "title": chat.title, "updated_at": rfc3339(chat.updated_at)} for chat in chats
    ]
    if len(chats) > CHATS_LISTED:
        listed[CHATS_LISTED - 1]["older"] = chats[-1].updated_at
    return reply(listed[:CHATS_LISTED])


async def show_session(request: web.Request) -> web.Response:
    """A chat's or an incident's messages, tool calls and cards, and the answer so far. 304 if nothing has changed."""
    store, session = request.app[APP].store, await session_in_path(request)
    work, nothing_written = UnfinishedWork(store.switches, session.id), Unfinished()
    # In this order, a run that ends meanwhile is never taken for one that was interrupted.
    busy, unfinished = await store.jobs.any_in(session.id), await work.load()
    parts = session.updated_at, session.evidence_count, await store.sessions.revision(session.id), busy
    revision = f'"{"-".join(map(str, parts))}-{unfinished and unfinished.at}"'
    if request.headers.get("If-None-Match", "").removeprefix("W/") == revision:
        return web.Response(status=304)
    view = {
        "id": session.id,
        "title": session.title,
        "busy": busy,
        "unread": await WaitingUploads(store, session.id).names(),
        "items": await thread_of(session, unfinished or nothing_written, store, busy=busy),
        "evidence": await store.evidence(session.id).ids(),
    }
    response = await asyncio.to_thread(reply, view)
    response.headers["ETag"] = revision
    return response


async def delete_chat(request: web.Request) -> web.Response:
    """Delete a web chat, with its evidence and files."""
    store, session = request.app[APP].store, await session_in_path(request)
    if session.surface != "web":
        raise Refusal(409, NOT_A_CHAT)
    async with store.transaction(lock=session.id):
        tickets = await store.proposals.of_session(session.id)
        if await store.jobs.any_in(session.id) or any(each.state in ("approved", "running") for each in tickets):
            raise Refusal(409, STILL_RUNNING)
        await WaitingUploads(store, session.id).take()
        await UnfinishedWork(store.switches, session.id).clear()
        await store.sessions.delete(session.id)
    return reply({})


async def stop_session(request: web.Request) -> web.Response:
    """Stop a session's answer, on whichever replica. An incident's triage goes on."""
    session = await session_in_path(request)
    return reply({"stopping": await request.app[APP].store.jobs.stop(session.id, lane=session.id)})


async def show_evidence(request: web.Request) -> web.Response:
    """One tool result, in full."""
    session = await session_in_path(request)
    if evidence := await request.app[APP].store.evidence(session.id).get(request.match_info["evidence"]):
        return await asyncio.to_thread(reply, asdict(evidence))
    raise Refusal(404, NO_EVIDENCE)


async def show_chart(request: web.Request) -> web.Response:
    """The picture on a card."""
    store, session = request.app[APP].store, await session_in_path(request)
    post = await store.outbox.get(session.id, request.match_info["card"])
    if post and post.card.image and (picture := await store.files(session.id).read(post.card.image)):
        return web.Response(body=picture, content_type="image/png")
    raise Refusal(404, NO_PICTURE)
