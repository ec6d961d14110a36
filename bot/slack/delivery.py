"""Makes Slack show one card, a call at a time, so that the process may die between any two lines."""

import asyncio
import time
import uuid
from dataclasses import dataclass, replace

import structlog

from bot.slack.api import Api, Json
from bot.slack.blocks import NO_PREVIEWS, Message, headlined, render
from bot.slack.directory import Directory
from bot.slack.errors import OutcomeUnknown, Refused, SlackError
from bot.slack.images import SCANNING, ShowImage, after_refusal
from bot.slack.pace import DELETE, EDIT, POST
from bot.slack.record import Attempt, Record, Shown
from bot.store.outbox import HEAD, Post
from bot.store.sessions import Session
from bot.store.store import Store
from bot.text.cards import Card
from engine.language import Phrase

METADATA_TYPE = "pulseagent_card"
LANDING_SECONDS = 2  # a post whose answer was lost may still be on its way
CLOCK_SLACK_SECONDS = 300  # by how much Slack's clock may be behind ours
MAX_REFUSALS = 3

NOT_SHOWN = Phrase("Slack refused this message. My log says why.", "Slack 拒绝了这条消息，原因见日志。")

log = structlog.get_logger()


async def messages_for(post: Post, session: Session) -> list[Message]:
    """A card that Slack refuses is tried as bare text, and then as a notice, with no buttons to approve it blindly."""
    record, language = Record.of(post), session.language
    refusals, picture = record.refusals_of(post), record.picture_of(post)
    buttons = tuple(replace(each, value=str(post.id)) if each.opens else each for each in post.card.buttons)
    card = replace(post.card, buttons=buttons)
    if refusals >= 2:
        card = Card(NOT_SHOWN(language), mentions=card.mentions)
    file = picture.file if picture else None
    messages = await asyncio.to_thread(render, card, language, plain=refusals > 0, near=post.created_at, file=file)
    if post.key == HEAD or post.key.startswith("report:"):
        messages[:1] = map(headlined, messages[:1])
    return messages or (render(Card("…"), language) if post.key == HEAD else [])


@dataclass
class Delivery:
    store: Store
    api: Api
    directory: Directory
    post: Post
    session: Session
    messages: list[Message]
    record: Record

    @property
    def channel(self) -> str:
        return self.directory.address(self.session.channel or "")

    @property
    def opens_thread(self) -> bool:
        return self.post.key == HEAD and self.session.thread is None

    @property
    def adds_messages(self) -> bool:
        return bool(self.record.attempt) or len(self.record.messages) < len(self.messages)

    @property
    def next_method(self) -> str | None:
        """None when Slack shows the whole card."""
        if self.record.attempt:
            return "conversations.replies" if self.session.thread else "conversations.history"
        if self._stale_page() is not None:
            return EDIT
        if len(self.record.messages) != len(self.messages):
            return POST if len(self.record.messages) < len(self.messages) else DELETE
        return None

    async def advance(self) -> None:
        if self.record.attempt:
            await self._look_for(self.record.attempt)
        else:
            steps = {POST: self._post, EDIT: self._edit, DELETE: self._delete}
            await steps.get(self.next_method or "", self._end_step)()

    async def take_out_picture(self) -> bool:
        """After a refusal, so that the words go without it. False if it has none."""
        if not (picture := self.record.picture_of(self.post)):
            return False
        self.record.picture, image = None, after_refusal(self.post, picture)
        async with self.store.transaction():
            await self._save_record()
            await self.store.jobs.add(image, delay=SCANNING.pause(image.refusals + 1) / self.api.pace.speed)
        return True

    async def count_refusal(self) -> None:
        self.record.refusals, self.record.refused_version = self.record.refusals_of(self.post) + 1, self.post.version
        await self._save_record()
        if self.record.refusals >= MAX_REFUSALS:
            await self.store.outbox.mark_sent(self.post)

    async def _post(self) -> None:
        message = self.messages[len(self.record.messages)]
        name = await self._channel_name()
        attempt = self.record.attempt = Attempt(mark=uuid.uuid4().hex, at=time.time(), digest=message.digest)
        await self._save_record()
        metadata = {"event_type": METADATA_TYPE, "event_payload": {"mark": attempt.mark}}
        where = {"channel": self.channel, "thread_ts": self.session.thread}
        try:
            reply = await self.api.call(POST, **where, **message.fields, **NO_PREVIEWS, mrkdwn=False, metadata=metadata)
        except SlackError as error:
            if not isinstance(error, OutcomeUnknown):
                self.record.attempt = None
                await self._save_record()
            raise
        await self._arrived(attempt, reply["channel"], reply["ts"], name)

    async def _look_for(self, attempt: Attempt) -> None:
        await asyncio.sleep(min(LANDING_SECONDS, attempt.at + LANDING_SECONDS - time.time()) / self.api.pace.speed)
        try:
            channel = await self.directory.channel_id(self.channel)
            ts = await self._find(channel, attempt)
        except Refused as error:  # better said twice than never
            log.warning("slack_post_not_traced", session=self.session.id, error=str(error), remedy=error.remedy)
            ts = None
        if ts:
            await self._arrived(attempt, channel, ts, await self._channel_name())
        else:
            self.record.attempt = None
            await self._save_record()

    async def _find(self, channel: str, attempt: Attempt) -> str | None:
        me = await self.api.identity()
        oldest = f"{attempt.at - CLOCK_SLACK_SECONDS:.6f}"
        where: Json = {"channel": channel, "ts": self.session.thread, "oldest": oldest}
        method = self.next_method or ""
        async for found in self.api.items(method, "messages", pages=20, include_all_metadata=True, **where):
            mark = found.get("metadata", {}).get("event_payload", {}).get("mark")
            if mark == attempt.mark and found.get("bot_id") == me.bot:
                return str(found["ts"])
        return None

    async def _channel_name(self) -> str | None:
        if self.session.channel_name or not self.opens_thread:
            return self.session.channel_name
        return await self.directory.channel_name(self.session.channel or "")

    async def _arrived(self, attempt: Attempt, channel: str, ts: str, name: str | None) -> None:
        self.record.attempt = None
        self.record.messages.append(Shown(ts=ts, digest=attempt.digest))
        place: Json = {"channel": channel} if channel != self.session.channel else {}
        if self.opens_thread:
            place |= {"thread": ts, "channel_name": name, "link": (await self.api.identity()).permalink(channel, ts)}
            self.directory.learn(name, channel)
        async with self.store.transaction():
            if place:
                await self.store.sessions.update(self.session.id, **place)
            await self._end_step()

    async def _edit(self) -> None:
        page = self._stale_page() or 0
        shown, message = self.record.messages[page], self.messages[page]
        # Until Slack answers, the message may read either way, and the card may yet change back.
        shown.digest = ""
        await self._save_record()
        try:
            await self.api.call(EDIT, channel=self.channel, ts=shown.ts, **message.fields)
        except Refused as error:
            if error.code not in ("message_not_found", "edit_window_closed", "cant_update_message"):
                raise
            if shown.ts != self.session.thread:  # a reply that is deleted or frozen is said again. A head cannot be
                self.record.messages.remove(shown)
        shown.digest = message.digest
        await self._end_step()

    async def _delete(self) -> None:
        try:
            await self.api.call(DELETE, channel=self.channel, ts=self.record.messages[-1].ts)
        except Refused as error:
            if error.code not in ("message_not_found", "cant_delete_message"):
                raise
        self.record.messages.pop()
        await self._end_step()

    async def _start_on_image(self, name: str) -> None:
        others = await self.store.outbox.of_session(self.session.id)
        if not any(name in Record.of(other).images for other in others):
            sent = self.record.upload
            await self.store.jobs.add(ShowImage(post=self.post.id, name=name, file=sent, in_thread=bool(sent)))
        self.record.images.append(name)
        self.record.upload = None

    def _stale_page(self) -> int | None:
        pairs = enumerate(zip(self.record.messages, self.messages, strict=False))
        return next((page for page, (shown, message) in pairs if shown.digest != message.digest), None)

    async def _save_record(self) -> None:
        await self.store.outbox.note_delivery(self.post, self.record.model_dump())

    async def _end_step(self) -> None:
        is_shown, image = self.next_method is None, self.post.card.image
        async with self.store.transaction():
            if is_shown and image and image not in self.record.images:
                await self._start_on_image(image)
            await self._save_record()
            if is_shown:
                await self.store.outbox.mark_sent(self.post)
