"""Makes Slack show one card, a call at a time, so that the process may die between any two lines."""

import asyncio
import time
import uuid
from dataclasses import dataclass

import structlog
from pydantic import BaseModel

from bot.slack.api import Api, Json
from bot.slack.blocks import NO_PREVIEWS, Message, render
from bot.slack.directory import Directory
from bot.slack.errors import OutcomeUnknown, Refused, SlackError
from bot.slack.pace import DELETE, EDIT, POST
from bot.store.outbox import HEAD, Post
from bot.store.sessions import Session
from bot.store.store import Store
from bot.text.cards import Card
from engine.language import Phrase

UPLOAD = "files.getUploadURLExternal"
METADATA_TYPE = "pulseagent_card"
LANDING_SECONDS = 2  # a post whose answer was lost may still be on its way
CLOCK_SLACK_SECONDS = 300  # by how much Slack's clock may be behind ours
UPLOAD_SECONDS = 30
MAX_REFUSALS = 3

NOT_SHOWN = Phrase("Slack refused this message. My log says why.", "Slack 拒绝了这条消息，原因见日志。")

log = structlog.get_logger()


class Shown(BaseModel):
    ts: str
    digest: str


class Attempt(BaseModel):
    """Written down before a post. If it is still there later, nobody knows whether the post arrived."""

    mark: str
    at: float
    digest: str


class Record(BaseModel):
    """The stored `Post.delivery`."""

    messages: list[Shown] = []
    attempt: Attempt | None = None
    images: list[str] = []
    upload: str | None = None  # the id of an image that Slack has, but may not have shared yet
    refusals: int = 0
    refused_version: int = 0

    @classmethod
    def of(cls, post: Post) -> "Record":
        return cls.model_validate(post.delivery or {})

    def refusals_of(self, post: Post) -> int:
        return self.refusals if self.refused_version == post.version else 0


async def messages_for(post: Post, session: Session) -> list[Message]:
    """A card that Slack refuses is tried as bare text, and then as a notice, with no buttons to approve it blindly."""
    refusals = Record.of(post).refusals_of(post)
    card = post.card if refusals < 2 else Card(NOT_SHOWN(session.language))
    messages = await asyncio.to_thread(render, card, session.language, plain=refusals > 0)
    return messages or (render(Card("…"), session.language) if post.key == HEAD else [])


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
        return bool(self.record.attempt) or len(self.record.messages) < len(self.messages) or self._owes_image()

    @property
    def next_method(self) -> str | None:
        """None when Slack shows the whole card."""
        if self.record.attempt:
            return "conversations.replies" if self.session.thread else "conversations.history"
        if self._stale_page() is not None:
            return EDIT
        if len(self.record.messages) != len(self.messages):
            return POST if len(self.record.messages) < len(self.messages) else DELETE
        return UPLOAD if self._owes_image() else None

    async def advance(self) -> None:
        if self.record.attempt:
            await self._look_for(self.record.attempt)
        else:
            steps = {POST: self._post, EDIT: self._edit, DELETE: self._delete, UPLOAD: self._upload}
            await steps.get(self.next_method or "", self._end_step)()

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

    async def _upload(self) -> None:
        name = self.post.card.image or ""
        others = await self.store.outbox.of_session(self.session.id)
        try:
            if not any(name in Record.of(other).images for other in others):
                await self._share(name)
        except Refused as error:  # the card's words stand without it
            log.warning("slack_image_not_shared", name=name, error=str(error), remedy=error.remedy)
        self.record.images.append(name)
        self.record.upload = None
        await self._end_step()

    async def _share(self, name: str) -> None:
        if not self.record.upload:
            if not (content := await self.store.files(self.session.id).read(name)):
                return
            slot = await self.api.call(UPLOAD, filename=name, length=len(content))
            async with self.api.request("upload", "POST", slot["upload_url"], UPLOAD_SECONDS, data=content):
                self.record.upload = slot["file_id"]
            await self._save_record()
        # Slack completes an upload only once, so saying this again after a crash cannot share it twice.
        where = {"channel_id": self.channel, "thread_ts": self.session.thread}
        await self.api.call("files.completeUploadExternal", files=[{"id": self.record.upload}], **where)

    def _owes_image(self) -> bool:
        return bool(self.post.card.image) and self.post.card.image not in self.record.images

    def _stale_page(self) -> int | None:
        pairs = enumerate(zip(self.record.messages, self.messages, strict=False))
        return next((page for page, (shown, message) in pairs if shown.digest != message.digest), None)

    async def _save_record(self) -> None:
        await self.store.outbox.note_delivery(self.post, self.record.model_dump())

    async def _end_step(self) -> None:
        async with self.store.transaction():
            await self._save_record()
            if self.next_method is None:
                await self.store.outbox.mark_sent(self.post)
