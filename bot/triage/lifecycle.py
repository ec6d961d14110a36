"""The only writer of an incident. Each method is a named transition, with all that must follow from it.

One is had from `Triage.lifecycle`, for one transaction under the one lock. No transition resolves an incident:
`settle` does, at the end, from its alerts. So none can leave one open with nothing firing, or its head out of date.
"""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.approvals.ledger import BOT, Ledger
from bot.incidents.alert import Episode, urgency
from bot.incidents.incident import Feedback, Incident, Kind, Outline
from bot.incidents.report import Report
from bot.incidents.sameness import top_suspect
from bot.settings import Settings
from bot.store.incident_writer import IncidentWriter
from bot.store.outbox import HEAD
from bot.store.payloads import Diagnose, Explain, Learn, Propose, Remind, Review, Verify
from bot.store.proposals import Ticket, Verdict
from bot.store.store import Store
from bot.text.cards import Priority
from bot.triage.analysis.caution import outdated_by
from bot.triage.analysis.verdicts import alerts_to_watch, relapse
from bot.triage.cards import notices
from bot.triage.cards.head import joined_card
from bot.triage.history import fixes_in
from bot.triage.threads import Threads
from engine.language import Phrase
from tools.diagnosis.types import Diagnosis

MAX_NEWCOMERS = 4  # kinds of alert that one review diagnoses
# While another incident is open, a new one's head waits this long at most for its own diagnosis, which may show
# that the two are one. Slack cannot merge threads afterwards.
HOLD_SECONDS = 8


class Lifecycle:
    def __init__(self, store: Store, threads: Threads, settings: Settings) -> None:
        self._store, self._threads, self._language = store, threads, settings.pulse_language
        self._writer, self._ledger = IncidentWriter(store.database), Ledger(store)
        self._actions = settings.config.actions
        self._touched: dict[int, float] = {}  # each with the time until which its head is held back

    # Alerts come and go.

    async def open(
        self, kind: Kind, route: str, episodes: Sequence[Episode], *, parted_from: int | None = None
    ) -> Incident:
        """It is diagnosed by the first of them."""
        lead = episodes[0]
        incident = await self._begin(kind, lead.name, lead.labels, route, episodes, parted_from)
        await self._writer.save_episodes([replace(each, incident_id=incident.id) for each in episodes])
        await self._threads.tell(incident, "alert", notices.fired(episodes, self._language), at=lead.began)
        if kind != "split":  # what a person has put together stays so
            await self.review(incident, [each for each in episodes if not each.is_like(lead)])
        return incident

    def hold_head(self, incident: Outline) -> None:
        self._touched[incident.id] = incident.opened_at + HOLD_SECONDS

    async def join(self, incident_id: int, episodes: Sequence[Episode]) -> None:
        """If it had resolved, it is open again. If a fix had held against these alerts, it has not."""
        incident = await self._store.incidents.require(incident_id)
        came_back = await self._fixes_undone_by(episodes, incident) if incident.fixed else []
        await self._writer.save_episodes([replace(each, incident_id=incident.id) for each in episodes])
        is_fixed = incident.fixed and not came_back
        await self._change(incident, replace(_grown(incident, episodes), resolved_at=None, fixed=is_fixed))
        await self._store.incidents.note(
            incident.id, "alert", notices.fired(episodes, self._language), episodes[0].began
        )
        for fix in came_back:
            await self._store.jobs.add(Verify(proposal=fix.id, verdict="came_back", why=relapse(fix, self._language)))
        if incident.resolved_at:
            await self.queue(incident, Diagnose(incident=incident.id, occasion="again"))
        is_diagnosed = incident.resolved_at or came_back  # for the first of them, in any case
        await self.review(incident, [each for each in episodes if not (is_diagnosed and each.is_like(episodes[0]))])

    async def update_alerts(self, *, ended: Sequence[Episode], repeated: Sequence[Episode]) -> None:
        await self._writer.save_episodes([*repeated, *ended])
        self._touched = {each.incident_id: 0.0 for each in ended if each.incident_id} | self._touched

    async def count_unseen(self, incident: Incident, counts: dict[str, int]) -> None:
        """By group, how many alerts its last webhook left out. While there are any, the incident stays open."""
        if (unseen := {group: n for group, n in (incident.unseen | counts).items() if n}) != incident.unseen:
            await self._change(incident, replace(incident, unseen=unseen))

    # Alerts turn out to be in the wrong incident.

    async def merge(self, incident: Incident, into_id: int) -> None:
        into = await self._store.incidents.require(into_id)
        episodes = await self._store.episodes.of_incident(incident.id)
        await self._writer.move_episodes(incident.id, into.id)
        together = replace(into, unseen=into.unseen | incident.unseen, owner=into.owner or incident.owner)
        await self._change(into, _grown(together, episodes))
        await self._threads.tell(into, "alert", notices.JOINED(self._language, alerts=notices.names(episodes)))
        head = await self._store.outbox.get(incident.session_id, HEAD)
        if head and head.due_at and head.due_at > time.time() + 1 and not head.delivery:
            await self._store.sessions.delete(incident.session_id)  # nobody has seen it
            return
        await self._change(incident, replace(incident, joined=into.id, resolved_at=time.time()))
        await self._ledger.withdraw_all(incident.session_id, notices.MOVED(self._language))
        card = joined_card(incident, into, await self._threads.link_to(into), self._language)
        await self._threads.say(incident, HEAD, card, Priority.HEAD)

    async def split(self, incident: Incident, episodes: Sequence[Episode], who: str) -> Incident:
        """A person gives these alerts an incident of their own, which is never merged back."""
        own = await self.open("split", incident.route, episodes)
        await self._go_on_without(incident, notices.SPLIT(self._language, who=who, alerts=notices.names(episodes)))
        return own

    async def part(self, incident: Incident, episodes: Sequence[Episode]) -> None:
        """A diagnosis has found that these alerts have a fault of their own."""
        own = await self.open("alert", incident.route, episodes, parted_from=incident.id)
        self.hold_head(own)
        await self._go_on_without(incident, notices.PARTED(self._language, alerts=notices.names(episodes), id=own.id))

    # People open, close and take it.

    async def investigate(
        self,
        title: str,
        labels: dict[str, str],
        route: str,
        who: str,
        *,
        thread: str | None = None,
        at: float | None = None,
        source: str = "",
    ) -> Incident:
        """One about a message in Slack begins `at` its time, links to that `source`, and goes in its `thread`."""
        incident = await self._begin("asked", title, labels, route)
        if at:
            began = min(at, incident.started_at)
            incident = await self._change(incident, replace(incident, started_at=began, generator_url=source))
        if thread:
            await self._store.sessions.update(incident.session_id, thread=thread)
        await self._threads.tell(incident, "asked", f"{who}: {title}")
        return incident

    async def close(self, investigation: Incident, who: str = BOT) -> None:
        await self._change(investigation, replace(investigation, resolved_at=time.time()))
        await self._ledger.withdraw_all(investigation.session_id, said := notices.CLOSED(self._language, who=who))
        await self._threads.tell(investigation, "resolved", said)
        await self.stop_the_model(investigation)

    async def take(self, incident: Incident, who: str) -> None:
        if incident.owner != who and incident.phase != "merged":
            await self._change(incident, replace(incident, owner=who))
            await self._threads.tell(incident, "taken", notices.TAKEN(self._language, who=who))

    # It is diagnosed, and people judge that.

    async def diagnose(self, incident: Incident, diagnosis: Diagnosis, report: Report, *, anew: bool) -> Incident:
        """Nothing is posted until `draft` or `conclude`. If it is `anew`, the last report is marked out of date."""
        await self._withdraw_outdated(incident, report)
        after = await self._retire_report(incident) if anew else incident
        return await self._writer.change(incident, _with_suspect(replace(after, diagnosis=diagnosis, report=report)))

    async def draft(self, incident: Incident) -> None:
        """Post code's report, for as long as the model investigates."""
        self._touched.setdefault(incident.id, 0)
        await self._threads.post_report(incident, is_draft=True)
        await self.queue(incident, Explain(incident=incident.id, round=incident.round))

    async def stop_the_model(self, incident: Incident) -> None:
        lane = Explain(incident=incident.id, round=incident.round).lane
        await self._store.jobs.stop(incident.session_id, lane=lane)

    async def conclude(self, incident: Incident, report: Report) -> None:
        """Post the round's final report, unless a person has meanwhile judged the one that it had."""
        await self._withdraw_outdated(incident, report := (incident.feedback and incident.report) or report)
        incident = await self._change(incident, replace(incident, report=report))
        await self._threads.post_report(incident, is_draft=False)
        await self.queue(incident, Propose(incident=incident.id, round=incident.round))

    async def spend(self, incident_id: int, tokens: int) -> None:
        if incident := await self._store.incidents.get(incident_id):
            await self._writer.change(incident, replace(incident, tokens=incident.tokens + tokens))
        await self._store.spending.add(tokens)

    async def vote(self, incident: Incident, feedback: Feedback, correction: str, said: str) -> None:
        """While a report is disputed, nothing may be joined to it, or run, on its suspicion."""
        after = await self._change(incident, _with_suspect(replace(incident, feedback=feedback, correction=correction)))
        await self._threads.tell(incident, "feedback", said)
        await self._store.jobs.add(Learn(incident=incident.id))
        if after.is_disputed:
            await self.withdraw_disputed(after)
        elif incident.is_disputed:
            await self.queue(incident, Propose(incident=incident.id, round=incident.round))

    async def withdraw_disputed(self, incident: Incident) -> None:
        await self._withdraw(await fixes_in(incident, self._store, self._actions), notices.DISPUTED)

    async def judge_fix(self, incident: Incident, fix: Ticket, verdict: Verdict) -> Incident:
        await self._store.proposals.advance(fix.id, "done", verdict=verdict)
        return await self._change(incident, replace(incident, fixed=True)) if verdict == "held" else incident

    # What follows from the transitions.

    async def queue(self, incident: Incident, payload: Diagnose | Explain | Propose) -> None:
        priority = -1 if incident.kind == "asked" else urgency(incident.severity)
        await self._store.jobs.add(payload, session_id=incident.session_id, priority=priority)

    async def review(self, incident: Outline, newcomers: Sequence[Episode], *, always: bool = False) -> None:
        """An incident has at most one that waits, so a storm costs one look."""
        if incident.kind == "flood" or not (newcomers or always):
            return
        review = Review(incident=incident.id)
        waiting = [job for job in await self._store.jobs.in_lanes(Review, [review.lane]) if not job.payload.begun]
        review = waiting[0].payload if waiting else review
        for episode in sorted(newcomers, key=lambda each: each.starts_at):
            if len(review.newcomers) < MAX_NEWCOMERS and episode.ends_at is None:
                review.newcomers.setdefault(f"{episode.name} {episode.service}", episode.fingerprint)
        if waiting:
            await self._store.jobs.save(waiting[0])
        else:
            await self._store.jobs.add(review, priority=urgency(incident.severity))

    async def settle(self) -> None:
        """Resolve each changed incident whose last alert has resolved, and rewrite its head."""
        for incident_id, hold_until in sorted(self._touched.items()):
            incident = await self._store.incidents.get(incident_id)
            if incident is None or incident.phase == "merged":
                continue
            census = await self._store.episodes.census(incident_id)
            if not (incident.kind == "asked" or incident.resolved_at or census.firing or incident.unseen):
                ended = min(census.last_end or time.time(), time.time())
                incident = await self._writer.change(incident, replace(incident, resolved_at=ended))
                await self._ledger.withdraw_all(incident.session_id, notices.ALERT_RESOLVED(self._language))
                if await self._store.jobs.first_time(f"resolved:{incident.session_id}:{ended}"):
                    await self._threads.tell(incident, "resolved", notices.ALL_CLEAR(self._language), at=ended)
            await self._threads.show_head(incident, census, hold_until)

    async def _change(self, before: Incident, after: Incident) -> Incident:
        self._touched.setdefault(before.id, 0)
        if not before.calls_for_someone:
            await self._remind_later(after)
        return await self._writer.change(before, after)

    async def _begin(
        self,
        kind: Kind,
        title: str,
        labels: dict[str, str],
        route: str,
        episodes: Sequence[Episode] = (),
        parted_from: int | None = None,
    ) -> Incident:
        session_id, now = await self._threads.open(title, route), time.time()
        draft = Incident(
            id=0, session_id=session_id, kind=kind, title=title, labels=labels, route=route, severity="",
            started_at=now, opened_at=now, active_at=now, generator_url=episodes[0].generator_url if episodes else "",
        )  # fmt: skip
        incident = await self._writer.add(_spanning(draft, episodes))
        self._touched[incident.id] = 0
        await self._remind_later(incident)
        first_look = Diagnose(
            incident=incident.id, occasion="parted" if parted_from else "new", parted_from=parted_from
        )
        await self.queue(incident, first_look)
        return incident

    async def _remind_later(self, incident: Incident) -> None:
        reminder = Remind(incident=incident.id)
        is_wanted = incident.calls_for_someone and self._threads.route_of(incident).remind_after
        if is_wanted and not await self._store.jobs.any_in(reminder.lane):
            await self._store.jobs.add(reminder)

    async def _go_on_without(self, incident: Incident, said: str) -> None:
        """Alerts have left it. It keeps nothing of theirs: severity, start, or a report or fix that was about them."""
        incident = await self._store.incidents.require(incident.id)
        remaining = await self._store.episodes.of_incident(incident.id)
        await self._threads.tell(incident, "alert", said)
        after = incident
        if remaining and all(each.labels != incident.labels for each in remaining):
            # A vote on its way into the notes needs the report. The diagnosis waits for that, and retires it then.
            if not await self._store.jobs.any_in(Learn(incident=incident.id).lane):
                after = await self._retire_report(incident)
            lead = remaining[0]
            after = replace(after, title=lead.name, labels=lead.labels, generator_url=lead.generator_url)
            after = replace(after, suspect=None, fixed=False)
            await self._withdraw(await self._store.proposals.of_session(incident.session_id), notices.MOVED)
            await self.queue(_spanning(after, remaining), Diagnose(incident=incident.id, occasion="split"))
        await self._change(incident, _spanning(after, remaining))

    async def _retire_report(self, incident: Incident) -> Incident:
        """Mark it out of date in the thread. Returns the incident as it begins its next round, not yet stored."""
        if incident.report is None:
            return incident
        await self._threads.show_report(incident, is_retired=True)
        unjudged = replace(incident, round=incident.round + 1, earlier_votes=incident.votes, feedback=None)
        return replace(unjudged, correction=None, diagnosis=None, report=None, suspect=None)

    async def _fixes_undone_by(self, returned: Sequence[Episode], incident: Incident) -> list[Ticket]:
        episodes, kinds = await self._store.episodes.of_incident(incident.id), {(e.name, e.service) for e in returned}
        return [
            fix
            for fix in await self._store.proposals.of_session(incident.session_id)
            if fix.verdict == "held"
            and any((each.name, each.service) in kinds for each in alerts_to_watch(incident, episodes, fix))
        ]

    async def _withdraw_outdated(self, incident: Incident, report: Report) -> None:
        if incident.report and incident.report is not report:
            fixes = await fixes_in(incident, self._store, self._actions)
            await self._withdraw(*outdated_by(report, incident, fixes, self._actions))

    async def _withdraw(self, tickets: Iterable[Ticket], why: Phrase) -> None:
        """Those that triage proposed and nobody has decided. What a person asked for stays."""
        for ticket in tickets:
            if ticket.state == "proposed" and ticket.is_action and ticket.asker is None:
                await self._ledger.move(ticket, "withdrawn", outcome=why(self._language))


def _grown(incident: Incident, episodes: Sequence[Episode]) -> Incident:
    severities = filter(None, [incident.severity, *(each.severity for each in episodes)])
    active_at = max([incident.active_at, *(each.began for each in episodes)])
    return replace(incident, severity=min(severities, key=urgency, default=""), active_at=active_at)


def _spanning(incident: Incident, episodes: Sequence[Episode]) -> Incident:
    if not episodes:
        return incident
    start = min(each.began for each in episodes)
    return _grown(replace(incident, severity="", started_at=start, active_at=start), episodes)


def _with_suspect(incident: Incident) -> Incident:
    """A guess is no reason to put two alerts in one thread, or for a rule to approve a fix."""
    is_sure = incident.report and incident.report.confidence != "low" and not incident.is_disputed
    return replace(incident, suspect=top_suspect(incident.diagnosis) if is_sure and incident.diagnosis else None)
