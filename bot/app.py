"""The one place where the store, the toolbox and the services are joined. Surfaces are handed the result."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from bot.approvals.ledger import Ledger
from bot.approvals.rules import Rules
from bot.approvals.service import Approvals
from bot.commands.buttons import ON_HEAD, press_on_head
from bot.commands.findings import findings
from bot.commands.pulse import Commands
from bot.commands.thread import ThreadCommands
from bot.conversations.agents import Agents
from bot.conversations.service import Conversations
from bot.schedules.runs import Runs
from bot.schedules.timer import Timer
from bot.settings import Settings
from bot.store.database import StoreError
from bot.store.store import Store, open_store
from bot.text.cards import Press
from bot.text.errors import Failure, SettingsError
from bot.toolbox.toolbox import Toolbox, open_toolbox
from bot.triage import flow
from bot.triage.housekeeping import Housekeeping
from bot.triage.parts import Triage
from bot.triage.stages import learn
from bot.triage.stages.receive import Receiver


class App:
    def __init__(self, settings: Settings, store: Store, toolbox: Toolbox) -> None:
        self.settings, self.store, self.toolbox = settings, store, toolbox
        config, executor = settings.config, toolbox.executor
        lifetime, rules = config.triage.proposals_expire_after.total_seconds(), Rules(store, config.actions)
        self.approvals = Approvals(
            store, Ledger(store), rules, executor, toolbox.ready, lifetime, settings.pulse_language
        )
        self.triage = Triage(settings, store, toolbox.analyst, self.approvals)
        self.alerts, self.housekeeping = Receiver(self.triage), Housekeeping(self.triage)

        agents = Agents(toolbox.agent, toolbox.personas, toolbox.persona, store.switches)
        self.commands = Commands(settings, store, toolbox, agents, self.triage)
        words = ThreadCommands(store, agents, self.triage, self.commands)
        by_code, limits = partial(findings, self.triage), config.limits.limits
        self.conversations = Conversations(store, agents, executor, self.approvals, words.run, by_code, limits)
        self.timer = Timer(store, config.schedules, has_model=bool(toolbox.agent))
        workers = self.conversations, self.housekeeping, self.timer, Runs(settings, store, toolbox)
        self.handlers = [*flow.handlers(self.triage), *(each.handler for each in workers)]

    async def press(self, press: Press) -> str | None:
        """Any button on any card. What it returns is Markdown for the person who pressed, alone."""
        match press.action:
            case "approve" | "reject" | "again":
                return await self.approvals.press(press)
            case "right" | "wrong":
                return await learn.vote(self.triage, press)
        return await press_on_head(self.triage, press) if press.action in ON_HEAD else None


@asynccontextmanager
async def open_app(settings: Settings) -> AsyncIterator[App]:
    await asyncio.to_thread(settings.make_data_dir)
    async with AsyncExitStack() as stack:
        try:
            store = await stack.enter_async_context(open_store(settings.store_url))
        except StoreError as error:
            setting = "PULSE_STORE_URL" if settings.pulse_store_url else "PULSE_DATA_DIR"
            raise SettingsError(f"{setting}: the store cannot be opened: {error}") from None
        toolbox = await stack.enter_async_context(open_toolbox(settings, [store.changes]))
        app = App(settings, store, toolbox)
        stack.push_async_callback(app.triage.keeper.close)
        try:
            yield app
        except StoreError as error:
            raise Failure(f"the store cannot be read or written: {error}") from error
