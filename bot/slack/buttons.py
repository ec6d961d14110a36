"""Button presses, and the modals that some buttons open."""

import asyncio
import json
from collections.abc import Awaitable
from dataclasses import asdict, dataclass
from functools import partial

import structlog

from bot.app import App
from bot.slack.api import Api, Json
from bot.slack.blocks import OPENS, plain_text
from bot.slack.directory import Directory
from bot.slack.ephemeral import Ephemeral
from bot.slack.errors import SlackError
from bot.slack.retries import retry_if_temporary
from bot.slack.views import modal, view_blocks
from bot.store.jobs import Job, Payload
from bot.store.store import Store
from bot.text.cards import Button, Press
from bot.text.markdown import literal
from engine.backoff import Backoff
from engine.language import Language, Phrase
from engine.redact import redact

REPLY_RETRIES = Backoff(1, growth=1.1, within=300)
MAX_ANSWER_LENGTH = 3000
MODAL_SECONDS = 2.3

SEND = Phrase("Send", "发送")
CANCEL = Phrase("Cancel", "取消")
NOT_ASKED = Phrase("Slack did not open my question. Press the button again.", "Slack 未能打开提问窗口，请再按一次。")
GONE = Phrase("That is no longer part of this message.", "此消息中已没有该内容。")
FAILED = Phrase("That button did not work: {why}", "按钮未能生效：{why}")

log = structlog.get_logger()


@dataclass(frozen=True)
class Click:
    action: str
    value: str
    user: str
    channel: str
    thread: str | None
    answer: str = ""


class HandlePress(Payload):
    kind = "slack-press"
    click: Click
    reply: str | None = None


async def open_modal(api: Api, trigger: str, view: Awaitable[Json | None]) -> bool:
    """Slack allows 3 s for that and for the acknowledgement, so it cannot wait in the queue."""
    try:
        async with asyncio.timeout(MODAL_SECONDS):
            return bool((shown := await view) and await api.call("views.open", trigger_id=trigger, view=shown))
    except (SlackError, TimeoutError) as error:
        log.warning("slack_modal_not_opened", error=str(error) or "no answer in time")
        return False


async def question_view(click: Click, question: str, title: str, language: Language) -> Json:
    field = {"type": "plain_text_input", "action_id": "answer", "multiline": True, "max_length": MAX_ANSWER_LENGTH}
    blocks = [{"type": "input", "block_id": "answer", "label": plain_text(question), "element": field}]
    form = {"submit": plain_text(SEND(language)), "close": plain_text(CANCEL(language))}
    return modal(title, blocks, language) | form | {"private_metadata": json.dumps(asdict(click))}


async def opened_view(store: Store, click: Click, language: Language) -> Json | None:
    if not (found := await _opened_by(store, click)):
        return None
    button, written_at = found
    return modal(button.label, await asyncio.to_thread(view_blocks, button.opens, language, written_at), language)


async def _opened_by(store: Store, click: Click) -> tuple[Button, float] | None:
    """The button as its card now has it, and that card's time. Its value is the card's id."""
    post = await store.outbox.numbered(int(click.value)) if click.value.isdecimal() and len(click.value) < 18 else None
    if post is None or (await store.sessions.require(post.session_id)).channel != click.channel:
        return None
    pressed = (each for each in post.card.buttons if each.opens and OPENS + each.action == click.action)
    return next(((each, post.created_at) for each in pressed), None)


def answered(view: Json) -> Click:
    answer = view["state"]["values"]["answer"]["answer"]["value"] or ""
    return Click(**json.loads(view["private_metadata"]) | {"answer": redact(answer.strip())})


@dataclass(frozen=True)
class Buttons:
    app: App
    ephemeral: Ephemeral
    directory: Directory

    async def handle(self, job: Job[HandlePress]) -> None:
        click = job.payload.click
        if job.payload.reply is None:
            if not (reply := await self._reply_to(click)):
                return
            job.payload.reply = reply
            await self.app.store.jobs.save(job)
        try:
            await self.ephemeral.tell(click.user, click.channel, click.thread, job.payload.reply)
        except SlackError as error:
            retry_if_temporary(error, job, REPLY_RETRIES)
            log.warning("slack_presser_not_told", error=str(error))

    async def _reply_to(self, click: Click) -> str | None:
        if click.action.startswith(OPENS):  # its modal did not open
            found = await _opened_by(self.app.store, click)
            return found[0].opens if found else GONE(self.app.settings.pulse_language)
        person, in_group = await self.directory.person(click.user), partial(self.directory.is_in_group, click.user)
        return await self.app.press(Press(click.action, click.value, person, click.answer, in_group))

    async def give_up(self, job: Job[HandlePress], why: str) -> None:
        click, reply = job.payload.click, FAILED(self.app.settings.pulse_language, why=literal(redact(why)))
        await self.ephemeral.tell(click.user, click.channel, click.thread, reply)
