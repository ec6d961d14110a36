"""The Home tab: what waits for approval, what is open and who has it. Each person sees only what they could open."""

import asyncio
import time
from dataclasses import dataclass
from itertools import compress

import structlog

from bot.incidents.incident import Incident
from bot.slack.api import Api
from bot.slack.directory import Directory
from bot.slack.errors import SlackError
from bot.slack.retries import retry_if_temporary
from bot.slack.views import view_blocks
from bot.store.incident_search import Search
from bot.store.jobs import Job, Payload
from bot.store.outbox import HEAD
from bot.store.proposals import Ticket
from bot.store.sessions import Session
from bot.store.store import Store
from bot.store.switches import PAUSED
from bot.text.markdown import link, literal
from bot.text.times import date_and_time, time_of_day
from bot.triage.cards.head import MORE
from engine.backoff import Backoff
from engine.language import Language, Phrase
from engine.text import shorten

PUBLISH_RETRIES = Backoff(1, within=30)
MAX_SHOWN = 25  # in each list
MAX_CHANNELS = 40

WAITING = Phrase("**Waiting for approval**", "**等待审批**")
OPEN = Phrase("**Open**", "**未恢复**")
NOTHING_OPEN = Phrase("Nothing is open in the channels that you can see.", "你可见的频道中没有未恢复的事件。")
EXPIRES = Phrase("expires at {time}", "将于 {time} 过期")
THREAD = Phrase("thread", "讨论帖")
IS_PAUSED = Phrase("⏸️ Paused by {who}.", "⏸️ 已被 {who} 暂停。")
UNCHECKED = Phrase(
    "⚠️ I could not check which channels you are in, so something may be missing.",
    "⚠️ 未能确认你所在的频道，列表可能不完整。",
)
AS_OF = Phrase("As of {time}. Open this tab again to refresh it.", "截至 {time}，重新打开此页即可刷新。")

log = structlog.get_logger()


class ShowHome(Payload):
    kind = "slack-home"
    user: str

    @property
    def lane(self) -> str:
        return f"home:{self.user}"


@dataclass(frozen=True)
class Home:
    store: Store
    api: Api
    directory: Directory
    language: Language

    async def handle(self, job: Job[ShowHome]) -> None:
        blocks = await asyncio.to_thread(view_blocks, await self._markdown(job.payload.user), self.language)
        try:
            await self.api.call("views.publish", user_id=job.payload.user, view={"type": "home", "blocks": blocks})
        except SlackError as error:
            retry_if_temporary(error, job, PUBLISH_RETRIES)
            log.warning("slack_home_not_shown", error=str(error))

    async def _markdown(self, user: str) -> str:
        store, language = self.store, self.language
        channels = await store.incidents.channels_in_need(MAX_CHANNELS + 1)
        may_read = await asyncio.gather(*(self.directory.may_read(user, each) for each in channels[:MAX_CHANNELS]))
        theirs = tuple(compress(channels, may_read))
        tickets = await store.proposals.waiting(MAX_SHOWN, channels=theirs)
        incidents = await store.incidents.most_pressing(MAX_SHOWN, channels=theirs)
        seen = await store.sessions.several([*(t.session_id for t in tickets), *(i.session_id for i in incidents)])
        waiting = [self._proposal(each, seen[each.session_id]) for each in tickets]
        still_open = [await self._incident(each, seen[each.session_id]) for each in incidents]
        all_open = await store.incidents.count(Search(state="open", channels=theirs))
        pauser = await self.store.switches.get(PAUSED)
        parts = [
            IS_PAUSED(language, who=literal(pauser)) if pauser else "",
            self._listed(WAITING, waiting, await store.proposals.count_waiting(channels=theirs)),
            self._listed(OPEN, still_open, all_open) or NOTHING_OPEN(language),
            UNCHECKED(language) if None in may_read or len(channels) > MAX_CHANNELS else "",
            AS_OF(language, time=date_and_time(time.time())),
        ]
        return "\n\n".join(filter(None, parts))

    def _proposal(self, ticket: Ticket, session: Session) -> str:
        expires = EXPIRES(self.language, time=time_of_day(ticket.expires_at))
        about = literal(shorten(session.title, 80))
        return " · ".join(
            filter(None, [f"**{literal(ticket.proposal.plan.title)}**", about, expires, self._to(session)])
        )

    async def _incident(self, incident: Incident, session: Session) -> str:
        """In its head's words."""
        head = await self.store.outbox.get(session.id, HEAD)
        first_line = head.card.markdown.partition("\n")[0] if head else literal(incident.title)
        return f"{first_line}\n  {literal(head.card.status) if head else ''} {self._to(session)}"

    def _to(self, session: Session) -> str:
        return link(session.channel_name or THREAD(self.language), session.link)

    def _listed(self, heading: Phrase, lines: list[str], total: int) -> str:
        more = [MORE(self.language, count=total - len(lines))] if total > len(lines) else []
        return "\n".join([heading(self.language), *(f"- {line}" for line in lines + more)]) if lines else ""
