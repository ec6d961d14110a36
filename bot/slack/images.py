"""Gets a card's image into its message. It is a job of its own, so that no message ever waits for a file.

Slack takes a moment to scan an upload, and until then refuses a message that shows it. If it goes on refusing, the
image is shared in the thread. That takes a second upload, since one can be completed only once.
"""

import time
from dataclasses import dataclass

import structlog

from bot.slack.api import Api, Json
from bot.slack.errors import Refused, SlackError
from bot.slack.record import Picture, Record
from bot.slack.retries import retry_if_temporary
from bot.store.jobs import Job, Payload
from bot.store.outbox import Post
from bot.store.store import Store
from bot.store.worker import Later
from engine.backoff import Backoff

UPLOAD_SECONDS = 30
UPLOAD_RETRIES = Backoff(1, growth=1.3, longest=60, within=86_400)
SCANNING = Backoff(1, attempts=5)  # before each attempt to show it
LONGEST_POLL_SECONDS = 10  # while the sender is busy with the card

log = structlog.get_logger()


class ShowImage(Payload):
    kind = "slack-image"
    post: int
    name: str
    file: str | None = None  # once Slack has its bytes
    is_complete: bool = False
    refusals: int = 0
    in_thread: bool = False


def after_refusal(post: Post, picture: Picture) -> ShowImage:
    if SCANNING.is_spent(refusals := picture.refusals + 1):
        return ShowImage(post=post.id, name=picture.name, in_thread=True)
    return ShowImage(post=post.id, name=picture.name, file=picture.file, is_complete=True, refusals=refusals)


@dataclass(frozen=True)
class Images:
    store: Store
    api: Api

    async def handle(self, job: Job[ShowImage]) -> None:
        image, post = job.payload, await self.store.outbox.numbered(job.payload.post)
        if post is None or post.card.image != image.name:
            return
        if image.file and image.is_complete:
            await self._hand_to_sender(job, post, Picture(name=image.name, file=image.file, refusals=image.refusals))
            return
        try:
            await self._upload(job, post)
        except SlackError as error:  # the card's words stand without it
            retry_if_temporary(error, job, UPLOAD_RETRIES)
            remedy = error.remedy if isinstance(error, Refused) else ""
            log.warning("slack_image_not_shared", name=image.name, error=str(error), remedy=remedy)

    async def _upload(self, job: Job[ShowImage], post: Post) -> None:
        image = job.payload
        if not image.file:
            if not (content := await self.store.files(post.session_id).read(image.name)):
                return
            slot = await self.api.call("files.getUploadURLExternal", filename=image.name, length=len(content))
            async with self.api.request("upload", "POST", slot["upload_url"], UPLOAD_SECONDS, data=content):
                image.file = slot["file_id"]
            await self.store.jobs.save(job)
        if image.in_thread:
            session = await self.store.sessions.require(post.session_id)
            await self._complete(image, {"channel_id": session.channel, "thread_ts": session.thread})
            return
        try:
            await self._complete(image, {})
        except Refused as error:  # an earlier attempt may have completed it, and showing it will tell
            log.info("slack_upload_not_completed", name=image.name, error=str(error))
        image.is_complete = True
        await self.store.jobs.save(job)
        raise Later(SCANNING.pause(1) / self.api.pace.speed)

    async def _complete(self, image: ShowImage, where: Json) -> None:
        """Slack does this only once for a file, so saying it again after a crash cannot share it twice."""
        await self.api.call("files.completeUploadExternal", files=[{"id": image.file}], **where)

    async def _hand_to_sender(self, job: Job[ShowImage], post: Post, picture: Picture) -> None:
        record = Record.of(post).model_copy(update={"picture": picture})
        async with self.store.transaction():
            if await self.store.outbox.send_again(post, record.model_dump()):
                await self.store.jobs.finish(job)
                return
        raise Later(min(max(0.2, (time.time() - job.created_at) / 10), LONGEST_POLL_SECONDS))
