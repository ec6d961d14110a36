"""Draws a diagnosis's chart, and adds it to the report, which does not wait for it."""

import asyncio
from dataclasses import replace

from bot.store.jobs import Job
from bot.store.payloads import Chart
from bot.text.cards import Priority
from bot.triage.parts import Triage


async def run(triage: Triage, job: Job[Chart]) -> None:
    store, incident = triage.store, await triage.current(job.payload.incident, job.payload.round)
    if not (incident and incident.diagnosis and incident.diagnosis.chart):
        return
    from tools.diagnosis.chart import render

    picture = await asyncio.to_thread(render, incident.diagnosis.chart, triage.language)
    name = await store.files(incident.session_id).save(f"chart-{incident.round}.png", picture)
    async with store.incidents.locked():  # so that the card is not rewritten meanwhile
        if post := await store.outbox.get(incident.session_id, f"report:{incident.round}"):
            await triage.threads.say(incident, post.key, replace(post.card, image=name), Priority(post.priority))
