"""Button presses, and the questions that some buttons ask first."""

import json
from dataclasses import asdict, dataclass
from functools import partial

import structlog

from bot.app import App
from bot.slack.api import Api, Json
from bot.slack.blocks import plain_text
from bot.slack.directory import Directory
from bot.slack.ephemeral import Ephemeral
from bot.slack.errors import SlackError
from bot.slack.retries import retry_if_temporary
from bot.store.jobs import Job, Payload
from bot.text.cards import Press
from bot.text.markdown import literal
from engine.backoff import Backoff
from engine.language import Language, Phrase
from engine.redact import redact
from engine.text import clip

REPLY_RETRIES = Backoff(1, growth=1.1, within=300)
MAX_ANSWER_LENGTH = 3000

SEND = Phrase("Send", "发送")
CANCEL = Phrase("Cancel", "取消")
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


async def ask(api: Api, click: Click, question: str, title: str, trigger: str, language: Language) -> None:
    """Open a modal. Slack allows 3 s for that, so it cannot wait in the queue, and there is nothing to lose yet."""
    field = {"type": "plain_text_input", "action_id": "answer", "multiline": True, "max_length": MAX_ANSWER_LENGTH}
    view = {
        "type": "modal",
        "title": plain_text(clip(title, 24)),
        "submit": plain_text(SEND(language)),
        "close": plain_text(CANCEL(language)),
        "private_metadata": json.dumps(asdict(click)),
        "blocks": [{"type": "input", "block_id": "answer", "label": plain_text(question), "element": field}],
    }
    try:
        await api.call("views.open", trigger_id=trigger, view=view)
    except SlackError as error:
        log.warning("slack_modal_not_opened", error=str(error))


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
            person, in_group = await self.directory.person(click.user), partial(self.directory.is_in_group, click.user)
            if not (reply := await self.app.press(Press(click.action, click.value, person, click.answer, in_group))):
                return
            job.payload.reply = reply
            await self.app.store.jobs.save(job)
        try:
            await self.ephemeral.tell(click.user, click.channel, click.thread, job.payload.reply)
        except SlackError as error:
            retry_if_temporary(error, job, REPLY_RETRIES)
            log.warning("slack_presser_not_told", error=str(error))

    async def give_up(self, job: Job[HandlePress], why: str) -> None:
        click, reply = job.payload.click, FAILED(self.app.settings.pulse_language, why=literal(redact(why)))
        await self.ephemeral.tell(click.user, click.channel, click.thread, reply)
