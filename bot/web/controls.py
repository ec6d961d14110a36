"""What Slack has buttons for, and the audit log."""

import asyncio
from dataclasses import asdict, replace

from aiohttp import web
from pydantic import BaseModel, Field

from bot.commands.thread import split
from bot.incidents.alert import Episode
from bot.store.outbox import HEAD
from bot.store.switches import PAUSED
from bot.text.cards import Press
from bot.web.incident_page import head_of
from bot.web.render import as_html
from bot.web.sessions import is_reachable, session_in_path
from bot.web.state import APP, VISITOR
from bot.web.wire import Refusal, language_asked, read_json, reply, rfc3339
from engine.language import Phrase
from tools.documents.limits import MAX_FILE_MEGABYTES

AUDIT_ENTRIES_SHOWN = 300

NO_BUTTON = Phrase("That button is no longer on offer.", "该按钮已失效。")
NO_ALERTS = Phrase("Those alerts are no longer in this incident.", "这些告警已不在此事件中。")


class _Pressed(BaseModel):
    card: str
    action: str
    answer: str = Field(default="", max_length=2000)


class _Alerts(BaseModel):
    name: str
    service: str | None = None


async def show_state(request: web.Request) -> web.Response:
    """What the page needs to know of the server: whether it is paused, has a model, and has a token."""
    app = request.app[APP]
    return reply(
        {
            "paused_by": await app.store.switches.get(PAUSED),
            "has_model": bool(app.settings.model),
            "has_token": bool(app.settings.pulse_api_token),
            "max_file_megabytes": MAX_FILE_MEGABYTES,
        }
    )


async def press_button(request: web.Request) -> web.Response:
    """Press a button on one of the session's cards."""
    app, session, pressed = request.app[APP], await session_in_path(request), await read_json(request, _Pressed)
    # The value comes from the card, never from the caller, who could name a proposal in somebody's Slack session.
    if pressed.card == HEAD and (incident := await app.store.incidents.of_session(session.id)):
        buttons = (await head_of(incident, app, session.language)).buttons
    else:
        buttons = post.card.buttons if (post := await app.store.outbox.get(session.id, pressed.card)) else ()
    button = next((each for each in buttons if each.action == pressed.action), None)
    if not button:
        raise Refusal(409, NO_BUTTON)
    said = await app.press(Press(button.action, button.value, VISITOR, pressed.answer))
    return reply({"html": said and await asyncio.to_thread(as_html, said)})


async def split_off(request: web.Request) -> web.Response:
    """Give an incident's alerts of one `name` and `service` a thread of their own."""
    app, session, row = request.app[APP], await session_in_path(request), await read_json(request, _Alerts)
    incident = await app.store.incidents.of_session(session.id)

    def is_in_row(alert: Episode) -> bool:
        return (alert.name, alert.service) == (row.name, row.service)

    language = language_asked(request, app.settings.pulse_language)
    if not incident or not (said := await split(app.triage, incident.id, is_in_row, VISITOR.name, language)):
        raise Refusal(409, NO_ALERTS)
    return reply({"html": as_html(said)})


async def show_audit(request: web.Request) -> web.Response:
    """The newest proposals, decisions and outcomes, each with its incident if it has one."""
    store = request.app[APP].store
    entries = await store.audit.recent(AUDIT_ENTRIES_SHOWN)
    sessions = await store.sessions.several({entry.session_id for entry in entries if entry.session_id})
    reachable = {session.id for session in sessions.values() if is_reachable(session)}
    # What was run is everyone's business. The words of a note proposed in a direct message are not.
    shown = (
        replace(entry, detail="") if entry.action == "save_memory" and entry.session_id not in reachable else entry
        for entry in reversed(entries)
    )
    titles = await store.incidents.titles(reachable)
    about = {session: {"id": number, "title": title} for session, (number, title) in titles.items()}
    return reply(
        [asdict(entry) | {"at": rfc3339(entry.at), "incident": about.get(entry.session_id or "")} for entry in shown]
    )
