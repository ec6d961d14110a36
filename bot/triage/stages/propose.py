"""Offers a fix, unless one is already on offer or on trial, or a person has called the report wrong."""

from bot.store.jobs import Job
from bot.store.payloads import Propose
from bot.store.worker import Later
from bot.triage.grouping.merging import awaiting_diagnosis
from bot.triage.history import case_of, fixes_in
from bot.triage.parts import Triage


async def run(triage: Triage, job: Job[Propose]) -> None:
    incident = await triage.to_work_on(job.payload.incident, job.payload.round)
    if not (incident and incident.diagnosis and incident.report) or incident.is_disputed:
        return
    if await awaiting_diagnosis(triage.store, [incident.id]):  # its alert may have been split off
        raise Later(0.3)
    if not any(fix.is_under_way for fix in await fixes_in(incident, triage.store, triage.analyst.actions)):
        case = await case_of(incident, triage.store)
        await triage.analyst.propose_fix(
            case, incident.diagnosis, incident.report, await triage.context(incident, case)
        )
    async with triage.lifecycle() as lifecycle:
        if (current := await triage.current(incident.id)) and current.is_disputed:  # while the fix was worked out
            await lifecycle.withdraw_disputed(current)
