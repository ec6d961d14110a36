"""Runs what was approved. A conversation's proposals come here too; `approvals` sees to it that each runs once."""

from bot.store.jobs import Job
from bot.store.payloads import Act
from bot.triage.parts import Triage


async def run(triage: Triage, job: Job[Act]) -> None:
    await triage.approvals.carry_out(job.payload.proposal)
