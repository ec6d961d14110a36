"""The real bot, in this process, between the stand-ins for Slack and the model."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass

from sqlalchemy import select

from bot.app import App, open_app
from bot.settings import load_settings
from bot.slack.pace import Pace
from bot.slack.surface import SlackSurface
from bot.store.sessions import Session
from bot.store.tables import jobs
from bot.store.worker import Worker
from tests.fakes.model import fake_model, says
from tests.support import eventually

SPEED = 30


@dataclass
class Bot:
    app: App
    surface: SlackSurface
    prompts: list

    @property
    def store(self):
        return self.app.store

    @property
    def asked(self):
        """What the model was last told by a person, for each answer."""
        return [body["messages"][-1]["content"] for body in self.prompts if body.get("tools")]

    async def put(self, *arguments, **options):
        await self.store.outbox.put(*arguments, **options)

    async def incident(self, name="incident", channel="#alerts"):
        return (await self.store.sessions.open(Session(name, "incident", channel=channel))).id

    async def thread(self, message):
        session = Session(f"thread-{message.ts}", "slack", channel=message.channel, thread=message.ts)
        return (await self.store.sessions.open(session)).id

    async def sent(self):
        async def outbox_is_empty():
            return not await self.store.outbox.backlog()

        await eventually(outbox_is_empty)

    async def idle(self, slack):
        """Wait until all that people have done is dealt with, so that a test can say what did not happen."""

        async def no_jobs():
            kinds = (*(each.shape.kind for each in self.surface.handlers), "answer", "reset")
            return not await self.store.database.read(select(jobs.c.id).where(jobs.c.kind.in_(kinds)))

        await slack.settled()
        await eventually(no_jobs)
        await self.sent()


def settings_for(slack, **more):
    return load_settings({name.lower(): value for name, value in slack.env.items()} | more)


@asynccontextmanager
async def running_bot(slack, script=lambda body: says("It is the disk."), *, speed=SPEED, connected=True, **settings):
    async with fake_model(script) as model:
        settings = settings_for(slack, openai_base_url=model.url, openai_model=model.name, **settings)
        async with open_app(settings) as app:
            surface, stopping = SlackSurface(app, Pace(speed)), asyncio.Event()
            worker = Worker(app.store.jobs, app.store.leases, app.handlers + surface.handlers)
            running = asyncio.gather(surface.run(stopping), worker.run(stopping, 1))
            try:
                if connected:
                    await eventually(surface.is_connected)
                yield Bot(app, surface, model.requests)
            finally:
                stopping.set()
                await running
