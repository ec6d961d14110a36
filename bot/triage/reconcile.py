"""Finds the ends that no webhook reports. An alert that resolves while it is silenced sends nothing."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

import structlog

from bot.store.incidents import GROUPING, Episode
from bot.store.store import Store
from bot.triage.episodes import QUIET_SECONDS
from bot.triage.threads import Threads
from engine.result import ToolError
from tools.prometheus.alertmanager import Alertmanager

log = structlog.get_logger()


@dataclass(frozen=True)
class Reconciler:
    store: Store
    threads: Threads
    alertmanagers: Sequence[Alertmanager]

    async def run(self) -> None:
        incidents = await self.store.incidents.unresolved()
        if not incidents:
            return
        asked_at = time.time()
        active = await self._active()
        async with self.store.transaction(lock=GROUPING):
            changed = await self._follow(active, asked_at) if active is not None else set()
            names = {labels.get("alertname") for labels in active.values()} if active else set()
            for incident in await self.store.incidents.unresolved():
                quiet = time.time() - max(incident.active_at, incident.opened_at) > QUIET_SECONDS
                if incident.kind == "asked" and quiet:
                    await self.store.incidents.update(incident.id, resolved_at=time.time())
                elif incident.unseen and incident.title not in names:
                    episodes = await self.store.episodes.of_incident(incident.id)
                    if quiet or (active is not None and any(episode.polled for episode in episodes)):
                        await self.store.incidents.update(incident.id, unseen={})
                        changed.add(incident.id)
            for incident_id in changed:
                await self.threads.refresh(incident_id)

    async def _active(self) -> dict[str, dict[str, str]] | None:
        """Each active alert's labels, by fingerprint. None unless every Alertmanager has answered."""
        try:
            answers = [await alertmanager.alerts() for alertmanager in self.alertmanagers]
        except ToolError as error:
            log.warning("alertmanager_not_polled", error=str(error))
            return None
        return {alert.fingerprint: alert.labels for alerts in answers for alert in alerts} if answers else None

    async def _follow(self, active: dict[str, dict[str, str]], asked_at: float) -> set[int]:
        updated: list[Episode] = []
        for episode in await self.store.episodes.firing():
            if episode.fingerprint in active:
                updated += [] if episode.polled else [replace(episode, polled=True)]
            elif episode.polled and episode.seen_at < asked_at:
                updated.append(replace(episode, ends_at=asked_at))
        await self.store.episodes.save(updated)
        return {episode.incident_id for episode in updated if episode.ends_at and episode.incident_id}
