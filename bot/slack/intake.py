"""Stores what Slack delivers as jobs. It is quick, since Slack waits only 3 s for the acknowledgement."""

import asyncio

from bot.slack import buttons, messages, slash
from bot.slack.api import Api, Json
from bot.slack.apologies import Apologies
from bot.slack.blocks import action_and_question
from bot.slack.said import is_from_person, read, unescape
from bot.store.database import StoreError
from bot.store.sessions import Session
from bot.store.store import Store
from engine.language import Language
from engine.redact import redact


class Intake:
    def __init__(self, store: Store, api: Api, language: Language) -> None:
        self.store = store
        self.api = api
        self.language = language
        self._apologies = Apologies(api, language)

    async def __call__(self, kind: str, payload: Json) -> None:
        try:
            await self._take_in(kind, payload)
        except StoreError as error:
            await self._apologies.make(payload, error)
            raise

    async def _take_in(self, kind: str, payload: Json) -> None:
        match kind, payload:
            case "events_api", {"event": {"type": "message" | "app_mention"} as event} if is_from_person(event):
                await self._message(event)
            case "slash_commands", _:
                await self._command(payload)
            case "interactive", {"type": "block_actions", "actions": [{"type": "button"} as button, *_]}:
                await self._press(payload, button)
            case "interactive", {"type": "view_submission", "view": view}:
                await self._queue(buttons.answered(view), once=view["id"])

    async def _message(self, event: Json) -> None:
        me, channel, thread = await self.api.identity(), event["channel"], event.get("thread_ts")
        is_direct = event.get("channel_type") == "im"
        addressed = is_direct or event["type"] == "app_mention" or f"<@{me.user}>" in event.get("text", "")
        if event["user"] == me.user or not (addressed or thread):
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
            said = await asyncio.to_thread(read, event, me.user)
            payload = messages.HandleMessage(session=session.id, said=said, addressed=addressed)
            # A mention comes as two events. And one that an edit adds must count, though the message was passed over.
            once = f"slack:{channel}:{said.ts}:{'addressed' if addressed else 'overheard'}"
            await self.store.jobs.add(payload, once=once)

    async def _command(self, payload: Json) -> None:
        text = redact(unescape(payload.get("text", ""))).strip()
        fields = (payload[name] for name in ("user_id", "channel_id", "channel_name", "response_url"))
        typed = slash.Typed(text, *fields)
        await self.store.jobs.add(slash.HandleCommand(typed=typed), once=f"slack:{payload['trigger_id']}")

    async def _press(self, payload: Json, button: Json) -> None:
        action, question = action_and_question(button["action_id"])
        thread = payload.get("message", {}).get("thread_ts")
        click = buttons.Click(action, button.get("value", ""), payload["user"]["id"], payload["channel"]["id"], thread)
        if question:
            await buttons.ask(self.api, click, question, button["text"]["text"], payload["trigger_id"], self.language)
        else:
            await self._queue(click, once=f"{click.user}:{button['action_ts']}")

    async def _queue(self, click: buttons.Click, once: str) -> None:
        await self.store.jobs.add(buttons.HandlePress(click=click), once=f"slack:{once}")
