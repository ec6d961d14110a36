"""Routes what Slack delivers, and stores it as jobs. Slack waits only 3 s for the acknowledgement.

Bolt acknowledges once a listener has returned, and not if it raises. Listeners call Slack through `Api` alone: Bolt's
`client`, `say` and `respond` know nothing of the rates, so Bolt is given no token.
"""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import structlog
from slack_bolt import BoltResponse
from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_bolt.authorization import AuthorizeResult
from slack_bolt.error import BoltUnhandledRequestError
from slack_sdk.web.async_client import AsyncWebClient

from bot.settings.triage import Listen
from bot.slack import buttons, home, messages, notices, slash
from bot.slack.api import Api, Json, sdk_log
from bot.slack.blocks import OPENS, action_and_question
from bot.slack.ephemeral import Ephemeral
from bot.slack.incoming import is_from_person, read, unescape
from bot.store.database import StoreError
from bot.store.sessions import Session
from bot.store.store import Store
from engine.language import Language
from engine.redact import redact

ANY = re.compile("")

log = structlog.get_logger()
bolt_log = sdk_log.getChild("bolt")
bolt_log.setLevel("ERROR")  # or it warns at each start that it does not use SLACK_BOT_TOKEN


@dataclass(frozen=True)
class Listeners:
    store: Store
    api: Api
    ephemeral: Ephemeral
    language: Language
    listen: Sequence[Listen]

    def bolt_app(self) -> AsyncApp:
        async def authorize() -> AuthorizeResult:  # by this Bolt knows the bot's own messages, and drops them
            me = await self.api.identity()
            return AuthorizeResult(enterprise_id=None, team_id=None, bot_user_id=me.user, bot_id=me.bot)

        bolt = AsyncApp(
            name=bolt_log.name,
            logger=bolt_log,
            client=AsyncWebClient(base_url=str(self.api.url), logger=sdk_log),
            authorize=authorize,
            process_before_response=True,
            raise_error_for_unhandled_request=True,
        )
        bolt.event("app_mention")(self._message)
        bolt.event("message")(self._message)
        bolt.event("app_home_opened")(self._home)
        bolt.message_shortcut(notices.SHORTCUT)(self._shortcut)
        bolt.command(ANY)(self._command)  # a workspace may have renamed /pulse
        bolt.block_action(ANY)(self._press)
        bolt.view_submission("")(self._answer)  # a button's question has no callback_id
        bolt.error(self._failed)
        return bolt

    async def _message(self, event: Json) -> None:
        me, channel, thread = await self.api.identity(), event["channel"], event.get("thread_ts")
        if event["type"] == "message" and notices.listening_to(sender := notices.sender_of(event, me), self.listen):
            notice = notices.HandleNotice(
                said=await asyncio.to_thread(read, event, me.user), channel=channel, sender=sender
            )
            await self.store.jobs.add(notice, once=f"slack:{channel}:{event['ts']}:notice")
        is_direct = event.get("channel_type") == "im"
        addressed = is_direct or event["type"] == "app_mention" or f"<@{me.user}>" in (event.get("text") or "")
        if not (is_from_person(event) and (addressed or thread)):
            return
        thread = thread or (None if is_direct else event["ts"])
        session_id = "-".join(filter(None, ("slack", channel, thread)))
        # In one transaction, so that a reply right behind a mention finds the session that the mention opened.
        async with self.store.transaction(lock=session_id):
            session = await self.store.sessions.in_thread(channel, thread) if thread else None
            if not (session or addressed):
                return
            if session is None:
                link = me.permalink(channel, thread or event["ts"])
                new = Session(session_id, "slack", channel=channel, thread=thread, link=link, language=self.language)
                session = await self.store.sessions.open(new)
            message = await asyncio.to_thread(read, event, me.user)
            payload = messages.HandleMessage(session=session.id, said=message, addressed=addressed)
            # A mention comes as two events. And one that an edit adds must count, though the message was passed over.
            once = f"slack:{channel}:{message.ts}:{'addressed' if addressed else 'overheard'}"
            await self.store.jobs.add(payload, once=once)

    async def _shortcut(self, body: Json, ack: AsyncAck) -> None:
        me, message = await self.api.identity(), body["message"]
        said = await asyncio.to_thread(read, message, me.user)
        asked = notices.HandleShortcut(
            said=replace(said, is_mine=said.is_mine or message.get("bot_id") == me.bot),
            channel=body["channel"]["id"],
            thread=message.get("thread_ts") or said.ts,
            user=body["user"]["id"],
            response_url=body["response_url"],
        )
        await self.store.jobs.add(asked, once=f"slack:{body['trigger_id']}")
        await ack()

    async def _home(self, event: Json) -> None:
        if event.get("tab") == "home":
            await self.store.jobs.add(home.ShowHome(user=event["user"]))

    async def _command(self, body: Json, ack: AsyncAck) -> None:
        text = redact(unescape(body.get("text", ""))).strip()
        typed = slash.Command(text, body["user_id"], body["channel_id"], body["channel_name"], body["response_url"])
        await self.store.jobs.add(slash.HandleCommand(typed=typed), once=f"slack:{body['trigger_id']}")
        await ack()

    async def _press(self, body: Json, action: Json, ack: AsyncAck) -> None:
        name, question = action_and_question(action["action_id"])
        thread = body.get("message", {}).get("thread_ts")
        click = buttons.Click(name, action.get("value", ""), body["user"]["id"], body["channel"]["id"], thread)
        press, is_done = buttons.HandlePress(click=click), False
        if question:
            view = buttons.question_view(click, question, action["text"]["text"], self.language)
            is_done = await buttons.open_modal(self.api, body["trigger_id"], view)
            press.reply = buttons.NOT_ASKED(self.language)
        elif name.startswith(OPENS):
            opened = buttons.opened_view(self.store, click, self.language)
            is_done = await buttons.open_modal(self.api, body["trigger_id"], opened)
        if not is_done:
            await self.store.jobs.add(press, once=f"slack:{click.user}:{action['action_ts']}")
        await ack()

    async def _answer(self, view: Json, ack: AsyncAck) -> None:
        await self.store.jobs.add(buttons.HandlePress(click=buttons.answered(view)), once=f"slack:{view['id']}")
        await ack()

    async def _failed(self, error: Exception, body: Json) -> BoltResponse:
        if isinstance(error, BoltUnhandledRequestError):  # or Slack would repeat what nobody listens for
            return BoltResponse(status=200)
        trace = None if isinstance(error, StoreError) else error
        log.warning("slack_envelope_not_acknowledged", type=body.get("type"), error=str(error), exc_info=trace)
        if isinstance(error, StoreError):
            await self.ephemeral.say_not_stored(body, error)
        return BoltResponse(status=500)
