"""The whole bot in this process, with no surface: tests hand it webhooks and presses, and read its cards."""

import asyncio
import json
import os
import sys
import time
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import Engine, event, select

from bot.app import App, open_app
from bot.commands.pulse import Caller
from bot.settings import load_settings
from bot.store import tables
from bot.store.worker import Worker
from bot.text.cards import Person, Press
from bot.triage.flow import FLOW
from bot.triage.webhook import parse_webhook
from tests.fakes.model import fake_model
from tests.support import eventually

ADA = Person("UADA", "Ada")  # the approver
BOB = Person("UBOB", "Bob")


def iso(seconds):
    return datetime.fromtimestamp(seconds, UTC).isoformat()


def alert(name="HighErrorRate", *, at=None, ended=None, expression=None, **labels):
    return {
        "status": "resolved" if ended else "firing",
        "labels": {"alertname": name, "severity": "critical"} | labels,
        "annotations": {"summary": f"{name} is firing"},
        "startsAt": iso(at or time.time()),
        "endsAt": iso(ended) if ended else "0001-01-01T00:00:00Z",
        "generatorURL": f"http://prometheus.test/graph?g0.expr={expression}" if expression else "",
    }


def resolved(firing, at=None):
    return firing | {"status": "resolved", "endsAt": iso(at or time.time())}


def webhook(*alerts, group=None, truncated=0):
    status = "firing" if any(each["status"] == "firing" for each in alerts) else "resolved"
    group = group or alerts[0]["labels"]["alertname"]
    return {"version": "4", "status": status, "groupKey": group, "truncatedAlerts": truncated, "alerts": alerts}


def write_outage(culprit="payments", error="connection pool exhausted", callers=("storefront",), *, at=None):
    """Ten healthy minutes in `logs/`, then a last minute in which the culprit fails and its callers say so."""
    at = at or time.time()
    for service in (culprit, *callers):
        lines = []
        for ago in range(600, 2, -1):
            lines.append(f"{iso(at - ago)} INFO served request {ago} in 12 ms")
            if ago < 60:
                lines.append(
                    f"{iso(at - ago)} ERROR " + (error if service == culprit else f"call to {culprit} failed: 500")
                )
        write_log(service, lines)


def write_log(service, lines):
    """Written now by the test's clock, which the file system's does not follow."""
    Path("logs").mkdir(exist_ok=True)
    (path := Path(f"logs/{service}.log")).write_text("\n".join(lines) + "\n")
    os.utime(path, (time.time(),) * 2)


def restart_action(**more):
    """Appends its argument to the file `restarts`."""
    script = "import sys; open('restarts', 'a').write(sys.argv[1] + chr(10))"
    return {
        "description": "Restart one service",
        "command": [sys.executable, "-c", script, "{service}"],
        "parameters": {"service": {"choices": ["payments", "storefront", "cart"]}},
        "approvers": [ADA.id, "terminal"],
        "when": {"arguments": {"service": "{suspect}"}},
    } | more


def restarts():
    return Path("restarts").read_text().split() if Path("restarts").exists() else []


@dataclass
class Bot:
    app: App
    model: object

    @property
    def store(self):
        return self.app.store

    async def post(self, *alerts, wait=True, **options):
        await self.post_body(json.dumps(webhook(*alerts, **options)).encode(), wait=wait)

    async def post_body(self, body, *, wait=True):
        await self.app.alerts.accept(parse_webhook(body))
        if wait:
            await self.idle()

    async def idle(self, *, but=("housekeeping", "watch", "chart", "remind")):
        jobs = tables.jobs

        async def nothing_to_do():
            soon = select(jobs.c.id).where(jobs.c.kind.not_in(but), jobs.c.due_at < time.time() + 30)
            return not await self.store.database.read(soon)

        await eventually(nothing_to_do, 60)

    async def incidents(self):
        """Oldest first."""
        return [await self.store.incidents.get(each.id) for each in reversed(await self.store.incidents.recent(500))]

    async def incident(self):
        return (await self.incidents())[-1]

    async def cards(self, incident=None):
        session_id = incident if isinstance(incident, str) else (incident or await self.incident()).session_id
        return {post.key: post.card for post in await self.store.outbox.of_session(session_id)}

    async def said(self, key, incident=None):
        card = (await self.cards(incident)).get(key)
        return f"{card.markdown}\n{card.status}" if card else ""

    async def opens(self, key, label="Details", incident=None):
        return next(each.opens for each in (await self.cards(incident))[key].buttons if each.label == label)

    async def says(self, key, words, incident=None):
        async def has_said_it():
            return words in (said := await self.said(key, incident)) and said

        return await eventually(has_said_it)

    async def press(self, key, label, person=ADA, incident=None, **fields):
        (button,) = [each for each in (await self.cards(incident))[key].buttons if each.label.startswith(label)]
        return await self.app.press(Press(button.action, button.value, person, **fields))

    async def command(self, text, **caller):
        return (await self.app.commands.run(text, Caller(ADA, "C1", "#ops", **caller))).markdown


@contextmanager
def held_to_the_flow():
    """No stage may queue what the table does not list for it. A job's task is named for its kind."""
    follows = {stage.payload.kind: {each.kind for each in stage.then} for stage in FLOW}
    queued = set()

    def note(connection, statement, many, one, options):
        if getattr(statement, "is_insert", False) and statement.table is tables.jobs:
            stage = asyncio.current_task().get_name().rpartition("-")[0]
            queued.update((stage, row["kind"]) for row in many or [one] if row and stage in follows)

    event.listen(Engine, "before_execute", note)
    try:
        yield
    finally:
        event.remove(Engine, "before_execute", note)
    assert {(stage, kind) for stage, kind in queued if kind not in follows[stage]} == set()


@asynccontextmanager
async def running_bot(config=None, *, script=None, work=True, **variables):
    """Run in a test's own folder. With a `script` it has a model. Without `work`, nothing takes its jobs."""
    Path("pulseagent.yaml").write_text(json.dumps(config or {}))
    Path("notes").mkdir(exist_ok=True)
    async with AsyncExitStack() as stack:
        stack.enter_context(held_to_the_flow())
        model = None if script is None else await stack.enter_async_context(fake_model(script))
        variables = {
            "PULSE_MEMORY_DIR": "notes",
            "LOG_FILES": "logs/*.log" if Path("logs").exists() else "",
        } | variables
        variables |= {"OPENAI_BASE_URL": model.url, "OPENAI_MODEL": model.name} if model else {}
        app = await stack.enter_async_context(open_app(load_settings(variables)))
        stopping = asyncio.Event()
        worker = asyncio.create_task(
            Worker(app.store.jobs, app.store.leases, app.handlers if work else {}).run(stopping, 0)
        )
        try:
            yield Bot(app, model)
        finally:
            stopping.set()
            await worker
        assert model is None or model.refused == []
