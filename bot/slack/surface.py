"""The Slack surface, put together."""

import asyncio

from bot.app import App
from bot.slack import buttons, messages, slash
from bot.slack.api import Api
from bot.slack.directory import Directory
from bot.slack.intake import Intake
from bot.slack.pace import Pace
from bot.slack.sender import Sender
from bot.slack.socket import Socket
from bot.stopping import unless_stopped
from bot.store.worker import Handler

JOBS_AT_ONCE = 20  # of each kind
FLUSH_SECONDS = 3


class SlackSurface:
    def __init__(self, app: App, pace: Pace | None = None) -> None:
        settings = app.settings
        self._api = api = Api(settings, pace or Pace())
        directory = Directory(api)
        self._socket = Socket(api, Intake(app.store, api, settings.pulse_language))
        self._sender = Sender(app.store, api, directory, settings.slack_alert_channel)
        parts: dict[str, messages.Messages | slash.Slash | buttons.Buttons] = {
            messages.KIND: messages.Messages(app, api, directory),
            slash.KIND: slash.Slash(app, api, directory),
            buttons.KIND: buttons.Buttons(app, api, directory),
        }
        self.handlers = {kind: Handler(part.handle, JOBS_AT_ONCE, part.give_up) for kind, part in parts.items()}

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

    async def is_connected(self) -> bool:
        return await self._socket.is_connected()
