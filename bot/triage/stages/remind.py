"""Reminds a route's people, once, of a critical incident that nobody has taken."""

import time

from bot.store.jobs import Job
from bot.store.payloads import Remind
from bot.store.worker import Later
from bot.text.cards import Card
from bot.text.times import duration
from bot.triage.parts import Triage
from engine.language import Phrase

NOT_TAKEN = Phrase(
    "⏰ Nobody has taken this in {time}, and it is still firing.", "⏰ 已过 {time}，仍在告警且无人认领。"
)


async def run(triage: Triage, job: Job[Remind]) -> None:
    incident = await triage.current(job.payload.incident)
    if incident is None or not incident.calls_for_someone:
        return
    route = triage.threads.route_of(incident)
    if not (patience := route.remind_after.total_seconds() if route.remind_after else 0):
        return
    if 0 <= (waited := time.time() - job.created_at) < patience:
        raise Later(patience - waited)
    card = Card(NOT_TAKEN(triage.language, time=duration(patience, triage.language)), mentions=tuple(route.notify))
    await triage.threads.say(incident, f"reminder:{job.id}", card)
