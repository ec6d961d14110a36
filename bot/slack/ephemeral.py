"""Messages that one person alone sees. They need no store, so they can also say that it has failed."""

import asyncio

import structlog
from cachetools import TTLCache

from bot.slack.api import Api, Json
from bot.slack.blocks import NO_PREVIEWS, Message, render
from bot.slack.errors import SlackError
from bot.store.database import StoreError
from bot.text.cards import Card
from bot.text.markdown import literal
from engine.backoff import Backoff
from engine.language import Language, Phrase
from engine.redact import redact
from engine.text import clip

URL_SECONDS = 1800  # the life of a response_url
URL_RETRIES = Backoff(1, growth=1.1, within=URL_SECONDS)
MAX_MESSAGES = 4
QUIET_SECONDS = 30  # a mention comes as two events, and Slack repeats each at once

NOT_STORED = Phrase(
    "I could not take that in, because my store is failing: {why}\n\n"
    "Slack repeats a message to me for about five minutes. A button or a command you must try again.",
    "存储出现故障，未能接收你的请求：{why}\n\nSlack 会在约五分钟内重发消息；按钮或命令请稍后重试。",
)

log = structlog.get_logger()


async def send_to(api: Api, response_url: str, message: Message, *, public: bool = False) -> None:
    """It works in channels that the bot is not in."""
    body = message.fields | NO_PREVIEWS | {"response_type": "in_channel" if public else "ephemeral"}
    async with api.request("response_url", "POST", response_url, json=body, allow_redirects=False):
        pass


class Ephemeral:
    def __init__(self, api: Api, language: Language) -> None:
        self._api = api
        self._language = language
        self._told: TTLCache[tuple[str, str], None] = TTLCache(1000, QUIET_SECONDS)

    async def tell(self, user: str, channel: str, thread: str | None, markdown: str) -> None:
        for message in await asyncio.to_thread(render, Card(markdown), self._language, most=MAX_MESSAGES):
            await self._api.call("chat.postEphemeral", channel=channel, user=user, thread_ts=thread, **message.fields)

    async def respond(self, response_url: str, markdown: str) -> None:
        for message in await asyncio.to_thread(render, Card(markdown), self._language, most=1):
            await send_to(self._api, response_url, message)

    async def say_not_stored(self, body: Json, error: StoreError) -> None:
        match body:
            case {"event": {"type": "app_mention"} | {"channel_type": "im"} as event}:
                channel, user, thread = event["channel"], event["user"], event.get("thread_ts")
            case {"channel": {"id": channel}, "user": {"id": user}} | {"channel_id": channel, "user_id": user}:
                thread = body.get("message", {}).get("thread_ts")
            case _:  # without the store, nobody knows whether a plain reply was for the bot
                return
        if (channel, user) in self._told:
            return
        self._told[channel, user] = None
        try:
            why = literal(clip(redact(str(error)), 200))
            await self.tell(user, channel, thread, NOT_STORED(self._language, why=why))
        except SlackError as failure:
            log.warning("slack_apology_not_made", error=str(failure))
