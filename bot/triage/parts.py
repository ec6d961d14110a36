"""What every stage works with."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.approvals.service import Approvals
from bot.incidents.incident import Incident
from bot.settings import Settings
from bot.store.store import Store
from bot.store.switches import PAUSED
from bot.store.worker import Later
from bot.triage.analysis.analyst import Analyst
from bot.triage.analysis.case import Case
from bot.triage.lifecycle import Lifecycle
from bot.triage.replay.keeper import Keeper
from bot.triage.threads import Threads
from engine.context import Context


class Triage:
    def __init__(self, settings: Settings, store: Store, analyst: Analyst, approvals: Approvals) -> None:
        self.settings, self.store, self.analyst, self.approvals = settings, store, analyst, approvals
        self.config, self.language = settings.config.triage, settings.pulse_language
        self.threads = Threads(store, settings, bool(analyst.diagnoser.alertmanagers))
        self.keeper = Keeper(store.observations)
        self.turn_in_a_storm = asyncio.Lock()
        self.webhooks_in_a_batch = 2

    @asynccontextmanager
    async def lifecycle(self) -> AsyncIterator[Lifecycle]:
        """One transaction under the one lock. What is read inside it stays true until it ends."""
        async with self.store.incidents.locked():
            yield (lifecycle := Lifecycle(self.store, self.threads, self.settings))
            await lifecycle.settle()

    async def to_work_on(self, incident_id: int, only_round: int | None = None) -> Incident | None:
        """None if there is nothing left to do for it. Raises `Later` while triage is paused."""
        if (incident := await self.current(incident_id, only_round)) is None:
            return None
        if incident.kind != "asked" and await self.store.switches.get(PAUSED):
            if incident.resolved_at and incident.report is None:
                return None
            raise Later(2)
        return incident

    async def current(self, incident_id: int, only_round: int | None = None) -> Incident | None:
        """None once it has turned out to be part of another, or a later round has overtaken that one."""
        incident = await self.store.incidents.get(incident_id)
        return incident if incident and incident.phase != "merged" and only_round in (None, incident.round) else None

    async def context(self, incident: Incident, case: Case) -> Context:
        session, strand = await self.store.sessions.require(incident.session_id), f"triage-{incident.round}"
        return self.store.context(session, self.approvals, strand, alert_hosts=case.hosts, language=self.language)
