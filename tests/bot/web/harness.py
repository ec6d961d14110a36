"""The whole bot in this process, behind its real HTTP server."""

import json
import time
import uuid
from contextlib import asynccontextmanager
from dataclasses import dataclass

import aiohttp

from bot.incidents.alert import Episode
from bot.incidents.incident import Incident
from bot.store.incident_writer import IncidentWriter
from bot.store.sessions import Session
from bot.web.server import serve_http
from tests.bot.harness import Bot, alert, restart_action, running_bot, write_outage
from tests.support import eventually, free_port

TOKENS = {"PULSE_API_TOKEN": "api-token-of-the-tests", "PULSE_WEBHOOK_TOKEN": "webhook-token-of-the-tests"}
SLACK = {  # enough for incidents to get a channel. Nothing here connects to it
    "SLACK_BOT_TOKEN": "xoxb-unused",
    "SLACK_APP_TOKEN": "xapp-unused",
    "SLACK_API_URL": "http://127.0.0.1:9/",
    "SLACK_ALERT_CHANNEL": "#ops",
}


def restart_by(*approvers):
    return {"actions": {"restart_service": restart_action(approvers=list(approvers))}}


@dataclass
class Site:
    bot: Bot
    url: str
    client: aiohttp.ClientSession

    async def call(self, method, path, **options):
        async with self.client.request(method, path, **options) as response:
            return response.status, await response.json()

    async def get(self, path):
        status, body = await self.call("GET", path)
        assert status == 200, body
        return body

    async def post(self, path, **body):
        return await self.call("POST", path, json=body)

    async def upload(self, name, content, **fields):
        form = aiohttp.FormData(quote_fields=False)
        form.add_field("file", content, filename=name)
        for field, value in fields.items():
            form.add_field(field, value)
        return await self.call("POST", "/api/upload", data=form)

    async def events(self, message, **more):
        async with self.client.post("/api/chat", json={"message": message, **more}) as response:
            assert (response.status, response.content_type) == (200, "text/event-stream")
            blocks = (await response.text()).strip().split("\n\n")
        named = [block.split("\ndata: ") for block in blocks if not block.startswith(":")]
        assert all(head == f"event: {json.loads(data)['type']}" for head, data in named)
        return [json.loads(data) for _, data in named]

    async def thread(self, session_id):
        return (await self.get(f"/ui/sessions/{session_id}"))["items"]

    async def shows(self, session_id, words):
        """The session's items, once an answer among them has these words."""

        async def has_them():
            items = (await self.call("GET", f"/ui/sessions/{session_id}"))[1].get("items", [])
            return any(words in item.get("html", "") for item in items) and items

        return await eventually(has_them)

    async def outage(self):
        """An incident whose report blames `payments`."""
        await self.bot.post(alert(service="storefront"))
        return await self.bot.incident()

    async def press(self, incident, card, action, **more):
        return await self.post(f"/ui/sessions/{incident.session_id}/press", card=card, action=action, **more)

    async def seed(self, title="Filler", service="filler", *, at=None, over=True, annotations=None, **fields):
        """An incident of the past, with one alert. Triage never sees it."""
        store, name, at = self.bot.store, f"incident-{uuid.uuid4().hex}", at or time.time() - 3600
        labels, end = {"alertname": title, "service": service}, at + 60 if over else None
        known = {"kind": "alert", "severity": "warning", "route": "", "labels": labels, "resolved_at": end}
        times = dict.fromkeys(("started_at", "opened_at", "active_at"), at)
        async with store.transaction():
            await store.sessions.open(Session(name, "incident", title))
            writer = IncidentWriter(store.database)
            incident = await writer.add(Incident(id=0, session_id=name, title=title, **known | times | fields))
            episode = Episode(name, at, incident.id, name, title, labels, annotations or {}, "", service, None, end, at)
            await writer.save_episodes([episode])
        return incident

    async def falls_idle(self, session_id):
        async def is_idle():
            return not await self.bot.store.jobs.any_in(session_id)

        await eventually(is_idle)


@asynccontextmanager
async def running_site(config=None, *, slack_is_connected=None, logs=False, **options):
    if logs:
        write_outage()
    url = f"http://127.0.0.1:{(port := free_port())}"
    async with (
        running_bot(config, PULSE_PORT=port, **options) as bot,
        serve_http(bot.app, slack_is_connected),
        aiohttp.ClientSession(url) as client,
    ):
        yield Site(bot, url, client)
