"""Writes in an incident's thread."""

import time
import uuid
from dataclasses import replace

from prometheus_client import Histogram

from bot.incidents.alert import Census
from bot.incidents.incident import Incident
from bot.settings import Settings
from bot.settings.triage import Route, route_for
from bot.store.outbox import HEAD
from bot.store.payloads import Chart
from bot.store.sessions import Session
from bot.store.store import Store
from bot.store.switches import PAUSED
from bot.text.cards import Card, Priority
from bot.triage.cards.export_offer import export_offer
from bot.triage.cards.head import head_buttons, head_card
from bot.triage.cards.report import report_card
from engine.language import Phrase
from engine.messages import Message

INVESTIGATING = Phrase("Evidence first; the model is investigating. {activity}", "先给出证据，模型正在排查。{activity}")
SUPERSEDED = Phrase("Out of date: there is a newer report below.", "已过时，请看下方更新的报告。")

TIME_TO_REPORT = Histogram(
    "pulseagent_alert_to_report_seconds",
    "Time from an alert's arrival to its first report.",
    ["written_by"],
    buckets=(0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20, 30, 60, 120, 300, 600),
)


class Threads:
    def __init__(self, store: Store, settings: Settings, has_alertmanager: bool) -> None:
        self._store, self._settings, self._language = store, settings, settings.pulse_language
        config = settings.config
        of_actions = [each for action in config.actions.values() if action.silence for each in action.approvers]
        self.silencers = (of_actions or None) if config.triage.silencers is None else config.triage.silencers
        self.can_silence = has_alertmanager and self.silencers != []
        self.silence_seconds = config.triage.silence_for.total_seconds() if self.can_silence else None
        for written_by in ("evidence", "model"):  # `rate` cannot see the event that a series is born with
            TIME_TO_REPORT.labels(written_by)

    async def open(self, title: str, route: str) -> str:
        """Returns its session's id."""
        channel = route if self._settings.slack_bot_token and route not in ("", "web") else None
        name = f"incident-{uuid.uuid4().hex}"
        session = Session(name, "incident", title, channel, route or None, language=self._language)
        return (await self._store.sessions.open(session)).id

    async def say(self, incident: Incident, key: str, card: Card, priority: Priority = Priority.FINAL) -> None:
        await self._store.outbox.put(incident.session_id, key, card, priority)

    async def tell(self, incident: Incident, kind: str, text: str, *, more: str = "", at: float | None = None) -> None:
        """Put it on the timeline, and where the model will find it when somebody asks in the thread."""
        await self._store.incidents.note(incident.id, kind, text, at)
        message = Message("user", f"({kind}) {text}\n{more}".strip())
        await self._store.transcript(incident.session_id).add_waiting(message)

    async def show_head(self, incident: Incident, census: Census, not_before: float) -> None:
        episodes = await self._store.episodes.of_incident(incident.id, limit=300)
        paused = bool(await self._store.switches.get(PAUSED))
        card = head_card(incident, episodes, census, self._language, page=self._page_of(incident), paused=paused)
        buttons = head_buttons(incident, self._language, self.silence_seconds)
        card = replace(card, buttons=buttons, mentions=tuple(self.route_of(incident).notify))
        await self._store.outbox.put(incident.session_id, HEAD, card, Priority.HEAD, not_before=not_before)

    async def post_report(self, incident: Incident, *, is_draft: bool) -> None:
        """Its chart follows."""
        report, turn, store = incident.report, incident.round, self._store
        assert report
        await (self.show_progress(incident, "", Priority.FINAL) if is_draft else self.show_report(incident))
        if incident.diagnosis and incident.diagnosis.chart:
            await store.jobs.add(Chart(incident=incident.id, round=turn), once=f"chart:{incident.session_id}:{turn}")
        if await store.jobs.first_time(f"told:{incident.session_id}:{turn}:{report.written_by}"):
            if turn == 1 and incident.kind in ("alert", "flood"):
                TIME_TO_REPORT.labels(report.written_by).observe(max(0, time.time() - incident.opened_at))
            by_code = report.written_by == "evidence" and incident.diagnosis
            more = by_code.brief() if by_code else report.model_dump_json(include={"cause", "claims", "next_steps"})
            await self.tell(incident, "report", report.summary, more=more)

    async def show_progress(self, incident: Incident, activity: str, priority: Priority = Priority.PROGRESS) -> None:
        assert incident.report
        card = report_card(incident.report, self._language, status=INVESTIGATING(self._language, activity=activity))
        await self._put_report(incident, card, priority)

    async def show_report(self, incident: Incident, more: str = "", *, is_retired: bool = False) -> None:
        """A person's vote stays under it. A retired one stays in the thread, without its buttons."""
        assert incident.report
        votes = await self._store.incidents.timeline(incident.id, 1, kind="feedback") if incident.feedback else []
        status = " ".join([*(each.text for each in votes), SUPERSEDED(self._language) if is_retired else more]).strip()
        vote_on = None if is_retired else f"{incident.id}:{incident.round}"
        card = report_card(incident.report, self._language, status=status, vote_on=vote_on)
        await self._put_report(incident, card, Priority.FINAL)

    async def offer_export(self, incident: Incident) -> None:
        if await self._store.observations.has(incident.id, incident.round):
            card = export_offer(incident.id, incident.round, self._page_of(incident), self._language)
            await self.say(incident, f"export:{incident.round}", card)

    async def _put_report(self, incident: Incident, card: Card, priority: Priority) -> None:
        async with self._store.incidents.locked():  # so that a chart that is added meanwhile is not lost
            posted = await self._store.outbox.get(incident.session_id, key := f"report:{incident.round}")
            await self.say(incident, key, replace(card, image=posted.card.image if posted else None), priority)

    def route_of(self, incident: Incident) -> Route:
        return route_for(incident.labels, [] if incident.kind == "asked" else self._settings.config.routes)

    async def link_to(self, incident: Incident) -> str | None:
        return (await self._store.sessions.require(incident.session_id)).link or self._page_of(incident)

    def _page_of(self, incident: Incident) -> str | None:
        return self._settings.page_url and f"{self._settings.page_url}/#incident/{incident.id}"
