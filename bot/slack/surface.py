"""The Slack surface, put together."""

import asyncio
from typing import Any

from bot.app import App
from bot.conversations.stopping import unless_stopped
from bot.slack import buttons, home, images, messages, notices, slash
from bot.slack.api import Api
from bot.slack.directory import Directory
from bot.slack.ephemeral import Ephemeral
from bot.slack.listeners import Listeners
from bot.slack.pace import Pace
from bot.slack.sender import Sender
from bot.slack.socket import Socket
from bot.store.worker import Handler

JOBS_AT_ONCE, FEW_AT_ONCE = 20, 5  # of each kind
FLUSH_SECONDS = 3


class SlackSurface:
    def __init__(self, app: App, pace: Pace | None = None) -> None:
        settings = app.settings
        self._api = api = Api(settings, pace or Pace())
        directory, ephemeral = Directory(api), Ephemeral(api, settings.pulse_language)
        listeners = Listeners(app.store, api, ephemeral, settings.pulse_language, settings.config.triage.listen)
        self._socket = Socket(listeners.bolt_app(), api)
        self.is_connected = self._socket.is_connected
        self._sender = Sender(app.store, api, directory, settings.slack_alert_channel)
        message, command = messages.Messages(app, api, directory), slash.Slash(app, api, directory)
        press, notice = buttons.Buttons(app, ephemeral, directory), notices.Notices(app, api, directory, ephemeral)
        tab = home.Home(app.store, api, directory, settings.pulse_language)
        self.handlers: list[Handler[Any]] = [
            Handler(messages.HandleMessage, message.handle, JOBS_AT_ONCE, message.give_up),
            Handler(slash.HandleCommand, command.handle, JOBS_AT_ONCE, command.give_up),
            Handler(buttons.HandlePress, press.handle, JOBS_AT_ONCE, press.give_up),
            Handler(notices.HandleNotice, notice.handle, FEW_AT_ONCE),
            Handler(notices.HandleShortcut, notice.handle_shortcut, FEW_AT_ONCE, notice.give_up),
            Handler(images.ShowImage, images.Images(app.store, api).handle, FEW_AT_ONCE),
            Handler(home.ShowHome, tab.handle, FEW_AT_ONCE),
        ]

    async def run(self, stopping: asyncio.Event) -> None:
        """Receive and send until told to stop, and then send for a moment longer. What is left stays in the outbox."""
        sending = asyncio.create_task(self._sender.run(), name="slack-sender")
        try:
            await unless_stopped(stopping, self._socket.run())
            if self._sender.finish():
                await asyncio.wait([sending], timeout=FLUSH_SECONDS)
        finally:
            sending.cancel()
            await asyncio.wait([sending])
            await self._api.aclose()
