"""Stores webhooks, and turns them into alerts that begin and end."""

from collections import defaultdict
from dataclasses import dataclass, replace

from bot.store.incidents import GROUPING, Episode
from bot.store.jobs import Job
from bot.store.store import Store
from bot.store.worker import Handler
from bot.triage.config import TriageConfig
from bot.triage.grouping import Grouping
from bot.triage.subjects import subject_of
from bot.triage.threads import Threads
from bot.triage.webhook import Alert, Webhook
from tools.diagnosis.diagnoser import Diagnoser

# A copy of "firing" can arrive after "resolved". Later than this, the alert really is firing again.
STRAGGLER_SECONDS = 300
# Alertmanager repeats a firing alert every four hours unless told otherwise. Past this, it has gone quiet.
QUIET_SECONDS = 6 * 3600


@dataclass(frozen=True)
class Intake:
    store: Store
    threads: Threads
    grouping: Grouping
    diagnoser: Diagnoser
    config: TriageConfig

    @property
    def handlers(self) -> dict[str, Handler]:
        return {"alerts": Handler(self._work)}

    async def accept(self, webhook: Webhook) -> None:
        """Once this returns, the webhook cannot be lost. Raises `StoreError`."""
        if alerts := [alert for alert in webhook.alerts if not self.config.ignores(alert.labels)]:
            payload = webhook.model_copy(update={"alerts": alerts}).model_dump(mode="json")
            await self.store.jobs.add("alerts", payload, lane="alerts")

    async def _work(self, job: Job) -> None:
        webhook = Webhook.model_validate(job.payload)
        async with self.store.transaction(lock=GROUPING):
            in_group = await self.store.episodes.open_incidents_with(group_key=webhook.group)
            updated, begun = await self._compare(webhook, heard_at=job.created_at)
            await self.store.episodes.save([after for _, after in updated])
            changed = {after.incident_id for before, after in updated if before and before.ends_at != after.ends_at}
            placed = await self.grouping.place(begun)
            for incident_id in in_group | placed.keys():
                if await self._note_unseen(incident_id, webhook):
                    changed.add(incident_id)
            for incident_id in sorted(filter(None, changed | placed.keys())):
                await self.threads.refresh(incident_id, hold_until=placed.get(incident_id, 0))
            await self.store.jobs.finish(job)

    async def _compare(
        self, webhook: Webhook, heard_at: float
    ) -> tuple[list[tuple[Episode | None, Episode]], list[tuple[Episode, Episode | None]]]:
        """Episodes as they were and now are; and those that begin, each with the same alert's last."""
        history: dict[str, list[Episode]] = defaultdict(list)
        for episode in await self.store.episodes.of_fingerprints({alert.fingerprint for alert in webhook.alerts}):
            history[episode.fingerprint].append(episode)
        updated: list[tuple[Episode | None, Episode]] = []
        begun: list[tuple[Episode, Episode | None]] = []
        for alert in {alert.fingerprint: alert for alert in sorted(webhook.alerts, key=lambda a: a.start)}.values():
            heard, earlier = self._episode(alert, webhook, heard_at), history[alert.fingerprint]
            known = next((each for each in earlier if each.starts_at == heard.starts_at), None)
            last = earlier[-1] if earlier else None
            if known and known.ends_at is None:
                updated.append((known, replace(known, ends_at=heard.ends_at, seen_at=heard_at)))
            elif known:
                # An end that we only inferred from a poll is disproved by any later word that it fires.
                inferred = known.seen_at < (known.ends_at or 0) and known.polled
                if heard.ends_at is not None:
                    updated.append((known, replace(known, seen_at=heard_at)))
                elif known is last and (inferred or heard_at - known.seen_at > STRAGGLER_SECONDS):
                    begun.append((heard, known))
            elif last is None or last.starts_at < heard.starts_at:
                if last and last.ends_at is None:  # we never heard it resolve
                    still_ours = heard_at - last.seen_at < QUIET_SECONDS
                    updated.append(
                        (last, last := replace(last, ends_at=heard.starts_at if still_ours else last.seen_at))
                    )
                if heard.ends_at is None:
                    begun.append((heard, last))
                else:
                    updated.append((None, heard))
        return updated + await self._ended_unlisted(webhook, heard_at), begun

    async def _ended_unlisted(self, webhook: Webhook, heard_at: float) -> list[tuple[Episode | None, Episode]]:
        """A whole group that says "resolved" speaks for members whose own end was cut from an earlier webhook."""
        if webhook.truncated or any(alert.status == "firing" for alert in webhook.alerts):
            return []
        ended = max(_end(alert, heard_at) for alert in webhook.alerts)
        listed = {alert.fingerprint for alert in webhook.alerts}
        return [
            (episode, replace(episode, ends_at=ended, seen_at=heard_at))
            for episode in await self.store.episodes.firing(group_key=webhook.group)
            # One that Alertmanager can be asked about may only be silenced, and the next poll will tell.
            if episode.fingerprint not in listed and episode.starts_at < ended and not episode.polled
        ]

    async def _note_unseen(self, incident_id: int, webhook: Webhook) -> bool:
        incident = await self.store.incidents.require(incident_id)
        if incident.unseen.get(webhook.group, 0) == webhook.truncated:
            return False
        unseen = {
            group: count for group, count in (incident.unseen | {webhook.group: webhook.truncated}).items() if count
        }
        await self.store.incidents.update(incident_id, unseen=unseen)
        return True

    def _episode(self, alert: Alert, webhook: Webhook, heard_at: float) -> Episode:
        subject = subject_of(alert.labels, self.diagnoser)
        return Episode(
            fingerprint=alert.fingerprint,
            starts_at=alert.start.timestamp(),
            incident_id=None,
            group_key=webhook.group,
            name=alert.name,
            labels=alert.labels,
            annotations=alert.annotations,
            generator_url=alert.generator_url,
            service=subject.service,
            node=subject.node,
            ends_at=_end(alert, heard_at) if alert.status == "resolved" else None,
            seen_at=heard_at,
        )


def _end(alert: Alert, heard_at: float) -> float:
    return alert.ends_at.timestamp() if alert.ends_at else heard_at
