"""Every route. Those under `/ui/` are the page's own, and change with it."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.settings import Settings
from bot.web import (
    access,
    assets,
    chat,
    commands,
    controls,
    export,
    health,
    incident_page,
    incidents,
    sessions,
    status,
    uploads,
    webhooks,
)

Guard = Callable[[web.Request, Settings], Awaitable[None]]


class Route(NamedTuple):
    method: str
    path: str
    handler: Handler


ROUTES = (
    Route("POST", "/api/alerts", webhooks.take_alerts),
    Route("POST", "/api/changes", webhooks.take_change),
    Route("POST", "/api/chat", chat.stream_answer),
    Route("POST", "/chat", chat.whole_answer),
    Route("POST", "/api/upload", uploads.upload),
    Route("GET", "/api/incidents", incidents.list_incidents),
    Route("GET", "/api/incidents/{id}", incidents.show_incident),
    Route("GET", "/api/incidents/{id}/export", export.export_incident),
    Route("GET", "/", assets.show_page),
    Route("GET", "/metrics", health.scrape),
    Route("GET", "/healthz", health.alive),
    Route("GET", "/readyz", health.ready),
    Route("GET", "/ui/assets/{name}", assets.show_asset),
    Route("POST", "/ui/sign-in", access.sign_in),
    Route("POST", "/ui/sign-out", access.sign_out),
    Route("GET", "/ui/state", controls.show_state),
    Route("GET", "/ui/status", status.show_status),
    Route("POST", "/ui/commands", commands.run_command),
    Route("GET", "/ui/open", incident_page.show_open),
    Route("GET", "/ui/filters", incident_page.show_filters),
    Route("POST", "/ui/incidents", incident_page.investigate),
    Route("GET", "/ui/incidents/{id}", incident_page.show_page_of),
    Route("GET", "/ui/audit", controls.show_audit),
    Route("POST", "/ui/chat", chat.stream_to_page),
    Route("GET", "/ui/sessions", sessions.list_chats),
    Route("GET", "/ui/sessions/{id}", sessions.show_session),
    Route("DELETE", "/ui/sessions/{id}", sessions.delete_chat),
    Route("POST", "/ui/sessions/{id}/stop", sessions.stop_session),
    Route("POST", "/ui/sessions/{id}/command", chat.take_command),
    Route("POST", "/ui/sessions/{id}/press", controls.press_button),
    Route("POST", "/ui/sessions/{id}/split", controls.split_off),
    Route("DELETE", "/ui/sessions/{id}/unread", uploads.detach),
    Route("GET", "/ui/sessions/{id}/evidence/{evidence}", sessions.show_evidence),
    Route("GET", "/ui/sessions/{id}/charts/{card}", sessions.show_chart),
)

# These wait for a model, a network or a large file, so their time says nothing about the server's health.
STREAMS = frozenset[Handler](
    {
        chat.stream_answer,
        chat.stream_to_page,
        chat.whole_answer,
        chat.take_command,
        uploads.upload,
        commands.run_command,
        status.show_status,
        export.export_incident,
    }
)

_GUARDS: dict[Handler, Guard] = {
    health.alive: access.any_probe,
    health.ready: access.any_probe,
    health.scrape: access.any_visitor,
    assets.show_page: access.any_visitor,
    assets.show_asset: access.any_visitor,
    access.sign_in: access.any_visitor,
    webhooks.take_alerts: access.webhook_sender,
    webhooks.take_change: access.webhook_sender,
}


def guard_of(handler: Handler) -> Guard:
    """A route needs the API token unless it is listed otherwise. Each guard's docstring says what it asks for."""
    return _GUARDS.get(handler, access.api_user)
