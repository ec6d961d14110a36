"""The one place where the store, the toolbox and the services are joined. Surfaces are handed the result."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from bot.approvals.ledger import Ledger
from bot.approvals.rules import Rules
from bot.approvals.service import Approvals
from bot.cards import Press
from bot.commands import Commands
from bot.conversations.agents import Agents
from bot.conversations.commands import ThreadCommands
from bot.conversations.service import Conversations
from bot.errors import Failure, SettingsError
from bot.housekeeping import Housekeeping
from bot.settings import Settings
from bot.store.database import StoreError
from bot.store.store import Store, open_store
from bot.store.worker import Handler
from bot.toolbox import Toolbox, open_toolbox
from bot.triage.grouping import Grouping
from bot.triage.intake import Intake
from bot.triage.learning import Learning
from bot.triage.pipeline import Pipeline
from bot.triage.reconcile import Reconciler
from bot.triage.threads import Threads
from bot.triage.watch import Watch


class App:
    def __init__(self, settings: Settings, store: Store, toolbox: Toolbox) -> None:
        self.settings, self.store, self.toolbox = settings, store, toolbox
        config, language, analyst = settings.config, settings.pulse_language, toolbox.analyst
        triage, limits = config.triage, config.limits.limits

        ledger, lifetime = Ledger(store), triage.proposals_expire_after.total_seconds()
        self.approvals = Approvals(
            store, ledger, Rules(store, config.actions), toolbox.executor, toolbox.ready, lifetime, language
        )

        threads = Threads(store, ledger, language, bool(settings.slack_bot_token), settings.page_url)
        grouping = Grouping(store, threads, triage, config.routes, settings.slack_alert_channel)
        self.alerts = Intake(store, threads, grouping, analyst.diagnoser, triage)
        self.learning = Learning(store, threads, analyst)
        pipeline = Pipeline(store, threads, grouping, analyst, self.approvals, triage, limits)
        watch = Watch(store, threads, analyst, self.approvals, self.learning, triage)
        reconciler = Reconciler(store, threads, toolbox.sources.alertmanagers)

        agents = Agents(toolbox.agent, toolbox.personas, toolbox.persona, store.switches)
        words = ThreadCommands(store, agents, grouping)
        self.conversations = Conversations(store, agents, toolbox.executor, self.approvals, words, limits)
        self.commands = Commands(settings, store, toolbox, agents, threads)
        self.housekeeping = Housekeeping(store, ledger, reconciler, settings.pulse_retention_days)

        workers = self.alerts, pipeline, self.approvals, watch, self.learning, self.conversations, self.housekeeping
        self.handlers: dict[str, Handler] = {kind: each for part in workers for kind, each in part.handlers.items()}

    async def press(self, press: Press) -> str | None:
        """Any button on any card. What it returns is Markdown for the person who pressed, alone."""
        if press.action in ("approve", "reject"):
            return await self.approvals.press(press)
        return await self.learning.press(press) if press.action in ("right", "wrong") else None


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
        try:
            yield App(settings, store, toolbox)
        except StoreError as error:
            raise Failure(f"the store cannot be read or written: {error}") from error
