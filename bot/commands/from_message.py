"""Starts a triage from a message: because a person asks, or because a chosen bot posted it."""

import time
from dataclasses import dataclass

import structlog

from bot.commands.notice import MAX_LENGTH, Notice
from bot.commands.pulse import OPENED
from bot.incidents.incident import Incident
from bot.store.switches import PAUSED
from bot.text.markdown import link, literal
from bot.triage.cards.head import INCIDENT
from bot.triage.parts import Triage
from engine.language import Phrase
from engine.scratch import scratch_context
from engine.text import clip

NO_WORDS = Phrase("That message has no words that I can read.", "这条消息里没有我能读取的文字。")
HAS_ONE = Phrase("This thread already has {incident}. Ask me there.", "此帖已有{incident}，请在那里向我提问。")
BEGUN = Phrase("I have already begun to look into that message.", "我已经开始排查这条消息了。")
TOO_MANY = Phrase(
    "{most} investigations have opened here within a minute. Try again shortly.",
    "一分钟内这里已发起 {most} 次排查，请稍后再试。",
)
ITS_THREAD = Phrase("that message's thread", "该消息的讨论帖")

log = structlog.get_logger()


@dataclass(frozen=True)
class Place:
    """Where the triage goes: below the message, or with no `thread` into a new one."""

    channel: str
    channel_name: str | None
    thread: str | None
    link: str  # to the message's thread


async def triage_for_person(triage: Triage, notice: Notice, place: Place, who: str) -> str:
    """What it returns is for that person alone."""
    store, language, most = triage.store, triage.language, triage.config.threads_per_minute
    if not notice.title:
        return NO_WORDS(language)
    labels = await _labels_of(triage, notice, place)
    async with store.incidents.locked():
        if other := await _incident_at(triage, place):
            named = link(INCIDENT(language, id=other.id), await triage.threads.link_to(other))
            return HAS_ONE(language, incident=named)
        if await store.incidents.count_asked(place.channel, time.time() - 60) >= most:
            return TOO_MANY(language, most=most)
        if not (place.thread or await store.jobs.first_time(f"triaged:{place.link}")):
            return BEGUN(language)
        incident = await _open(triage, notice, place, labels, who)
    where = link(ITS_THREAD(language), place.link) if place.thread else literal(place.channel_name or place.channel)
    return OPENED(language, id=incident.id, where=where)


async def triage_by_itself(triage: Triage, notice: Notice, place: Place, per_hour: int) -> None:
    async def hindrance() -> str | None:
        if await triage.store.switches.get(PAUSED):
            return "paused"
        if await triage.store.incidents.count_asked(place.channel, time.time() - 3600) >= per_hour:
            return "per_hour"
        return "it has an incident" if await _incident_at(triage, place) else None

    if notice.is_all_clear or not notice.title:
        return
    if not (why := await hindrance()):  # first, so that a flood costs the sources nothing
        labels = await _labels_of(triage, notice, place)
        async with triage.store.incidents.locked():
            if not (why := await hindrance()):
                await _open(triage, notice, place, labels, notice.author)
                return
    log.warning("message_not_triaged", why=why, link=place.link)


async def _labels_of(triage: Triage, notice: Notice, place: Place) -> dict[str, str]:
    context = scratch_context(channel=frozenset(filter(None, (place.channel, place.channel_name))))
    names = await triage.analyst.diagnoser.components_in(notice.names, context)
    return {"service": names[0]} if names else {}


async def _incident_at(triage: Triage, place: Place) -> Incident | None:
    session = await triage.store.sessions.in_thread(place.channel, place.thread) if place.thread else None
    return await triage.store.incidents.of_session(session.id) if session else None


async def _open(triage: Triage, notice: Notice, place: Place, labels: dict[str, str], who: str) -> Incident:
    async with triage.lifecycle() as lifecycle:
        incident = await lifecycle.investigate(
            notice.title, labels, place.channel, who, thread=place.thread, at=notice.at, source=place.link
        )
        own_link = place.link if place.thread else None
        await triage.store.sessions.update(incident.session_id, channel_name=place.channel_name, link=own_link)
        await triage.threads.tell(
            incident, "message", clip(f"{notice.author}: {notice.text}", MAX_LENGTH), at=notice.at
        )
    return incident
