"""An incident as triage and the API see it, put together from what the store holds."""

import time
from collections.abc import Mapping, Sequence

from bot.incidents.alert import Episode
from bot.incidents.incident import Incident
from bot.incidents.report import Action, Report
from bot.store.proposals import Ticket
from bot.store.store import Store
from bot.text.times import moment
from bot.triage.analysis.case import Case, spell
from engine.language import Language, Phrase
from tools.actions.config import ActionConfig
from tools.diagnosis.types import Symptom
from tools.window import Window

EARLIER_EPISODES = 10

DID_NOT_FIX = Phrase("{fix} was tried, and did not fix it.", "已尝试 {fix}，未能解决。")


async def case_of(incident: Incident, store: Store, *, about: Episode | None = None, up_to_now: bool = False) -> Case:
    """It is about the incident's own alert, unless another is given."""
    episodes = await store.episodes.of_incident(incident.id, limit=200)
    episodes.sort(key=lambda each: (each.labels != incident.labels, -each.starts_at))
    if about:
        episodes = [about, *(each for each in episodes if each != about)]
    source = about or incident
    at = episodes[0].began if episodes else incident.started_at
    until = moment(max(at, time.time())) if up_to_now else None  # the alert's clock may be ahead of ours
    actions = [ticket for ticket in await store.proposals.of_session(incident.session_id) if ticket.is_action]
    language = (await store.sessions.require(incident.session_id)).language
    posted = await store.incidents.timeline(incident.id, 1, kind="message") if not episodes else []
    return Case(
        about.name if about else incident.title,
        Symptom(moment(at), source.labels, source.generator_url, await _fired_before(episodes[:1], store), until),
        episodes,
        tried=[ticket.call for ticket in actions if ticket.state not in ("withdrawn", "expired", "failed")],
        warnings=[did_not_fix(ticket, language) for ticket in actions if ticket.did_not_fix],
        message=posted[0].text if posted else "",
    )


async def firing_in(incident: Incident, store: Store) -> list[Episode]:
    """The incident's own alert first, and then the oldest."""
    episodes = (each for each in await store.episodes.of_incident(incident.id) if each.ends_at is None)
    return sorted(episodes, key=lambda each: each.labels != incident.labels)


async def has_fix_on_trial(incident: Incident, store: Store) -> bool:
    tickets = await store.proposals.of_session(incident.session_id)
    return any(each.is_action and each.is_under_way and each.state != "proposed" for each in tickets)


async def fixes_in(incident: Incident, store: Store, actions: Mapping[str, ActionConfig]) -> list[Ticket]:
    """Its actions, but for those that only undo one that did not help."""
    fixes: list[Ticket] = []

    def undoes(ticket: Ticket, fix: Ticket) -> bool:
        action = actions.get(fix.proposal.tool)
        same_target = fix.proposal.arguments.items() <= ticket.proposal.arguments.items()
        return bool(action and action.undo_action == ticket.proposal.tool and same_target and fix.did_not_fix)

    for ticket in await store.proposals.of_session(incident.session_id):
        if ticket.is_action and not any(undoes(ticket, fix) for fix in fixes):
            fixes.append(ticket)
    return fixes


async def _fired_before(episodes: Sequence[Episode], store: Store) -> tuple[Window, ...]:
    windows = [
        Window(moment(earlier.starts_at), moment(earlier.ends_at))
        for episode in episodes
        for earlier in await store.episodes.of_fingerprints([episode.fingerprint])
        if earlier.ends_at and earlier.ends_at < episode.starts_at
    ]
    return tuple(windows[-EARLIER_EPISODES:])


def did_not_fix(ticket: Ticket, language: Language) -> str:
    return DID_NOT_FIX(language, fix=spell(ticket.call))


async def report_of(incident: Incident, store: Store) -> Report | None:
    """With its newest action as that now stands."""
    actions = [ticket for ticket in await store.proposals.of_session(incident.session_id) if ticket.is_action]
    if incident.report is None or not actions:
        return incident.report
    last = actions[-1]
    action = Action(name=last.proposal.tool, arguments=last.proposal.arguments, state=last.state, verdict=last.verdict)
    return incident.report.model_copy(update={"action": action})
