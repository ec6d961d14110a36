"""Opens an incident's thread, keeps its head true, and closes it. Call inside a `GROUPING` transaction."""

import time
import uuid
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.approvals.ledger import Ledger
from bot.cards import Card, Priority
from bot.store.incidents import Episode, Incident, Kind, Outline
from bot.store.outbox import HEAD
from bot.store.proposals import Ticket
from bot.store.sessions import Session
from bot.store.store import Store
from bot.store.switches import PAUSED
from bot.triage.head import head_card
from bot.triage.webhook import urgency
from engine.language import Language, Phrase
from engine.messages import Message

MAX_NEWCOMERS = 4  # kinds of alert that one review diagnoses

ALERT_RESOLVED = Phrase("The alert resolved.", "告警已恢复。")
ALL_CLEAR = Phrase("Every alert has resolved.", "所有告警均已恢复。")

# `new`: its first look. `again`: it has fired again. `fix_failed`: an action did not help.
# `split`: the alert that it was diagnosed by has left it. `joined`: a review has found more than its report says.
# `parted`: its first look, after its alert was moved out of another fault's thread.
Occasion = Literal["new", "again", "fix_failed", "split", "joined", "parted"]


@dataclass(frozen=True)
class Threads:
    store: Store
    ledger: Ledger
    language: Language
    has_slack: bool
    page_url: str | None

    async def open(
        self,
        kind: Kind,
        title: str,
        labels: dict[str, str],
        *,
        route: str,
        started_at: float,
        generator_url: str = "",
        parted_from: int | None = None,
    ) -> Incident:
        """It has no head until it is first refreshed."""
        now, channel = time.time(), route if self.has_slack and route not in ("", "web") else None
        session = Session(
            f"incident-{uuid.uuid4().hex}", "incident", title, channel, route or None, language=self.language
        )
        await self.store.sessions.open(session)
        severity = labels.get("severity", "")
        draft = Incident(
            0, session.id, kind, title, severity, route, labels, generator_url, started_at, now, started_at
        )
        incident = await self.store.incidents.open(draft)
        await self.queue_diagnosis(incident, "parted" if parted_from else "new", parted_from=parted_from)
        return incident

    async def queue_diagnosis(self, incident: Incident, occasion: Occasion, **payload: object) -> None:
        await self.queue("diagnose", incident, occasion=occasion, **payload)

    async def awaiting_diagnosis(self, incident_ids: Collection[int]) -> set[int]:
        """Those of them whose report, if they have one, may be about to change."""
        jobs = await self.store.jobs.in_lanes([f"triage:{each}" for each in incident_ids])
        return {job.payload["incident"] for job in jobs if job.kind == "diagnose" and "examined" not in job.payload}

    async def queue_review(self, incident: Outline, newcomers: Sequence[Episode]) -> None:
        """An incident has at most one that waits. It has its own lane, so as not to wait for the model."""
        lane = f"review:{incident.id}"
        waiting = next((job for job in await self.store.jobs.in_lanes([lane]) if "begun" not in job.payload), None)
        chosen: dict[str, str] = dict(waiting.payload["newcomers"]) if waiting else {}
        for episode in sorted(newcomers, key=lambda each: each.starts_at):
            if len(chosen) < MAX_NEWCOMERS and episode.ends_at is None:
                chosen.setdefault(f"{episode.name} {episode.service}", episode.fingerprint)
        if waiting is None:
            payload = {"incident": incident.id, "newcomers": chosen}
            await self.store.jobs.add("review", payload, lane=lane, priority=urgency(incident.severity))
        elif chosen != waiting.payload["newcomers"]:
            await self.store.jobs.save(waiting, newcomers=chosen)

    async def any_in_review(self, incident_ids: Collection[int]) -> bool:
        return bool(await self.store.jobs.in_lanes([f"review:{each}" for each in incident_ids]))

    async def queue(self, kind: str, incident: Incident, **payload: object) -> None:
        priority = -1 if incident.kind == "asked" else urgency(incident.severity)
        payload |= {"incident": incident.id}
        lane = f"triage:{incident.id}"
        await self.store.jobs.add(kind, payload, lane=lane, session_id=incident.session_id, priority=priority)

    async def refresh(self, incident_id: int, *, hold_until: float = 0) -> Incident:
        """Resolve it if its last alert has resolved, and rewrite its head."""
        incident = await self.store.incidents.require(incident_id)
        if incident.joined:
            return incident
        episodes = await self.store.episodes.of_incident(incident.id, limit=300)
        tallies = await self.store.episodes.tally(incident.id)
        over = incident.kind != "asked" and not any(tally.firing for tally in tallies) and not incident.unseen
        if over and incident.resolved_at is None:
            ended = max((each.ends_at for each in episodes if each.ends_at), default=time.time())
            incident = await self.store.incidents.update(incident.id, resolved_at=ended)
            await self.tell(incident, "resolved", ALL_CLEAR(self.language), at=ended)
            await self.ledger.withdraw_all(incident.session_id, ALERT_RESOLVED(self.language))
        paused = bool(await self.store.switches.get(PAUSED))
        card = head_card(incident, episodes, tallies, self.language, page=self.page_of(incident), paused=paused)
        await self.store.outbox.put(incident.session_id, HEAD, card, Priority.HEAD, not_before=hold_until)
        return incident

    async def say(self, incident: Incident, key: str, card: Card, priority: Priority = Priority.FINAL) -> None:
        await self.store.outbox.put(incident.session_id, key, card, priority)

    async def tell(self, incident: Incident, kind: str, text: str, *, more: str = "", at: float | None = None) -> None:
        """Put it on the timeline, and where the model will find it when somebody asks in the thread."""
        await self.store.incidents.note(incident.id, kind, text, at)
        await self.store.transcript(incident.session_id).add_waiting(
            Message("user", f"({kind}) {text}\n{more}".strip())
        )

    async def withdraw(self, tickets: Iterable[Ticket], why: Phrase) -> None:
        """Those that triage proposed and nobody has decided. What a person asked for stays."""
        for ticket in tickets:
            if ticket.state == "proposed" and ticket.is_action and ticket.asker is None:
                await self.ledger.move(ticket, "withdrawn", outcome=why(self.language))

    def page_of(self, incident: Incident) -> str | None:
        return self.page_url and f"{self.page_url}/#incident/{incident.id}"

    async def link_to(self, incident: Incident) -> str | None:
        return (await self.store.sessions.require(incident.session_id)).link or self.page_of(incident)
