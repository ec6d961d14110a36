"""Messages that start a triage: by the message shortcut, or because `triage.listen` names their bot and channel."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

import structlog

from bot.app import App
from bot.commands.from_message import Place, triage_by_itself, triage_for_person
from bot.commands.notice import Notice
from bot.settings.triage import Listen
from bot.slack.api import Api, Identity, Json
from bot.slack.directory import Directory
from bot.slack.ephemeral import URL_RETRIES, Ephemeral
from bot.slack.errors import Refused, SlackError
from bot.slack.incoming import Incoming, with_names
from bot.slack.retries import retry_if_temporary
from bot.store.jobs import Job, Payload
from bot.store.worker import Later
from bot.text.markdown import literal
from engine.language import Phrase
from engine.redact import redact

SHORTCUT = "investigate"  # its callback_id in the manifest
NAME_SECONDS = 300  # for Slack to say what a channel is called

MY_OWN = Phrase("That message is my own. Ask me about it in its thread.", "这是我自己的消息，请在其讨论帖中向我提问。")
INVITE_ME = Phrase(
    "I cannot post here. Add me to this channel, or forward the message to me and try it there.",
    "我无法在此发言。请将我加入此频道，或把消息转发给我后在那里重试。",
)
FAILED = Phrase("I could not start on that message: {why}", "未能开始排查这条消息：{why}")

log = structlog.get_logger()


class HandleNotice(Payload):
    kind = "slack-notice"
    said: Incoming
    channel: str
    sender: list[str]  # every name and id of the bot

    @property
    def lane(self) -> str:
        return f"notices:{self.channel}"


class HandleShortcut(Payload):
    kind = "slack-shortcut"
    said: Incoming
    channel: str
    thread: str
    user: str
    response_url: str
    reply: str | None = None


def sender_of(event: Json, me: Identity) -> list[str]:
    """Empty unless it is a new message of another bot's. Edits and replies are news of an alert that is known."""
    is_new = event.get("subtype") in (None, "bot_message", "file_share") and event.get("thread_ts") in (
        None,
        event["ts"],
    )
    if not is_new or event.get("bot_id") in (None, me.bot) or event.get("user") == me.user:
        return []
    profile = event.get("bot_profile") or {}
    names = (*map(event.get, ("bot_id", "app_id", "user", "username")), profile.get("name"), profile.get("app_id"))
    return [name.casefold() for name in names if name]


def listening_to(sender: Sequence[str], rules: Sequence[Listen]) -> list[Listen]:
    return [rule for rule in rules if any(bot.removeprefix("@").casefold() in sender for bot in rule.bots)]


@dataclass(frozen=True)
class Notices:
    app: App
    api: Api
    directory: Directory
    ephemeral: Ephemeral

    async def handle(self, job: Job[HandleNotice]) -> None:
        said, channel = job.payload.said, job.payload.channel
        name = await self.directory.channel_name(channel)
        rules = listening_to(job.payload.sender, self.app.settings.config.triage.listen)
        if rule := next((rule for rule in rules if self.directory.address(rule.channel) in (channel, name)), None):
            place = Place(channel, name, said.ts, (await self.api.identity()).permalink(channel, said.ts))
            await triage_by_itself(self.app.triage, await self._notice(said), place, rule.per_hour)
        elif name is None and not channel.startswith("D"):
            if time.time() - job.created_at < NAME_SECONDS:
                raise Later(5 / self.api.pace.speed)
            log.warning("message_not_triaged", why="its channel's name is unknown", channel=channel)

    async def handle_shortcut(self, job: Job[HandleShortcut]) -> None:
        try:
            if job.payload.reply is None:
                job.payload.reply = await self._start(job.payload)
                await self.app.store.jobs.save(job)
            await self.ephemeral.respond(job.payload.response_url, job.payload.reply)
        except SlackError as error:
            retry_if_temporary(error, job, URL_RETRIES)
            log.warning("slack_shortcut_not_answered", error=str(error))

    async def give_up(self, job: Job[HandleShortcut], why: str) -> None:
        reply = FAILED(self.app.settings.pulse_language, why=literal(redact(why)))
        await self.ephemeral.respond(job.payload.response_url, reply)

    async def _start(self, asked: HandleShortcut) -> str:
        language = self.app.settings.pulse_language
        if asked.said.is_mine:
            return MY_OWN(language)
        if not (place := await self._place(asked)):
            return INVITE_ME(language)
        person = await self.directory.person(asked.user)
        return await triage_for_person(self.app.triage, await self._notice(asked.said), place, person.name)

    async def _place(self, asked: HandleShortcut) -> Place | None:
        """Where it cannot post, only a public channel's words may be taken to the alert channel."""
        link = (await self.api.identity()).permalink(asked.channel, asked.thread)
        try:
            await self.directory.require_open(asked.channel)
        except Refused:
            elsewhere = self.app.settings.slack_alert_channel
            if not (elsewhere and await self.directory.is_public(asked.channel)):
                return None
            return Place(elsewhere, await self.directory.channel_name(elsewhere), None, link)
        return Place(asked.channel, await self.directory.channel_name(asked.channel), asked.thread, link)

    async def _notice(self, said: Incoming) -> Notice:
        author = (await self.directory.person(said.author)).name if said.is_human else said.author
        return Notice(await with_names(said.text, self.directory), author, float(said.ts))
